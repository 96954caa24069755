//! Turning a listing back into a script. It reads the same table of opcodes that listings are written from.

mod operands;

#[cfg(test)]
mod tests;

use super::opcodes::Op;
use super::{Code, Script};
use crate::asm::{self, Flow, Line, Program};
use crate::snes::{Address, Cartridge};
use crate::table::Names;
use crate::table::finder::unknown;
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

impl Script {
    /// The script that `listing` spells, or everything that is wrong with it.
    pub fn assemble(listing: &[String], names: &Names) -> Result<Assembled, Vec<String>> {
        if listing.len() > MOST_LINES {
            return Err(vec![format!("the script has {} lines, and may have {MOST_LINES}", listing.len())]);
        }
        let Program { code, lines } = asm::assemble(listing, Op::Jump as u8, &|line| instruction(line, names))?;
        let script = Script::follow(&Cartridge::new(code.bytes.clone()), ORIGIN, 0);
        let script = script.map_err(|problem| vec![asm::on_line(listing.len(), &problem)])?;
        match script.endless_loop().and_then(|stuck| lines.get(&stuck.offset.into())) {
            Some(&line) => Err(vec![asm::on_line(line, "from here the script can never reach an `end`")]),
            None => Ok(Assembled { code, script }),
        }
    }
}

fn instruction(line: &mut Line, names: &Names) -> Result<Flow, String> {
    let mnemonic = line.next("an instruction")?;
    let op = Op::named(&mnemonic).ok_or_else(|| unknown("instruction", &mnemonic, Op::MNEMONICS))?;
    let words = line.rest();
    line.bytes.push(op as u8);
    for (operand, argument) in arguments(op, &Vec::from_iter(words.iter().map(String::as_str)), names)? {
        match argument {
            Argument::Number(number) => line.bytes.extend(&number.to_le_bytes()[..operand.size()]),
            Argument::Label(label) => line.jump_to(label.to_owned()),
        }
    }
    Ok(if op.goes_on() { Flow::GoesOn } else { Flow::Stops })
}
