//! `romdelve::export`

use std::fmt::Debug;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use romdelve::export::{Document, Sheet};
use romdelve::table::{Rows, Table};
use romdelve::{Game, Result, export};
use serde::Serialize;

use crate::AutoTraits;

fn free_items() {
    const _: u32 = export::FORMAT_VERSION;
    let _: fn(&[Table<'_>]) -> Result<String> = export::json_schema;
    fn to_json(value: &impl Serialize) -> Result<String> {
        export::to_json(value)
    }
    fn to_yaml(value: &impl Serialize) -> Result<String> {
        export::to_yaml(value)
    }
    fn write_file(path: &Path, content: impl Read, inputs: &[PathBuf]) -> Result<()> {
        export::write_file(path, content, inputs)
    }
    let _: fn(&[(PathBuf, Vec<u8>)], &[PathBuf]) -> Result<()> = export::write_files;
    fn write_json(stream: &mut impl Write, value: &impl Serialize) -> Result<()> {
        export::write_json(stream, value)
    }
    fn write_yaml(stream: &mut impl Write, value: &impl Serialize) -> Result<()> {
        export::write_yaml(stream, value)
    }
}

fn document() {
    implements! { Document: Debug + Serialize + Send + Sync + Unpin }
    let _: fn(&Game, &[Table<'_>]) -> Result<Document> = Document::extract;
    fn new(game: &Game, tables: impl IntoIterator<Item = (&'static str, Rows)>) -> Document {
        Document::new(game, tables)
    }
    fn tables(it: &Document) -> impl Iterator<Item = (&'static str, &Rows)> {
        Document::tables(it)
    }
}

fn sheet() {
    implements! { Sheet: Clone + Debug + Eq + PartialEq + AutoTraits }
    has_fields! { Sheet => headings: Vec<String>, rows: Vec<Vec<String>> }
    let _: fn(&Rows) -> Result<Sheet> = Sheet::for_programs;
    let _: fn(&Rows) -> Result<Sheet> = Sheet::for_people;
    let _: fn(&Sheet) -> Result<String> = Sheet::to_csv;
}
