//! Built-in stored tables: a row is a binrw record, at an address that the cartridge's own code gives.

use binrw::{BinRead, BinWrite};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

use super::anchor::Anchored;
use super::assign::Assign;
use super::slots::Slot;
use super::{Draft, Names, Piece, Place, Ref, RelocatedRow, Row, Store, WriteBack};
use crate::snes::Address;
use crate::snes::free_space::Space;
use crate::{Error, Result};

/// A row that is stored in the image.
pub(crate) trait Record:
    for<'a> BinRead<Args<'a> = Site<'a, <Self as Record>::Game>>
    + for<'a> BinWrite<Args<'a> = ()>
    + Assign
    + Serialize
    + JsonSchema
    + Sized
    + Send
    + Sync
    + 'static
{
    type Game: Anchored + Sync + 'static;
    /// The name of the table and of its anchor.
    const NAME: &'static str;
    const FIRST_ID: u16 = 0;
    /// As [`Store::may_shrink`].
    const MAY_SHRINK: bool = true;
    /// How its rows get more room, if they can.
    const GROWTH: Option<Growth<Self>> = None;
    /// As [`Row::WRITE_BACK`].
    const WRITE_BACK: WriteBack<Self::Game> = WriteBack::NONE;

    /// Where each row is, in the order of the ids.
    fn slots(game: &Self::Game) -> Result<Vec<Slot>>;

    /// Slots that were counted from 0, with the ids that the game gives them.
    fn numbered(slots: Vec<Slot>) -> Vec<Slot> {
        slots.into_iter().map(|slot| Slot { id: slot.id + Self::FIRST_ID, ..slot }).collect()
    }

    fn start(game: &Self::Game) -> Result<Address> {
        game.locate(Self::NAME)
    }

    /// As [`Row::names`]. Rows that have names give them here.
    fn names(game: &Self::Game) -> Vec<Ref> {
        Self::slots(game).unwrap_or_default().iter().map(|slot| Ref::new(slot.id, "")).collect()
    }

    /// As [`Row::warnings`].
    fn warnings(_game: &Self::Game) -> Vec<String> {
        Vec::new()
    }

    /// Works out again, after a field has been edited, whatever needs the game to be stored.
    fn settle(&mut self, _game: &Self::Game) -> Result<(), String> {
        Ok(())
    }

    /// Any part of the row that is stored away from its record.
    fn piece_elsewhere(&self, _game: &Self::Game, _slot: Slot) -> Result<Option<Piece>> {
        Ok(None)
    }
}

impl<R: Record> Row for R {
    type Game = R::Game;
    const TABLE: &'static str = R::NAME;
    const WRITE_BACK: WriteBack<R::Game> = <R as Record>::WRITE_BACK;

    fn read_all(game: &R::Game) -> Result<Vec<Self>> {
        let names = game.names();
        R::slots(game)?.into_iter().map(|slot| Site::new(game, &names, slot).read()).collect()
    }

    fn place(game: &R::Game) -> Result<Option<Place>> {
        Place::at(R::start(game)?).map(Some)
    }

    fn names(game: &R::Game) -> Vec<Ref> {
        <R as Record>::names(game)
    }

    fn warnings(game: &R::Game) -> Vec<String> {
        <R as Record>::warnings(game)
    }

    fn store<'a>(game: &'a R::Game, names: &'a Names<'a>) -> Result<Option<Box<dyn Store + 'a>>> {
        Ok(Some(Box::new(Records::<R> { game, names, slots: R::slots(game)? })))
    }
}

/// The rows of a derived `table`: one for each stored record of which `row_for` makes one.
pub(crate) fn derive_rows<R: Record, T>(
    game: &R::Game,
    table: &str,
    row_for: impl Fn(R, Site<R::Game>) -> Result<Option<T>, String>,
) -> Result<Vec<T>> {
    let names = game.names();
    let mut rows = Vec::new();
    for slot in R::slots(game)? {
        let site = Site::new(game, &names, slot);
        rows.extend(row_for(site.read()?, site).map_err(|problem| slot.damaged(table, problem))?);
    }
    Ok(rows)
}

/// Where a record of the game `G` is, and the names that it may refer to.
///
/// It is `pub` because it is an argument of public types' `BinRead`, but other crates cannot name it.
pub struct Site<'a, G> {
    pub(crate) game: &'a G,
    pub(crate) names: &'a Names<'a>,
    pub(crate) id: u16,
    pub(crate) address: Address,
    /// As [`Slot::detail`].
    pub(crate) detail: u16,
}

// Deriving these would ask the same of the game.
impl<G> Copy for Site<'_, G> {}

impl<G> Clone for Site<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> std::fmt::Debug for Site<'_, G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "row {} at {}", self.id, self.address)
    }
}

impl<'a, G> Site<'a, G> {
    pub(crate) fn new(game: &'a G, names: &'a Names<'a>, Slot { id, address, detail }: Slot) -> Self {
        Self { game, names, id, address, detail }
    }

    /// Reads the record that is here.
    pub(crate) fn read<R: Record<Game = G>>(self) -> Result<R>
    where
        G: Anchored,
    {
        let record = self.game.cartridge().read_with(self.address, self);
        record.map_err(|problem| Error::damaged(R::NAME, self.id.into(), self.address, problem))
    }

