//! Packing text with a dictionary, as both descriptions and dialogue are.

use crate::spelling;

/// A piece of text, and the code that stands for it.
#[derive(Clone)]
struct Entry {
    text: Vec<u8>,
    code: Vec<u8>,
}

pub(super) struct Codebook {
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
