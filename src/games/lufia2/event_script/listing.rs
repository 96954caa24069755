//! A script as lines of text.

use std::fmt::Write;

use super::dialogue::{Printer, print_glyph};
use super::instruction::{self, Part};
use super::opcodes::Operand;
use super::{EVENT_SCRIPTS, Script, fault};
use crate::Result;
use crate::asm::{self, Labels};
use crate::table::Names;

/// One instruction, decoded.
struct Line<'a> {
    distance: u16,
    parts: Vec<Part<'a>>,
    /// Where it goes on, if that is not the next line. Hacks jump into the middle of instructions.
    continuation: Option<u16>,
}

impl Script {
    /// A line for each instruction, the entry point first. `id` is the script's, for errors.
    pub fn listing(&self, id: usize, printer: Printer, names: &Names) -> Result<Vec<String>> {
        let lines = self.lines(printer.image);
        let labels = Labels::new(self.instructions[0], lines.iter().flat_map(Line::targets));
        let context = Context { script: self, labels, printer, names };
        let failed = |line: &Line, problem| {
            fault(EVENT_SCRIPTS, id, self.map, self.offset(line.distance), format_args!("a message {problem}"))
        };
        lines.iter().map(|line| context.text(line).map_err(|problem| failed(line, problem))).collect()
    }

    fn lines<'a>(&self, image: &'a [u8]) -> Vec<Line<'a>> {
        let line = |(index, &distance): (usize, &u16)| {
            let mut parts = Vec::new();
            let extent =
                instruction::decode(&image[self.offset(distance)..self.block.end], &mut |part| parts.push(part));
            let extent = extent.expect("the walk has decoded it");
            let next = extent.goes_on.then(|| distance + extent.size as u16);
            Line { distance, parts, continuation: next.filter(|next| self.instructions.get(index + 1) != Some(next)) }
        };
        self.instructions.iter().enumerate().map(line).collect()
    }
}

impl Line<'_> {
    fn targets(&self) -> impl Iterator<Item = u16> {
        let jumps =
            self.parts.iter().filter_map(|part| if let Part::Target { to, .. } = part { Some(*to) } else { None });
        jumps.chain(self.continuation)
    }

    /// Whether its numbers are written with their names, as in `count=2`. One number alone needs none.
    fn names_numbers(&self) -> bool {
        let is_test = |part: &Part| matches!(part, Part::Condition(..));
        let numbers = |parts: &[Part]| parts.iter().filter(|part| matches!(part, Part::Number(..))).count();
        self.parts.split(is_test).any(|parts| numbers(parts) > 1)
    }
}

struct Context<'a> {
    script: &'a Script,
    labels: Labels,
    printer: Printer<'a>,
    names: &'a Names<'a>,
}

impl Context<'_> {
    fn text(&self, line: &Line) -> Result<String, String> {
        let mut text = String::with_capacity(40);
        if let Some(label) = self.labels.at(line.distance) {
            add(&mut text, format_args!("L{label}: "));
        }
        for &part in &line.parts {
            self.part(&mut text, line, part)?;
        }
        if let Some(label) = line.continuation.and_then(|next| self.labels.at(next)) {
            add(&mut text, format_args!(" then L{label}"));
        }
        for (index, name) in line.parts.iter().filter_map(|&part| self.name_for(part)).enumerate() {
            text.extend([if index == 0 { " ; " } else { ", " }, name]);
        }
        Ok(text)
    }

    fn part(&self, text: &mut String, line: &Line, part: Part) -> Result<(), String> {
        match part {
            Part::Opcode(_, Some(mnemonic)) => text.push_str(mnemonic),
            Part::Opcode(opcode, None) => add(text, format_args!("op_{opcode:02x}")),
            Part::Condition(_, Some(mnemonic)) => text.extend([" ", mnemonic]),
            Part::Condition(code, None) => add(text, format_args!(" test_{code:02x}")),
            Part::Number(operand, value) => match operand.name() {
                name if !name.is_empty() && line.names_numbers() => add(text, format_args!(" {name}={value}")),
                _ => add(text, format_args!(" {value}")),
            },
            Part::Target { to, .. } => add(text, format_args!(" L{}", self.labels.at(to).unwrap_or_default())),
            Part::Message(start) => {
                let (message, ending) = self.printer.message(self.script.offset(line.distance) + start)?;
                add_quoted(text, &message);
                text.extend([" ", ending.word()]);
            }
            Part::Caption(glyphs) => {
                let mut caption = String::new();
                glyphs.iter().for_each(|&glyph| print_glyph(glyph, &mut caption));
                add_quoted(text, &caption);
            }
        }
        Ok(())
    }

    fn name_for(&self, part: Part) -> Option<&str> {
        let row = match part {
            Part::Number(Operand::Id(_, table), id) => self.names.get(table, id),
            Part::Number(Operand::Item(_) | Operand::WholeItem, id) => self.names.get("items", id),
            _ => None,
        };
        row.map(|row| row.name.as_str()).filter(|name| !name.is_empty())
    }
}

fn add(text: &mut String, more: std::fmt::Arguments) {
    text.write_fmt(more).expect("a string takes any text");
}

fn add_quoted(text: &mut String, quoted: &str) {
    text.push(' ');
    asm::write_quoted(text, quoted);
}
