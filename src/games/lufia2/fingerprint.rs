//! Recognising a routine of the game by a hash of its code.
//!
//! Operands that hold a table's address or a number that romdelve reads are left out of the hash, so an image that
//! changes only those is still recognised.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Lufia2;
use crate::snes::Address;
use crate::snes::fingerprint::{CodeRange, Operand, fingerprint};

/// A routine as the release has it, and as each hack named by a `V` has.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "V: Deserialize<'de> + Ord")]
pub(crate) struct Fingerprint<V> {
    pub code: Vec<CodeRange>,
    md5: String,
    #[serde(default = "BTreeMap::new")]
    variants: BTreeMap<V, HackFingerprint>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HackFingerprint {
    /// Takes the place of the release's code, where the hack leaves some of that unused.
    code: Option<Vec<CodeRange>>,
    #[serde(default)]
    more_code: Vec<CodeRange>,
    /// The values in whose place it has other code.
    #[serde(default)]
    without: Vec<String>,
    md5: String,
}

/// A routine as the release has it, or as one hack does.
pub(crate) struct Version<V> {
    pub variant: Option<V>,
    pub code: Vec<CodeRange>,
    pub without: &'static [String],
    pub md5: &'static str,
}

/// An operand that must hold `size` bytes, from byte `from` on, of a table's address plus `plus`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pointer {
    pub at: Address,
    pub size: usize,
    #[serde(default)]
    pub from: usize,
    #[serde(default)]
    pub plus: u32,
    /// The code makes it the data bank, through which it also reaches low RAM or the multiplier.
    #[serde(default)]
    pub data_bank: bool,
}

/// The pointers to each table, by its anchor.
pub(crate) type Pointers = BTreeMap<String, Vec<Pointer>>;

impl<V: Copy> Fingerprint<V> {
    /// The release's version first.
    pub fn versions(&'static self) -> impl Iterator<Item = Version<V>> {
        let original = Version { variant: None, code: self.code.clone(), without: &[], md5: &self.md5 };
        let variants = self.variants.iter().map(|(&variant, hack)| Version {
            variant: Some(variant),
            code: [&hack.code.as_ref().unwrap_or(&self.code)[..], &hack.more_code].concat(),
            without: &hack.without,
            md5: &hack.md5,
        });
        std::iter::once(original).chain(variants)
    }
}

impl<V> Version<V> {
    pub fn contains(&self, address: Address) -> bool {
        self.code.iter().any(|range| range.contains(address))
    }

    /// Whether `game` has this code, whatever its `numbers` are, and its `pointers` lead where the anchors do.
    pub fn is_in(&self, game: &Lufia2, numbers: &[Operand], pointers: &Pointers) -> bool {
        self.hash(game, numbers, pointers).is_some_and(|md5| md5 == self.md5)
    }

    /// The MD5 of the code with its operands zeroed; `None` if it is cut off, or a pointer leads elsewhere.
    pub fn hash(&self, game: &Lufia2, numbers: &[Operand], pointers: &Pointers) -> Option<String> {
        let mut operands = numbers.to_vec();
        for (table, pointers) in pointers {
            for pointer in pointers.iter().filter(|pointer| self.contains(pointer.at)) {
                if !pointer.leads_to(game.cartridge.bytes(pointer.at, pointer.size).ok()?, game.locate(table).ok()?) {
                    return None;
                }
                operands.push(Operand { at: pointer.at, size: pointer.size });
            }
        }
        fingerprint(&game.cartridge, &self.code, &operands)
    }
}

impl Pointer {
    /// Whether the bytes of `operand` lead to a table at this address.
    pub fn leads_to(&self, operand: &[u8], table: Address) -> bool {
        let wanted = (table.long() + self.plus).to_le_bytes();
        let sees_low_ram = matches!(table.bank(), 0x00..0x40 | 0x80..0xC0);
        operand == &wanted[self.from..][..self.size] && (sees_low_ram || !self.data_bank)
    }
}
