//! The text that menus show for items, spells and IP attacks.

use binrw::binrw;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::Kind;
use super::record::{Record, Site};
use super::slots::{self, Slot};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::edits::{Edit, Editor, editable, text_of};
use crate::games::lufia2::text::{Coded, Dictionaries};
use crate::table::Ref;

const FIRST_SPELL: u16 = 0x200;
const FIRST_IP_ATTACK: u16 = 0x230;

/// The description of an item, a spell or an IP attack.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Description {
    /// An item's id, 512 plus a spell's, or 560 plus an IP attack's.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// Derived: the table of what it describes.
    #[br(calc = subject_of(site.id).0.table())]
    #[bw(ignore)]
    pub table: &'static str,
    /// Derived: what it describes, or null if that table has no such row.
    #[br(calc = { let (kind, id) = subject_of(site.id); site.refer(kind, id).ok() })]
    #[bw(ignore)]
    pub subject: Option<Ref>,
    /// The text, with its line breaks. An edit must fit the old text's space once it is compressed.
    #[br(try_map = |coded: Coded| Text::decode(site, coded))]
    #[bw(map = |text| text.coded.clone())]
    pub text: Text,
}

editable!(Description { text });

impl Record for Description {
    const NAME: &'static str = "descriptions";

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        Dictionaries::of(game)?;
        slots::relative(game, Self::NAME)
    }
}

fn subject_of(id: u16) -> (Kind, u16) {
    match id {
        ..FIRST_SPELL => (Kind::Item, id),
        FIRST_SPELL..FIRST_IP_ATTACK => (Kind::Spell, id - FIRST_SPELL),
        FIRST_IP_ATTACK.. => (Kind::IpAttack, id - FIRST_IP_ATTACK),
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

impl Edit for Text {
    fn edit(&mut self, given: &Value, editor: &mut Editor) -> Result<(), String> {
        // A YAML block scalar ends in a line break that its writer did not mean.
        let text = text_of(given)?;
        if text.trim_end_matches('\n') != self.text.trim_end_matches('\n') {
            let dictionaries = Dictionaries::of(editor.directory.names.game).map_err(|error| error.to_string())?;
            self.text = text.trim_end_matches('\n').to_owned();
            self.coded = dictionaries.encode(&self.text)?;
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
        assert_eq!(subjects, [(Kind::Item, 466), (Kind::Spell, 0), (Kind::Spell, 39), (Kind::IpAttack, 1)]);
    }
}
