//! Taking JSON and pictures apart.

use md5::{Digest, Md5};
use serde_json::Value;

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

#[track_caller]
pub fn rows(value: &Value) -> std::slice::Iter<'_, Value> {
    list(value).iter()
}

/// The row of `table` that has this id.
#[track_caller]
pub fn row<'a>(tables: &'a Value, table: &str, id: u16) -> &'a Value {
    rows(&tables[table]).find(|row| row["id"] == id).unwrap_or_else(|| panic!("no row {id} in {table}"))
}

/// The value of `key` in each entry of a list.
#[track_caller]
pub fn column(list: &Value, key: &str) -> Value {
    rows(list).map(|row| row[key].clone()).collect()
}

/// Asserts that `found` has each key of `expected`, with its value. A key may be a path, such as `drop/item/id`.
#[track_caller]
pub fn assert_has(found: &Value, expected: Value) {
    for (path, value) in expected.as_object().unwrap() {
        assert_eq!(found.pointer(&format!("/{path}")), Some(value), "{path} of {found}");
    }
}

pub fn md5(bytes: &[u8]) -> String {
    hex::encode(Md5::digest(bytes))
}

/// A PNG file's content, with any palette looked up.
pub struct Png {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
}

impl Png {
    pub fn decode(file: Vec<u8>) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        Self { width: frame.width as usize, height: frame.height as usize, pixels: bytes.as_chunks().0.to_vec() }
    }
}
