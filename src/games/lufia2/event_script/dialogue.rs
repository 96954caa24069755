//! A message's stored text, read as the game's printer at $80:9CB8 reads it.

use std::fmt::Write;

use schemars::JsonSchema;
use serde::Serialize;

use crate::games::lufia2::text::Dictionary;

pub(super) const LINE_BREAK: u8 = 0x03;
pub(super) const PAUSE_OR_VOICE: u8 = 0x04;
pub(super) const WORD: u8 = 0x05;
pub(super) const LATER_WORD: u8 = 0x06;
pub(super) const GLYPH: u8 = 0x07;
pub(super) const NEW_BOX: u8 = 0x08;
pub(super) const HERO: u8 = 0x09;
pub(super) const REPLAY: u8 = 0x0A;
/// From here, a byte for each of [`MARKS`] with a line break after it.
pub(super) const FIRST_MARK: u8 = 0x0C;
pub(super) const MARKS: &[u8; 4] = b"?!,.";
/// From here, a byte stands for one of the words from 512.
pub(super) const SHORT_WORD: u8 = 0x80;

/// How a message ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// The script ends with it.
    End,
    /// The game waits for a key, and the script goes on.
    Wait,
    /// Its last lines are a choice.
    Choice,
}

impl Ending {
    fn of(code: u8) -> Option<Self> {
        [Self::End, Self::Wait, Self::Choice].into_iter().find(|ending| ending.code() == code)
    }

    pub(super) fn code(self) -> u8 {
        match self {
            Self::End => 0x00,
            Self::Wait => 0x01,
            Self::Choice => 0x0B,
        }
    }

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::End => "end",
            Self::Wait => "wait",
            Self::Choice => "choice",
        }
    }
}

fn size_of(code: u8) -> usize {
    match code {
        PAUSE_OR_VOICE..=GLYPH => 2,
        REPLAY => 3,
        _ => 1,
    }
}

/// How many bytes the message at the start of `bytes` takes, and how it ends; `None` if it does not.
pub(super) fn measure(bytes: &[u8]) -> Option<(usize, Ending)> {
    let mut size = 0;
    loop {
        let code = *bytes.get(size)?;
        size += size_of(code);
        if let Some(ending) = Ending::of(code) {
            return Some((size, ending));
        }
    }
}

/// Expands the messages of one image.
#[derive(Clone, Copy)]
pub(crate) struct Printer<'game> {
    pub image: &'game [u8],
    pub words: Dictionary<'game>,
}

impl Printer<'_> {
    /// The text of `codes` that the typesetter made.
    pub fn text_of(self, codes: &[u8]) -> Result<String, String> {
        let image = [codes, &[Ending::End.code()]].concat();
        Ok(Printer { image: &image, words: self.words }.message(0)?.0)
    }

    /// The text and the ending of the message at this file offset.
    pub fn message(self, mut at: usize) -> Result<(String, Ending), String> {
        let mut text = String::with_capacity(96);
        loop {
            let code = self.code(at)?;
            if let Some(ending) = Ending::of(code[0]) {
                return Ok((text, ending));
            }
            if let [REPLAY, low, high] = *code {
                let word = usize::from(u16::from_le_bytes([low, high]));
                let source = (at + 1).checked_sub(word & 0xFFF).ok_or("replays text from before the image")?;
                self.replay(source, (word >> 12) + 2, &mut text)?;
            } else {
                self.print(code, usize::MAX, &mut text)?;
            }
            at += code.len();
        }
    }

    /// A replay lasts for a number of the printer's steps, whatever bytes those take.
    fn replay(self, mut at: usize, mut steps: usize, text: &mut String) -> Result<(), String> {
        /// Line breaks and the like take no step, but no real replay has this many.
        const MOST_CODES: usize = 64;
        for _ in 0..MOST_CODES {
            let code = self.code(at)?;
            match code {
                // The game remembers one place to go back to, so it would never leave the replayed text.
                [REPLAY, ..] => return Err("has a replay that loops, since it reaches another replay".into()),
                [HERO] | [PAUSE_OR_VOICE, 0x80..=0xFF] => return Err("replays a pause or the hero's name".into()),
                [end] if Ending::of(*end).is_some() => return Err("replays past the end of a message".into()),
                _ => steps = steps.saturating_sub(self.print(code, steps, text)?),
            }
            if steps == 0 {
                return Ok(());
            }
            at += code.len();
        }
        Err("has a replay with no end".into())
    }

    fn code(&self, at: usize) -> Result<&[u8], String> {
        let code = self.image.get(at).and_then(|&first| self.image.get(at..at + size_of(first)));
        code.ok_or_else(|| "runs off the end of the image".into())
    }

    /// Adds one code's text, or the first `most` letters of a word. Gives the number of steps that the code takes.
    fn print(self, code: &[u8], most: usize, text: &mut String) -> Result<usize, String> {
        let number = match *code {
            [WORD, number] => usize::from(number),
            [LATER_WORD, number] => 256 + usize::from(number),
            [short @ SHORT_WORD..=0xFF] => 512 + usize::from(short - SHORT_WORD),
            _ => return print_code(code, text),
        };
        let word = self.words.word(number).ok_or_else(|| format!("uses word {number}, which the dictionary lacks"))?;
        word.iter().take(most).for_each(|&letter| print_glyph(letter, text));
        Ok(word.len() + 1)
    }
}

