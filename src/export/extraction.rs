//! Reading many tables, of which some may be damaged.

use crate::Error;
use crate::table::{Rows, Table};

/// What came of reading some tables.
///
/// ```
/// use romdelve::export::Extraction;
/// let game = romdelve::Dump::demo().open(romdelve::Trust::KnownOnly)?;
/// let extraction = Extraction::of_all(game.tables());
/// assert!(extraction.damaged.is_empty() && extraction.warnings.is_empty());
/// # Ok::<(), romdelve::Error>(())
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Extraction<'game> {
    /// The tables that could be read, each with its rows.
    pub tables: Vec<(Table<'game>, Rows)>,
    /// The tables that could not, each with the cause. To go on without them is the caller's choice.
    pub damaged: Vec<(&'static str, Error)>,
    /// What is missing although the image counts as sound: tables that were left out, and keys that are null.
    pub warnings: Vec<String>,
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
        for table in tables {
            let name = table.name();
            match table.rows() {
                Ok(rows) => {
                    extraction.warnings.extend(table.warnings().iter().map(|warning| format!("{name}: {warning}")));
                    extraction.tables.push((table, rows));
                }
                Err(error) if may_lack(&table, &error) => extraction.warnings.push(left_out(name, &error)),
                Err(error) => extraction.damaged.push((name, error)),
            }
        }
        extraction
    }

    /// Goes on without the damaged tables, with a warning for each, unless that would leave none.
    pub fn skip_damaged(&mut self) {
        if !self.tables.is_empty() {
            self.warnings.extend(self.damaged.drain(..).map(|(name, error)| left_out(name, &error)));
        }
    }
}

fn left_out(table: &str, cause: &Error) -> String {
    format!("left out {table}: {cause}")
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
        assert_eq!(all.warnings, ["items: x is null", "left out maps: broken"]);
        assert!(all.damaged.is_empty());
        let mut chosen = Extraction::of_chosen(tables());
        assert_eq!(chosen.damaged[0].0, "maps");
        chosen.skip_damaged();
        assert_eq!((chosen.warnings, chosen.damaged.len()), (all.warnings, 0));
    }
}
