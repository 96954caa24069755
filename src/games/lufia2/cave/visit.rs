//! Everything besides the generator that decides what a floor holds.

use super::{check_range, ram};
use crate::games::lufia2::Lufia2;
use crate::table::{self, Ref};
use crate::{Error, Result, number};

const IRIS_TREASURES: u8 = 9;

/// The party's state as it enters a floor.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Visit {
    /// The floor: from 1 to 99, unless the image has another first or final floor.
    pub floor: u8,
    /// The frame counter at $7E:0040. Only its low five bits matter.
    pub frame: u8,
    /// The ids, 0 to 6, of the one to four party members.
    pub party: Vec<u8>,
    /// The spells that any of them knows. A chest never holds one of these.
    pub known_spells: Vec<u8>,
    /// Whether Providence has been taken on this descent.
    pub providence_taken: bool,
    /// The Iris treasures, 0 to 8, that have been rolled on this descent.
    pub iris_seen: Vec<u8>,
    /// The Iris treasures that an event flag blocks.
    pub iris_owned: Vec<u8>,
}

impl Visit {
    /// Maxim alone enters `floor` on frame 0, knowing no spell and having found nothing.
    pub fn new(floor: u8) -> Self {
        let (known_spells, iris_seen, iris_owned) = Default::default();
        Self { floor, frame: 0, party: vec![0], known_spells, providence_taken: false, iris_seen, iris_owned }
    }

    pub(super) fn check_party_state(&self) -> Result<()> {
        check_party(&self.party)?;
        for &treasure in self.iris_seen.iter().chain(&self.iris_owned) {
            check_range("Iris treasure", treasure, 0, IRIS_TREASURES - 1)?;
        }
        let (spells, room) = (distinct(&self.known_spells).len(), distinct(&self.party).len() * ram::SPELL_SLOTS);
        if spells > room {
            let allowed = format!("a party member has room for {}", ram::SPELL_SLOTS);
            return Err(Error::invalid("a list", format!("of {spells} known spells"), allowed));
        }
        Ok(())
    }

    /// The visit on which the most can turn up: a full party that knows no spell and has found nothing.
    pub(super) fn unhindered(floor: u8) -> Self {
        Self { party: vec![0, 1, 2, 3], ..Self::new(floor) }
    }

    /// Shares the known spells out among the party, filling the first member's slots first.
    pub(super) fn spell_slots(&self) -> Vec<(u8, [u8; ram::SPELL_SLOTS])> {
        let mut spells = distinct(&self.known_spells).into_iter();
        let mut next_slots = || std::array::from_fn(|_| spells.next().unwrap_or(ram::EMPTY));
        distinct(&self.party).into_iter().map(|member| (member, next_slots())).collect()
    }
}

pub(super) fn check_party(party: &[u8]) -> Result<()> {
    check_party_size(party.len())?;
    party.iter().try_for_each(|&member| check_range("party member", member, 0, ram::CHARACTERS - 1))
}

pub(crate) fn check_party_size(size: usize) -> Result<()> {
    check_range("party size", size, 1, ram::PARTY_SLOTS)
}

/// Each id once, in the order in which they first occur.
pub(super) fn distinct(ids: &[u8]) -> Vec<u8> {
    let mut seen = [false; 256];
    ids.iter().copied().filter(|&id| !std::mem::replace(&mut seen[usize::from(id)], true)).collect()
}

/// Iris treasures as the game keeps them, a bit to each.
pub(super) fn mask(treasures: &[u8]) -> u16 {
    treasures.iter().fold(0, |mask, treasure| mask | 1 << treasure)
}

pub(super) fn members(mask: u16) -> Vec<u8> {
    (0..IRIS_TREASURES).filter(|treasure| mask >> treasure & 1 == 1).collect()
}

/// What players call the party members, whatever an image does. The USA release cuts Artea to "Arty".
const USUAL_NAMES: [&str; 7] = ["Maxim", "Selan", "Guy", "Artea", "Tia", "Dekar", "Lexis"];

impl Visit {
    /// Sets the party from a list such as `Maxim,Selan` or `0-3`.
    pub fn set_party(&mut self, game: &Lufia2, list: &str) -> Result<()> {
        self.party = ids(list, |name| Ok(table::find("party member", &member_names(game)?, name)?.id))?;
        Ok(())
    }

    /// Sets the known spells from a list such as `Flash,Spark` or `0-5`.
    pub fn set_known_spells(&mut self, game: &Lufia2, list: &str) -> Result<()> {
        let names = game.spell_names();
        let find = |spell: &str| Ok(table::find("spell", &names, spell)?.id);
        let spells = ids(list, find)?;
        for id in distinct(&spells) {
            find(&id.to_string())?;
        }
        self.known_spells = spells;
        Ok(())
    }

    /// Sets the Iris treasures that have been rolled from a list such as `Iris sword,Iris pot` or `0,7`.
    pub fn set_iris_seen(&mut self, game: &Lufia2, list: &str) -> Result<()> {
        self.iris_seen = ids(list, |name| iris_treasure(game, name))?;
        Ok(())
    }

    /// Sets the Iris treasures that are owned, from the same kind of list.
    pub fn set_iris_owned(&mut self, game: &Lufia2, list: &str) -> Result<()> {
        self.iris_owned = ids(list, |name| iris_treasure(game, name))?;
        Ok(())
    }
}

/// `find` gives the id of a name.
fn ids(list: &str, find: impl Fn(&str) -> Result<u16>) -> Result<Vec<u8>> {
    let mut ids = Vec::new();
    for part in list.split(',').map(str::trim).filter(|part| !part.is_empty() && !part.eq_ignore_ascii_case("none")) {
        let looks_like_numbers = part.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '$' | '-'));
        match number::parse_range::<u8>(part) {
            Ok(range) => ids.extend(range),
            Err(error) if looks_like_numbers => ids.push(find(part).map_err(|_| error)? as u8),
            Err(_) => ids.push(find(part)? as u8),
        }
    }
    Ok(ids)
}

/// The image's own names, and each usual one that the image does not use.
pub(crate) fn member_names(game: &Lufia2) -> Result<Vec<Ref>> {
    let mut names: Vec<Ref> = game.characters()?.into_iter().map(|row| Ref::new(row.id, row.name)).collect();
    for (id, usual) in (0..).zip(USUAL_NAMES) {
        if !names.iter().any(|row| row.is_called(usual)) {
            names.push(Ref::new(id, usual));
        }
    }
    Ok(names)
}

/// A treasure goes by its number among the nine, not by its item's id.
fn iris_treasure(game: &Lufia2, name: &str) -> Result<u16> {
    let treasures: Vec<Ref> =
        game.cave_iris_treasures()?.into_iter().map(|row| Ref::new(row.id, row.item.name)).collect();
    Ok(table::find("Iris treasure", &treasures, name)?.id)
}
