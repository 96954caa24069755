//! Built-in stored tables: a row is a binrw record, at an address that the cartridge's own code gives.

pub(crate) mod slots;

mod anchor;
mod assign;
mod site;
mod stored;

use binrw::{BinRead, BinWrite};
use schemars::JsonSchema;
use serde::Serialize;

pub(crate) use anchor::{Anchor, Anchored};
pub(crate) use assign::{Assign, bits_named};
pub(crate) use site::Site;
pub(crate) use slots::Slot;
pub(crate) use stored::{Grown, Growth};

use super::{Names, Piece, Place, Ref, Row, Store, WriteBack};
use crate::Result;
use crate::snes::Address;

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
        Ok(Some(Box::new(stored::Records::<R> { game, names, slots: R::slots(game)? })))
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
