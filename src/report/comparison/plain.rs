//! Making a diff, which is written for a hack's author, fit for its players.

use std::collections::BTreeSet;

use serde_json::Value;

use super::owners::Owner;
use crate::diff::{Change, RowNote, RowStatus};
use crate::games::lufia2::tables::with_menu_labels;

/// The endings of the tables that hold scripts or pictures' details, or whose meaning is told elsewhere.
const HIDDEN_TABLES: [&str; 11] = [
    "_scripts",
    "_subroutines",
    "_effects",
    "monster_weaknesses",
    "monster_attacks",
    "cave_formations",
    "map_formations",
    "formation_sprites",
    "sprite_movements",
    "sprite_sizes",
    "experience_seeds",
];
/// The beginnings of the fields that a player cannot see as numbers.
const HIDDEN_FIELDS: [&str; 12] = [
    "unknown",
    "script",
    "sprite",
    "palette",
    "shift_percent",
    "icon",
    "animation",
    "cursor",
    "targeting",
    "positions",
    "opened_flag",
    "actor",
];
/// The tables with lists of items in which item 0 marks an empty slot.
const WITH_EMPTY_SLOTS: [&str; 2] = ["capsule_cravings", "starting_characters"];
const EFFECTIVE: &str = "effective.";

/// Leaves the changes that a player can notice, with stats as the game shows them. Returns the others.
pub(super) fn keep_for_players(changes: &mut Vec<Change>) -> Vec<Change> {
    let hidden = changes.extract_if(.., |change| is_hidden(change)).collect();
    let stored_form = |change: &Change| {
        let field = change.field.as_deref()?.strip_prefix(EFFECTIVE)?;
        Some((change.table, change.id, Some(field.replace("drop_chance", "drop.rate"))))
    };
    let told_as_in_play: BTreeSet<_> = changes.iter().filter_map(stored_form).collect();
    changes.retain(|change| !told_as_in_play.contains(&(change.table, change.id, change.field.clone())));

    for change in changes {
        change.field = change.field.as_deref().map(|field| with_menu_labels(field.trim_start_matches(EFFECTIVE)));
        if WITH_EMPTY_SLOTS.contains(&change.table) && change.field.as_deref() != Some("spells") {
            for list in [&mut change.old, &mut change.new].into_iter().filter_map(Value::as_array_mut) {
                list.retain(|item| item["id"] != 0);
            }
        }
    }
    hidden
}

fn is_hidden(change: &Change) -> bool {
    let field = change.field.as_deref().unwrap_or_default();
    HIDDEN_TABLES.iter().any(|ending| change.table.ends_with(ending))
        || HIDDEN_FIELDS.iter().any(|start| field.starts_with(start))
        || (change.table, field) == ("ip_attacks", "effect")
}

/// A row's phrases, as they are to stand among its owner's others.
pub(super) fn phrases(table: &str, row: &RowNote, owner: &Owner) -> Vec<String> {
    let noun = match (table, owner) {
        (_, Owner::Row(..)) => return row.phrases.iter().map(|phrase| counted_from_one(phrase)).collect(),
        ("chests", _) => "chest",
        ("gifts", _) => "gift",
        ("shops", _) => "shop",
        ("locked_doors", _) => "door",
        ("field_monsters", _) => "enemy",
        ("boss_formations", _) => "set battle",
        ("descriptions", _) => "description",
        ("messages", _) => "message",
        // Its page tells the rest.
        _ if row.status != RowStatus::Changed => return row.phrases.iter().take(1).cloned().collect(),
        _ => return row.phrases.iter().map(|phrase| counted_from_one(phrase)).collect(),
    };
    let phrases = row.phrases.iter().map(|phrase| phrase.trim_start_matches("text ").trim_start_matches("slots "));
    vec![format!("{noun}: {}", phrases.collect::<Vec<_>>().join("; "))]
}

/// `exits[0] x 3 → 4` becomes `exits no. 1: x 3 → 4`.
fn counted_from_one(phrase: &str) -> String {
    let renumbered = || {
        let (list, rest) = phrase.split_once('[').filter(|(list, _)| !list.contains('"'))?;
        let (index, rest) = rest.split_once(']')?;
        Some(format!("{list} no. {}:{rest}", u32::from(index.parse::<u16>().ok()?) + 1))
    };
    renumbered().unwrap_or_else(|| phrase.to_owned())
}
