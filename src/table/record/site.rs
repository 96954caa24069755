//! What a record knows while it is read, besides its own bytes.

use super::{Anchored, Record, Slot};
use crate::snes::Address;
use crate::table::{Names, Ref};
use crate::{Error, Result};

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
        let id = id.into();
        let missing = || format!("it refers to {} {id}, which does not exist", Names::noun(table));
        self.names.get(table, id).cloned().ok_or_else(missing)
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
