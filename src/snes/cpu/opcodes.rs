//! The 256 opcodes: one table from which both the interpreter and the disassembler are made.

use std::ops::{BitAnd, BitOr, BitXor};

use super::Width::{self, Byte, Word};
use super::blocks::{Blocks, Instruction, Tested};
use super::execution::Execution;
use super::{Bus, Cpu, Mode, Registers, flow};

/// Runs an instruction with this opcode, and then the rest of its block.
pub(super) type Effect<B> = fn(&mut Cpu<B>, &Instruction<B>, &Blocks<B>);

/// The width that the flag M or X gives an instruction.
macro_rules! width_of {
    (M, $r:expr) => {
        $r.accumulator_width
    };
    (X, $r:expr) => {
        $r.index_width
    };
    (_, $r:expr) => {
        Byte
    };
}

/// `$body` with `$width` a constant, so that each width gets straight-line code of its own.
macro_rules! at_width {
    (_, $r:ident, $width:ident, $body:expr) => {{
        const $width: Width = Byte;
        $body
    }};
    ($flag:tt, $r:ident, $width:ident, $body:expr) => {
        match width_of!($flag, $r) {
            Byte => {
                const $width: Width = Byte;
                $body
            }
            Word => {
                const $width: Width = Word;
                $body
            }
        }
    };
}

/// Each row is a mnemonic, the flag that gives its width, its opcodes with their modes, and its effect.
macro_rules! instruction_set {
    (|$cpu:ident, $mode:ident, $width:ident|
     $($name:ident $flag:tt [$($opcode:literal $addressing:ident),+ $(,)?] => $effect:expr;)+) => {
        /// The mnemonic and addressing mode of `opcode`.
        pub(crate) const fn decode(opcode: u8) -> (&'static str, Mode) {
            match opcode {
                $($($opcode => (stringify!($name), Mode::$addressing),)+)+
            }
        }

        /// The quick form of `opcode` under the register widths of `r`.
        pub(super) fn quick_effect<B: Bus>(opcode: u8, r: &Registers) -> Effect<B> {
            match opcode {
                $($($opcode => at_width!($flag, r, WIDTH, |cpu, instruction, blocks| {
                    cpu.execute_quickly(instruction, blocks, $opcode, const { Tested::after(stringify!($name)) }, |$cpu| {
                        let ($mode, $width) = (Mode::$addressing, WIDTH);
                        _ = ($mode, $width, &$cpu);
                        $effect;
                        Some(())
                    })
                }),)+)+
            }
        }

        /// Not inlined, so that its large frame has left the host's stack when the block goes on.
        #[inline(never)]
        pub(super) fn full_effect<B: Bus>(opcode: u8, $cpu: &mut Execution<B>) -> Option<()> {
            const MODES: [Mode; 256] = {
                let mut modes = [Mode::Implied; 256];
                $($(modes[$opcode] = Mode::$addressing;)+)+
                modes
            };
            let $mode = MODES[usize::from(opcode)];
            match opcode {
                $($($opcode)|+ => {
                    let $width = width_of!($flag, $cpu.r);
                    $cpu.spend(1 + $mode.operand_size($width, $width) + u16::from($mode == Mode::Implied));
                    $effect
                })+
            }
            Some(())
        }
    };
}

