//! Pointers in an executable's data.
//!
//! Most processors keep a position-independent pointer's target in a relocation (`RELA`). i386, 32-bit ARM and
//! MIPS (`REL`), packed relocations (`RELR`) and executables with a fixed address keep it in the pointer's own slot.

use goblin::container::Ctx;
use goblin::elf::dynamic::{DT_RELA, DT_RELASZ};
use goblin::elf::{Dynamic, ProgramHeader, RelocSection};

use super::{Executable, Fault};

/// No real program has more than a few pointers to one string.
const SLOT_LIMIT: usize = 64;

pub(super) struct Relocation {
    slot: u64,
    target: u64,
}

impl Executable<'_> {
    pub(super) fn relative_relocations(
        &self,
        file: &[u8],
        headers: &[ProgramHeader],
        context: Ctx,
    ) -> Result<Vec<Relocation>, Fault> {
        let entries = Dynamic::parse(file, headers, context)?.map_or_else(Vec::new, |dynamic| dynamic.dyns);
        let value = |tag| entries.iter().find(|entry| entry.d_tag == tag).map_or(0, |entry| entry.d_val);
        let table = RelocSection::parse(self.bytes_from(value(DT_RELA)), 0, value(DT_RELASZ) as usize, true, context)?;
        // Each processor has its own number for a relative relocation, but on all of them it names no symbol.
        let mut relocations: Vec<Relocation> = (table.iter().filter(|entry| entry.r_sym == 0))
            .map(|entry| Relocation { slot: entry.r_offset, target: entry.r_addend.unwrap_or(0).cast_unsigned() })
            .collect();
        relocations.sort_by_key(|relocation| relocation.slot);
        Ok(relocations)
    }

    /// Where the pointer at `slot` leads once the program is loaded.
    pub fn pointer_at(&self, slot: u64) -> Option<u64> {
        match self.relocations.binary_search_by_key(&slot, |relocation| relocation.slot) {
            Ok(index) => Some(self.relocations[index].target),
            Err(_) => self.bytes_from(slot).get(..self.word_size).map(word),
        }
    }

    /// The slots in writable data that point at the C string `text`.
    ///
    /// The pointers are followed, and the text is not searched for, since a linker may store it as
    /// the tail of a longer string.
    pub fn slots_pointing_at(&self, text: &str) -> Vec<u64> {
        let terminated = [text.as_bytes(), &[0]].concat();
        let relocated = self.relocations.iter().map(|relocation| (relocation.slot, relocation.target));
        let in_place = self.segments.iter().filter(|segment| segment.writable).flat_map(|segment| {
            let first = segment.address.next_multiple_of(self.word_size as u64);
            let aligned = segment.bytes.get((first - segment.address) as usize..).unwrap_or(&[]);
            (first..).step_by(self.word_size).zip(aligned.chunks_exact(self.word_size).map(word))
        });
        let mut slots: Vec<u64> = (relocated.chain(in_place))
            .filter(|&(_, target)| target != 0 && self.bytes_from(target).starts_with(&terminated))
            .filter(|&(slot, target)| self.locate(slot).is_some() && self.pointer_at(slot) == Some(target))
            .map(|(slot, _)| slot)
            .take(SLOT_LIMIT)
            .collect();
        slots.sort_unstable();
        slots.dedup();
        slots
    }
}

fn word(bytes: &[u8]) -> u64 {
    match bytes.first_chunk() {
        Some(&wide) => u64::from_le_bytes(wide),
        None => bytes.first_chunk().copied().map_or(0, u32::from_le_bytes).into(),
    }
}
