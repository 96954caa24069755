//! Making a project of an existing hack's differences from its dump.

mod lufia2;

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::starter::{EDITS_HEADING, skeleton};
use super::{Files, Project};
use crate::diagnostic::a_few;
use crate::edit::{RowDifference, differences_between};
use crate::export::to_yaml;
use crate::snes::free_space::merge;
use crate::table::{FORMAT_VERSION, KEY, LIKE, REMOVE, Table};
use crate::words::counted;
use crate::{Diagnostic, Error, Game, Result};
use lufia2::{art_of, picture_of};

/// Each attempt leaves out what the last was refused for.
const MOST_ATTEMPTS: usize = 40;

/// A project that holds only what a hack has changed.
#[derive(Debug)]
#[non_exhaustive]
pub struct Recovered {
    /// Its files.
    pub files: Files,
    /// What it could not express, in sentences. If there are none, it builds the hack's tables, maps and pictures.
    pub left_out: Vec<String>,
}

/// One row of a file of edits.
struct Edit {
    table: &'static str,
    id: u32,
    is_new: bool,
    row: Map<String, Value>,
}

impl Project {
    /// The project that comes nearest to making `hack` of `dump`. It is known to build.
    pub fn recover(name: &str, dump: &Game, hack: &Game) -> Result<Recovered> {
        let (mut rows, mut art) = (differences(dump, hack)?, Files::new());
        if let Some((dump, hack)) = dump.as_lufia2().zip(hack.as_lufia2()) {
            lufia2::tell_each_change_once(&mut rows);
            art = art_of(dump, hack)?;
        }
        let mut edits = edits_for(rows);
        // A picture brings its own palette, which does not exist before it.
        for edit in edits.iter_mut().filter(|edit| edit.table == "monsters" && art.contains_key(&picture_of(edit.id))) {
            if edit.row.contains_key("palette") {
                edit.row.insert("palette".to_owned(), 0.into());
            }
        }
        let mut left_out = Vec::new();
        for _ in 0..MOST_ATTEMPTS {
            let files = files_of(name, dump, &edits, &art)?;
            let problems = match Self::from_files(&files)?.build(dump.clone()) {
                Ok(built) => {
                    left_out.extend(remainder(dump, built.game(), hack)?);
                    return Ok(Recovered { files, left_out });
                }
                Err(Error::Edits { problems } | Error::Project { problems }) => problems,
                Err(other) => return Err(other),
            };
            let count = edits.len() + art.len();
            leave_out(&problems, &mut edits, &mut art);
            if edits.len() + art.len() == count {
                return Err(Error::Project { problems });
            }
            left_out.extend(problems.iter().map(|problem| format!("left out {problem}")));
        }
        Err(Error::format("too much of this hack cannot be expressed; start a project with it as a `patch` step"))
    }
}

/// The tables whose values follow from scripts are left to those.
fn differences(old: &Game, new: &Game) -> Result<Vec<RowDifference>> {
    let is_wanted = |table: &Table| !table.name().ends_with("_effects") || table.name() == "ip_effects";
    match (old, new) {
        (Game::Lufia2(old), Game::Lufia2(new)) => Ok(differences_between(old, new, &is_wanted)),
        (Game::Spec(old), Game::Spec(new)) if old.tables().len() == new.tables().len() => {
            Ok(differences_between(old, new, &|_| true))
        }
        _ => Err(Error::invalid(
            "hack",
            new.verification().label(),
            format!("it must be a hack of {}, whose tables can be edited", old.verification().label()),
        )),
    }
}

fn edits_for(rows: Vec<RowDifference>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for RowDifference { table, id, key, old, new, mut fields, .. } in rows {
        // A row of scripts stands for a row of another table, and is neither added nor removed by itself.
        let is_of_scripts = table.ends_with("_scripts") && key.is_none();
        let (is_new, mut row) = (old.is_null() && !is_of_scripts, Map::new());
        match &key {
            Some(_) if is_new => row.insert("id".to_owned(), "new".into()),
            Some(key) => row.insert(KEY.to_owned(), key.as_str().into()),
            None => row.insert("id".to_owned(), id.into()),
        };
        if new.is_null() && !is_of_scripts {
            row.insert(REMOVE.to_owned(), true.into());
        } else {
            if is_new && (key.is_some() || table == "chests") {
                fields.extend(
                    ["map", "kind", "number", "slot"].into_iter().filter(|key| !new[key].is_null()).map(str::to_owned),
                );
            }
            row.extend((is_new && matches!(table, "items" | "spells")).then(|| (LIKE.to_owned(), 0.into())));
            row.extend(fields.into_iter().map(|field| (field.clone(), without_names(&new[&field]))));
        }
        edits.extend((row.len() > 1).then_some(Edit { table, id, is_new: is_new && key.is_some(), row }));
    }
    edits
}

