//! Moving compressed resources, which the game reaches only through their table and finds in any bank.

use std::ops::Range;

use super::SPECS;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::graphics::{ENTRY_SIZE, Layers, RESOURCES, pack, packed_size};
use crate::snes::BANK_SIZE;
use crate::snes::free_space::{Reach, Relocator, Space, offset_of};

/// No stream is longer than its 64 KiB of output with a control byte to every eight.
const LONGEST_STREAM: usize = 0x1_2003;

impl Lufia2 {
    /// Gives resource `number` a new packed `stream`, in new room. Any room that it had taken is given back.
    pub(crate) fn store_resource(&self, space: &mut Space, number: usize, stream: &[u8]) -> Result<(), String> {
        let table = self.resource_table()?;
        self.readers(RESOURCES)?;
        let starts = self.resource_starts(space.image())?;
        let is_shared = |old| starts.iter().filter(|&&other| other == old).count() > 1;
        if let Some(&old) = starts.get(number).filter(|&&old| space.is_taken(old) && !is_shared(old))
            && let Ok(size) = packed_size(&space.image()[old..])
        {
            space.give_back(old..old + size);
        }
        let start = offset_of(space.store(stream, Reach::Anywhere)?)?;
        let distance = start.checked_sub(table).ok_or("this image keeps its resources past the free space")?;
        space.write(table + number * ENTRY_SIZE, &distance.to_le_bytes()[..ENTRY_SIZE]);
        Ok(())
    }

    pub(crate) fn store_layers(&self, space: &mut Space, map: u16, layers: &Layers) -> Result<(), String> {
        let resource = self.layer_resource(map).map_err(|error| error.to_string())?;
        self.store_resource(space, resource, &pack(&layers.to_bytes()))
    }

    fn resource_table(&self) -> Result<usize, String> {
        offset_of(self.locate(RESOURCES).map_err(|error| error.to_string())?)
    }

    /// The file offset of each resource of `image`.
    fn resource_starts(&self, image: &[u8]) -> Result<Vec<usize>, String> {
        let table = self.resource_table()?;
        let entries = image[table..].as_chunks::<ENTRY_SIZE>().0.iter().take(self.resource_count());
        Ok(entries.map(|&[low, middle, high]| table + u32::from_le_bytes([low, middle, high, 0]) as usize).collect())
    }

    /// The resources of `image` that have a byte in `bank`, each with its stream.
    fn resources_in(&self, image: &[u8], bank: Range<usize>) -> Result<Vec<(usize, Vec<u8>)>, String> {
        let starts = self.resource_starts(image)?.into_iter();
        let mut found = Vec::new();
        for (number, start) in starts.enumerate().filter(|&(_, it)| it < bank.end && it + LONGEST_STREAM > bank.start) {
            let size =
                packed_size(&image[start..]).map_err(|fault| format!("resource {number} is damaged: {fault}"))?;
            if start + size > bank.start {
                found.push((number, image[start..][..size].to_vec()));
            }
        }
        Ok(found)
    }
}

impl Relocator for Lufia2 {
    fn vacate(&self, space: &mut Space) -> Result<Option<usize>, String> {
        let bytes_of = |bank: u8| usize::from(bank & 0x7F) * BANK_SIZE..usize::from((bank & 0x7F) + 1) * BANK_SIZE;
        let is_as_released = |bank, crc| space.image().get(bytes_of(bank)).is_some_and(|it| crc32fast::hash(it) == crc);
        let found = SPECS.of(self.layout).resource_banks.iter().find(|&(&bank, &crc)| is_as_released(bank, crc));
        let Some((&bank, _)) = found else { return Ok(None) };
        let resources = self.resources_in(space.image(), bytes_of(bank))?;
        for (number, stream) in &resources {
            self.store_resource(space, *number, stream)?;
        }
        if !resources.is_empty() {
            space.say(format!(
                "moved {} resources out of bank ${bank:02X}, where code can see low RAM",
                resources.len()
            ));
        }
        Ok(Some(bytes_of(bank).start / BANK_SIZE))
    }
}
