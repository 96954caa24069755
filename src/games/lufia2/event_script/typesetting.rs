//! Turning a message's text back into its stored codes. It makes no replay, so no message depends on another.

use super::dialogue::{
    FIRST_MARK, GLYPH, HERO, LATER_WORD, LINE_BREAK, MARKS, NEW_BOX, PAUSE_OR_VOICE, SHORT_WORD, WORD,
};
use crate::games::lufia2::text::{Codebook, Dictionary, Font};

/// A longer text would not fit an instruction, however well it packs.
const LONGEST: usize = 4096;
const WORDS: usize = 640;

pub(crate) struct Typesetter(Codebook);

impl Typesetter {
    pub fn new(dictionary: Dictionary) -> Self {
        let mut book = Codebook::new();
        for number in 0..WORDS {
            let code: &[u8] = match number {
                ..256 => &[WORD, number as u8],
                256..512 => &[LATER_WORD, number as u8],
                _ => &[SHORT_WORD + number as u8],
            };
            let is_useful = |word: &&[u8]| word.len() > code.len() && !word.contains(&b'\n');
            book.add(dictionary.word(number).filter(is_useful).unwrap_or_default(), code);
        }
        for (code, &mark) in (FIRST_MARK..).zip(MARKS) {
            book.add(&[mark, LINE_BREAK], &[code]);
        }
        book.add_literals();
        Self(book)
    }

    /// The codes of `text`, without the one that ends it.
    pub fn codes(&self, text: &str) -> Result<Vec<u8>, String> {
        if text.len() > LONGEST {
            return Err(format!("the text has {} characters; split it into several messages", text.len()));
        }
        with_tags(text, |plain| Ok(self.0.pack(&glyphs(plain)?)), tag_codes)
    }
}

/// The bytes of a caption, which is one line and has no codes but `{byte N}`.
pub(super) fn caption(text: &str) -> Result<Vec<u8>, String> {
    if text.contains('\n') {
        return Err("a caption is one line".to_owned());
    }
    with_tags(text, glyphs, |tag| match tag.strip_prefix("byte ").map(|number| number.trim().parse()) {
        Some(Ok(byte @ 1..)) => Ok(vec![byte]),
        _ => Err(format!("{{{tag}}} is no code of a caption; there is only {{byte 1-255}}")),
    })
}

type Encoded = Result<Vec<u8>, String>;

/// `text` with what stands in braces encoded by `tag`, and the rest by `plain`.
fn with_tags(text: &str, plain: impl Fn(&str) -> Encoded, tag: impl Fn(&str) -> Encoded) -> Encoded {
    let (mut codes, mut rest) = (Vec::new(), text);
    while let Some((before, tagged)) = rest.split_once('{') {
        let name;
        (name, rest) = tagged.split_once('}').ok_or("a { has no }; for quotation marks, write “ and ”")?;
        codes.extend([plain(before)?, tag(name)?].concat());
    }
    codes.extend(plain(rest)?);
    Ok(codes)
}

/// The font's glyphs for `text`, which has no tags.
fn glyphs(text: &str) -> Result<Vec<u8>, String> {
    let glyph = |letter: char| match letter {
        '\n' => Ok(LINE_BREAK),
        '“' => Ok(b'{'),
        '”' => Ok(b'}'),
        ' '..='z' | '|' | '~' => Ok(letter as u8),
        _ => Err(format!("the font has no {letter:?}; use ASCII, and “ and ” for quotation marks")),
    };
    Font::Dialogue.respell(text).chars().map(glyph).collect()
}

fn tag_codes(tag: &str) -> Result<Vec<u8>, String> {
    let (name, number) = tag.split_once(' ').unwrap_or((tag, ""));
    Ok(match (name, number.trim().parse::<u8>().ok()) {
        ("hero", _) if number.is_empty() => vec![HERO],
        ("box", _) if number.is_empty() => vec![NEW_BOX],
        ("pause", Some(length @ ..0x80)) => vec![PAUSE_OR_VOICE, 0x80 + length],
        ("voice", Some(voice @ ..0x80)) => vec![PAUSE_OR_VOICE, voice],
        ("glyph", Some(glyph)) => vec![GLYPH, glyph],
        ("byte", Some(glyph @ 0x10..0x80)) => vec![glyph],
        _ => {
            let codes = "{hero}, {box}, {pause 0-127}, {voice 0-127}, {glyph 0-255} and {byte 16-127}";
            return Err(format!("{{{tag}}} is no code; there are {codes}"));
        }
    })
}
