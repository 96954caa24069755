//! Text in a field of fixed length: its characters, and the padding after them.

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
}

impl TextLayout {
    pub fn read(&self, field: &[u8]) -> String {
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
            if token.is_end() {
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
        // Two codes side by side may spell a longer one. A raw byte is the user's own choice.
        match self.read(&field) {
            read if read == text || text.contains("<$") => Ok(field),
            read => Err(format!("the game's characters would make this {read:?}; spell it another way")),
        }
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
