//! A value as the text of a spreadsheet's cell, for writing CSV and for reading it back.

use serde_json::Value;

use super::Ref;

/// What joins a list's entries within a cell, from the outermost list inwards.
const SEPARATORS: [&str; 3] = ["; ", ", ", " "];
/// Spreadsheets run a cell that begins with one of these.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
/// What keeps them from doing so.
const GUARD: char = '\'';

/// The part of `value` that the keys of `path` lead to, through any lists. `value` itself lies within `depth` lists.
pub(crate) fn text(value: &Value, path: &[&str], depth: usize) -> String {
    match (value, path) {
        (Value::Null, _) => String::new(),
        (Value::Array(entries), _) => {
            entries.iter().map(|entry| text(entry, path, depth + 1)).collect::<Vec<_>>().join(separator(depth))
        }
        (Value::Object(_), [key, rest @ ..]) => text(&value[key], rest, depth),
        (Value::String(text), _) => text.clone(),
        _ => Ref::from_value(value).map_or_else(|| value.to_string(), |reference| reference.to_string()),
    }
}

fn separator(depth: usize) -> &'static str {
    SEPARATORS[depth.min(SEPARATORS.len() - 1)]
}

/// The entries in the text of a list that lies within `depth` others. People leave out the space after a separator.
pub(crate) fn entries(text: &str, depth: usize) -> impl Iterator<Item = &str> {
    text.split(&separator(depth)[..1]).map(str::trim)
}

/// The lines in the text of a script, which end at `; ` or at a line break, though not within quotes. A `;` with a
/// space before it starts a comment, and not a line.
pub(crate) fn script_lines(text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let (mut start, mut is_quoted, mut is_comment) = (0, false, false);
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        let is_separator = text[at..].starts_with(SEPARATORS[0]) && !text[..at].ends_with(' ');
        match character {
            '\\' if is_quoted => drop(characters.next()),
            '"' if !is_comment => is_quoted = !is_quoted,
            _ if is_quoted => {}
            _ if is_separator || character == '\n' => {
                lines.push(text[start..at].trim());
                (start, is_comment) = (at + 1, false);
            }
            ';' => is_comment = true,
            _ => {}
        }
    }
    lines.push(text[start..].trim());
    lines
}

/// The cell with a `'` before it, if a spreadsheet would run it as a formula.
pub(crate) fn guarded(cell: &str) -> String {
    let is_negative_number = cell.starts_with('-') && serde_json::from_str::<f64>(cell).is_ok();
    if would_run(cell) && !is_negative_number { format!("{GUARD}{cell}") } else { cell.to_owned() }
}

/// Undoes [`guarded`].
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix(GUARD).filter(|rest| would_run(rest)).unwrap_or(cell)
}

fn would_run(cell: &str) -> bool {
    cell.trim_start().starts_with(FORMULA_STARTS) || cell.starts_with(['\t', '\r'])
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn no_text_is_left_as_a_formula_and_the_guard_comes_off_again() {
        for text in ["=1+1", "+A1", "-A1", "-inf", "-1; -2", "@SUM(A1)", " =A1", "\tx"] {
            assert_eq!(guarded(text), format!("'{text}"));
            assert_eq!(unguarded(&guarded(text)), text);
        }
        assert_eq!(["-1.5", "a=b"].map(guarded), ["-1.5", "a=b"]);
        assert_eq!(unguarded("'Tis"), "'Tis");
    }

    #[test]
    fn a_script_splits_into_its_lines_and_not_at_its_comments() {
        let lines = ["L1: cast 1 ; Bolt", r#"say "a\; b \"; c" end"#, "shop 2 ; 5\" nail", "end"];
        assert_eq!(script_lines(&text(&json!(lines), &[], 0)), lines);
        assert_eq!(script_lines(&lines.join("\n")), lines);
    }
}
