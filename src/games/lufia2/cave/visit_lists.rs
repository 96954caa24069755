//! A visit's lists as people type them: names, ids and ranges of ids, with commas between.

use super::Visit;
use super::visit::distinct;
use crate::games::lufia2::Lufia2;
use crate::table::{self, Ref};
use crate::{Result, number};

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
    for part in list.split(',').map(str::trim).filter(|part| !part.is_empty()) {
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
fn member_names(game: &Lufia2) -> Result<Vec<Ref>> {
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
