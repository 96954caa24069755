//! A table's `free` room, where a list or a text goes that has outgrown its place.
//!
//! No books are kept. What the spec's tables lead to is in use, and all the rest must be filler.

use std::collections::HashMap;
use std::ops::Range;

use super::game::{Opened, SpecGame};
use super::layout::{Layout, TableLayout};
use super::number::Integer;
use super::placing::{self, Spot};
use super::read::{Content, Found, Reach};
use super::table::SpecTable;
use crate::snes::{Address, Mapping};
use crate::table::Piece;

/// What a room is filled with when nothing shows what the game uses.
const USUAL_FILLER: u8 = 0xFF;

pub(super) struct FreeRoom {
    mapping: Mapping,
    rooms: Vec<Room>,
    /// Why any other room cannot be used.
    spoilt: Option<String>,
    /// The pointers of all the tables, by the offset that they lead to.
    pointers: HashMap<usize, Vec<Site>>,
    /// By its old offset, what has been moved and where to. Rows that share a record may each ask for the move.
    moved: HashMap<usize, (Vec<u8>, Spot)>,
}

struct Room {
    start: Spot,
    filler: u8,
    /// By the distance from `start`.
    is_used: Vec<bool>,
    was_ever_used: Vec<bool>,
}

/// Where one pointer is stored.
struct Site {
    offset: usize,
    integer: Integer,
    base: Address,
    is_of_this_table: bool,
}

impl Opened {
    fn free_ranges<'a>(&'a self, table: &'a TableLayout) -> impl Iterator<Item = Result<(Spot, usize), String>> {
        table.free.iter().map(|range| {
            let (start, size) = (self.locate(*range.start())?, self.distance(*range.start(), *range.end())? + 1);
            let fits = start.offset + size <= self.cartridge.image().len();
            if fits {
                Ok((start, size))
            } else {
                Err(format!("the room at {} runs past the image's end", start.address))
            }
        })
    }

    /// Whether `value`, or anything that it leads to, is in the free room of any table.
    pub fn has_any_in_free_room(&self, value: &Found) -> bool {
        let rooms: Vec<_> = self.layouts().iter().flat_map(|table| self.free_ranges(table).flatten()).collect();
        let mut is_in = false;
        value.walk(false, &mut |part| {
            is_in |= rooms.iter().any(|(start, size)| (start.offset..start.offset + size).contains(&part.span.start));
        });
        is_in
    }
}

/// Shows `visit` every value of every row that can be read, with the index of its table.
fn walk_all(game: &SpecGame, visit: &mut dyn FnMut(usize, &Found)) {
    for table in game.spec_tables() {
        for entry in table.sound_rows().into_iter().flatten().flat_map(|&row| table.read(row, Reach::Text)) {
            entry.walk(false, &mut |value| visit(table.index, value));
        }
    }
}

impl Room {
    /// The part of `span` that is in this room, as distances from its start.
    fn within(&self, span: &Range<usize>) -> Range<usize> {
        let clamped = |offset: usize| offset.saturating_sub(self.start.offset).min(self.is_used.len());
        clamped(span.start)..clamped(span.end)
    }

    fn mark(&mut self, span: &Range<usize>, is_used: bool) {
        let within = self.within(span);
        self.is_used[within.clone()].fill(is_used);
        self.was_ever_used[within].fill(true);
    }

    /// The first place in reach that has `size` unused bytes within one bank.
    fn find(&self, size: usize, mapping: Mapping, is_in_reach: &dyn Fn(Spot) -> bool) -> Option<Spot> {
        let mut unused = 0;
        for (offset, &is_used) in (self.start.offset..).zip(&self.is_used) {
            let before = if offset % mapping.bank_size() == 0 { 0 } else { unused };
            unused = if is_used { 0 } else { before + 1 };
            if unused == size.max(1) {
                let offset = offset + 1 - unused;
                let spot = Spot { address: self.start.address_of(offset, mapping), offset };
                if is_in_reach(spot) {
                    return Some(spot);
                }
            }
        }
        None
    }
}

