//! The text that menus show for items, spells and IP attacks.

use binrw::binrw;
use macro_rules_attribute::macro_rules_derive;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::{IpAttack, Item, Spell};
use crate::Result;
use crate::games::lufia2::relocate::table::{self, Movable};
use crate::games::lufia2::text::{Coded, Dictionaries, Font};
use crate::games::lufia2::{Lufia2, Site};
use crate::table::{Assign, Growth, Record, Ref, Rule, Slot, slots};

const FIRST_SPELL: u16 = 0x200;
const FIRST_IP_ATTACK: u16 = 0x230;

/// The description of an item, a spell or an IP attack.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct Description {
    /// An item's id, 512 plus a spell's, or 560 plus an IP attack's.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// Derived: the table of what it describes.
    #[br(calc = subject_of(site.id).0)]
    #[bw(ignore)]
    #[schemars(transform = Rule::Derived)]
    pub table: &'static str,
    /// Derived: what it describes, or null if that table has no such row.
    #[br(calc = { let (table, id) = subject_of(site.id); site.refer(table, id).ok() })]
    #[bw(ignore)]
    #[schemars(transform = Rule::Derived, transform = Rule::RefByField("table"))]
    pub subject: Option<Ref>,
    /// The text, with its line breaks.
    #[br(try_map = |coded: Coded| Text::decode(site, coded))]
    #[bw(map = |text| text.coded.clone())]
    #[schemars(transform = Rule::Prose)]
    pub text: Text,
}

impl Record for Description {
    type Game = Lufia2;
    const NAME: &'static str = "descriptions";
    const GROWTH: Option<Growth<Self>> = table::growth();

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        Dictionaries::of(game)?;
        slots::relative(game, Self::NAME)
    }

    /// A description goes by the name of what it describes.
    fn names(game: &Lufia2) -> Vec<Ref> {
        let names = game.names();
        let name_of = |slot: &Slot| {
            let (table, id) = subject_of(slot.id);
            Ref::new(slot.id, names.get(table, id).map_or("", |subject| &subject.name))
        };
        Self::slots(game).unwrap_or_default().iter().map(name_of).collect()
    }

    fn settle(&mut self, game: &Lufia2) -> Result<(), String> {
        let dictionaries = Dictionaries::of(game).map_err(|error| error.to_string())?;
        if dictionaries.decode(&self.text.coded)? != *self.text {
            self.text.coded = dictionaries.encode(&self.text)?;
        }
        Ok(())
    }
}

impl Movable for Description {}

impl Description {
    /// The id of the description of a row of `table`, if the game has a place for one.
    pub(crate) fn id_for(table: &str, id: u16) -> Option<u16> {
        [0, FIRST_SPELL, FIRST_IP_ATTACK]
            .into_iter()
            .filter_map(|first| id.checked_add(first))
            .find(|&own| subject_of(own) == (table, id))
    }
}

fn subject_of(id: u16) -> (&'static str, u16) {
    match id {
        ..FIRST_SPELL => (Item::NAME, id),
        FIRST_SPELL..FIRST_IP_ATTACK => (Spell::NAME, id - FIRST_SPELL),
        FIRST_IP_ATTACK.. => (IpAttack::NAME, id - FIRST_IP_ATTACK),
    }
}

/// Decoded text, which dereferences to `str`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, description = "")]
pub struct Text {
    #[serde(skip)]
    coded: Coded,
    text: String,
}

impl Text {
    fn decode(site: Site, coded: Coded) -> Result<Self, String> {
        Ok(Self { text: Dictionaries::of(site.game).map_err(|error| error.to_string())?.decode(&coded)?, coded })
    }
}

impl std::ops::Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Assign for Text {
    fn assign(&mut self, value: &Value) -> Result<(), String> {
        let text = Font::Menu.respell(value.as_str().unwrap_or_default());
        // A YAML block scalar ends in a line break that its writer did not mean.
        let text = text.trim_end_matches('\n');
        if text != self.text.trim_end_matches('\n') {
            text.clone_into(&mut self.text);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ids_are_shared_out_among_three_tables() {
        let subjects = [466, 0x200, 0x227, 0x231].map(subject_of);
        assert_eq!(subjects, [(Item::NAME, 466), (Spell::NAME, 0), (Spell::NAME, 39), (IpAttack::NAME, 1)]);
    }
}
