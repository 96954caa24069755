//! Calling one routine, with a limit on its steps.

use serde::Deserialize;

pub use super::trace::Step;

use super::console::{Console, Hardware};
use super::cpu::{Accumulator, Bus, Cpu, Registers, Stop, Width};
use super::state::WORK_RAM_SIZE;
use super::{Address, Cartridge, Offset, Region};
use crate::{Error, Result};

/// Over ten times the longest routine known, a whole floor, yet a small part of a second.
/// A fuzzer makes endless loops all the time, so it gets about twice what one of the demo's floors takes.
const STEP_LIMIT: u64 = if cfg!(fuzzing) { 100_000 } else { 5_000_000 };
const STACK_TOP: u16 = 0x1FFF;
/// Where a routine returns to. Nothing is mapped there, so the return shows as a fault on this address.
const RETURN_ADDRESS: u16 = 0x7FF0;

/// Is shown each instruction before it runs.
pub(crate) type Tracer<'a> = &'a (dyn Fn(&Step) + Sync);

/// The instruction that a routine expects to be called by.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Linkage {
    Jsr,
    Jsl,
}

/// One of the registers in which a routine takes and gives values.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Register {
    A,
    X,
    Y,
}

/// A call in native mode, with an 8-bit accumulator, 16-bit index registers and the direct page at 0.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Call {
    pub entry: Address,
    pub linkage: Linkage,
    pub data_bank: u8,
    pub a: u8,
}

/// Where and why the code could not go on.
#[derive(Debug, Clone)]
pub(crate) struct Breakdown {
    pub address: Address,
    pub problem: String,
}

pub(crate) struct Machine<'a> {
    cpu: Cpu<Console<'a>>,
    tracer: Option<Tracer<'a>>,
    entry: Address,
    step_limit: u64,
    steps_left: u64,
    returned: bool,
    hooks: Vec<u32>,
}

/// A machine at one moment of a call, apart from save RAM.
#[derive(Clone)]
pub(crate) struct Snapshot {
    registers: Registers,
    hardware: Hardware,
    pub work_ram: Box<[u8]>,
}

impl<'a> Machine<'a> {
    /// A machine with zeroed work RAM.
    pub fn new(cartridge: &'a Cartridge, tracer: Option<Tracer<'a>>) -> Self {
        let save_ram_size = cartridge.header().map_or(0, |header| header.save_ram_size());
        let cpu = Cpu::new(Registers::RESET, Console::new(cartridge.image(), cartridge.mapping(), save_ram_size));
        Self {
            cpu,
            tracer,
            entry: Address::new(0, 0),
            step_limit: STEP_LIMIT,
            steps_left: 0,
            returned: true,
            hooks: Vec::new(),
        }
    }

    /// Zeroes work RAM, forgets save RAM and resets the hardware.
    pub fn reset(&mut self) {
        self.cpu.bus.reset();
    }

    /// Drops the writes to hardware that is not modelled, for code whose picture and sound are not wanted.
    pub fn headless(mut self) -> Self {
        self.cpu.bus.is_headless = true;
        self
    }

    /// Gives the cartridge a player's battery save.
    pub fn set_save_ram(&mut self, bytes: &[u8]) {
        self.cpu.bus.set_save_ram(bytes);
    }

    pub fn snapshot(&self) -> Snapshot {
        let bus = &self.cpu.bus;
        Snapshot { registers: self.cpu.r, hardware: bus.hardware, work_ram: bus.work_ram[..].into() }
    }

