//! A table of records as edits see it.

use serde_json::{Map, Value};

use super::{Record, Site, Slot};
use crate::space::Space;
use crate::table::{Draft, Names, Piece, Regrown, Store};
use crate::{Error, Result};

/// How the rows of a table of `R` get more room.
pub(crate) struct Growth<R: Record> {
    /// As [`Store::highest_id`].
    pub highest_id: fn(&R::Game) -> Option<u16>,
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

    fn highest_id(&self) -> Option<u32> {
        (R::GROWTH?.highest_id)(self.game).map(u32::from).filter(|_| !self.slots.is_empty())
    }

    fn grow(&self, rows: Vec<Regrown>, space: &mut Space) -> Result<(), String> {
        let growth = R::GROWTH.ok_or("this table cannot grow")?;
        let mut grown = Vec::new();
        for Regrown { id, source, is_copy, values } in rows {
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
