//! Assembling a listing, by the table that made it.

use std::collections::BTreeMap;

use super::line::Line;
use super::typesetting::Typesetter;
use super::words::Words;
use super::{Cause, Printer, Script, instruction, walk};
use crate::games::lufia2::text::Dictionary;
use crate::space::Space;
use crate::table::Names;

/// A script that is yet to be placed. It starts at its first byte.
#[derive(Default)]
pub(in crate::games::lufia2) struct Code {
    pub(super) bytes: Vec<u8>,
    /// Where each jump's word is, and where in the bytes it leads.
    pub(super) jumps: Vec<(usize, usize)>,
}

impl Code {
    /// The same without any last instructions that nothing reaches, whose room could never be told from another's.
    fn trimmed(mut self) -> Self {
        let last = walk::reached(&self.placed_at(0)).pop().map_or(0, usize::from);
        let end = last + instruction::size(&self.bytes[last..]);
        self.bytes.truncate(end);
        self.jumps.retain(|&(at, _)| at < end);
        self
    }

    /// Its bytes, if it starts at this distance from its block's start.
    pub(super) fn placed_at(&self, start: usize) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        for &(at, to) in &self.jumps {
            bytes[at..at + 2].copy_from_slice(&((start + to) as u16).to_le_bytes());
        }
        bytes
    }

    /// The listing that it has once it is in an image with these `words`.
    pub fn listing(&self, words: Dictionary, names: &Names) -> Vec<String> {
        let bytes = self.placed_at(0);
        let instructions = walk::reached(&bytes);
        let script = Script { map: 0, cause: Cause::Load, number: None, block: 0..bytes.len(), instructions };
        script.listing(0, Printer { image: &bytes, words }, names).expect("the typesetter's codes can be printed")
    }
}

/// The code of `listing`, or everything that is wrong with it.
pub(in crate::games::lufia2) fn assemble(
    listing: &[&str],
    typesetter: &Typesetter,
    names: &Names,
) -> Result<Code, Vec<String>> {
    let mut assembler = Assembler::default();
    let mut problems = Vec::new();
    for (number, text) in (1..).zip(listing) {
        if let Err(problem) = assembler.add(number, text, typesetter, names) {
            problems.push(format!("line {number}: {problem}"));
        }
    }
    let Assembler { mut code, labels, jumps, stops_at_last, can_end } = assembler;
    if problems.is_empty() && !(stops_at_last && can_end) {
        problems.push(format!("line {}: the script cannot end; finish it with `end`", listing.len()));
    }
    if code.bytes.len() > Space::LARGEST {
        problems.push(format!("the script takes {} bytes, and a map's scripts must fit 32 KiB", code.bytes.len()));
    }
    for Jump { line, at, label } in jumps {
        match labels.get(&label.to_lowercase()) {
            // After a line that could not be read, the labels' places are not known.
            Some(&to) if to < code.bytes.len() || !problems.is_empty() => code.jumps.push((at, to)),
            _ => problems.push(format!("line {line}: no instruction has the label {label}")),
        }
    }
    if problems.is_empty() { Ok(code.trimmed()) } else { Err(problems) }
}

#[derive(Default)]
struct Assembler {
    code: Code,
    /// Where each label is, by its name in lower case.
    labels: BTreeMap<String, usize>,
    jumps: Vec<Jump>,
    /// Whether the script does not go on after the last instruction so far.
    stops_at_last: bool,
    /// Whether some instruction ends it, and does not only jump.
    can_end: bool,
}

/// A jump whose word is `at` so many bytes into the script.
struct Jump {
    line: usize,
    at: usize,
    label: String,
}

impl Assembler {
    fn add(&mut self, number: usize, text: &str, typesetter: &Typesetter, names: &Names) -> Result<(), String> {
        let (mut words, start) = (Words::of(text)?, self.code.bytes.len());
        if let Some(label) = words.label()
            && self.labels.insert(label.to_lowercase(), start).is_some()
        {
            return Err(format!("the label {label} is given twice"));
        }
        if words.peek().is_none() {
            return Ok(());
        }
        let mut line = Line::new(words, typesetter, names);
        self.stops_at_last = !line.instruction()?;
        self.can_end |= self.stops_at_last && line.jumps.is_empty();
        self.jumps.extend(line.jumps.into_iter().map(|(at, label)| Jump { line: number, at: start + at, label }));
        self.code.bytes.extend(line.bytes);
        Ok(())
    }
}
