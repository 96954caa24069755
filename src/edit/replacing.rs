//! Changing a few lines of a listing: `{replace: LINES, with: LINES}`, or a list of those.

use serde_json::Value;

use super::value::script_line;
use crate::asm::{split_comment, split_label};
use crate::diagnostic::{a_few, quoted};
use crate::table::nearest;

const KEYS: [&str; 2] = ["replace", "with"];

pub(super) fn is_asked(given: &Value) -> bool {
    given.is_object() || given.get(0).is_some_and(|first| KEYS.iter().all(|key| first.get(key).is_some()))
}

/// The `old` listing with each replacement made in turn.
pub(super) fn apply(old: Option<&Value>, given: &Value) -> Result<Value, String> {
    let mut listing = lines_in(old.ok_or("there is no script here yet, so give all of its lines")?)?;
    for replacement in given.as_array().map_or(std::slice::from_ref(given), Vec::as_slice) {
        let has_both =
            replacement.as_object().is_some_and(|map| map.len() == 2 && KEYS.iter().all(|&key| map.contains_key(key)));
        if !has_both {
            return Err("give a list of lines, or `{replace: LINES, with: LINES}`".to_owned());
        }
        let [wanted, new] = KEYS.map(|key| lines_in(&replacement[key]));
        let (wanted, new) = (wanted?, new?);
        let start = place_of(&wanted, &listing)?;
        // Jumps to the lines that go lead to those that come, unless these have that label themselves.
        let label_of = |line: &String| split_label(line).0.map(str::to_lowercase);
        let lost = listing[start..start + wanted.len()].iter().filter_map(label_of);
        let labels = lost.filter(|label| new.iter().all(|line| label_of(line).as_ref() != Some(label)));
        let labels = Vec::from_iter(labels.map(|label| format!("{label}:")));
        listing.splice(start..start + wanted.len(), labels.into_iter().chain(new));
    }
    Ok(listing.into())
}

fn lines_in(given: &Value) -> Result<Vec<String>, String> {
    match given {
        Value::Null => Ok(Vec::new()),
        Value::Array(lines) => lines.iter().map(script_line).collect(),
        line => Ok(vec![script_line(line)?]),
    }
}

/// Where the `wanted` lines begin. They must be there just once.
fn place_of(wanted: &[String], listing: &[String]) -> Result<usize, String> {
    let first = wanted.first().ok_or("`replace` needs a line")?;
    let fits = |&start: &usize| {
        wanted.iter().enumerate().all(|(at, line)| listing.get(start + at).is_some_and(|old| is_same_line(line, old)))
    };
    match Vec::from_iter((0..listing.len()).filter(fits))[..] {
        [only] => Ok(only),
        [] => {
            let missing = wanted.iter().find(|line| !listing.iter().any(|old| is_same_line(line, old)));
            let Some(missing) = missing else {
                return Err("the lines to replace do not follow one another".to_owned());
            };
            let near = nearest(listing, missing, |line| line).into_iter().take(2).map(|line| quoted(line));
            Err(format!("the script has no line {}; the nearest are {}", quoted(missing), a_few(near)))
        }
        ref starts => {
            let numbers = a_few(starts.iter().map(|start| start + 1));
            Err(format!("{} is at lines {numbers}; add the line before or after it to both lists", quoted(first)))
        }
    }
}

/// Comments, letter case and spacing do not count, nor does a label unless the `wanted` line has one.
fn is_same_line(wanted: &str, old: &str) -> bool {
    let words = |line: &str| Vec::from_iter(split_comment(line).0.split_whitespace().map(str::to_lowercase));
    words(wanted) == words(if split_label(wanted).0.is_some() { old } else { split_label(old).1 })
}
