//! The release in `specs/golden_sun/`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::io::yaml;

pub(super) static RELEASE: LazyLock<Release> =
    LazyLock::new(|| yaml::spec(include_str!("../../../specs/golden_sun/usa.yaml")));

/// Where the cartridge is in the console's memory.
pub(super) const ROM_BASE: usize = 0x0800_0000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Release {
    #[serde(rename = "release")]
    pub id: String,
    pub name: String,
    pub title: String,
    pub game_code: String,
    pub size: usize,
    pub sha1: String,
    pub tables: BTreeMap<String, Extent>,
    pub text: Text,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Extent {
    pub offset: usize,
    pub rows: u16,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Text {
    pub trees: usize,
    pub banks: usize,
    pub first_enemy_name: u16,
}

/// A file offset as the console addresses it.
pub(super) fn address(offset: usize) -> String {
    format!("{:#010X}", ROM_BASE + offset)
}
