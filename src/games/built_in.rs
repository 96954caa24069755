//! The games that romdelve knows by a spec alone.

use crate::spec::Spec;

/// A spec that comes with romdelve.
#[derive(Debug)]
#[non_exhaustive]
pub struct BuiltIn {
    /// What it is asked for by, such as `super-metroid`.
    pub key: &'static str,
    /// The title in the header of each of the game's releases.
    pub title: &'static str,
    /// The spec, as a user would write it.
    pub yaml: &'static str,
}

impl BuiltIn {
    /// All of them.
    pub const ALL: [Self; 3] = [
        Self {
            key: "super-mario-world",
            title: "SUPER MARIOWORLD",
            yaml: include_str!("../../specs/built-in/super-mario-world.yaml"),
        },
        Self {
            key: "super-metroid",
            title: "Super Metroid",
            yaml: include_str!("../../specs/built-in/super-metroid.yaml"),
        },
        Self {
            key: "yoshis-island",
            title: "YOSHI'S ISLAND",
            yaml: include_str!("../../specs/built-in/yoshis-island.yaml"),
        },
    ];

    /// The spec of the game with this title. That spec's hashes then decide which release it is, if any.
    pub(super) fn spec_for(title: &str) -> Option<Spec> {
        Self::ALL.iter().find(|game| game.title == title).map(|game| Spec::built_in(game.yaml))
    }
}
