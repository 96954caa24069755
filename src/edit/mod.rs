//! Write-back: applying a user's edits to a copy of an image, changing only the bytes concerned.

mod added;
mod changed;
mod derived;
mod directory;
mod document;
mod editor;
mod field;
mod file;
mod fit;
mod given;
mod plan;
mod problems;
mod reading;
mod rows;
mod sheet;
mod stages;
mod suggestion;
mod value;
mod written;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use changed::ChangedRows;
pub use file::Edits;
pub(crate) use suggestion::unknown;

use crate::space::Space;
use crate::table::{Breach, Names, RowId, Table};
use crate::{EditProblem, Result, Verification};
use directory::Directory;
use plan::Plan;
use problems::Problems;
use stages::Stages;

/// A game whose stored tables can be changed.
pub(crate) trait Editable {
    fn verification(&self) -> &Verification;

    fn image(&self) -> &[u8];

    fn tables(&self) -> Vec<Table<'_>>;

    /// This game with `image` in place of its own, and the checksum mended if that is another.
    fn edited(&self, image: Vec<u8>) -> Self
    where
        Self: Sized;

    /// A copy of the image in which room can be taken.
    fn space(&self) -> Space<'_> {
        Space::new(self.image(), self.image().len(), None)
    }

    /// The offsets within records at which the image keeps something else, each with what that is.
    fn hidden_in_records(&self) -> BTreeMap<usize, &'static str> {
        BTreeMap::new()
    }

    /// The game's limits that this image is past, and `before` was not, or by less. `changed` has the edited rows.
    fn breaches(&self, _before: &Self, _changed: &BTreeSet<RowId>) -> Vec<Breach>
    where
        Self: Sized,
    {
        Vec::new()
    }

    /// What the game's menus call some fields, each with the field's key.
    fn menu_labels(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }
}

/// What came of applying edits.
pub(crate) struct Outcome<G> {
    pub game: G,
    /// What the author should know, such as that an edited record is shared by another row.
    pub notes: Vec<EditProblem>,
    pub changed: ChangedRows,
}

/// A copy of the game with `edits` applied. If anything is wrong with them, the error lists all of it.
pub(crate) fn apply<G: Editable>(before: &G, edits: &Edits) -> Result<Outcome<G>> {
    let mut problems = Problems::default();
    let names = Names::new(before.tables());
    let mut directory = Directory::new(&names, before.menu_labels());
    let (given, mut notes) = edits.given(&before.verification().source(), &directory, &mut problems);
    directory.learn(&given);
    let rows = rows::identify(&given, &directory, &mut problems);

    let mut plan = Plan::new(before, &directory, &rows, &mut problems);
    let mut stages = Stages::new(before, &directory, plan.written.rows());
    let mut game = before.edited(plan.written.over(before.image()));
    if !plan.regrown.is_empty() {
        game = game.edited(stages.grow(&game, std::mem::take(&mut plan.regrown), &mut problems));
    }
    // If a new row could not be added, going on would only add a problem for each edit that refers to it.
    if problems.count() > 0 && directory.has_more_rows_than(&Names::new(game.tables())) {
        return Err(problems.into_error());
    }
    for fields in plan.written_back_in_order(&names) {
        if let Some(image) = stages.write_back(&game, fields, &mut problems) {
            game = game.edited(image);
            stages.check_agreement(&game, &mut problems);
        }
    }
    plan.derived.values().for_each(|fields| derived::check(fields, before, &game, &mut problems));
    stages.changed.check_readable(before, &game, &mut problems);
    for Breach { row: (table, id), field, message, is_fatal } in game.breaches(before, &stages.changed.rows()) {
        let file = stages.changed.at(table, id).unwrap_or(problems::At::file(&edits.files[0].0).table(table).row(id));
        let at = file.field(field.unwrap_or_default());
        if is_fatal { problems.add(&at, message) } else { notes.push(at.says(message)) }
    }
    if problems.count() > 0 {
        return Err(problems.into_error());
    }

    notes.extend(edits.note_on_origin([&before.verification().md5, &game.verification().md5]));
    notes.extend(plan.written.shared_records(&names));
    notes.extend(stages.notes);
    Ok(Outcome { game, notes, changed: stages.changed })
}
