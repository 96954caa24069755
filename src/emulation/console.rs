//! The part of the SNES that a routine needs: ROM, work RAM, the two multipliers and the divider.
//!
//! Any other hardware is a fault, since a zero read from it would look like a result.

use std::fmt;

use super::cpu::Bus;
use crate::snes::{Address, BANK_SIZE, Offset, Region};

pub(crate) const WORK_RAM_SIZE: usize = 0x2_0000;

/// The memory map is the same throughout each page of this many bytes.
const PAGE_SIZE: u32 = 0x2000;
const PAGES: usize = (0x100_0000 / PAGE_SIZE) as usize;

/// The mapper's answer for each page, as a place in work RAM followed by the ROM. Hardware lies beyond both.
static PAGE_PLACES: [u32; PAGES] = {
    let mut places = [u32::MAX - PAGE_SIZE; PAGES];
    let mut page = 0;
    while page < PAGES {
        match Address::from_long(page as u32 * PAGE_SIZE).region() {
            Region::WorkRam(index) => places[page] = index as u32,
            Region::Rom(Offset(offset)) => places[page] = (WORK_RAM_SIZE + offset) as u32,
            _ => {}
        }
        page += 1;
    }
    places
};

#[inline(always)]
fn place_in_memory(address: u32) -> usize {
    (PAGE_PLACES[(address / PAGE_SIZE) as usize % PAGES] + address % PAGE_SIZE) as usize
}

pub(super) struct Console<'rom> {
    rom: &'rom [u8],
    pub work_ram: Box<[u8; WORK_RAM_SIZE]>,
    arithmetic: Arithmetic,
    /// The first access that could not be carried out.
    pub fault: Option<Fault>,
    /// The index in work RAM whose writes are counted in `watched_writes`.
    pub watched: usize,
    pub watched_writes: u32,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Fault {
    pub address: Address,
    is_write: bool,
}

/// Results are there at once. The console needs 8 or 16 cycles, which working code waits for.
#[derive(Default)]
struct Arithmetic {
    multiplicand: u8,
    dividend: [u8; 2],
    quotient: u16,
    product_or_remainder: u16,
    /// The video chip's matrix registers are written a byte at a time, through this shared latch.
    matrix_latch: u8,
    matrix_a: i16,
    matrix_b: i8,
}

impl Arithmetic {
    fn read(&self, register: u16) -> Option<u8> {
        let (result, first) = match register {
            0x2134..=0x2136 => (i32::from(self.matrix_a) * i32::from(self.matrix_b), 0x2134),
            0x4214..=0x4215 => (self.quotient.into(), 0x4214),
            0x4216..=0x4217 => (self.product_or_remainder.into(), 0x4216),
            _ => return None,
        };
        Some((result >> (8 * (register - first))) as u8)
    }

    fn write(&mut self, register: u16, value: u8) -> Option<()> {
        match register {
            0x211B => (self.matrix_a, self.matrix_latch) = (i16::from_le_bytes([self.matrix_latch, value]), value),
            0x211C => (self.matrix_b, self.matrix_latch) = (value as i8, value),
            0x4202 => self.multiplicand = value,
            0x4203 => self.product_or_remainder = u16::from(self.multiplicand) * u16::from(value),
            0x4204 | 0x4205 => self.dividend[usize::from(register - 0x4204)] = value,
            0x4206 => {
                let dividend = u16::from_le_bytes(self.dividend);
                self.quotient = dividend.checked_div(value.into()).unwrap_or(0xFFFF);
                self.product_or_remainder = dividend.checked_rem(value.into()).unwrap_or(dividend);
            }
            _ => return None,
        }
        Some(())
    }
}

impl<'rom> Console<'rom> {
    pub fn new(rom: &'rom [u8]) -> Self {
        Self {
            rom,
            work_ram: vec![0; WORK_RAM_SIZE].try_into().expect("the vector has the array's size"),
            arithmetic: Arithmetic::default(),
            fault: None,
            watched: usize::MAX,
            watched_writes: 0,
        }
    }

    pub fn reset(&mut self) {
        self.work_ram.fill(0);
        self.arithmetic = Arithmetic::default();
    }

    #[cold]
    fn read_hardware(&mut self, address: u32) -> Option<u8> {
        let address = Address::from_long(address);
        let value = match address.region() {
            Region::Register(register) => self.arithmetic.read(register),
            _ => None,
        };
        value.or_else(|| self.fail(Fault { address, is_write: false }))
    }

    #[cold]
    fn write_hardware(&mut self, address: u32, value: u8) -> Option<()> {
        let address = Address::from_long(address);
        let done = match address.region() {
            Region::Register(register) => self.arithmetic.write(register, value),
            // ROM ignores a write, as it does on the console.
            Region::Rom(_) => Some(()),
            _ => None,
        };
        done.or_else(|| self.fail(Fault { address, is_write: true }))
    }

    fn fail<T>(&mut self, fault: Fault) -> Option<T> {
        self.fault.get_or_insert(fault);
        None
    }
}

impl Bus for Console<'_> {
    #[inline(always)]
    fn read(&mut self, address: u32) -> Option<u8> {
        let place = place_in_memory(address);
        match self.work_ram.get(place).or_else(|| self.rom.get(place - WORK_RAM_SIZE)) {
            Some(&byte) => Some(byte),
            None => self.read_hardware(address),
        }
    }

    #[inline(always)]
    fn write(&mut self, address: u32, value: u8) -> Option<()> {
        let place = place_in_memory(address);
        let Some(byte) = self.work_ram.get_mut(place) else { return self.write_hardware(address, value) };
        *byte = value;
        if place == self.watched {
            self.watched_writes += 1;
        }
        Some(())
    }

    fn code(&self, bank: u8) -> &[u8] {
        let start = place_in_memory(Address::new(bank, 0x8000).long()).checked_sub(WORK_RAM_SIZE);
        start.and_then(|start| self.rom.get(start..start + BANK_SIZE)).unwrap_or_default()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (access, address) = (if self.is_write { "wrote to" } else { "read" }, self.address);
        match address.region() {
            Region::Rom(_) => write!(f, "it {access} {address}, which lies past the end of the image"),
            Region::Unmapped => write!(f, "it {access} {address}, where there is nothing"),
            region => write!(f, "it {access} {address}, {region} that is not modelled"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn results(writes: &[(u32, u8)], reads: std::ops::RangeInclusive<u32>) -> Vec<u8> {
        let mut console = Console::new(&[]);
        writes.iter().for_each(|&(register, value)| console.write(register, value).unwrap());
        reads.map(|register| console.read(register).unwrap()).collect()
    }

    #[test]
    fn the_cpu_multiplier_is_unsigned_and_the_video_one_signed() {
        assert_eq!(results(&[(0x4202, 200), (0x4203, 200)], 0x4216..=0x4217), 40_000u16.to_le_bytes());
        let writes = [(0x211B, 0xE8), (0x211B, 0x03), (0x211C, 0xFE)];
        assert_eq!(results(&writes, 0x2134..=0x2136), (-2000i32).to_le_bytes()[..3]);
    }

    #[test]
    fn the_divider_gives_quotient_and_remainder_even_for_zero() {
        assert_eq!(results(&[(0x4204, 0xE9), (0x4205, 0x03), (0x4206, 10)], 0x4214..=0x4217), [100, 0, 1, 0]);
        assert_eq!(results(&[(0x4204, 7), (0x4205, 1), (0x4206, 0)], 0x4214..=0x4217), [0xFF, 0xFF, 7, 1]);
    }
}
