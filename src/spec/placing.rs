//! Where in an image a table of a spec has its rows.

use super::layout::{Pointers, Start, TableLayout};
use crate::snes::{Address, Cartridge, Mapping, Offset};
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
        match &self.pointers {
            Some(pointers) => self.rows_behind(pointers, cartridge),
            None => self.entries("rows", self.stride.max(1), self.extent(), cartridge),
        }
    }

    /// The table's rows or pointers, which have `size` bytes and start `stride` apart.
    fn entries(&self, what: &str, stride: usize, size: usize, cartridge: &Cartridge) -> Result<Vec<Placed>, Misplaced> {
        let (address, Offset(start)) = self.start_in(cartridge)?;
        let room = (cartridge.image().len() - start).checked_sub(size).map_or(0, |rest| rest / stride + 1);
        if room < self.rows {
            let problem =
                format!("{} {what} at {address} run past the end of the image, which has room for {room}", self.rows);
            return Err(Misplaced { row: room, problem });
        }
        Ok((0..self.rows).map(|row| Placed { id: row as u32, offset: start + row * stride }).collect())
    }

    fn rows_behind(&self, pointers: &Pointers, cartridge: &Cartridge) -> Result<Vec<Placed>, Misplaced> {
        let (size, extent) = (pointers.integer.size, self.extent());
        let (list, _) = self.start_in(cartridge)?;
        let base = pointers.base.unwrap_or(Address::new(if size <= 2 { list.bank() } else { 0 }, 0));
        let mut rows = Vec::new();
        for Placed { id, offset } in self.entries("pointers", size, size, cartridge)? {
            let pointer = pointers.integer.read(&cartridge.image()[offset..][..size]);
            if Some(pointer) == pointers.none {
                continue;
            }
            let offset = follow(base, pointer, extent, cartridge).map_err(|why| Misplaced {
                row: id as usize,
                problem: format!("the pointer of row {id}, ${pointer:04X}, {why}"),
            })?;
            rows.push(Placed { id, offset });
        }
        Ok(rows)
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

/// The offset of `base` plus `pointer`, if the image has `extent` bytes there.
fn follow(base: Address, pointer: i64, extent: usize, cartridge: &Cartridge) -> Result<usize, String> {
    // Reckoned in 64 bits, since a `u32` pointer can overflow the `usize` of WebAssembly.
    let last = cartridge.image().len() as i64 - extent as i64;
    match target_of(base, pointer, cartridge.mapping())? {
        ..0 => Err("leads to before the start of the image".to_owned()),
        offset if offset > last => Err(format!("leads to offset {offset:#X}, and so past the end of the image")),
        offset => Ok(offset as usize),
    }
}

fn target_of(base: Address, pointer: i64, mapping: Mapping) -> Result<i64, String> {
    // A distance from a place in the ROM goes on in the next bank's ROM, and not in the RAM below that.
    if let (Ok(Offset(start)), 0x8000..) = (mapping.offset(base), base.within_bank()) {
        return Ok(start as i64 + pointer);
    }
    let long = u32::try_from(i64::from(base.long()) + pointer).ok().filter(|&long| long <= 0xFF_FFFF);
    let address = Address::from_long(long.ok_or("leads past the last address, and so out of the image")?);
    let not_rom = |_| format!("leaves the image for {address}, which is {}", mapping.describe(address));
    mapping.offset(address).map(|offset| offset.0 as i64).map_err(not_rom)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pointer_is_followed_up_to_each_end_of_the_image_and_no_further() {
        let cartridge = Cartridge::new(vec![0; 0x8000]);
        let follow = |pointer| follow(Address::new(0x80, 0x8010), pointer, 4, &cartridge);
        assert_eq!([follow(-0x10), follow(0x7FEC)], [Ok(0), Ok(0x7FFC)]);
        assert!(follow(-0x11).unwrap_err().contains("before the start"));
        assert!(follow(0x7FED).unwrap_err().contains("offset 0x7FFD, and so past the end"));
        assert!(follow(0xFFFF_FFEE).unwrap_err().contains("offset 0xFFFFFFFE, and so past the end"));
    }
}
