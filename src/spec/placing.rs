//! Where in an image a spec's places are, where its pointers lead, and so where each table has its rows.

use super::game::Opened;
use super::layout::{Array, Layout, Length, Pointer, Position, Start, TableLayout};
use super::read::{Reach, Reader};
use crate::snes::{Address, Cartridge, Mapping, Offset};
use crate::{Error, Result};

/// For one table.
pub(super) const MOST_ROWS: usize = 2_000_000;
/// What it costs to remember where one entry is, in the bytes that a spec may read.
const ENTRY_COST: u64 = 8;

/// Where one table is.
pub(super) struct Placement {
    /// In the order of their ids. Those whose pointer stands for nothing are left out.
    pub rows: Vec<Placed>,
    /// Where each part starts.
    pub parts: Vec<Spot>,
    /// By the index of each field, its own array if it has one.
    pub arrays: Vec<Option<Entries>>,
}

/// Where one row is.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub id: u32,
    pub part: u32,
    /// The offset of its entry in that part, which is the row itself or the pointer to it.
    pub entry: usize,
    pub offset: usize,
}

/// One place, with the address by which the game reaches it.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub address: Address,
    pub offset: usize,
}

/// Where the entries of one array are.
pub(super) struct Entries {
    pub start: Spot,
    count: usize,
    stride: usize,
    /// The offsets of entries that differ in size, and otherwise nothing.
    listed: Vec<usize>,
}

/// Why a table cannot be read, and the first row that this concerns.
#[derive(Clone)]
pub(super) struct Trouble {
    pub row: usize,
    /// The line of the spec.
    pub line: usize,
    /// The row's address, if it was found.
    pub address: Option<Address>,
    pub problem: String,
}

impl Trouble {
    pub fn in_table(&self, table: &TableLayout) -> Error {
        let place = self.address.map_or_else(|| format!("line {} of the spec", self.line), |it| it.to_string());
        Error::damaged(table.name, self.row, place, &self.problem)
    }
}

impl Entries {
    pub fn offset(&self, index: usize) -> usize {
        self.listed.get(index).copied().unwrap_or(self.start.offset + index * self.stride)
    }
}

impl Spot {
    /// The address of `offset`, in this spot's own bank if that reaches it.
    pub fn address_of(self, offset: usize, mapping: Mapping) -> Address {
        let within = (usize::from(self.address.within_bank()) + offset).checked_sub(self.offset);
        let near = within.and_then(|within| Some(Address::new(self.address.bank(), within.try_into().ok()?)));
        let near = near.filter(|&near| mapping.offset(near).is_ok_and(|found| found.0 == offset));
        near.or_else(|| mapping.address(Offset(offset)).ok()).unwrap_or(self.address)
    }
}

impl Opened {
    /// Where this release has what the spec puts at `start`.
    pub fn moved(&self, start: Start) -> Start {
        let mapping = self.cartridge.mapping();
        let offset_of = |start| match start {
            Start::Address(address) => mapping.offset(address).ok(),
            Start::Offset(offset) => Some(offset),
        };
        let is_it = |other: Start| other == start || offset_of(other).is_some_and(|it| Some(it) == offset_of(start));
        self.release().moved.iter().find(|(from, _)| is_it(*from)).map_or(start, |&(_, to)| to)
    }

    pub fn moved_address(&self, address: Address) -> Address {
        match self.moved(Start::Address(address)) {
            Start::Address(moved) => moved,
            Start::Offset(offset) => self.cartridge.mapping().address(offset).unwrap_or(address),
        }
    }

    /// The place that the spec calls `start`.
    pub fn locate(&self, start: Start) -> Result<Spot, String> {
        let spot = spot_of(self.moved(start), self.cartridge.mapping())?;
        let (address, offset, size) = (spot.address, Offset(spot.offset), self.cartridge.image().len());
        if spot.offset >= size {
            return Err(format!("{address} (offset {offset}) is past the end of the image, which has {size} bytes"));
        }
        Ok(spot)
    }

    /// How far it is from `start` to `end`. An end that this release has not moved goes with its start.
    pub fn distance(&self, start: Start, end: Start) -> Result<usize, String> {
        let ends = if self.moved(end) == end { [start, end] } else { [self.moved(start), self.moved(end)] };
        let [start, end] = ends.map(|place| spot_of(place, self.cartridge.mapping()));
        let (start, end) = (start?, end?);
        end.offset.checked_sub(start.offset).ok_or_else(|| format!("{} comes before {}", end.address, start.address))
    }

