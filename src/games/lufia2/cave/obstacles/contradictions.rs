//! Lists of features that no floor of any image can have all at once.

use std::mem::discriminant;

use crate::games::lufia2::cave::Feature;
use crate::games::lufia2::cave::layout::{MAX_CHESTS, MAX_ENEMIES};

/// Each contradiction in `wanted`, as a sentence.
pub(super) fn among(wanted: &[Feature]) -> impl Iterator<Item = String> {
    [repeated_fact(wanted), too_many_chests(wanted), too_many_enemies(wanted)].into_iter().flatten()
}

/// Two terms about something of which a floor has one.
fn repeated_fact(wanted: &[Feature]) -> Option<String> {
    wanted.iter().enumerate().find_map(|(index, feature)| {
        let fact = match feature {
            Feature::HealingTile => "healing tile",
            Feature::Start(_) => "start",
            Feature::Stairs(_) | Feature::UnreachableStairs => "way down",
            Feature::Chests(_) => "number of chests",
            Feature::Enemies(_) => "number of enemies",
            _ => return None,
        };
        let is_repeated = wanted[..index].iter().any(|earlier| discriminant(earlier) == discriminant(feature));
        is_repeated.then(|| format!("a floor has only one {fact}, but more are wanted"))
    })
}

fn too_many_chests(wanted: &[Feature]) -> Option<String> {
    let count = |is_counted: fn(&Feature) -> bool| wanted.iter().copied().filter(is_counted).count();
    let spells = count(|feature| matches!(feature, Feature::Spell(_)));
    let items = count(|feature| matches!(feature, Feature::Item(_)));
    let kinds = count(|feature| matches!(feature, Feature::Iris | Feature::Blue | Feature::Providence));
    let exactly =
        wanted.iter().find_map(|feature| if let Feature::Chests(count) = feature { Some(*count) } else { None });
    // One chest can answer for both an item and a kind.
    shortage("chests", spells + items.max(kinds), exactly, MAX_CHESTS)
}

fn too_many_enemies(wanted: &[Feature]) -> Option<String> {
    let formations = wanted.iter().filter(|feature| matches!(feature, Feature::Formation(_))).count();
    let has_monster = wanted.iter().any(|feature| matches!(feature, Feature::Monster(_)));
    let exactly =
        wanted.iter().find_map(|feature| if let Feature::Enemies(count) = feature { Some(*count) } else { None });
    shortage("enemies", formations.max(has_monster.into()), exactly, MAX_ENEMIES)
}

fn shortage(things: &str, needed: usize, exactly: Option<u8>, most: usize) -> Option<String> {
    match exactly.map(usize::from) {
        Some(count) if count < needed => Some(format!("what is wanted takes {needed} or more {things}, not {count}")),
        count if count.unwrap_or(needed) > most => Some(format!("a floor has at most {most} {things}")),
        _ => None,
    }
}
