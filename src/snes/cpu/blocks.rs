//! Runs of instructions in ROM, decoded once and kept, since ROM never changes.
//!
//! Most of an instruction's time goes into the host's jump to it. So a conditional branch is folded into the
//! instruction before it, a change of width or a step of an index into the one after it, and each block leads
//! straight into the next.

use std::collections::HashMap;

use super::opcodes::{self, Effect};
use super::registers::ACCUMULATOR_WIDTH_BIT;
use super::sweeps::Sweep;
use super::{Bus, Cpu, Mode, Registers, Width, decode};

/// The most instructions in a block. It is left early where the code takes a turn that was not foreseen.
pub(super) const BLOCK_LENGTH: u8 = 32;
const SLOTS: usize = 1 << 13;
/// Bounds the memory taken by code that jumps to ever new places.
const MOST_DISPLACED: usize = 1 << 10;

pub(super) const CPX_IMMEDIATE: u8 = 0xE0;
pub(super) const CPY_IMMEDIATE: u8 = 0xC0;

/// After these, the next instruction or the register widths are not known in advance.
const LAST_IN_BLOCK: [&str; 12] = ["BRK", "BRL", "COP", "JML", "JMP", "JSL", "JSR", "PLP", "RTI", "RTL", "RTS", "XCE"];

/// A decoded instruction, and the rest of its block.
pub(super) struct Instruction<B> {
    pub effect: Effect<B>,
    /// The bytes after the opcode, first byte lowest.
    pub operand: u32,
    pub address: u32,
    /// The program counter at what has been folded in before it.
    pub start: u16,
    /// That may be a `REP` or a `SEP` that gives this width, or steps of the index that it compares.
    pub accumulator_width: Width,
    pub index_step: i8,
    /// The program counter once the instruction has been fetched.
    pub end: u16,
    /// Its place in the block, from 1.
    pub ordinal: u8,
    pub opcode: u8,
    pub branch: Branch,
    /// With this, it is no instruction itself, but stands before the first of a loop.
    pub sweep: Option<Box<Sweep>>,
    pub following: Option<Box<Self>>,
}

/// What a branch may test, if it is to be folded into the instruction before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tested {
    Nothing,
    Result,
    ResultOrCarry,
}

impl Tested {
    pub const fn after(mnemonic: &str) -> Self {
        match mnemonic.as_bytes() {
            b"AND" | b"BIT" | b"DEC" | b"DEX" | b"DEY" | b"LDA" | b"LDX" | b"LDY" => Self::Result,
            b"ASL" | b"CMP" | b"CPX" | b"CPY" | b"LSR" => Self::ResultOrCarry,
            _ => Self::Nothing,
        }
    }
}

/// A conditional branch that is taken or not as part of the instruction before it.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    /// Which bits of [`Registers::result`] it tests.
    result_bits: i32,
    tests_carry: bool,
    /// Whether the block goes on if what is tested is set, or if it is clear.
    goes_on_if_set: bool,
    pub exit: Exit,
}

impl Branch {
    const NONE: Self =
        Self { result_bits: 0, tests_carry: false, goes_on_if_set: false, exit: Exit { key: Key::NONE, steps: 0 } };

    #[inline(always)]
    pub fn leaves_the_block(&self, r: &Registers, tested: Tested) -> bool {
        let carry = (tested == Tested::ResultOrCarry) & r.carry & self.tests_carry;
        tested != Tested::Nothing && ((r.result & self.result_bits != 0) | carry) != self.goes_on_if_set
    }
}

/// Where a block is left for, and after how many of its instructions.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub key: Key,
    pub steps: u8,
}

impl Exit {
    #[inline(always)]
    pub fn new(r: &Registers, pc: u16, steps: u8) -> Self {
        Self { key: Key::new(r, pc), steps }
    }
}

/// The address of a block, and the mode that it was decoded for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key(u32);

impl Key {
    const NONE: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn new(r: &Registers, pc: u16) -> Self {
        let mode = (r.accumulator_width as u32) << 2 | (r.index_width as u32) << 1 | u32::from(r.emulation);
        Self((u32::from(r.pbr) << 3 | mode) << 16 | u32::from(pc))
    }

