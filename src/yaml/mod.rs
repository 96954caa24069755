//! The only module that names a YAML library.
//!
//! serde_yaml reads. It cannot be made to quote `No`, `12:30` or `=`, which YAML 1.1 readers such as
//! PyYAML take for other types, so serde-saphyr writes.

mod mistakes;
mod read;
mod screen;
mod tree;
mod value;
mod write;

use serde::de::DeserializeOwned;

pub(crate) use read::{LIMIT, read, read_marking_repeats};
pub(crate) use tree::{Node, Tree};
pub(crate) use value::REPEATED;
pub(crate) use write::{inline_list, inline_map, inline_rows, to_string, write};

/// Reads a file of `specs/`. These are compiled in and parsed by the tests, so a fault is a bug.
pub(crate) fn spec<T: DeserializeOwned>(text: &'static str) -> T {
    serde_yaml::from_str(text).expect("the files in specs/ are valid")
}
