//! The part of the SNES that a routine needs: ROM, work RAM and its port, save RAM, the multipliers and the divider.
//!
//! Any other hardware is a fault, since a zero read from it would look like a result.

use std::collections::BTreeMap;
use std::fmt;
use std::hint::cold_path;

use super::cpu::Bus;
use super::multipliers::Arithmetic;
use super::state::WORK_RAM_SIZE;
use super::{Address, BANK_SIZE, Mapping, Offset, Region};

/// The memory map is the same throughout each page of this many bytes.
const PAGE_SIZE: u32 = 0x2000;
const PAGES: usize = (0x100_0000 / PAGE_SIZE) as usize;

const WORK_RAM: Address = Address::new(0x7E, 0);

// The port through which work RAM is written a byte after another, and its address.
const WMDATA: u16 = 0x2180;
const WMADDL: u16 = 0x2181;
const WMADDH: u16 = 0x2183;

/// The mapper's answer for each page, as a place in work RAM followed by the ROM. Hardware lies beyond both.
fn page_places(mapping: Mapping) -> [u32; PAGES] {
    let place = |address: u32| match mapping.region(Address::from_long(address)) {
        Region::WorkRam(index) => index as u32,
        Region::Rom(Offset(offset)) => (WORK_RAM_SIZE + offset) as u32,
        _ => u32::MAX - PAGE_SIZE,
    };
    std::array::from_fn(|page| place(page as u32 * PAGE_SIZE).wrapping_sub(page as u32 * PAGE_SIZE))
}

/// The address within its bank, in the banks that have the console's registers under every mapping.
fn register_at(address: u32) -> Option<u16> {
    (address & 0x40_0000 == 0).then_some(address as u16)
}

pub(super) struct Console<'rom> {
    rom: &'rom [u8],
    mapping: Mapping,
    page_places: [u32; PAGES],
    pub work_ram: Box<[u8; WORK_RAM_SIZE]>,
    /// The bytes of save RAM that have been written or given. The others are the player's, and not known.
    save_ram: BTreeMap<usize, u8>,
    save_ram_size: usize,
    pub hardware: Hardware,
    /// Writes to the other hardware are dropped, for a routine whose picture and sound are not wanted.
    pub is_headless: bool,
    recording: Option<Recording<'rom>>,
    /// The first access that could not be carried out.
    pub fault: Option<Fault>,
    /// The index in work RAM from which on the writes to each byte are counted in `watched_writes`.
    pub watched: usize,
    pub watched_writes: Vec<u32>,
}

/// What the registers hold.
#[derive(Clone, Copy)]
pub(super) struct Hardware {
    arithmetic: Arithmetic,
    /// Where in work RAM the port writes next.
    port: [u8; 4],
}

impl Hardware {
    const POWER_ON: Self = Self { arithmetic: Arithmetic::POWER_ON, port: [0; 4] };
}

/// Holds the ROM in the console's place, so that each read of it takes the slow way, where it is noted.
struct Recording<'rom> {
    rom: &'rom [u8],
    was_read: Vec<bool>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Fault {
    pub address: Address,
    region: Region,
    is_write: bool,
}

impl<'rom> Console<'rom> {
    pub fn new(rom: &'rom [u8], mapping: Mapping, save_ram_size: usize) -> Self {
        Self {
            rom,
            mapping,
            page_places: page_places(mapping),
            work_ram: vec![0; WORK_RAM_SIZE].try_into().expect("the vector has the array's size"),
            save_ram: BTreeMap::new(),
            save_ram_size,
            hardware: Hardware::POWER_ON,
            is_headless: false,
            recording: None,
            fault: None,
            watched: 0,
            watched_writes: Vec::new(),
        }
    }

    #[inline(always)]
    fn place_in_memory(&self, address: u32) -> usize {
        self.page_places[(address / PAGE_SIZE) as usize % PAGES].wrapping_add(address) as usize
    }

    #[inline(always)]
    fn place_in_one_page(&self, address: u32, length: usize) -> Option<usize> {
        (address % PAGE_SIZE + length as u32 <= PAGE_SIZE).then(|| self.place_in_memory(address))
    }

    pub fn reset(&mut self) {
        self.work_ram.fill(0);
        self.save_ram.clear();
        self.hardware = Hardware::POWER_ON;
    }

    pub fn set_save_ram(&mut self, bytes: &[u8]) {
        self.save_ram = bytes.iter().copied().take(self.save_ram_size).enumerate().collect();
    }

    /// Notes each byte of ROM that is read from now on. Code that the CPU has decoded already is not read again.
    pub fn record(&mut self) {
        let rom = std::mem::take(&mut self.rom);
        self.recording = Some(Recording { rom, was_read: vec![false; rom.len()] });
    }

    pub fn recorded(&self) -> Vec<Offset> {
        let was_read = self.recording.as_ref().map_or(&[][..], |recording| &recording.was_read);
        (0..was_read.len()).filter(|&offset| was_read[offset]).map(Offset).collect()
    }

    fn read_recorded(&mut self, Offset(offset): Offset) -> Option<u8> {
        let recording = self.recording.as_mut()?;
        *recording.was_read.get_mut(offset)? = true;
        Some(recording.rom[offset])
    }

    /// `None` if the cartridge has no save RAM.
    fn save_ram_index(&self, address: Address) -> Option<usize> {
        let window = if self.mapping.has_whole_banks() { PAGE_SIZE as usize } else { BANK_SIZE };
        (usize::from(address.bank() & 0x0F) * window + usize::from(address.within_bank()) % window)
            .checked_rem(self.save_ram_size)
    }

