//! What the stored tables have in common: a row is a binrw record at a known address.

use std::io::Cursor;

use binrw::{BinRead, BinWrite};
use schemars::JsonSchema;
use serde::Serialize;

use super::names::{Kind, Names};
use super::{Piece, Slot};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::edits::Fields;
use crate::snes::{Address, ReadError};
use crate::table::{Place, Ref, Row};

/// A row that is stored in the image.
pub(in crate::games::lufia2) trait Record:
    for<'a> BinRead<Args<'a> = Site<'a>>
    + for<'a> BinWrite<Args<'a> = ()>
    + Fields
    + Serialize
    + JsonSchema
    + Send
    + Sync
    + 'static
{
    /// The name of the table and of its anchor.
    const NAME: &'static str;
    /// Whether an edit may leave the end of the record's space unused.
    const MAY_SHRINK: bool = true;
    /// As [`Row::BORROWS_NAME`].
    const HAS_BORROWED_NAME: bool = false;

    /// Where each row is, in the order of the ids.
    fn slots(game: &Lufia2) -> Result<Vec<Slot>>;

    fn start(game: &Lufia2) -> Result<Address> {
        game.locate(Self::NAME)
    }

    /// Any part of the row that is stored away from its record.
    fn piece_elsewhere(&self, _game: &Lufia2, _slot: Slot) -> Result<Option<Piece>> {
        Ok(None)
    }
}

/// What a record knows while it is read, besides its own bytes.
///
/// It is `pub` because it is an argument of public types' `BinRead`, but other crates cannot name it.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub(super) game: &'a Lufia2,
    pub(super) names: &'a Names<'a>,
    pub(super) id: u16,
    pub(super) address: Address,
    pub(super) detail: u16,
}

crate::debug::briefly!(Site<'_> { id, address });

impl<'a> Site<'a> {
    pub(super) fn new(names: &'a Names<'a>, Slot { id, address, detail }: Slot) -> Self {
        Self { game: names.game, names, id, address, detail }
    }

    /// A reference to a row that must exist.
    pub(super) fn refer(self, kind: Kind, id: impl Into<u16>) -> Result<Ref, String> {
        let id = id.into();
        self.names.get(kind, id).cloned().ok_or_else(|| format!("it refers to {kind} {id}, which does not exist"))
    }

    pub(super) fn refer_all(self, kind: Kind, ids: Vec<impl Into<u16>>) -> Result<Vec<Ref>, String> {
        ids.into_iter().map(|id| self.refer(kind, id)).collect()
    }

    pub(super) fn refer_each<const N: usize>(self, kind: Kind, ids: [impl Into<u16>; N]) -> Result<[Ref; N], String> {
        all_ok(ids.map(|id| self.refer(kind, id)))
    }

    /// References in slots, of which those that hold `empty` have none.
    pub(super) fn refer_unless<const N: usize>(
        self,
        empty: u8,
        kind: Kind,
        ids: [u8; N],
    ) -> Result<[Option<Ref>; N], String> {
        all_ok(ids.map(|id| (id != empty).then(|| self.refer(kind, id)).transpose()))
    }

    /// The name of the row with this one's id in another table.
    pub(super) fn name(self, kind: Kind) -> String {
        self.refer(kind, self.id).unwrap_or_default().name
    }

    /// The id of a row that must exist, in a table whose rows have no names.
    pub(super) fn index<T: Into<usize> + Copy>(self, table: &str, id: T) -> Result<T, String> {
        let (row, rows) = (id.into(), self.game.layout.anchor(table).rows);
        if row < rows { Ok(id) } else { Err(format!("it refers to row {row} of {table}, which has only {rows}")) }
    }
}

fn all_ok<T: Default, const N: usize>(results: [Result<T, String>; N]) -> Result<[T; N], String> {
    match results.iter().find_map(|result| result.as_ref().err()) {
        Some(problem) => Err(problem.clone()),
        None => Ok(results.map(Result::unwrap_or_default)),
    }
}

impl<R: Record> Row for R {
    type Game = Lufia2;
    const TABLE: &'static str = R::NAME;
    const BORROWS_NAME: bool = R::HAS_BORROWED_NAME;

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        let names = Names::new(game);
        R::slots(game)?.into_iter().map(|slot| read(&names, slot)).collect()
    }

    fn place(game: &Lufia2) -> Result<Option<Place>> {
        place_at(R::start(game)?)
    }
}

pub(super) fn place_at(address: Address) -> Result<Option<Place>> {
    Ok(Some(Place { address: address.to_string(), offset: address.offset()?.0 }))
}

pub(super) fn read<R: Record>(names: &Names, slot: Slot) -> Result<R> {
    let record = names.game.cartridge.read_with(slot.address, Site::new(names, slot));
    record.map_err(|problem| slot.damaged(R::NAME, problem))
}

/// The rows of a derived `table`: one for each stored record of which `row_for` makes one.
pub(super) fn derive<R: Record, T>(
    game: &Lufia2,
    table: &str,
    row_for: impl Fn(R, Site) -> Result<Option<T>, String>,
) -> Result<Vec<T>> {
    let names = Names::new(game);
    let row =
        |slot| row_for(read(&names, slot)?, Site::new(&names, slot)).map_err(|problem| slot.damaged(table, problem));
    R::slots(game)?.into_iter().filter_map(|slot| row(slot).transpose()).collect()
}

/// How many bytes a `T` at `slot` takes.
pub(super) fn size_of<T: for<'a> BinRead<Args<'a> = ()>>(game: &Lufia2, table: &str, slot: Slot) -> Result<usize> {
    let measure = || {
        let mut cursor = Cursor::new(game.cartridge.rest(slot.address)?);
        T::read_le(&mut cursor).map_err(|error| ReadError::of(&error, slot.address))?;
        Ok(cursor.position() as usize)
    };
    measure().map_err(|problem: ReadError| slot.damaged(table, problem))
}
