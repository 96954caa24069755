//! Numbers as spreadsheets write them: with a decimal comma, with their thousands set apart, or rounded.

use crate::number;

const DECIMAL_MARKS: [char; 2] = ['.', ','];
const GROUP_MARKS: [char; 7] = ['.', ',', ' ', '\u{A0}', '\u{202F}', '\'', '’'];
/// A real that is given to fewer places than this is not taken to have been rounded.
const FEWEST_ROUNDED_PLACES: usize = 2;

/// The whole number in a cell, if it holds one; an error if it could be either of two.
pub(super) fn whole(text: &str) -> Result<Option<i64>, String> {
    if let Ok(number) = number::parse(text) {
        return Ok(Some(number));
    }
    let with_decimals = real(text).filter(|real| real.fract() == 0.0).map(|real| real as i64);
    match (with_decimals, grouped(text)) {
        (Some(small), Some(large)) => Err(format!("{text} could be {small} or {large}; write it with digits only")),
        (one, other) => Ok(one.or(other)),
    }
}

/// Whether the cell holds `old`, in any of the ways in which it may have been written again.
pub(super) fn spells(text: &str, old: f64) -> bool {
    let places = text.rsplit_once(DECIMAL_MARKS).map_or(0, |(_, decimals)| decimals.len());
    let is_rounded = old.fract() != 0.0 && places >= FEWEST_ROUNDED_PLACES && !text.ends_with('%');
    let slack = if is_rounded { 0.5 * 0.1_f64.powi(places as i32) } else { 0.0 };
    match grouped(text) {
        Some(number) if old.fract() == 0.0 => number as f64 == old,
        _ => real(text).is_some_and(|number| (number - old).abs() <= slack + 1e-12),
    }
}

pub(super) fn real(text: &str) -> Option<f64> {
    let (digits, scale) = text.strip_suffix('%').map_or((text, 1.0), |digits| (digits.trim_end(), 100.0));
    let number: f64 = digits.replace(',', ".").replace('−', "-").parse().ok()?;
    number.is_finite().then_some(number / scale)
}

/// A whole number such as `12,500` or `1 200 000`.
fn grouped(text: &str) -> Option<i64> {
    let mark = text.chars().find(|character| GROUP_MARKS.contains(character))?;
    let (first, others) = text.split_once(mark)?;
    let first = first.trim_start_matches('-');
    let starts_well = (1..=3).contains(&first.len()) && !first.starts_with('0');
    let is_grouped = starts_well && others.split(mark).all(|group| group.len() == 3);
    text.replace(mark, "").parse().ok().filter(|_| is_grouped)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_number_is_read_however_it_is_set_out() {
        for text in ["1500", "1500.0", "1500,00", "1,500", "1.500", "1 500", "1'500", "1.5E+03", "$5DC", "0x5DC"] {
            assert_eq!(whole(text), Ok(Some(1500)), "{text}");
        }
        assert_eq!(whole("-1.200.000"), Ok(Some(-1_200_000)));
        assert_eq!(whole("0,000"), Ok(Some(0)));
        for text in ["1,5", "1.50", "15,00,0", "1, 500", "lots", "inf", ""] {
            assert_eq!(whole(text), Ok(None), "{text}");
        }
    }

    #[test]
    fn a_number_with_two_readings_is_refused() {
        assert_eq!(whole("2.000").unwrap_err(), "2.000 could be 2 or 2000; write it with digits only");
    }

    #[test]
    fn an_old_value_is_known_again_when_it_has_been_rounded() {
        for text in ["0.166666666666667", "0,166666667", "0.17", "1.6666666666666666E-01"] {
            assert!(spells(text, 1.0 / 6.0), "{text}");
        }
        assert!(spells("12,5 %", 0.125) && spells("0", 0.0) && spells("2.000", 2000.0) && spells("1.125", 1.125));
        assert!(!spells("0.2", 1.0 / 6.0) && !spells("0.16", 1.0 / 6.0) && !spells("2.000", 2.0));
    }
}
