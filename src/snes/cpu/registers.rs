//! The programmer's model. Registers keep their datasheet names.

/// M in the status register.
pub(super) const ACCUMULATOR_WIDTH_BIT: u8 = 0x20;

/// How much of a register takes part in an instruction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Width {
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

/// Kept as two bytes, since a host stalls when it reads a word of which it has just written half.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Accumulator([u8; 2]);

impl Accumulator {
    #[inline(always)]
    pub const fn new(value: u16) -> Self {
        Self(value.to_le_bytes())
    }

    #[inline(always)]
    pub fn get(&self, width: Width) -> u16 {
        match width {
            Width::Byte => self.0[0].into(),
            Width::Word => u16::from_le_bytes(self.0),
        }
    }

    /// An 8-bit value leaves the high byte alone.
    #[inline(always)]
    pub fn set(&mut self, value: u16, width: Width) {
        match width {
            Width::Byte => self.0[0] = value as u8,
            Width::Word => *self = Self::new(value),
        }
    }

    #[inline(always)]
    pub fn exchange_bytes(&mut self) {
        self.0.reverse();
    }
}

// The compiler reads a bank with its three neighbours. In this order those are seldom written, so the host does not stall.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Registers {
    pub dbr: u8,
    pub emulation: bool,
    pub d: u16,
    pub pbr: u8,
    pub decimal: bool,
    pub pc: u16,
    pub a: Accumulator,
    pub x: u16,
    pub y: u16,
    pub s: u16,
    /// The last result, sign-extended: N is its sign, and Z says that its low 16 bits are 0.
    /// This costs less than setting two flags at nearly every instruction.
    pub result: i32,
    pub overflow: bool,
    pub accumulator_width: Width,
    pub index_width: Width,
    pub irq_disable: bool,
    pub carry: bool,
}

impl Registers {
    /// The state after a reset, but for the program counter.
    pub const RESET: Self = Self {
        a: Accumulator::new(0),
        x: 0,
        y: 0,
        s: 0x01FF,
        d: 0,
        pc: 0,
        dbr: 0,
        pbr: 0,
        result: 1,
        overflow: false,
        accumulator_width: Width::Byte,
        index_width: Width::Byte,
        decimal: false,
        irq_disable: true,
        carry: false,
        emulation: true,
    };

    #[inline(always)]
    pub fn program_address(&self) -> u32 {
        u32::from(self.pbr) << 16 | u32::from(self.pc)
    }

    #[inline(always)]
    pub fn negative(&self) -> bool {
        self.result < 0
    }

    #[inline(always)]
    pub fn zero(&self) -> bool {
        self.result as u16 == 0
    }

    #[inline(always)]
    pub fn set_negative_and_zero(&mut self, negative: bool, zero: bool) {
        self.result = i32::from(negative) << 31 | i32::from(!zero);
    }

    /// The status register, P.
    #[inline(always)]
    pub fn status(&self) -> u8 {
        u8::from(self.negative()) << 7
            | u8::from(self.overflow) << 6
            | u8::from(self.accumulator_width == Width::Byte) << 5
            | u8::from(self.index_width == Width::Byte) << 4
            | u8::from(self.decimal) << 3
            | u8::from(self.irq_disable) << 2
            | u8::from(self.zero()) << 1
            | u8::from(self.carry)
    }

    #[inline(always)]
    pub fn set_status(&mut self, status: u8) {
        let bit = |number: u8| status & 1 << number != 0;
        let width = |number| if self.emulation || bit(number) { Width::Byte } else { Width::Word };
        (self.accumulator_width, self.index_width) = (width(5), width(4));
        if self.index_width == Width::Byte {
            (self.x, self.y) = (self.x & 0xFF, self.y & 0xFF);
        }
        (self.overflow, self.decimal, self.irq_disable, self.carry) = (bit(6), bit(3), bit(2), bit(0));
        self.set_negative_and_zero(bit(7), bit(1));
    }

    /// `SEP` if `set`, or else `REP`. Nearly all of them change only the accumulator's width.
    #[inline(always)]
    pub fn change_status(&mut self, set: bool, bits: u8) {
        if bits == ACCUMULATOR_WIDTH_BIT {
            self.accumulator_width = if set || self.emulation { Width::Byte } else { Width::Word };
        } else {
            self.set_status(if set { self.status() | bits } else { self.status() & !bits });
        }
    }

    /// Sets N and Z from `value`, and returns it cut to `width`.
    #[inline(always)]
    pub fn test(&mut self, value: u16, width: Width) -> u16 {
        self.result = match width {
            Width::Byte => (value as i8).into(),
            Width::Word => (value as i16).into(),
        };
        value & width.mask()
    }

    /// Loads the accumulator and sets N and Z.
    #[inline(always)]
    pub fn load_a(&mut self, value: u16, width: Width) {
        self.test(value, width);
        self.a.set(value, width);
    }
}
