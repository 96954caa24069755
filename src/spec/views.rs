//! Other ways to look at a spec's tables: their tiles as pictures, and which fields lie at a place.

use std::ops::Range;

use super::game::SpecGame;
use super::layout::{FieldLayout, Layout};
use super::read::{Content, Found, Reach};
use super::table::SpecTable;
use crate::picture::tiles::{self, Tile};
use crate::picture::{Colour, IndexedPicture};
use crate::table;
use crate::words::counted;
use crate::{Error, Result};

/// For all the sheets of one call.
const MOST_PIXELS: usize = 256 << 20;

/// The tiles of one field of one row, sixteen to a line.
#[derive(Debug)]
#[non_exhaustive]
pub struct TileSheet {
    /// The table's name.
    pub table: &'static str,
    /// The row's id.
    pub id: u32,
    /// Its name; empty if it has none.
    pub name: String,
    /// The field's key.
    pub field: String,
    /// Its pixels keep the game's colour numbers.
    pub picture: IndexedPicture,
}

impl TileSheet {
    /// Such as `tilesets-003-crateria-tiles.png`.
    pub fn file_name(&self) -> String {
        format!("{}-{}-{}.png", self.table, table::file_stem(self.id, &self.name), self.field)
    }
}

/// One field of one row, and where it is stored.
#[derive(Debug)]
#[non_exhaustive]
pub struct StoredField {
    /// Such as `enemies[3].health`.
    pub path: String,
    /// Its offsets in the image.
    pub offsets: Range<usize>,
}

impl SpecGame {
    /// A sheet for each field of tiles in each row.
    ///
    /// Tiles whose field has `colours` are drawn in the `palette`-th group of those. Others are grey, as all are if
    /// `palette` is `None`.
    pub fn tile_sheets(&self, palette: Option<usize>) -> Result<Vec<TileSheet>> {
        let (mut sheets, mut pixels) = (Vec::new(), 0);
        let has_tiles = |table: &SpecTable| table.layout().row.has(&|it| matches!(it, Layout::Tiles(_)));
        for table in self.spec_tables().filter(|table| has_tiles(table) && !self.0.lacks(table.index)) {
            for &row in table.sound_rows()? {
                let entry = table.read(row, Reach::Pictures)?;
                let name = table::with_id(self.0.names(table.index), row.id as u16).cloned().unwrap_or_default();
                for (field, value) in entry.followed().fields() {
                    let damaged = |why| Error::damaged(table.layout().name, row.id as usize, &field.name, why);
                    let Some(picture) = draw(value, entry.followed(), palette).map_err(damaged)? else { continue };
                    pixels += picture.numbers().len();
                    if pixels > MOST_PIXELS {
                        return Err(damaged(format!("the sheets together pass the limit of {MOST_PIXELS} pixels")));
                    }
                    let (table, field) = (table.layout().name, field.name.clone());
                    sheets.push(TileSheet { table, id: row.id, name: name.name.clone(), field, picture });
                }
            }
        }
        Ok(sheets)
    }

    /// The fields that have a byte among `offsets`, in the order of their places.
    pub fn fields_at(&self, offsets: Range<usize>) -> Vec<StoredField> {
        let mut fields = Vec::new();
        for table in self.spec_tables() {
            for &row in table.sound_rows().into_iter().flatten() {
                let Ok(entry) = table.read(row, Reach::Text) else { continue };
                let mut add = |key: Option<&FieldLayout>, span: &Range<usize>| {
                    if span.start.max(offsets.start) < span.end.min(offsets.end) {
                        let key = key.map_or(" (pointer)".to_owned(), |field| format!(".{}", field.name));
                        let path = format!("{}[{}]{key}", table.layout().name, row.id);
                        fields.push(StoredField { path, offsets: span.clone() });
                    }
                };
                if matches!(entry.content, Content::Pointer { .. }) {
                    add(None, &entry.span);
                }
                for (field, value) in entry.followed().fields() {
                    add(Some(field), &value.span);
                    value.walk(false, &mut |part| {
                        if let Content::Pointer { target: Some(target), .. } = &part.content {
                            add(Some(field), &target.span);
                        }
                    });
                }
            }
        }
        fields.sort_by_key(|field| field.offsets.start);
        fields
    }
}

/// All the tiles within `value`, which is a field of `row`; `None` if it has none.
fn draw(value: &Found, row: &Found, palette: Option<usize>) -> Result<Option<IndexedPicture>, String> {
    let (mut drawn, mut first) = (Vec::new(), None);
    value.walk(true, &mut |part| {
        if let (Layout::Tiles(layout), Content::Tiles(bytes)) = (part.layout, &part.content) {
            drawn.extend(Tile::decode_at_depth(bytes, layout.depth));
            first.get_or_insert(layout);
        }
    });
    let Some(layout) = first.filter(|_| !drawn.is_empty()) else { return Ok(None) };
    let count = 1 << layout.depth;
    let field = row
        .fields()
        .find(|(field, _)| layout.colours.as_ref().is_some_and(|name| field.name.eq_ignore_ascii_case(name)));
    let all = field.map_or(Vec::new(), |(_, value)| colours_in(value));
    let colours = match palette.filter(|_| !all.is_empty()) {
        Some(palette) => all.chunks(count).nth(palette).map(<[_]>::to_vec).ok_or_else(|| {
            format!("its colours make {}, numbered from 0", counted(all.len().div_ceil(count), "palette"))
        })?,
        None => (0..count).map(|number| (number * 255 / (count - 1)) as u8).map(|it| [it, it, it, 255]).collect(),
    };
    Ok(Some(tiles::sheet(&drawn, &colours)))
}

/// The colours in a list of them, or in bytes.
fn colours_in(value: &Found) -> Vec<Colour> {
    let mut colours = Vec::new();
    value.walk(true, &mut |part| match (part.layout, &part.content) {
        (Layout::Number(number), Content::Text(text)) => {
            colours.extend(number.parse(text).iter().flat_map(|&word| tiles::colours(&(word as u16).to_le_bytes())));
        }
        (Layout::Bytes(_), Content::Text(digits)) => {
            colours.extend(tiles::colours(&hex::decode(digits).unwrap_or_default()))
        }
        _ => {}
    });
    colours
}
