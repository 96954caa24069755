//! Images made by the Archipelago randomizer's world "Lufia II Ancient Cave".
//!
//! Each seed and player gives another image, so no hash can list them. Source: images from its generator, version 0.6.2.

use binrw::binread;

use crate::games::lufia2::Lufia2;
use crate::snes::{Address, Cartridge};

const OPTIONS: Address = Address::new(0xD0, 0x8000);

/// The options of an Archipelago seed that are stored behind its signature. The cave's odds are in its code.
#[binread]
#[br(little, magic = b"ArchipelagoLufia")]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Archipelago {
    /// How many blue chests are checks. Until that many have been opened, they give the multiworld's items.
    pub blue_chest_checks: u16,
    /// The floor on which a descent starts.
    #[br(pad_before = 3)]
    pub first_floor: u8,
}

impl Archipelago {
    pub(in crate::games::lufia2) fn of(cartridge: &Cartridge) -> Option<Self> {
        cartridge.read(OPTIONS).ok()
    }
}

impl Lufia2 {
    /// The seed's options, if Archipelago made this image.
    pub fn archipelago(&self) -> Option<Archipelago> {
        Archipelago::of(&self.cartridge)
    }
}
