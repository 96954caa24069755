//! What the listings of all script languages share: their lines' words, labels, linking, and the list of mistakes.
//!
//! A line is `[label:] [mnemonic operands [then label]] [; comment]`. A language supplies only its instructions.

use std::collections::{BTreeMap, VecDeque};

/// A script's bytes apart from any place in the image. Its entry and its jumps count from the first of them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Code {
    pub bytes: Vec<u8>,
    pub entry: u16,
    /// Where in `bytes` the word of each jump is.
    pub jumps: Vec<usize>,
}

impl Code {
    /// Where in `bytes` the jump whose word is at `jump` leads.
    pub fn target(&self, jump: usize) -> u16 {
        u16::from_le_bytes([self.bytes[jump], self.bytes[jump + 1]])
    }

    /// The bytes as they must be at `offset` from the place that jumps count from.
    pub fn placed_at(&self, offset: u16) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        for &jump in &self.jumps {
            bytes[jump..jump + 2].copy_from_slice(&self.target(jump).wrapping_add(offset).to_le_bytes());
        }
        bytes
    }
}

/// Where a script can go after an instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    /// To the following one, among any others.
    GoesOn,
    /// Only to its labels, or nowhere.
    Stops,
}

/// An assembled listing.
pub(crate) struct Program {
    pub code: Code,
    /// The line of the listing, counted from 1, by the offset of its instruction.
    pub lines: BTreeMap<usize, usize>,
}

/// The program that `listing` spells, or all that is wrong with it.
///
/// `instruction` turns a line's words into bytes. `jump` is the opcode that takes only a label, which `then` stands for.
pub(crate) fn assemble(
    listing: &[impl AsRef<str>],
    jump: u8,
    instruction: &dyn Fn(&mut Line) -> Result<Flow, String>,
) -> Result<Program, Vec<String>> {
    let mut assembler = Assembler { jump, instruction, state: State::default() };
    for (number, text) in (1..).zip(listing) {
        if let Err(problem) = assembler.add(number, text.as_ref()) {
            assembler.state.problems.push((number, problem));
        }
    }
    assembler.state.link(listing.len())
}

/// A mistake as [`assemble`] words it.
pub(crate) fn on_line(number: usize, problem: &str) -> String {
    format!("line {number}: {problem}")
}

struct Assembler<'a> {
    jump: u8,
    instruction: &'a dyn Fn(&mut Line) -> Result<Flow, String>,
    state: State,
}

#[derive(Default)]
struct State {
    bytes: Vec<u8>,
    lines: BTreeMap<usize, usize>,
    /// The offset of each label, by its name in lower case.
    labels: BTreeMap<String, usize>,
    /// Each jump's line, the offset of its word, and its label.
    jumps: Vec<(usize, usize, String)>,
    ends_well: bool,
    /// Each after its line's number.
    problems: Vec<(usize, String)>,
}

impl Assembler<'_> {
    fn add(&mut self, number: usize, text: &str) -> Result<(), String> {
        let (state, (label, rest)) = (&mut self.state, split_label(text));
        let start = state.bytes.len();
        if let Some(label) = label
            && state.labels.insert(label.to_lowercase(), start).is_some()
        {
            return Err(format!("an earlier line has the label {label} too; rename one"));
        }
        let mut line = Line { words: words_of(rest)?, bytes: Vec::new(), jumps: Vec::new() };
        if line.words.is_empty() {
            return Ok(());
        }
        let continuation = line.take_continuation();
        let mut flow = (self.instruction)(&mut line)?;
        if let Some(extra) = line.words.front() {
            return Err(format!("{:?} is one operand too many", extra.text));
        }
        if let Some(label) = continuation {
            line.bytes.push(self.jump);
            line.jump_to(label);
            flow = Flow::Stops;
        }
        state.ends_well = flow == Flow::Stops;
        state.lines.insert(start, number);
        state.jumps.extend(line.jumps.into_iter().map(|(at, label)| (number, start + at, label)));
        state.bytes.extend(line.bytes);
        Ok(())
    }
}

