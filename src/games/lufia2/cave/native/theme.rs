//! The blocks of tiles, floor patterns and decorations with which ten floors are drawn.

use std::io::Cursor;

use binrw::{BinRead, binread};

use super::beyond_the_rules;
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::cave::code::Code;
use crate::games::lufia2::cave::grid::CELL_EDGE;
use crate::games::lufia2::cave::layout::Art;
use crate::snes::Address;

/// The block number of a cell with nothing in it.
const NO_BLOCK: u8 = 0x1C;
const SPARE_BLOCKS: std::ops::Range<u8> = 0x33..0x39;
const DOOR_BLOCK: u8 = 0x39;
/// The block set is itself a map, 48 tiles wide, whose two layers start at these bytes.
const SHEET_WIDTH: usize = 48;
const SHEET_LAYERS: [usize; 2] = [0x000A, 0x0FCE];
/// The loader builds its own lists from this byte of the map's header on.
const HEADER_LIMIT: usize = 0x200;
/// Where the header holds the offsets of its two lists.
const DECORATION_LIST: usize = 4;
const PATTERN_LIST: usize = 10;
/// A decoration's variants are kept in pages of RAM, with other data after this many.
const MAX_VARIANTS: u8 = 15;

/// A tile's words in the two layers.
pub(super) type Layered = [u16; 2];

/// Rows of tiles. A word of 0 leaves the map as it is.
pub(super) type Block = Vec<Vec<Layered>>;

pub(super) struct Theme {
    /// By which of a cell's eight neighbours are in its room.
    pub walls: Vec<Block>,
    /// Drawn down the left edge, out of sight. The stairs and chests are copied from there.
    pub spare: Vec<Block>,
    pub door: Block,
    /// Four kinds of ground tile, each in a version for each room id modulo 4.
    pub patterns: Vec<[u16; 4]>,
    pub decorations: Vec<Decoration>,
    /// By bits 1 and 2 of the floor.
    pub art: Vec<Art>,
}

/// What a tile may be swapped for. The first variant is the plain tile that is looked for.
pub(super) struct Decoration {
    /// Each a tile and the one below it.
    pub variants: Vec<[Layered; 2]>,
    pub is_tall: bool,
}

#[binread]
#[br(little)]
struct BlockEntry {
    /// In bytes, from the start of a layer of the block set.
    offset: u16,
    width: u8,
    height: u8,
}

#[binread]
#[br(little)]
struct PatternEntry {
    #[br(pad_before = 1)]
    x: u8,
    y: u8,
}

#[binread]
#[br(little)]
struct DecorationEntry {
    #[br(pad_before = 2)]
    x: u8,
    y: u8,
    #[br(pad_before = 4)]
    variants: u8,
    height: u8,
}

impl Theme {
    /// The theme of floors `10 * tens + 1` to `10 * tens + 10`.
    pub fn read(game: &Lufia2, code: &Code, tens: usize) -> Result<Self> {
        let tables = Tables { game, code };
        let theme = || {
            let number = usize::from(tables.entry::<u8>("themes", tens)?);
            let sheet = Sheet(game.resource(tables.entry::<u16>("block_sets", 2 * number)?.into()).ok()?);
            let header_address = tables.address("headers", 3 * number)?;
            let header_size = usize::from(game.cartridge.read::<u16>(header_address).ok()?) + 1;
            let header = game.cartridge.bytes(header_address, header_size.min(HEADER_LIMIT)).ok()?;
            let block = |number: u8| match number {
                NO_BLOCK => Some(Block::new()),
                _ => sheet.block(&tables.entry("blocks", 4 * usize::from(number))?),
            };
            Some(Self {
                walls: (0..256).map(|neighbours| block(tables.entry("walls", neighbours)?)).collect::<Option<_>>()?,
                spare: SPARE_BLOCKS.map(block).collect::<Option<_>>()?,
                door: block(DOOR_BLOCK)?,
                patterns: (0..4)
                    .map(|key| sheet.pattern(&listed(header, PATTERN_LIST, 5, key)?))
                    .collect::<Option<_>>()?,
                decorations: (3..8)
                    .map(|key| sheet.decoration(&listed(header, DECORATION_LIST, 10, key)?))
                    .collect::<Option<_>>()?,
                art: (0..4).map(|variant| tables.art(number, variant)).collect::<Option<_>>()?,
            })
        };
        theme().ok_or_else(|| beyond_the_rules("this image's blocks of cave tiles"))
    }
}

/// The entry that starts with `key`, in a list of the map's header that ends with $FF.
fn listed<T: for<'a> BinRead<Args<'a> = ()>>(header: &[u8], list: usize, entry_size: usize, key: u8) -> Option<T> {
    let start = u16::from_le_bytes(*header.get(list..)?.first_chunk()?);
    let mut entries = header.get(start.into()..)?.chunks(entry_size).take_while(|entry| entry[0] != 0xFF);
    T::read_le(&mut Cursor::new(entries.find(|entry| entry[0] == key)?)).ok()
}

/// The small tables beside the code.
struct Tables<'a> {
    game: &'a Lufia2,
    code: &'a Code<'a>,
}

impl Tables<'_> {
    fn entry<T: for<'a> BinRead<Args<'a> = ()>>(&self, table: &str, offset: usize) -> Option<T> {
        self.game.cartridge.read(self.code.data(table).advanced(offset).ok()?).ok()
    }

    fn address(&self, table: &str, offset: usize) -> Option<Address> {
        self.entry(table, offset).map(|(within, bank): (u16, u8)| Address::new(bank, within))
    }

    fn art(&self, theme: usize, variant: usize) -> Option<Art> {
        let palettes: u16 = self.entry("palettes", 2 * theme)?;
        Some(Art {
            metatile_resource: self.entry("metatiles", 2 * theme)?,
            graphics_resource: self.entry("graphics", 2 * theme)?,
            palette: self.address("palettes", usize::from(palettes) + 3 * variant)?,
        })
    }
}

/// The unpacked block set.
struct Sheet(Vec<u8>);

impl Sheet {
    fn tile(&self, x: usize, y: usize) -> Option<Layered> {
        let word =
            |layer: usize| Some(u16::from_le_bytes(*self.0.get(layer + 2 * (y * SHEET_WIDTH + x)..)?.first_chunk()?));
        Some([word(SHEET_LAYERS[0])?, word(SHEET_LAYERS[1])?])
    }

    fn block(&self, entry: &BlockEntry) -> Option<Block> {
        let fits_a_cell = [entry.width, entry.height].iter().all(|edge| (1..=CELL_EDGE).contains(edge));
        let first = (fits_a_cell && entry.offset.is_multiple_of(2)).then_some(usize::from(entry.offset / 2))?;
        let row = |y| (0..usize::from(entry.width)).map(|x| self.tile(first + x, y)).collect();
        (0..usize::from(entry.height)).map(row).collect()
    }

    fn pattern(&self, entry: &PatternEntry) -> Option<[u16; 4]> {
        let version = |x| Some(self.tile(usize::from(entry.x) + x, entry.y.into())?[0]);
        Some([version(0)?, version(1)?, version(2)?, version(3)?])
    }

    fn decoration(&self, entry: &DecorationEntry) -> Option<Decoration> {
        let (x, y) = (usize::from(entry.x), usize::from(entry.y));
        let count = (1..=MAX_VARIANTS).contains(&entry.variants).then_some(usize::from(entry.variants))?;
        let variants = (x..x + count).map(|x| Some([self.tile(x, y)?, self.tile(x, y + 1)?]));
        Some(Decoration { variants: variants.collect::<Option<_>>()?, is_tall: entry.height != 1 })
    }
}
