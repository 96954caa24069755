use std::sync::Arc;

use serde_json::json;

use super::*;
use crate::table::{Description, Field, Rows, Shape};
use crate::{Dump, Trust};

type Table = (&'static str, Vec<(&'static str, Shape)>, Value);

/// The SQL of tables that have an `id`, then these fields, and this one row.
fn sql<const N: usize>(tables: [Table; N]) -> String {
    let tables = tables.map(|(name, fields, row)| {
        let shape = record([vec![("id", number())], fields].concat());
        (name, Rows::new(Description::Given(Arc::new(shape)), vec![row]))
    });
    to_sql(&Document::new(&Dump::demo().open(Trust::KnownOnly).unwrap(), tables)).unwrap()
}

fn number() -> Shape {
    Shape::Number(0..=255)
}

fn record(fields: Vec<(&str, Shape)>) -> Shape {
    Shape::Record(fields.into_iter().map(|(key, shape)| Field::new(key, shape)).collect())
}

fn list(of: Shape) -> Shape {
    Shape::List { of: Box::new(of), length: None }
}

#[track_caller]
fn assert_has(sql: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(sql.contains(part), "{part} is not in:\n{sql}"));
}

#[test]
fn a_list_within_a_list_has_a_table_with_both_positions() {
    let wave = record(vec![("size", number()), ("foes", list(Shape::Ref("foes".into())))]);
    let row = json!({"id": 7, "waves": [{"size": 1, "foes": []}, {"size": 2, "foes": [{"id": 3, "name": "Bat"}]}]});
    assert_has(
        &sql([("rooms", vec![("waves", list(wave))], row)]),
        &[
            r#"INSERT INTO "rooms_waves" VALUES (7, 1, 2);"#,
            r#"INSERT INTO "rooms_waves_foes" VALUES (7, 1, 0, 3, 'Bat');"#,
            r#"PRIMARY KEY ("id", "waves_position", "position")"#,
            r#"FOREIGN KEY ("id", "waves_position") REFERENCES "rooms_waves" ("id", "position")"#,
            r#""ref_id" INTEGER NOT NULL"#,
        ],
    );
}

#[test]
fn a_null_list_is_told_from_an_empty_one() {
    let fields = ["none", "empty"].map(|key| (key, Shape::Optional(Box::new(Shape::Script)))).into();
    let sql = sql([("foes", fields, json!({"id": 0, "none": null, "empty": []}))]);
    assert_has(&sql, &[r#""none_count" INTEGER,"#, r#"INSERT INTO "foes" VALUES (0, NULL, 0);"#]);
}

#[test]
fn a_foreign_key_is_declared_only_where_it_holds() {
    let foes =
        |id| ("foes", vec![("drop", Shape::Ref("items".into()))], json!({"id": 0, "drop": {"id": id, "name": ""}}));
    let items = || ("items", Vec::new(), json!({"id": 4}));
    assert_has(&sql([foes(4), items()]), &[r#"FOREIGN KEY ("drop_id") REFERENCES "items" ("id")"#]);
    assert!(!sql([foes(4)]).contains("FOREIGN KEY"));
    let dangling = sql([foes(5), items()]);
    assert!(!dangling.contains("FOREIGN KEY") && dangling.contains("items has no row 5"), "{dangling}");
}

#[test]
fn names_that_would_clash_or_are_reserved_are_changed() {
    let fields = vec![("ID", number()), ("b", list(record(vec![("position", number())])))];
    let sql = sql([
        ("a", fields, json!({"id": 0, "ID": 1, "b": []})),
        ("a_b", Vec::new(), json!({"id": 0})),
        ("sqlite_x", Vec::new(), json!({"id": 0})),
    ]);
    assert_has(
        &sql,
        &[r#""ID_2" INTEGER"#, r#"TABLE "a_b_2""#, r#""position_2""#, r#"INTO "a_b" "#, r#"TABLE "_sqlite_x""#],
    );
}

#[test]
fn text_stays_text() {
    let written = ["it's", "007", "a\nb", "\x1B\0"].map(quoting::text);
    assert_eq!(written, ["'it''s'", "'007'", "'a\nb'", "CAST(X'1b00' AS TEXT)"]);
    assert_eq!((quoting::name("a\"b"), quoting::comment("a\nDROP")), ("\"a\"\"b\"".into(), "-- a DROP\n".into()));
}
