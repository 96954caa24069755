//! Refs as users write them: an id, a name, or `{id, name}` with either half changed.

use std::collections::BTreeMap;

use serde_json::Value;

use super::editor::{Edit, Editor, Rule};
use super::value::{shown, text_of, whole_number};
use crate::games::lufia2::tables::{Kind, Names};
use crate::table::{self, Ref};

/// The names that edits may use: those in the image, and those that the edits themselves give.
pub(in crate::games::lufia2) struct Directory<'a> {
    pub names: &'a Names<'a>,
    pub(super) renamed: BTreeMap<(Kind, u16), Ref>,
}

impl Directory<'_> {
    pub(super) fn rows_in(&self, table: &str) -> usize {
        self.names.game.layout.anchor(table).rows
    }

    fn renamed(&self, kind: Kind) -> impl Iterator<Item = &Ref> {
        self.renamed.range((kind, 0)..=(kind, u16::MAX)).map(|(_, row)| row)
    }

    /// Whether `name` is the row's old name or its new one.
    fn is_called(&self, kind: Kind, id: u16, name: &str) -> bool {
        let mut names = self.names.get(kind, id).into_iter().chain(self.renamed.get(&(kind, id)));
        names.any(|row| row.name.trim().eq_ignore_ascii_case(name.trim()))
    }

    fn is_still_called(&self, kind: Kind, row: &Ref, name: &str) -> bool {
        self.renamed.get(&(kind, row.id)).unwrap_or(row).name.eq_ignore_ascii_case(name.trim())
    }

    /// The row that an id or a name means. A new name comes before an old one.
    pub(super) fn find(&self, kind: Kind, wanted: &Value) -> Result<Ref, String> {
        let id = whole_number(wanted);
        if let Some(row) = id.and_then(|id| self.names.get(kind, id.try_into().ok()?)) {
            return Ok(row.clone());
        }
        let wanted = match (id, wanted) {
            (Some(id), _) => id.to_string(),
            (_, Value::String(name)) => name.clone(),
            _ => return Err(format!("{} is not the id or the name of any {kind}", shown(wanted))),
        };
        let new_name = |old: &Ref| self.renamed.get(&(kind, old.id)).unwrap_or(old).clone();
        let old_names = self.names.all(kind);
        let is_a_new_name = self.renamed(kind).any(|row| row.name.trim().eq_ignore_ascii_case(wanted.trim()));
        let new_names: Vec<Ref> = if is_a_new_name { old_names.iter().map(new_name).collect() } else { Vec::new() };
        let found = table::find(&kind.to_string(), if is_a_new_name { &new_names } else { old_names }, &wanted);
        found.cloned().map_err(|error| error.to_string())
    }

    /// In a pair that disagrees, the half that differs from the `old` ref is the one that was meant.
    fn find_pair(&self, kind: Kind, id: &Value, name: &Value, old: Option<&Ref>) -> Result<Ref, String> {
        let name_text = text_of(name)?;
        let number = whole_number(id).and_then(|id| u16::try_from(id).ok());
        if number.is_some_and(|number| self.is_called(kind, number, name_text))
            || old.is_some_and(|old| self.is_called(kind, old.id, name_text))
        {
            return self.find(kind, id);
        }
        if old.is_some_and(|old| Some(old.id) == number) {
            return self.find(kind, name);
        }
        let by_id = self.find(kind, id)?;
        Err(format!(
            "the id and the name disagree: {kind} {} is {:?}, not {}; give only one",
            by_id.id,
            by_id.name,
            shown(name)
        ))
    }
}

impl Edit for Ref {
    fn edit(&mut self, given: &Value, editor: &mut Editor) -> Result<(), String> {
        let Rule::To(kind) = editor.rule else { unreachable!("`editable!` gives every ref its kind") };
        let directory = editor.directory;
        *self = match given {
            Value::Object(halves) => {
                editor.other_keys(&["id", "name"], halves);
                match (halves.get("id"), halves.get("name")) {
                    (Some(id), Some(name)) => directory.find_pair(kind, id, name, (!editor.is_new).then_some(self))?,
                    (Some(half), None) | (None, Some(half)) => directory.find(kind, half)?,
                    (None, None) => return Err("a ref needs an id or a name".to_owned()),
                }
            }
            // A name that several rows share is clear enough if it is the one that was here.
            Value::String(name) if !editor.is_new && directory.is_still_called(kind, self, name) => return Ok(()),
            _ => directory.find(kind, given)?,
        };
        Ok(())
    }
}
