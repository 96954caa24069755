//! Turning results into files that other tools read.

mod article;
mod document;
mod edits_schema;
mod extraction;
mod page;
mod sheet;
mod sql;
#[cfg(feature = "xlsx")]
mod workbook;

use std::io::{BufWriter, Write};

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;

#[doc(hidden)]
pub use crate::io::output::{Backup, FileWriter};
#[doc(hidden)]
pub use article::{Article, Body, Section};
pub use document::{Document, json_schema};
pub(crate) use edits_schema::edits_schema;
#[doc(hidden)]
pub use extraction::Extraction;
#[doc(hidden)]
pub use page::Link;
pub use page::{Referrer, RowPage, RowPages};
#[doc(hidden)]
pub use sheet::{Sheet, write_csv};
pub use sql::to_sql;
#[cfg(feature = "xlsx")]
pub use workbook::to_xlsx;

use crate::io::yaml::{self, write};
use crate::table::{Ref, file_stem};
use crate::{Error, Result};

#[doc(hidden)]
pub fn picture_name(row: &Ref) -> String {
    file_stem(row.id.into(), &row.name) + ".png"
}

/// `value` as YAML that YAML 1.1 and 1.2 readers agree on.
pub fn to_yaml(value: &impl Serialize) -> Result<String> {
    yaml::to_string(value)
}

/// `value` as indented JSON, with a final line break.
pub fn to_json(value: &impl Serialize) -> Result<String> {
    let mut json = Vec::new();
    write_json(&mut json, value)?;
    String::from_utf8(json).map_err(Error::format)
}

/// The JSON Schema of what [`to_json`] gives for a `T`.
pub fn schema_of<T: JsonSchema>() -> Result<String> {
    to_json(&SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<T>())
}

/// Writes what [`to_yaml`] gives, without holding it in memory.
pub fn write_yaml(stream: &mut dyn Write, value: &dyn erased_serde::Serialize) -> Result<()> {
    write(stream, value)
}

/// Writes what [`to_json`] gives, without holding it in memory.
pub fn write_json(stream: &mut dyn Write, value: &dyn erased_serde::Serialize) -> Result<()> {
    // The writer asks for a few bytes at a time, which would each be a call through the pointer.
    let mut stream = BufWriter::new(stream);
    serde_json::to_writer_pretty(&mut stream, value).map_err(Error::format)?;
    writeln!(stream).and_then(|()| stream.flush()).map_err(Error::format)
}
