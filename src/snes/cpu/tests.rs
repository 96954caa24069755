//! The core against two third-party suites, neither of which is in this repository, and its blocks against its steps.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde::Deserialize;

use super::{Accumulator, Bus, Cpu, Registers, Stop, Width};

fn path_in(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} must be set")).into()
}

/// A flat 16 MiB that counts cycles.
struct Flat {
    memory: HashMap<u32, u8>,
    cycles: u64,
}

fn on_flat_bus(registers: Registers, memory: &[(u32, u8)]) -> Cpu<Flat> {
    Cpu::new(registers, Flat { memory: memory.iter().copied().collect(), cycles: 0 })
}

impl Bus for Flat {
    fn read(&mut self, address: u32) -> Option<u8> {
        Some(self.memory.get(&address).copied().unwrap_or(0))
    }

    fn write(&mut self, address: u32, value: u8) -> Option<()> {
        self.memory.insert(address, value);
        Some(())
    }

    fn code(&self, _: u8) -> &[u8] {
        &[]
    }

    fn spend(&mut self, cycles: u16) {
        self.cycles += u64::from(cycles);
    }
}

#[derive(Deserialize)]
struct Case {
    name: String,
    initial: State,
    r#final: State,
    cycles: u64,
}

#[derive(Deserialize)]
struct State {
    pc: u16,
    s: u16,
    p: u8,
    a: u16,
    x: u16,
    y: u16,
    dbr: u8,
    d: u16,
    pbr: u8,
    e: u8,
    ram: Vec<(u32, u8)>,
}

impl State {
    fn registers(&self) -> Registers {
        let Self { pc, s, a, x, y, dbr, d, pbr, .. } = *self;
        let mut registers =
            Registers { pc, s, a: Accumulator::new(a), dbr, d, pbr, emulation: self.e == 1, ..Registers::RESET };
        registers.set_status(self.p);
        Registers { x, y, ..registers }
    }
}

