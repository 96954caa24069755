//! Loops that fill or copy an array, and block moves. Half of a battle's instructions are in such loops.
//!
//! All their passes but the last are made at once. The last runs as usual, and so leaves the right flags.

use std::ops::Range;

use super::blocks::{BLOCK_LENGTH, Blocks, Instruction};
use super::execution::Execution;
use super::{Bus, Cpu, Mode, Registers, Width, decode};

/// The most bytes that are swept at once.
const LONGEST: usize = 0x400;

#[derive(Clone, Copy)]
pub(super) enum Sweep {
    Loop(Loop),
    /// `MVN`, with its two banks.
    Move([u8; 2]),
}

/// An optional `LDA`, a store, steps of their index, an optional comparison of that, and a branch back.
#[derive(Clone, Copy)]
pub(super) struct Loop {
    source: Source,
    target: Array,
    /// By how much the index changes in a pass, which is the size of an element.
    stride: i16,
    /// Whether it changes before the store.
    steps_first: bool,
    end: End,
    instructions: u8,
}

#[derive(Clone, Copy)]
enum Source {
    Zero,
    Accumulator,
    Array(Array),
}

/// An indexed operand.
#[derive(Clone, Copy)]
struct Array {
    mode: Mode,
    operand: u32,
}

/// What the index is when the loop ends.
#[derive(Clone, Copy)]
enum End {
    Negative,
    Exactly(u16),
}

impl Array {
    fn is_by_x(self) -> Option<bool> {
        match self.mode {
            Mode::AbsoluteX | Mode::LongX => Some(true),
            Mode::AbsoluteY | Mode::IndirectLongY => Some(false),
            _ => None,
        }
    }
}

impl Sweep {
    /// The sweep that starts at the program counter of `r`. `bytes_at` gives the instruction at one, if it may be swept.
    pub fn at(mut r: Registers, bytes_at: impl Fn(&Registers) -> Option<[u8; 4]>) -> Option<Self> {
        let (start, size) = (r.pc, r.accumulator_width.bytes() as i16);
        let (mut source, mut target, mut stride, mut steps_first, mut limit) = (None, None, 0, false, None);
        let mut indexes = Vec::new();
        for instructions in 1..=6 {
            let bytes = bytes_at(&r).filter(|_| r.index_width == Width::Word)?;
            let (mnemonic, mode) = decode(bytes[0]);
            let array = Array { mode, operand: u32::from_le_bytes(bytes) >> 8 };
            r.pc = r.pc.wrapping_add(1 + mode.operand_size(r.accumulator_width, r.index_width));
            match mnemonic {
                "MVN" if instructions == 1 => return Some(Self::Move([bytes[1], bytes[2]])),
                "LDA" if instructions == 1 => {
                    indexes.push(array.is_by_x()?);
                    source = Some(Source::Array(array));
                }
                "STA" | "STZ" if target.is_none() && limit.is_none() && (source.is_none() || stride == 0) => {
                    indexes.push(array.is_by_x()?);
                    source = match (mnemonic, source) {
                        ("STZ", Some(_)) => return None,
                        ("STZ", None) => Some(Source::Zero),
                        _ => source.or(Some(Source::Accumulator)),
                    };
                    (target, steps_first) = (Some(array), stride != 0);
                }
                "INX" | "INY" | "DEX" | "DEY" if limit.is_none() && !steps_first => {
                    indexes.push(mnemonic.ends_with('X'));
                    stride += if mnemonic.starts_with("IN") { 1 } else { -1 };
                }
                "CPX" | "CPY" if mode == Mode::ImmediateX && limit.is_none() => {
                    indexes.push(mnemonic.ends_with('X'));
                    limit = Some(array.operand as u16);
                }
                _ if mode == Mode::Relative && r.pc.wrapping_add_signed((bytes[1] as i8).into()) == start => {
                    let end = match (mnemonic, limit) {
                        ("BPL", None) if stride < 0 && !steps_first => End::Negative,
                        ("BNE", None) if !steps_first => End::Exactly(0),
                        ("BNE", Some(limit)) => End::Exactly(limit),
                        _ => return None,
                    };
                    let is_dense = i16::abs(stride) == size && indexes.iter().all(|&index| index == indexes[0]);
                    let found = Loop { source: source?, target: target?, stride, steps_first, end, instructions };
                    return is_dense.then_some(Self::Loop(found));
                }
                _ => return None,
            }
        }
        None
    }
}

