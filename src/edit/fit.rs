//! Whether an edited row fits the place of the old one.

use std::collections::BTreeMap;

use serde_json::Value;

use super::field::FieldEdit;
use super::problems::{At, Problems};
use crate::table::{Draft, Piece, Store};

/// Why a row cannot be written where it is.
#[derive(Debug, thiserror::Error)]
pub(super) enum Misfit {
    /// It could be written elsewhere.
    #[error("{0}")]
    NoRoom(String),
    /// More room would not help.
    #[error("{0}")]
    Unstorable(String),
}

/// A stored row's place, and what was there before the edits.
pub(super) struct Target<'a> {
    pub store: &'a dyn Store,
    pub index: usize,
    pub old_pieces: Vec<Piece>,
    pub image: &'a [u8],
    /// As [`Editable::hidden_in_records`](super::Editable::hidden_in_records).
    pub hidden: &'a BTreeMap<usize, &'static str>,
}

impl Target<'_> {
    /// The pieces of `draft` that have changed, if they can take the place of the old ones.
    pub fn changed_pieces(&self, draft: &dyn Draft) -> Result<Vec<Piece>, Misfit> {
        let may_shrink = self.store.may_shrink();
        let new_pieces = draft.pieces().map_err(Misfit::Unstorable)?;
        let mut changed = Vec::new();
        for (old, new) in self.old_pieces.iter().zip(new_pieces).filter(|(old, new)| *old != new) {
            let (space, size) = (old.bytes.len(), new.bytes.len());
            if size > space || (size < space && !may_shrink) {
                let (limit, cure) =
                    if may_shrink { ("room for", "shorten it") } else { ("to fill exactly", "keep its length") };
                return Err(Misfit::NoRoom(format!(
                    "the row would take {size} bytes, but has {limit} {space}; it would need moving, which this \
                     table's rows cannot, so {cure}"
                )));
            }
            if let Some(what) = new.changes_to(self.image).find_map(|offset| self.hidden.get(&offset)) {
                let problem = format!("it would overwrite {what} that this hack keeps there; make it shorter");
                return Err(Misfit::Unstorable(problem));
            }
            changed.push(new);
        }
        Ok(changed)
    }

    /// Reports a whole row's `misfit` under each of the `changes` that causes one by itself, or else under the `row`.
    pub fn blame(&self, misfit: &Misfit, changes: &[FieldEdit<Value>], row: &At, problems: &mut Problems) {
        let earlier_problems = problems.count();
        for change in changes {
            let Ok(mut draft) = self.store.draft(self.index) else { continue };
            let set = draft.set(&change.field.key, &change.value).map_err(Misfit::Unstorable);
            match set.and_then(|()| self.changed_pieces(draft.as_ref())) {
                Err(Misfit::NoRoom(_)) if self.store.can_grow() => {}
                Err(misfit) => problems.add(&change.at_field(), misfit),
                Ok(_) => {}
            }
        }
        if problems.count() == earlier_problems {
            problems.add(row, misfit);
        }
    }
}
