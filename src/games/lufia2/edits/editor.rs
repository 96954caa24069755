//! Changing a field of a record to the value that a user gave for it.

use serde_json::{Map, Value};

use super::problems::MOST_PROBLEMS;
use super::refs::Directory;
use super::value::{list_of, unknown, whole_number, wrong_type};
use crate::games::lufia2::tables::Kind;

const LONGEST_LIST: usize = 255;

/// A field, or a whole record, that can take a value from YAML.
pub(in crate::games::lufia2) trait Edit {
    /// Takes the `given` value, or says what is wrong with it. Parts of it report through [`Editor::field`].
    fn edit(&mut self, given: &Value, editor: &mut Editor) -> Result<(), String>;
}

/// A struct whose fields can be edited by their keys.
pub(in crate::games::lufia2) trait Fields {
    fn keys(&self) -> &'static [&'static str];
    fn edit_fields(&mut self, given: &Map<String, Value>, editor: &mut Editor);
}

impl<T: Fields> Edit for T {
    fn edit(&mut self, given: &Value, editor: &mut Editor) -> Result<(), String> {
        let not_a_map = || wrong_type(given, &format!("a map; write {{{}: ...}}", self.keys().join(": ..., ")));
        let given = given.as_object().ok_or_else(not_a_map)?;
        self.edit_fields(given, editor);
        Ok(())
    }
}

/// What a field allows, beyond what its type does.
#[derive(Debug, Clone, Copy)]
pub(in crate::games::lufia2) enum Rule {
    Any,
    /// A number that is stored in fewer bits than its type has.
    AtMost(i64),
    /// The id of a row in the named table, whose ids start at the given number.
    RowOf(&'static str, i64),
    /// A ref.
    To(Kind),
}

/// The state of editing one row.
pub(in crate::games::lufia2) struct Editor<'a> {
    pub directory: &'a Directory<'a>,
    pub rule: Rule,
    /// Whether the value being edited did not exist before, so that it has no old parts to keep.
    pub is_new: bool,
    path: String,
    /// The row's keys that name no stored field.
    pub(super) other_keys: Vec<String>,
    /// Each problem, after the path of its field.
    pub(super) problems: Vec<(String, String)>,
}

impl<'a> Editor<'a> {
    pub(super) fn new(directory: &'a Directory<'a>) -> Self {
        Self { directory, rule: Rule::Any, is_new: false, path: String::new(), other_keys: vec![], problems: vec![] }
    }

    /// Edits one field of a struct, if a value is given for it.
    pub fn field(&mut self, key: &str, rule: Rule, field: &mut dyn Edit, given: &Map<String, Value>) {
        self.rule = rule;
        match given.get(key) {
            Some(given) => self.part(&[".", key], |editor| field.edit(given, editor)),
            None if self.is_new => self.part(&[".", key], |_| Err("it is missing, and has no old value".to_owned())),
            None => {}
        }
    }

    /// Deals with the keys that are not among a struct's `stored` ones. A row's own may be derived fields.
    pub fn other_keys(&mut self, stored: &[&str], given: &Map<String, Value>) {
        for key in given.keys().filter(|key| !stored.contains(&key.as_str())).take(MOST_PROBLEMS + 1) {
            if self.path.is_empty() {
                self.other_keys.push(key.clone());
            } else {
                self.part(&[".", key], |_| Err(unknown("key", key, stored)));
            }
        }
    }

    fn part(&mut self, step: &[&str], edit: impl FnOnce(&mut Self) -> Result<(), String>) {
        let length = self.path.len();
        self.path.extend(step.iter().copied());
        if let Err(problem) = edit(self) {
            self.problems.push((self.path.trim_start_matches('.').to_owned(), problem));
        }
        self.path.truncate(length);
    }

    fn element(&mut self, index: usize, element: &mut dyn Edit, given: &Value) {
        let rule = self.rule;
        self.part(&["[", &index.to_string(), "]"], |editor| element.edit(given, editor));
        self.rule = rule;
    }

