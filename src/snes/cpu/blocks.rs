//! Runs of instructions in ROM, decoded once and kept, since ROM never changes.

use std::collections::HashMap;

use super::opcodes::{self, Effect};
use super::{Bus, Mode, Registers, decode};

/// The most instructions in a block. It is left early where the code takes a turn that was not foreseen.
pub(super) const BLOCK_LENGTH: u8 = 32;
const SLOTS: usize = 1 << 12;
/// Bounds the memory taken by code that jumps to ever new places.
const MOST_DISPLACED: usize = 1 << 10;

/// After these, the next instruction or the register widths are not known in advance.
const LAST_IN_BLOCK: [&str; 10] = ["BRL", "JML", "JMP", "JSL", "JSR", "PLP", "RTI", "RTL", "RTS", "XCE"];

/// A decoded instruction, and the rest of its block.
pub(super) struct Instruction<B> {
    pub effect: Effect<B>,
    /// The bytes after the opcode, first byte lowest.
    pub operand: u32,
    pub address: u32,
    /// The program counter once the instruction has been fetched.
    pub end: u16,
    /// Its place in the block, from 1.
    pub ordinal: u8,
    pub following: Option<Box<Self>>,
}

impl<B: Bus> Instruction<B> {
    /// The instruction that `bytes` start with, at the program counter of `r` and under its widths.
    pub fn new(bytes: [u8; 4], r: &Registers) -> Self {
        let size = 1 + decode(bytes[0]).1.operand_size(r.accumulator_width, r.index_width);
        Self {
            effect: opcodes::effect(bytes[0], r),
            operand: u32::from_le_bytes(bytes) >> 8,
            address: r.program_address(),
            end: r.pc.wrapping_add(size),
            ordinal: 1,
            following: None,
        }
    }
}

type Block<B> = Option<Box<Instruction<B>>>;

/// The blocks decoded so far, by address and register widths.
pub(super) struct Blocks<B> {
    /// The block last run at each address, by its low bits.
    slots: Box<[Slot<B>; SLOTS]>,
    displaced: HashMap<u64, Block<B>>,
    /// The addresses that a run has been asked to stop at. No block runs on into one.
    stops: Vec<u32>,
}

struct Slot<B> {
    key: u64,
    block: Block<B>,
}

impl<B> Slot<B> {
    const EMPTY: Self = Self { key: u64::MAX, block: None };
}

impl<B: Bus> Blocks<B> {
    pub fn new() -> Self {
        Self { slots: Box::new([Slot::EMPTY; SLOTS]), displaced: HashMap::new(), stops: Vec::new() }
    }

    /// Makes sure that the instruction at `address` is the first of its block.
    pub fn split_at(&mut self, address: u32) {
        if !self.stops.contains(&address) {
            self.stops.push(address);
            self.slots.fill_with(|| Slot::EMPTY);
            self.displaced.clear();
        }
    }

    /// The block at the program counter, if that is in ROM and the CPU is in native mode.
    #[inline(always)]
    pub fn at(&mut self, r: &Registers, bus: &B) -> Option<&Instruction<B>> {
        let key = u64::from(r.program_address()) << 2 | (r.accumulator_width as u64) << 1 | r.index_width as u64;
        let index = usize::from(r.pc) % SLOTS;
        if self.slots[index].key != key {
            self.bring(index, key, r, bus);
        }
        self.slots[index].block.as_deref().filter(|_| !r.emulation)
    }

    #[cold]
    fn bring(&mut self, index: usize, key: u64, r: &Registers, bus: &B) {
        let native = Registers { emulation: false, ..*r };
        let block = self.displaced.remove(&key).unwrap_or_else(|| self.read(native, bus.code(r.pbr), 1));
        let old = std::mem::replace(&mut self.slots[index], Slot { key, block });
        if self.displaced.len() == MOST_DISPLACED {
            self.displaced.clear();
        }
        self.displaced.insert(old.key, old.block);
    }

    fn read(&self, mut r: Registers, code: &[u8], ordinal: u8) -> Block<B> {
        let bytes = *code.get(usize::from(r.pc.checked_sub(0x8000)?)..)?.first_chunk()?;
        let mut instruction = Instruction { ordinal, ..Instruction::new(bytes, &r) };
        let ((mnemonic, mode), operand) = (decode(bytes[0]), bytes[1]);
        // A branch backwards is likely a loop, which is thus unrolled.
        let is_likely_taken = mnemonic == "BRA" || mode == Mode::Relative && (operand as i8) < 0;
        r.pc = instruction.end.wrapping_add_signed(if is_likely_taken { (operand as i8).into() } else { 0 });
        if matches!(mnemonic, "REP" | "SEP") {
            r.change_status(mnemonic == "SEP", operand);
        }
        if ordinal < BLOCK_LENGTH && !LAST_IN_BLOCK.contains(&mnemonic) && !self.stops.contains(&r.program_address()) {
            instruction.following = self.read(r, code, ordinal + 1);
        }
        Some(Box::new(instruction))
    }
}