    /// What `pointer` is added to, where it stands in `bank`.
    pub fn base_of(&self, pointer: &Pointer, bank: u8) -> Address {
        match pointer.base {
            Some(base) => self.moved_address(base),
            None => Address::new(if pointer.integer.size <= 2 { bank } else { 0 }, 0),
        }
    }

    pub fn place(&self, table: &TableLayout) -> Result<Placement, Trouble> {
        let mut placement = Placement { rows: Vec::new(), parts: Vec::new(), arrays: Vec::new() };
        // Which fields a row has may depend on those in arrays of their own, so these come first.
        let most_rows =
            if table.parts.iter().all(|part| matches!(part.length, Length::Rows(_))) { table.stated_rows() } else { 0 };
        placement.arrays = self.arrays(table, most_rows)?;
        let mut count = 0;
        for (index, part) in (0..).zip(&table.parts) {
            let entries = self.entries(part, count, 0, &placement.arrays)?;
            for (id, entry) in (count..).zip((0..entries.count).map(|index| entries.offset(index))) {
                let row = self.row_behind(part, entries.start.address.bank(), entry).map_err(|why| Trouble {
                    row: id,
                    line: part.line,
                    address: None,
                    problem: format!("the pointer of row {id}, {why}"),
                })?;
                placement.rows.extend(row.map(|offset| Placed { id: id as u32, part: index, entry, offset }));
            }
            placement.parts.push(entries.start);
            count += entries.count;
        }
        if count != most_rows {
            placement.arrays = self.arrays(table, count)?;
        }
        Ok(placement)
    }

    fn arrays(&self, table: &TableLayout, rows: usize) -> Result<Vec<Option<Entries>>, Trouble> {
        let own_array = |position: &Position| match position {
            Position::Apart(array) => self.entries(array, 0, rows, &[]).map(Some),
            _ => Ok(None),
        };
        table.fields().iter().map(|field| own_array(&field.position)).collect()
    }

    /// The offset of the row whose entry in `part` is at `entry`; `None` if its pointer stands for nothing.
    fn row_behind(&self, part: &Array, bank: u8, entry: usize) -> Result<Option<usize>, String> {
        let Layout::Pointer(pointer) = &*part.entry else { return Ok(Some(entry)) };
        let number = pointer.integer.read(&self.cartridge.image()[entry..]);
        if Some(number) == pointer.none {
            return Ok(None);
        }
        let row = follow(self.base_of(pointer, bank), number, pointer.target.size().unwrap_or(1), &self.cartridge);
        row.map(|row| Some(row.offset)).map_err(|why| format!("${number:04X}, {why}"))
    }

    /// The entries of `array`, the first of which belongs to the row `first`. The table has `table_rows`.
    fn entries(
        &self,
        array: &Array,
        first: usize,
        table_rows: usize,
        arrays: &[Option<Entries>],
    ) -> Result<Entries, Trouble> {
        let trouble = |index, problem| Trouble { row: first + index, line: array.line, address: None, problem };
        let nowhere = Spot { address: Address::from_long(0), offset: 0 };
        let start = array.start.map_or(Ok(nowhere), |start| self.locate(start)).map_err(|why| trouble(0, why))?;
        let (count, lead, end) = match array.length {
            Length::Rows(rows) => (rows, 0, None),
            Length::OfTable { lead } => (table_rows, lead, None),
            Length::End(end) => {
                let size = self.distance(array.start.unwrap_or(end), end).map_err(|why| trouble(0, why))?;
                (usize::MAX, 0, Some(start.offset + size))
            }
        };
        let size = array.entry.size();
        let Some(stride) = array.stride.or(size.map(|size| lead + size)) else {
            return self.measured(array, start, first, count, end, arrays);
        };

        let count = end.map_or(count, |end| (end - start.offset).div_ceil(stride.max(1)));
        let what = if matches!(*array.entry, Layout::Pointer(_)) { "pointers" } else { "rows" };
        let needed = lead + size.unwrap_or(1);
        let spare = (self.cartridge.image().len() - start.offset).checked_sub(needed);
        let room = spare.map_or(0, |spare| spare.checked_div(stride).map_or(usize::MAX, |more| more + 1));
        let problem = if room < count {
            format!("{count} {what} at {} run past the end of the image, which has room for {room}", start.address)
        } else if end.is_some_and(|end| (start.offset + count * stride + needed).saturating_sub(stride) > end) {
            format!("its `end` falls within a row of {stride} bytes")
        } else if first + count > MOST_ROWS {
            format!("the table passes the limit of {MOST_ROWS} rows")
        } else {
            self.spend(if end.is_some() { count as u64 * ENTRY_COST } else { 0 }).map_err(|why| trouble(0, why))?;
            return Ok(Entries { start, count, stride, listed: Vec::new() });
        };
        Err(trouble(room.min(count.saturating_sub(1)), problem))
    }

