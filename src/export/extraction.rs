//! Reading many tables, of which some may be damaged.

use rayon::prelude::*;

use crate::table::{Rows, Table};
use crate::{Diagnostic, Error};

/// What came of reading some tables.
///
/// ```
/// use romdelve::export::Extraction;
/// let game = romdelve::Dump::demo().open(romdelve::Trust::KnownOnly)?;
/// let extraction = Extraction::of_all(game.tables());
/// assert!(extraction.damaged.is_empty() && extraction.left_out.is_empty());
/// # Ok::<(), romdelve::Error>(())
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Extraction<'game> {
    /// The tables that could be read, each with its rows.
    pub tables: Vec<(Table<'game>, Rows)>,
    /// The tables that could not, each with the cause. To go on without them is the caller's choice.
    pub damaged: Vec<(&'static str, Error)>,
    /// The tables that are missing although the image counts as sound.
    pub left_out: Vec<Diagnostic>,
    /// The keys that are null because this image cannot give them.
    pub gaps: Vec<Diagnostic>,
}

impl<'game> Extraction<'game> {
    /// Reads tables that were asked for by name, so that each one that cannot be read counts as damaged.
    pub fn of_chosen(tables: Vec<Table<'game>>) -> Self {
        Self::read(tables, |_, _| false)
    }

    /// Reads all of a game's tables. One that a sound image may lack is left out with a warning.
    pub fn of_all(tables: Vec<Table<'game>>) -> Self {
        // A hack's own code is no damage: a table derived by the built-in rules just does not apply.
        Self::read(tables, |table, error| {
            table.reader.is_optional() || matches!(error, Error::UnknownCode { .. } | Error::ChangedCode { .. })
        })
    }

    fn read(tables: Vec<Table<'game>>, may_lack: fn(&Table, &Error) -> bool) -> Self {
        let mut extraction = Self::default();
        let read: Vec<_> = tables.par_iter().with_max_len(1).map(|table| (table.rows(), table.warnings())).collect();
        for (table, (rows, warnings)) in tables.into_iter().zip(read) {
            let name = table.name();
            match rows {
                Ok(rows) => {
                    extraction.gaps.extend(warnings.iter().map(|warning| Diagnostic::about(name, warning)));
                    extraction.tables.push((table, rows));
                }
                Err(error) if may_lack(&table, &error) => extraction.left_out.push(Diagnostic::about(name, error)),
                Err(error) => extraction.damaged.push((name, error)),
            }
        }
        extraction
    }

    /// Goes on without the damaged tables, with a warning for each, unless that would leave none.
    pub fn skip_damaged(&mut self) {
        if !self.tables.is_empty() {
            self.left_out.extend(self.damaged.drain(..).map(|(name, error)| Diagnostic::about(name, error)));
        }
    }
}

#[cfg(test)]
mod tests {
    use schemars::JsonSchema;
    use serde::Serialize;

    use super::*;
    use crate::Result;
    use crate::table::Row;

    /// A table that can be read if its game is `true`.
    #[derive(Serialize, JsonSchema)]
    struct Sample<const IS_OPTIONAL: bool>;

    impl<const IS_OPTIONAL: bool> Row for Sample<IS_OPTIONAL> {
        type Game = bool;
        const TABLE: &'static str = if IS_OPTIONAL { "maps" } else { "items" };
        const OPTIONAL: bool = IS_OPTIONAL;

        fn read_all(is_sound: &bool) -> Result<Vec<Self>> {
            is_sound.then(Vec::new).ok_or_else(|| Error::format("broken"))
        }

        fn warnings(_: &bool) -> Vec<String> {
            vec!["x is null".to_owned()]
        }
    }

    #[test]
    fn a_damaged_optional_table_is_only_a_warning_unless_it_was_asked_for() {
        let tables = || vec![Table::of::<Sample<false>>(&true), Table::of::<Sample<true>>(&false)];
        let all = Extraction::of_all(tables());
        assert_eq!(all.gaps, [Diagnostic::about("items", "x is null")]);
        assert_eq!(all.left_out, [Diagnostic::about("maps", "broken")]);
        assert!(all.damaged.is_empty());
        let mut chosen = Extraction::of_chosen(tables());
        assert_eq!(chosen.damaged[0].0, "maps");
        chosen.skip_damaged();
        assert_eq!((chosen.gaps, chosen.left_out, chosen.damaged.len()), (all.gaps, all.left_out, 0));
    }
}
