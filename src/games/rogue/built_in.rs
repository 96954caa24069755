//! Rogue 5.2's figures, from `specs/rogue/`.

use serde::Deserialize;

use super::version::Release;
use super::{DepthList, Monster, Places, Rogue};
use crate::Verification;
use crate::io::yaml;

const FIGURES: &str = include_str!("../../../specs/rogue/5.2.yaml");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Figures {
    placed: String,
    wandering: String,
    strength: i32,
    monsters: Vec<Line>,
}

/// Name, level, armour class, experience, damage, chance of carrying an item, and flags.
#[derive(Deserialize)]
struct Line(String, i32, i32, i64, String, i32, Vec<String>);

impl Rogue {
    /// Rogue 5.2, without an executable.
    pub fn built_in() -> Self {
        let Figures { placed, wandering, strength, monsters } = yaml::spec(FIGURES);
        let release = Release::V5_2;
        let monsters = (0..).zip('A'..).zip(monsters).map(|((id, letter), line)| {
            let Line(name, level, armor_class, experience, damage, carry_percent, flags) = line;
            Monster {
                id,
                letter,
                name,
                level,
                armor_class,
                experience,
                strength,
                damage,
                carry_percent,
                flags,
                release,
            }
        });
        let verification = Verification::of(FIGURES.as_bytes()).named("rogue", release.id(), "Rogue 5.2");
        Self {
            monsters: monsters.collect(),
            placed: depth_list(&placed),
            wandering: depth_list(&wandering),
            places: Places::default(),
            image: Vec::new(),
            verification: verification.verified("these are the built-in figures of Rogue 5.2".into()),
        }
    }
}

fn depth_list(letters: &str) -> DepthList {
    std::array::from_fn(|position| letters.as_bytes()[position].checked_sub(b'A'))
}