impl State {
    fn link(mut self, last_line: usize) -> Result<Program, Vec<String>> {
        // After a line that could not be read, the end and the labels' places are not known.
        let is_whole = self.problems.is_empty();
        if is_whole && !self.ends_well {
            self.problems.push((last_line, "the script does not end; add a last line `end`".to_owned()));
        }
        for (line, at, label) in &self.jumps {
            match self.labels.get(&label.to_lowercase()) {
                None => {
                    self.problems.push((*line, format!("no line has the label {label}; begin one with `{label}: `")))
                }
                Some(&to) if is_whole && to == self.bytes.len() => {
                    self.problems.push((*line, format!("no instruction follows the label {label}")));
                }
                Some(&to) => self.bytes[*at..at + 2].copy_from_slice(&(to as u16).to_le_bytes()),
            }
        }
        if !self.problems.is_empty() {
            self.problems.sort_by_key(|(line, _)| *line);
            return Err(self.problems.iter().map(|(line, problem)| on_line(*line, problem)).collect());
        }
        let jumps = self.jumps.iter().map(|&(_, at, _)| at).collect();
        Ok(Program { code: Code { bytes: self.bytes, entry: 0, jumps }, lines: self.lines })
    }
}

/// One instruction while its words are turned into bytes.
pub(crate) struct Line {
    words: VecDeque<Word>,
    pub bytes: Vec<u8>,
    /// Where in the bytes each jump's word is, and its label.
    jumps: Vec<(usize, String)>,
}

#[derive(Default)]
struct Word {
    /// Without any quotes.
    text: String,
    /// Where in the text its quoted part begins, as it does at 5 in `item="Dew jar"`.
    quote_at: Option<usize>,
}

impl Line {
    /// How many words have not been taken.
    pub fn words_left(&self) -> usize {
        self.words.len()
    }

    /// Takes the next word, which has to be `what`.
    pub fn next(&mut self, what: &str) -> Result<String, String> {
        Ok(self.word(what)?.text)
    }

    /// Takes all the words that are left.
    pub fn rest(&mut self) -> Vec<String> {
        self.words.drain(..).map(|word| word.text).collect()
    }

    /// Takes the next word if it is `wanted`.
    pub fn skip(&mut self, wanted: &str) -> bool {
        self.words.pop_front_if(|word| word.is(wanted)).is_some()
    }

    /// Takes a number or a name, which may have the operand's `name` and `=` before it.
    pub fn value(&mut self, name: &str) -> Result<String, String> {
        let Word { text, quote_at } = self.word(format!("the operand {name}").trim_end())?;
        match text.split_once('=').filter(|(given, _)| quote_at.is_none_or(|at| given.len() < at)) {
            Some((given, value)) if given.eq_ignore_ascii_case(name) => Ok(value.to_owned()),
            Some((given, _)) => Err(format!("the operand here is {name:?}, not {given:?}; keep the operands in order")),
            None => Ok(text),
        }
    }

    /// Takes a text in quotes.
    pub fn text(&mut self) -> Result<String, String> {
        let word = self.word("the text")?;
        if word.quote_at == Some(0) { Ok(word.text) } else { Err("the text must stand in double quotes".to_owned()) }
    }

    /// Adds the word of a jump, which is filled in once all the labels are known.
    pub fn jump_to(&mut self, label: String) {
        self.jumps.push((self.bytes.len(), label));
        self.bytes.extend([0; 2]);
    }

    pub fn has_jumps(&self) -> bool {
        !self.jumps.is_empty()
    }

    fn word(&mut self, what: &str) -> Result<Word, String> {
        self.words.pop_front().ok_or_else(|| format!("{what} is missing"))
    }

