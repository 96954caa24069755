//! Reading a user's file, within limits on its size and its depth.

use std::borrow::Cow;
use std::fmt;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{mistakes, screen, value};
use crate::{Error, Result, input};

/// The limit for a user's YAML file.
pub(crate) const LIMIT: u64 = 16 << 20;

/// Reads a user's file as plain data. Keys become strings, and an empty file is null.
///
/// A key given again is kept with [`REPEATED`](super::REPEATED) before it, for the caller to refuse by name.
pub(crate) fn read_marking_repeats(file: &[u8]) -> Result<Value> {
    let text = &text_of(file)?;
    value::parse(text).map_err(unparsable(text))
}

/// Reads a user's file as a struct, with the key and line of any fault in the error.
///
/// Structs refuse duplicate keys, and unknown ones if marked `deny_unknown_fields`. Maps do not, so for
/// those use [`read_marking_repeats`].
pub(crate) fn read<T: DeserializeOwned>(file: &[u8]) -> Result<T> {
    let text = &text_of(file)?;
    // Only an alias can make the data larger than its text.
    if text.contains('*') {
        value::parse(text).map_err(unparsable(text))?;
    }
    serde_yaml::from_str(text).map_err(unparsable(text))
}

pub(super) fn text_of(file: &[u8]) -> Result<Cow<'_, str>> {
    if file.len() as u64 > LIMIT {
        return Err(Error::too_large("the YAML", LIMIT));
    }
    let text = input::text(file)?;
    screen::check(&text).map_err(unreadable)?;
    Ok(text)
}

fn unparsable(text: &str) -> impl Fn(serde_yaml::Error) -> Error {
    |error| unreadable(mistakes::explain(&error, text, error.location().map_or(0, |place| place.line())))
}

