//! Signs that are typed for one another: a keyboard has `'` where a font has `’`, and a word processor the reverse.

/// Any sign of a group may stand in for another. The earlier ones are preferred.
const GROUPS: [&[&str]; 5] = [
    &["'", "’", "‘", "ʼ", "´"],
    &["\"", "”", "“", "„"],
    &["...", "…"],
    &["-", "‐", "‑", "–", "—", "−"],
    &[" ", "\u{3000}", "\u{A0}", "\u{202F}", "\u{2009}"],
];
/// Each plain quote, and its form at the start of a quotation.
const OPENING_QUOTES: [(char, &str); 2] = [('\'', "‘"), ('"', "“")];
/// From each of ASCII's visible characters to its full-width form, which Japanese tables have.
const TO_FULL_WIDTH: u32 = '！' as u32 - '!' as u32;

/// What could stand for the start of `text`, best first, each after the length of what it replaces.
///
/// `before` is the character before `text`, which tells an opening quote from a closing one.
pub(super) fn stand_ins(text: &str, before: Option<char>) -> Vec<(usize, String)> {
    let Some(letter) = text.chars().next() else { return Vec::new() };
    let mut found = Vec::new();
    if before.is_none_or(|before| before.is_whitespace() || "([‘“".contains(before)) {
        let opening = OPENING_QUOTES.iter().filter(|(plain, _)| *plain == letter);
        found.extend(opening.map(|(_, quote)| (letter.len_utf8(), quote.to_string())));
    }
    for group in GROUPS {
        if let Some(given) = group.iter().find(|sign| text.starts_with(**sign)) {
            found.extend(group.iter().map(|sign| (given.len(), sign.to_string())));
        }
    }
    found.extend(other_width(letter).map(|other| (letter.len_utf8(), other.to_string())));
    found
}

fn other_width(letter: char) -> Option<char> {
    match letter {
        '!'..='~' => char::from_u32(u32::from(letter) + TO_FULL_WIDTH),
        '！'..='～' => char::from_u32(u32::from(letter) - TO_FULL_WIDTH),
        _ => None,
    }
}