impl<B: Bus> Cpu<B> {
    /// The effect of what stands before a loop: the sweep, if it can be made, and then the loop.
    pub(super) fn sweep(&mut self, instruction: &Instruction<B>, blocks: &Blocks<B>) {
        // What follows in this block, and the last pass, must still have their steps.
        let spare = self.steps_left.saturating_sub(2 * u64::from(BLOCK_LENGTH));
        self.r.accumulator_width = instruction.accumulator_width;
        let steps = match instruction.sweep.as_deref() {
            Some(&Sweep::Loop(found)) => self.sweep_loop(found, spare),
            Some(&Sweep::Move(banks)) => self.sweep_move(banks, spare),
            None => None,
        };
        self.steps_left -= steps.unwrap_or(0);
        if let Some(first) = &instruction.following {
            (first.effect)(self, first, blocks);
        }
    }

    /// Gives how many instructions it stands for, or `None` if it has changed nothing.
    #[inline(never)]
    fn sweep_loop(&mut self, found: Loop, spare: u64) -> Option<u64> {
        let (is_by_x, size) = (found.target.is_by_x()?, found.stride.unsigned_abs());
        let index = if is_by_x { self.r.x } else { self.r.y };
        let passes = match found.end {
            End::Negative => u16::try_from(index as i16).ok()? / size + 1,
            End::Exactly(end) => {
                let distance = if found.stride > 0 { end.checked_sub(index)? } else { index.checked_sub(end)? };
                (distance % size == 0).then_some(distance / size)?
            }
        };
        let passes = passes.min((LONGEST as u16) / size);
        let swept = passes.checked_sub(1).filter(|&swept| swept > 1)?;
        let steps = Some(u64::from(swept) * u64::from(found.instructions)).filter(|&steps| steps <= spare)?;

        // The arrays are looked at with the element of the last pass, so that this cannot fault.
        let first = index.checked_add_signed(if found.steps_first { found.stride } else { 0 })?;
        let lowest = if found.stride > 0 { first } else { first.checked_sub(swept * size)? };
        let (length, size) = (usize::from(passes * size), usize::from(size));
        let (mut buffer, mut read) = ([0; LONGEST], [const { std::ptr::null()..std::ptr::null() }; 3]);
        let buffer = &mut buffer[..length];
        let target = self.address_of(found.target, lowest, &mut read[0])?;
        match found.source {
            Source::Zero => {}
            Source::Accumulator if size == 1 => buffer.fill(self.r.a.get(Width::Byte) as u8),
            Source::Accumulator => buffer.as_chunks_mut().0.fill(self.r.a.get(Width::Word).to_le_bytes()),
            Source::Array(array) => {
                let address = self.address_of(array, lowest, &mut read[1])?;
                let source = self.bus.memory(address, length)?;
                buffer.copy_from_slice(source);
                read[2] = source.as_ptr_range();
            }
        }
        let target = self.bus.memory_mut(target, length)?;
        let written = target.as_ptr_range();
        if read.iter().any(|read| read.start < written.end && written.start < read.end) {
            return None;
        }
        let part = if found.stride > 0 { 0..length - size } else { size..length };
        target[part.clone()].copy_from_slice(&buffer[part]);
        *(if is_by_x { &mut self.r.x } else { &mut self.r.y }) = index.wrapping_add_signed(found.stride * swept as i16);
        Some(steps)
    }

    /// Where an array's element at `index` is. If a pointer leads there, `pointer` is set to where the host keeps that.
    fn address_of(&self, Array { mode, operand }: Array, index: u16, pointer: &mut Range<*const u8>) -> Option<u32> {
        let base = match mode {
            Mode::LongX => operand,
            Mode::IndirectLongY => {
                let bytes = self.bus.memory(self.r.d.wrapping_add(operand as u16 & 0xFF).into(), 3)?;
                *pointer = bytes.as_ptr_range();
                u32::from_le_bytes([bytes[0], bytes[1], bytes[2], 0])
            }
            _ => u32::from(self.r.dbr) << 16 | operand & 0xFFFF,
        };
        Some((base + u32::from(index)) & 0xFF_FFFF)
    }

    /// A byte at a time, since games let the two arrays overlap in order to fill one.
    #[inline(never)]
    fn sweep_move(&mut self, [to_bank, from_bank]: [u8; 2], spare: u64) -> Option<u64> {
        let count = u64::from(self.r.a.get(Width::Word)).min(spare);
        let operand = u32::from(from_bank) << 8 | u32::from(to_bank);
        let mut execution = Execution::new(&mut self.r, &mut self.bus, operand, 0, true);
        Some((0..count).take_while(|_| execution.move_byte(1).is_some()).count() as u64)
    }
}
