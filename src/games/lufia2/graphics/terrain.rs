//! The tiles of a town or a dungeon, and its picture.

use super::metatiles::{self, FIRST_COLOUR, METATILE_MASK, Metatiles};
use super::overworld::{self, Overworld};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::maps::damaged_at;
use crate::picture::tiles::PALETTE_COLOURS;
use crate::snes::Address;
use crate::words::counted;
use crate::{Error, IndexedPicture, Result};

/// The layers' resource begins with their count and five bytes of screen settings.
const SETTINGS: usize = 6;
/// Each layer begins with two bytes of parallax, its width and its height.
const LAYER_HEADER: usize = 4;
/// A map is unpacked to $7F:0000, and what follows this many bytes is in use.
const MEMORY: usize = 0xC000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Layers {
    pub screen: Vec<u8>,
    /// For each layer.
    pub parallax: Vec<[u8; 2]>,
    pub width: usize,
    pub height: usize,
    /// For each layer, a word for each cell, row by row.
    pub cells: Vec<Vec<u16>>,
}

impl Layers {
    pub fn index(&self, [x, y]: [u8; 2]) -> Option<usize> {
        let [x, y] = [x, y].map(usize::from);
        (x < self.width && y < self.height).then_some(y * self.width + x)
    }

    /// Those of the first two layers.
    pub fn metatiles(&self, cell: [u8; 2]) -> Option<[u16; 2]> {
        let index = self.index(cell)?;
        Some(self.cells.first_chunk()?.each_ref().map(|layer: &Vec<u16>| layer[index] & METATILE_MASK))
    }

    /// The cell keeps its walls.
    pub fn set_metatile(&mut self, layer: usize, cell: [u8; 2], metatile: u16) {
        if let Some((index, words)) = self.index(cell).zip(self.cells.get_mut(layer)) {
            words[index] = words[index] & !METATILE_MASK | metatile;
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&[self.cells.len() as u8], &self.screen[..]].concat();
        for (parallax, words) in self.parallax.iter().zip(&self.cells) {
            bytes.extend([parallax[0], parallax[1], self.width as u8, self.height as u8]);
            bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        }
        bytes
    }
}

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
            None => self.layers(map).and_then(|layers| self.paint(map, [layers.width, layers.height], &layers.cells)),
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

    /// The tiles of a town or a dungeon.
    pub(crate) fn layers(&self, map: u16) -> Result<Layers> {
        if Overworld::of(self, map)?.is_some() {
            return Err(Error::invalid("map", map, "it is an overworld, which has no layers of tiles and no chests"));
        }
        let resource = self.layer_resource(map)?;
        let bytes = self.resource(resource).map_err(|error| blaming(map, error))?;
        let (count, size @ [width, height]) =
            shape(&bytes, bytes.len()).map_err(|problem| self.damaged_resource(map, resource, problem))?;
        let stored = bytes[SETTINGS..].chunks(layer_size(size)).take(count);
        Ok(Layers {
            screen: bytes[1..SETTINGS].to_vec(),
            parallax: stored.clone().map(|layer| [layer[0], layer[1]]).collect(),
            width,
            height,
            cells: stored.map(|layer| metatiles::words(&layer[LAYER_HEADER..])).collect(),
        })
    }

    /// How many cells a map may have. Its layers share their memory with its metatiles, and with any sky.
    pub(crate) fn most_cells(&self, map: u16) -> Result<usize> {
        let size = |resource| self.resource_start(resource, 0).map(|(_, size)| size);
        let sky = match self.extras(map)?[0] & 0x0F {
            0 => 0,
            number => size(usize::from(self.world_value::<u16>("first_sky_resource")?) + usize::from(number))?,
        };
        Ok((MEMORY - SETTINGS - 2 * LAYER_HEADER).saturating_sub(sky + size(self.tile_sets(map)?[0])?) / 4)
    }

    /// The resources that hold a map's metatiles and their tiles.
    pub(crate) fn tile_sets(&self, map: u16) -> Result<[usize; 2]> {
        Ok([
            self.resource_of(map, "first_metatile_resource", "map_metatile_sets")?,
            self.resource_of(map, "first_tile_resource", "map_tile_sets")?,
        ])
    }

    pub(crate) fn metatile_count(&self, map: u16) -> Result<u16> {
        let (start, _) = self.resource_start(self.tile_sets(map)?[0], 4)?;
        Ok(metatiles::words(&start).get(1).copied().unwrap_or(0))
    }

    /// Paints `layers` of so many cells across and down, with the tiles and the colours of `map`.
    pub(crate) fn paint(&self, map: u16, size: [usize; 2], layers: &[Vec<u16>]) -> Result<IndexedPicture> {
        let (palette, first_colour) = self.palette(map)?;
        let picture = metatiles::blank(self, size, palette, first_colour);
        let mut picture =
            picture.map_err(|problem| damaged_at(map, palette, format_args!("its palette: {problem}")))?;
        let [metatiles, tiles] = self.tile_sets(map)?;
        Metatiles::new(&self.resource(metatiles)?, &self.resource(tiles)?).paint(&mut picture, layers);
        Ok(picture)
    }

    /// Refuses an area that does not lie within `map`.
    pub(crate) fn check_inside(&self, map: u16, [x, y]: [u8; 2], size: [u8; 2]) -> Result<(), String> {
        let [width, height] = self.map_size(map).map_err(|error| error.to_string())?;
        // An area's far edges are bytes too.
        let fits =
            |start: u8, length: u8, edge: usize| usize::from(start) + usize::from(length) <= edge.min(u8::MAX.into());
        if fits(x, size[0], width) && fits(y, size[1], height) {
            return Ok(());
        }
        let what = if size == [1, 1] {
            format!("{x},{y}")
        } else {
            format!("the area of {} x {} at {x},{y}", size[0], size[1])
        };
        Err(format!("{what} does not lie within map {map}, which has {width} x {height} tiles, counted from 0"))
    }

    pub(crate) fn layer_resource(&self, map: u16) -> Result<usize> {
        Ok(usize::from(self.world_value::<u16>("first_layer_resource")?) + usize::from(map))
    }

    /// The bytes that give a map a sky, and more colours.
    fn extras(&self, map: u16) -> Result<[u8; 2]> {
        let [number] = self.map_entry("map_extras_numbers", map, map.into())?;
        self.map_entry("map_extras", map, number.into()).map(|extras| if number == 0 { [0; 2] } else { extras })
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
    pub(crate) fn palette(&self, map: u16) -> Result<(Address, usize)> {
        let [number] = self.map_entry("map_palette_numbers", map, map.into())?;
        let within = u16::from_le_bytes(self.map_entry("map_palettes", map, number.wrapping_sub(1).into())?);
        let has_more_colours = self.extras(map)?[1] >> 4 != 0;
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
        return Err(format!("it claims {} of {width} x {height} tiles, in {size} bytes", counted(count, "layer")));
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
