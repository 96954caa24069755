//! Addressing modes: where an instruction's data is, and how that address wraps.

use super::execution::{Execution, Order};
use super::{Bus, Width};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Implied,
    Accumulator,
    /// As wide as the accumulator.
    ImmediateM,
    /// As wide as the index registers.
    ImmediateX,
    ImmediateByte,
    Direct,
    DirectX,
    DirectY,
    Indirect,
    IndirectX,
    IndirectY,
    IndirectLong,
    IndirectLongY,
    Absolute,
    AbsoluteX,
    AbsoluteY,
    Long,
    LongX,
    Stack,
    StackIndirectY,
    Relative,
    RelativeLong,
    AbsoluteIndirect,
    AbsoluteIndirectX,
    AbsoluteIndirectLong,
    Banks,
}

impl Mode {
    /// How many bytes follow the opcode.
    #[inline(always)]
    pub const fn operand_size(self, accumulator: Width, index: Width) -> u16 {
        use Mode::*;
        match self {
            Implied | Accumulator => 0,
            ImmediateM => accumulator.bytes(),
            ImmediateX => index.bytes(),
            ImmediateByte | Direct | DirectX | DirectY | Indirect | IndirectX | IndirectY => 1,
            IndirectLong | IndirectLongY | Stack | StackIndirectY | Relative => 1,
            Absolute | AbsoluteX | AbsoluteY | RelativeLong | Banks => 2,
            AbsoluteIndirect | AbsoluteIndirectX | AbsoluteIndirectLong => 2,
            Long | LongX => 3,
        }
    }
}

/// The addresses of a word's two bytes, which are not neighbours where the address wraps.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub low: u32,
    pub high: u32,
}

impl Place {
    /// A word that carries on into the next bank.
    #[inline(always)]
    fn linear(address: u32) -> Self {
        Self { low: address & 0xFF_FFFF, high: (address + 1) & 0xFF_FFFF }
    }

