//! Searching for bytes, some of which may be anything.

use super::{Hints, Hits, Search, best, check_count, places};
use crate::{Error, Result, number};

const MOST_BYTES: usize = 256;

impl Search<'_> {
    /// Where the image has `pattern`: pairs of hex digits, with `??` for any byte, such as `a9 ?? 8d`.
    pub fn bytes(&self, pattern: &str) -> Result<Hits> {
        let wanted = parse(pattern).filter(|bytes| bytes.iter().any(Option::is_some));
        let wanted = wanted.ok_or_else(|| {
            Error::invalid(
                "pattern",
                format!("{pattern:?}"),
                "write pairs of hex digits, and ?? for any byte: a9 ?? 8d",
            )
        })?;
        check_count("bytes", wanted.len(), 1..=MOST_BYTES)?;

        let known_from = |start: usize| wanted[start..].iter().map_while(|&byte| byte).collect::<Vec<u8>>();
        let lead = (0..wanted.len()).max_by_key(|&start| known_from(start).len()).unwrap_or(0);
        let fits = |start: &usize| {
            let stored = self.image.get(*start..start + wanted.len());
            stored.is_some_and(|stored| stored.iter().zip(&wanted).all(|(byte, it)| it.is_none_or(|it| it == *byte)))
        };
        let longest_run = known_from(lead);
        let found = places(self.image, &longest_run).filter_map(|at| at.checked_sub(lead)).filter(fits).collect();
        let hints = Hints { none: "the data may be packed, or differ in this release", many: "give more bytes" };
        Ok(best(found, hints, |offset| {
            let field = format!("fields: [{{name: data, type: bytes, length: {}}}]", wanted.len());
            self.hit(offset, &[format!("at: {}", self.address(offset)), "rows: 1".into(), field])
        }))
    }
}

fn parse(pattern: &str) -> Option<Vec<Option<u8>>> {
    let words = pattern.split([' ', ',', '\t', '\n']).map(|word| number::hex_digits(word).unwrap_or(word));
    let pairs = words.flat_map(|word| word.as_bytes().chunks(2));
    pairs
        .map(|pair| if matches!(pair, b"??" | b"?") { Some(None) } else { Some(Some(hex::decode(pair).ok()?[0])) })
        .collect()
}
