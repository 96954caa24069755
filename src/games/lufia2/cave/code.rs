//! Recognising the cave's routines, each on its own, by a hash of its code.
//!
//! Table addresses, counts and odds are masked out of the hash and read from the image, so a hack
//! that changes only those still gets the native engine and exact odds.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use md5::{Digest, Md5};
use serde::Deserialize;

use crate::games::lufia2::Lufia2;
use crate::snes::Address;
use crate::{Error, Result, yaml};

/// By the id of the release whose layout they belong to.
static SPECS: [(&str, LazyLock<Spec>); 2] = [
    ("usa", LazyLock::new(|| yaml::spec(include_str!("../../../../specs/lufia2/usa-cave.yaml")))),
    ("demo", LazyLock::new(|| yaml::spec(include_str!("../../../../specs/lufia2/demo-cave.yaml")))),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Routine {
    Generator,
    Pick,
    Lineup,
    SpecialChest,
    Chests,
    Layout,
    Tiles,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Variant {
    /// Of [`Routine::Chests`].
    LongEquipmentList,
}

impl Routine {
    fn description(self) -> &'static str {
        match self {
            Self::Generator => "the random number generator",
            Self::Pick => "the enemy pick",
            Self::Lineup => "the line-up",
            Self::SpecialChest => "the roll for an Iris treasure or Providence",
            Self::Chests => "the roll for a chest's contents",
            Self::Layout => "the floor's layout",
            Self::Tiles => "the drawing of the floor",
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Spec {
    entries: Entries,
    routines: BTreeMap<Routine, Fingerprint>,
    /// Operands that hold a count or odds.
    values: BTreeMap<String, Value>,
    /// Operands that hold a table's address, by the table's anchor.
    pointers: BTreeMap<String, Vec<Pointer>>,
    /// Small tables that the code names directly.
    #[serde(default)]
    data: BTreeMap<String, Address>,
}

/// Where the emulated engine starts, stops and looks.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entries {
    pub seed: Address,
    pub draw: Address,
    pub pick: Address,
    /// A holds the pick's roll here.
    pub pick_rolled: Address,
    /// X holds the index into the cave's table here.
    pub pick_indexed: Address,
    pub lineup: Address,
    pub floor: Address,
    /// Everything but the tiles is final here.
    pub layout_done: Address,
    /// The routine that loads music, which would wait for the sound CPU.
    pub music: Option<Address>,
}

/// From the first address up to, but without, the second.
type Stretch = (Address, Address);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fingerprint {
    code: Vec<Stretch>,
    md5: String,
    /// Hacks' versions of the routine that the native engine also knows.
    #[serde(default)]
    variants: BTreeMap<Variant, VariantFingerprint>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct VariantFingerprint {
    more_code: Vec<Stretch>,
    md5: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Value {
    at: Address,
    size: usize,
}

/// An operand that must hold `size` bytes, from byte `from` on, of the table's address plus `plus`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pointer {
    at: Address,
    size: usize,
    #[serde(default)]
    from: usize,
    #[serde(default)]
    plus: u32,
}

/// The cave's code in one image.
pub(super) struct Code<'a> {
    game: &'a Lufia2,
    spec: &'static Spec,
    recognised: Vec<Routine>,
    variants: Vec<Variant>,
}

impl<'a> Code<'a> {
    pub fn of(game: &'a Lufia2) -> Self {
        let (_, spec) = SPECS.iter().find(|(id, _)| *id == game.layout.release.id).expect("each layout has a cave");
        let mut code = Self { game, spec, recognised: Vec::new(), variants: Vec::new() };
        for (&routine, print) in &spec.routines {
            let matches =
                |more: &[Stretch], md5: &str| code.hash(print.code.iter().chain(more)).is_some_and(|it| it == md5);
            if matches(&[], &print.md5) {
                code.recognised.push(routine);
            } else if let Some((&variant, _)) = print.variants.iter().find(|(_, it)| matches(&it.more_code, &it.md5)) {
                code.recognised.push(routine);
                code.variants.push(variant);
            }
        }
        code
    }

    pub fn entries(&self) -> &'static Entries {
        &self.spec.entries
    }

    pub fn knows(&self, routine: Routine) -> bool {
        self.recognised.contains(&routine)
    }

    pub fn has(&self, variant: Variant) -> bool {
        self.variants.contains(&variant)
    }

    /// Fails unless all of `routines` are recognised, and the generator that they all draw from.
    pub fn require(&self, routines: &[Routine]) -> Result<()> {
        let needed = std::iter::once(&Routine::Generator).chain(routines);
        let unknown: Vec<&str> = needed.filter(|&&routine| !self.knows(routine)).map(|r| r.description()).collect();
        if unknown.is_empty() { Ok(()) } else { Err(Error::UnknownCode { routines: unknown.join(", ") }) }
    }

    /// The operand called `name` in a recognised routine.
    pub fn value(&self, name: &str) -> u16 {
        let Value { at, size } = self.spec.values[name];
        let bytes = self.game.cartridge.bytes(at, size).unwrap_or_default();
        bytes.iter().rev().fold(0, |value, &byte| value << 8 | u16::from(byte))
    }

    pub fn byte(&self, name: &str) -> u8 {
        self.value(name) as u8
    }

    /// The address of the small table called `name`, which a recognised routine reads.
    pub fn data(&self, name: &str) -> Address {
        self.spec.data[name]
    }

    /// `None` if the code is cut off, or reads a table somewhere else than its anchor says.
    fn hash<'s>(&self, stretches: impl Iterator<Item = &'s Stretch>) -> Option<String> {
        let mut hasher = Md5::new();
        for &(first, end) in stretches {
            let mut code = self.game.cartridge.bytes(first, (end.long() - first.long()) as usize).ok()?.to_vec();
            let span = |at: Address, size: usize| {
                let start = (first..end).contains(&at).then(|| (at.long() - first.long()) as usize)?;
                Some(start..start + size)
            };
            for operand in self.spec.values.values().filter_map(|value| span(value.at, value.size)) {
                code[operand].fill(0);
            }
            for (table, pointers) in &self.spec.pointers {
                for (pointer, operand) in pointers.iter().filter_map(|p| Some((p, span(p.at, p.size)?))) {
                    let wanted = (self.game.locate(table).ok()?.long() + pointer.plus).to_le_bytes();
                    if code[operand.clone()] != wanted[pointer.from..][..pointer.size] {
                        return None;
                    }
                    code[operand].fill(0);
                }
            }
            hasher.update(code);
        }
        Some(hex::encode(hasher.finalize()))
    }
}