    /// A word that wraps within its bank.
    #[inline(always)]
    pub fn in_bank(bank: u8, address: u16) -> Self {
        let bank = u32::from(bank) << 16;
        Self { low: bank | u32::from(address), high: bank | u32::from(address.wrapping_add(1)) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Read,
    Write,
}

impl<B: Bus> Execution<'_, B> {
    /// The data of a reading instruction.
    #[inline(always)]
    pub(super) fn load(&mut self, mode: Mode, width: Width) -> Option<u16> {
        if matches!(mode, Mode::ImmediateM | Mode::ImmediateX) {
            return Some(self.operand as u16 & width.mask());
        }
        let place = self.place(mode, Access::Read)?;
        self.read_at(place, width)
    }

    #[inline(always)]
    pub(super) fn store(&mut self, mode: Mode, value: u16, width: Width) -> Option<()> {
        let place = self.place(mode, Access::Write)?;
        self.write_at(place, value, width, Order::LowFirst)
    }

    /// Reads, changes and writes back the accumulator or memory.
    #[inline(always)]
    pub(super) fn modify(
        &mut self,
        mode: Mode,
        width: Width,
        change: impl FnOnce(&mut super::Registers, u16) -> u16,
    ) -> Option<()> {
        self.spend(1);
        if mode == Mode::Accumulator {
            let old = self.r.a.get(width);
            let new = change(self.r, old);
            self.r.a.set(new, width);
            return Some(());
        }
        let place = self.place(mode, Access::Write)?;
        let old = self.read_at(place, width)?;
        if self.is_quick {
            // The change sets flags, so the write after it must not be the one that gives up.
            self.write_at(place, old, width, Order::HighFirst)?;
        }
        let new = change(self.r, old);
        self.write_at(place, new, width, Order::HighFirst)
    }

    /// A three-byte pointer in bank 0.
    #[inline(always)]
    pub(super) fn read_long_pointer(&mut self, address: u16) -> Option<u32> {
        let word = self.read_at(Place::in_bank(0, address), Width::Word)?;
        Some(u32::from(word) | u32::from(self.read(address.wrapping_add(2).into())?) << 16)
    }

    /// The operand as an address in the direct page.
    #[inline(always)]
    pub(super) fn direct(&mut self) -> u16 {
        self.spend(u16::from(self.r.d & 0xFF != 0));
        self.r.d.wrapping_add(self.operand as u16 & 0xFF)
    }

    /// In emulation mode, an aligned direct page wraps as the 6502's zero page does.
    #[inline(always)]
    fn step_in_direct_page(&self, address: u16, by: u16) -> u16 {
        let stepped = address.wrapping_add(by);
        if self.is_emulating() && self.r.d & 0xFF == 0 { self.r.d | stepped & 0xFF } else { stepped }
    }

    #[inline(always)]
    fn direct_indexed(&mut self, index: u16) -> u16 {
        self.spend(1);
        let base = self.direct();
        self.step_in_direct_page(base, index)
    }

    #[inline(always)]
    fn direct_pointer(&mut self) -> Option<u32> {
        let low = self.direct();
        let high = self.step_in_direct_page(low, 1);
        self.data_pointer(Place { low: low.into(), high: high.into() })
    }

    #[inline(always)]
    fn data_pointer(&mut self, place: Place) -> Option<u32> {
        Some(u32::from(self.r.dbr) << 16 | u32::from(self.read_at(place, Width::Word)?))
    }

    #[inline(always)]
    fn stack_relative(&mut self) -> u16 {
        self.spend(1);
        self.r.s.wrapping_add(self.operand as u16 & 0xFF)
    }

    /// Indexing is free only for a read with an 8-bit index that stays in its page.
    #[inline(always)]
    fn indexed(&mut self, base: u32, index: u16, access: Access) -> Place {
        let address = base + u32::from(index);
        let crosses_page = address >> 8 != base >> 8;
        self.spend(u16::from(access == Access::Write || self.r.index_width == Width::Word || crosses_page));
        Place::linear(address)
    }

    #[inline(always)]
    fn place(&mut self, mode: Mode, access: Access) -> Option<Place> {
        let absolute = u32::from(self.r.dbr) << 16 | self.operand & 0xFFFF;
        let (x, y) = (self.r.x, self.r.y);
        Some(match mode {
            Mode::Direct => Place::in_bank(0, self.direct()),
            Mode::DirectX => Place::in_bank(0, self.direct_indexed(x)),
            Mode::DirectY => Place::in_bank(0, self.direct_indexed(y)),
            Mode::Indirect => Place::linear(self.direct_pointer()?),
            Mode::IndirectX => {
                // Undocumented, shown by gilyon's cputest: this pointer wraps in its page even if D is not aligned.
                let low = self.direct_indexed(x);
                let next = low.wrapping_add(1);
                let high = if self.is_emulating() { low & 0xFF00 | next & 0xFF } else { next };
                Place::linear(self.data_pointer(Place { low: low.into(), high: high.into() })?)
            }
            Mode::IndirectY => {
                let base = self.direct_pointer()?;
                self.indexed(base, y, access)
            }
            Mode::IndirectLong | Mode::IndirectLongY => {
                let pointer = self.direct();
                let index = if mode == Mode::IndirectLongY { y } else { 0 };
                Place::linear(self.read_long_pointer(pointer)? + u32::from(index))
            }
            Mode::Absolute => Place::linear(absolute),
            Mode::AbsoluteX => self.indexed(absolute, x, access),
            Mode::AbsoluteY => self.indexed(absolute, y, access),
            Mode::Long => Place::linear(self.operand),
            Mode::LongX => Place::linear(self.operand + u32::from(x)),
            Mode::Stack => Place::in_bank(0, self.stack_relative()),
            Mode::StackIndirectY => {
                let pointer = Place::in_bank(0, self.stack_relative());
                self.spend(1);
                Place::linear(self.data_pointer(pointer)? + u32::from(y))
            }
            _ => unreachable!("no opcode takes data through {mode:?}"),
        })
    }
}
