//! Write-back: applying a user's YAML to a copy of the image, changing only the bytes concerned.

mod derived;
mod editor;
mod file;
mod problems;
mod refs;
mod rewrite;
mod rows;
mod value;
mod written;

pub(super) use editor::{Edit, Editor, Fields, Rule, editable};
pub use file::Edits;
pub(super) use value::{bits_named, text_of};

use super::Lufia2;
use super::tables::Names;
use crate::table::Table;
use crate::{EditProblem, Result};
use problems::Problems;
use refs::Directory;
use rewrite::Rewriter;

/// A game with edits applied.
#[derive(Debug)]
#[non_exhaustive]
pub struct Edited {
    /// The changed game. Its verification describes the changed image, but keeps the release's name.
    pub game: Lufia2,
    /// What the author should know, such as that an edited record is shared by another row.
    pub notes: Vec<EditProblem>,
}

impl Lufia2 {
    /// A copy of the game with `edits` applied, and its header checksum mended if they changed a byte.
    ///
    /// If anything is wrong with them, [`Error::Edits`](crate::Error::Edits) lists all of it.
    ///
    /// ```
    /// use romdelve::games::lufia2::{Edits, Lufia2};
    /// let edits = Edits::from_yaml("tables: {monsters: [{id: 3, hp: 500}]}");
    /// let edited = Lufia2::demo()?.with_edits(&edits)?.game;
    /// assert_eq!(edited.monsters()?[3].hp, 500);
    /// # Ok::<(), romdelve::Error>(())
    /// ```
    pub fn with_edits(&self, edits: &Edits) -> Result<Edited> {
        let mut problems = Problems::default();
        let tables: Vec<&str> = self.tables().iter().map(Table::name).collect();
        let given = edits.rows(&self.verification.source(), &tables, &mut problems);
        let names = Names::new(self);
        let directory = Directory { names: &names, renamed: rows::renamed(&given, &names) };
        let rows = rows::identify(&given, &directory, &mut problems);

        let mut rewriter = Rewriter::new(&directory);
        let mut claims = Vec::new();
        for row in &rows {
            claims.extend(rewriter.edit(row, &mut problems));
        }
        let written = rewriter.finish();
        let game = written.apply_to(self);
        derived::check_claims(&claims, self, &game, &mut problems);
        written.check_readable(self, &game, &mut problems);
        problems.into_result()?;

        let mut notes = Vec::from_iter(edits.note_on_origin([&self.verification.md5, &game.verification.md5]));
        notes.extend(written.shared_records(&names));
        notes.extend(written.spoilt_pictures(self, &game));
        Ok(Edited { game, notes })
    }
}
