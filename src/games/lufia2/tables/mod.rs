//! The gameplay tables, a file to each.

use schemars::JsonSchema;
use serde::Serialize;

use super::Lufia2;
use crate::table::{Place, Row, Table};
use crate::{Error, Result};

pub(super) fn all(game: &Lufia2) -> Vec<Table<'_>> {
    vec![Table::of::<CaveFormation>(game)]
}

/// One entry of the cave's table, from which a floor picks one of six.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CaveFormation {
    /// The entry's index: twice (floor - 1), plus the roll.
    pub id: u16,
    /// A formation's id, not a monster's.
    pub formation: u8,
}

impl Row for CaveFormation {
    type Game = Lufia2;
    const TABLE: &'static str = "cave_formations";

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        let address = game.locate(Self::TABLE)?;
        let entries = game.cartridge.bytes(address, game.layout.anchor(Self::TABLE).rows);
        let entries = entries.map_err(|problem| Error::damaged(Self::TABLE, 0, address, problem))?;
        Ok((0..).zip(entries).map(|(id, &formation)| Self { id, formation }).collect())
    }

    fn place(game: &Lufia2) -> Result<Option<Place>> {
        let address = game.locate(Self::TABLE)?;
        Ok(Some(Place { address: address.to_string(), offset: address.offset()?.0 }))
    }
}
