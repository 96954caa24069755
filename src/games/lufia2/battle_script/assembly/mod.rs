//! Turning a listing back into a script. It reads the same table of opcodes that listings are written from.

#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use super::opcodes::Op;
use super::operand::{ELEMENTS, Operand};
use super::register::{self, CHANGEABLE_STATS};
use super::{Code, STATS, SUBROUTINES, Script};
use crate::asm::{self, Flow, Line, Program};
use crate::number;
use crate::snes::{Address, Cartridge};
use crate::table::Names;
use crate::table::finder::unknown;

/// Three times the longest script of any known hack. So many lines still fit in a bank.
const MOST_LINES: usize = 2000;
/// Where a script is read back from once it has been assembled.
const ORIGIN: Address = Address::new(0x80, 0x8000);

/// A script that is not yet in the image.
pub(crate) struct Assembled {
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

/// What a line gives for an operand.
#[derive(Clone, Copy)]
pub(super) enum Argument<'a> {
    Number(u16),
    Label(&'a str),
}

/// The operands that `words` give to `op`.
pub(super) fn arguments<'a>(op: Op, words: &[&'a str], names: &Names) -> Result<Vec<(Operand, Argument<'a>)>, String> {
    let mut kinds = op.operands().to_vec();
    let Some(&first) = kinds.first() else {
        return if words.is_empty() { Ok(Vec::new()) } else { Err(usage(op, &kinds)) };
    };
    // A row's name may be several words, and is always the first operand.
    let name_length = if first.table().is_some() { words.len().saturating_sub(kinds.len()) + 1 } else { 1 };
    let (name, others) = words.split_at_checked(name_length).ok_or_else(|| usage(op, &kinds))?;
    let mut arguments = vec![argument(first, name, names)?];
    if let Argument::Number(value) = arguments[0] {
        check_first(op, value, names)?;
        kinds.extend(first.followed_by(value));
    }
    if others.len() + 1 != kinds.len() {
        return Err(usage(op, &kinds));
    }
    for (&kind, word) in kinds[1..].iter().zip(others) {
        arguments.push(argument(kind, &[word], names)?);
    }
    Ok(kinds.into_iter().zip(arguments).collect())
}

/// What some opcodes ask of their first operand, beyond its kind.
fn check_first(op: Op, value: u16, names: &Names) -> Result<(), String> {
    match op {
        Op::Call if names.get(SUBROUTINES, value).is_none() => Err(format!("{SUBROUTINES} has no row {value}")),
        Op::Restore | Op::ChangeStat if value >= CHANGEABLE_STATS.into() => {
            Err(format!("`{}` works only on {}", op.mnemonic(), STATS[..CHANGEABLE_STATS.into()].join(", ")))
        }
        _ => Ok(()),
    }
}

fn usage(op: Op, kinds: &[Operand]) -> String {
    let placeholder = |kind: &Operand| match kind {
        Operand::Byte | Operand::SignedByte | Operand::Word | Operand::SignedWord => " NUMBER",
        Operand::Id(_) | Operand::Item => " NAME",
        Operand::Register => " REGISTER",
        Operand::Stat => " STAT",
        Operand::Status => " STATUS",
        Operand::Aim => " WHOM",
        Operand::Elements => " ELEMENTS",
        Operand::Value => " VALUE",
        Operand::Target => " LABEL",
    };
    format!("the operands do not fit; write `{}{}`", op.mnemonic(), String::from_iter(kinds.iter().map(placeholder)))
}

fn argument<'a>(kind: Operand, words: &[&'a str], names: &Names) -> Result<Argument<'a>, String> {
    let word = words[0];
    let number = match kind {
        Operand::Target => return Ok(Argument::Label(word)),
        Operand::Id(table) => row(table, &words.join(" "), names).and_then(|id| within(id.into(), 0..=0xFF)),
        Operand::Item => row("items", &words.join(" "), names),
        Operand::Byte => number_in(word, 0..=0xFF),
        Operand::Word => number_in(word, 0..=0xFFFF),
        // A negative number may also be given as the byte or the word that holds it, as in stored exports.
        Operand::SignedByte => number_in(word, -0x80..=0xFF),
        Operand::SignedWord => number_in(word, -0x8000..=0xFFFF),
        Operand::Register if is_number(word) => number_in(word, 0..=0xFF),
        Operand::Register => register_named(word).map(u16::from),
        Operand::Value if is_number(word) => number_in(word, 0..=0x7FFF),
        Operand::Value => register_named(word).map(|register| 0x8000 | u16::from(register)),
        Operand::Stat => listed("stat", word, kind.names()),
        Operand::Status => listed("status", word, kind.names()),
        Operand::Aim => listed("target", word, kind.names()),
        Operand::Elements if is_number(word) => number_in(word, 0..=0xFFFF),
        Operand::Elements => element_bits(word.split('+')),
    };
    number.map(Argument::Number)
}

fn is_number(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit() || "$+-".contains(first))
}

fn number_in(word: &str, range: RangeInclusive<i64>) -> Result<u16, String> {
    let size = number::parse::<u32>(word.strip_prefix(['-', '+']).unwrap_or(word));
    let size = i64::from(size.map_err(|_| format!("{word:?} is not a whole number"))?);
    within(if word.starts_with('-') { -size } else { size }, range)
}

fn within(number: i64, range: RangeInclusive<i64>) -> Result<u16, String> {
    crate::number::within(number, &range).map(|number| number as u16)
}

fn row(table: &str, wanted: &str, names: &Names) -> Result<u16, String> {
    names.find(table, wanted).map(|row| row.id).map_err(|error| error.to_string())
}

fn listed(what: &str, word: &str, names: &[&str]) -> Result<u16, String> {
    match names.iter().position(|name| name.eq_ignore_ascii_case(word)) {
        Some(index) => Ok(index as u16),
        None if is_number(word) => number_in(word, 0..=names.len() as i64 - 1),
        None => Err(unknown(what, word, names)),
    }
}

fn register_named(word: &str) -> Result<u8, String> {
    register::named(word)
        .ok_or_else(|| format!("{word:?} is no register; write one such as r80, hp_change or sleep_chance"))
}

/// The bits of these elements. `neutral` has none.
pub(crate) fn element_bits<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<u16, String> {
    let mut names = names.into_iter().map(str::trim).filter(|name| !name.eq_ignore_ascii_case("neutral"));
    names.try_fold(0, |bits, name| Ok(bits | 1 << listed("element", name, &ELEMENTS)?))
}
