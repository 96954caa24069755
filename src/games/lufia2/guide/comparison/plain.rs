//! Making a diff, which is written for a hack's author, fit for its players.

use std::collections::BTreeSet;

use serde_json::Value;

use super::owners::{About, Owner, Owners};
use crate::diff::{Change, Phrase, RowNote, RowStatus};
use crate::games::lufia2::effects::with_menu_labels;
use crate::games::lufia2::guide::wording::is_explained;
use crate::games::lufia2::records::Party;
use crate::table::Shape;

/// The endings of the tables that hold scripts or pictures' details, or whose meaning is told elsewhere.
const HIDDEN_TABLES: [&str; 17] = [
    "flags",
    "actors",
    "exits",
    "spots",
    "triggers",
    "attack_names",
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
/// What a row is called among the changes of the page that it belongs to.
const NOUNS: [(&str, &str); 7] = [
    ("chests", "chest"),
    ("gifts", "gift"),
    ("shops", "shop"),
    ("locked_doors", "door"),
    ("field_monsters", "enemy"),
    ("boss_formations", "set battle"),
    ("descriptions", "description"),
];
/// What the tables whose rows have no names are, where their own names do not say.
const TITLES: [(&str, &str); 6] = [
    ("capsule_cravings", "What a hungry capsule monster may ask for"),
    ("cave_blue_chests", "What the cave's blue chests hold"),
    ("cave_consumables", "The items in the cave's chests"),
    ("cave_restoratives", "The potions in the cave's chests"),
    ("cave_iris_treasures", "The Iris treasures"),
    ("cave_rules", "The cave's chances and floors"),
];

/// The entry under which a row with this `name` is told, and its title unless it has a page. A row's number means
/// nothing to a player, so those without a name share one.
pub(super) fn entry(owner: Owner, name: Option<&str>) -> (Owner, String) {
    match (owner, name.filter(|name| !name.is_empty())) {
        (Owner::Row(table, _), None) => {
            let title = TITLES.iter().find(|(known, _)| *known == table);
            (Owner::Table(table), title.map_or_else(|| owner.topic(), |(_, title)| (*title).to_owned()))
        }
        (_, name) => (owner, name.unwrap_or("Unnamed").to_owned()),
    }
}

/// Leaves the changes that a player can notice, with stats as the game shows them. Returns the others.
pub(super) fn keep_for_players(changes: &mut Vec<Change>, names: &Owners) -> Vec<Change> {
    for change in changes.iter_mut().filter(|change| matches!(change.shape.required(), Shape::Flags(_))) {
        for flags in [&mut change.old, &mut change.new].into_iter().filter_map(Value::as_array_mut) {
            *flags = flags.iter().filter_map(|flag| flag_in_words(flag.as_str()?, names)).map(Value::from).collect();
        }
    }
    let hidden = changes.extract_if(.., |change| is_hidden(change)).collect();
    let stored_form = |change: &Change| {
        let field = change.in_play.as_deref()?;
        Some((change.table, change.id, Some(field.replace("drop_chance", "drop.rate"))))
    };
    let told_as_in_play: BTreeSet<_> = changes.iter().filter_map(stored_form).collect();
    changes.retain(|change| !told_as_in_play.contains(&(change.table, change.id, change.field.clone())));

    for change in changes {
        let field = change.in_play.take().map(String::from).or(change.field.take());
        change.field = field.map(|field| label(change.table, &field));
        if WITH_EMPTY_SLOTS.contains(&change.table) && change.field.as_deref() != Some("spells") {
            for list in [&mut change.old, &mut change.new].into_iter().filter_map(Value::as_array_mut) {
                list.retain(|item| item["id"] != 0);
            }
        }
    }
    hidden
}

/// A character goes by this image's name, and a flag that nobody has explained is left out.
fn flag_in_words(flag: &str, names: &Owners) -> Option<String> {
    let character = Party::all_names().position(|name| name == flag);
    let named = character.and_then(|id| names.name(About::Character(id as u16)));
    is_explained(flag).then(|| named.unwrap_or_else(|| flag.to_owned()))
}

fn is_hidden(change: &Change) -> bool {
    let field = change.field.as_deref().unwrap_or_default();
    HIDDEN_TABLES.iter().any(|ending| change.table.ends_with(ending))
        || HIDDEN_FIELDS.iter().any(|start| field.starts_with(start))
        || (change.table, field) == ("ip_attacks", "effect")
        || reads_alike(&change.old, &change.new)
}

/// Whether a text is only spaced differently, or rows have been swapped for others of the same names.
fn reads_alike(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::String(old), Value::String(new)) => old.split_whitespace().eq(new.split_whitespace()),
        (Value::Array(old), Value::Array(new)) => {
            let is_namesake =
                |(old, new): (&Value, &Value)| old == new || old["name"].is_string() && old["name"] == new["name"];
            old.len() == new.len() && old.iter().zip(new).all(is_namesake)
        }
        _ => false,
    }
}

fn label(table: &str, field: &str) -> String {
    match table {
        "cave_rules" if !field.ends_with("_floor") => format!("chance in 256 of {field}"),
        _ => with_menu_labels(field),
    }
}

/// A row's phrases, as they are to stand among its owner's others.
pub(super) fn phrases(table: &str, row: &RowNote, owner: Owner) -> Vec<String> {
    let phrases: Vec<String> = row.phrases.iter().map(plain).collect();
    match (owner, NOUNS.iter().find(|(name, _)| *name == table)) {
        (Owner::Page(_), Some((_, noun))) => vec![format!("{noun}: {}", phrases.join("; "))],
        // That it is new or removed is enough, since its page tells the rest.
        (Owner::Page(_), None) if row.status != RowStatus::Changed => phrases.into_iter().take(1).collect(),
        (Owner::Table(_), _) if row.status != RowStatus::Changed && phrases.len() > 1 => {
            vec![format!("{}: {}", phrases[0], phrases[1..].join(", "))]
        }
        (Owner::Dialogue(_), _) if row.status != RowStatus::Changed => {
            let said = row.phrases.iter().filter(|phrase| phrase.field.as_deref() == Some("text")).map(plain);
            vec![Vec::from_iter(phrases.into_iter().take(1).chain(said)).join(": ")]
        }
        _ => phrases,
    }
}

/// A text or a line-up needs no label, and `exits[0].x` is called `exits no. 1: x`.
fn plain(Phrase { field, text }: &Phrase) -> String {
    let counted_from_one = |field: &str| {
        let (list, rest) = field.split_once('[')?;
        let (index, rest) = rest.split_once(']')?;
        Some(format!("{} no. {}:{}", list.replace('.', " "), index.parse::<usize>().ok()? + 1, rest.replace('.', " ")))
    };
    let phrase = match field.as_deref() {
        Some("text") => return text.clone(),
        None | Some("slots") => text.clone(),
        Some(field) => format!("{} {text}", counted_from_one(field).unwrap_or_else(|| field.replace('.', " "))),
    };
    phrase.replace('_', " ")
}
