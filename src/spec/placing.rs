//! Where in an image a table of a spec has its rows.

use super::layout::{Pointers, Start, TableLayout};
use crate::snes::{Address, Cartridge, Offset};
use crate::table::Place;

/// Where one row is.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub id: u32,
    pub offset: usize,
}

/// Why a table cannot be found, and the first row that this concerns.
pub(super) struct Misplaced {
    pub row: usize,
    pub problem: String,
}

impl TableLayout {
    /// Where the rows start, or the pointers to them.
    pub fn place(&self, cartridge: &Cartridge) -> Result<Place, Misplaced> {
        let (address, Offset(offset)) = self.start_in(cartridge)?;
        Ok(Place { address: address.to_string(), offset })
    }

    /// Every row, each of which lies wholly within the image.
    pub fn rows_in(&self, cartridge: &Cartridge) -> Result<Vec<Placed>, Misplaced> {
        let (address, Offset(start)) = self.start_in(cartridge)?;
        let (image, extent) = (cartridge.image(), self.extent());
        let (what, stride, size) = match &self.pointers {
            Some(Pointers { integer, .. }) => ("pointers", integer.size, integer.size),
            None => ("rows", self.stride.max(1), extent),
        };
        let room = (image.len() - start).checked_sub(size).map_or(0, |rest| rest / stride + 1);
        if room < self.rows {
            let problem =
                format!("{} {what} at {address} run past the end of the image, which has room for {room}", self.rows);
            return Err(Misplaced { row: room, problem });
        }
        let entries = (0..self.rows).map(|row| Placed { id: row as u32, offset: start + row * stride });
        let Some(pointers) = &self.pointers else { return Ok(entries.collect()) };

        let base = pointers.base.unwrap_or(Address::new(if size <= 2 { address.bank() } else { 0 }, 0));
        let values = entries.map(|entry| (entry.id, pointers.integer.read(&image[entry.offset..][..size])));
        let follow = |(id, pointer): (u32, i64)| {
            let offset = target_of(base, pointer, cartridge).and_then(|offset| {
                let is_within = offset + extent <= image.len();
                is_within
                    .then_some(offset)
                    .ok_or_else(|| format!("leads to offset {offset:#X}, and so past the end of the image"))
            });
            let problem = |why| format!("the pointer of row {id}, ${pointer:04X}, {why}");
            offset
                .map(|offset| Placed { id, offset })
                .map_err(|why| Misplaced { row: id as usize, problem: problem(why) })
        };
        values.filter(|(_, pointer)| Some(*pointer) != pointers.none).map(follow).collect()
    }

    fn start_in(&self, cartridge: &Cartridge) -> Result<(Address, Offset), Misplaced> {
        let mapping = cartridge.mapping();
        let misplaced = |problem| Misplaced { row: 0, problem };
        let (address, offset) = match self.start {
            Start::Address(address) => {
                let not_rom =
                    |_| misplaced(format!("{address} is {} in {mapping}, not ROM", mapping.describe(address)));
                (address, mapping.offset(address).map_err(not_rom)?)
            }
            Start::Offset(offset) => (mapping.address(offset).map_err(|error| misplaced(error.to_string()))?, offset),
        };
        let size = cartridge.image().len();
        if offset.0 >= size {
            return Err(misplaced(format!(
                "{address} (offset {offset}) is past the end of the image, which has {size} bytes"
            )));
        }
        Ok((address, offset))
    }
}

/// The offset of `base` plus `pointer`.
fn target_of(base: Address, pointer: i64, cartridge: &Cartridge) -> Result<usize, String> {
    let mapping = cartridge.mapping();
    // A distance from a place in the ROM goes on in the next bank's ROM, and not in the RAM below that.
    if let (Ok(Offset(start)), 0x8000..) = (mapping.offset(base), base.within_bank()) {
        return usize::try_from(start as i64 + pointer)
            .map_err(|_| "leads to before the start of the image".to_owned());
    }
    let long = u32::try_from(i64::from(base.long()) + pointer).ok().filter(|&long| long <= 0xFF_FFFF);
    let address = Address::from_long(long.ok_or("leads past the last address, and so out of the image")?);
    let not_rom = |_| format!("leaves the image for {address}, which is {}", mapping.describe(address));
    mapping.offset(address).map(|offset| offset.0).map_err(not_rom)
}
