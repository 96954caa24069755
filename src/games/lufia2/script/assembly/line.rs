//! Taking a line of a listing apart: `[label:] [mnemonic operands [then label]] [; comment]`.

pub(super) struct Line<'a> {
    pub label: Option<&'a str>,
    /// The mnemonic and the operands. What is in double quotes is one word.
    pub words: Vec<&'a str>,
    /// The label at which the script goes on.
    pub then: Option<&'a str>,
}

impl<'a> Line<'a> {
    pub fn of(text: &'a str) -> Self {
        let is_label = |word: &str| !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || it == '_');
        let (label, mut rest) = match text.split_once(':') {
            Some((label, rest)) if is_label(label.trim()) => (Some(label.trim()), rest),
            _ => (None, text),
        };
        let mut words = Vec::new();
        while let Some((word, after)) = first_word(rest) {
            words.push(word);
            rest = after;
        }
        match words[..] {
            [ref instruction @ .., "then", next] if !instruction.is_empty() => {
                Self { label, words: instruction.to_vec(), then: Some(next) }
            }
            _ => Self { label, words, then: None },
        }
    }
}

/// The first word and the text after it; `None` at the line's end or its comment.
fn first_word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    match text.strip_prefix('"').and_then(|quoted| quoted.split_once('"')) {
        Some(quoted) => Some(quoted),
        None => {
            let end = text.find(|character: char| character.is_whitespace() || character == ';').unwrap_or(text.len());
            (end > 0).then(|| text.split_at(end))
        }
    }
}