/// A reference is given by its id, since the hack may have renamed what it refers to.
fn without_names(value: &Value) -> Value {
    match value {
        Value::Object(fields) if fields.keys().eq(["id", "name"]) => fields["id"].clone(),
        Value::Object(fields) => fields.iter().map(|(key, part)| (key.clone(), without_names(part))).collect(),
        Value::Array(entries) => entries.iter().map(without_names).collect(),
        plain => plain.clone(),
    }
}

fn files_of(name: &str, dump: &Game, edits: &[Edit], art: &Files) -> Result<Files> {
    let has = |ending: &str, folder: &str| {
        art.keys().any(|file| file.starts_with(folder) && file.extension().is_some_and(|own| own == ending))
    };
    let steps = [
        (!edits.is_empty(), ("edits", "tables")),
        (has("png", "art"), ("sprites", "art")),
        (has("tmx", "maps"), ("maps", "maps")),
    ];
    let mut files = skeleton(
        name,
        Some(dump),
        &Vec::from_iter(steps.into_iter().filter(|(is_needed, _)| *is_needed).map(|(_, step)| step)),
    )?;
    for rows in edits.chunk_by(|one, other| one.table == other.table) {
        let (table, rows) = (rows[0].table, Vec::from_iter(rows.iter().map(|edit| &edit.row)));
        let text = to_yaml(&json!({"format": FORMAT_VERSION, "tables": {table: rows}}))?;
        files.insert(format!("tables/{table}.yaml").into(), [EDITS_HEADING, &text].concat().into());
    }
    files.extend(art.clone());
    Ok(files)
}

/// Drops the rows and the files that `problems` blame. If they blame none of those, their whole tables go.
fn leave_out(problems: &[Diagnostic], edits: &mut Vec<Edit>, art: &mut Files) {
    let count = edits.len() + art.len();
    let is_about = |problem: &Diagnostic, edit: &Edit| problem.table.as_deref() == Some(edit.table);
    art.retain(|file, _| problems.iter().all(|problem| problem.file.as_ref() != Some(file)));
    edits.retain(|edit| {
        edit.is_new || !problems.iter().any(|problem| is_about(problem, edit) && problem.id == Some(edit.id))
    });
    if edits.len() + art.len() == count {
        // A battle that breaks is blamed on the owner of the script.
        let owns = |problem: &Diagnostic, edit: &Edit| {
            let owner = problem.table.as_deref().and_then(|table| table.strip_suffix('s'));
            problem.id == Some(edit.id) && owner.is_some_and(|owner| edit.table.starts_with(owner))
        };
        edits.retain(|edit| {
            !problems.iter().any(|problem| owns(problem, edit) || (edit.is_new && is_about(problem, edit)))
        });
    }
    if edits.len() + art.len() == count {
        edits.retain(|edit| !problems.iter().any(|problem| is_about(problem, edit)));
    }
}

/// How `built` still differs from `hack`.
fn remainder(dump: &Game, built: &Game, hack: &Game) -> Result<Vec<String>> {
    let mut by_table: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for row in differences(built, hack)?.into_iter().filter(|row| !row.fields.is_empty()) {
        by_table.entry(row.table).or_default().push(row.key.unwrap_or(row.id.to_string()));
    }
    let mut sentences = Vec::from_iter(
        by_table
            .into_iter()
            .map(|(table, rows)| format!("{table} still differs from the hack's, in row {}", a_few(rows))),
    );
    let byte = |game: &Game, at: usize| game.image().get(at).copied().unwrap_or(0);
    let unexplained =
        (0..hack.image().len()).filter(|&at| byte(hack, at) != byte(dump, at) && byte(built, at) == byte(dump, at));
    let mut places = Vec::from_iter(unexplained.map(|at| at..at + 1));
    let count = places.len();
    merge(&mut places);
    if count > 0 {
        let first = a_few(places.iter().map(|place| format!("{:#X}", place.start)));
        sentences.push(format!(
            "the hack also changes {} that this project leaves alone, at the offsets {first}. That is its code, \
             art other than maps and monsters, or data that it keeps elsewhere than romdelve would. Code needs an `asm` or \
             a `patch` step",
 counted(count, "byte")
        ));
    }
    Ok(sentences)
}
