//! Recognising the cave's routines, each by a hash of its code.
//!
//! Table addresses, counts and odds are masked out of the hash and read from the image, so a hack
//! that changes only those still gets the native engine and exact odds. Every byte of ROM that a
//! floor runs or reads is either hashed here or read through [`Data`], and a test holds us to that.

mod data;

#[cfg(test)]
pub(crate) mod consistency_tests;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::Deserialize;

pub(super) use data::Data;

use crate::games::lufia2::Lufia2;
use crate::games::lufia2::fingerprint::{Fingerprint, Pointers, Version};
use crate::games::lufia2::release::{PerLayout, per_layout};
use crate::snes::Address;
use crate::snes::fingerprint::Operand;
use crate::{Error, Result};

const COMPARE_IMMEDIATE: u8 = 0xC9;

/// The cave's code in one image.
pub(super) struct Code<'a> {
    game: &'a Lufia2,
    spec: &'static Spec,
    recognised: BTreeMap<Routine, Recognised>,
    #[cfg(test)]
    reads: std::sync::Mutex<Vec<data::Read>>,
}

#[derive(Clone, Copy, Default)]
struct Recognised {
    variant: Option<Variant>,
    /// One of its [`Tuning`]s is not the usual one.
    is_tuned: bool,
}

impl<'a> Code<'a> {
    pub fn of(game: &'a Lufia2) -> Self {
        let spec = SPECS.of(game.layout);
        let mut code = Self {
            game,
            spec,
            recognised: BTreeMap::new(),
            #[cfg(test)]
            reads: Default::default(),
        };
        for (&routine, fingerprint) in &spec.routines {
            let is_here = |version: &Version<Variant>| version.is_in(game, &code.numbers(version), &spec.pointers);
            if let Some(version) = fingerprint.versions().find(is_here) {
                let recognised = Recognised { variant: version.variant, is_tuned: code.is_tuned(&version) };
                code.recognised.insert(routine, recognised);
            }
        }
        code
    }

    pub fn entries(&self) -> &'static Entries {
        &self.spec.entries
    }

    /// Whether the release has such a routine. The demo lays out and draws its floors in a way of its own.
    pub fn should_have(&self, routine: Routine) -> bool {
        self.spec.routines.contains_key(&routine)
    }

    /// Whether the rules describe this image's `routine`.
    pub fn knows(&self, routine: Routine) -> bool {
        self.recognised.get(&routine).is_some_and(|found| !found.is_tuned)
    }

    /// Which hack's version `routine` is, if it is a known one.
    pub fn variant(&self, routine: Routine) -> Option<Variant> {
        self.recognised.get(&routine)?.variant
    }

    pub fn variants(&self) -> impl Iterator<Item = Variant> {
        self.recognised.values().filter_map(|found| found.variant)
    }

    /// Fails unless the rules describe all of `routines`, and the generator that they all draw from.
    pub fn require(&self, routines: &[Routine]) -> Result<()> {
        let needed = std::iter::once(&Routine::Generator).chain(routines);
        unknown(needed.filter(|&&routine| !self.knows(routine)), "")
    }

    /// Fails unless each routine of a floor is known to leave the others' results alone.
    /// Code that is not known could write anywhere, whether it runs before them or after.
    pub fn require_all_recognised(&self) -> Result<()> {
        let routines = self.spec.routines.keys().filter(|routine| !self.recognised.contains_key(routine));
        unknown(routines, ", which could change any part of a floor")
    }

    /// The operand called `name` in a recognised routine.
    pub fn value(&self, name: &str) -> u16 {
        let Operand { at, size } = self.spec.values[name];
        self.number(at, size)
    }

    pub fn byte(&self, name: &str) -> u8 {
        self.value(name) as u8
    }

    /// Where in the image the operand called `name` is, or else why it cannot be relied on.
    pub fn offset_of(&self, name: &str) -> Result<usize, String> {
        let missing = || "this image's cave has no such number, so leave the field null".to_owned();
        let at = self.spec.values.get(name).ok_or_else(missing)?.at;
        for (routine, fingerprint) in &self.spec.routines {
            if !fingerprint.code.iter().any(|range| range.contains(at)) {
                continue;
            }
            let Some(found) = self.recognised.get(routine) else {
                let routine = routine.description();
                return Err(format!("this image has its own version of {routine}; change the number in that code"));
            };
            let version = fingerprint.versions().find(|version| version.variant == found.variant);
            if version.is_some_and(|version| version.without.iter().any(|other| other == name)) {
                return Err(missing());
            }
        }
        crate::snes::free_space::offset_of(at)
    }

    /// The byte called `name` if it is still the operand of a comparison, whatever has become of its routine.
    pub fn compared_byte(&self, name: &str) -> Option<u8> {
        match self.game.cartridge.read::<[u8; 2]>(Address::from_long(self.spec.values[name].at.long() - 1)) {
            Ok([COMPARE_IMMEDIATE, operand]) => Some(operand),
            _ => None,
        }
    }

    fn number(&self, at: Address, size: usize) -> u16 {
        Operand { at, size }.value(&self.game.cartridge) as u16
    }

    fn is_tuned(&self, version: &Version<Variant>) -> bool {
        let mut tunings = self.spec.tunings.iter().filter(|tuning| version.contains(tuning.at));
        tunings.any(|tuning| self.number(tuning.at, tuning.size) != tuning.usual)
    }

    /// The operands of `version` that may hold any number.
    fn numbers(&self, version: &Version<Variant>) -> Vec<Operand> {
        let values = self.spec.values.iter().filter(|(name, _)| !version.without.contains(name));
        let tunings = self.spec.tunings.iter().map(|tuning| Operand { at: tuning.at, size: tuning.size });
        values.map(|(_, &value)| value).chain(tunings).collect()
    }
}

