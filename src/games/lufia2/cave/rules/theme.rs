//! The blocks of tiles, floor patterns and decorations with which a floor is drawn.

use std::io::Cursor;

use binrw::{BinRead, binread};

use super::beyond_the_rules;
use crate::Result;
use crate::games::lufia2::cave::code::Code;
use crate::games::lufia2::cave::grid::CELL_EDGE;
use crate::games::lufia2::cave::layout::Art;

/// The small tables beside the code have this many entries.
pub(super) const THEMES: usize = 3;
/// The block number of a cell with nothing in it.
const NO_BLOCK: u8 = 0x1C;
const SPARE_BLOCKS: std::ops::Range<u8> = 0x33..0x39;
const DOOR_BLOCK: u8 = 0x39;
/// The block set is itself a map, 48 tiles wide, whose two layers start at these bytes.
const SHEET_WIDTH: usize = 48;
const SHEET_LAYERS: [usize; 2] = [0x000A, 0x0FCE];
/// The bytes that each resource may fill before it overwrites the map's header, or the layers' sizes.
const SHEET_ROOM: usize = 0xF000 - 0x4000;
const METATILE_ROOM: usize = 0xD000 - 0x7E0E;
/// The part of the map's header that holds its lists. The loader writes to what lies before and after it.
const HEADER_LISTS: std::ops::Range<usize> = 0x28..0x200;
const DECORATIONS: List = List { offset_at: 4, entry_size: 10 };
const PATTERNS: List = List { offset_at: 10, entry_size: 5 };
/// The loader only walks through this one.
const OBJECTS: List = List { offset_at: 22, entry_size: 10 };
/// A decoration's variants are kept in pages of RAM, with other data after this many.
const MAX_VARIANTS: u8 = 15;

/// One of the lists in a map's header.
#[derive(Clone, Copy)]
struct List {
    /// Where the header holds the list's offset.
    offset_at: usize,
    entry_size: usize,
}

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
    /// Which theme a floor has. Each ten floors share one.
    pub fn number(code: &Code, floor: u8) -> Result<usize> {
        let number = code.data("themes").byte(usize::from(floor - 1) / 10).map(usize::from);
        number.filter(|&number| number < THEMES).ok_or_else(|| beyond_the_rules("this image's tiles for this floor"))
    }

    pub fn read(code: &Code, number: usize) -> Result<Self> {
        let theme = || {
            let sheet = Sheet(code.resource(code.data("block_sets").word(2 * number)?, SHEET_ROOM)?);
            let header = Header::read(code, number)?;
            let (walls, blocks) = (code.data("walls").bytes(0, 256)?, code.data("blocks"));
            let block = |number: u8| match number {
                NO_BLOCK => Some(Block::new()),
                _ => sheet.block(&blocks.record(4 * usize::from(number), 4)?),
            };
            let pattern = |key| sheet.pattern(&header.entry(PATTERNS, key)?);
            let decoration = |key| sheet.decoration(&header.entry(DECORATIONS, key)?);
            Some(Self {
                walls: walls.iter().copied().map(block).collect::<Option<_>>()?,
                spare: SPARE_BLOCKS.map(block).collect::<Option<_>>()?,
                door: block(DOOR_BLOCK)?,
                patterns: (0..4).map(pattern).collect::<Option<_>>()?,
                decorations: (3..8).map(decoration).collect::<Option<_>>()?,
                art: read_art(code, number)?,
            })
        };
        theme().ok_or_else(|| beyond_the_rules("this image's blocks of tiles"))
    }
}

fn read_art(code: &Code, theme: usize) -> Option<Vec<Art>> {
    let metatile_resource = code.data("metatiles").word(2 * theme)?;
    // Only a picture needs them, but the game unpacks them just below what it has placed on the floor.
    code.resource(metatile_resource, METATILE_ROOM)?;
    let (graphics_resource, palettes) = (code.data("graphics").word(2 * theme)?, code.data("palettes"));
    let first = usize::from(palettes.word(2 * theme)?);
    let art = |variant: usize| {
        Some(Art { metatile_resource, graphics_resource, palette: palettes.address(first + 3 * variant)? })
    };
    (0..4).map(art).collect()
}

/// A map's header: its size less one, the offsets of its lists, and the lists.
struct Header<'a>(&'a [u8]);

impl<'a> Header<'a> {
    fn read(code: &'a Code, theme: usize) -> Option<Self> {
        let data = code.data_at(code.data("headers").address(3 * theme)?);
        let size = Some(usize::from(data.word(0)?) + 1).filter(|&size| size <= HEADER_LISTS.end)?;
        let header = Self(data.bytes(0, size)?);
        header.list(OBJECTS).map(|_| header)
    }

    /// The entries before the $FF that must end a list.
    fn list(&self, List { offset_at, entry_size }: List) -> Option<Vec<&'a [u8]>> {
        let start = usize::from(u16::from_le_bytes(*self.0.get(offset_at..)?.first_chunk()?));
        let entries = self.0.get(start..).filter(|_| HEADER_LISTS.contains(&start))?.chunks(entry_size);
        let count = entries.clone().position(|entry| entry[0] == 0xFF)?;
        Some(entries.take(count).collect())
    }

    /// The entry of a list that starts with `key`.
    fn entry<T: for<'b> BinRead<Args<'b> = ()>>(&self, list: List, key: u8) -> Option<T> {
        let entry = self.list(list)?.into_iter().find(|entry| entry[0] == key)?;
        T::read_le(&mut Cursor::new(entry)).ok()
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
