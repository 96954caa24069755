//! The files that are made from an open game. Each is what the command line writes.

use romdelve::Game;
use romdelve::diff::Diff;
use romdelve::export::{self, Document, Extraction};
use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::guide;
use romdelve::games::lufia2::world::Atlas;
use romdelve::snes::PatchFormat;
use romdelve::table::Ref;
use wasm_bindgen::JsError;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::opened::{Opened, base};
use crate::{Made, Result, json};

/// Files, and what had to be left out of them.
#[wasm_bindgen(getter_with_clone)]
pub struct Files {
    /// The files.
    pub files: Vec<Made>,
    /// What is missing, and why.
    pub warnings: Vec<String>,
}

/// A map as a PNG file, and the kinds of mark that it lacks.
#[wasm_bindgen(getter_with_clone)]
pub struct MapPicture {
    /// The file's content.
    pub png: Vec<u8>,
    /// Which marks are missing, and why.
    #[wasm_bindgen(js_name = leftOut)]
    pub left_out: Vec<String>,
}

#[wasm_bindgen]
impl Opened {
    /// The guide's data.
    pub fn guide(&self) -> Result<String> {
        json(&guide::Guide::of(self.lufia2()?, self.compared_with())?)
    }

    /// The guide as a page of its own.
    #[wasm_bindgen(js_name = guidePage)]
    pub fn guide_page(&self) -> Result<String> {
        Ok(guide::html(self.lufia2()?, self.compared_with())?)
    }

    /// A file for `table`, or for each table. A workbook is one file for all.
    pub fn tables(&self, table: Option<String>, ending: &str) -> Result<Files> {
        let mut extraction = match table {
            Some(name) => Extraction::of_chosen(vec![self.game.table(&name)?]),
            None => Extraction::of_all(self.game.tables()),
        };
        self.check_size(extraction.tables.iter().map(|(table, _)| table.name()))?;
        extraction.skip_damaged();
        if let Some((_, error)) = extraction.damaged.pop() {
            return Err(error.into());
        }
        let left_out = extraction.left_out.iter().map(|table| format!("left out {table}"));
        let warnings = extraction.gaps.iter().map(ToString::to_string).chain(left_out).collect();
        let tables = extraction.tables.into_iter().map(|(table, rows)| (table.name(), rows));
        if ending == "xlsx" {
            let bytes = export::to_xlsx(&Document::new(&self.game, tables), &self.game)?;
            return Ok(Files { files: vec![Made { name: "tables.xlsx".into(), bytes }], warnings });
        }
        let mut files = Vec::new();
        for (name, rows) in tables {
            let document = Document::new(&self.game, [(name, rows)]);
            let text = match ending {
                "yaml" => export::to_yaml(&document)?,
                "json" => export::to_json(&document)?,
                "csv" => document.to_csv()?,
                _ => return Err(unknown(ending)),
            };
            files.push(Made { name: format!("{name}.{ending}"), bytes: text.into() });
        }
        Ok(Files { files, warnings })
    }

    /// A PNG file of each monster or `only` one, or of each field of tiles in a spec.
    pub fn pictures(&self, only: Option<u16>) -> Result<Files> {
        let (mut files, mut warnings) = (Vec::new(), Vec::new());
        match &self.game {
            Game::Spec(game) => {
                for sheet in game.tile_sheets(Some(0))? {
                    files.push(Made { name: sheet.file_name(), bytes: sheet.picture.to_png()? });
                }
            }
            Game::Lufia2(game) => {
                for monster in game.monsters()?.into_iter().filter(|monster| only.is_none_or(|id| id == monster.id)) {
                    let row = Ref::new(monster.id, &*monster.name);
                    match game.sprite_png(&monster, 1) {
                        Ok(bytes) => files.push(Made { name: export::picture_name(&row), bytes }),
                        Err(error) => warnings.push(format!("cannot draw {row}: {error}")),
                    }
                }
            }
            _ => {}
        }
        Ok(Files { files, warnings })
    }

    /// Every changed value, as JSON.
    pub fn diff(&self) -> Result<String> {
        Ok(export::to_json(&Diff::between(&self.original, &self.game, &[])?)?)
    }

    /// The changes as a patch, or the changed image.
    pub fn result(&self, ending: &str, is_headered: bool) -> Result<Vec<u8>> {
        let format = match ending {
            "ips" => Some(PatchFormat::Ips),
            "bps" => Some(PatchFormat::Bps),
            _ if ending == self.game.file_ending() => None,
            _ => return Err(unknown(ending)),
        };
        Ok(self.original.file_giving(&self.game, format, base(is_headered))?)
    }

    /// The changed image, with no header.
    pub fn image(&self) -> Vec<u8> {
        self.game.image().to_vec()
    }

    /// The MD5 of the changed image's file.
    #[wasm_bindgen(js_name = resultMd5)]
    pub fn result_md5(&self, is_headered: bool) -> Result<String> {
        Ok(romdelve::md5_of(&self.result(self.game.file_ending(), is_headered)?))
    }

    /// Draws a map, with or without its marks.
    pub fn map(&self, map: u16, is_marked: bool) -> Result<MapPicture> {
        let game = self.lufia2()?;
        if !is_marked {
            return Ok(MapPicture { png: game.map_picture(map)?.to_png()?, left_out: Vec::new() });
        }
        let atlas = Atlas::new(game);
        Ok(MapPicture {
            png: atlas.picture(map)?.to_png()?,
            left_out: atlas
                .left_out()
                .iter()
                .map(|it| format!("{} are not marked: {}", it.part(), it.message))
                .collect(),
        })
    }
}

impl Opened {
    pub(crate) fn compared_with(&self) -> Option<&Lufia2> {
        match &self.original {
            Game::Lufia2(original) if self.is_changed() => Some(original),
            _ => None,
        }
    }
}

fn unknown(ending: &str) -> JsError {
    JsError::new(&format!("there is no format {ending:?}"))
}
