//! Making changes where the old instructions lie, so that an edit which fits changes only its own bytes.

use std::ops::Range;

use super::dialogue::REPLAY;
use super::opcodes::PADDING;
use super::{Printer, Revisions, Rewriter, Script, instruction, walk};
use crate::asm::Code;
use crate::snes::BANK_SIZE;

/// A replay reads at most this far back, and no instruction is longer.
const REPLAY_REACH: usize = 0x1000;

/// New bytes for the start of the file offsets `old`, whose rest is no longer used.
pub(super) struct Patch {
    pub old: Range<usize>,
    pub bytes: Vec<u8>,
    /// The one script that may change by it. If there is none, it is a message, which all of a map's scripts share.
    script: Option<usize>,
}

/// An instruction's file offsets, and a script that reaches it.
struct Use {
    offsets: Range<usize>,
    script: usize,
}

/// Patches one map's set-up script or event block.
pub(super) struct Patcher<'a> {
    rewriter: &'a Rewriter<'a>,
    scripts: &'a [(usize, &'a Script)],
    /// The instructions, of any map, that a patch could overwrite or whose replays could read it.
    uses: Vec<Use>,
}

impl<'a> Patcher<'a> {
    pub fn new(rewriter: &'a Rewriter<'a>, scripts: &'a [(usize, &'a Script)]) -> Self {
        let offsets = scripts.iter().flat_map(|(_, script)| script.offsets());
        let (first, last) = offsets.fold((usize::MAX, 0), |(first, last), at| (first.min(at), last.max(at)));
        let near = first.saturating_sub(REPLAY_REACH)..last + 2 * REPLAY_REACH;
        let mut uses = Vec::new();
        for (id, script) in rewriter.events.scripts.iter().enumerate() {
            if script.block.start < near.end && near.start < script.block.end {
                let starts = script.offsets().filter(|at| near.contains(at));
                uses.extend(starts.map(|at| Use { offsets: rewriter.instruction_at(at), script: id }));
            }
        }
        uses.sort_by_key(|used| used.offsets.start);
        Self { rewriter, scripts, uses }
    }

    /// The patches that make all the `revisions` which concern these scripts; `None` unless each of them fits.
    pub fn patches(&self, revisions: &Revisions) -> Option<Vec<Patch>> {
        let mut patches = Vec::new();
        for &(id, script) in self.scripts {
            if let Some(code) = revisions.scripts.get(&id) {
                let one_by_one = self.each_instruction(id, script, code);
                patches.extend(one_by_one.or_else(|| Some(vec![self.whole_script(id, script, code)?]))?);
            }
            for at in script.offsets() {
                if let Some(codes) = revisions.messages.get(&at)
                    && patches.iter().all(|patch| patch.old.start != at)
                {
                    patches.push(self.fitted(at, self.rewriter.with_codes(at, codes), None)?);
                }
            }
        }
        // A message that replays changed bytes needs a text of its own, which may in turn be replayed.
        while let Some((at, text)) = self.spoilt_replay(&patches) {
            let codes = self.rewriter.typesetter.codes(&text).ok()?;
            patches.push(self.fitted(at, self.rewriter.with_codes(at, &codes), None)?);
        }
        Some(patches)
    }

    /// Puts each instruction of `code` that differs in the place of the old one, if there are as many of both.
    fn each_instruction(&self, id: usize, script: &Script, code: &Code) -> Option<Vec<Patch>> {
        let mut bytes = code.bytes.clone();
        let starts = walk::reached(&bytes);
        if starts.len() != script.instructions.len() {
            return None;
        }
        for &at in &code.jumps {
            let to = usize::from(code.target(at));
            if let Ok(index) = starts.binary_search(&(to as u16)) {
                bytes[at..at + 2].copy_from_slice(&script.instructions[index].to_le_bytes());
            }
        }
        let old_starts: Vec<usize> = script.offsets().collect();
        let mut patches = Vec::new();
        for (index, &start) in starts.iter().enumerate() {
            let extent = instruction::decode(&bytes[start.into()..], &mut |_| {}).ok()?;
            let new = &bytes[start.into()..][..extent.size];
            let old = self.rewriter.instruction_at(old_starts[index]);
            if extent.goes_on && old_starts.get(index + 1) != Some(&old.end) {
                return None;
            }
            if self.rewriter.printer.image[old.clone()] != *new && self.rewriter.retypeset(old.start).ok()? != new {
                patches.push(self.fitted(old.start, new.to_vec(), Some(id))?);
            }
        }
        Some(patches)
    }

    /// Puts `code` over the instructions that the script has to itself, if they follow one another from its entry point.
    fn whole_script(&self, id: usize, script: &Script, code: &Code) -> Option<Patch> {
        let entry = script.instructions[0];
        let mut old = script.offset(entry)..script.offset(entry);
        for at in script.offsets() {
            let mut users = self.uses.iter().filter(|used| used.offsets.start == at);
            if users.all(|used| used.script == id) {
                if at != old.end {
                    return None;
                }
                old.end = self.rewriter.instruction_at(at).end;
            }
        }
        let bytes = code.placed_at(entry);
        let fits = bytes.len() <= old.len() && old.start % BANK_SIZE + bytes.len() <= BANK_SIZE;
        Some(Patch { old, bytes, script: Some(id) }).filter(|patch| fits && self.is_harmless(patch))
    }

    /// Puts one instruction in the place of that `at` a file offset. If the script goes on, it must end where that did.
    fn fitted(&self, at: usize, mut bytes: Vec<u8>, script: Option<usize>) -> Option<Patch> {
        let old = self.rewriter.instruction_at(at);
        if bytes.len() > old.len() {
            return None;
        }
        if instruction::decode(&bytes, &mut |_| {}).ok()?.goes_on && bytes.len() < old.len() {
            bytes.resize(old.len(), PADDING);
            if !self.rewriter.can_pad || instruction::size(&bytes) != old.len() {
                return None;
            }
        }
        Some(Patch { old, bytes, script }).filter(|patch| self.is_harmless(patch))
    }

    /// Whether it changes no instruction but those that it is meant to. Scripts and maps may share them, and hacks
    /// jump into the middle of some.
    fn is_harmless(&self, patch: &Patch) -> bool {
        let (image, start) = (self.rewriter.printer.image, patch.old.start);
        self.uses.iter().all(|Use { offsets, script }| {
            let is_meant = match patch.script {
                Some(id) => *script == id && offsets.start >= start,
                None => self.scripts.iter().any(|(id, _)| id == script) && offsets.start == start,
            };
            let mut overlap = offsets.start.max(start)..offsets.end.min(start + patch.bytes.len());
            overlap.all(|at| image[at] == patch.bytes[at - start]) || is_meant
        })
    }

    /// The file offset and the text of the first message that would read otherwise after the `patches`.
    fn spoilt_replay(&self, patches: &[Patch]) -> Option<(usize, String)> {
        let printer = self.rewriter.printer;
        let first = self.uses.first()?.offsets.start.saturating_sub(REPLAY_REACH);
        let last = self.uses.iter().map(|used| used.offsets.end).max()?;
        let mut patched = printer.image[first..last].to_vec();
        for patch in patches {
            patched[patch.old.start - first..][..patch.bytes.len()].copy_from_slice(&patch.bytes);
        }
        self.uses.iter().find_map(|Use { offsets, .. }| {
            let is_replaced = || patches.iter().any(|patch| patch.old.contains(&offsets.start));
            if !printer.image[offsets.clone()].contains(&REPLAY) || is_replaced() {
                return None;
            }
            let at = self.rewriter.codes_in(offsets.start)?.start;
            let old = printer.message(at).ok()?;
            let new = Printer { image: &patched, ..printer }.message(at - first);
            (new.as_ref() != Ok(&old)).then_some((offsets.start, old.0))
        })
    }
}
