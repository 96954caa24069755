//! What `specs/lufia2/*-cave.yaml` says of the cave's code.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::games::lufia2::fingerprint::{Fingerprint, Pointers};
use crate::games::lufia2::release::{PerLayout, per_layout};
use crate::snes::Address;
use crate::snes::fingerprint::Operand;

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
pub(in super::super) enum Routine {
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
pub(in super::super) enum Variant {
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
pub(in super::super) struct Entries {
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
