//! Turning a listing back into a script. It reads the same table of opcodes that listings are written from.

mod line;
mod operands;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use super::opcodes::Op;
use super::operand::Operand;
use super::{Code, Script};
use crate::edit::unknown;
use crate::snes::{Address, Cartridge};
use crate::table::Names;
use line::Line;
pub(in crate::games::lufia2) use operands::element_bits;
use operands::{Argument, arguments};

/// Three times the longest script of any known hack. So many lines still fit in a bank.
const MOST_LINES: usize = 2000;
/// Where a script is read back from once it has been assembled.
const ORIGIN: Address = Address::new(0x80, 0x8000);

/// A script that is not yet in the image.
pub(in crate::games::lufia2) struct Assembled {
    pub code: Code,
    /// The code as it reads back.
    pub script: Script,
}

/// An instruction, and the line that it is on.
struct Statement<'a> {
    line: usize,
    offset: u16,
    op: Op,
    arguments: Vec<(Operand, Argument<'a>)>,
}

#[derive(Default)]
struct Assembler<'a> {
    statements: Vec<Statement<'a>>,
    labels: BTreeMap<String, u16>,
    size: u16,
    /// Each after its line's number.
    problems: Vec<(usize, String)>,
}

impl Script {
    /// The script that `listing` spells, or everything that is wrong with it.
    pub fn assemble(listing: &[String], names: &Names) -> Result<Assembled, Vec<String>> {
        if listing.len() > MOST_LINES {
            return Err(vec![format!("the script has {} lines, and may have {MOST_LINES}", listing.len())]);
        }
        let mut assembler = Assembler::default();
        for (number, text) in (1..).zip(listing) {
            if let Err(problem) = assembler.add(number, Line::of(text), names) {
                assembler.problems.push((number, problem));
            }
        }
        assembler.finish(listing.len()).map_err(|mut problems| {
            problems.sort_by_key(|(line, _)| *line);
            problems.into_iter().map(|(line, problem)| format!("line {line}: {problem}")).collect()
        })
    }
}

impl<'a> Assembler<'a> {
    fn add(&mut self, number: usize, line: Line<'a>, names: &Names) -> Result<(), String> {
        if let Some(label) = line.label
            && self.labels.insert(label.to_uppercase(), self.size).is_some()
        {
            return Err(format!("an earlier line has the label {label} too; rename one"));
        }
        let Some((mnemonic, words)) = line.words.split_first() else { return Ok(()) };
        let op = Op::named(mnemonic).ok_or_else(|| unknown("instruction", mnemonic, Op::MNEMONICS))?;
        self.push(number, op, arguments(op, words, names)?);
        if let Some(label) = line.then {
            self.push(number, Op::Jump, vec![(Operand::Target, Argument::Label(label))]);
        }
        Ok(())
    }

    fn push(&mut self, line: usize, op: Op, arguments: Vec<(Operand, Argument<'a>)>) {
        let size = 1 + arguments.iter().map(|(operand, _)| operand.size() as u16).sum::<u16>();
        self.statements.push(Statement { line, offset: self.size, op, arguments });
        self.size += size;
    }

    fn finish(mut self, last_line: usize) -> Result<Assembled, Vec<(usize, String)>> {
        // After a line that could not be read, the end and the labels' places are not known.
        let is_whole = self.problems.is_empty();
        if is_whole && self.statements.last().is_none_or(|last| last.op.goes_on()) {
            self.problems.push((last_line, "the script does not end; add a last line `end`".to_owned()));
        }
        let mut code = Code::default();
        for statement in &self.statements {
            code.bytes.push(statement.op as u8);
            for (operand, argument) in &statement.arguments {
                let value = match *argument {
                    Argument::Number(number) => number,
                    Argument::Label(label) => {
                        code.jumps.push(code.bytes.len());
                        self.place_of(label, is_whole).unwrap_or_else(|problem| {
                            self.problems.push((statement.line, problem));
                            0
                        })
                    }
                };
                code.bytes.extend(&value.to_le_bytes()[..operand.size()]);
            }
        }
        if !self.problems.is_empty() {
            return Err(self.problems);
        }
        let script = Script::follow(&Cartridge::new(code.bytes.clone()), ORIGIN, 0);
        let script = script.map_err(|problem| vec![(last_line, problem)])?;
        match script.endless_loop().and_then(|stuck| self.statements.iter().find(|it| it.offset == stuck.offset)) {
            Some(stuck) => Err(vec![(stuck.line, "from here the script can never reach an `end`".to_owned())]),
            None => Ok(Assembled { code, script }),
        }
    }

    fn place_of(&self, label: &str, is_whole: bool) -> Result<u16, String> {
        match self.labels.get(&label.to_uppercase()) {
            None => Err(format!("no line has the label {label}; begin one with `{label}: `")),
            Some(&offset) if is_whole && offset == self.size => {
                Err(format!("no instruction follows the label {label}"))
            }
            Some(&offset) => Ok(offset),
        }
    }
}
