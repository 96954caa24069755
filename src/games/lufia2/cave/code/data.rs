//! Reading the cave's tables as its code does.
//!
//! The records in `records/` are read along the file, which goes on from one bank into the next. The
//! CPU's indexing meets RAM or a mirror there, so the rules take their data from here.

use std::io::Cursor;

use binrw::BinRead;

use super::Code;
use crate::Result;
use crate::snes::Address;

/// A table that the cave's code indexes. A read gives `None` where the CPU would not find those bytes in ROM.
#[derive(Clone, Copy)]
pub(crate) struct Data<'a> {
    code: &'a Code<'a>,
    start: Address,
}

/// What the rules have looked at.
#[cfg(test)]
pub(super) enum Read {
    Bytes(Address, usize),
    Resource(u16),
}

impl Code<'_> {
    /// The table whose anchor is called `name`.
    pub fn table(&self, name: &str) -> Result<Data<'_>> {
        self.game.locate(name).map(|start| self.data_at(start))
    }

    /// The small table called `name`, which a recognised routine reads.
    pub fn data(&self, name: &str) -> Data<'_> {
        self.data_at(self.spec.data[name])
    }

    pub fn data_at(&self, start: Address) -> Data<'_> {
        Data { code: self, start }
    }

    /// A resource, unpacked; `None` unless it has from 1 to `room` bytes. The game takes a size of 0 for 64 KiB.
    pub fn resource(&self, number: u16, room: usize) -> Option<Vec<u8>> {
        #[cfg(test)]
        self.reads.lock().unwrap().push(Read::Resource(number));
        self.game.resource(number.into()).ok().filter(|bytes| (1..=room).contains(&bytes.len()))
    }
}

impl<'a> Data<'a> {
    /// `length` bytes, at least one, from `distance` on.
    pub fn bytes(self, distance: usize, length: usize) -> Option<&'a [u8]> {
        let first = Address::from_long(self.start.long() + distance as u32);
        let last = Address::from_long(first.long() + length as u32 - 1);
        let runs_straight = last.offset().ok()?.0 == first.offset().ok()?.0 + length - 1;
        #[cfg(test)]
        self.code.reads.lock().unwrap().push(Read::Bytes(first, length));
        self.code.game.cartridge.bytes(first, length).ok().filter(|_| runs_straight)
    }

    pub fn array<const N: usize>(self, distance: usize) -> Option<[u8; N]> {
        self.bytes(distance, N)?.try_into().ok()
    }

    pub fn byte(self, distance: usize) -> Option<u8> {
        self.array(distance).map(|[byte]| byte)
    }

    pub fn word(self, distance: usize) -> Option<u16> {
        self.array(distance).map(u16::from_le_bytes)
    }

    pub fn address(self, distance: usize) -> Option<Address> {
        self.array(distance).map(|[low, high, bank]| Address::new(bank, u16::from_le_bytes([low, high])))
    }

    /// A record of `size` bytes.
    pub fn record<T: for<'b> BinRead<Args<'b> = ()>>(self, distance: usize, size: usize) -> Option<T> {
        T::read_le(&mut Cursor::new(self.bytes(distance, size)?)).ok()
    }

    /// Where row `id` starts, in a table that begins with a list of such distances.
    pub fn row(self, id: u16) -> Option<usize> {
        self.word(2 * usize::from(id)).map(usize::from)
    }
}