    /// A reference to a row that must exist.
    pub(crate) fn refer(self, table: &str, id: impl Into<u16>) -> Result<Ref, String> {
        self.names.refer(table, id.into())
    }

    pub(crate) fn refer_all(self, table: &str, ids: Vec<impl Into<u16>>) -> Result<Vec<Ref>, String> {
        ids.into_iter().map(|id| self.refer(table, id)).collect()
    }

    pub(crate) fn refer_each<const N: usize>(self, table: &str, ids: [impl Into<u16>; N]) -> Result<[Ref; N], String> {
        all_ok(ids.map(|id| self.refer(table, id)))
    }

    /// References in slots, of which those that hold `empty` have none.
    pub(crate) fn refer_unless<const N: usize>(
        self,
        empty: u8,
        table: &str,
        ids: [u8; N],
    ) -> Result<[Option<Ref>; N], String> {
        all_ok(ids.map(|id| (id != empty).then(|| self.refer(table, id)).transpose()))
    }

    /// The name of the row with this one's id in another table.
    pub(crate) fn name(self, table: &str) -> String {
        self.refer(table, self.id).unwrap_or_default().name
    }

    /// The id of a row that must exist, in a table whose rows have no names.
    pub(crate) fn index<T: Into<usize> + Copy>(self, table: &str, id: T) -> Result<T, String>
    where
        G: Anchored,
    {
        let (row, rows) = (id.into(), self.game.anchor(table).rows);
        if row < rows { Ok(id) } else { Err(format!("it refers to row {row} of {table}, which has only {rows}")) }
    }
}

fn all_ok<T: Default, const N: usize>(results: [Result<T, String>; N]) -> Result<[T; N], String> {
    match results.iter().find_map(|result| result.as_ref().err()) {
        Some(problem) => Err(problem.clone()),
        None => Ok(results.map(Result::unwrap_or_default)),
    }
}

/// How the rows of a table of `R` get more room.
pub(crate) struct Growth<R: Record> {
    /// As [`Store::highest_id`].
    pub highest_id: fn(&R::Game) -> Option<u16>,
    /// As [`Store::can_replace`].
    pub replaces: bool,
    /// Writes rows, in the order of their ids, to new places.
    pub store: StoreGrown<R>,
}

type StoreGrown<R> = fn(&<R as Record>::Game, Vec<Grown<R>>, &mut Space) -> Result<(), String>;

/// A record that needs a new place.
pub(crate) struct Grown<R> {
    pub id: u16,
    pub record: R,
    /// The row that it was, or is a copy of.
    pub origin: Option<Slot>,
}

pub(super) struct Records<'a, R: Record> {
    pub game: &'a R::Game,
    pub names: &'a Names<'a>,
    pub slots: Vec<Slot>,
}

impl<R: Record> Records<'_, R> {
    fn open(&self, index: usize) -> Result<Opened<'_, R>> {
        let (game, slot) = (self.game, self.slots[index]);
        Ok(Opened { record: Site::new(game, self.names, slot).read()?, game, slot })
    }
}

impl<R: Record> Store for Records<'_, R> {
    fn ids(&self) -> Vec<u32> {
        self.slots.iter().map(|slot| slot.id.into()).collect()
    }

    fn draft(&self, index: usize) -> Result<Box<dyn Draft + '_>> {
        Ok(Box::new(self.open(index)?))
    }

    fn may_shrink(&self) -> bool {
        R::MAY_SHRINK
    }

    fn can_grow(&self) -> bool {
        R::GROWTH.is_some()
    }

    fn can_replace(&self) -> bool {
        R::GROWTH.is_some_and(|growth| growth.replaces)
    }

    fn highest_id(&self) -> Option<u32> {
        (R::GROWTH?.highest_id)(self.game).map(u32::from).filter(|_| !self.slots.is_empty())
    }

    fn grow(&self, rows: Vec<RelocatedRow>, space: &mut Space) -> Result<(), String> {
        let growth = R::GROWTH.ok_or("this table cannot grow")?;
        let mut grown = Vec::new();
        for RelocatedRow { id, source, is_copy, values } in rows {
            let mut draft = self.open(source).map_err(|error| error.to_string())?;
            values.iter().try_for_each(|(key, value)| draft.set(key, value))?;
            grown.push(Grown { id: id as u16, record: draft.record, origin: is_copy.then_some(draft.slot) });
        }
        (growth.store)(self.game, grown, space)
    }
}

struct Opened<'a, R: Record> {
    record: R,
    game: &'a R::Game,
    slot: Slot,
}

impl<R: Record> Draft for Opened<'_, R> {
    fn value(&self) -> Result<Value> {
        // Through the erased type, whose code the table's rows have already.
        serde_json::to_value(&self.record as &dyn erased_serde::Serialize).map_err(Error::format)
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<(), String> {
        self.record.assign(&Map::from_iter([(key.to_owned(), value.clone())]).into())?;
        self.record.settle(self.game)
    }

    fn pieces(&self) -> Result<Vec<Piece>, String> {
        let own = Piece::of(&self.record, self.slot.address).map_err(|error| error.to_string())?;
        let elsewhere = self.record.piece_elsewhere(self.game, self.slot).map_err(|error| error.to_string())?;
        Ok(std::iter::once(own).chain(elsewhere).collect())
    }
}