    /// Goes back to a moment of the present call.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        // To copy all of it takes less time than to note which pages each write dirties.
        self.cpu.bus.work_ram.copy_from_slice(&snapshot.work_ram);
        (self.cpu.r, self.cpu.bus.hardware, self.cpu.bus.fault) = (snapshot.registers, snapshot.hardware, None);
        self.returned = false;
    }

    /// Work RAM from `address`, which must be in it, to its end.
    pub fn ram(&self, address: Address) -> &[u8] {
        &self.cpu.bus.work_ram[work_ram_index(address)..]
    }

    pub fn set_ram(&mut self, address: Address, bytes: &[u8]) {
        self.cpu.bus.work_ram[work_ram_index(address)..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Counts the code's writes to up to `size` bytes at `address` from now on.
    pub fn watch(&mut self, address: Address, size: usize) {
        let bus = &mut self.cpu.bus;
        bus.watched = work_ram_index(address);
        bus.watched_writes.clear();
        bus.watched_writes.resize(size.min(WORK_RAM_SIZE - bus.watched), 0);
    }

    /// How often the first watched byte has been written.
    pub fn watched_writes(&self) -> u32 {
        self.cpu.bus.watched_writes[0]
    }

    /// The watched bytes from `address` up to the first that has not been written.
    pub fn written_from(&self, address: Address) -> &[u8] {
        let writes = &self.cpu.bus.watched_writes[work_ram_index(address) - self.cpu.bus.watched..];
        &self.ram(address)[..writes.iter().take_while(|&&count| count > 0).count()]
    }

    /// Notes each byte of ROM that is run or read, at a cost in speed. Call it before any routine.
    pub fn record(&mut self) {
        self.cpu.bus.record();
    }

    /// The bytes that have been noted, in rising order.
    pub fn recorded(&self) -> Vec<Offset> {
        self.cpu.bus.recorded()
    }

    pub fn a(&self) -> u16 {
        self.cpu.r.a.get(Width::Word)
    }

    pub fn x(&self) -> u16 {
        self.cpu.r.x
    }

    /// Runs a routine to its end.
    pub fn call(&mut self, call: Call) -> Result<()> {
        self.begin(call);
        self.finish()
    }

    /// Sets up a call without running any of it.
    pub fn begin(&mut self, call: Call) {
        let [low, high] = (RETURN_ADDRESS - 1).to_le_bytes();
        let pushed = match call.linkage {
            Linkage::Jsr => &[low, high][..],
            Linkage::Jsl => &[low, high, call.entry.bank()],
        };
        let s = STACK_TOP - pushed.len() as u16;
        self.set_ram(Address::new(0, s + 1), pushed);
        self.cpu.r = Registers {
            a: Accumulator::new(call.a.into()),
            s,
            pc: call.entry.within_bank(),
            pbr: call.entry.bank(),
            dbr: call.data_bank,
            index_width: Width::Word,
            emulation: false,
            ..Registers::RESET
        };
        (self.entry, self.returned, self.cpu.bus.fault) = (call.entry, false, None);
        self.allow(STEP_LIMIT);
    }

    /// Lets the call run this many instructions from here on.
    pub fn allow(&mut self, steps: u64) {
        (self.step_limit, self.steps_left) = (steps, steps);
    }

    pub fn set_stack(&mut self, s: u16) {
        self.cpu.r.s = s;
    }

    /// Makes the instruction at `address` the next.
    pub fn jump(&mut self, address: Address) {
        (self.cpu.r.pbr, self.cpu.r.pc) = (address.bank(), address.within_bank());
    }

    /// Acts as a `JSL` that returns to the next instruction.
    pub fn insert_long_call(&mut self, routine: Address) {
        let r = &mut self.cpu.r;
        let [low, high] = r.pc.wrapping_sub(1).to_le_bytes();
        for byte in [r.pbr, high, low] {
            // A stack outside RAM is a fault when the routine returns.
            _ = self.cpu.bus.write(r.s.into(), byte);
            r.s = r.s.wrapping_sub(1);
        }
        self.jump(routine);
    }

    /// Where the `BRK` or `COP` is whose handler has just been reached.
    pub fn interrupted_at(&mut self) -> Address {
        let [low, high, bank] = self.on_stack([2, 3, 4]);
        Address::new(bank, u16::from_le_bytes([low, high]).wrapping_sub(2))
    }

    fn on_stack(&mut self, depths: [u16; 3]) -> [u8; 3] {
        depths.map(|depth| self.cpu.bus.read(self.cpu.r.s.wrapping_add(depth).into()).unwrap_or(0))
    }

    /// Says of the call that has been set up whether A, and whether X and Y, start as 16 bits.
    pub fn set_widths(&mut self, wide: [bool; 2]) {
        let [accumulator, index] = wide.map(|is_wide| if is_wide { Width::Word } else { Width::Byte });
        (self.cpu.r.accumulator_width, self.cpu.r.index_width) = (accumulator, index);
    }

    pub fn set_register(&mut self, register: Register, value: u16) {
        match register {
            Register::A => self.cpu.r.a = Accumulator::new(value),
            Register::X => self.cpu.r.x = value,
            Register::Y => self.cpu.r.y = value,
        }
    }

    pub fn register(&self, register: Register) -> u16 {
        match register {
            Register::A => self.a(),
            Register::X => self.x(),
            Register::Y => self.cpu.r.y,
        }
    }

    /// How many instructions the call has run.
    pub fn steps_taken(&self) -> u64 {
        self.step_limit - self.steps_left
    }

    /// Runs the rest of the call.
    pub fn finish(&mut self) -> Result<()> {
        self.run(&[]).map(drop)
    }

    /// The same for a routine in any bank. One that is all ROM has code at the return address too, so the stack decides.
    pub fn finish_anywhere(&mut self) -> Result<()> {
        while self.run(&[self.return_address()])? && self.cpu.r.s < STACK_TOP - 1 {
            self.steps_left = self.steps_left.saturating_sub(1);
            if self.steps_left == 0 || self.cpu.run(&mut 1, &[]) != Stop::OutOfSteps {
                return self.finish();
            }
        }
        Ok(())
    }

    /// Runs until the instruction at `address` is next, and says so; false if the routine returns first.
    pub fn run_to(&mut self, address: Address) -> Result<bool> {
        self.run(&[address.long()])
    }

    /// Sets the addresses at which [`Self::run_to_hook`] stops.
    pub fn set_hooks(&mut self, hooks: impl IntoIterator<Item = Address>) {
        self.hooks = hooks.into_iter().map(Address::long).collect();
    }

    /// Runs one instruction, and then on until a hook is next. Gives that hook.
    pub fn run_to_hook(&mut self) -> Result<Address, Breakdown> {
        let (hooks, later_steps) = (std::mem::take(&mut self.hooks), self.steps_left.saturating_sub(1));
        self.steps_left = 1;
        let mut stop = self.run_cpu(&[]);
        self.steps_left = later_steps;
        if stop == Stop::OutOfSteps {
            stop = self.run_cpu(&hooks);
        }
        self.hooks = hooks;
        match stop {
            Stop::Reached => Ok(Address::from_long(self.cpu.r.program_address())),
            stop => Err(self.breakdown(stop)),
        }
    }

    /// Returns at once from the routine that has just been entered by `JSL`.
    pub fn skip_long_call(&mut self) {
        let [low, high, bank] = self.on_stack([1, 2, 3]);
        let r = &mut self.cpu.r;
        (r.pbr, r.pc, r.s) = (bank, u16::from_le_bytes([low, high]).wrapping_add(1), r.s.wrapping_add(3));
    }

    fn run(&mut self, until: &[u32]) -> Result<bool> {
        if self.returned {
            return Ok(false);
        }
        match self.run_cpu(until) {
            Stop::Reached => Ok(true),
            Stop::Faulted(at) if at == self.return_address() => {
                self.returned = true;
                Ok(false)
            }
            stop => {
                let Breakdown { address, problem } = self.breakdown(stop);
                let problem = format!("{problem} (in the routine at {}); check the image's code there", self.entry);
                Err(Error::Emulation { address: address.to_string(), problem })
            }
        }
    }

    fn breakdown(&self, stop: Stop) -> Breakdown {
        let (at, problem) = match stop {
            Stop::Faulted(at) => (at, self.cpu.bus.fault.map(|fault| fault.to_string()).unwrap_or_default()),
            Stop::Halted(at) => (at, "it halted the CPU with STP or WAI".to_owned()),
            Stop::OutOfSteps | Stop::Reached => (
                self.cpu.r.program_address(),
                format!("it did not return within the limit of {} steps, so it seems to loop forever", self.step_limit),
            ),
        };
        Breakdown { address: Address::from_long(at), problem }
    }

    fn return_address(&self) -> u32 {
        Address::new(self.entry.bank(), RETURN_ADDRESS).long()
    }

    fn run_cpu(&mut self, until: &[u32]) -> Stop {
        let Some(tracer) = self.tracer else {
            return self.cpu.run(&mut self.steps_left, until);
        };
        while self.steps_left > 0 {
            if !until.contains(&self.cpu.r.program_address())
                && let Some(bytes) = self.cpu.fetch()
            {
                tracer(&Step::new(self.cpu.r, bytes));
            }
            let mut unspent = 1;
            let stop = self.cpu.run(&mut unspent, until);
            self.steps_left -= 1 - unspent;
            if stop != Stop::OutOfSteps {
                return stop;
            }
        }
        Stop::OutOfSteps
    }
}

/// Where in work RAM one of the caller's own constants is.
pub(crate) fn work_ram_index(address: Address) -> usize {
    match address.region() {
        Region::WorkRam(index) => index,
        other => unreachable!("{address} is {other}, but callers name constants in work RAM"),
    }
}