    fn as_new<T>(&mut self, is_new: bool, edit: impl FnOnce(&mut Self) -> T) -> T {
        let was_new = self.is_new;
        self.is_new |= is_new;
        let result = edit(self);
        self.is_new = was_new;
        result
    }

    /// The number that is `given`, if it lies within the type's bounds and the field's rule.
    fn number(&self, given: &Value, (low, high): (i64, i64)) -> Result<i64, String> {
        let number = whole_number(given).ok_or_else(|| wrong_type(given, "a whole number"))?;
        let (low, high, of) = match self.rule {
            Rule::AtMost(high) => (low, high, String::new()),
            Rule::RowOf(table, first) => {
                (first, first + self.directory.rows_in(table) as i64 - 1, format!(", the ids in {table}"))
            }
            _ => (low, high, String::new()),
        };
        if (low..=high).contains(&number) {
            return Ok(number);
        }
        Err(format!("{number} is out of range; it must be from {low} to {high}{of}"))
    }
}

/// Implements [`Fields`] for a struct from its stored fields, each with any [`Rule`].
macro_rules! editable {
    ($record:ident { $($field:ident $(: $rule:expr)?),* $(,)? }) => {
        impl $crate::games::lufia2::edits::Fields for $record {
            fn keys(&self) -> &'static [&'static str] {
                &[$(stringify!($field)),*]
            }

            fn edit_fields(
                &mut self,
                given: &serde_json::Map<String, serde_json::Value>,
                editor: &mut $crate::games::lufia2::edits::Editor,
            ) {
                use $crate::games::lufia2::edits::Rule::*;
                $(editor.field(stringify!($field), None$(.or(Some($rule)))?.unwrap_or(Any), &mut self.$field, given);)*
                editor.other_keys(self.keys(), given);
            }
        }
    };
}

pub(in crate::games::lufia2) use editable;

macro_rules! editable_numbers {
    ($($int:ty),*) => {$(
        impl Edit for $int {
            fn edit(&mut self, given: &Value, editor: &mut Editor) -> Result<(), String> {
                // A value that the image holds is left alone, even if the rule would not allow it.
                if editor.is_new || whole_number(given) != Some((*self).into()) {
                    *self = editor.number(given, (<$int>::MIN.into(), <$int>::MAX.into()))? as $int;
                }
                Ok(())
            }
        }
    )*};
}
editable_numbers!(u8, u16, i16, u32);

impl<T: Edit + Default> Edit for Option<T> {
    fn edit(&mut self, given: &Value, editor: &mut Editor) -> Result<(), String> {
        if given.is_null() {
            *self = None;
            return Ok(());
        }
        editor.as_new(self.is_none(), |editor| self.get_or_insert_default().edit(given, editor))
    }
}

impl<T: Edit, const N: usize> Edit for [T; N] {
    fn edit(&mut self, given: &Value, editor: &mut Editor) -> Result<(), String> {
        let given = list_of(given)?;
        if given.len() != N {
            return Err(format!("the list has {} entries, and must have exactly {N}", given.len()));
        }
        (0..).zip(self).zip(given).for_each(|((index, element), given)| editor.element(index, element, given));
        Ok(())
    }
}

impl<T: Edit + Default> Edit for Vec<T> {
    fn edit(&mut self, given: &Value, editor: &mut Editor) -> Result<(), String> {
        let (given, old_length) = (list_of(given)?, self.len());
        if given.len() > old_length.max(LONGEST_LIST) {
            return Err(format!("the list has {} entries, far more than its space holds", given.len()));
        }
        self.resize_with(given.len(), T::default);
        for ((index, element), given) in (0..).zip(self).zip(given) {
            editor.as_new(index >= old_length, |editor| editor.element(index, element, given));
        }
        Ok(())
    }
}
