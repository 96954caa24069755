//! Numbers as spreadsheets write them: with a decimal comma, with their thousands set apart, or rounded.

use crate::number;

const DECIMAL_MARKS: [char; 2] = ['.', ','];
/// A real that is given to fewer places than this is not taken to have been rounded.
const FEWEST_ROUNDED_PLACES: usize = 2;

/// How the numbers of one sheet are written.
#[derive(Clone, Copy)]
pub(crate) struct Notation {
    /// Which of the [`DECIMAL_MARKS`] is not the decimal mark, if that is known.
    thousands: Option<char>,
}

impl Notation {
    /// That of a text which was typed in any country.
    pub const UNKNOWN: Self = Self { thousands: None };

    /// Spreadsheets part cells with semicolons where the comma is the decimal mark. A tab shows nothing.
    pub fn of(separator: char) -> Self {
        let thousands = match separator {
            ',' => Some(','),
            ';' => Some('.'),
            _ => None,
        };
        Self { thousands }
    }

    /// The whole number in a cell, if it holds one; an error if it could be either of two.
    pub fn whole(self, text: &str) -> Result<Option<i64>, String> {
        if let Ok(number) = number::parse::<i64>(text) {
            let money = text.trim_start_matches('-').strip_prefix('$').and_then(|digits| digits.parse::<u32>().ok());
            return match money.filter(|&money| money > 9) {
                Some(money) => Err(format!("{text} could be money or hex; write {money}, or {number} for the hex")),
                None => Ok(Some(number)),
            };
        }
        match grouped(text) {
            Some((number, mark)) if self.is_sure_of(mark) => Ok(Some(number)),
            Some((number, _)) => {
                let small = Self::real(text).map_or("a fraction".to_owned(), |real| real.to_string());
                Err(format!("{text} could be {small} or {number}; write it with digits only"))
            }
            None => Ok(Self::real(text).filter(|real| real.fract() == 0.0 && !text.ends_with('%')).map(|it| it as i64)),
        }
    }

    /// The same where no fraction can be meant, so that any mark sets off thousands.
    pub fn certainly_whole(text: &str) -> Result<Option<i64>, String> {
        grouped(text).map_or_else(|| Self::UNKNOWN.whole(text), |(number, _)| Ok(Some(number)))
    }

    fn is_sure_of(self, mark: char) -> bool {
        self.thousands == Some(mark) || !DECIMAL_MARKS.contains(&mark)
    }

    /// Whether the cell holds `old`, in any of the ways in which it may have been written again.
    pub fn spells_whole(self, text: &str, old: i64) -> bool {
        // Of two readings, the one that was exported is the likely one.
        grouped(text).map(|(number, _)| number).or_else(|| self.whole(text).ok()?) == Some(old)
    }

    /// The same for a real, which may have been rounded or shown as a percentage.
    pub fn spells_real(text: &str, old: f64) -> bool {
        let places = text.rsplit_once(DECIMAL_MARKS).map_or(0, |(_, decimals)| decimals.len());
        let is_rounded = old.fract() != 0.0 && places >= FEWEST_ROUNDED_PLACES && !text.ends_with('%');
        let slack = if is_rounded { 0.5 * 0.1_f64.powi(places as i32) } else { 0.0 };
        Self::real(text).is_some_and(|number| (number - old).abs() <= slack + 1e-12)
    }

    pub fn real(text: &str) -> Option<f64> {
        let (digits, scale) = text.strip_suffix('%').map_or((text, 1.0), |digits| (digits.trim_end(), 100.0));
        let number: f64 = digits.replace(',', ".").replace('−', "-").parse().ok()?;
        number.is_finite().then_some(number / scale)
    }
}

/// A whole number such as `12,500` or `1 200 000`, and the mark between its thousands.
fn grouped(text: &str) -> Option<(i64, char)> {
    let mark = text.chars().find(|mark| mark.is_whitespace() || ".,'’".contains(*mark))?;
    let (first, others) = text.split_once(mark)?;
    let first = first.trim_start_matches('-');
    let starts_well = (1..=3).contains(&first.len()) && !first.starts_with('0');
    let is_grouped = starts_well && others.split(mark).all(|group| group.len() == 3);
    Some((text.replace(mark, "").parse().ok().filter(|_| is_grouped)?, mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_number_is_read_however_it_is_set_out() {
        for notation in [',', ';', '\t'].map(Notation::of) {
            for text in ["1500", "1500.0", "1500,00", "1 500", "1\u{A0}500", "1'500", "1.5E+03", "$5DC", "0x5DC"] {
                assert_eq!(notation.whole(text), Ok(Some(1500)), "{text}");
            }
            assert_eq!(notation.whole("0,000"), Ok(Some(0)));
            for text in ["1,5", "1.50", "15,00,0", "1, 500", "100%", "lots", "inf", ""] {
                assert_eq!(notation.whole(text), Ok(None), "{text}");
            }
        }
    }

    #[test]
    fn a_mark_groups_thousands_only_where_the_separator_shows_that_it_is_not_the_decimal_mark() {
        assert_eq!(Notation::of(',').whole("10,125"), Ok(Some(10_125)));
        assert_eq!(Notation::of(';').whole("-1.200.000"), Ok(Some(-1_200_000)));
        for (separator, text) in [(',', "10.125"), (';', "10,125"), ('\t', "10.125"), ('\t', "10,125")] {
            let problem = Notation::of(separator).whole(text).unwrap_err();
            assert_eq!(problem, format!("{text} could be 10.125 or 10125; write it with digits only"));
        }
    }

    #[test]
    fn an_old_value_is_known_again_when_it_has_been_rounded() {
        let (spells, tabbed) = (Notation::spells_real, Notation::of('\t'));
        for text in ["0.166666666666667", "0,166666667", "0.17", "1.6666666666666666E-01"] {
            assert!(spells(text, 1.0 / 6.0), "{text}");
        }
        assert!(spells("12,5 %", 0.125) && spells("0", 0.0) && spells("100%", 1.0) && spells("1.125", 1.125));
        assert!(!spells("0.2", 1.0 / 6.0) && !spells("0.16", 1.0 / 6.0));
        assert!(
            tabbed.spells_whole("2.000", 2000) && !tabbed.spells_whole("2.000", 2) && !tabbed.spells_whole("100%", 1)
        );
    }
}
