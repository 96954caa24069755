//! Numbers, ranges and lists as people type them: `255`, `0xFF`, `$FF`, `1-10`, `1,2,5`.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::{Error, Result};

const LONGEST_LIST: usize = 1 << 16;

/// An integer type that [`parse`] can produce.
pub trait Integer: TryFrom<i128> + Copy + Ord + sealed::Bounded {}

mod sealed {
    pub trait Bounded {
        const BOUNDS: (i128, i128);
    }
}

macro_rules! integers {
    ($($int:ty),*) => {$(
        impl Integer for $int {}
        impl sealed::Bounded for $int {
            const BOUNDS: (i128, i128) = (<$int>::MIN as i128, <$int>::MAX as i128);
        }
    )*};
}
integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64);

/// Reads one number, in decimal or in hex after `0x` or `$`.
///
/// ```
/// assert_eq!(romdelve::number::parse::<u8>("$FF")?, 255);
/// # Ok::<(), romdelve::Error>(())
/// ```
pub fn parse<T: Integer>(text: &str) -> Result<T> {
    let text = text.trim();
    let (sign, unsigned) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let (digits, radix) = hex_digits(unsigned).map_or((unsigned, 10), |digits| (digits, 16));
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Err(Error::invalid("number", format!("{text:?}"), "write it as 255, 0xFF or $FF"));
    }
    let (low, high) = T::BOUNDS;
    i128::from_str_radix(digits, radix)
        .ok()
        .and_then(|value| T::try_from(sign * value).ok())
        .ok_or_else(|| Error::invalid("number", text, format!("it must be from {low} to {high}")))
}

/// A number as YAML has it, or as text such as `$FF`.
pub(crate) fn whole_number(given: &Value) -> Option<i64> {
    match given {
        Value::String(text) => parse(text).ok(),
        _ => given.as_i64().or_else(|| given.as_f64().filter(|number| number.fract() == 0.0).map(|whole| whole as i64)),
    }
}

/// The number that up to eight `bytes` store, lowest first.
pub(crate) fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// `number` if it lies in `range`, or else why it does not.
pub(crate) fn within(number: i64, range: &RangeInclusive<i64>) -> Result<i64, String> {
    if range.contains(&number) { Ok(number) } else { Err(out_of_range(number, range)) }
}

pub(crate) fn out_of_range(number: i64, range: &RangeInclusive<i64>) -> String {
    format!("{number} is out of range; it must be from {} to {}", range.start(), range.end())
}

/// What follows `0x` or `$`, if `text` starts with one.
pub fn hex_digits(text: &str) -> Option<&str> {
    ["0x", "0X", "$"].iter().find_map(|prefix| text.strip_prefix(prefix))
}

/// As [`parse`], but its thousands may be set off with commas, as in `100,000`.
pub fn parse_grouped<T: Integer>(text: &str) -> Result<T> {
    let is_group = |group: &str| group.len() == 3 && group.bytes().all(|digit| digit.is_ascii_digit());
    // `0,100` and `1000,200` can only be lists.
    let is_grouped = text.trim().split_once(',').is_some_and(|(first, others)| {
        first.len() <= 3 && matches!(first.as_bytes(), [b'1'..=b'9', ..]) && others.split(',').all(is_group)
    });
    if is_grouped { parse(&text.replace(',', "")) } else { parse(text) }
}

/// Reads `A-B`, which includes both ends, or a single number.
pub fn parse_range<T: Integer>(text: &str) -> Result<RangeInclusive<T>> {
    let (first, last) = text.split_once('-').filter(|(first, _)| !first.trim().is_empty()).unwrap_or((text, text));
    let range = parse_grouped(first)?..=parse_grouped(last)?;
    if range.is_empty() {
        return Err(Error::invalid("range", text, format!("it runs backwards; write {last}-{first}")));
    }
    Ok(range)
}

/// Reads numbers and ranges separated by commas, in the order given. Blank text is an empty list.
pub fn parse_list<T: Integer + Into<u16>>(text: &str) -> Result<Vec<T>>
where
    RangeInclusive<T>: Iterator<Item = T>,
{
    let mut list = Vec::new();
    for part in text.split(',').filter(|part| !part.trim().is_empty()) {
        list.extend(parse_range::<T>(part)?);
        if list.len() > LONGEST_LIST {
            return Err(Error::invalid(
                "list",
                "of that length",
                format!("it may hold {LONGEST_LIST} numbers at most"),
            ));
        }
    }
    Ok(list)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_number() {
        for text in ["255", "0xFF", "0Xff", "$ff", " 255 ", "0255"] {
            assert_eq!(parse::<u8>(text).unwrap(), 255, "{text}");
        }
        assert_eq!(parse::<i8>("-$10").unwrap(), -16);
    }

    #[test]
    fn a_bad_number_is_named_with_what_is_allowed() {
        for (text, cause) in [("256", "0 to 255"), ("-1", "0 to 255"), ("", "0xFF"), ("--1", "0xFF"), ("1e3", "0xFF")] {
            assert!(parse::<u8>(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }

    #[test]
    fn a_list_is_refused_just_past_its_limit() {
        assert_eq!(parse_list::<u16>("0-65535").unwrap().len(), 65536);
        assert!(parse_list::<u16>("0-65535,0").unwrap_err().to_string().contains("65536 numbers"));
    }

    #[test]
    fn commas_may_set_off_thousands_and_nothing_else() {
        assert_eq!(parse_range::<u32>("5,848-1,000,000").unwrap(), 5848..=1_000_000);
        for list in ["0,100", "1000,200", "1,20", "$1,000", ",100"] {
            assert!(parse_range::<u32>(list).is_err(), "{list}");
        }
    }

    #[test]
    fn lists_hold_ranges_with_both_ends() {
        assert_eq!(parse_list::<u8>("1, 4-6,$10,").unwrap(), [1, 4, 5, 6, 16]);
        assert!(parse_range::<u8>("9-3").unwrap_err().to_string().contains("backwards"));
    }
}