fn check(case: &Case) -> Result<(), String> {
    let mut cpu = on_flat_bus(case.initial.registers(), &case.initial.ram);
    if cpu.r.emulation {
        cpu.r.s = 0x0100 | cpu.r.s & 0xFF;
    }
    // A block move is recorded up to its 100th cycle: 14 bytes, and two fetches of the next round.
    let is_move = case.name.starts_with("44") || case.name.starts_with("54");
    cpu.run(&mut if is_move { case.cycles / 7 } else { 1 }, &[]);
    if is_move && case.cycles == 100 {
        (cpu.r.pc, cpu.bus.cycles) = (cpu.r.pc.wrapping_add(2), cpu.bus.cycles + 2);
    }
    cpu.r.set_negative_and_zero(cpu.r.negative(), cpu.r.zero());
    let found = (cpu.r, cpu.bus.cycles, cpu.bus.memory);
    let wanted = (case.r#final.registers(), case.cycles, case.r#final.ram.iter().copied().collect());
    if found == wanted { Ok(()) } else { Err(format!("{}\n  found  {found:X?}\n  wanted {wanted:X?}", case.name)) }
}

#[test]
#[ignore = "needs SingleStepTests/65816 cases, one to a line, in the file that ROMDELVE_CPU_CASES names"]
fn single_step_cases_give_the_recorded_registers_memory_and_cycles() {
    let text = fs::read_to_string(path_in("ROMDELVE_CPU_CASES")).unwrap();
    let cases: Vec<Case> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let failures: Vec<String> = cases.iter().filter_map(|case| check(case).err()).collect();
    println!("{} of {} single-step cases pass", cases.len() - failures.len(), cases.len());
    assert!(!cases.is_empty() && failures.is_empty(), "{}", failures[..failures.len().min(20)].join("\n"));
}

/// Just enough console for cputest, which prints its verdict to video RAM.
struct TestConsole {
    rom: Vec<u8>,
    ram: Vec<u8>,
    in_vblank: bool,
    screen: String,
}

impl TestConsole {
    fn ram_index(address: u32) -> Option<usize> {
        match (address >> 16, address & 0xFFFF) {
            (0x7E | 0x7F, _) => Some(address as usize & 0x1_FFFF),
            (_, low @ ..0x2000) => Some(low as usize),
            _ => None,
        }
    }
}

impl Bus for TestConsole {
    fn code(&self, bank: u8) -> &[u8] {
        let is_rom = Self::ram_index(u32::from(bank) << 16 | 0x8000).is_none();
        self.rom.chunks(0x8000).nth(usize::from(bank & 7)).filter(|_| is_rom).unwrap_or_default()
    }

    fn read(&mut self, address: u32) -> Option<u8> {
        Some(match (Self::ram_index(address), address as usize & 0xFFFF) {
            (Some(index), _) => self.ram[index],
            (_, low @ 0x8000..) => self.rom[(address as usize >> 16 & 7) * 0x8000 + low - 0x8000],
            (_, 0x4210) => {
                self.in_vblank ^= true;
                u8::from(self.in_vblank) << 7
            }
            _ => 0,
        })
    }

    fn write(&mut self, address: u32, value: u8) -> Option<()> {
        match Self::ram_index(address) {
            Some(index) => self.ram[index] = value,
            None if address & 0xFFFF == 0x2118 => self.screen.push(value.into()),
            None => {}
        }
        Some(())
    }
}

#[test]
#[ignore = "needs gilyon/snes-tests' cputest-basic.sfc and cputest-full.sfc in ROMDELVE_INPUTS"]
fn both_cputest_images_run_to_their_last_test() {
    for (name, tests) in [("cputest-basic.sfc", 1107), ("cputest-full.sfc", 1610)] {
        let rom = fs::read(path_in("ROMDELVE_INPUTS").join(name)).unwrap();
        let registers = Registers { pc: u16::from_le_bytes([rom[0x7FFC], rom[0x7FFD]]), ..Registers::RESET };
        let console = TestConsole { rom, ram: vec![0; 0x2_0000], in_vblank: false, screen: String::new() };
        let mut cpu = Cpu::new(registers, console);
        assert_eq!(cpu.run(&mut 1_000_000, &[]), Stop::OutOfSteps, "{name}");
        let console = cpu.bus;
        let last = u16::from_le_bytes([console.ram[0x10], console.ram[0x11]]);
        assert!(console.screen.contains("Success") && !console.screen.contains("Failed"), "{name}: test {last:04X}");
        assert_eq!(last + 1, tests, "{name}");
    }
}

#[test]
fn decimal_mode_adds_and_subtracts_as_a_person_would() {
    let decimal = |number: u32| u16::from_str_radix(&(number % 10_000).to_string(), 16).unwrap();
    for (a, b) in [(1999, 1), (9999, 1), (1234, 8766), (500, 501), (0, 0)] {
        for (opcode, carry_in, exact) in [(0x69, false, a + b), (0xE9, true, 10_000 + a - b)] {
            let [low, high] = decimal(b).to_le_bytes();
            let mut registers = Registers { a: Accumulator::new(decimal(a)), emulation: false, ..Registers::RESET };
            registers.set_status(0x08 | u8::from(carry_in));
            let mut cpu = on_flat_bus(registers, &[(0, opcode), (1, low), (2, high)]);
            cpu.run(&mut 1, &[]);
            assert_eq!((cpu.r.a.get(Width::Word), cpu.r.carry), (decimal(exact), exact >= 10_000), "{a} and {b}");
        }
    }
}

/// The same ROM in the upper half of every bank, and the same RAM below it. Every 16th page of RAM acts as hardware.
#[derive(Clone, Debug, PartialEq)]
struct Halves {
    rom: Vec<u8>,
    ram: Vec<u8>,
}

fn is_plain(address: u32, length: usize) -> bool {
    address & 0x0F00 != 0x0300 && address as usize % 0x100 + length <= 0x100
}

impl Bus for Halves {
    fn read(&mut self, address: u32) -> Option<u8> {
        Some(if address & 0x8000 == 0 { &self.ram } else { &self.rom }[address as usize & 0x7FFF])
    }

    fn write(&mut self, address: u32, value: u8) -> Option<()> {
        if address & 0x8000 == 0 {
            self.ram[address as usize & 0x7FFF] = value;
        }
        (address % 0x1000 != 0x333).then_some(())
    }

    fn memory(&self, address: u32, length: usize) -> Option<&[u8]> {
        let half = if address & 0x8000 == 0 { &self.ram } else { &self.rom };
        half[address as usize & 0x7FFF..].get(..length).filter(|_| is_plain(address, length))
    }

    fn memory_mut(&mut self, address: u32, length: usize) -> Option<&mut [u8]> {
        self.ram.get_mut(address as usize & 0xFFFF..)?.get_mut(..length).filter(|_| is_plain(address, length))
    }

    fn code(&self, _: u8) -> &[u8] {
        &self.rom
    }
}

/// Runs 1000 steps of `code`, which is repeated throughout the ROM, and may stop at one of its first 512 bytes.
fn assert_blocks_run_as_steps(
    code: &[u8],
    ram: &[u8],
    registers: Registers,
    stop_within: u32,
) -> Result<(), TestCaseError> {
    let mut rom = Vec::from_iter(code.iter().copied().cycle().take(0x8000));
    rom[0x7FE0..].copy_from_slice(&[0x40, 0x81].repeat(16));
    let bus = Halves { rom, ram: ram.iter().copied().cycle().take(0x8000).collect() };
    let (mut blocks, mut steps) = (Cpu::new(registers, bus.clone()), Cpu::new(registers, bus));
    let (until, mut left) = (&[u32::from(registers.pc) + 1 + stop_within], 1000);
    let stop = blocks.run(&mut left, until);
    let mut taken = 0;
    let stepped = loop {
        let mut one = u64::from(taken < 1000);
        taken += one;
        let stop = steps.run(&mut one, until);
        taken -= one;
        if stop != Stop::OutOfSteps || taken == 1000 {
            break stop;
        }
    };
    prop_assert_eq!((stop, blocks.r, 1000 - left), (stepped, steps.r, taken));
    prop_assert!(blocks.bus.ram == steps.bus.ram);
    Ok(())
}

/// Loops that can be swept, and others that nearly can. Their arrays may overlap each other, a pointer, or hardware.
fn array_loop() -> impl Strategy<Value = Vec<u8>> {
    let access = |opcodes: &'static [u8]| {
        (select(opcodes), 0..0x60u8, select(&[0u8, 0, 1, 1, 2, 3])).prop_map(|(opcode, low, high)| match opcode {
            0xEA => vec![],
            0xB7 | 0x97 => vec![opcode, low],
            0xBF | 0x9F => vec![opcode, low, high, 0],
            _ => vec![opcode, low, high],
        })
    };
    let by = |loads, stores, [up, down, compare]: [u8; 3]| {
        let steps = select(vec![vec![down], vec![down], vec![up], vec![down; 2], vec![up; 2], vec![0xCA], vec![0xC8]]);
        let end = (0..0x60u8, 0..5).prop_map(move |(limit, kind)| match kind {
            0 | 1 => vec![0x10],
            2 => vec![0xD0],
            3 => vec![compare, limit, 0, 0xD0],
            _ => vec![compare, limit, 0, 0x90],
        });
        (access(loads), access(stores), steps, end, any::<[bool; 2]>()).prop_map(|(load, store, steps, end, order)| {
            let body = if order == [true; 2] { [load, steps, store, end] } else { [load, store, steps, end] }.concat();
            [&body[..], &[!(body.len() as u8), 0x54, 0, 0, 0xDB]].concat()
        })
    };
    prop_oneof![
        by(&[0xEA, 0xBD, 0xBF], &[0x9D, 0x9E, 0x9F], [0xE8, 0xCA, 0xE0]),
        by(&[0xEA, 0xB9, 0xB7], &[0x99, 0x97], [0xC8, 0x88, 0xC0]),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_code_runs_in_blocks_as_it_does_step_by_step(noise: [[u8; 32]; 8], status: u8, stop_within in 0..0x200u32) {
        let mut registers = Registers { pc: 0x8100, emulation: false, ..Registers::RESET };
        registers.set_status(status);
        assert_blocks_run_as_steps(noise.as_flattened(), &[0], registers, stop_within)?;
    }

    #[test]
    fn a_loop_that_is_swept_does_what_its_steps_do(
        code in array_loop(), ram in vec(select(&[0u8, 0, 0, 1, 0x20]), 61), [a, x, y] in [0..0x60u16, 0..0x60, 0..0x60],
        is_wide: bool, stop_within in 0..0x100u32,
    ) {
        let mut registers = Registers { pc: 0x8000, a: Accumulator::new(a), x, y, emulation: false, ..Registers::RESET };
        registers.set_status(if is_wide { 0 } else { 0x20 });
        assert_blocks_run_as_steps(&code, &ram, registers, stop_within)?;
    }
}
