//! Assembling a listing, by the table that made it.

use std::cell::Cell;

use super::dialogue::Ending;
use super::opcodes::{self, Operand};
use super::typesetting::{self, Typesetter};
use super::{Cause, Printer, Script, conditions, instruction, walk};
use crate::asm::{self, Code, Flow, Line};
use crate::games::lufia2::text::Dictionary;
use crate::snes::free_space::Space;
use crate::table::Names;

/// The code of `listing`, or everything that is wrong with it.
pub(crate) fn assemble(listing: &[&str], typesetter: &Typesetter, names: &Names) -> Result<Code, Vec<String>> {
    let can_end = Cell::new(false);
    let instruction = |line: &mut Line| {
        let flow = Encoder { line, typesetter, names }.instruction()?;
        can_end.set(can_end.get() || flow == Flow::Stops && !line.has_jumps());
        Ok(flow)
    };
    let mut code = asm::assemble(listing, opcodes::JUMP, &instruction)?.code;
    if !can_end.get() {
        return Err(vec![asm::on_line(listing.len(), "the script does not end, but only jumps; give it an `end`")]);
    }
    if code.bytes.len() > Space::LARGEST {
        return Err(vec![format!("the script takes {} bytes, and a map's scripts must fit 32 KiB", code.bytes.len())]);
    }
    // The room of any last instructions that nothing reaches could never be told from another script's.
    let last = walk::reached(&code.bytes).pop().map_or(0, usize::from);
    let end = last + instruction::size(&code.bytes[last..]);
    code.bytes.truncate(end);
    code.jumps.retain(|&at| at < end);
    Ok(code)
}

/// The listing that `code` has once it is in an image with these `words`.
pub(crate) fn listing_of(code: &Code, words: Dictionary, names: &Names) -> Vec<String> {
    let instructions = walk::reached(&code.bytes);
    let script = Script { map: 0, cause: Cause::Load, number: None, block: 0..code.bytes.len(), instructions };
    script.listing(0, Printer { image: &code.bytes, words }, names).expect("the typesetter's codes can be printed")
}

/// Turns the words of one line into bytes.
struct Encoder<'a> {
    line: &'a mut Line,
    typesetter: &'a Typesetter,
    names: &'a Names<'a>,
}

impl Encoder<'_> {
    fn instruction(&mut self) -> Result<Flow, String> {
        let mnemonic = self.line.next("an instruction")?.to_lowercase();
        let (opcode, operands) = opcodes::named("instruction", &mnemonic, "op_", opcodes::form)?;
        self.line.bytes.push(opcode);
        operands.iter().try_for_each(|&operand| self.operand(operand))?;
        let bytes = &self.line.bytes;
        let extent = instruction::decode(bytes, &mut |_| {}).ok().filter(|it| it.size == bytes.len());
        let extent = extent.ok_or("the instruction is too long, or has the wrong number of operands")?;
        Ok(if extent.goes_on { Flow::GoesOn } else { Flow::Stops })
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
                let high = self.line.bytes.pop().filter(|&high| high <= 1).ok_or("the item's id is above 511")?;
                self.line.bytes[0] |= high;
            }
            Operand::Target => {
                let label = self.line.next("a label")?;
                self.line.jump_to(label);
            }
            Operand::Targets => {
                let count = self.line.words_left();
                self.line
                    .bytes
                    .push(u8::try_from(count).ok().filter(|&count| count > 0).ok_or("give 1 to 255 labels")?);
                (0..count).try_for_each(|_| self.operand(Operand::Target))?;
            }
            Operand::Scroll => (0..self.line.words_left()).try_for_each(|_| self.operand(Operand::Byte("")))?,
            Operand::Message => self.message()?,
            Operand::Caption => {
                let glyphs = typesetting::caption(&self.line.text()?)?;
                self.line.bytes.extend(glyphs.into_iter().chain([0]));
            }
            Operand::Conditions => self.conditions()?,
        }
        Ok(())
    }

    /// Adds a number of `size` bytes. An id in a `table` may be given by its name.
    fn number(&mut self, operand: Operand, table: Option<&str>, size: usize) -> Result<(), String> {
        let word = self.line.value(operand.name())?;
        let value: u32 = match (crate::number::parse(&word), table) {
            (Ok(value), _) => value,
            (Err(_), Some(table)) => self.names.find(table, &word).map_err(|error| error.to_string())?.id.into(),
            (Err(error), None) => return Err(error.to_string()),
        };
        crate::number::within(value.into(), &(0..=(1 << (8 * size)) - 1))?;
        if table == Some("items") && self.names.get("items", value as u16).is_none() {
            return Err(format!("there is no item {value}"));
        }
        self.line.bytes.extend(&value.to_le_bytes()[..size]);
        Ok(())
    }

    fn message(&mut self) -> Result<(), String> {
        let text = self.line.text()?;
        self.line.bytes.extend(self.typesetter.codes(&text)?);
        let ending = [Ending::End, Ending::Choice, Ending::Wait].into_iter().find(|it| self.line.skip(it.word()));
        self.line.bytes.push(ending.unwrap_or(Ending::Wait).code());
        Ok(())
    }

    fn conditions(&mut self) -> Result<(), String> {
        while self.line.words_left() > 0 {
            let name = self.line.next("a test")?.to_lowercase();
            let form = |code: u8| (code != conditions::END).then(|| conditions::form(code));
            let (code, operands) = opcodes::named("test", &name, "test_", form)?;
            self.line.bytes.push(code);
            operands.iter().try_for_each(|&operand| self.operand(operand))?;
        }
        self.line.bytes.push(conditions::END);
        Ok(())
    }
}
