//! `romdelve::diff`

use std::fmt::{Debug, Display};

use romdelve::diff::{Change, Diff, RowNote, RowStatus, Section, Side, Unreadable};
use romdelve::{Game, Result, Source};
use serde::Serialize;
use serde_json::Value;

use crate::AutoTraits;

fn change() {
    implements! { Change: Clone + Debug + PartialEq + Serialize + AutoTraits }
    has_fields! { Change =>
        table: &'static str, id: u64, name: Option<String>, field: Option<String>, old: Value, new: Value
    }
}

fn diff() {
    implements! { Diff: Clone + Debug + PartialEq + Serialize + AutoTraits }
    has_fields! { Diff =>
        old: Source, new: Source, differing_bytes: usize, unreadable: Vec<Unreadable>, changes: Vec<Change>
    }
    let _: fn(&Diff) -> Vec<Section> = Diff::notes;
    let _: fn(&Game, &Game, &[&str]) -> Result<Diff> = Diff::between;
}

fn row_note() {
    implements! { RowNote: Clone + Debug + Eq + PartialEq + AutoTraits }
    has_fields! { RowNote => id: u64, label: String, status: RowStatus, phrases: Vec<String> }
}

fn row_status() {
    implements! { RowStatus: Clone + Copy + Debug + Eq + PartialEq + AutoTraits }
    is_numbered! { RowStatus => Changed = 0, Added = 1, Removed = 2 }
    let _ = |it: RowStatus| match it {
        RowStatus::Changed | RowStatus::Added | RowStatus::Removed => {}
    };
}

fn section() {
    implements! { Section: Clone + Debug + Eq + PartialEq + AutoTraits }
    has_fields! { Section => rows: Vec<RowNote>, minor_rows: usize }
    let _: fn(&Section) -> String = Section::summary;
}

fn side() {
    implements! { Side: Clone + Copy + Debug + Display + Eq + PartialEq + Serialize + AutoTraits }
    is_numbered! { Side => Old = 0, New = 1 }
    let _ = |it: Side| match it {
        Side::Old | Side::New => {}
    };
}

fn unreadable() {
    implements! { Unreadable: Clone + Debug + Eq + PartialEq + Serialize + AutoTraits }
    has_fields! { Unreadable => table: &'static str, side: Side, problem: String }
}
