//! Free space in a LoROM image: the one allocator for everything that an edit makes larger.
//!
//! Room is taken a bank at a time, and each such bank starts with a [`Ledger`]. So the books are kept in the image
//! itself, and a grown image can be grown again. What moves on or shrinks gives its room back.

mod ledger;

#[cfg(test)]
mod tests;

use std::ops::Range;

use super::{Address, BANK_SIZE, Header, Mapping, Offset};
use ledger::{Ledger, is_covered};

const MIB: usize = 1 << 20;
/// LoROM reaches no further.
const LARGEST_IMAGE: usize = 4 * MIB;
/// Banks from $C0 on do not show low RAM at their low addresses.
const LOW_BANKS: usize = 0x40;

/// Where data may lie.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Anywhere,
    /// In a bank that shows low RAM, for code that makes it the data bank and then goes on using RAM.
    LowRam,
}

/// A game that keeps data in low banks which could as well lie anywhere.
pub(crate) trait Relocator {
    /// Moves all of one low bank's data elsewhere, and returns that bank's number; `None` if there is no such bank left.
    fn vacate(&self, space: &mut Space) -> Result<Option<usize>, String>;
}

/// A copy of an image that is being changed.
pub(crate) struct Space<'a> {
    image: Vec<u8>,
    /// The first bank past the game's own data. From there on, a bank of zeros is free unless a tag covers it.
    first_new_bank: usize,
    relocator: Option<&'a dyn Relocator>,
    notes: Vec<String>,
}

impl<'a> Space<'a> {
    /// The most that can be taken at once: a bank without its ledger.
    pub const LARGEST: usize = Ledger::END - Ledger::SIZE;

    /// The space in `image`, which is a game of `own_size` bytes or a hack of it.
    pub fn new(image: &[u8], own_size: usize, relocator: Option<&'a dyn Relocator>) -> Self {
        Self { image: image.to_vec(), first_new_bank: own_size.div_ceil(BANK_SIZE), relocator, notes: Vec::new() }
    }

    pub fn image(&self) -> &[u8] {
        &self.image
    }

    pub fn into_image(self) -> Vec<u8> {
        self.image
    }

