//! Tables as statements for SQLite, with keys, foreign keys, and a table for each list.

mod layout;
mod quoting;
mod table;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde_json::Value;

use super::Document;
use crate::Result;
use layout::{Relation, Taken};
use table::{Filled, Target};

/// SQLite keeps the names that start so for itself.
const RESERVED: &str = "sqlite_";

/// The tables of `document` as one transaction that `sqlite3` loads, with foreign keys on or off.
///
/// A column gets a foreign key if the table that it refers to is in `document`, with every row that it names.
///
/// ```
/// use romdelve::{Dump, Trust, export};
/// let game = Dump::demo().open(Trust::KnownOnly)?;
/// let sql = export::to_sql(&export::Document::extract(&game, &game.choose_tables(&["shops", "items"])?)?)?;
/// assert!(sql.contains(r#"CREATE TABLE "shops_weapons""#));
/// # Ok::<(), romdelve::Error>(())
/// ```
pub fn to_sql(document: &Document) -> Result<String> {
    // The game's tables get their names first, so that a list cannot take one.
    let mut taken = Taken::default();
    let names: Vec<String> = document.tables().map(|(name, _)| taken.claim(&unreserved(name))).collect();
    let relations: Vec<Relation> =
        document.tables().zip(names).map(|((_, rows), name)| Relation::of(name, &rows.shape(), &mut taken)).collect();

    let (mut tables, mut targets) = (Vec::new(), BTreeMap::new());
    for ((name, rows), relation) in document.tables().zip(&relations) {
        let (mut table, mut target) = (Filled::new(relation), Target::new(relation));
        for row in rows.values() {
            let row: Value = row?;
            table.insert(&quoting::value(&row["id"]), &row);
            target.ids.extend(row["id"].as_i64());
        }
        tables.push(table);
        targets.insert(name, target);
    }

    let source = &document.source;
    let mut sql = quoting::comment(&format!("romdelve: {} {}, MD5 {}", source.game, source.release, source.md5));
    sql += "BEGIN;\n";
    // A row cannot be inserted until each table that it refers to exists.
    tables.iter().for_each(|table| table.write_definitions(None, &targets, &mut sql));
    for view in document.views.iter().filter(|view| view.tables.iter().all(|table| targets.contains_key(table))) {
        sql.extend(["\n", view.sql]);
    }
    tables.into_iter().for_each(|table| table.write_rows(&mut sql));
    Ok(sql + "COMMIT;\n")
}

/// A list's table is named after its own, so `sqlite` would lead to a reserved name too.
fn unreserved(name: &str) -> String {
    if format!("{name}_").to_lowercase().starts_with(RESERVED) { format!("_{name}") } else { name.to_owned() }
}
