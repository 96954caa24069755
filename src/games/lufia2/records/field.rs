//! Kinds of field that several records have.

use binrw::{BinRead, BinResult};

use crate::table::Ref;

flags! {
    /// A set of the seven characters, by their names in the retail game.
    Party(u8) = ["maxim", "selan", "guy", "artea", "tia", "dekar", "lexis", "bit_7"]
}

impl Party {
    /// What each bit is called, which is in the order of the characters' ids.
    pub(crate) fn all_names() -> impl Iterator<Item = &'static str> {
        Self::NAMES.into_iter()
    }
}

/// Declares a set of flags from the names of its bits, lowest first. `bit_N` is one that nobody has explained.
macro_rules! flags {
    ($(#[$doc:meta])* $set:ident($int:ty) = $names:expr) => {
        $(#[$doc])*
        #[binrw::binrw]
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
        pub struct $set($int);

        impl $set {
            const NAMES: [&str; <$int>::BITS as usize] = $names;

            /// The bits as they are stored.
            pub fn bits(self) -> $int {
                self.0
            }

            /// The names of the bits that are set, lowest first.
            pub fn names(self) -> impl Iterator<Item = &'static str> {
                (0..).zip(Self::NAMES).filter(move |(bit, _)| self.0 >> bit & 1 == 1).map(|(_, name)| name)
            }

            /// Whether the bit called `name` is set.
            pub fn contains(self, name: &str) -> bool {
                self.names().any(|set| set == name)
            }
        }

        impl $crate::table::Assign for $set {
            fn assign(&mut self, value: &serde_json::Value) -> Result<(), String> {
                self.0 = $crate::table::bits_named(value, &Self::NAMES) as $int;
                Ok(())
            }
        }

        impl serde::Serialize for $set {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $crate::io::yaml::inline_list(&self.names().collect::<Vec<_>>(), serializer)
            }
        }

        impl schemars::JsonSchema for $set {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($set).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                let names = Self::NAMES;
                schemars::json_schema!({"type": "array", "uniqueItems": true, "items": {"type": "string", "enum": names}})
            }
        }
    };
}

pub(crate) use flags;

/// The game counts entries in a byte.
const LONGEST: usize = 255;

/// Reads entries up to the `end` mark, which is dropped.
#[binrw::parser(reader, endian)]
pub(crate) fn ended_by<T: for<'a> BinRead<Args<'a> = ()> + PartialEq>(end: T) -> BinResult<Vec<T>> {
    let mut entries = Vec::new();
    while entries.len() <= LONGEST {
        match T::read_options(reader, endian, ())? {
            mark if mark == end => return Ok(entries),
            entry => entries.push(entry),
        }
    }
    Err(binrw::Error::AssertFail { pos: 0, message: format!("a list in it has no end within {LONGEST} entries") })
}

/// Reads entries up to the `end` mark, and makes a value of each.
#[binrw::parser(reader, endian)]
pub(crate) fn mapped<T, U, F>(end: T, value_of: F) -> BinResult<Vec<U>>
where
    T: for<'a> BinRead<Args<'a> = ()> + PartialEq,
    F: Fn(T) -> Result<U, String>,
{
    let values: Result<_, _> = ended_by(reader, endian, (end,))?.into_iter().map(value_of).collect();
    values.map_err(|message| binrw::Error::AssertFail { pos: 0, message })
}

/// Items' ids as words, ended by 0.
pub(crate) fn item_ids(items: &[Ref]) -> Result<Vec<u16>, &'static str> {
    if items.iter().any(|item| item.id == 0) {
        return Err("item 0 cannot be in the list, since that number ends it; leave it out, or choose another item");
    }
    Ok(items.iter().map(|item| item.id).chain([0]).collect())
}

/// Spells' ids as bytes, ended by $FF.
pub(crate) fn spell_ids(spells: &[Ref]) -> Vec<u8> {
    spells.iter().map(|spell| spell.id as u8).chain([0xFF]).collect()
}
