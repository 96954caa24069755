//! Writing YAML, with short values on one line.

use std::cell::Cell;
use std::io::{BufWriter, Write};

use serde::{Serialize, Serializer};

use crate::{Error, Result};

thread_local! {
    /// Whether YAML is being written in block style. No other format has a use for hints, and serde-saphyr keeps
    /// one that it meets inside an inline value, and gives it to whatever follows that value.
    static WANTS_HINTS: Cell<bool> = const { Cell::new(false) };
}

/// Any value. Without the erasure, each type would bring its own copy of the writer into the program.
type Erased<'a> = &'a dyn erased_serde::Serialize;

pub(crate) fn to_string(value: Erased) -> Result<String> {
    wanting_hints(true, || serde_saphyr::to_string_with_options(&value, writing_options())).map_err(Error::format)
}

pub(crate) fn write(stream: &mut dyn Write, value: Erased) -> Result<()> {
    let mut stream = BufWriter::new(stream);
    wanting_hints(true, || serde_saphyr::to_io_writer_with_options(&mut stream, &value, writing_options()))
        .map_err(Error::format)?;
    stream.flush().map_err(Error::format)
}

fn writing_options() -> serde_saphyr::SerializerOptions {
    serde_saphyr::ser_options! { prefer_block_scalars: false }
}

/// Writes a struct on one line, as `{id: 1, name: Bat}`. Other formats see the struct itself.
pub(crate) fn inline_map<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    outermost(&serde_saphyr::FlowMap(value as Erased), value, serializer)
}

/// Writes a list on one line, as `[1, 2]`; made for `#[serde(serialize_with)]`.
pub(crate) fn inline_list<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    outermost(&serde_saphyr::FlowSeq(value as Erased), value, serializer)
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

fn outermost<S: Serializer>(hinted: Erased, plain: Erased, serializer: S) -> Result<S::Ok, S::Error> {
    if !WANTS_HINTS.get() {
        return plain.serialize(serializer);
    }
    wanting_hints(false, || {
        // serde-saphyr leaves a `?` unquoted, which PyYAML refuses within a line, so such a value is written as a block.
        let has_question_mark = serde_json::to_vec(plain).is_ok_and(|text| text.contains(&b'?'));
        if has_question_mark { plain.serialize(serializer) } else { hinted.serialize(serializer) }
    })
}

fn wanting_hints<T>(wanted: bool, write: impl FnOnce() -> T) -> T {
    let before = WANTS_HINTS.replace(wanted);
    let written = write();
    WANTS_HINTS.set(before);
    written
}

#[cfg(test)]
mod tests {
    use super::*;

    /// YAML 1.1 takes `1e-7` for text: a float needs a point, and a sign in its exponent.
    #[test]
    fn a_very_small_chance_is_written_as_a_yaml_1_1_float() {
        assert_eq!(to_string(&[1e-7, 2.5e-12, 1.0]).unwrap(), "- 1.0e-7\n- 2.5e-12\n- 1.0\n");
    }

    #[test]
    fn an_inline_value_within_another_leaves_the_next_row_in_block_style() {
        #[derive(Serialize)]
        struct Row(#[serde(serialize_with = "inline_list")] [crate::table::Ref; 1]);
        let row = || std::collections::BTreeMap::from([("slots", Row([crate::table::Ref::new(1, "Bat")]))]);
        assert_eq!(to_string(&[row(), row()]).unwrap(), "- slots: [{id: 1, name: Bat}]\n".repeat(2));
    }
}
