//! A row's name: as its record stores it, and in the list that references look it up in.

use std::fmt;
use std::ops::Deref;

use binrw::{BinResult, binrw};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::field::ended_by;
use super::{Item, Monster, Spell};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::text::Font;
use crate::table::{Assign, Record, Ref, Slot};

/// How much room a name has. It is `pub` as an argument of `BinRead`, but other crates cannot name it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Width {
    /// This many bytes, all of which may be text.
    Fixed(usize),
    /// This many bytes, and then a NUL.
    Ended(usize),
    /// As many as it has before its NUL.
    ToNul,
    /// The same, in a record that can move. An edit may lengthen it to this many.
    Growing(usize),
}

impl Width {
    /// How many characters a field can hold that now has `size` bytes.
    fn room(self, size: usize) -> usize {
        match self {
            Self::Fixed(_) => size,
            Self::Ended(_) | Self::ToNul => size - 1,
            Self::Growing(most) => most.max(size - 1),
        }
    }
}

/// A row's name, which dereferences to `str`. It remembers its padding, in which hacks keep live script.
#[binrw]
#[br(import(width: Width))]
#[derive(Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, description = "")]
pub struct Name {
    #[br(parse_with = read_field, args(width))]
    #[serde(skip)]
    stored: Vec<u8>,
    /// The most characters that the field can hold.
    #[br(calc = width.room(stored.len()))]
    #[bw(ignore)]
    #[serde(skip)]
    room: usize,
    #[br(calc = !matches!(width, Width::Fixed(_)))]
    #[bw(ignore)]
    #[serde(skip)]
    ends_in_nul: bool,
    #[br(try_calc = text_in(&stored).map(str::to_owned))]
    #[bw(ignore)]
    text: String,
}

#[binrw::parser(reader, endian)]
fn read_field(width: Width) -> BinResult<Vec<u8>> {
    let mut stored = match width {
        Width::Fixed(size) => vec![0; size],
        Width::Ended(size) => vec![0; size + 1],
        Width::ToNul | Width::Growing(_) => return Ok([ended_by(reader, endian, (0_u8,))?, vec![0]].concat()),
    };
    reader.read_exact(&mut stored)?;
    Ok(stored)
}

fn is_printable(byte: u8) -> bool {
    matches!(byte, b' '..=b'~')
}

/// The text in a name's field: up to any NUL, without the spaces that pad it.
fn text_in(stored: &[u8]) -> Result<&str, String> {
    let text = stored.split(|&byte| byte == 0).next().unwrap_or_default();
    match str::from_utf8(text) {
        Ok(text) if text.bytes().all(is_printable) => Ok(text.trim_end()),
        _ => Err(format!("its name is not text: \"{}\"", stored[..stored.len().min(32)].escape_ascii())),
    }
}

impl Name {
    pub(crate) fn into_string(self) -> String {
        self.text
    }

    /// Pads as the old name was padded, and leaves alone whatever else is kept behind its NUL.
    fn rename(&mut self, text: &str) -> Result<(), String> {
        if let Some(other) = text.chars().find(|&character| !u8::try_from(character).is_ok_and(is_printable)) {
            return Err(format!("the game has no {other:?}; a name must be printable ASCII"));
        }
        if text.is_empty() || text.starts_with(' ') {
            return Err("a name must not be empty or start with a space".to_owned());
        }
        let nul = self.stored.iter().position(|&byte| byte == 0);
        let old_end = nul.unwrap_or(self.stored.len());
        let in_use = self.stored[old_end..].iter().position(|byte| !matches!(byte, 0 | b' '));
        let room = in_use.map_or(self.room, |distance| old_end + distance - 1).min(self.room);
        if text.len() > room {
            let why = if room < self.room { ", since this hack keeps other data behind it" } else { "" };
            return Err(format!(
                "the name is too long: it has {} characters, and there is room for {room}{why}",
                text.len()
            ));
        }
        if self.ends_in_nul && text.len() >= self.stored.len() {
            self.stored.resize(text.len() + 1, 0);
        }
        let padding = if nul == Some(self.text.len()) { 0 } else { b' ' };
        self.stored[..old_end].fill(padding);
        self.stored[..text.len()].copy_from_slice(text.as_bytes());
        if let Some(end) = self.stored.get_mut(text.len()).filter(|_| text.len() > old_end) {
            *end = 0;
        }
        text.clone_into(&mut self.text);
        Ok(())
    }
}

