//! The core against two third-party suites, neither of which is in this repository.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use serde::Deserialize;

use super::{Bus, Registers, Stop, run};

const NOWHERE: u32 = u32::MAX;

fn path_in(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} must be set")).into()
}

impl Bus for HashMap<u32, u8> {
    fn read(&mut self, address: u32) -> u8 {
        self.get(&address).copied().unwrap_or(0)
    }

    fn write(&mut self, address: u32, value: u8) {
        self.insert(address, value);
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
    fn registers(&self, cycles: u64) -> Registers {
        let Self { pc, s, a, x, y, dbr, d, pbr, .. } = *self;
        let mut registers = Registers { pc, s, a, dbr, d, pbr, cycles, emulation: self.e == 1, ..Registers::RESET };
        registers.set_status(self.p);
        Registers { x, y, ..registers }
    }
}

fn check(case: &Case) -> Result<(), String> {
    let mut registers = case.initial.registers(0);
    registers.set_stack(registers.s);
    let mut memory: HashMap<u32, u8> = case.initial.ram.iter().copied().collect();
    // A block move is recorded up to its 100th cycle: 14 bytes, and two fetches of the next round.
    let is_move = case.name.starts_with("44") || case.name.starts_with("54");
    run(&mut registers, &mut memory, &mut if is_move { case.cycles / 7 } else { 1 }, NOWHERE);
    if is_move && case.cycles == 100 {
        (registers.pc, registers.cycles) = (registers.pc.wrapping_add(2), registers.cycles + 2);
    }
    let expected = case.r#final.registers(case.cycles);
    if registers == expected && memory == case.r#final.ram.iter().copied().collect() {
        return Ok(());
    }
    Err(format!("{}\n  found  {registers:X?} {memory:X?}\n  wanted {expected:X?} {:X?}", case.name, case.r#final.ram))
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
    fn read(&mut self, address: u32) -> u8 {
        match (Self::ram_index(address), address as usize & 0xFFFF) {
            (Some(index), _) => self.ram[index],
            (_, low @ 0x8000..) => self.rom[(address as usize >> 16 & 7) * 0x8000 + low - 0x8000],
            (_, 0x4210) => {
                self.in_vblank ^= true;
                u8::from(self.in_vblank) << 7
            }
            _ => 0,
        }
    }

    fn write(&mut self, address: u32, value: u8) {
        match Self::ram_index(address) {
            Some(index) => self.ram[index] = value,
            None if address & 0xFFFF == 0x2118 => self.screen.push(value.into()),
            None => {}
        }
    }
}

#[test]
#[ignore = "needs gilyon/snes-tests' cputest-basic.sfc and cputest-full.sfc in ROMDELVE_INPUTS"]
fn both_cputest_images_run_to_their_last_test() {
    for (name, tests) in [("cputest-basic.sfc", 1107), ("cputest-full.sfc", 1610)] {
        let rom = fs::read(path_in("ROMDELVE_INPUTS").join(name)).unwrap();
        let mut registers = Registers { pc: u16::from_le_bytes([rom[0x7FFC], rom[0x7FFD]]), ..Registers::RESET };
        let mut console = TestConsole { rom, ram: vec![0; 0x2_0000], in_vblank: false, screen: String::new() };
        assert_eq!(run(&mut registers, &mut console, &mut 1_000_000, NOWHERE), Stop::OutOfSteps, "{name}");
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
            let mut registers = Registers { a: decimal(a), emulation: false, ..Registers::RESET };
            registers.set_status(0x08 | u8::from(carry_in));
            run(&mut registers, &mut HashMap::from([(0, opcode), (1, low), (2, high)]), &mut 1, NOWHERE);
            assert_eq!((registers.a, registers.carry), (decimal(exact), exact >= 10_000), "{a} and {b}");
        }
    }
}
