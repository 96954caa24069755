//! Packing text with a dictionary, as both descriptions and dialogue are.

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
    pub fn pack(&self, text: &[u8]) -> Vec<u8> {
        // From each place on, working backwards: the size of the best packing, and the entry that it begins with.
        let mut sizes = vec![0; text.len() + 1];
        let mut entries = vec![None; text.len() + 1];
        for start in (0..text.len()).rev() {
            let size_with = |entry: &&Entry| entry.code.len() + sizes[start + entry.text.len()];
            let candidates = self.by_first_byte[usize::from(text[start])].iter();
            let best = candidates.filter(|entry| text[start..].starts_with(&entry.text)).min_by_key(size_with);
            let best = best.expect("the literals have been added");
            sizes[start] = size_with(&best);
            entries[start] = Some(best);
        }
        let (mut codes, mut at) = (Vec::new(), 0);
        while let Some(entry) = entries[at] {
            codes.extend(&entry.code);
            at += entry.text.len();
        }
        codes
    }
}