impl Assign for Name {
    fn assign(&mut self, value: &Value) -> Result<(), String> {
        let text = Font::Menu.respell(value.as_str().unwrap_or_default());
        let text = text.trim_end();
        if text == self.text { Ok(()) } else { self.rename(text) }
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.text == *other
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.text)
    }
}

/// Stands for a name that is damaged, so that one table's damage does not spread to those that refer to it.
const UNREADABLE: &str = "(unreadable)";

/// The names that stand `distance` bytes into each record of `R`.
pub(crate) fn in_records<R: Record<Game = Lufia2>>(game: &Lufia2, distance: usize, width: Width) -> Vec<Ref> {
    in_slots::<R>(game, R::slots(game), distance, width)
}

/// The names of the rows of `R`, which stand `distance` bytes into each of `slots`.
pub(crate) fn in_slots<R: Record>(game: &Lufia2, slots: Result<Vec<Slot>>, distance: usize, width: Width) -> Vec<Ref> {
    let Ok(slots) = slots else {
        return (R::FIRST_ID..).take(game.layout.anchor(R::NAME).rows).map(|id| Ref::new(id, UNREADABLE)).collect();
    };
    let name = |slot: &Slot| game.cartridge.read_with(slot.address.advanced(distance).ok()?, (width,)).ok();
    slots
        .iter()
        .map(|slot| Ref::new(slot.id, name(slot).map_or_else(|| UNREADABLE.into(), Name::into_string)))
        .collect()
}

impl Lufia2 {
    /// Every monster's id and name, in the order of the ids, for [`crate::table::find`].
    pub fn monster_names(&self) -> Vec<Ref> {
        Monster::names(self)
    }

    /// Every item's id and name.
    pub fn item_names(&self) -> Vec<Ref> {
        Item::names(self)
    }

    /// Every spell's id and name.
    pub fn spell_names(&self) -> Vec<Ref> {
        Spell::names(self)
    }
}

#[cfg(test)]
mod tests {
    use binrw::BinRead;

    use super::*;

    fn renamed(stored: &[u8], width: Width, text: &str) -> Result<Vec<u8>, String> {
        let mut name = Name::read_le_args(&mut std::io::Cursor::new(stored), (width,)).unwrap();
        name.rename(text).map(|()| name.stored)
    }

    #[test]
    fn a_new_name_is_padded_as_the_old_one_was() {
        let fixed = Width::Fixed(8);
        assert_eq!(renamed(b"Goblin  ", fixed, "Imp").unwrap(), b"Imp     ");
        assert_eq!(renamed(b"Imp\0    ", fixed, "Goblin").unwrap(), b"Goblin\0 ");
        assert_eq!(renamed(b"Imp\0    ", fixed, "Gargoyle").unwrap(), b"Gargoyle");
        assert_eq!(renamed(b"Imp  \0", Width::Ended(5), "Ogre").unwrap(), b"Ogre \0");
        assert_eq!(renamed(b"Goblin\0Next", Width::ToNul, "Imp").unwrap(), b"Imp\0\0\0\0");
    }

    #[test]
    fn a_final_nul_and_script_in_the_padding_are_kept() {
        let scripted = b"Ogre\0 \x28\0";
        assert_eq!(renamed(scripted, Width::Fixed(8), "Troll").unwrap(), b"Troll\0\x28\0");
        assert!(renamed(scripted, Width::Fixed(8), "Goblin").unwrap_err().contains("room for 5, since"));
        assert!(renamed(b"Imp\0\0\0", Width::Ended(5), "Goblin").unwrap_err().contains("room for 5"));
        assert!(renamed(b"Imp\0", Width::ToNul, "Ogre").unwrap_err().contains("room for 3"));
        assert_eq!(renamed(b"Imp\0Next", Width::Growing(5), "Troll").unwrap(), b"Troll\0");
        assert!(renamed(b"Imp\0", Width::Growing(5), "Goblin").unwrap_err().contains("room for 5"));
    }
}