    #[cold]
    fn read_elsewhere(&mut self, address: u32) -> Option<u8> {
        let address = Address::from_long(address);
        let region = self.mapping.region(address);
        let value = match region {
            Region::Rom(offset) => self.read_recorded(offset),
            Region::SaveRam => self.save_ram_index(address).and_then(|index| self.save_ram.get(&index).copied()),
            _ => None,
        };
        value.or_else(|| self.fail(Fault { address, region, is_write: false }))
    }

    #[cold]
    fn write_elsewhere(&mut self, address: u32, value: u8) -> Option<()> {
        let address = Address::from_long(address);
        let region = self.mapping.region(address);
        let done = match region {
            Region::Register(_) => self.is_headless.then_some(()),
            // ROM ignores a write, as it does on the console.
            Region::Rom(_) => Some(()),
            Region::SaveRam => self.save_ram_index(address).map(|index| _ = self.save_ram.insert(index, value)),
            _ => None,
        };
        done.or_else(|| self.fail(Fault { address, region, is_write: true }))
    }

    #[inline(always)]
    fn write_register(&mut self, register: u16, value: u8) -> Option<()> {
        match register {
            WMDATA => {
                let index = u32::from_le_bytes(self.hardware.port) as usize % WORK_RAM_SIZE;
                self.hardware.port = (index as u32 + 1).to_le_bytes();
                self.write(WORK_RAM.long() + index as u32, value)?;
            }
            WMADDL..=WMADDH => self.hardware.port[usize::from(register - WMADDL)] = value,
            _ => return self.hardware.arithmetic.write(register, value),
        }
        Some(())
    }

    fn fail<T>(&mut self, fault: Fault) -> Option<T> {
        self.fault.get_or_insert(fault);
        None
    }
}

impl Bus for Console<'_> {
    #[inline(never)]
    fn read(&mut self, address: u32) -> Option<u8> {
        let in_memory = self.memory(address, 1).map(|bytes| bytes[0]);
        in_memory
            .or_else(|| self.hardware.arithmetic.read(register_at(address)?))
            .or_else(|| self.read_elsewhere(address))
    }

    #[inline(never)]
    fn write(&mut self, address: u32, value: u8) -> Option<()> {
        let place = self.place_in_memory(address);
        let Some(byte) = self.work_ram.get_mut(place) else {
            let done = register_at(address).and_then(|register| self.write_register(register, value));
            return done.or_else(|| self.write_elsewhere(address, value));
        };
        *byte = value;
        if let Some(writes) = self.watched_writes.get_mut(place.wrapping_sub(self.watched)) {
            *writes += 1;
        }
        Some(())
    }

    #[inline(always)]
    fn memory(&self, address: u32, length: usize) -> Option<&[u8]> {
        let place = self.place_in_one_page(address, length)?;
        if let Some(bytes) = self.work_ram.get(place..place + length) {
            return Some(bytes);
        }
        cold_path();
        let offset = place.checked_sub(WORK_RAM_SIZE)?;
        self.rom.get(offset..offset + length)
    }

    #[inline(always)]
    fn memory_mut(&mut self, address: u32, length: usize) -> Option<&mut [u8]> {
        let place = self.place_in_one_page(address, length)?;
        if (place + length - 1).wrapping_sub(self.watched) < self.watched_writes.len() + length - 1 {
            return None;
        }
        self.work_ram.get_mut(place..place + length)
    }

    fn code(&self, bank: u8) -> &[u8] {
        let start = self.place_in_memory(Address::new(bank, 0x8000).long()).checked_sub(WORK_RAM_SIZE);
        start.and_then(|start| self.rom.get(start..start + BANK_SIZE)).unwrap_or_default()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (access, address) = (if self.is_write { "wrote to" } else { "read" }, self.address);
        match self.region {
            Region::Rom(_) => write!(f, "it {access} {address}, which lies past the end of the image"),
            Region::SaveRam if self.is_write => write!(f, "it wrote to {address}, but the header gives no save RAM"),
            Region::SaveRam => write!(f, "it read {address} in save RAM, so the result depends on the player's save"),
            Region::Unmapped => write!(f, "it {access} {address}, where there is nothing"),
            region => write!(f, "it {access} {address}, {region} that is not modelled"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn save_ram_is_mirrored_by_its_size_and_only_what_was_written_can_be_read() {
        let mut console = Console::new(&[], Mapping::LoRom, 0x2000);
        console.write(0xF0_6041, 7).unwrap();
        assert_eq!([0x70_0041, 0x71_2041].map(|address| console.read(address)), [Some(7); 2]);
        assert_eq!(console.read(0x70_0042), None);
        assert!(console.fault.unwrap().to_string().contains("depends on the player's save"));
        console.reset();
        assert_eq!(console.read(0x70_0041), None);
        assert_eq!(Console::new(&[], Mapping::LoRom, 0).write(0x70_0000, 7), None);
    }

    #[test]
    fn a_recording_holds_the_rom_that_was_read_through_any_mirror() {
        let mut console = Console::new(&[10, 11, 12], Mapping::LoRom, 0);
        console.read(0x80_8001);
        console.record();
        let read = [0x80_8002, 0x00_8000, 0x7E_0001, 0x80_8003].map(|address| console.read(address));
        assert_eq!(read, [Some(12), Some(10), Some(0), None]);
        assert_eq!(console.recorded(), [Offset(0), Offset(2)]);
    }
}
