//! Descriptions' compressed text: ASCII, with codes for the words of two dictionaries.

use binrw::{BinRead, BinResult, binwrite};

use super::Lufia2;
use crate::{Result, spelling};

/// The longest description in any known image has 97 characters.
const LONGEST: usize = 512;
/// What a description's box holds: letters across, and lines.
pub(crate) const DESCRIPTION_BOX: [usize; 2] = [28, 5];
const LONGEST_WORD: usize = 32;
/// A byte from here on stands for one of the first 128 description words.
const SHORT_CODE: u8 = 0x80;
/// These take a second byte. Each next code reaches 255 words further, as the routine at $85:C4F1 has it.
const DESCRIPTION_CODES: std::ops::RangeInclusive<u8> = 0x05..=0x09;
const DIALOGUE_CODES: std::ops::RangeInclusive<u8> = 0x10..=0x1F;

/// One of the game's two fonts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Font {
    Dialogue,
    /// That of names and descriptions. It has no double quotation marks.
    Menu,
}

impl Font {
    /// `text` with the font's own signs for those that word processors and spreadsheets put in.
    pub fn respell(self, text: &str) -> String {
        let mut respelt = String::with_capacity(text.len());
        for letter in text.replace("\r\n", "\n").chars() {
            match letter {
                '“' | '„' | '‟' | '«' | '”' | '»' | '″' if self == Self::Menu => respelt.push('\''),
                '„' | '‟' | '«' => respelt.push('“'),
                '»' | '″' => respelt.push('”'),
                '‘' | '’' | '‚' | '‛' | '‹' | '›' | '′' | 'ʼ' | '´' => respelt.push('\''),
                '…' => respelt.push_str("..."),
                // The hyphens and dashes, and the minus.
                '\u{2010}'..='\u{2015}' | '\u{2212}' => respelt.push('-'),
                // The spaces that do not break, or have another width.
                '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' => respelt.push(' '),
                // The soft hyphen, and the marks that have no width.
                '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}' => {}
                _ => respelt.push(letter),
            }
        }
        respelt
    }
}

/// Text as it is stored, with its final NUL.
#[binwrite]
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Coded(Vec<u8>);

impl BinRead for Coded {
    type Args<'a> = ();

    fn read_options<R: std::io::Read + std::io::Seek>(reader: &mut R, _: binrw::Endian, (): ()) -> BinResult<Self> {
        let mut bytes = Vec::new();
        while bytes.len() <= LONGEST {
            let code = u8::read(reader)?;
            bytes.push(code);
            match code {
                0 => return Ok(Self(bytes)),
                _ if is_long_code(code) => bytes.push(u8::read(reader)?),
                _ => {}
            }
        }
        Err(binrw::Error::AssertFail { pos: 0, message: format!("its text has no end within {LONGEST} bytes") })
    }
}

fn is_long_code(code: u8) -> bool {
    DESCRIPTION_CODES.contains(&code) || DIALOGUE_CODES.contains(&code)
}

fn is_literal(byte: u8) -> bool {
    matches!(byte, b'\n' | b' '..=b'~')
}

/// A list of 16-bit distances from its own start, each to a word that ends in a NUL.
#[derive(Clone, Copy)]
pub(crate) struct Dictionary<'a> {
    bytes: &'a [u8],
    words: usize,
}

impl<'a> Dictionary<'a> {
    pub fn new(bytes: &'a [u8], words: usize) -> Self {
        Self { bytes, words }
    }

    pub fn of(game: &'a Lufia2, anchor: &str) -> Result<Self> {
        Ok(Self::new(game.cartridge.rest(game.locate(anchor)?).unwrap_or_default(), game.row_count(anchor)?))
    }

    pub fn word(self, index: usize) -> Option<&'a [u8]> {
        let distance = self.bytes.as_chunks().0.get(index).filter(|_| index < self.words)?;
        let word = self.bytes.get(u16::from_le_bytes(*distance).into()..)?;
        let word = &word[..word.iter().take(LONGEST_WORD).position(|&byte| byte == 0)?];
        word.iter().all(|&byte| is_literal(byte)).then_some(word)
    }
}

pub(crate) struct Dictionaries<'a> {
    description: Dictionary<'a>,
    dialogue: Dictionary<'a>,
}

