//! Text in a field: its characters, where it ends, and the padding after it.

mod characters;
mod signs;
mod tbl;

use std::ops::Range;
use std::sync::Arc;

pub(super) use characters::Characters;

use characters::{Meaning, Token};

/// Far more than a field can hold, even with a table of long words.
const LONGEST_TEXT: usize = 1 << 16;

pub(super) struct TextLayout {
    pub characters: Arc<Characters>,
    /// The byte that fills the rest of the field, if the spec names it.
    pub padding: Option<u8>,
    pub end: End,
}

/// How the end of a text is known.
pub(super) enum End {
    /// It fills a field of this many bytes.
    Length(usize),
    /// It runs to this code, or to any that its characters call an end.
    Code(Vec<u8>),
    /// It has `count` lines of up to `width` bytes, and the last byte of each has [`LINE_END`] set.
    Lines { count: usize, width: usize },
}

const LINE_END: u8 = 0x80;

impl TextLayout {
    /// How many bytes the text at the start of `data` takes.
    pub fn size_in(&self, data: &[u8]) -> Result<usize, String> {
        let data = &data[..data.len().min(LONGEST_TEXT)];
        let size = match self.end {
            End::Length(size) => Some(size),
            End::Code(_) => self.ended_size(data),
            End::Lines { count, .. } => {
                let ends = (1..).zip(data).filter(|(_, byte)| *byte & LINE_END != 0);
                ends.map(|(size, _)| size).nth(count - 1)
            }
        };
        size.ok_or_else(|| format!("has no end: the text goes on for {} bytes or more", data.len()))
    }

    /// The text in `stored`, which are as many bytes as [`Self::size_in`] gives.
    pub fn read(&self, stored: &[u8]) -> String {
        match self.end {
            End::Length(_) => self.read_padded(stored),
            End::Code(_) => self.spelt(&stored[..self.end_mark(stored).map_or(stored.len(), |mark| mark.start)]),
            End::Lines { .. } => {
                let lines = stored.split_inclusive(|byte| byte & LINE_END != 0);
                let lines = lines.map(|line| self.spelt(&Vec::from_iter(line.iter().map(|byte| byte & !LINE_END))));
                let lines: Vec<String> = lines.map(|line| line.trim_end_matches(' ').to_owned()).collect();
                lines.join("\n").trim_end_matches('\n').to_owned()
            }
        }
    }

    fn spelt(&self, codes: &[u8]) -> String {
        let mut text = String::new();
        self.characters.tokens(codes).for_each(|token| token.write_to(&mut text));
        text
    }

    /// The bytes of a `text` that has no fixed length. It ends as the `old` one did.
    pub fn write_ended(&self, text: &str, old: Option<&[u8]>) -> Result<Vec<u8>, String> {
        if text.len() >= LONGEST_TEXT {
            return Err(format!("the text is past the limit of {LONGEST_TEXT} bytes"));
        }
        let mut text = self.characters.respell(text);
        let bytes = match &self.end {
            End::Lines { count, width } => {
                text = text.trim_end().split('\n').map(str::trim_end).collect::<Vec<_>>().join("\n");
                self.write_lines(&text, *count, *width)?
            }
            End::Code(usual) => {
                let mark = old.and_then(|old| Some(&old[self.end_mark(old)?])).unwrap_or(usual);
                [&self.characters.encode(&text)?, mark].concat()
            }
            End::Length(_) => unreachable!("such a text is written into its field"),
        };
        if self.size_in(&bytes) != Ok(bytes.len()) {
            return Err("the game would find the text's end in another place; leave out its end code".to_owned());
        }
        self.if_it_reads_as(&text, bytes)
    }

    fn write_lines(&self, text: &str, count: usize, width: usize) -> Result<Vec<u8>, String> {
        let mut lines: Vec<&str> = text.split('\n').collect();
        if lines.len() > count {
            return Err(format!("the text has {} lines, and there is room for {count}", lines.len()));
        }
        lines.resize(count, "");
        let mut bytes = Vec::new();
        for (number, line) in (1..).zip(lines) {
            let mut codes = self.characters.encode(if line.is_empty() { " " } else { line })?;
            if codes.len() > width {
                return Err(format!("line {number} takes {} bytes, and there is room for {width}", codes.len()));
            }
            codes.last_mut().into_iter().for_each(|last| *last |= LINE_END);
            bytes.extend(codes);
        }
        Ok(bytes)
    }

    /// Two codes side by side may spell a longer one. A raw byte is the user's own choice.
    fn if_it_reads_as(&self, text: &str, stored: Vec<u8>) -> Result<Vec<u8>, String> {
        match self.read(&stored) {
            read if read == text || text.contains("<$") => Ok(stored),
            read => Err(format!("the game's characters would make this {read:?}; spell it another way")),
        }
    }

    /// A field of `size` bytes with no text in it.
    pub fn blank(&self, size: usize) -> Vec<u8> {
        self.tail_of_size(size, &[])
    }

