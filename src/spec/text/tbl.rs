//! The lines of a `.tbl` file, in the dialects of Thingy, WindHex, Cartographer, Atlas and Asar.

use super::characters::Meaning;

const LONGEST_CODE: usize = 8;
const LONGEST_TEXT: usize = 255;
/// Fewer say nothing about a table's line ends.
const FEWEST_LETTERS: usize = 3;
const DOS_END_OF_FILE: char = '\x1A';
/// Comments, a table's own name, and bookmarks.
const REMARKS: [&str; 7] = ["#", ";", "//", "@", "(", "[", "{"];

/// Asar's command that goes before a list of assignments.
const CLEAR_TABLE: &str = "cleartable";

/// A code, and what it stands for. The text of a line such as `20=` is empty.
type Entry = (Vec<u8>, Meaning);

/// Each entry or mistake in `text`, after its line.
pub(super) fn entries(text: &str) -> Vec<(usize, Result<Entry, String>)> {
    let text = text.replace("\r\n", "\n");
    let lines = (1..).zip(text.trim_end_matches(DOS_END_OF_FILE).split(['\n', '\r']));
    let lines: Vec<(usize, &str)> = lines.filter(|(_, line)| !line.trim().is_empty()).collect();
    // Most lines decide, since one such as `A=41` among ordinary ones is a code that lacks a digit.
    let statements = lines.iter().map(|(_, line)| line).filter(|line| !is_remark(line));
    let (reversed, others): (Vec<&&str>, Vec<_>) = statements.partition(|line| reversed_entry(line).is_some());
    let is_reversed = reversed.len() > others.len();
    let stray = stray_ending(&text);
    let read = |line: &str| match reversed_entry(line) {
        Some(entry) if is_reversed => Some(Ok(entry)),
        _ if is_remark(line) => None,
        _ if line.trim_start().starts_with('\'') => Some(assignment(line.trim_start())),
        _ => Some(entry(line.strip_suffix(stray).unwrap_or(line).trim_start())),
    };
    lines.into_iter().filter_map(|(number, line)| Some((number, read(line)?))).collect()
}

fn is_remark(line: &str) -> bool {
    let line = line.trim();
    REMARKS.iter().any(|start| line.starts_with(start)) || line.eq_ignore_ascii_case(CLEAR_TABLE)
}

/// The spaces that have got onto the end of every line, as when a table is copied from a web page.
///
/// A space there is otherwise part of the text. But no game's single letters all come with one.
fn stray_ending(text: &str) -> &str {
    let is_one_letter =
        |text: &&str| text.trim_end().len() == 1 && text.starts_with(|first: char| first.is_ascii_alphanumeric());
    let letters = text.lines().filter_map(|line| Some(line.split_once('=')?.1)).filter(is_one_letter);
    let endings: Vec<&str> = letters.map(|letter| &letter[1..]).collect();
    let shortest = endings.iter().min_by_key(|ending| ending.len());
    shortest.filter(|_| endings.len() >= FEWEST_LETTERS).copied().unwrap_or_default()
}

/// Asar's table files have `A=41`. A longer code is a number, which it stores low byte first.
fn reversed_entry(line: &str) -> Option<Entry> {
    let (letter, rest) = line.split_at(line.chars().next()?.len_utf8());
    let mut code = code(rest.strip_prefix('=')?).ok()?;
    code.reverse();
    Some((code, Meaning::text(letter)))
}

/// Asar's source files have `'A' = $41`. The code has as many bytes as its digits or its value need.
fn assignment(line: &str) -> Result<Entry, String> {
    let mistake = || "write one letter and one number, as 'A' = $41".to_owned();
    let mut letters = line.chars();
    let letter = letters.nth(1).ok_or_else(mistake)?;
    let rest = letters.as_str().strip_prefix('\'').and_then(|rest| rest.trim_start().strip_prefix('='));
    let number = rest.ok_or_else(mistake)?.split(';').next().unwrap_or_default().trim();
    let (digits, radix, least_size) = match number.split_at_checked(1) {
        Some(("$", digits)) => (digits, 16, digits.len().div_ceil(2)),
        Some(("%", digits)) => (digits, 2, digits.len().div_ceil(8)),
        _ => (number, 10, 1),
    };
    let mut code = u32::from_str_radix(digits, radix).map_err(|_| mistake())?.to_le_bytes().to_vec();
    while code.len() > least_size && code.pop_if(|byte| *byte == 0).is_some() {}
    Ok((code, Meaning::text(&letter.to_string())))
}

fn entry(line: &str) -> Result<Entry, String> {
    let (key, text) = line.split_once('=').map_or((line, None), |(key, text)| (key, Some(text)));
    // In `41 = A` the space is not the text's.
    let text = text.map(|text| text.strip_prefix(' ').filter(|_| key.ends_with(' ')).unwrap_or(text));
    if text.is_some_and(|text| text.len() > LONGEST_TEXT) {
        return Err(format!("the text is longer than the limit of {LONGEST_TEXT} bytes"));
    }
    let digits = key.trim_start_matches(['/', '\\', '*', '$']);
    let meaning = match (key.chars().next(), text) {
        (Some('!'), _) => return Err("switching between tables is not supported; leave this line out".into()),
        (Some('/' | '\\'), _) => Meaning::End,
        (Some('*'), text) => Meaning::text(&format!("{}\n", text.unwrap_or_default().trim_end_matches("\\n"))),
        (Some('$'), Some(text)) if text.len() > 1 && text.contains(',') => control_code(text),
        (_, Some(text)) => Meaning::text(&text.replace("\\n", "\n")),
        (_, None) => return Err("this is no entry; write one as 41=A, or start a comment with #".into()),
    };
    Ok((code(digits)?, meaning))
}

/// `[label],2` has two bytes after it, and so has `[label],speed,colour`.
fn control_code(text: &str) -> Meaning {
    let (label, parameters) = text.split_once(',').unwrap_or((text, ""));
    let operands = parameters.trim().parse::<u8>().map_or_else(|_| parameters.split(',').count(), usize::from);
    Meaning::Text { text: label.replace("\\n", "\n"), operands }
}

fn code(digits: &str) -> Result<Vec<u8>, String> {
    let digits = digits.trim();
    let bytes = hex::decode(digits.strip_prefix("0x").unwrap_or(digits).replace(' ', "")).ok();
    let bytes = bytes.filter(|bytes| (1..=LONGEST_CODE).contains(&bytes.len()));
    bytes.ok_or_else(|| format!("the code must be from 1 to {LONGEST_CODE} bytes, each as two hex digits, as in 0A=A"))
}
