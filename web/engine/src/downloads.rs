//! The files that are made from an open game. Each is what the command line writes.

use std::collections::BTreeMap;

use romdelve::Game;
use romdelve::diff::Diff;
use romdelve::export::{self, Document, Extraction};
use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::guide;
use romdelve::games::lufia2::world::Atlas;
use romdelve::snes::PatchFormat;
use serde_json::json;
use wasm_bindgen::JsError;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::opened::{Opened, base};
use crate::{Result, json};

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

    /// The text of a file for `table`, or for each table, by name; and what had to be left out.
    pub fn tables(&self, table: Option<String>, ending: &str) -> Result<String> {
        let mut extraction = match table {
            Some(name) => Extraction::of_chosen(vec![self.game.table(&name)?]),
            None => Extraction::of_all(self.game.tables()),
        };
        extraction.skip_damaged();
        if let Some((_, error)) = extraction.damaged.pop() {
            return Err(error.into());
        }
        let mut files = BTreeMap::new();
        for (table, rows) in extraction.tables {
            let document = Document::new(&self.game, [(table.name(), rows)]);
            let text = match ending {
                "yaml" => export::to_yaml(&document)?,
                "json" => export::to_json(&document)?,
                "csv" => document.to_csv()?,
                _ => return Err(unknown(ending)),
            };
            files.insert(format!("{}.{ending}", table.name()), text);
        }
        let left_out = extraction.left_out.iter().map(|table| format!("left out {table}"));
        let warnings: Vec<String> = extraction.gaps.iter().map(ToString::to_string).chain(left_out).collect();
        json(&json!({"files": files, "warnings": warnings}))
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
            "sfc" | "gba" => None,
            _ => return Err(unknown(ending)),
        };
        Ok(self.original.file_giving(&self.game, format, base(is_headered))?)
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
    fn compared_with(&self) -> Option<&Lufia2> {
        match &self.original {
            Game::Lufia2(original) if self.is_changed() => Some(original),
            _ => None,
        }
    }
}

fn unknown(ending: &str) -> JsError {
    JsError::new(&format!("there is no format {ending:?}"))
}
