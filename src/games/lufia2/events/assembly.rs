//! Assembling a listing, by the table that made it.

use std::collections::BTreeMap;

use super::dialogue::Ending;
use super::opcodes::{self, Operand};
use super::typesetting::{self, Typesetter};
use super::words::Words;
use super::{conditions, instruction};
use crate::table::{self, Names};

/// A script that is yet to be placed. It starts at its first byte.
#[derive(Default, PartialEq, Eq)]
pub(in crate::games::lufia2) struct Code {
    pub(super) bytes: Vec<u8>,
    /// Where each jump's word is, and where in the bytes it leads.
    pub(super) jumps: Vec<(usize, usize)>,
    pub warnings: Vec<String>,
}

/// One instruction, with the place and the label of each of its jumps.
struct Line<'a> {
    bytes: Vec<u8>,
    jumps: Vec<(usize, String)>,
    warning: Option<String>,
    words: Words,
    typesetter: &'a Typesetter<'a>,
    names: &'a Names<'a>,
}

/// The code of `listing`, or everything that is wrong with it.
pub(in crate::games::lufia2) fn assemble(
    listing: &[&str],
    typesetter: &Typesetter,
    names: &Names,
) -> Result<Code, Vec<String>> {
    let (mut code, mut problems) = (Code::default(), Vec::new());
    let (mut labels, mut jumps) = (BTreeMap::new(), Vec::new());
    let (mut goes_on, mut can_end) = (true, false);
    for (number, text) in (1..).zip(listing) {
        let start = code.bytes.len();
        let assembled = Words::of(text).and_then(|mut words| {
            if let Some(label) = words.label().filter(|label| labels.insert(label.to_lowercase(), start).is_some()) {
                return Err(format!("the label {label} is given twice"));
            }
            if words.peek().is_none() {
                return Ok(());
            }
            let mut line = Line { bytes: Vec::new(), jumps: Vec::new(), warning: None, words, typesetter, names };
            goes_on = line.instruction()?;
            can_end |= !goes_on && line.jumps.is_empty();
            jumps.extend(line.jumps.into_iter().map(|(at, label)| (number, start + at, label)));
            code.warnings.extend(line.warning.map(|warning| format!("line {number}: {warning}")));
            code.bytes.extend(line.bytes);
            Ok(())
        });
        problems.extend(assembled.err().map(|problem| format!("line {number}: {problem}")));
    }
    if problems.is_empty() && (goes_on || !can_end) {
        problems.push(format!("line {}: the script cannot end; finish it with `end`", listing.len()));
    }
    for (number, at, label) in jumps {
        match labels.get(&label.to_lowercase()) {
            Some(&to) if to < code.bytes.len() || !problems.is_empty() => code.jumps.push((at, to)),
            _ => problems.push(format!("line {number}: no instruction has the label {label}")),
        }
    }
    if problems.is_empty() { Ok(code) } else { Err(problems) }
}

impl Line<'_> {
    /// Assembles the words, and says whether the script goes on after them.
    fn instruction(&mut self) -> Result<bool, String> {
        let mnemonic = self.words.next("an instruction")?.to_lowercase();
        let (opcode, operands) = opcodes::named(&mnemonic, "op_", opcodes::form)
            .ok_or_else(|| format!("{mnemonic:?} is no instruction; docs/world.md lists them"))?;
        self.bytes.push(opcode);
        operands.iter().try_for_each(|&operand| self.operand(operand))?;
        let extent = instruction::decode(&self.bytes, &mut |_| {}).ok().filter(|it| it.size == self.bytes.len());
        let mut goes_on = extent.ok_or("the instruction is too long, or has the wrong number of operands")?.goes_on;
        if self.words.skip("then") {
            self.bytes.push(opcodes::JUMP);
            self.operand(Operand::Target)?;
            goes_on = false;
        }
        self.words.peek().map_or(Ok(goes_on), |word| Err(format!("{word:?} is one operand too many for {mnemonic}")))
    }

    fn operand(&mut self, operand: Operand) -> Result<(), String> {
        match operand {
            Operand::Byte(_) => self.number(operand, None, 1)?,
            Operand::Word(_) => self.number(operand, None, 2)?,
            Operand::Id(_, table) => self.number(operand, Some(table), 1)?,
            Operand::WholeItem => self.number(operand, Some("items"), 2)?,
            Operand::Item(_) => {
                // The next opcode is the same for the items from 256.
                self.number(operand, Some("items"), 2)?;
                let high = self.bytes.pop().filter(|&high| high <= 1).ok_or("the item's id is above 511")?;
                self.bytes[0] |= high;
            }
            Operand::Target => {
                self.jumps.push((self.bytes.len(), self.words.next("a label")?));
                self.bytes.extend([0; 2]);
            }
            Operand::Targets => {
                let count = self.words.count_operands();
                self.bytes.push(u8::try_from(count).ok().filter(|&count| count > 0).ok_or("give 1 to 255 labels")?);
                (0..count).try_for_each(|_| self.operand(Operand::Target))?;
            }
            Operand::Scroll => (0..self.words.count_operands()).try_for_each(|_| self.operand(Operand::Byte("")))?,
            Operand::Message => self.message()?,
            Operand::Caption => {
                let glyphs = typesetting::glyphs(&self.words.text()?)?;
                self.bytes.extend(glyphs.into_iter().chain([0]));
            }
            Operand::Conditions => self.conditions()?,
        }
        Ok(())
    }

    /// Adds a number of `size` bytes. An id in a `table` may be given by its name.
    fn number(&mut self, operand: Operand, table: Option<&str>, size: usize) -> Result<(), String> {
        let word = self.words.value(operand.name())?;
        let value: u32 = match (crate::number::parse(&word), table) {
            (Ok(value), _) => value,
            (Err(_), Some(table)) => table::find(&Names::noun(table), self.names.all(table), &word)
                .map_err(|error| error.to_string())?
                .id
                .into(),
            (Err(error), None) => return Err(error.to_string()),
        };
        let highest = (1 << (8 * size)) - 1;
        if value > highest {
            return Err(format!("{value} is out of range; it must be from 0 to {highest}"));
        }
        if table == Some("items") && self.names.get("items", value as u16).is_none() {
            return Err(format!("there is no item {value}"));
        }
        self.bytes.extend(&value.to_le_bytes()[..size]);
        Ok(())
    }

    fn message(&mut self) -> Result<(), String> {
        let text = self.words.text()?;
        self.bytes.extend(self.typesetter.codes(&text)?);
        self.warning = typesetting::overflow(&text);
        let ending = [Ending::End, Ending::Choice, Ending::Wait].into_iter().find(|it| self.words.skip(it.word()));
        self.bytes.push(ending.unwrap_or(Ending::Wait).code());
        Ok(())
    }

    fn conditions(&mut self) -> Result<(), String> {
        while self.words.count_operands() > 0 {
            let name = self.words.next("a test")?.to_lowercase();
            let form = |code: u8| (code != conditions::END).then(|| conditions::form(code));
            let (code, operands) =
                opcodes::named(&name, "test_", form).ok_or_else(|| format!("{name:?} is no test"))?;
            self.bytes.push(code);
            operands.iter().try_for_each(|&operand| self.operand(operand))?;
        }
        self.bytes.push(conditions::END);
        Ok(())
    }
}
