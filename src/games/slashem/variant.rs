//! What sets the two games apart, from `specs/slashem/`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::names::Vocabulary;
use crate::io::yaml;

pub(super) static VARIANTS: LazyLock<[Variant; 2]> = LazyLock::new(|| {
    [
        yaml::spec(include_str!("../../../specs/slashem/slashem.yaml")),
        yaml::spec(include_str!("../../../specs/slashem/nethack.yaml")),
    ]
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Variant {
    pub game: String,
    pub title: String,
    /// The version whose layout and rules these are.
    pub version: String,
    /// The text that comes before the version in an executable.
    pub banner: String,
    pub layout: Layout,
    pub second_monster: String,
    pub nasty_points: i32,
    /// Added to depth plus player level before they are halved.
    pub window_rounding: i32,
    pub alignment_weight: i32,
    pub names: Vocabulary,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Layout {
    /// Wide flags, and the difficulties in an array of their own.
    Slashem,
    /// The difficulty is a byte of each record.
    Nethack,
}