    #[inline(always)]
    pub fn pc(self) -> u16 {
        self.0 as u16
    }

    #[inline(always)]
    fn slot(self) -> usize {
        // Routines of different banks and modes often start at like addresses.
        (self.0 ^ self.0 >> 13) as usize % SLOTS
    }
}

impl<B: Bus> Instruction<B> {
    /// The instruction that `bytes` start with, at the program counter of `r` and under its widths.
    pub fn new(bytes: [u8; 4], r: &Registers) -> Self {
        let size = 1 + decode(bytes[0]).1.operand_size(r.accumulator_width, r.index_width);
        Self {
            effect: opcodes::quick_effect(bytes[0], r),
            operand: u32::from_le_bytes(bytes) >> 8,
            address: r.program_address(),
            start: r.pc,
            accumulator_width: r.accumulator_width,
            index_step: 0,
            end: r.pc.wrapping_add(size),
            ordinal: 1,
            opcode: bytes[0],
            branch: Branch::NONE,
            sweep: None,
            following: None,
        }
    }

    /// The following instruction, if that can do this one's work too; otherwise this one.
    fn folded_into_the_next(mut self, index_width: Width, has_branch: bool) -> Box<Self> {
        let (mnemonic, is_wide) = (decode(self.opcode).0, index_width == Width::Word && !has_branch);
        let step = |next: &mut Box<Self>| match (mnemonic, next.opcode) {
            ("REP" | "SEP", _) => (self.operand as u8 == ACCUMULATOR_WIDTH_BIT).then_some(0),
            ("INX", CPX_IMMEDIATE) | ("INY", CPY_IMMEDIATE) if is_wide => Some(1),
            ("DEX", CPX_IMMEDIATE) | ("DEY", CPY_IMMEDIATE) if is_wide => Some(-1),
            _ => None,
        };
        match self.following.as_mut().and_then(step).and_then(|step| Some((step, self.following.take()?))) {
            Some((step, mut next)) => {
                (next.start, next.index_step) = (self.start, next.index_step + step);
                next
            }
            None => Box::new(self),
        }
    }
}

type Block<B> = Option<Box<Instruction<B>>>;

/// The blocks decoded so far, by address and register widths.
pub(super) struct Blocks<B> {
    /// The block last run at each address, by its low bits.
    slots: Box<[Slot<B>; SLOTS]>,
    displaced: HashMap<Key, Block<B>>,
    /// The addresses that a run has been asked to stop at. No block holds one.
    stops: Vec<u32>,
}

struct Slot<B> {
    key: Key,
    block: Block<B>,
}

impl<B> Slot<B> {
    const EMPTY: Self = Self { key: Key::NONE, block: None };
}

impl<B: Bus> Blocks<B> {
    pub fn new() -> Self {
        Self { slots: Box::new([Slot::EMPTY; SLOTS]), displaced: HashMap::new(), stops: Vec::new() }
    }

    /// Makes sure that the instruction at `address` is in no block.
    pub fn stop_at(&mut self, address: u32) {
        if !self.stops.contains(&address) {
            self.stops.push(address);
            self.slots.fill_with(|| Slot::EMPTY);
            self.displaced.clear();
        }
    }

    /// The block at the program counter, if it is at hand.
    #[inline(always)]
    pub fn at(&self, key: Key) -> Option<&Instruction<B>> {
        let slot = &self.slots[key.slot()];
        slot.block.as_deref().filter(|_| slot.key == key)
    }

    /// Puts it at hand. There is none outside ROM, or in emulation mode.
    #[inline(always)]
    pub fn bring(&mut self, r: &Registers, bus: &B) {
        let key = Key::new(r, r.pc);
        if self.slots[key.slot()].key != key {
            self.replace(key, *r, bus);
        }
    }

    #[cold]
    fn replace(&mut self, key: Key, r: Registers, bus: &B) {
        let code = if r.emulation { &[] } else { bus.code(r.pbr) };
        let block = self.displaced.remove(&key).unwrap_or_else(|| self.read(r, code, 1));
        let old = std::mem::replace(&mut self.slots[key.slot()], Slot { key, block });
        if self.displaced.len() == MOST_DISPLACED {
            self.displaced.clear();
        }
        self.displaced.insert(old.key, old.block);
    }

