//! Who is fought: a boss, a formation, a line-up, or whatever a floor of the cave picks.

use std::collections::BTreeSet;

use super::catalogue::{Catalogue, named};
use super::file::{Name, WordOr, WrittenFoes, one_of};
use super::ram::{self, EMPTY, FOE_SLOTS, Ram};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::cave::Cave;
use crate::games::lufia2::records::BossFormation;
use crate::snes::machine::Machine;
use crate::table::Ref;
use crate::{Error, Result, number};

/// The game has room for the pictures of this many kinds, and crashes with more.
const MOST_KINDS: usize = 3;
/// How many tiles a line-up may take across, with one after each monster.
const WIDEST: usize = 24;

/// What the game is told to start a battle with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Encounter {
    Boss(u8),
    /// The game draws a line-up from it.
    Formation(u8),
    Lineup {
        monsters: [u8; FOE_SLOTS],
        rows: u8,
    },
}

impl Encounter {
    pub fn store(self, machine: &mut Machine) {
        let (kind, number) = match self {
            Self::Boss(id) => (0xFF, id),
            Self::Formation(id) => (1, id),
            Self::Lineup { monsters, rows } => {
                machine.set_ram(ram::LINEUPS, &[&monsters[..], &[rows]].concat());
                (0, 0)
            }
        };
        machine.set_ram(ram::ENCOUNTER_KIND, &[kind]);
        machine.set_ram(ram::ENCOUNTER_NUMBER, &[number]);
    }
}

/// The encounters that a battle may start with, each with its chance.
#[derive(Debug, Clone)]
pub(super) struct Foes {
    mix: Vec<(Encounter, f64)>,
    /// In the form in which they can be asked for, such as `boss:38`.
    pub key: String,
    /// Who they are, in words.
    pub name: String,
}

impl Foes {
    /// The encounter for a `roll` from 0 up to 1.
    pub fn pick(&self, mut roll: f64) -> Encounter {
        let is_hit = |&&(_, chance): &&(Encounter, f64)| {
            roll -= chance;
            roll < 0.0
        };
        self.mix.iter().find(is_hit).unwrap_or(&self.mix[0]).0
    }

    /// Whether the same monsters stand in the same places in every battle.
    pub fn are_fixed(&self) -> bool {
        matches!(self.mix[..], [(Encounter::Boss(_) | Encounter::Lineup { .. }, _)])
    }

    /// Each of the `encounters` is as likely as the others.
    pub fn any_of(encounters: &[Encounter], key: String, name: String) -> Self {
        let chance = 1.0 / encounters.len() as f64;
        Self { mix: encounters.iter().map(|&encounter| (encounter, chance)).collect(), key, name }
    }

    /// From `boss:N`, `formation:N`, `floor:N`, or monsters with commas between them.
    pub fn parse(game: &Lufia2, catalogue: &Catalogue, text: &str) -> Result<Self> {
        let monsters = |list: &str| {
            Self::lineup(game, catalogue, &Vec::from_iter(list.split(',').map(|it| Name::Text(it.to_owned()))), 0)
        };
        let Some((kind, rest)) = text.split_once(':') else { return monsters(text) };
        let kinds = ["boss", "formation", "floor", "monster"];
        match one_of("kind of foe", kind, &kinds.map(|kind| (kind, kind)))? {
            "boss" => Self::boss(game, &Name::Text(rest.to_owned())),
            "formation" => Self::formation(game, number::parse(rest)?),
            "floor" => Self::floor(game, number::parse(rest)?),
            _ => monsters(rest),
        }
    }

    pub fn written(game: &Lufia2, catalogue: &Catalogue, written: &WordOr<WrittenFoes>) -> Result<Self> {
        let written = match written {
            WordOr::Word(text) => return Self::parse(game, catalogue, text),
            WordOr::Map(written) => written,
        };
        match (&written.boss, written.formation, written.floor, &written.monsters, written.rows) {
            (Some(boss), None, None, None, None) => Self::boss(game, boss),
            (None, Some(formation), None, None, None) => Self::formation(game, formation),
            (None, None, Some(floor), None, None) => Self::floor(game, floor),
            (None, None, None, Some(monsters), rows) => Self::lineup(game, catalogue, monsters, rows.unwrap_or(0)),
            _ => {
                Err(Error::format("`foes` takes one of boss, formation, floor and monsters; `rows` goes with monsters"))
            }
        }
    }

    /// A boss goes by its number, or by the name of its first monster.
    fn boss(game: &Lufia2, wanted: &Name) -> Result<Self> {
        let bosses = game.boss_formations()?;
        let leader = |boss: &BossFormation| boss.slots.iter().flatten().next().map(|it| it.name.clone());
        let names = Vec::from_iter(bosses.iter().map(|boss| Ref::new(boss.id, leader(boss).unwrap_or_default())));
        let id = wanted.find("boss", &names)?.id;
        Ok(Self::of_boss(bosses.iter().find(|boss| boss.id == id).expect("it was found among them")))
    }