impl FreeRoom {
    pub fn of(table: &SpecTable) -> Result<Self, String> {
        let game = &table.game.0;
        let mut rooms = Vec::new();
        for range in game.free_ranges(table.layout()) {
            let (start, size) = range?;
            let unused = vec![false; size];
            rooms.push(Room { start, filler: USUAL_FILLER, is_used: unused.clone(), was_ever_used: unused });
        }
        let mut pointers: HashMap<usize, Vec<Site>> = HashMap::new();
        walk_all(&table.game, &mut |index, value| {
            rooms.iter_mut().for_each(|room| room.mark(&value.span, true));
            if let (Layout::Pointer(pointer), Content::Pointer { base, target: Some(target) }) =
                (value.layout, &value.content)
            {
                let (offset, is_of_this_table) = (value.span.start, index == table.index);
                let site = Site { offset, integer: pointer.integer, base: *base, is_of_this_table };
                pointers.entry(target.span.start).or_default().push(site);
            }
        });

        let (mapping, mut spoilt) = (game.cartridge.mapping(), None);
        rooms.retain_mut(|room| {
            let mut unused = (room.start.offset..).zip(&room.is_used).filter(|(_, is_used)| !**is_used).peekable();
            room.filler = unused.peek().map_or(USUAL_FILLER, |&(offset, _)| game.cartridge.image()[offset]);
            let foreign = unused.find(|&(offset, _)| game.cartridge.image()[offset] != room.filler);
            if let Some((offset, _)) = foreign {
                let (start, place) = (room.start.address, room.start.address_of(offset, mapping));
                spoilt = Some(format!("the `free` room at {start} holds more than filler: see {place}"));
            }
            foreign.is_none()
        });
        Ok(Self { mapping, rooms, spoilt, pointers, moved: HashMap::new() })
    }

    /// Finds a place for `bytes`, which were at `old`. The `pieces` gain them, and the table's pointers that follow.
    pub fn store(
        &mut self,
        old: Option<Range<usize>>,
        bytes: Vec<u8>,
        is_in_reach: &dyn Fn(Spot) -> bool,
        pieces: &mut Vec<Piece>,
    ) -> Result<Spot, String> {
        let key = old.as_ref().map(|old| old.start);
        match key.and_then(|key| self.moved.get(&key)) {
            Some((moved, spot)) if *moved == bytes && is_in_reach(*spot) => return Ok(*spot),
            Some(_) => return Err("another row shares its record, and is edited differently; edit only one".into()),
            None => {}
        }
        let sites = key.and_then(|key| self.pointers.get(&key)).map_or(&[][..], Vec::as_slice);
        let has_inner_pointers = |old: &Range<usize>| old.clone().skip(1).any(|it| self.pointers.contains_key(&it));
        if let Some(old) = old.filter(|old| sites.iter().all(|site| site.is_of_this_table) && !has_inner_pointers(old))
        {
            self.rooms.iter_mut().for_each(|room| room.mark(&old, false));
        }

        let followers = || sites.iter().filter(|site| site.is_of_this_table);
        let aim =
            |site: &Site, spot| placing::aim(site.base, spot, self.mapping, |it| site.integer.range().contains(&it));
        let suits = |spot| is_in_reach(spot) && followers().all(|site| aim(site, spot).is_some());
        let Some(spot) = self.rooms.iter().find_map(|room| room.find(bytes.len(), self.mapping, &suits)) else {
            return Err(self.spoilt.clone().unwrap_or_else(|| {
                format!("the table's `free` room has no {} bytes left that its pointer can reach", bytes.len())
            }));
        };
        for site in followers() {
            pieces
                .extend(aim(site, spot).map(|number| Piece { offset: site.offset, bytes: site.integer.write(number) }));
        }
        self.rooms.iter_mut().for_each(|room| room.mark(&(spot.offset..spot.offset + bytes.len()), true));
        pieces.push(Piece { offset: spot.offset, bytes: bytes.clone() });
        self.moved.extend(key.map(|key| (key, (bytes, spot))));
        Ok(spot)
    }

    /// Whether `offset` is in one of the rooms.
    pub fn holds(&self, offset: usize) -> bool {
        self.rooms.iter().any(|room| !room.within(&(offset..offset + 1)).is_empty())
    }

    /// Filler for the bytes that nothing in the `edited` game leads to any more, so that they can be used again.
    pub fn tidy(mut self, edited: &SpecGame) -> Vec<Piece> {
        self.rooms.iter_mut().for_each(|room| room.is_used.fill(false));
        walk_all(edited, &mut |_, value| self.rooms.iter_mut().for_each(|room| room.mark(&value.span, true)));
        let mut pieces = Vec::new();
        for Room { start, filler, is_used, was_ever_used } in self.rooms {
            let vacated = (0..is_used.len()).filter(|&at| was_ever_used[at] && !is_used[at]);
            pieces.extend(vacated.map(|at| Piece { offset: start.offset + at, bytes: vec![filler] }));
        }
        pieces
    }
}
