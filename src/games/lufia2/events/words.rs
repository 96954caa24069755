//! The words of one line of a listing, up to its comment.

use std::collections::VecDeque;

/// Marks where a word's quoted part begins. No line can hold it.
const QUOTE: char = '\0';

pub(super) struct Words(VecDeque<String>);

impl Words {
    pub fn of(line: &str) -> Result<Self, String> {
        let mut words = VecDeque::from([String::new()]);
        let mut letters = line.chars().filter(|&letter| letter != QUOTE);
        while let Some(letter) = letters.next() {
            let word = words.back_mut().expect("there is always one");
            match letter {
                ';' => break,
                '"' => word.extend([QUOTE].into_iter().chain(quoted(&mut letters)?.chars())),
                _ if letter.is_whitespace() => words.push_back(String::new()),
                _ => word.push(letter),
            }
        }
        words.retain(|word| !word.is_empty());
        Ok(Self(words))
    }

    pub fn peek(&self) -> Option<&str> {
        self.0.front().map(|word| word.trim_start_matches(QUOTE))
    }

    /// Takes the line's label, if it has one.
    pub fn label(&mut self) -> Option<String> {
        let label = self.0.front()?.strip_suffix(':')?.to_owned();
        self.0.pop_front().map(|_| label)
    }

    /// Takes the next word if it is `wanted`.
    pub fn skip(&mut self, wanted: &str) -> bool {
        self.0.pop_front_if(|word| word.eq_ignore_ascii_case(wanted)).is_some()
    }

    /// How many words there are before any `then`.
    pub fn count_operands(&self) -> usize {
        self.0.iter().take_while(|word| !word.eq_ignore_ascii_case("then")).count()
    }

    /// Takes the next word, which has to be `what`.
    pub fn next(&mut self, what: &str) -> Result<String, String> {
        self.0.pop_front().ok_or_else(|| format!("{what} is missing"))
    }

    /// Takes a number or a name, which may have the operand's `name` and `=` before it.
    pub fn value(&mut self, name: &str) -> Result<String, String> {
        let word = self.next(format!("the operand {name}").trim_end())?;
        match word.split_once('=').filter(|(given, _)| !given.contains(QUOTE)) {
            Some((given, value)) if given.eq_ignore_ascii_case(name) => Ok(value.replace(QUOTE, "")),
            Some((given, _)) => Err(format!("the operand here is {name:?}, not {given:?}; keep the operands in order")),
            None => Ok(word.replace(QUOTE, "")),
        }
    }

    pub fn text(&mut self) -> Result<String, String> {
        let word = self.next("the text")?;
        Ok(word.strip_prefix(QUOTE).ok_or("the text must stand in double quotes")?.to_owned())
    }
}

/// The text up to the closing quote.
fn quoted(letters: &mut impl Iterator<Item = char>) -> Result<String, String> {
    let mut text = String::new();
    loop {
        text.push(match letters.next().ok_or("the text has no closing \"")? {
            '"' => return Ok(text),
            '\\' => match letters.next() {
                Some('n') => '\n',
                Some(letter @ ('"' | '\\' | ';')) => letter,
                _ => return Err(r#"a \ must be followed by n, ", \ or ;"#.into()),
            },
            letter => letter,
        });
    }
}
