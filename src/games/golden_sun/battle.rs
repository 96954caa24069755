//! From a formation to the enemies of a battle.

use std::iter;

use super::records::{FormationRecord, MEMBERS, Record};
use super::roster::PLACES;
use super::{Arena, GoldenSun, Random, Roster, Unit};
use crate::table::Ref;
use crate::{Error, Result};

/// The formation that the game uses in place of one that it cannot.
pub(super) const FALLBACK: u16 = 1;
/// The width of the battlefield. A small enemy takes one slot, and a large one two.
const SLOTS: i32 = 6;
/// The orderings of a formation that do not keep its members in order.
const SHUFFLED: u8 = 0;
const MIXED: u8 = 1;
/// How many pairs of members a shuffle swaps.
const SWAPS: usize = 10;

/// The enemies of one battle.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Battle {
    /// The formation that was used, which is 1 if the one asked for is empty or out of range.
    pub formation: u16,
    /// The levels that the arena added to each enemy; otherwise 0.
    pub margin: i16,
    /// The enemies, in order.
    pub enemies: Vec<Unit>,
}

impl GoldenSun {
    /// Builds the enemy list for `formation`, drawing from `random` as the game does.
    pub fn battle(&self, formation: i32, random: &mut Random) -> Result<Battle> {
        self.build(in_range(formation), 0, random)
    }

    /// Lets the arena choose a formation, builds its enemy list, and adjusts it by the margin.
    pub fn arena_battle(&self, arena: &Arena, random: &mut Random) -> Result<Battle> {
        let choice = self.arena_choice(arena, random)?;
        self.build(choice.formation, choice.margin, random)
    }

    /// Picks one of a formation's kinds of enemy, each as likely as the next. One out of range means 1.
    pub fn random_member(&self, formation: i32, random: &mut Random) -> Result<Ref> {
        let enemies: Vec<u16> = self.formation_record(in_range(formation))?.possible_enemies().collect();
        if enemies.is_empty() {
            let why = "it has no members, and the game would return garbage; choose one that is in use";
            return Err(Error::invalid("formation", formation, why));
        }
        let id = enemies[random.pick(enemies.len())];
        Ok(Ref::new(id, self.enemy_name(id)?))
    }

    fn build(&self, formation: u16, margin: i16, random: &mut Random) -> Result<Battle> {
        let formation = if self.formation_record(formation)?.is_empty() { FALLBACK } else { formation };
        let record = self.formation_record(formation)?;
        let counts = self.roll_counts(&record, random)?;
        let mut roster = Roster::default();
        for (place, member) in arrange(record.ordering, counts, random).into_iter().take(PLACES).enumerate() {
            roster.add(place, self.unit(record.enemy(member))?)?;
        }
        let mut enemies: Vec<Unit> = roster.units().iter().flatten().cloned().collect();
        if margin != 0 {
            enemies.iter_mut().for_each(|unit| unit.adjust(margin));
        }
        Ok(Battle { formation, margin, enemies })
    }

    /// How many there are of each member: its minimum, and the extras that it wishes for and is granted.
    fn roll_counts(&self, record: &FormationRecord, random: &mut Random) -> Result<[usize; MEMBERS]> {
        let mut widths = [0; MEMBERS];
        let mut free = SLOTS;
        for (member, width) in widths.iter_mut().enumerate() {
            *width = if self.is_small(record.enemy(member))? { 1 } else { 2 };
            free -= *width * i32::from(record.minimums[member]);
        }
        // Every wish is made against the same free count. Where the minimums overfill the field, the
        // game draws a meaningless wish, which is never granted.
        let mut wishes = [0; MEMBERS];
        for member in 0..MEMBERS {
            let spare = record.maximums[member].saturating_sub(record.minimums[member]);
            if spare > 0 {
                let most_that_fit = (free / widths[member]).clamp(0, spare.into());
                wishes[member] = random.pick(most_that_fit as usize + 1);
            }
        }
        let mut counts = record.minimums.map(usize::from);
        for round in 0..SLOTS as usize {
            for member in 0..MEMBERS {
                if round < wishes[member] && widths[member] <= free {
                    counts[member] += 1;
                    free -= widths[member];
                }
            }
        }
        Ok(counts)
    }
}

fn in_range(formation: i32) -> u16 {
    u16::try_from(formation).ok().filter(|&id| id < FormationRecord::extent().rows).unwrap_or(FALLBACK)
}

/// The member that each enemy in the list is a copy of.
fn arrange(ordering: u8, mut counts: [usize; MEMBERS], random: &mut Random) -> Vec<usize> {
    let mut order: [usize; MEMBERS] = std::array::from_fn(|member| member);
    match ordering {
        SHUFFLED => (0..SWAPS).for_each(|_| order.swap(random.pick(MEMBERS), random.pick(MEMBERS))),
        MIXED => return iter::from_fn(|| take_any(&mut counts, random)).collect(),
        _ => {}
    }
    order.into_iter().flat_map(|member| iter::repeat_n(member, counts[member])).collect()
}

/// Takes a copy of one member, however many each has left.
fn take_any(counts: &mut [usize; MEMBERS], random: &mut Random) -> Option<usize> {
    let left: Vec<usize> = (0..MEMBERS).filter(|&member| counts[member] > 0).collect();
    let member = (!left.is_empty()).then(|| left[random.pick(left.len())])?;
    counts[member] -= 1;
    Some(member)
}
