//! Assembling one line of a listing.

use super::dialogue::Ending;
use super::opcodes::{self, Operand};
use super::typesetting::{self, Typesetter};
use super::words::Words;
use super::{conditions, instruction};
use crate::table::Names;

/// One instruction while its words are turned into bytes.
pub(super) struct Line<'a> {
    pub bytes: Vec<u8>,
    /// Where in the bytes each jump's word is, and its label.
    pub jumps: Vec<(usize, String)>,
    words: Words,
    typesetter: &'a Typesetter,
    names: &'a Names<'a>,
}

impl<'a> Line<'a> {
    pub fn new(words: Words, typesetter: &'a Typesetter, names: &'a Names<'a>) -> Self {
        Self { bytes: Vec::new(), jumps: Vec::new(), words, typesetter, names }
    }

    /// Assembles the words, and says whether the script goes on after them.
    pub fn instruction(&mut self) -> Result<bool, String> {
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
            (Err(_), Some(table)) => self.names.find(table, &word).map_err(|error| error.to_string())?.id.into(),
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
