//! The only module that names a YAML library.
//!
//! serde-saphyr writes, and its parser reads what users give. serde_yaml reads only the files of `specs/`: it does not
//! bound what aliases repeat, and leaves `No` and `12:30` unquoted, which YAML 1.1 readers take for other types.

pub(crate) mod read;
pub(crate) mod write;

use serde::de::DeserializeOwned;

pub(crate) use read::{LIMIT, Node, REPEATED, Tree, read, read_marking_repeats};
pub(crate) use write::{inline_list, inline_map, inline_rows, to_string, write};

/// Reads a file of `specs/`. These are compiled in and parsed by the tests, so a fault is a bug.
pub(crate) fn spec<T: DeserializeOwned>(text: &'static str) -> T {
    serde_yaml::from_str(text).expect("the files in specs/ are valid")
}
