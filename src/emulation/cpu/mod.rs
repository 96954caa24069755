//! The WDC 65816, a whole instruction at a time. It knows nothing of the console around it.

mod addressing;
mod arithmetic;
mod bits;
mod flow;
mod moves;
mod opcodes;
mod registers;
mod stack;
#[cfg(test)]
mod tests;

pub(super) use addressing::Mode;
pub(super) use opcodes::decode;
pub(super) use registers::{Registers, Width};

/// What the CPU is wired to. Addresses have 24 bits.
pub(super) trait Bus {
    fn read(&mut self, address: u32) -> u8;

    fn write(&mut self, address: u32, value: u8);

    /// The four bytes at `address`, if they are in one bank and reading them has no effect.
    /// This saves fetching an instruction byte by byte.
    fn prefetch(&self, _address: u32) -> Option<[u8; 4]> {
        None
    }

    /// Whether an access has gone wrong, which ends the run.
    fn has_faulted(&self) -> bool {
        false
    }
}

/// Why a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    /// The next instruction is the one at the address asked for.
    Reached,
    /// No steps are left.
    OutOfSteps,
    /// The instruction at this address was `WAI` or `STP`.
    Halted(u32),
    /// The bus faulted during the instruction at this address.
    Faulted(u32),
}

/// The CPU during a run. It holds the registers by value, so that they can live in the host's.
struct Cpu<'bus, B> {
    r: Registers,
    bus: &'bus mut B,
    /// The bytes after the opcode, first byte lowest.
    operand: u32,
}

/// Runs until the program counter is `until`, taking one from `steps` for each instruction.
/// A block move counts once for each byte.
pub(super) fn run<B: Bus>(registers: &mut Registers, bus: &mut B, steps: &mut u64, until: u32) -> Stop {
    let mut cpu = Cpu { r: *registers, bus, operand: 0 };
    let mut left = *steps;
    let stop = loop {
        let at = cpu.r.program_address();
        if at == until {
            break Stop::Reached;
        }
        if left == 0 {
            break Stop::OutOfSteps;
        }
        left -= 1;
        let bytes = match cpu.bus.prefetch(at) {
            Some(bytes) => bytes,
            None => match fetch(cpu.bus, at, cpu.r.accumulator_width, cpu.r.index_width) {
                _ if cpu.bus.has_faulted() => break Stop::Faulted(at),
                bytes => bytes,
            },
        };
        cpu.operand = u32::from_le_bytes(bytes) >> 8;
        if cpu.execute(bytes[0]).is_break() {
            break if cpu.bus.has_faulted() { Stop::Faulted(at) } else { Stop::Halted(at) };
        }
    };
    (*registers, *steps) = (cpu.r, left);
    stop
}

/// Reads the instruction at `address`, and no byte beyond it. The program counter wraps in its bank.
#[cold]
pub(super) fn fetch(bus: &mut impl Bus, address: u32, accumulator: Width, index: Width) -> [u8; 4] {
    let mut bytes = [bus.read(address), 0, 0, 0];
    for at in 1..=decode(bytes[0]).1.operand_size(accumulator, index) {
        bytes[usize::from(at)] = bus.read(address & 0xFF_0000 | u32::from((address as u16).wrapping_add(at)));
    }
    bytes
}

impl<B: Bus> Cpu<'_, B> {
    #[inline(always)]
    fn read(&mut self, address: u32) -> u8 {
        self.spend(1);
        self.bus.read(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u32, value: u8) {
        self.spend(1);
        self.bus.write(address, value);
    }

    #[inline(always)]
    fn spend(&mut self, cycles: u16) {
        self.r.cycles += u64::from(cycles);
    }

    /// Moves past the opcode and its operand.
    #[inline(always)]
    fn advance(&mut self, mode: Mode) {
        let size = 1 + mode.operand_size(self.r.accumulator_width, self.r.index_width);
        self.r.pc = self.r.pc.wrapping_add(size);
        self.spend(size);
    }
}
