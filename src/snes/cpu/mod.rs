//! The WDC 65816, a whole instruction at a time. It knows nothing of the console around it.

mod addressing;
mod arithmetic;
mod bits;
mod blocks;
mod execution;
mod flow;
mod moves;
mod opcodes;
mod registers;
mod stack;
mod sweeps;

#[cfg(test)]
mod tests;

pub(crate) use addressing::Mode;
pub(crate) use opcodes::decode;
pub(crate) use registers::{Accumulator, Registers, Width};

use blocks::{BLOCK_LENGTH, Blocks, Instruction, Key};

/// About how many instructions lead into one another. Where the compiler does not make those calls into jumps, as in
/// WebAssembly, each takes a frame of the host's stack.
const CHAIN_LENGTH: u64 = if cfg!(target_family = "wasm") { 1 } else { 160 };

/// What the CPU is wired to. Addresses have 24 bits. An access that gives `None` is a fault, and ends the run.
pub(super) trait Bus {
    fn read(&mut self, address: u32) -> Option<u8>;

    fn write(&mut self, address: u32, value: u8) -> Option<()>;

    /// `length` bytes that are plain memory and lie together. Anything else is left to [`Self::read`].
    fn memory(&self, _address: u32, _length: usize) -> Option<&[u8]> {
        None
    }

    /// The same for writing, where the rest is left to [`Self::write`].
    fn memory_mut(&mut self, _address: u32, _length: usize) -> Option<&mut [u8]> {
        None
    }

    /// The bytes from $8000 on in `bank`, as far as they never change. Instructions there are decoded only once.
    fn code(&self, bank: u8) -> &[u8];

    /// Is told of the CPU cycles as they pass.
    fn spend(&mut self, _cycles: u16) {}
}

/// Why a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    /// The next instruction is at an address that was asked for.
    Reached,
    /// No steps are left.
    OutOfSteps,
    /// The instruction at this address was `WAI` or `STP`.
    Halted(u32),
    /// The bus faulted during the instruction at this address.
    Faulted(u32),
}

/// The CPU and what it is wired to.
// In this order, the fields that each instruction needs are in reach of the host's shortest instructions.
#[repr(C)]
pub(super) struct Cpu<B> {
    pub r: Registers,
    steps_left: u64,
    /// With no more steps left than this, a block returns in place of leading into the next.
    pause_at: u64,
    /// Set by an instruction that ends the run.
    stop: Option<Stop>,
    /// Taken out while they run.
    blocks: Option<Box<Blocks<B>>>,
    pub bus: B,
}

impl<B: Bus> Cpu<B> {
    pub fn new(registers: Registers, bus: B) -> Self {
        Self { r: registers, bus, steps_left: 0, pause_at: 0, stop: None, blocks: None }
    }

    /// Runs until the program counter is one of `until`, taking one from `steps` for each instruction.
    /// A block move counts once for each byte.
    pub fn run(&mut self, steps: &mut u64, until: &[u32]) -> Stop {
        let mut blocks = self.blocks.take().unwrap_or_else(|| Box::new(Blocks::new()));
        until.iter().for_each(|&address| blocks.stop_at(address));
        (self.steps_left, self.stop) = (*steps, None);
        let stop = loop {
            let address = self.r.program_address();
            self.pause_at = self.steps_left.saturating_sub(CHAIN_LENGTH).max(BLOCK_LENGTH.into());
            blocks.bring(&self.r, &self.bus);
            if self.steps_left > self.pause_at
                && let Some(first) = blocks.at(Key::new(&self.r, self.r.pc))
            {
                (first.effect)(self, first, &blocks);
            } else if until.contains(&address) {
                break Stop::Reached;
            } else if self.steps_left == 0 {
                break Stop::OutOfSteps;
            } else if let Some(bytes) = self.fetch() {
                let only = Instruction::new(bytes, &self.r);
                self.execute_fully(&only, &blocks);
            } else {
                break Stop::Faulted(address);
            }
            if let Some(stop) = self.stop {
                break stop;
            }
        };
        (self.blocks, *steps) = (Some(blocks), self.steps_left);
        stop
    }

    /// Reads the next instruction, and no byte beyond it. The program counter wraps in its bank.
    #[cold]
    pub fn fetch(&mut self) -> Option<[u8; 4]> {
        let r = self.r;
        let mut read = |at: u16| self.bus.read(Registers { pc: r.pc.wrapping_add(at), ..r }.program_address());
        let mut bytes = [read(0)?, 0, 0, 0];
        for at in 1..=decode(bytes[0]).1.operand_size(r.accumulator_width, r.index_width) {
            bytes[usize::from(at)] = read(at)?;
        }
        Some(bytes)
    }
}
