//! A table of records as edits see it.

use serde_json::{Map, Value};

use super::{Record, Site, Slot};
use crate::table::{Draft, Names, Piece, Store};
use crate::{Error, Result};

pub(super) struct Records<'a, R: Record> {
    pub game: &'a R::Game,
    pub names: &'a Names<'a>,
    pub slots: Vec<Slot>,
}

impl<R: Record> Store for Records<'_, R> {
    fn ids(&self) -> Vec<u32> {
        self.slots.iter().map(|slot| slot.id.into()).collect()
    }

    fn draft(&self, index: usize) -> Result<Box<dyn Draft + '_>> {
        let (game, slot) = (self.game, self.slots[index]);
        Ok(Box::new(Opened::<R> { record: Site::new(game, self.names, slot).read()?, game, slot }))
    }

    fn may_shrink(&self) -> bool {
        R::MAY_SHRINK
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
