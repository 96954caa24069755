//! The picture of a town or a dungeon.

use super::metatiles::{self, FIRST_COLOUR, Metatiles};
use super::overworld::{self, Overworld};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::maps::damaged_at;
use crate::picture::tiles::PALETTE_COLOURS;
use crate::snes::Address;
use crate::{Error, IndexedPicture, Result};

/// The layers' resource begins with their count and five bytes of screen settings.
const SETTINGS: usize = 6;
/// Each layer begins with two bytes of parallax, its width and its height.
const LAYER_HEADER: usize = 4;

impl Lufia2 {
    /// A fixed map as the game's tiles show it, at 16 pixels to a tile. Actors are not among those.
    ///
    /// A pixel's number is the console's: for a town or a dungeon, 16 times the palette plus the colour.
    pub fn map_picture(&self, map: u16) -> Result<IndexedPicture> {
        if usize::from(map) >= self.map_count() {
            return Err(Error::invalid("map", map, format!("they end at {}", self.map_count() - 1)));
        }
        match Overworld::of(self, map)? {
            Some(overworld) => overworld.picture(self),
            None => self.terrain(map),
        }
        .map_err(|error| blaming(map, error))
    }

    /// A map's width and height in tiles. Only the start of its layers is unpacked.
    pub(crate) fn map_size(&self, map: u16) -> Result<[usize; 2]> {
        if Overworld::of(self, map)?.is_some() {
            return Ok([overworld::EDGE; 2]);
        }
        let resource = self.layer_resource(map)?;
        let (start, size) =
            self.resource_start(resource, SETTINGS + LAYER_HEADER).map_err(|error| blaming(map, error))?;
        let (_, dimensions) = shape(&start, size).map_err(|problem| self.damaged_resource(map, resource, problem))?;
        Ok(dimensions)
    }

    fn terrain(&self, map: u16) -> Result<IndexedPicture> {
        let resource = self.layer_resource(map)?;
        let bytes = self.resource(resource)?;
        let (count, size) =
            shape(&bytes, bytes.len()).map_err(|problem| self.damaged_resource(map, resource, problem))?;
        let layers = bytes[SETTINGS..].chunks(layer_size(size)).take(count);
        let layers: Vec<Vec<u16>> = layers.map(|layer| metatiles::words(&layer[LAYER_HEADER..])).collect();

        let (palette, first_colour) = self.palette(map)?;
        let picture = metatiles::blank(self, size, palette, first_colour);
        let mut picture =
            picture.map_err(|problem| damaged_at(map, palette, format_args!("its palette: {problem}")))?;
        let metatiles = self.resource_of(map, "first_metatile_resource", "map_metatile_sets")?;
        let tiles = self.resource_of(map, "first_tile_resource", "map_tile_sets")?;
        Metatiles::new(&self.resource(metatiles)?, &self.resource(tiles)?).paint(&mut picture, &layers);
        Ok(picture)
    }

    fn layer_resource(&self, map: u16) -> Result<usize> {
        Ok(usize::from(self.world_value::<u16>("first_layer_resource")?) + usize::from(map))
    }

    /// The resource that the map's byte in `table` chooses, counting from the value called `first`.
    fn resource_of(&self, map: u16, first: &str, table: &str) -> Result<usize> {
        let [set] = self.map_entry(table, map, map.into())?;
        let resource = usize::from(self.world_value::<u16>(first)?) + usize::from(set);
        if resource >= self.resource_count() {
            let problem = format!("it uses resource {resource}, which does not exist");
            return Err(damaged_at(map, self.locate(table)?.advanced(map.into())?, problem));
        }
        Ok(resource)
    }

    /// Where the map's colours are stored, and the number of the first.
    fn palette(&self, map: u16) -> Result<(Address, usize)> {
        let [number] = self.map_entry("map_palette_numbers", map, map.into())?;
        let within = u16::from_le_bytes(self.map_entry("map_palettes", map, number.wrapping_sub(1).into())?);
        let [extras] = self.map_entry("map_extras_numbers", map, map.into())?;
        let [_, effects] = self.map_entry("map_extras", map, extras.into())?;
        let has_more_colours = extras != 0 && effects >> 4 != 0;
        Ok((Address::new(self.palette_bank(), within), if has_more_colours { PALETTE_COLOURS } else { FIRST_COLOUR }))
    }

    /// An error that names the map, and the address of one of its resources.
    pub(crate) fn damaged_resource(&self, map: u16, resource: usize, problem: impl std::fmt::Display) -> Error {
        self.resource_address(resource).map_or_else(|error| error, |address| damaged_at(map, address, problem))
    }
}

/// The number of layers and their width and height, from the `start` of a resource of `size` bytes.
fn shape(start: &[u8], size: usize) -> Result<(usize, [usize; 2]), String> {
    let &[count, .., width, height] = start.first_chunk::<{ SETTINGS + LAYER_HEADER }>().ok_or("it has no layers")?;
    let (count, dimensions) = (usize::from(count), [width, height].map(usize::from));
    if count * dimensions[0] * dimensions[1] == 0 || SETTINGS + count * layer_size(dimensions) > size {
        return Err(format!("it claims {count} layer(s) of {width} x {height} tiles, in {size} bytes"));
    }
    Ok((count, dimensions))
}

fn layer_size([width, height]: [usize; 2]) -> usize {
    LAYER_HEADER + 2 * width * height
}

/// Adds the map to an error in one of its resources.
fn blaming(map: u16, error: Error) -> Error {
    match error {
        Error::Damaged { table, row, address, problem } if table == super::RESOURCES => {
            damaged_at(map, address, format_args!("in resource {row}, {problem}"))
        }
        _ => error,
    }
}
