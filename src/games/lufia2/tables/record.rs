//! What the stored tables have in common: a row is a binrw record at a known address.

use std::fmt::Display;

use binrw::{BinRead, BinWrite};
use schemars::JsonSchema;
use serde::Serialize;

use super::names::{Kind, Names};
use super::slots::Slot;
use crate::games::lufia2::Lufia2;
use crate::snes::Address;
use crate::table::{Place, Ref, Row};
use crate::{Error, Result};

/// A row that is stored in the image.
pub(in crate::games::lufia2) trait Record:
    for<'a> BinRead<Args<'a> = Site<'a>> + for<'a> BinWrite<Args<'a> = ()> + Serialize + JsonSchema + Send + Sync + 'static
{
    /// The name of the table and of its anchor.
    const NAME: &'static str;

    /// Where each row is.
    fn slots(game: &Lufia2) -> Result<Vec<Slot>>;
}

/// What a record knows while it is read, besides its own bytes.
///
/// It is `pub` because it is an argument of public types' `BinRead`, but other crates cannot name it.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub(super) game: &'a Lufia2,
    pub(super) id: u16,
    pub(super) address: Address,
    names: &'a Names<'a>,
}

impl Site<'_> {
    /// A reference to a row that must exist.
    pub(super) fn refer(self, kind: Kind, id: impl Into<u16>) -> Result<Ref, String> {
        let id = id.into();
        self.names.get(kind, id).cloned().ok_or_else(|| format!("it refers to {kind} {id}, which does not exist"))
    }

    /// The id of a row that must exist, in a table whose rows have no names.
    pub(super) fn index(self, table: &str, id: u8) -> Result<u8, String> {
        let rows = self.game.layout.anchor(table).rows;
        if usize::from(id) < rows { Ok(id) } else { Err(format!("it refers to row {id} of {table}, which has {rows}")) }
    }
}

impl<R: Record> Row for R {
    type Game = Lufia2;
    const TABLE: &'static str = R::NAME;

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        let names = Names::new(game);
        R::slots(game)?.into_iter().map(|slot| read(&names, slot)).collect()
    }

    fn place(game: &Lufia2) -> Result<Option<Place>> {
        let address = game.locate(R::NAME)?;
        Ok(Some(Place { address: address.to_string(), offset: address.offset()?.0 }))
    }
}

pub(in crate::games::lufia2) fn read<R: Record>(names: &Names, slot: Slot) -> Result<R> {
    let site = Site { game: names.game, id: slot.id, address: slot.address, names };
    names.game.cartridge.read_with(slot.address, site).map_err(|problem| slot.damaged(R::NAME, problem))
}

impl Slot {
    pub(super) fn damaged(self, table: &str, problem: impl Display) -> Error {
        Error::damaged(table, self.id.into(), self.address, problem)
    }
}
