//! The line-up: which of a formation's monsters turn up, how many, and in what order.

use std::sync::OnceLock;

use super::beyond_the_rules;
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::cave::code::{Code, Data};
use crate::games::lufia2::cave::generator::Dice;
use crate::games::lufia2::cave::ram::EMPTY;

/// The tiles across the screen that monsters may fill, counting a gap of one after each.
const ROOM: u8 = 24;
const REORDERING_SWAPS: usize = 25;

pub(crate) struct LineupRules {
    formations: Vec<Roster>,
    /// By monster id: its picture's width and the gap after it.
    widths: [u8; 256],
    /// By formation and party size: the odds of each monster, once they have been worked out.
    pub presences: Vec<[OnceLock<Presence>; 4]>,
}

/// Monster ids, each with the chance that a line-up holds it.
type Presence = Vec<(u8, f64)>;

/// A formation's monsters.
pub(crate) enum Roster {
    Fixed(Vec<u8>),
    Shuffled([u8; 8]),
}

impl Roster {
    /// An empty slot 0 before a filled slot 1 marks a fixed line-up.
    fn of(slots: [u8; 8]) -> Self {
        match slots {
            [EMPTY, placement, monsters @ ..] if placement != EMPTY => {
                Self::Fixed(monsters.into_iter().filter(|&id| id != EMPTY).collect())
            }
            _ => Self::Shuffled(slots),
        }
    }
}

/// The width of a monster's picture, and the gap after it.
fn width_of(monster: u8, monsters: Data, sizes: Data) -> Option<u8> {
    /// After the name of 13 bytes and the level.
    const LOOKS_AT: usize = 14;
    const WIDTH_BITS: u8 = 0x1F;
    let [_shift_percent, sprite, _palette] = monsters.array(monsters.row(monster.into())? + LOOKS_AT)?;
    let [width, _height] = sizes.array(2 * usize::from(sprite.wrapping_sub(1)))?;
    Some((width & WIDTH_BITS) + 1)
}

impl LineupRules {
    /// How often two neighbours among slots 1 to 7 are swapped.
    pub const SHUFFLING_SWAPS: usize = 36;
    /// The first two slots are swapped if a roll under this is odd.
    pub const COIN: u8 = 254;
    pub const CANDIDATES: usize = 3;

    pub(super) fn read(game: &Lufia2, code: &Code) -> Result<Self> {
        let (table, monsters, sizes) =
            (code.table("formations")?, code.table("monsters")?, code.table("sprite_sizes")?);
        let formations: Option<Vec<Roster>> =
            (0..game.row_count("formations")?).map(|id| table.array(8 * id).map(Roster::of)).collect();
        let formations = formations.ok_or_else(|| beyond_the_rules("the formations, which run out of their bank"))?;
        let mut widths = [u8::MAX; 256];
        for roster in &formations {
            let Roster::Shuffled(slots) = roster else { continue };
            for id in slots.iter().copied().chain(Self::candidates(slots)).filter(|&id| id != EMPTY) {
                // With no monster accepted, the game's count runs below zero and it shuffles other memory.
                let width = width_of(id, monsters, sizes).filter(|&width| width <= ROOM);
                widths[usize::from(id)] =
                    width.ok_or_else(|| beyond_the_rules("a line-up with a monster that is wider than the screen"))?;
            }
        }
        Ok(Self { presences: formations.iter().map(|_| Default::default()).collect(), formations, widths })
    }

    pub fn roster(&self, formation: u8) -> &Roster {
        &self.formations[usize::from(formation)]
    }

    pub fn lineup(&self, dice: &mut Dice, formation: u8, party_size: usize) -> Vec<u8> {
        let mut slots = match self.roster(formation) {
            Roster::Fixed(monsters) => return monsters.clone(),
            Roster::Shuffled(slots) => *slots,
        };
        if Self::tosses_for_first(&slots) && dice.below(Self::COIN) % 2 == 1 {
            slots.swap(0, 1);
        }
        swap_neighbours(dice, &mut slots[1..], Self::SHUFFLING_SWAPS);
        let candidates = Self::candidates(&slots);

        let die = Self::size_die(party_size);
        let attempts = dice.below(die) + dice.below(die - 1) + 1;
        let (mut copies, mut used) = ([0; Self::CANDIDATES], 0);
        for attempt in 0..attempts {
            let candidate = if attempt == 0 { 0 } else { usize::from(dice.below(candidates.len() as u8)) };
            if let Some(now_used) = self.admit(used, candidates[candidate]) {
                used = now_used;
                copies[candidate] += 1;
            }
        }

        let mut monsters: Vec<u8> =
            candidates.iter().zip(copies).flat_map(|(&id, count)| std::iter::repeat_n(id, count)).collect();
        if monsters.len() > 1 {
            swap_neighbours(dice, &mut monsters, REORDERING_SWAPS);
        }
        // One roll each decides whether the monster stands a tile higher.
        for _ in &monsters {
            dice.draw();
        }
        monsters
    }

    pub fn tosses_for_first(slots: &[u8; 8]) -> bool {
        slots[0] != EMPTY && slots[1] != EMPTY
    }

    /// The first three filled slots. With none, the game fights what its cleared list holds: monster 0.
    pub fn candidates(slots: &[u8; 8]) -> Vec<u8> {
        let filled: Vec<u8> = slots.iter().copied().filter(|&id| id != EMPTY).take(Self::CANDIDATES).collect();
        if filled.is_empty() { vec![0] } else { filled }
    }

    /// The number of attempts is a roll under this, plus one under one less, plus 1.
    pub fn size_die(party_size: usize) -> u8 {
        party_size.min(3) as u8 + 1
    }

    /// The room used once `monster` has joined, if it fits.
    pub fn admit(&self, used: u8, monster: u8) -> Option<u8> {
        Some(used + self.widths[usize::from(monster)]).filter(|&used| used <= ROOM)
    }
}

fn swap_neighbours(dice: &mut Dice, list: &mut [u8], times: usize) {
    for _ in 0..times {
        let first = usize::from(dice.below(list.len() as u8 - 1));
        list.swap(first, first + 1);
    }
}
