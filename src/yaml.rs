//! The only module that names a YAML library.
//!
//! serde_yaml reads. It cannot be made to quote `No`, `12:30` or `=`, which YAML 1.1 readers such as
//! PyYAML take for other types, so serde-saphyr writes.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeOwned, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use crate::{Error, Result};

/// The limit for a user's YAML file.
pub(crate) const LIMIT: u64 = 16 << 20;
/// No key that a file is meant to hold has this character.
pub(crate) const REPEATED: char = '\0';
/// How many values aliases may add to those that the text spells out.
const ALIAS_BUDGET: usize = 500_000;
/// serde_yaml's own limit, which it applies only after a scan that is quadratic in the depth.
const NESTING_LIMIT: usize = 128;

pub(crate) fn to_string(value: &impl Serialize) -> Result<String> {
    serde_saphyr::to_string_with_options(value, writing_options()).map_err(Error::format)
}

pub(crate) fn write(stream: &mut impl std::io::Write, value: &impl Serialize) -> Result<()> {
    serde_saphyr::to_io_writer_with_options(stream, value, writing_options()).map_err(Error::format)
}

fn writing_options() -> serde_saphyr::SerializerOptions {
    serde_saphyr::ser_options! { prefer_block_scalars: false }
}

/// Writes a struct on one line, as `{id: 1, name: Bat}`. Other formats see the struct itself.
pub(crate) fn inline_map<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    outermost(&serde_saphyr::FlowMap(value), value, serializer)
}

/// Writes a list on one line, as `[1, 2]`; made for `#[serde(serialize_with)]`.
pub(crate) fn inline_list<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    outermost(&serde_saphyr::FlowSeq(value), value, serializer)
}

/// Writes a list of structs, each on a line of its own; made for `#[serde(serialize_with)]`.
pub(crate) fn inline_rows<S: Serializer, T: Serialize>(
    rows: &impl AsRef<[T]>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    #[serde(transparent)]
    struct Inline<T: Serialize>(#[serde(serialize_with = "inline_map")] T);
    serializer.collect_seq(rows.as_ref().iter().map(Inline))
}

/// serde-saphyr keeps a hint that it meets inside an inline value, and gives it to whatever follows that value.
fn outermost<S: Serializer>(hinted: &impl Serialize, plain: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    thread_local!(static IS_INLINE: Cell<bool> = const { Cell::new(false) });
    if IS_INLINE.replace(true) {
        return plain.serialize(serializer);
    }
    // It leaves a `?` unquoted, which PyYAML refuses within a line, so such a value is written as a block.
    let has_question_mark = serde_json::to_vec(plain).is_ok_and(|text| text.contains(&b'?'));
    let written = if has_question_mark { plain.serialize(serializer) } else { hinted.serialize(serializer) };
    IS_INLINE.set(false);
    written
}

/// Reads a file of `specs/`. These are compiled in and parsed by the tests, so a fault is a bug.
pub(crate) fn spec<T: DeserializeOwned>(text: &'static str) -> T {
    serde_yaml::from_str(text).expect("the files in specs/ are valid")
}

/// Reads a user's file as plain data, refusing duplicate keys. Keys become strings; an empty file is null.
pub(crate) fn read_value(file: &[u8]) -> Result<Value> {
    read_budgeted(file, false)
}

/// As [`read_value`], but a key given again is kept with [`REPEATED`] before it, for the caller to refuse by name.
pub(crate) fn read_marking_repeats(file: &[u8]) -> Result<Value> {
    read_budgeted(file, true)
}

fn read_budgeted(file: &[u8], marks_repeats: bool) -> Result<Value> {
    let text = text_of(file)?;
    let budget = &Cell::new(ALIAS_BUDGET + text.len() / 2);
    Budgeted { budget, marks_repeats }.deserialize(serde_yaml::Deserializer::from_str(text)).map_err(unreadable)
}

/// Reads a user's file as a struct, with the key and line of any fault in the error.
///
/// Structs refuse duplicate keys, and unknown ones if marked `deny_unknown_fields`. Maps do not, so for
/// those use [`read_value`].
pub(crate) fn read<T: DeserializeOwned>(file: &[u8]) -> Result<T> {
    let text = text_of(file)?;
    // Only an alias can make the data larger than its text.
    if text.contains('*') {
        read_value(file)?;
    }
    serde_yaml::from_str(text).map_err(unreadable)
}

fn text_of(file: &[u8]) -> Result<&str> {
    if file.len() as u64 > LIMIT {
        return Err(Error::TooLarge { what: "the YAML".into(), limit: LIMIT });
    }
    let text = str::from_utf8(file)
        .map_err(|cause| Error::format(format!("the file is not UTF-8 text ({cause}); save it as UTF-8")))?;
    let mut depth = 0_usize;
    for byte in file {
        match byte {
            b'[' | b'{' if depth == NESTING_LIMIT => {
                return Err(unreadable(format!("brackets are nested more than {NESTING_LIMIT} deep")));
            }
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(text.trim_start_matches('\u{FEFF}'))
}

fn unreadable(cause: impl fmt::Display) -> Error {
    // A message quotes the value at fault, which in a file of prose is the whole file. Its line comes last.
    let mut cause = cause.to_string();
    if cause.len() > 1000 {
        cause.replace_range(cause.floor_char_boundary(100)..cause.floor_char_boundary(cause.len() - 200), "...");
    }
    Error::format(format!("the YAML cannot be read: {cause}; correct it and try again"))
}

/// Builds a value, paying for each node out of a shared budget.
#[derive(Clone, Copy)]
struct Budgeted<'a> {
    budget: &'a Cell<usize>,
    marks_repeats: bool,
}

impl Budgeted<'_> {
    fn spend<E: de::Error>(self, nodes: usize) -> Result<(), E> {
        let left =
            self.budget.get().checked_sub(nodes).ok_or_else(|| E::custom("its aliases expand to too much data"))?;
        self.budget.set(left);
        Ok(())
    }

    fn spend_on_text<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.spend(text.len() / 16)
    }
}

