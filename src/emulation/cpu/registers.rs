//! The programmer's model. Registers keep their datasheet names.

/// How much of a register takes part in an instruction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::emulation) enum Width {
    Byte,
    Word,
}

impl Width {
    #[inline(always)]
    pub const fn mask(self) -> u16 {
        match self {
            Self::Byte => 0x00FF,
            Self::Word => 0xFFFF,
        }
    }

    #[inline(always)]
    pub const fn sign(self) -> u16 {
        self.mask() ^ self.mask() >> 1
    }

    #[inline(always)]
    pub const fn bytes(self) -> u16 {
        match self {
            Self::Byte => 1,
            Self::Word => 2,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::emulation) struct Registers {
    pub a: u16,
    pub x: u16,
    pub y: u16,
    pub s: u16,
    pub d: u16,
    pub pc: u16,
    pub dbr: u8,
    pub pbr: u8,
    pub negative: bool,
    pub overflow: bool,
    pub accumulator_width: Width,
    pub index_width: Width,
    pub decimal: bool,
    pub irq_disable: bool,
    pub zero: bool,
    pub carry: bool,
    pub emulation: bool,
    /// CPU cycles spent so far, whatever the speed of the memory.
    pub cycles: u64,
}

impl Registers {
    /// The state after a reset, but for the program counter.
    pub const RESET: Self = Self {
        a: 0,
        x: 0,
        y: 0,
        s: 0x01FF,
        d: 0,
        pc: 0,
        dbr: 0,
        pbr: 0,
        negative: false,
        overflow: false,
        accumulator_width: Width::Byte,
        index_width: Width::Byte,
        decimal: false,
        irq_disable: true,
        zero: false,
        carry: false,
        emulation: true,
        cycles: 0,
    };

    #[inline(always)]
    pub fn program_address(&self) -> u32 {
        u32::from(self.pbr) << 16 | u32::from(self.pc)
    }

    /// The status register, P.
    #[inline(always)]
    pub fn status(&self) -> u8 {
        u8::from(self.negative) << 7
            | u8::from(self.overflow) << 6
            | u8::from(self.accumulator_width == Width::Byte) << 5
            | u8::from(self.index_width == Width::Byte) << 4
            | u8::from(self.decimal) << 3
            | u8::from(self.irq_disable) << 2
            | u8::from(self.zero) << 1
            | u8::from(self.carry)
    }

    #[inline(always)]
    pub fn set_status(&mut self, status: u8) {
        let bit = |number: u8| status & 1 << number != 0;
        let width = |number| if self.emulation || bit(number) { Width::Byte } else { Width::Word };
        (self.accumulator_width, self.index_width) = (width(5), width(4));
        (self.negative, self.overflow, self.decimal) = (bit(7), bit(6), bit(3));
        (self.irq_disable, self.zero, self.carry) = (bit(2), bit(1), bit(0));
        self.x &= self.index_width.mask();
        self.y &= self.index_width.mask();
    }

    /// In emulation mode the stack stays in page 1.
    #[inline(always)]
    pub fn set_stack(&mut self, s: u16) {
        self.s = if self.emulation { 0x0100 | s & 0xFF } else { s };
    }

    /// Sets N and Z from `value`, and returns it cut to `width`.
    #[inline(always)]
    pub fn test(&mut self, value: u16, width: Width) -> u16 {
        let value = value & width.mask();
        self.negative = value & width.sign() != 0;
        self.zero = value == 0;
        value
    }

    /// Loads the accumulator and sets N and Z. An 8-bit load leaves the high byte alone.
    #[inline(always)]
    pub fn load_a(&mut self, value: u16, width: Width) {
        self.a = self.a & !width.mask() | self.test(value, width);
    }
}