    /// Takes a closing `then LABEL`.
    fn take_continuation(&mut self) -> Option<String> {
        let then = self.words.len().checked_sub(2).filter(|&at| at > 0 && self.words[at].is("then"))?;
        self.words.drain(then..).next_back().map(|label| label.text)
    }
}

impl Word {
    fn is(&self, keyword: &str) -> bool {
        self.quote_at.is_none() && self.text.eq_ignore_ascii_case(keyword)
    }
}

pub(crate) fn split_label(line: &str) -> (Option<&str>, &str) {
    let is_label = |word: &str| !word.is_empty() && !word.contains(|it: char| it.is_whitespace() || "\";".contains(it));
    match line.split_once(':') {
        Some((label, rest)) if is_label(label.trim()) => (Some(label.trim()), rest),
        _ => (None, line),
    }
}

/// A line's instruction, and its comment. None starts within quotes.
pub(crate) fn split_comment(line: &str) -> (&str, Option<&str>) {
    let (mut letters, mut is_quoted) = (line.char_indices(), false);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' if is_quoted => drop(letters.next()),
            '"' => is_quoted = !is_quoted,
            ';' if !is_quoted => return (line[..at].trim_end(), Some(line[at + 1..].trim_start())),
            _ => {}
        }
    }
    (line, None)
}

/// The words up to the line's comment.
fn words_of(line: &str) -> Result<VecDeque<Word>, String> {
    let (mut words, mut word) = (VecDeque::new(), Word::default());
    let mut letters = split_comment(line).0.chars();
    loop {
        match letters.next() {
            Some('"') => {
                word.quote_at.get_or_insert(word.text.len());
                read_quoted(&mut letters, &mut word.text)?;
            }
            Some(letter) if !letter.is_whitespace() => word.text.push(letter),
            end => {
                if !word.text.is_empty() || word.quote_at.is_some() {
                    words.push_back(std::mem::take(&mut word));
                }
                if end.is_none() {
                    return Ok(words);
                }
            }
        }
    }
}

/// Adds the text up to the closing quote.
fn read_quoted(letters: &mut std::str::Chars, text: &mut String) -> Result<(), String> {
    loop {
        text.push(match letters.next().ok_or("the text has no closing \"")? {
            '"' => return Ok(()),
            '\\' => match letters.next() {
                Some('n') => '\n',
                Some(letter @ ('"' | '\\' | ';')) => letter,
                _ => return Err(r#"a \ must be followed by n, ", \ or ;"#.into()),
            },
            letter => letter,
        });
    }
}

/// Adds `quoted` to a line of a listing. A `;` is escaped too, so that the first ` ; ` of any line begins its comment.
pub(crate) fn write_quoted(line: &mut String, quoted: &str) {
    line.push('"');
    let mut written = 0;
    for (at, special) in quoted.bytes().enumerate().filter(|(_, byte)| b"\n\"\\;".contains(byte)) {
        line.push_str(&quoted[written..at]);
        line.extend(['\\', if special == b'\n' { 'n' } else { special.into() }]);
        written = at + 1;
    }
    line.extend([&quoted[written..], "\""]);
}

/// The labels of a listing. They are numbered from its entry on, so a script that has only moved reads the same.
pub(crate) struct Labels {
    entry: u16,
    /// Each one's distance from the entry, in rising order.
    distances: Vec<u16>,
}

impl Labels {
    pub fn new(entry: u16, targets: impl IntoIterator<Item = u16>) -> Self {
        let mut distances: Vec<u16> = targets.into_iter().map(|target| target.wrapping_sub(entry)).collect();
        distances.sort_unstable();
        distances.dedup();
        Self { entry, distances }
    }

    /// The number after the `L` of the label at `offset`, if one is there.
    pub fn at(&self, offset: u16) -> Option<usize> {
        self.distances.binary_search(&offset.wrapping_sub(self.entry)).ok().map(|index| index + 1)
    }
}
