//! Any game's tables to look through, and finding more of them.

use romdelve::export::{RowPages, Sheet};
use romdelve::find::{KnownRows, Layout, Search, TABLE};
use romdelve::number;
use serde_json::json;
use wasm_bindgen::JsError;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::opened::Opened;
use crate::{Result, json};

/// More would fill a browser's memory.
const MOST_VALUES: u64 = 500_000;

#[wasm_bindgen]
impl Opened {
    /// A table's headings, its rows' cells, and the references among them.
    pub fn sheet(&self, table: &str) -> Result<String> {
        let table = self.game.table(table)?;
        self.check_size([table.name()])?;
        let (sheet, links) = (Sheet::for_people(&table.rows()?)?, RowPages::new(self.game.tables()).links(&table)?);
        json(&json!({"headings": sheet.headings, "rows": sheet.rows, "links": links, "warnings": table.warnings()}))
    }

    /// One row's page, as `show` gives it.
    pub fn row(&self, table: &str, id: u32) -> Result<String> {
        let page = RowPages::new(self.game.tables()).pages(&self.game.table(table)?, Some(id))?.pop();
        json(&page.ok_or_else(|| JsError::new(&format!("{table} has no row {id}")))?)
    }

    /// Searches the cartridge `by` what the flag of `find` with that name takes. Each hit has a whole spec that reads it.
    pub fn find(&self, by: &str, typed: &str) -> Result<String> {
        let mapping = self.game.mapping().ok_or_else(|| JsError::new("this is no SNES cartridge"))?;
        let (search, image) = (Search::new(self.game.image(), mapping), self.game.verification());
        let numbers = || {
            let numbers = typed.split([',', ';']).flat_map(str::split_whitespace);
            numbers.map(number::parse).collect::<romdelve::Result<Vec<i64>>>()
        };
        let found = match by {
            "rows" => {
                let found = search.rows(&KnownRows::from_csv(typed)?)?;
                let hit = |layout: &Layout| {
                    let facts = Vec::from_iter(layout.fields.iter().map(|it| format!("{} ({})", it.name, it.kind)));
                    let place = &layout.rows[0];
                    let spec = layout.to_spec(TABLE, image);
                    json!({"address": place.address, "offset": place.offset, "facts": facts.join(", "), "spec": spec})
                };
                let remarks = [found.warnings(), Vec::from_iter(found.hint().map(str::to_owned))].concat();
                let hits = Vec::from_iter(found.layouts.iter().map(hit));
                return json(&json!({"total": hits.len(), "hits": hits, "remarks": remarks}));
            }
            "values" => search.values(&numbers()?, Search::USUALLY_WITHIN)?,
            "column" => search.column(&numbers()?)?,
            "text" => search.text(typed.trim())?,
            "bytes" => search.bytes(typed)?,
            "pointers-to" => search.pointers_to(mapping.place(typed)?)?,
            _ => search.pointers(),
        };
        let hits = found.hits.iter().map(|hit| {
            let (facts, spec) = (hit.facts(), hit.to_spec(image));
            json!({"address": hit.address, "offset": hit.offset, "facts": facts, "spec": spec, "characters": hit.characters})
        });
        json(&json!({"total": found.total, "hits": Vec::from_iter(hits), "remarks": Vec::from_iter(found.hint)}))
    }
}

impl Opened {
    pub(crate) fn check_size<'a>(&self, tables: impl IntoIterator<Item = &'a str>) -> Result<()> {
        let values = self.game.most_values(tables);
        if values > MOST_VALUES {
            let cure = "choose one table, or use the command line";
            return Err(JsError::new(&format!(
                "that is up to {values} values, and the limit here is {MOST_VALUES}; {cure}"
            )));
        }
        Ok(())
    }
}