fn print_code(code: &[u8], text: &mut String) -> Result<usize, String> {
    match *code {
        [glyph @ 0x10..=0x7F] => print_glyph(glyph, text),
        [mark @ FIRST_MARK..0x10] => text.extend([char::from(MARKS[usize::from(mark - FIRST_MARK)]), '\n']),
        [LINE_BREAK] => text.push('\n'),
        [HERO] => text.push_str("{hero}"),
        [NEW_BOX] => text.push_str("{box}"),
        [GLYPH, number] => print_tag("glyph", number, text),
        [PAUSE_OR_VOICE, pause @ 0x80..=0xFF] => print_tag("pause", pause - 0x80, text),
        [PAUSE_OR_VOICE, voice] => print_tag("voice", voice, text),
        _ => return Err(format!("has the invalid code ${:02X}", code[0])),
    }
    Ok(usize::from(!matches!(code[0], LINE_BREAK | NEW_BOX | PAUSE_OR_VOICE)))
}

/// The font has quotation marks where ASCII has braces, which leaves the braces free for codes.
pub(super) fn print_glyph(glyph: u8, text: &mut String) {
    match glyph {
        b'{' => text.push('“'),
        b'}' => text.push('”'),
        b' '..=b'~' => text.push(glyph.into()),
        _ => print_tag("byte", glyph, text),
    }
}

fn print_tag(name: &str, number: u8, text: &mut String) {
    write!(text, "{{{name} {number}}}").expect("a string takes any text");
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The message that follows `earlier`, with a dictionary whose only word is "moss".
    fn read(earlier: &[u8], message: &[u8]) -> Result<String, String> {
        let image = [earlier, message].concat();
        let printer = Printer { image: &image, words: Dictionary::new(b"\x02\0moss\0", 1) };
        printer.message(earlier.len()).map(|(text, _)| text)
    }

    #[test]
    fn codes_are_written_in_braces_and_the_fonts_braces_are_quotation_marks() {
        let stored = b"\x09\x0E{\x05\0}\x03\x04\x83\x04\x02\x07\x01\x08\x7F\x01";
        assert_eq!(read(b"", stored).unwrap(), "{hero},\n“moss”\n{pause 3}{voice 2}{glyph 1}{box}{byte 127}");
    }

    #[test]
    fn a_replay_counts_steps_and_may_stop_within_a_word() {
        let replay = |steps: u8| read(b"a\x03\x05\0bc", &[REPLAY, 7, (steps - 2) << 4, b'!', 0]).unwrap();
        assert_eq!([3, 5, 6, 7].map(replay), ["a\nmo!", "a\nmoss!", "a\nmoss!", "a\nmossb!"]);
    }

    #[test]
    fn a_replay_that_cannot_end_is_refused() {
        assert!(read(b"a", &[REPLAY, 2, 0x10, 0]).unwrap_err().contains("loops"));
        assert!(read(b"a\x01", &[REPLAY, 3, 0, 0]).unwrap_err().contains("past the end of a message"));
        assert!(read(b"", &[REPLAY, 9, 0, 0]).unwrap_err().contains("before the image"));
        assert!(read(b"", b"\x06\x01\0").unwrap_err().contains("word 257"));
    }
}
