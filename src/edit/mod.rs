//! Edits: turning a user's files into a changed copy of an image, in which only what was edited differs.
//!
//! 1. `load` reads the files, and `base` finds the image that each was exported from.
//! 2. `changes` compares each file with its base. The later stages see only what differs.
//! 3. `apply` writes those changes.
//! 4. `check` reads the result back, and holds it to the game's limits.

mod apply;
mod base;
mod between;
mod changes;
mod check;
mod document;
mod image;
mod load;
mod new_rows;
mod replacing;
pub(crate) mod sheet;
mod value;

pub(crate) use apply::Build;
pub(crate) use base::InHand;
pub(crate) use between::{RowDifference, check_step, differences_between, tally_between};
pub use check::{Edited, Tally};
pub(crate) use image::{Editable, EditedRows};
pub use load::Edits;

use crate::diagnostic::Diagnostics;

impl<'a, G: Editable> Build<'a, G> {
    /// Runs all the stages but the check, on the last of the `images`' steps. Diagnostics are kept for that to report.
    pub fn of(edits: &'a Edits, images: &InHand<'a, G>) -> Self {
        let problems = Diagnostics::default();
        let mut bases = images.open();
        let mut given = edits.load(&bases, &problems);
        new_rows::number(&mut given, &bases);
        new_rows::announce(&given, &edits.labels, &mut bases);
        let changes = changes::find(&given, &bases, &problems);
        Self::apply(images.target(), changes, problems)
    }
}
