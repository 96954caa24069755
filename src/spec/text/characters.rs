//! A character table: which bytes stand for which text.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::{signs, tbl};
use crate::io::input;
use crate::spec::mistakes::Scope;
use crate::spelling;

/// A byte that the table does not have is written like this.
const RAW_BYTE: &str = "<$00>";

#[derive(Default)]
pub(crate) struct Characters {
    meanings: HashMap<Vec<u8>, Meaning>,
    /// The shortest code of each text, or else its first.
    codes: HashMap<String, Vec<u8>>,
    /// Every character that any text has.
    letters: HashSet<char>,
    /// The first code that ends a text.
    end: Option<Vec<u8>>,
    /// Whether it stands in for a table that the spec does not give.
    is_ascii: bool,
    longest_code: usize,
    longest_text: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// `operands` is how many bytes after the code belong to it.
    Text {
        text: String,
        operands: usize,
    },
    End,
}

/// One code in a stored text.
pub(super) struct Token<'a> {
    /// The code, and any operands.
    pub bytes: &'a [u8],
    pub code_size: usize,
    /// `None` for a byte that the table does not have.
    pub meaning: Option<&'a Meaning>,
}

impl Meaning {
    pub fn text(text: &str) -> Self {
        Self::Text { text: text.to_owned(), operands: 0 }
    }
}

impl Characters {
    pub(crate) fn ascii() -> Self {
        Self { is_ascii: true, ..Self::of_runs([(b' ', (' '..='~').collect())]) }
    }

    /// The table in which the letters of each run have one code after another, from the one that is given.
    pub(crate) fn of_runs(runs: impl IntoIterator<Item = (u8, String)>) -> Self {
        let mut characters = Self::default();
        for (first, letters) in runs {
            for (code, letter) in (first..=u8::MAX).zip(letters.chars()) {
                characters.add(vec![code], Meaning::text(&letter.to_string()));
            }
        }
        characters
    }

    /// The code that ends a text of no fixed length: the one `given`, or the table's own. ASCII has $00.
    pub(crate) fn end_of_text(&self, given: Option<u8>) -> Option<Vec<u8>> {
        given.or(self.is_ascii.then_some(0)).map(|byte| vec![byte]).or_else(|| self.end.clone())
    }

    /// Reads a `.tbl` file, and notes its mistakes.
    pub(crate) fn read(file: &[u8], scope: Scope) -> Self {
        let mut characters = Self::default();
        let Some(text) = scope.ok(None, input::text(file)) else { return characters };
        let entries = tbl::entries(&text);
        if entries.is_empty() {
            scope.add(None, "the table has no entries; write each on a line, as 41=A");
        }
        let mut blanks = Vec::new();
        for (line, entry) in entries {
            let Some((code, mut meaning)) = scope.ok(line, entry) else { continue };
            // Editors strip the space from the end of `20= `, but a line with no text may also be an unused tile.
            let is_blank = meaning == Meaning::text("");
            if is_blank {
                meaning = Meaning::text(" ");
            }
            if characters.meanings.get(&code).is_some_and(|earlier| *earlier != meaning) {
                let code = hex::encode_upper(&code);
                scope.add(line, format!("an earlier line gives {code} another meaning; keep one"));
            }
            if is_blank {
                characters.meanings.insert(code.clone(), meaning);
                blanks.push(code);
            } else {
                characters.add(code, meaning);
            }
        }
        characters.add_blanks(blanks);
        characters
    }

    /// A code with no text writes a space only if no line gives one. Of several, ASCII's comes first.
    fn add_blanks(&mut self, mut blanks: Vec<Vec<u8>>) {
        let space = self.codes.get(" ").cloned();
        blanks.sort_by_key(|code| code != b" ");
        for code in blanks {
            self.add(code, Meaning::text(" "));
        }
        self.codes.extend(space.map(|code| (" ".to_owned(), code)));
    }

