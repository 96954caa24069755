//! What sets the two versions apart, from `specs/rogue/`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::io::yaml;

/// In the order of [`Release`].
pub(super) static VERSIONS: LazyLock<[Version; 2]> =
    LazyLock::new(|| yaml::spec(include_str!("../../../specs/rogue/versions.yaml")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Version {
    pub release: Release,
    pub first_monster: String,
    pub opening: String,
    pub hastes_past: Option<u16>,
    pub not_counted: BTreeMap<char, String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(super) enum Release {
    #[serde(rename = "5.2")]
    V5_2,
    #[serde(rename = "5.4")]
    V5_4,
}

impl Release {
    pub fn id(self) -> &'static str {
        match self {
            Self::V5_2 => "5.2",
            Self::V5_4 => "5.4",
        }
    }

    pub fn version(self) -> &'static Version {
        &VERSIONS[self as usize]
    }
}
