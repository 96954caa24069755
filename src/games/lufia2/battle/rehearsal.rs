//! Trying in battle whatever a hack has changed. A script that hangs the game is otherwise found by a player.
//!
//! Fast battles try its scripts, and list all that it shows. Exact ones, which cost some twenty times as much, then go
//! on only until they have shown each of those things too.

use std::collections::BTreeSet;

use serde_json::json;

use super::catalogue::Catalogue;
use super::code::{Code, Mode};
use super::command::{Action, Command, Orders, Side, Targets};
use super::fight::{Fight, Pause};
use super::file::{BattleFile, MOST_ROUNDS};
use super::foes::Encounter;
use super::ram::{self, CAPSULE_FORMS, EMPTY, Ram};
use super::start::Start;
use super::trials::{Purpose, Random};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::records::{BossFormation, CapsuleMonster, IpAttack, Item, Monster, Spell};
use crate::snes::machine::Breakdown;
use crate::table::{Record, RowId};
use crate::threads::Threads;
use crate::{Error, Result};

/// The foes' HP at each round's menu, in quarters of their most, since scripts often branch on that.
const FOES_HP: [u16; 5] = [4, 3, 2, 1, 0];
/// The most battles with other luck that try a script that may choose among many moves, and any other.
const BATTLES: [u64; 2] = [4, 1];
/// No blow of the real game takes more.
const STURDY: u16 = 9999;

/// What came of the battles.
#[derive(Default)]
pub(crate) struct Rehearsal {
    pub tried: usize,
    /// Each row that breaks the game, with how.
    pub failures: Vec<(RowId, String)>,
}

/// What a battle is to try.
#[derive(Clone, Copy)]
enum Subject {
    Monster(u16),
    Boss(u16),
    Spell(u16),
    Item(u16),
    IpAttack(u16),
    Capsule(u16),
}

impl Subject {
    fn row(self) -> RowId {
        let (table, id) = match self {
            Self::Monster(id) => (Monster::NAME, id),
            Self::Boss(id) => (BossFormation::NAME, id),
            Self::Spell(id) => (Spell::NAME, id),
            Self::Item(id) => (Item::NAME, id),
            Self::IpAttack(id) => (IpAttack::NAME, id),
            Self::Capsule(id) => (CapsuleMonster::NAME, id),
        };
        (table, id.into())
    }
}

/// Tries each row of `after` whose script or picture is not as it was `before`. One that broke the game then is let be.
///
/// It is an error if the image's battle code cannot be run.
pub(crate) fn rehearse(before: &Lufia2, after: &Lufia2) -> Result<Rehearsal> {
    let subjects = changed(before, after)?;
    if subjects.is_empty() {
        return Ok(Rehearsal::default());
    }
    let is_changed =
        |id: &u16| subjects.iter().any(|subject| matches!(subject, Subject::Monster(other) if other == id));
    let partner = after.monster_names().iter().map(|monster| monster.id).find(|id| !is_changed(id)).unwrap_or(0) as u8;
    let stage = Stage::of(after, partner)?;
    // A browser has no threads to start.
    let threads = Threads::new(Some(rayon::current_num_threads()))?;
    let try_out = |&subject: &Subject| {
        Ok((subject, threads.with_tool(|| stage.fights(), |fights| stage.try_out(fights, subject))?))
    };
    let outcomes = threads.map(&subjects, try_out).into_iter().collect::<Result<Vec<_>>>()?;
    let mut failures =
        Vec::from_iter(outcomes.into_iter().filter_map(|(subject, breakdown)| Some((subject, breakdown?))));
    if !failures.is_empty()
        && let Ok(earlier) = Stage::of(before, partner)
    {
        let (names, mut fights) = (before.names(), earlier.fights());
        let was_there = |(table, id): RowId| names.get(table, id as u16).is_some();
        failures.retain(|&(subject, _)| {
            !(was_there(subject.row()) && matches!(earlier.try_out(&mut fights, subject), Ok(Some(_))))
        });
    }
    let told = |(subject, Breakdown { address, problem }): (Subject, _)| {
        (
            subject.row(),
            format!(
                "in a trial battle the game's code stopped at {address}: {problem}; check its script and its picture"
            ),
        )
    };
    Ok(Rehearsal { tried: subjects.len(), failures: failures.into_iter().map(told).collect() })
}