impl<'a> Dictionaries<'a> {
    pub fn of(game: &'a Lufia2) -> Result<Self> {
        let description = Dictionary::of(game, "description_words")?;
        Ok(Self { description, dialogue: Dictionary::of(game, "dialogue_words")? })
    }

    /// The word that a code of one or two bytes stands for.
    fn word(&self, code: &[u8]) -> Option<&'a [u8]> {
        let index = |code: u8, first: &u8, number: u8| usize::from(code - first) * 255 + usize::from(number);
        match *code {
            [short @ SHORT_CODE..=0xFF] => self.description.word((short - SHORT_CODE).into()),
            [code, number] if DESCRIPTION_CODES.contains(&code) => {
                self.description.word(128 + index(code, DESCRIPTION_CODES.start(), number))
            }
            [code, number] if DIALOGUE_CODES.contains(&code) => {
                self.dialogue.word(index(code, DIALOGUE_CODES.start(), number))
            }
            _ => None,
        }
    }

    pub fn decode(&self, coded: &Coded) -> Result<String, String> {
        let mut text = String::with_capacity(3 * coded.0.len());
        let mut rest = &coded.0[..];
        while let [first @ 1..=0xFF, ..] = *rest {
            let code;
            (code, rest) = rest.split_at(1 + usize::from(is_long_code(first)));
            let word = if is_literal(first) { Some(code) } else { self.word(code) };
            let word = word.ok_or_else(|| format!("its text has the code {}, which is no word", hex::encode(code)))?;
            text.extend(word.iter().copied().map(char::from));
        }
        Ok(text)
    }

    /// The shortest coding of `text`.
    pub fn encode(&self, text: &str) -> Result<Coded, String> {
        if let Some(other) = text.chars().find(|&character| !u8::try_from(character).is_ok_and(is_literal)) {
            return Err(format!("the game has no {other:?}; use printable ASCII and line breaks"));
        }
        if text.len() > LONGEST {
            let (size, [width, lines]) = (text.len(), DESCRIPTION_BOX);
            return Err(format!(
                "the text has {size} characters, and its box holds {lines} lines of {width}; shorten it"
            ));
        }
        let mut book = Codebook::new();
        book.add_literals();
        let mut add_word = |code: &[u8]| book.add(self.word(code).unwrap_or_default(), code);
        (SHORT_CODE..=0xFF).for_each(|code| add_word(&[code]));
        for code in DESCRIPTION_CODES.chain(DIALOGUE_CODES) {
            // A second byte of 0 is avoided: other tools take it for the end.
            (1..=0xFF).for_each(|number| add_word(&[code, number]));
        }
        Ok(Coded([book.pack(text.as_bytes()), vec![0]].concat()))
    }
}

/// A piece of text, and the code that stands for it.
#[derive(Clone)]
struct Entry {
    text: Vec<u8>,
    code: Vec<u8>,
}

pub(crate) struct Codebook {
    by_first_byte: Vec<Vec<Entry>>,
}

impl Codebook {
    pub fn new() -> Self {
        Self { by_first_byte: vec![Vec::new(); 256] }
    }

    /// Lets `code` stand for `text`. Of two codes that pack as well, the one that was added first is used.
    pub fn add(&mut self, text: &[u8], code: &[u8]) {
        if let Some(&first) = text.first() {
            self.by_first_byte[usize::from(first)].push(Entry { text: text.to_vec(), code: code.to_vec() });
        }
    }

    /// Lets each byte stand for itself, so that any text can be packed.
    pub fn add_literals(&mut self) {
        (0..=u8::MAX).for_each(|byte| self.add(&[byte], &[byte]));
    }

    /// The shortest codes for `text`.
    pub fn pack<'a>(&'a self, text: &[u8]) -> Vec<u8> {
        let list = |start: usize, choices: &mut spelling::Choices<'a>| {
            let candidates = self.by_first_byte[usize::from(text[start])].iter();
            let fitting = candidates.filter(|entry| text[start..].starts_with(&entry.text));
            choices.extend(fitting.map(|entry| (entry.text.len(), &entry.code[..])));
        };
        spelling::shortest(text.len(), list).expect("the literals have been added")
    }
}
