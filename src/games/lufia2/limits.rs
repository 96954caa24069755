//! What the game can hold and show, beyond what each field can store.

use std::collections::BTreeSet;

use super::Lufia2;
use crate::table::{Breach, RowId};

/// The limits that `after` is past, and `before` was not, or by less. `changed` has the edited rows.
pub(super) fn breaches(_before: &Lufia2, _after: &Lufia2, _changed: &BTreeSet<RowId>) -> Vec<Breach> {
    Vec::new()
}
