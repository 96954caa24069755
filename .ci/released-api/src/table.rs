//! `romdelve::table`

use std::fmt::{Debug, Display};
use std::hash::Hash;

use romdelve::table::{Place, Ref, Rows, Table};
use romdelve::{Result, table};
use schemars::JsonSchema;
use serde::Serialize;

use crate::AutoTraits;

fn free_items() {
    const _: u32 = table::FORMAT_VERSION;
    let _: for<'a> fn(&str, &'a [Ref], &str) -> Result<&'a Ref> = table::find;
}

fn place() {
    implements! { Place: Clone + Debug + Eq + PartialEq + Serialize + AutoTraits }
    has_fields! { Place => address: String, offset: usize }
}

fn reference() {
    implements! { Ref:
        Clone + Debug + Default + Display + Eq + Hash + JsonSchema + Ord + PartialEq + PartialOrd + Serialize +
        AutoTraits
    }
    has_fields! { Ref => id: u16, name: String }
    fn new(id: u16, name: impl Into<String>) -> Ref {
        Ref::new(id, name)
    }
}

fn rows() {
    implements! { Rows: Debug + Serialize + Send + Sync + Unpin }
    let _: fn(&Rows) -> usize = Rows::count;
}

fn table<'a>() {
    implements! { Table<'a>: Debug + Unpin }
    let _: fn(&Table<'a>) -> &'static str = Table::name;
    let _: fn(&Table<'a>) -> Result<Rows> = Table::rows;
    let _: fn(&Table<'a>) -> Result<Option<Place>> = Table::place;
}
