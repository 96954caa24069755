//! What a field's type does not say about it.

use schemars::Schema;
use schemars::transform::Transform;
use serde_json::Value;

/// The keywords under which rules stand in a JSON Schema. Validators pass over them.
pub(super) mod keyword {
    pub const AT_MOST: &str = "x-edits-at-most";
    pub const TABLE: &str = "x-refers-to";
    pub const TABLE_FIELD: &str = "x-refers-to-table-in";
    pub const NAME_OF: &str = "x-name-of";
    pub const KIND: &str = "x-kind";
    pub const ORDINAL: &str = "x-ordinal";
    pub const DERIVED: &str = "readOnly";
}

/// Written on a field as `#[schemars(transform = Rule::AtMost(31))]`. On a list or an option, it holds for the entries.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Rule<'a> {
    /// A number that is stored in fewer bits than its type has, or that the game expects to be no higher.
    AtMost(i64),
    /// A bare number that is the id of a row in this table.
    IdIn(&'a str),
    /// A [`Ref`](crate::table::Ref) to a row of this table.
    RefTo(&'a str),
    /// A ref to a row of whichever table this other field names.
    RefByField(&'a str),
    /// A name that only repeats that of the row with the same id in this table.
    NameOf(&'a str),
    Offset,
    Chance,
    Prose,
    Script,
    /// A field of a stored row that is not written back.
    Derived,
    /// A number that only counts rows, so that it changes when an earlier one is added.
    Ordinal,
}

impl Transform for Rule<'_> {
    fn transform(&mut self, schema: &mut Schema) {
        let (keyword, value): (&str, Value) = match *self {
            Self::AtMost(highest) => (keyword::AT_MOST, highest.into()),
            Self::IdIn(table) | Self::RefTo(table) => (keyword::TABLE, table.into()),
            Self::RefByField(key) => (keyword::TABLE_FIELD, key.into()),
            Self::NameOf(table) => (keyword::NAME_OF, table.into()),
            Self::Offset => (keyword::KIND, "offset".into()),
            Self::Chance => (keyword::KIND, "chance".into()),
            Self::Prose => (keyword::KIND, "prose".into()),
            Self::Script => (keyword::KIND, "script".into()),
            Self::Ordinal => (keyword::ORDINAL, true.into()),
            Self::Derived => (keyword::DERIVED, true.into()),
        };
        schema.insert(keyword.to_owned(), value);
    }
}