    /// The rest of a block, from the instruction with this place in it.
    fn read(&self, r: Registers, code: &[u8], ordinal: u8) -> Block<B> {
        let sweep = Sweep::at(r, |r| self.bytes_at(r, code));
        let first = self.read_instruction(r, code, ordinal)?;
        let Some(sweep) = sweep else { return Some(first) };
        let before = Instruction {
            effect: Cpu::sweep,
            sweep: Some(sweep.into()),
            following: Some(first),
            ..Instruction::new([0; 4], &r)
        };
        Some(Box::new(before))
    }

    fn read_instruction(&self, mut r: Registers, code: &[u8], ordinal: u8) -> Block<B> {
        let bytes = self.bytes_at(&r, code).filter(|_| ordinal < BLOCK_LENGTH)?;
        let mut instruction = Instruction { ordinal, ..Instruction::new(bytes, &r) };
        let ((mnemonic, mode), operand) = (decode(bytes[0]), bytes[1]);
        if LAST_IN_BLOCK.contains(&mnemonic) {
            return Some(Box::new(instruction));
        }
        r.pc = instruction.end;
        match (mnemonic, mode) {
            ("REP" | "SEP", _) => r.change_status(mnemonic == "SEP", operand),
            _ if mnemonic == "BRA" || mode == Mode::Relative && self.is_likely_taken(&r, code, operand) => {
                r.pc = r.pc.wrapping_add_signed((operand as i8).into());
            }
            _ => {}
        }
        let branch = self.read_branch(&mut r, code, Tested::after(mnemonic), ordinal + 1);
        instruction.following = self.read(r, code, ordinal + 1 + u8::from(branch.is_some()));
        // Without a following instruction, nothing would say where the branch goes on.
        instruction.branch = branch.filter(|_| instruction.following.is_some()).unwrap_or(Branch::NONE);
        Some(instruction.folded_into_the_next(r.index_width, branch.is_some()))
    }

    /// Whether a branch that ends at the program counter is one back into a loop, which is thus unrolled. A loop that
    /// is swept has only its last pass left.
    fn is_likely_taken(&self, r: &Registers, code: &[u8], distance: u8) -> bool {
        let target = Registers { pc: r.pc.wrapping_add_signed((distance as i8).into()), ..*r };
        (distance as i8) < 0 && Sweep::at(target, |r| self.bytes_at(r, code)).is_none()
    }

    /// The branch at the program counter, which is then moved to where the branch is likely to go.
    fn read_branch(&self, r: &mut Registers, code: &[u8], tested: Tested, ordinal: u8) -> Option<Branch> {
        let [opcode, distance, ..] = self.bytes_at(r, code).filter(|_| tested != Tested::Nothing)?;
        let (result_bits, is_taken_if_set) = match decode(opcode).0 {
            "BMI" => (i32::MIN, true),
            "BPL" => (i32::MIN, false),
            "BNE" => (0xFFFF, true),
            "BEQ" => (0xFFFF, false),
            "BCS" if tested == Tested::ResultOrCarry => (0, true),
            "BCC" if tested == Tested::ResultOrCarry => (0, false),
            _ => return None,
        };
        let next = r.pc.wrapping_add(2);
        let target = next.wrapping_add_signed((distance as i8).into());
        let is_likely_taken = self.is_likely_taken(&Registers { pc: next, ..*r }, code, distance);
        let exit;
        (r.pc, exit) = if is_likely_taken { (target, next) } else { (next, target) };
        let exit = Exit::new(r, exit, ordinal);
        Some(Branch {
            result_bits,
            tests_carry: result_bits == 0,
            goes_on_if_set: is_taken_if_set == is_likely_taken,
            exit,
        })
    }

    fn bytes_at(&self, r: &Registers, code: &[u8]) -> Option<[u8; 4]> {
        let bytes = code.get(usize::from(r.pc.checked_sub(0x8000)?)..)?.first_chunk()?;
        (!self.stops.contains(&r.program_address())).then_some(*bytes)
    }
}