    pub fn of_boss(boss: &BossFormation) -> Self {
        let name = Ref::line_up(boss.slots.iter().flatten());
        Self::any_of(&[Encounter::Boss(boss.id as u8)], format!("boss:{}", boss.id), name)
    }

    fn formation(game: &Lufia2, id: u8) -> Result<Self> {
        let formations = game.formations()?;
        let Some(formation) = formations.get(usize::from(id)) else {
            return Err(Error::invalid("formation", id, format!("it must be from 0 to {}", formations.len() - 1)));
        };
        let name = Ref::distinct_names(&formation.monsters()).join(", ");
        Ok(Self::any_of(&[Encounter::Formation(id)], format!("formation:{id}"), name))
    }

    fn floor(game: &Lufia2, floor: u8) -> Result<Self> {
        let cave = Cave::new(game);
        if floor == cave.final_floor() {
            return Self::of_final_floor(game);
        }
        cave.check_random_floor(floor)?;
        Ok(Self::of_floors(game)?.swap_remove(usize::from(floor - cave.first_floor())))
    }

    /// Those of each generated floor of the cave, from the first down.
    pub fn of_floors(game: &Lufia2) -> Result<Vec<Self>> {
        let floors = game.cave_floors()?.into_iter().map(|floor| Self {
            mix: floor.formations.iter().map(|entry| (Encounter::Formation(entry.formation), entry.chance)).collect(),
            key: format!("floor:{}", floor.id),
            name: Ref::distinct_names(floor.formations.iter().flat_map(|entry| &entry.monsters)).join(", "),
        });
        Ok(floors.collect())
    }

    pub fn of_final_floor(game: &Lufia2) -> Result<Self> {
        match game.cave_boss()?.formations[..] {
            [only] => Self::boss(game, &Name::Id(only)),
            _ => Err(Error::invalid(
                "the last floor",
                "as a foe",
                "its scripts do not start just one battle; name a boss",
            )),
        }
    }

    fn lineup(game: &Lufia2, catalogue: &Catalogue, names: &[Name], rows: u8) -> Result<Self> {
        let refusal = |what: String, reason: &str| Err(Error::invalid("a line-up of", what, reason));
        if !(1..=FOE_SLOTS).contains(&names.len()) {
            return refusal(format!("{} monsters", names.len()), "a battle holds from 1 to 6");
        }
        let find = |name: &Name| Ok(name.find("monster", &catalogue.monster_names)?.id);
        let ids = names.iter().map(find).collect::<Result<Vec<u16>>>()?;
        let kinds = BTreeSet::from_iter(&ids).len();
        if kinds > MOST_KINDS {
            return refusal(format!("{kinds} kinds of monster"), "the game crashes with more than 3");
        }
        let width = width_of(game, &ids)?;
        if width > WIDEST && ids.len() > 1 {
            let reason = format!("the screen has room for {WIDEST}, with a gap after each monster; leave one out");
            return refusal(format!("{width} tiles across"), &reason);
        }
        if rows >> FOE_SLOTS != 0 {
            return Err(Error::invalid("rows", rows, "it has a bit for each of the six foes, so it is at most 63"));
        }
        let monsters = std::array::from_fn(|position| ids.get(position).map_or(EMPTY, |&id| id as u8));
        Ok(Self::of_lineup(catalogue, monsters, rows))
    }

    pub fn of_lineup(catalogue: &Catalogue, monsters: [u8; FOE_SLOTS], rows: u8) -> Self {
        let present = monsters.iter().filter(|&&id| id != EMPTY);
        let names = Vec::from_iter(present.map(|&id| named(&catalogue.monster_names, id.into())));
        let ids = Vec::from_iter(names.iter().map(|monster| monster.id.to_string()));
        Self::any_of(
            &[Encounter::Lineup { monsters, rows }],
            format!("monster:{}", ids.join(",")),
            Ref::line_up(&names),
        )
    }
}

fn width_of(game: &Lufia2, ids: &[u16]) -> Result<usize> {
    let (monsters, sizes) = (game.monsters()?, game.sprite_sizes()?);
    let width = |&id: &u16| {
        let size = monsters.iter().find(|monster| monster.id == id)?.size_in(&sizes)?;
        Some(usize::from(size.width) + 1)
    };
    Ok(ids.iter().filter_map(width).sum())
}

/// The monsters of the battle that `ram` shows.
pub(super) fn in_battle(ram: Ram, catalogue: &Catalogue) -> String {
    let foes = ram.foes().into_iter().flatten();
    Ref::line_up(&Vec::from_iter(foes.map(|foe| named(&catalogue.monster_names, foe.monster()))))
}