    /// Up to `count` entries that follow one another, each as long as its values make it.
    fn measured(
        &self,
        array: &Array,
        start: Spot,
        first: usize,
        count: usize,
        end: Option<usize>,
        arrays: &[Option<Entries>],
    ) -> Result<Entries, Trouble> {
        let (mut listed, mut offset) = (Vec::new(), start.offset);
        while listed.len() < count && end.is_none_or(|end| offset < end) {
            let row = first + listed.len();
            let address = array.start.map(|_| start.address_of(offset, self.cartridge.mapping()));
            let trouble = |problem| Trouble { row, line: array.line, address, problem };
            let mut reader = Reader::new(self, Reach::Own, row as u32, arrays);
            let next = reader.entry(array, start, offset).map_err(|flaw| trouble(flaw.to_string()))?.span.end;
            self.spend(reader.bytes + ENTRY_COST).map_err(trouble)?;
            if end.is_some_and(|end| next > end) {
                return Err(trouble("the row runs past the table's `end`".into()));
            }
            if end.is_some() && (next == offset || row == MOST_ROWS) {
                return Err(trouble(format!("the rows do not reach the table's `end` within {MOST_ROWS} of them")));
            }
            listed.push(std::mem::replace(&mut offset, next));
        }
        Ok(Entries { start, count: listed.len(), stride: 0, listed })
    }
}

fn spot_of(start: Start, mapping: Mapping) -> Result<Spot, String> {
    match start {
        Start::Address(address) => match mapping.offset(address) {
            Ok(Offset(offset)) => Ok(Spot { address, offset }),
            Err(_) => Err(format!("{address} is {} in {mapping}, not ROM", mapping.describe(address))),
        },
        Start::Offset(offset) => {
            Ok(Spot { address: mapping.address(offset).map_err(|error| error.to_string())?, offset: offset.0 })
        }
    }
}

/// The place of `base` plus `pointer`, if the image has `extent` bytes there.
pub(super) fn follow(base: Address, pointer: i64, extent: usize, cartridge: &Cartridge) -> Result<Spot, String> {
    // Reckoned in 64 bits, since a `u32` pointer can overflow the `usize` of WebAssembly.
    let last = cartridge.image().len() as i64 - extent.max(1) as i64;
    let mapping = cartridge.mapping();
    let offset = match target_of(base, pointer, mapping)? {
        ..0 => return Err("leads to before the start of the image".to_owned()),
        offset if offset > last => {
            return Err(format!("leads to offset {offset:#X}, and so past the end of the image"));
        }
        offset => offset as usize,
    };
    let sum = Spot { address: Address::from_long((i64::from(base.long()) + pointer) as u32), offset };
    Ok(Spot { address: sum.address_of(offset, mapping), offset })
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

/// The number that leads from `base` to `target`, if one is `allowed`. Of several mirrors, that of `target` is taken.
pub(super) fn aim(base: Address, target: Spot, mapping: Mapping, allowed: impl Fn(i64) -> bool) -> Option<i64> {
    let distance = mapping.offset(base).ok().map(|start| target.offset as i64 - start.0 as i64);
    let addresses = [target.address].into_iter().chain(mapping.mirrors(Offset(target.offset)));
    let mut numbers = addresses.map(|address| i64::from(address.long()) - i64::from(base.long())).chain(distance);
    numbers.find(|&number| allowed(number) && target_of(base, number, mapping) == Ok(target.offset as i64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pointer_is_followed_up_to_each_end_of_the_image_and_no_further() {
        let cartridge = Cartridge::new(vec![0; 0x8000]);
        let follow = |pointer| follow(Address::new(0x80, 0x8010), pointer, 4, &cartridge).map(|spot| spot.offset);
        assert_eq!([follow(-0x10), follow(0x7FEC)], [Ok(0), Ok(0x7FFC)]);
        assert!(follow(-0x11).unwrap_err().contains("before the start"));
        assert!(follow(0x7FED).unwrap_err().contains("offset 0x7FFD, and so past the end"));
        assert!(follow(0xFFFF_FFEE).unwrap_err().contains("offset 0xFFFFFFFE, and so past the end"));
    }
}