    fn read_padded(&self, field: &[u8]) -> String {
        let mut text = String::new();
        self.text_tokens(field).iter().for_each(|token| token.write_to(&mut text));
        // An entry for two letters may end in a space.
        text.truncate(text.trim_end_matches(' ').len());
        text
    }

    /// What follows the text in `field`: any end mark, and padding.
    pub fn tail<'a>(&self, field: &'a [u8]) -> &'a [u8] {
        &field[self.text_tokens(field).iter().map(|token| token.bytes.len()).sum()..]
    }

    /// How many bytes the text in `field` has with its end mark; `None` if it has no end mark.
    pub fn ended_size(&self, field: &[u8]) -> Option<usize> {
        self.end_mark(field).map(|mark| mark.end)
    }

    /// The same, with the padding after the end mark.
    pub fn padded_size(&self, field: &[u8]) -> Option<usize> {
        let ended = self.ended_size(field)?;
        let filling = self.characters.tokens(&field[ended..]).take_while(|it| it.is_end() || self.is_padding(it));
        Some(ended + filling.map(|token| token.bytes.len()).sum::<usize>())
    }

    fn end_mark(&self, field: &[u8]) -> Option<Range<usize>> {
        let mut start = 0;
        for token in self.characters.tokens(field) {
            if token.is_end() || matches!(&self.end, End::Code(code) if code == token.bytes) {
                return Some(start..start + token.bytes.len());
            }
            start += token.bytes.len();
        }
        None
    }

    /// The field `old` with `text` in it, filled up as `tail` fills another. Only its first `room` bytes may change.
    pub fn write(&self, text: &str, old: &[u8], room: usize, tail: &[u8]) -> Result<Vec<u8>, String> {
        if text.len() > LONGEST_TEXT {
            return Err(format!("the text is far too long; there is room for {room} bytes"));
        }
        let text = self.characters.respell(text);
        let text = text.trim_end_matches([' ', '\u{3000}']);
        let letters = self.characters.encode(text)?;
        // Without its end mark, the game would read on into whatever follows.
        let mark = self.end_mark(old);
        let needed = letters.len() + mark.as_ref().map_or(0, Range::len);
        let too_long = || {
            let with = if mark.is_some() { " with its end mark" } else { "" };
            let before = if room < old.len() { " before the data that follows it" } else { "" };
            format!("the text is too long: it takes {needed} bytes{with}, and there is room for {room}{before}")
        };
        let spare = old.len().checked_sub(letters.len()).filter(|_| needed <= old.len()).ok_or_else(too_long)?;
        let mut field = [&letters[..], &self.tail_of_size(spare, tail)].concat();
        if let Some(mark) = mark.as_ref().filter(|_| self.ended_size(&field).is_none_or(|size| size > room)) {
            field = [&letters[..], &self.tail_of_size(spare, &old[mark.start..])].concat();
        }
        // The next text may be the end of this one, as "Potion" is of "Hi-Potion".
        if needed > room && field[room..needed] != old[room..needed] {
            return Err(too_long());
        }
        field[room..].copy_from_slice(&old[room..]);
        self.if_it_reads_as(text, field)
    }

    /// The end mark of `tail` stays first and its last bytes stay last, with padding between them.
    fn tail_of_size(&self, size: usize, tail: &[u8]) -> Vec<u8> {
        let end_mark = self.characters.tokens(tail).next().filter(Token::is_end).map_or(&[][..], |token| token.bytes);
        let rest = &tail[end_mark.len()..];
        let first_padding = self.characters.tokens(rest).next().filter(|token| self.is_padding(token));
        let padding = match (&self.padding, first_padding) {
            (Some(byte), _) => std::slice::from_ref(byte),
            (None, Some(token)) => token.bytes,
            (None, None) => self.characters.usual_padding(),
        };
        let room_after_mark = size.saturating_sub(end_mark.len());
        let kept = &rest[rest.len().saturating_sub(room_after_mark)..];
        let start = end_mark.iter().chain(padding.iter().cycle()).take(size - kept.len());
        start.chain(kept).copied().collect()
    }

    fn text_tokens<'a>(&'a self, field: &'a [u8]) -> Vec<Token<'a>> {
        let mut tokens: Vec<Token> = self.characters.tokens(field).take_while(|token| !token.is_end()).collect();
        while tokens.pop_if(|token| self.is_padding(token)).is_some() {}
        tokens
    }

    fn is_padding(&self, token: &Token) -> bool {
        match token.meaning {
            _ if self.padding.is_some_and(|padding| token.bytes == [padding]) => true,
            Some(Meaning::Text { text, operands: 0 }) => text.chars().all(|letter| matches!(letter, ' ' | '\u{3000}')),
            Some(_) => false,
            None => matches!(token.bytes, [0x00 | 0xFF]),
        }
    }
}
