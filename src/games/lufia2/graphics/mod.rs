//! The compressed resources, and the pictures in them.

pub(crate) mod metatiles;
pub(crate) mod overworld;

mod compression;
mod sprite;
mod terrain;

pub(super) use compression::{pack, packed_size};
pub(super) use sprite::palettes_and_tiles;
pub(super) use terrain::Layers;

use super::Lufia2;
use crate::snes::Address;
use crate::{Error, Result};

pub(crate) const RESOURCES: &str = "resources";
pub(crate) const ENTRY_SIZE: usize = 3;

impl Lufia2 {
    /// How many compressed resources there are.
    pub fn resource_count(&self) -> usize {
        self.row_count(RESOURCES).unwrap_or(self.layout.anchor(RESOURCES).rows)
    }

    /// Unpacks one of the compressed resources, which hold the game's pictures and maps.
    pub fn resource(&self, number: usize) -> Result<Vec<u8>> {
        Ok(self.resource_start(number, usize::MAX)?.0)
    }

    /// At least `enough` bytes of a resource, if it has so many, and the size of the whole.
    pub(crate) fn resource_start(&self, number: usize, enough: usize) -> Result<(Vec<u8>, usize)> {
        let start = self.resource_address(number)?;
        let stream = self.cartridge.rest(start).map_err(|problem| Error::damaged(RESOURCES, number, start, problem))?;
        compression::unpack_start(stream, enough).map_err(|problem| Error::damaged(RESOURCES, number, start, problem))
    }

    fn resource_address(&self, number: usize) -> Result<Address> {
        if number >= self.resource_count() {
            let last = self.row_count(RESOURCES)?.checked_sub(1);
            let allowed = last.map_or_else(|| "this image has none".to_owned(), |last| format!("they end at {last}"));
            return Err(Error::invalid("resource", number, allowed));
        }
        let table = self.locate(RESOURCES)?;
        let follow = || -> Result<Address, Box<dyn std::error::Error>> {
            let [low, middle, high] = self.cartridge.read(table.advanced(number * ENTRY_SIZE)?)?;
            Ok(table.advanced(u32::from_le_bytes([low, middle, high, 0]) as usize)?)
        };
        follow().map_err(|problem| Error::damaged(RESOURCES, number, table, problem))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_that_counts_no_resources_says_so() {
        let demo = Lufia2::demo().unwrap();
        let spec: serde_json::Value = crate::io::yaml::spec(include_str!("../../../../specs/lufia2/demo.yaml"));
        let count: Address = spec["anchors"][RESOURCES]["count"].as_str().unwrap().parse().unwrap();
        let mut image = demo.image().to_vec();
        image[count.offset().unwrap().0] = 0;
        let error = demo.with_image(image).resource(0).unwrap_err().to_string();
        assert!(error.contains("this image has none"), "{error}");
    }
}