/// An error that names `routines`, if there are any.
fn unknown<'r>(routines: impl Iterator<Item = &'r Routine>, remark: &str) -> Result<()> {
    let names: Vec<&str> = routines.map(|routine| routine.description()).collect();
    if names.is_empty() {
        return Ok(());
    }
    Err(Error::UnknownCode { routines: format!("this image's version of {}{remark}", names.join(", ")) })
}

pub(super) static SPECS: PerLayout<Spec> = per_layout!("cave");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Spec {
    pub entries: Entries,
    /// Between them, all the code that a floor runs.
    pub routines: BTreeMap<Routine, Fingerprint<Variant>>,
    /// Operands that hold a count or odds.
    pub values: BTreeMap<String, Operand>,
    pub tunings: Vec<Tuning>,
    /// Operands that hold a table's address, by the table's anchor.
    pub pointers: Pointers,
    /// Small tables that the code names directly.
    #[serde(default)]
    pub data: BTreeMap<String, Address>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Routine {
    Generator,
    Pick,
    Lineup,
    SpecialChest,
    Chests,
    Layout,
    Tiles,
    Loader,
    Unpacking,
    Floor,
}

impl Routine {
    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Generator => "the random number generator",
            Self::Pick => "the enemy pick",
            Self::Lineup => "the line-up",
            Self::SpecialChest => "the roll for an Iris treasure or Providence",
            Self::Chests => "the roll for a chest's contents",
            Self::Layout => "the floor's layout",
            Self::Tiles => "the drawing of the floor",
            Self::Loader => "the map loader",
            Self::Unpacking => "the decompressor",
            Self::Floor => "the routine that makes a floor",
        }
    }
}

/// A hack's version of a routine.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Variant {
    /// Frue Lufia's [`Routine::Chests`].
    LongEquipmentList,
    /// Of any routine that Archipelago changes.
    Archipelago,
    /// Archipelago's [`Routine::Chests`] with its option `gear_variety_after_b9`.
    ArchipelagoGearVariety,
}

/// Where the emulated engine starts, stops and looks.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entries {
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
    /// The decompressor.
    pub unpack: Option<Address>,
}

/// An operand that the rules take to be `usual`. Any other number changes what its own routine gives, and nothing else.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tuning {
    pub at: Address,
    pub size: usize,
    pub usual: u16,
}
