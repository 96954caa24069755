//! Turning edited records into changed bytes.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::derived::{Claim, no_such_row};
use super::editor::Editor;
use super::problems::Problems;
use super::refs::Directory;
use super::rows::RowEdit;
use super::written::Written;
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::tables::{self, Codec, Piece, Slot};

pub(super) struct Rewriter<'a> {
    directory: &'a Directory<'a>,
    /// The stored table that was last edited. Rows come table by table.
    open: Option<(&'static str, Result<Vec<Slot>>)>,
    written: Written<'a>,
    script_bytes: OnceCell<BTreeSet<usize>>,
}

impl<'a> Rewriter<'a> {
    pub fn new(directory: &'a Directory<'a>) -> Self {
        Self { directory, open: None, written: Written::default(), script_bytes: OnceCell::new() }
    }

    fn game(&self) -> &'a Lufia2 {
        self.directory.names.game
    }

    /// Applies a row's stored fields, and returns its other keys.
    pub fn edit(&mut self, row: &'a RowEdit<'a>, problems: &mut Problems) -> Vec<Claim<'a>> {
        let other_keys = match tables::codec(row.table) {
            _ if problems.is_full() => return Vec::new(),
            Some(codec) => self.edit_stored(&codec, row, problems).unwrap_or_default(),
            None => row.parts.iter().flat_map(|(_, fields)| fields.keys().cloned()).collect(),
        };
        let given =
            row.parts.iter().flat_map(|(file, fields)| fields.iter().map(move |(key, value)| (file, key, value)));
        given
            .filter(|(_, key, _)| *key != "id" && other_keys.contains(*key))
            .map(|(file, key, value)| Claim { at: row.at(file), table: row.table, id: row.id, key, value })
            .collect()
    }

    fn edit_stored(
        &mut self,
        codec: &Codec,
        row: &'a RowEdit<'a>,
        problems: &mut Problems,
    ) -> Option<BTreeSet<String>> {
        let slot = self.slot(codec, row, problems)?;
        let mut record = problems.ok(&row.first_at(), (codec.read)(self.directory.names, slot))?;
        let old = problems.ok(&row.first_at(), record.pieces(self.game(), slot))?;
        let mut other_keys = BTreeSet::new();
        let mut is_sound = true;
        for (file, fields) in &row.parts {
            let mut editor = Editor::new(self.directory);
            record.edit_fields(fields, &mut editor);
            is_sound &= editor.problems.is_empty();
            editor.problems.iter().for_each(|(path, problem)| problems.add(&row.at(file).field(path), problem));
            other_keys.extend(editor.other_keys);
        }
        match record.pieces(self.game(), slot).and_then(|new| self.check_fit(codec, &old, new)) {
            Ok(new) if is_sound => self.write(row, &old, &new, problems),
            Ok(_) => {}
            Err(problem) => self.blame(codec, slot, row, &old, &problem, problems),
        }
        Some(other_keys)
    }

    fn slot(&mut self, codec: &Codec, row: &RowEdit, problems: &mut Problems) -> Option<Slot> {
        if self.open.as_ref().is_none_or(|(table, _)| *table != row.table) {
            let slots = (codec.slots)(self.game());
            problems.ok(&row.first_at(), slots.as_ref());
            self.open = Some((row.table, slots));
        }
        let slots = self.open.as_ref()?.1.as_ref().ok()?;
        let found = slots.binary_search_by_key(&row.id, |slot| slot.id).map(|index| slots[index]);
        problems.ok(&row.first_at(), found.map_err(|_| no_such_row(slots.iter().map(|slot| slot.id))))
    }

    /// The `new` pieces, if they can take the place of the `old` ones.
    fn check_fit(&self, codec: &Codec, old: &[Piece], new: Vec<Piece>) -> Result<Vec<Piece>, String> {
        for (old, new) in old.iter().zip(&new).filter(|(old, new)| old != new) {
            let (space, size) = (old.bytes.len(), new.bytes.len());
            if size > space || (size < space && !codec.may_shrink) {
                let limit = if codec.may_shrink { "room for" } else { "to fill exactly" };
                return Err(format!("the row would take {size} bytes, but has {limit} {space}; it would need moving"));
            }
            let script_bytes = self.script_bytes.get_or_init(|| tables::monster_script_bytes(self.game()));
            if new.changes_to(self.game().image()).any(|offset| script_bytes.contains(&offset)) {
                return Err("it would overwrite a battle script that this hack keeps there".to_owned());
            }
        }
        Ok(new)
    }

    /// Reports a whole record's `problem` under each field that causes one by itself, or else under the row.
    fn blame(&self, codec: &Codec, slot: Slot, row: &RowEdit, old: &[Piece], problem: &str, problems: &mut Problems) {
        let problem_of = |key: &String, value: &Value| {
            let mut record = (codec.read)(self.directory.names, slot).ok()?;
            record.edit_fields(&Map::from_iter([(key.clone(), value.clone())]), &mut Editor::new(self.directory));
            record.pieces(self.game(), slot).and_then(|new| self.check_fit(codec, old, new)).err()
        };
        let mut blamed = Vec::new();
        for (file, fields) in &row.parts {
            blamed.extend(
                fields.iter().filter_map(|(key, value)| Some((row.at(file).field(key), problem_of(key, value)?))),
            );
        }
        if blamed.is_empty() {
            problems.add(&row.first_at(), problem);
        }
        blamed.iter().for_each(|(at, problem)| problems.add(at, problem));
    }

    fn write(&mut self, row: &'a RowEdit<'a>, old: &[Piece], new: &[Piece], problems: &mut Problems) {
        let changed = old.iter().zip(new).filter(|(old, new)| old != new);
        if let Some(RowEdit { table, id, .. }) =
            changed.fold(None, |rival, (_, new)| self.written.add(new, row).or(rival))
        {
            let problem =
                format!("it shares its record with row {id} of {table}, which is edited differently; edit one");
            problems.add(&row.first_at(), problem);
        }
    }

    pub fn finish(self) -> Written<'a> {
        self.written
    }
}