fn changed(before: &Lufia2, after: &Lufia2) -> Result<Vec<Subject>> {
    /// The ids of the rows that `before` lacks, or in which `part` was another.
    fn differing<R, P: PartialEq>(
        old: Result<Vec<R>>,
        new: Result<Vec<R>>,
        part: impl Fn(R) -> (u16, P),
    ) -> Result<BTreeSet<u16>> {
        let old = Vec::from_iter(old.unwrap_or_default().into_iter().map(&part));
        Ok(new?.into_iter().map(&part).filter(|row| !old.contains(row)).map(|(id, _)| id).collect())
    }
    let mut monsters =
        differing(before.monster_scripts(), after.monster_scripts(), |row| (row.id, [row.attack, row.defense]))?;
    monsters.extend(after.changed_pictures(before, Monster::NAME).iter().map(|monster| monster.id));
    let routines = differing(before.script_subroutines(), after.script_subroutines(), |row| (row.id, row.script))?;
    for id in routines {
        let calls =
            |line: &String| line.split_whitespace().skip_while(|word| *word != "call").nth(1) == Some(&id.to_string());
        let mut callers = after
            .monster_scripts()?
            .into_iter()
            .filter(|row| row.attack.iter().chain(&row.defense).flatten().any(calls));
        monsters.extend(callers.next().map(|row| row.id));
    }
    let line_up = |row: BossFormation| {
        (row.id, (row.slots.map(|slot| slot.map(|monster| monster.id)), row.positions, row.unknown_23))
    };
    let bosses = differing(before.boss_formations(), after.boss_formations(), line_up)?;
    let spells = differing(before.spell_scripts(), after.spell_scripts(), |row| (row.id, row.script))?;
    let mut items =
        differing(before.item_scripts(), after.item_scripts(), |row| (row.id, [row.battle, row.weapon, row.armor]))?;
    items.extend(differing(before.items(), after.items(), |row| (row.id, row.animation))?);
    let effects = differing(before.ip_effects(), after.ip_effects(), |row| (row.id, row.script))?;
    let attacks =
        after.ip_attacks()?.into_iter().filter(|attack| effects.contains(&attack.effect)).map(|attack| attack.id);
    let capsules =
        differing(before.capsule_scripts(), after.capsule_scripts(), |row| (row.id, [row.attack, row.defense]))?;

    let mut subjects = Vec::from_iter(monsters.into_iter().map(Subject::Monster));
    subjects.extend(bosses.into_iter().map(Subject::Boss).chain(spells.into_iter().map(Subject::Spell)));
    subjects.extend(items.into_iter().map(Subject::Item).chain(attacks.map(Subject::IpAttack)));
    subjects.extend(capsules.into_iter().map(Subject::Capsule));
    Ok(subjects)
}

/// Something that the screen shows, which only an exact battle draws.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Sight {
    /// Its kind, and the spell, item or monster that it is about.
    Action(u8, u16),
    Message(String),
    Animation(u8),
}

impl Sight {
    fn at(pause: Pause, ram: Ram) -> Option<Self> {
        match pause {
            Pause::Action => Some(Self::Action(ram.byte(ram::ACTION), ram.word(ram::ACTION_SUBJECT, 0))),
            Pause::Message => Some(Self::Message(ram.message())),
            Pause::Animation(number) => Some(Self::Animation(number)),
            _ => None,
        }
    }
}

/// What battles are fought for.
enum Aim<'a> {
    Listing(&'a mut BTreeSet<Sight>),
    /// Each is struck off as it is seen.
    Showing(&'a mut BTreeSet<Sight>),
}

impl Aim<'_> {
    fn see(&mut self, sight: Sight) {
        match self {
            Self::Listing(seen) => seen.insert(sight),
            Self::Showing(unseen) => unseen.remove(&sight),
        };
    }

    fn is_reached(&self) -> bool {
        matches!(self, Self::Showing(unseen) if unseen.is_empty())
    }
}

/// A machine for fast battles, and one for exact ones.
type Fights<'a> = [Fight<'a>; 2];

struct Stage {
    fast: Code,
    exact: Code,
    catalogue: Catalogue,
    /// The monster on which the party's own moves are tried.
    partner: u8,
}

impl Stage {
    fn of(game: &Lufia2, partner: u8) -> Result<Self> {
        let (fast, exact) = (Code::of(game, Mode::Fast)?, Code::of(game, Mode::Exact)?);
        Ok(Self { fast, exact, catalogue: Catalogue::of(game)?, partner })
    }