    pub fn write(&mut self, offset: usize, bytes: &[u8]) {
        self.image[offset..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Tells the author of something that was moved.
    pub fn say(&mut self, note: String) {
        self.notes.push(note);
    }

    /// What has been said since this was last called.
    pub fn notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// Whether the byte at `offset` lies in room that was taken, by these edits or by earlier ones.
    pub fn is_taken(&self, offset: usize) -> bool {
        is_taken(&self.image, offset)
    }

    /// Whether `offset` is the start of [`Self::LARGEST`] bytes that were taken together.
    pub fn is_whole_bank(&self, offset: usize) -> bool {
        let is_full = |ledger: Ledger| !ledger.has_free(0..BANK_SIZE);
        offset % BANK_SIZE == Ledger::SIZE && self.ledger(offset / BANK_SIZE).is_some_and(is_full)
    }

    /// Takes `size` bytes within one bank.
    pub fn take(&mut self, size: usize, reach: Reach) -> Result<Address, String> {
        if size > Self::LARGEST {
            return Err(format!("it takes {size} bytes, and a bank holds only {}; make it shorter", Self::LARGEST));
        }
        let with_room = |bank| {
            let mut ledger = self.ledger(bank)?;
            Some((bank, ledger.take(size)?, ledger))
        };
        let (bank, start, ledger) = match self.banks(reach).find_map(with_room) {
            Some(found) => found,
            None => {
                let mut ledger = Ledger::of_blank_bank();
                let start = ledger.take(size).expect("a blank bank holds the largest size");
                (self.open_bank(reach)?, start, ledger)
            }
        };
        ledger.write_to(self.bank_mut(bank));
        Offset(bank * BANK_SIZE + start).address().map_err(|error| error.to_string())
    }

    /// Frees the bytes at these file offsets, if they were taken. The game's own room, and a hack's, is left alone.
    pub fn give_back(&mut self, offsets: Range<usize>) {
        let (bank, start) = (offsets.start / BANK_SIZE, offsets.start % BANK_SIZE);
        let range = start..Ledger::END.min(start + offsets.len());
        let Some(mut ledger) = self.ledger(bank) else { return };
        if range.is_empty() || start < Ledger::SIZE || ledger.has_free(range.clone()) {
            return;
        }
        self.bank_mut(bank)[range.clone()].fill(0);
        ledger.give_back(range);
        ledger.write_to(self.bank_mut(bank));
    }

    /// Takes room for `bytes`, and writes them there.
    pub fn store(&mut self, bytes: &[u8], reach: Reach) -> Result<Address, String> {
        let address = self.take(bytes.len(), reach)?;
        self.write(offset_of(address)?, bytes);
        Ok(address)
    }

    /// The banks in which data of this reach may lie. Low ones are too scarce for data that could lie anywhere.
    fn banks(&self, reach: Reach) -> Range<usize> {
        let count = self.image.len().min(LARGEST_IMAGE) / BANK_SIZE;
        match reach {
            Reach::Anywhere => self.first_new_bank..count,
            Reach::LowRam => 0..count.min(LOW_BANKS),
        }
    }

    fn bank(&self, bank: usize) -> &[u8] {
        self.image.get(bank * BANK_SIZE..(bank + 1) * BANK_SIZE).unwrap_or_default()
    }

    fn bank_mut(&mut self, bank: usize) -> &mut [u8] {
        &mut self.image[bank * BANK_SIZE..(bank + 1) * BANK_SIZE]
    }

    fn ledger(&self, bank: usize) -> Option<Ledger> {
        Ledger::of(self.bank(bank))
    }

    /// Finds a bank that holds nothing, if need be by expanding the image or by clearing a low bank.
    fn open_bank(&mut self, reach: Reach) -> Result<usize, String> {
        static BLANK: [u8; BANK_SIZE] = [0; BANK_SIZE];
        let limit = if reach == Reach::LowRam { LOW_BANKS * BANK_SIZE } else { LARGEST_IMAGE };
        loop {
            let blank = self.banks(reach).find(|&bank| {
                bank >= self.first_new_bank && self.bank(bank) == BLANK && !is_covered(&self.image, bank * BANK_SIZE)
            });
            match blank {
                Some(bank) => return Ok(bank),
                None if self.image.len() < limit => self.expand(),
                None => break,
            }
        }
        let cure = "add less, or apply the edits to an image that has more room";
        if reach == Reach::Anywhere {
            return Err(format!("the image is full at 4 MiB, which is the most; {cure}"));
        }
        let vacated = self.relocator.map_or(Ok(None), |relocator| relocator.vacate(self))?;
        let bank = vacated.ok_or_else(|| format!("the image is full: no bank that shows low RAM is left; {cure}"))?;
        self.write(bank * BANK_SIZE, &BLANK);
        Ok(bank)
    }

    /// Lengthens the image to the next whole MiB.
    fn expand(&mut self) {
        let size = (self.image.len() + 1).next_multiple_of(MIB);
        self.image.resize(size, 0);
        let stated = &mut self.image[Mapping::LoRom.header_offset() + Header::ROM_SIZE];
        let power_of_kib = (size / 1024).next_power_of_two().ilog2() as u8;
        *stated = power_of_kib.max(*stated);
        self.say(format!("expanded the image to {} MiB", size / MIB));
    }
}

/// As [`Space::is_taken`], in any image.
pub(crate) fn is_taken(image: &[u8], offset: usize) -> bool {
    let within = offset % BANK_SIZE;
    let ledger = image.get(offset - within..offset - within + BANK_SIZE).and_then(Ledger::of);
    ledger.is_some_and(|ledger| !ledger.has_free(within..within + 1))
}

/// Puts `ranges` in order, and makes one of those that touch.
pub(crate) fn merge(ranges: &mut Vec<Range<usize>>) {
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|later, earlier| {
        let touches = later.start <= earlier.end;
        if touches {
            earlier.end = earlier.end.max(later.end);
        }
        touches
    });
}

/// Where an address of ROM is in the image.
pub(crate) fn offset_of(address: Address) -> Result<usize, String> {
    address.offset().map(|offset| offset.0).map_err(|error| error.to_string())
}
