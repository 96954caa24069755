//! Which field each heading means.

use csv::StringRecord;

use crate::edit::added::LIKE;
use crate::edit::suggestion::unknown_field;
use crate::edit::value::quoted;
use crate::table::{Shape, plain_name};

const MOST_COLUMNS: usize = 2000;
/// A heading that starts with this is the user's own.
const REMARK: char = '#';

/// The keys that lead from a row to one of its values, through any lists.
#[derive(PartialEq, Eq)]
pub(super) struct Column(Vec<String>);

impl Column {
    pub fn keys(&self) -> Vec<&str> {
        self.0.iter().map(String::as_str).collect()
    }
}

/// A column for each heading up to the last, or `None` for one that is blank or a remark; or else all that is wrong.
pub(super) fn read(
    headings: &StringRecord,
    row: &Shape,
    menu_labels: &[(&str, &str)],
) -> Result<Vec<Option<Column>>, Vec<String>> {
    let last = headings.iter().enumerate().filter(|(_, heading)| !heading.trim().is_empty()).last();
    let count = last.map_or(0, |(index, _)| index + 1);
    if count > MOST_COLUMNS {
        return Err(vec![format!("it has {count} columns, and the limit is {MOST_COLUMNS}")]);
    }
    let (mut columns, mut problems) = (Vec::new(), Vec::new());
    for heading in headings.iter().take(count).map(str::trim) {
        if heading.is_empty() || heading.starts_with(REMARK) {
            columns.push(None);
            continue;
        }
        let is_like = plain_name(heading) == LIKE && row.field(LIKE).is_none();
        let keys = if is_like { Ok(vec![LIKE.to_owned()]) } else { keys(row, heading, menu_labels) };
        match keys.map(|keys| Some(Column(keys))) {
            Ok(column) if columns.contains(&column) => {
                problems.push(format!("there are two columns {}; keep one", quoted(heading)));
            }
            Ok(column) => columns.push(column),
            Err(problem) => {
                problems.push(format!("{problem} (a column of your own needs a {REMARK} before its heading)"))
            }
        }
    }
    if problems.is_empty() { Ok(columns) } else { Err(problems) }
}

/// The keys that `heading` spells, as the table has them.
fn keys(shape: &Shape, heading: &str, menu_labels: &[(&str, &str)]) -> Result<Vec<String>, String> {
    let known = match shape.required() {
        Shape::List { of, .. } => return keys(of, heading, menu_labels),
        Shape::Map(_) | Shape::Any => return Ok(heading.split('.').map(plain_name).collect()),
        _ if shape.is_ref() => vec!["id", "name"],
        _ => shape.keys(),
    };
    let (first, rest) = heading.split_once('.').map_or((heading, None), |(first, rest)| (first, Some(rest)));
    let exact = known.iter().find(|key| **key == first);
    let key = match exact.or_else(|| known.iter().find(|key| plain_name(key) == plain_name(first))) {
        Some(key) => key,
        None if known.is_empty() => {
            return Err(format!("a column ends in {}, but its field has no parts", quoted(first)));
        }
        None => return Err(unknown_field("column", first, &known, menu_labels)),
    };
    let part = if shape.is_ref() { &Shape::Text } else { shape.part(key) };
    let inner = rest.map_or(Ok(Vec::new()), |rest| keys(part, rest, menu_labels))?;
    Ok(std::iter::once((*key).to_owned()).chain(inner).collect())
}
