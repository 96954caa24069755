//! The compressed resources, and the pictures in them.

mod compression;
mod sprite;
pub(super) mod tiles;

use super::Lufia2;
use crate::snes::Address;
use crate::{Error, Result};

const RESOURCES: &str = "resources";
const ENTRY_SIZE: usize = 3;

impl Lufia2 {
    /// How many compressed resources there are.
    pub fn resource_count(&self) -> usize {
        self.layout.anchor(RESOURCES).rows
    }

    /// Unpacks one of the compressed resources, which hold the game's pictures and maps.
    pub fn resource(&self, number: usize) -> Result<Vec<u8>> {
        let start = self.resource_address(number)?;
        let stream = self.cartridge.rest(start).map_err(|problem| Error::damaged(RESOURCES, number, start, problem))?;
        compression::unpack(stream).map_err(|problem| Error::damaged(RESOURCES, number, start, problem))
    }

    fn resource_address(&self, number: usize) -> Result<Address> {
        if number >= self.resource_count() {
            return Err(Error::invalid("resource", number, format!("they end at {}", self.resource_count() - 1)));
        }
        let table = self.locate(RESOURCES)?;
        let follow = || -> Result<Address, Box<dyn std::error::Error>> {
            let [low, middle, high] = self.cartridge.read(table.advanced(number * ENTRY_SIZE)?)?;
            Ok(table.advanced(u32::from_le_bytes([low, middle, high, 0]) as usize)?)
        };
        follow().map_err(|problem| Error::damaged(RESOURCES, number, table, problem))
    }
}