pub(super) fn unreadable(cause: impl fmt::Display) -> Error {
    // A message quotes the value at fault, which in a file of prose is the whole file. Its line comes last.
    let mut cause = cause.to_string();
    if cause.len() > 1000 {
        cause.replace_range(cause.floor_char_boundary(100)..cause.floor_char_boundary(cause.len() - 300), "...");
    }
    Error::format(format!("the YAML cannot be read: {cause}; correct it and try again"))
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::json;

    use super::*;

    const SAMPLE: &str = "format: 1\nrows:\n  - &bat {name: No, hp: 0x10, tags: [a, 'b']}\n  - *bat # again\n";

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Typed {
        hp: u8,
        #[serde(default)]
        rows: Vec<Vec<u8>>,
    }

    fn refusal(text: impl AsRef<[u8]>) -> String {
        read_marking_repeats(text.as_ref()).unwrap_err().to_string()
    }

    #[test]
    fn a_bom_and_crlf_change_nothing() {
        let bat = json!({"name": "No", "hp": 16, "tags": ["a", "b"]});
        for text in [SAMPLE.to_owned(), format!("\u{FEFF}---\n{SAMPLE}").replace('\n', "\r\n")] {
            assert_eq!(read_marking_repeats(text.as_bytes()).unwrap(), json!({"format": 1, "rows": [bat, bat]}));
        }
        assert_eq!(read_marking_repeats(b"# nothing\n").unwrap(), Value::Null);
    }

    #[test]
    fn each_fault_is_named() {
        assert!(refusal("a: !Tag 1").contains("no !tag"));
        assert!(refusal("a: .nan").contains("finite"));
        assert!(refusal(b"a: \xE9").contains("UTF-8"));
        assert!(refusal(" ".repeat((16 << 20) + 1)).contains("16 MiB"));
    }

    #[test]
    fn a_struct_names_the_key_and_line_at_fault() {
        assert_eq!(read::<Typed>("\u{FEFF}hp: 7".as_bytes()).unwrap(), Typed { hp: 7, rows: Vec::new() });
        for (text, cause) in [("hp: 1\nph: 2", "`ph`"), ("hp: 1\nhp: 2", "duplicate"), ("\nhp: 256", "line 2")] {
            assert!(read::<Typed>(text.as_bytes()).unwrap_err().to_string().contains(cause), "{text}");
        }
    }

    #[test]
    fn flat_and_long_string_alias_bombs_are_refused() {
        let flat = format!("hp: 1\nrows: [&a [{}], {}]", "0,".repeat(2000), "*a,".repeat(2000));
        assert!(read::<Typed>(flat.as_bytes()).unwrap_err().to_string().contains("aliases"));
        assert!(refusal(format!("[&a {}, {}]", "x".repeat(100_000), "*a,".repeat(2000))).contains("aliases"));
    }

    #[test]
    fn entries_are_refused_just_past_their_limit() {
        let list = |count: usize| format!("[{}0] # ,,", "0,".repeat(count - 1));
        assert!(screen::check(&list(500_000)).is_ok());
        assert!(refusal(list(500_001)).contains("more than 500000 entries"));
    }

    #[test]
    fn the_usual_mistakes_are_named_with_their_line() {
        for (text, cause) in [
            ("a:\n\tb: 1\n", "line 2 is indented with a tab"),
            ("a: 1 # & and * have it scanned\nb:\n\tc: 1\n", "line 3 is indented with a tab"),
            ("```yaml\na: 1\n```\n", "line 1 is a Markdown fence"),
            ("a:\u{A0}1\nb: 2\n", "line 1 has a no-break space"),
            ("a: 1\n---\nb: 2\n", "second document"),
        ] {
            assert!(refusal(text).contains(cause), "{}", refusal(text));
        }
    }

    #[test]
    fn aliases_are_refused_just_past_their_budget() {
        // Each row is 1,000 values.
        let rows = |count: usize| format!("[&a [{}], {}]", "0,".repeat(999), "*a,".repeat(count - 1));
        assert!(read_marking_repeats(rows(500).as_bytes()).is_ok());
        assert!(refusal(rows(501)).contains("aliases"));
    }

    #[test]
    fn a_nested_alias_bomb_is_refused() {
        let level = |number: usize| format!("- &a{number} [{}]\n", format!("*a{},", number - 1).repeat(9));
        let message = refusal(format!("- &a0 x\n{}", (1..12).map(level).collect::<String>()));
        assert!(message.contains("repetition limit") || message.contains("aliases"), "{message}");
    }

    #[test]
    fn nesting_is_refused_just_past_its_limit_and_far_past_it() {
        for (open, close) in [("[", "]"), ("{a: ", "}"), ("[\"]\", ", "]"), ("[ # ]\n", "]"), ("- ", "")] {
            let nested = |depth: usize| open.repeat(depth) + "0" + &close.repeat(depth);
            assert!(read_marking_repeats(nested(128).as_bytes()).is_ok(), "{open}");
            for depth in [129, 200_000] {
                assert!(refusal(nested(depth)).contains("nested more than 128 deep at line"), "{open}");
            }
        }
    }

    #[test]
    fn brackets_in_text_and_comments_are_not_nesting() {
        for (entry, value) in
            [("a # :-[", "a"), ("'[a'", "[a"), ("\"{\\\"\"", "{\""), ("it's [a", "it's [a"), ("|\n  [ 'a", "[ 'a\n")]
        {
            let text = format!("- {entry}\n").repeat(300);
            assert_eq!(read_marking_repeats(text.as_bytes()).unwrap(), json!(vec![value; 300]));
        }
        let unindented = format!("rows: [\n{}]\n", "{name: \"a\"},\n".repeat(300));
        assert_eq!(
            read_marking_repeats(unindented.as_bytes()).unwrap(),
            json!({"rows": vec![json!({"name": "a"}); 300]})
        );
    }

    /// serde_yaml would give the last entry as 3.
    #[test]
    fn an_anchor_that_is_set_twice_is_refused() {
        assert!(refusal("- &a 1\n- &a 2\n- &b 3\n- *a\n").contains("&a is set again at line 2"));
    }
}
