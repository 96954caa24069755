//! Patches laid out as the Archipelago randomizer writes them.

use std::io::Read;

use bzip2::Compression;
use bzip2::read::BzEncoder;
use md5::{Digest, Md5};
use serde_json::json;

/// The manifest of a seed for `source`.
pub fn manifest(source: &[u8]) -> Vec<u8> {
    let procedure = json!([["apply_bsdiff4", ["delta.bsdiff4"]]]);
    let md5 = hex::encode(Md5::digest(source));
    json!({"game": "Invented Cave", "player": 1, "procedure": procedure, "base_checksum": md5}).to_string().into()
}

/// Numbers as bsdiff stores them: a size, and the sign in the top bit.
pub fn numbers(numbers: &[i64]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number.unsigned_abs() | u64::from(number < 0) << 63).to_le_bytes()).collect()
}

/// A bsdiff of these steps, differences and new bytes.
pub fn bsdiff(target_size: i64, streams: [&[u8]; 3]) -> Vec<u8> {
    let packed = streams.map(|stream| {
        let mut packed = Vec::new();
        BzEncoder::new(stream, Compression::fast()).read_to_end(&mut packed).unwrap();
        packed
    });
    let sizes = numbers(&[packed[0].len() as i64, packed[1].len() as i64, target_size]);
    [&b"BSDIFF40"[..], &sizes, &packed.concat()].concat()
}

pub fn patch(manifest: &[u8], bsdiff: &[u8]) -> Vec<u8> {
    super::zip(&[("archipelago.json", manifest), ("delta.bsdiff4", bsdiff)])
}