impl<'de> DeserializeSeed<'de> for Budgeted<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.spend(1)?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Budgeted<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("plain data, with no !tag and no number past 64 bits")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Value, E> {
        if value.is_finite() { Ok(value.into()) } else { Err(E::custom(format!("{value} is not a finite number"))) }
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Value, E> {
        self.spend_on_text(value)?;
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element_seed(self)? {
            list.push(item);
        }
        Ok(list.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut map = Map::new();
        while let Some(mut key) = entries.next_key::<String>()? {
            self.spend_on_text(&key)?;
            if map.contains_key(&key) {
                if !self.marks_repeats {
                    return Err(de::Error::custom(format!("duplicate key `{key}`")));
                }
                key.insert(0, REPEATED);
            }
            map.insert(key, entries.next_value_seed(self)?);
        }
        Ok(map.into())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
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
        read_value(text.as_ref()).unwrap_err().to_string()
    }

    /// YAML 1.1 takes `1e-7` for text: a float needs a point, and a sign in its exponent.
    #[test]
    fn a_very_small_chance_is_written_as_a_yaml_1_1_float() {
        assert_eq!(to_string(&[1e-7, 2.5e-12, 1.0]).unwrap(), "- 1.0e-7\n- 2.5e-12\n- 1.0\n");
    }

    #[test]
    fn a_bom_and_crlf_change_nothing() {
        let bat = json!({"name": "No", "hp": 16, "tags": ["a", "b"]});
        for text in [SAMPLE.to_owned(), format!("\u{FEFF}---\n{SAMPLE}").replace('\n', "\r\n")] {
            assert_eq!(read_value(text.as_bytes()).unwrap(), json!({"format": 1, "rows": [bat, bat]}));
        }
        assert_eq!(read_value(b"# nothing\n").unwrap(), Value::Null);
    }

    #[test]
    fn an_inline_value_within_another_leaves_the_next_row_in_block_style() {
        #[derive(Serialize)]
        struct Row(#[serde(serialize_with = "inline_list")] [crate::table::Ref; 1]);
        let row = || std::collections::BTreeMap::from([("slots", Row([crate::table::Ref::new(1, "Bat")]))]);
        assert_eq!(to_string(&[row(), row()]).unwrap(), "- slots: [{id: 1, name: Bat}]\n".repeat(2));
    }

    #[test]
    fn each_fault_is_named() {
        assert!(refusal("a:\n  hp: 1\n  hp: 2\n").contains("duplicate key `hp` at line 2"));
        assert!(refusal("a: !Tag 1").contains("no !tag"));
        assert!(refusal("a: .nan").contains("finite"));
        assert!(refusal(b"\xFF\xFEa\0").contains("UTF-8"));
        assert!(refusal("[".repeat(1 << 20)).contains("nested"));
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

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn damaged_text_gives_data_or_a_message(
            changes in prop::collection::vec((0..SAMPLE.len(), prop::sample::select(&b"&*[]{}:,-!'\"\n\t\0\xFF|%"[..])), 0..5),
            length in 0..=SAMPLE.len(),
        ) {
            let mut file = SAMPLE.as_bytes().to_vec();
            for (position, byte) in changes {
                file[position] = byte;
            }
            if let Err(error) = read_value(&file[..length]) {
                prop_assert!(matches!(error, Error::Format { .. }), "{error}");
            }
        }
    }
}