    fn add(&mut self, code: Vec<u8>, meaning: Meaning) {
        self.longest_code = self.longest_code.max(code.len());
        match &meaning {
            Meaning::End if self.end.is_some() => {}
            Meaning::End => self.end = Some(code.clone()),
            Meaning::Text { text, .. } if self.codes.get(text).is_some_and(|other| other.len() <= code.len()) => {}
            Meaning::Text { text, .. } => {
                self.longest_text = self.longest_text.max(text.len());
                self.letters.extend(text.chars());
                self.codes.insert(text.clone(), code.clone());
            }
        }
        self.meanings.insert(code, meaning);
    }

    /// `text` with the table's own sign in place of each typographic one that it lacks.
    pub(super) fn respell(&self, text: &str) -> String {
        let has = |sign: &str| sign.chars().all(|letter| self.letters.contains(&letter));
        let mut spelt = String::new();
        let mut rest = text;
        while let Some(letter) = rest.chars().next() {
            let own_length = if raw_byte(rest).is_some() { RAW_BYTE.len() } else { letter.len_utf8() };
            let own = &rest[..own_length];
            let is_kept = own_length == RAW_BYTE.len() || has(own);
            let stand_ins = if is_kept { Vec::new() } else { signs::stand_ins(rest, spelt.chars().last()) };
            let (length, sign) = stand_ins.into_iter().find(|(_, sign)| has(sign)).unwrap_or((own_length, own.into()));
            spelt.push_str(&sign);
            rest = &rest[length..];
        }
        spelt
    }

    /// The most bytes of text that one stored byte reads as.
    pub(crate) fn longest_reading(&self) -> usize {
        self.longest_text.max(RAW_BYTE.len())
    }

    /// What fills a field when nothing shows what the game uses.
    pub(super) fn usual_padding(&self) -> &[u8] {
        self.end.as_ref().or(self.codes.get(" ")).map_or(&[0], Vec::as_slice)
    }

    /// The codes in `bytes`, each the longest that the table has there.
    pub(super) fn tokens<'a>(&'a self, mut bytes: &'a [u8]) -> impl Iterator<Item = Token<'a>> {
        std::iter::from_fn(move || {
            let mut sizes = (1..=self.longest_code.min(bytes.len())).rev();
            let (code_size, meaning) = sizes.find_map(|size| Some((size, self.meanings.get(&bytes[..size])?))).unzip();
            let operands = if let Some(Meaning::Text { operands, .. }) = meaning { *operands } else { 0 };
            let code_size = code_size.unwrap_or(1);
            let size = (code_size + operands).min(bytes.len()).max(1);
            Some(Token { bytes: bytes.split_off(..size)?, code_size, meaning })
        })
    }

    /// The fewest bytes that spell `text`.
    pub(super) fn encode<'a>(&'a self, text: &str) -> Result<Vec<u8>, String> {
        static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| (0..=u8::MAX).collect());
        let list = |start: usize, choices: &mut spelling::Choices<'a>| {
            let Some(rest) = text.get(start..) else { return };
            if let Some(byte) = raw_byte(rest) {
                return choices.push((RAW_BYTE.len(), &BYTES[byte[0].into()..][..1]));
            }
            let code = |length| Some((length, &self.codes.get(rest.get(..length)?)?[..]));
            choices.extend((1..=self.longest_text).filter_map(code));
        };
        spelling::shortest(text.len(), list).map_err(|stuck| {
            let letter = text[stuck..].chars().next().unwrap_or_default();
            format!("the game's characters have no {letter:?}; any byte can be written like {RAW_BYTE}")
        })
    }
}

/// The byte that `text` starts with, if it is written raw.
fn raw_byte(text: &str) -> Option<Vec<u8>> {
    hex::decode(text.get(..RAW_BYTE.len())?.strip_prefix("<$")?.strip_suffix('>')?).ok()
}

impl Token<'_> {
    pub fn is_end(&self) -> bool {
        self.meaning == Some(&Meaning::End)
    }

    pub fn write_to(&self, spelt: &mut String) {
        let raw = match self.meaning {
            Some(Meaning::Text { text, .. }) => {
                spelt.push_str(text);
                &self.bytes[self.code_size..]
            }
            _ => self.bytes,
        };
        spelt.extend(raw.iter().map(|byte| format!("<${byte:02X}>")));
    }
}