instruction_set! { |cpu, mode, width|
    // Loads and stores
    LDA M [
        0xA1 IndirectX, 0xA3 Stack, 0xA5 Direct, 0xA7 IndirectLong, 0xA9 ImmediateM,
        0xAD Absolute, 0xAF Long, 0xB1 IndirectY, 0xB2 Indirect, 0xB3 StackIndirectY,
        0xB5 DirectX, 0xB7 IndirectLongY, 0xB9 AbsoluteY, 0xBD AbsoluteX, 0xBF LongX,
    ] => { let value = cpu.load(mode, width)?; cpu.r.load_a(value, width) };
    LDX X [
        0xA2 ImmediateX, 0xA6 Direct, 0xAE Absolute, 0xB6 DirectY, 0xBE AbsoluteY,
    ] => cpu.r.x = cpu.load_and_test(mode, width)?;
    LDY X [
        0xA0 ImmediateX, 0xA4 Direct, 0xAC Absolute, 0xB4 DirectX, 0xBC AbsoluteX,
    ] => cpu.r.y = cpu.load_and_test(mode, width)?;
    STA M [
        0x81 IndirectX, 0x83 Stack, 0x85 Direct, 0x87 IndirectLong, 0x8D Absolute,
        0x8F Long, 0x91 IndirectY, 0x92 Indirect, 0x93 StackIndirectY, 0x95 DirectX,
        0x97 IndirectLongY, 0x99 AbsoluteY, 0x9D AbsoluteX, 0x9F LongX,
    ] => cpu.store(mode, cpu.r.a.get(width), width)?;
    STX X [0x86 Direct, 0x8E Absolute, 0x96 DirectY] => cpu.store(mode, cpu.r.x, width)?;
    STY X [0x84 Direct, 0x8C Absolute, 0x94 DirectX] => cpu.store(mode, cpu.r.y, width)?;
    STZ M [0x64 Direct, 0x74 DirectX, 0x9C Absolute, 0x9E AbsoluteX] => cpu.store(mode, 0, width)?;
    MVN _ [0x54 Banks] => cpu.move_byte(1)?;
    MVP _ [0x44 Banks] => cpu.move_byte(-1)?;

    // Transfers
    TAX X [0xAA Implied] => cpu.r.x = cpu.r.test(cpu.r.a.get(width), width);
    TAY X [0xA8 Implied] => cpu.r.y = cpu.r.test(cpu.r.a.get(width), width);
    TXA M [0x8A Implied] => cpu.r.load_a(cpu.r.x, width);
    TYA M [0x98 Implied] => cpu.r.load_a(cpu.r.y, width);
    TXY X [0x9B Implied] => cpu.r.y = cpu.r.test(cpu.r.x, width);
    TYX X [0xBB Implied] => cpu.r.x = cpu.r.test(cpu.r.y, width);
    TSX X [0xBA Implied] => cpu.r.x = cpu.r.test(cpu.r.s, width);
    TXS _ [0x9A Implied] => cpu.set_stack(cpu.r.x);
    TCS _ [0x1B Implied] => cpu.set_stack(cpu.r.a.get(Word));
    TSC _ [0x3B Implied] => cpu.r.load_a(cpu.r.s, Word);
    TCD _ [0x5B Implied] => cpu.r.d = cpu.r.test(cpu.r.a.get(Word), Word);
    TDC _ [0x7B Implied] => cpu.r.load_a(cpu.r.d, Word);
    XBA _ [0xEB Implied] => cpu.exchange_bytes();

    // Arithmetic
    ADC M [
        0x61 IndirectX, 0x63 Stack, 0x65 Direct, 0x67 IndirectLong, 0x69 ImmediateM,
        0x6D Absolute, 0x6F Long, 0x71 IndirectY, 0x72 Indirect, 0x73 StackIndirectY,
        0x75 DirectX, 0x77 IndirectLongY, 0x79 AbsoluteY, 0x7D AbsoluteX, 0x7F LongX,
    ] => cpu.add(mode, width)?;
    SBC M [
        0xE1 IndirectX, 0xE3 Stack, 0xE5 Direct, 0xE7 IndirectLong, 0xE9 ImmediateM,
        0xED Absolute, 0xEF Long, 0xF1 IndirectY, 0xF2 Indirect, 0xF3 StackIndirectY,
        0xF5 DirectX, 0xF7 IndirectLongY, 0xF9 AbsoluteY, 0xFD AbsoluteX, 0xFF LongX,
    ] => cpu.subtract(mode, width)?;
    CMP M [
        0xC1 IndirectX, 0xC3 Stack, 0xC5 Direct, 0xC7 IndirectLong, 0xC9 ImmediateM,
        0xCD Absolute, 0xCF Long, 0xD1 IndirectY, 0xD2 Indirect, 0xD3 StackIndirectY,
        0xD5 DirectX, 0xD7 IndirectLongY, 0xD9 AbsoluteY, 0xDD AbsoluteX, 0xDF LongX,
    ] => cpu.compare(cpu.r.a.get(width), mode, width)?;
    CPX X [0xE0 ImmediateX, 0xE4 Direct, 0xEC Absolute] => cpu.compare(cpu.r.x, mode, width)?;
    CPY X [0xC0 ImmediateX, 0xC4 Direct, 0xCC Absolute] => cpu.compare(cpu.r.y, mode, width)?;
    INC M [0x1A Accumulator, 0xE6 Direct, 0xEE Absolute, 0xF6 DirectX, 0xFE AbsoluteX] => cpu.count(1, mode, width)?;
    DEC M [0x3A Accumulator, 0xC6 Direct, 0xCE Absolute, 0xD6 DirectX, 0xDE AbsoluteX] => cpu.count(-1, mode, width)?;
    INX X [0xE8 Implied] => cpu.r.x = cpu.r.test(cpu.r.x.wrapping_add(1), width);
    INY X [0xC8 Implied] => cpu.r.y = cpu.r.test(cpu.r.y.wrapping_add(1), width);
    DEX X [0xCA Implied] => cpu.r.x = cpu.r.test(cpu.r.x.wrapping_sub(1), width);
    DEY X [0x88 Implied] => cpu.r.y = cpu.r.test(cpu.r.y.wrapping_sub(1), width);

    // Bits
    AND M [
        0x21 IndirectX, 0x23 Stack, 0x25 Direct, 0x27 IndirectLong, 0x29 ImmediateM,
        0x2D Absolute, 0x2F Long, 0x31 IndirectY, 0x32 Indirect, 0x33 StackIndirectY,
        0x35 DirectX, 0x37 IndirectLongY, 0x39 AbsoluteY, 0x3D AbsoluteX, 0x3F LongX,
    ] => cpu.combine(BitAnd::bitand, mode, width)?;
    ORA M [
        0x01 IndirectX, 0x03 Stack, 0x05 Direct, 0x07 IndirectLong, 0x09 ImmediateM,
        0x0D Absolute, 0x0F Long, 0x11 IndirectY, 0x12 Indirect, 0x13 StackIndirectY,
        0x15 DirectX, 0x17 IndirectLongY, 0x19 AbsoluteY, 0x1D AbsoluteX, 0x1F LongX,
    ] => cpu.combine(BitOr::bitor, mode, width)?;
    EOR M [
        0x41 IndirectX, 0x43 Stack, 0x45 Direct, 0x47 IndirectLong, 0x49 ImmediateM,
        0x4D Absolute, 0x4F Long, 0x51 IndirectY, 0x52 Indirect, 0x53 StackIndirectY,
        0x55 DirectX, 0x57 IndirectLongY, 0x59 AbsoluteY, 0x5D AbsoluteX, 0x5F LongX,
    ] => cpu.combine(BitXor::bitxor, mode, width)?;
    BIT M [0x24 Direct, 0x2C Absolute, 0x34 DirectX, 0x3C AbsoluteX, 0x89 ImmediateM] => cpu.test_bits(mode, width)?;
    TSB M [0x04 Direct, 0x0C Absolute] => cpu.test_and_change_bits(true, mode, width)?;
    TRB M [0x14 Direct, 0x1C Absolute] => cpu.test_and_change_bits(false, mode, width)?;
    ASL M [
        0x06 Direct, 0x0A Accumulator, 0x0E Absolute, 0x16 DirectX, 0x1E AbsoluteX,
    ] => cpu.shift_left(false, mode, width)?;
    ROL M [
        0x26 Direct, 0x2A Accumulator, 0x2E Absolute, 0x36 DirectX, 0x3E AbsoluteX,
    ] => cpu.shift_left(cpu.r.carry, mode, width)?;
    LSR M [
        0x46 Direct, 0x4A Accumulator, 0x4E Absolute, 0x56 DirectX, 0x5E AbsoluteX,
    ] => cpu.shift_right(false, mode, width)?;
    ROR M [
        0x66 Direct, 0x6A Accumulator, 0x6E Absolute, 0x76 DirectX, 0x7E AbsoluteX,
    ] => cpu.shift_right(cpu.r.carry, mode, width)?;

    // Flags
    CLC _ [0x18 Implied] => cpu.r.carry = false;
    SEC _ [0x38 Implied] => cpu.r.carry = true;
    CLI _ [0x58 Implied] => cpu.r.irq_disable = false;
    SEI _ [0x78 Implied] => cpu.r.irq_disable = true;
    CLD _ [0xD8 Implied] => cpu.r.decimal = false;
    SED _ [0xF8 Implied] => cpu.r.decimal = true;
    CLV _ [0xB8 Implied] => cpu.r.overflow = false;
    REP _ [0xC2 ImmediateByte] => cpu.change_status(false);
    SEP _ [0xE2 ImmediateByte] => cpu.change_status(true);
    XCE _ [0xFB Implied] => cpu.exchange_carry_and_emulation()?;

    // The stack
    PHA M [0x48 Implied] => cpu.push(cpu.r.a.get(width), width)?;
    PHX X [0xDA Implied] => cpu.push(cpu.r.x, width)?;
    PHY X [0x5A Implied] => cpu.push(cpu.r.y, width)?;
    PHP _ [0x08 Implied] => cpu.push_byte(cpu.r.status())?;
    PHB _ [0x8B Implied] => cpu.push_byte(cpu.r.dbr)?;
    PHK _ [0x4B Implied] => cpu.push_byte(cpu.r.pbr)?;
    PHD _ [0x0B Implied] => cpu.push_unwrapped(None, cpu.r.d)?;
    PEA _ [0xF4 Absolute] => cpu.push_unwrapped(None, cpu.operand as u16)?;
    PEI _ [0xD4 Indirect] => cpu.push_indirect()?;
    PER _ [0x62 RelativeLong] => cpu.push_relative()?;
    PLA M [0x68 Implied] => { let value = cpu.pull(width)?; cpu.r.load_a(value, width) };
    PLX X [0xFA Implied] => cpu.r.x = cpu.pull_and_test(width)?;
    PLY X [0x7A Implied] => cpu.r.y = cpu.pull_and_test(width)?;
    PLP _ [0x28 Implied] => cpu.pull_status()?;
    PLB _ [0xAB Implied] => cpu.r.dbr = cpu.pull_unwrapped_and_test(Byte)? as u8;
    PLD _ [0x2B Implied] => cpu.r.d = cpu.pull_unwrapped_and_test(Word)?;

    // Flow
    BPL _ [0x10 Relative] => cpu.branch(!cpu.r.negative());
    BMI _ [0x30 Relative] => cpu.branch(cpu.r.negative());
    BVC _ [0x50 Relative] => cpu.branch(!cpu.r.overflow);
    BVS _ [0x70 Relative] => cpu.branch(cpu.r.overflow);
    BCC _ [0x90 Relative] => cpu.branch(!cpu.r.carry);
    BCS _ [0xB0 Relative] => cpu.branch(cpu.r.carry);
    BNE _ [0xD0 Relative] => cpu.branch(!cpu.r.zero());
    BEQ _ [0xF0 Relative] => cpu.branch(cpu.r.zero());
    BRA _ [0x80 Relative] => cpu.branch(true);
    BRL _ [0x82 RelativeLong] => cpu.branch_long();
    JMP _ [0x4C Absolute, 0x6C AbsoluteIndirect, 0x7C AbsoluteIndirectX] => cpu.jump(mode)?;
    JML _ [0x5C Long, 0xDC AbsoluteIndirectLong] => cpu.jump(mode)?;
    JSR _ [0x20 Absolute, 0xFC AbsoluteIndirectX] => cpu.call(mode)?;
    JSL _ [0x22 Long] => cpu.call(mode)?;
    RTS _ [0x60 Implied] => cpu.return_near()?;
    RTL _ [0x6B Implied] => cpu.return_long()?;
    BRK _ [0x00 ImmediateByte] => cpu.interrupt(flow::BRK)?;
    COP _ [0x02 ImmediateByte] => cpu.interrupt(flow::COP)?;
    RTI _ [0x40 Implied] => cpu.return_from_interrupt()?;
    NOP _ [0xEA Implied] => {};
    WDM _ [0x42 ImmediateByte] => {};
    WAI _ [0xCB Implied] => cpu.halt()?;
    STP _ [0xDB Implied] => cpu.halt()?;
}