    fn fights(&self) -> Fights<'_> {
        let entries = self.exact.entries;
        let hooks =
            [&[entries.action, entries.message, entries.animation], entries.action_animation.as_slice()].concat();
        [&self.fast, &self.exact].map(|code| Fight::with_hooks(code, &self.catalogue, &hooks, None))
    }

    fn try_out(&self, [fast, exact]: &mut Fights, subject: Subject) -> Result<Option<Breakdown>> {
        let mut file = json!({"party": [{"character": 0, "level": 30}, {"character": 1, "level": 30}]});
        match subject {
            Subject::Item(id) => file["items"] = json!([{"item": id, "count": FOES_HP.len()}]),
            Subject::Capsule(id) => {
                file["capsule"] = json!({"kind": id / CAPSULE_FORMS, "form": id % CAPSULE_FORMS + 1, "level": 30})
            }
            _ => {}
        }
        let file: BattleFile = serde_json::from_value(file).map_err(Error::format)?;
        let start = Start::of_file(&self.exact, &self.catalogue, &file)?;
        let battles = BATTLES[usize::from(!matches!(subject, Subject::Monster(_) | Subject::Capsule(_)))];
        let series = |fight: &mut Fight, mut aim: Aim| {
            for luck in 0..battles {
                self.battle(fight, &start, subject, luck, &mut aim)?;
                if aim.is_reached() {
                    break;
                }
            }
            Ok(())
        };
        let mut sights = BTreeSet::new();
        let listed = series(fast, Aim::Listing(&mut sights)).and_then(|()| self.check_animations(&sights));
        Ok(listed.and_then(|()| series(exact, Aim::Showing(&mut sights))).err())
    }

    /// The game runs RAM as the script of an animation that it lacks. That hangs it only at times, so a trial could pass.
    fn check_animations(&self, sights: &BTreeSet<Sight>) -> Result<(), Breakdown> {
        let Code { cartridge, entries, kept, .. } = &self.fast;
        // Changed code may have its table elsewhere.
        let table = entries.animation_table.filter(|_| kept.is_empty());
        let Some(pointers) = table.and_then(|table| cartridge.read::<[u16; 256]>(table).ok()) else { return Ok(()) };
        match (0..=u8::MAX).find(|&it| pointers[usize::from(it)] == 0 && sights.contains(&Sight::Animation(it))) {
            Some(number) => {
                Err(Breakdown { address: entries.animation, problem: format!("there is no animation {number}") })
            }
            None => Ok(()),
        }
    }

    /// Keeps everyone on their feet for some rounds, and then lets the foes fall.
    fn battle(
        &self,
        fight: &mut Fight,
        start: &Start,
        subject: Subject,
        luck: u64,
        aim: &mut Aim,
    ) -> Result<(), Breakdown> {
        let alone = |monster: u8| Encounter::Lineup { monsters: [monster, EMPTY, EMPTY, EMPTY, EMPTY, EMPTY], rows: 0 };
        let encounter = match subject {
            Subject::Monster(id) => alone(id as u8),
            Subject::Boss(id) => Encounter::Boss(id as u8),
            _ => alone(self.partner),
        };
        fight.begin(start, Some((encounter, 0)), &Random::new(0, Purpose::Measuring, luck).generator());
        let to_menu = |fight: &mut Fight, aim: &mut Aim| {
            fight
                .observe_to_menu(MOST_ROUNDS, |pause, ram| Sight::at(pause, ram).into_iter().for_each(|it| aim.see(it)))
        };
        for (round, quarters) in FOES_HP.into_iter().enumerate() {
            if to_menu(fight, aim)?.is_some() {
                return Ok(());
            }
            let quarters = if aim.is_reached() { 0 } else { quarters };
            let party = Vec::from_iter(fight.ram().party().chain(fight.ram().capsule()).map(|member| member.address));
            let foes = Vec::from_iter(
                fight.ram().foes().into_iter().flatten().filter(|foe| foe.stands()).map(|foe| foe.address),
            );
            for &block in party.iter().chain(&foes) {
                let hp = if foes.contains(&block) { (STURDY / 4 * quarters).max(1) } else { STURDY };
                [(ram::MAX_HP, STURDY), (ram::HP, hp), (ram::MP, STURDY)]
                    .into_iter()
                    .for_each(|(offset, word)| fight.set_word(block, offset, word));
            }
            if let Subject::Item(id) = subject
                && let Some(slot) = self
                    .catalogue
                    .item(id)
                    .map(|item| item.slot.bits().trailing_zeros() as u16)
                    .filter(|&slot| slot < 6)
            {
                party.iter().take(2).for_each(|&block| fight.set_word(block, ram::EQUIPMENT + 2 * slot, id));
            }
            fight.enter(&self.orders(fight, subject, round))?;
            if quarters == 0 {
                break;
            }
        }
        to_menu(fight, aim).map(drop)
    }

    /// The first member makes the move that is being tried, twice, whether or not the menu would offer it, and then attacks.
    /// The others defend, which takes less time to show.
    fn orders(&self, fight: &Fight, subject: Subject, round: usize) -> Orders {
        let catalogue = &self.catalogue;
        let tried = match subject {
            Subject::Spell(id) => catalogue
                .spell(id)
                .filter(|spell| spell.flags.contains("battle_use"))
                .map(|spell| (Action::Spell, id, spell.unknown_11)),
            Subject::Item(id) => catalogue
                .item(id)
                .filter(|item| item.flags.contains("battle_use"))
                .map(|item| (Action::Item, id, item.targeting)),
            Subject::IpAttack(id) => catalogue.ip_attack(id).map(|attack| (Action::Ip, id, attack.targeting)),
            _ => None,
        };
        let standing = fight.ram().foe_bits(|foe| foe.stands());
        let first_of =
            |side| Targets { side, bits: if side == Side::Foes { standing & standing.wrapping_neg() } else { 1 } };
        let command = |position| match tried.filter(|_| position == 0 && round < 2) {
            Some((action, id, targeting)) => Command {
                action,
                what: Some(id),
                targets: (targeting != 0).then(|| first_of(Targets::from_byte(targeting).side)),
            },
            None if position > 0 => Command { action: Action::Defend, what: None, targets: None },
            None => Command { targets: Some(first_of(Side::Foes)), ..Command::ATTACK },
        };
        std::array::from_fn(|position| {
            fight.ram().fighter(position).filter(|member| member.takes_a_command()).map(|_| command(position))
        })
    }
}
