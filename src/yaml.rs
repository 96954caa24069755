//! The only module that names a YAML library.
//!
//! serde_yaml reads. It cannot be made to quote `No`, `12:30` or `=`, which YAML 1.1 readers such as
//! PyYAML take for other types, so serde-saphyr writes.

use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};

use crate::{Error, Result};

pub(crate) fn to_string(value: &impl Serialize) -> Result<String> {
    let options = serde_saphyr::ser_options! { prefer_block_scalars: false };
    serde_saphyr::to_string_with_options(value, options).map_err(Error::format)
}

/// Writes a struct on one line, as `{id: 1, name: Bat}`. Other formats see the struct itself.
pub(crate) fn inline_map<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    serde_saphyr::FlowMap(value).serialize(serializer)
}

/// Writes a list on one line, as `[1, 2]`; made for `#[serde(serialize_with)]`.
pub(crate) fn inline_list<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    serde_saphyr::FlowSeq(value).serialize(serializer)
}

/// Reads a file of `specs/`. These are compiled in and parsed by the tests, so a fault is a bug.
pub(crate) fn spec<T: DeserializeOwned>(text: &'static str) -> T {
    serde_yaml::from_str(text).expect("the files in specs/ are valid")
}
