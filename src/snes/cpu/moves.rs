//! Loads, transfers and block moves, and the changes of mode.

use super::execution::Execution;
use super::{Bus, Mode, Width};

impl<B: Bus> Execution<'_, B> {
    #[inline(always)]
    pub(super) fn load_and_test(&mut self, mode: Mode, width: Width) -> Option<u16> {
        let value = self.load(mode, width)?;
        Some(self.r.test(value, width))
    }

    /// One byte of `MVN` or `MVP`. The instruction repeats until the count in A runs out.
    #[inline(always)]
    pub(super) fn move_byte(&mut self, direction: i16) -> Option<()> {
        let [to_bank, from_bank, ..] = self.operand.to_le_bytes();
        let byte = self.read(u32::from(from_bank) << 16 | u32::from(self.r.x))?;
        self.write(u32::from(to_bank) << 16 | u32::from(self.r.y), byte)?;
        self.spend(2);
        let r = &mut self.r;
        r.dbr = to_bank;
        r.x = r.x.wrapping_add_signed(direction) & r.index_width.mask();
        r.y = r.y.wrapping_add_signed(direction) & r.index_width.mask();
        let left = r.a.get(Width::Word);
        r.a.set(left.wrapping_sub(1), Width::Word);
        if left != 0 {
            self.go_near(self.pc.wrapping_sub(3));
        }
        Some(())
    }

    #[inline(always)]
    pub(super) fn exchange_bytes(&mut self) {
        self.spend(1);
        self.r.a.exchange_bytes();
        self.r.test(self.r.a.get(Width::Byte), Width::Byte);
    }

    /// `SEP` if `set`, or else `REP`.
    #[inline(always)]
    pub(super) fn change_status(&mut self, set: bool) {
        self.spend(1);
        self.r.change_status(set, self.operand as u8);
    }

    #[inline(always)]
    pub(super) fn exchange_carry_and_emulation(&mut self) -> Option<()> {
        self.only_fully()?;
        let r = &mut self.r;
        (r.carry, r.emulation) = (r.emulation, r.carry);
        r.set_status(r.status());
        self.set_stack(self.r.s);
        Some(())
    }
}
