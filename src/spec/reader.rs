//! A table of a spec, as the table layer reads any table.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::game::SpecGame;
use super::layout::{FieldLayout, Kind, TableLayout};
use super::placing::{Misplaced, Placed};
use super::store::SpecStore;
use crate::io::yaml;
use crate::snes::Offset;
use crate::table::{Description, Names, Place, Reader, Ref, Rows, Store};
use crate::{Error, Result};

/// One table of one image.
#[derive(Clone)]
pub(super) struct SpecTable {
    pub game: SpecGame,
    pub index: usize,
}

impl SpecTable {
    pub fn layout(&self) -> &TableLayout {
        &self.game.layouts()[self.index]
    }

    pub fn placed(&self) -> Result<Vec<Placed>> {
        self.layout().rows_in(self.game.cartridge()).map_err(|misplaced| self.misplaced(misplaced))
    }

    /// The bytes of a row, up to the end of its last field.
    pub fn record(&self, row: Placed) -> &[u8] {
        &self.game.image()[row.offset..][..self.layout().extent()]
    }

    /// Each row's id, with the text of its field `name` if it has one.
    pub fn read_names(&self) -> Vec<Ref> {
        let field = self.layout().name_field();
        let name_in = |record: &[u8]| field.map(|(field, text)| text.read(&record[field.bytes()])).unwrap_or_default();
        let named = |row: Placed| Some(Ref::new(row.id.try_into().ok()?, name_in(self.record(row))));
        self.placed().unwrap_or_default().into_iter().map_while(named).collect()
    }

    /// Checks that each id in a field with `ref` is that of a row.
    fn check_refs(&self, field: &FieldLayout, rows: &[Placed]) -> Result<()> {
        let Kind::Number { integer, none, target: Some(target) } = &field.kind else { return Ok(()) };
        for &row in rows {
            let mut ids = self.record(row)[field.bytes()].chunks(field.size).map(|bytes| integer.read(bytes));
            if let Some(id) = ids.find(|&id| Some(id) != *none && self.game.row_of(*target, id).is_none()) {
                // The fault may be that the other table cannot be found at all.
                Self { index: target.index, ..self.clone() }.placed()?;
                let address = self.game.cartridge().mapping().address(Offset(row.offset));
                let problem = format!(
                    "field {} is {id}, and {} has no such row; if that stands for nothing, add `none: {id}` on line {} \
                     of the spec",
                    field.name, target.name, field.line
                );
                let place = address.map_or_else(|_| Offset(row.offset).to_string(), |address| address.to_string());
                return Err(Error::damaged(self.layout().name, row.id as usize, place, problem));
            }
        }
        Ok(())
    }

    fn misplaced(&self, Misplaced { row, problem }: Misplaced) -> Error {
        Error::damaged(self.layout().name, row, format!("line {} of the spec", self.layout().line), problem)
    }
}

impl Reader for SpecTable {
    fn description(&self) -> Description {
        Description::Given(self.layout().shape.clone())
    }

    fn rows(&self) -> Result<Rows> {
        let rows = self.placed()?;
        self.layout().fields.iter().try_for_each(|field| self.check_refs(field, &rows))?;
        Ok(Rows::new(self.description(), rows.into_iter().map(|row| LazyRow { table: self.clone(), row }).collect()))
    }

    fn place(&self) -> Result<Option<Place>> {
        self.layout().place(self.game.cartridge()).map(Some).map_err(|misplaced| self.misplaced(misplaced))
    }

    fn names(&self) -> Vec<Ref> {
        self.read_names()
    }

    fn store<'a>(&'a self, _: &'a Names<'a>) -> Result<Option<Box<dyn Store + 'a>>> {
        Ok(Some(Box::new(SpecStore::of(self)?)))
    }
}

/// A row that is decoded only as it is written out, so that a long table takes little memory.
struct LazyRow {
    table: SpecTable,
    row: Placed,
}

impl Serialize for LazyRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Decoded { table: &self.table, id: self.row.id, record: self.table.record(self.row) }.serialize(serializer)
    }
}

/// A row's bytes, which serialise as its fields.
pub(super) struct Decoded<'a> {
    pub table: &'a SpecTable,
    pub id: u32,
    pub record: &'a [u8],
}

/// What one field holds.
#[derive(Serialize)]
#[serde(untagged)]
enum Datum<'a> {
    Number(Option<i64>),
    Ref(Option<&'a Ref>),
    Text(String),
    Flag(&'a str),
    List(#[serde(serialize_with = "yaml::inline_list")] Vec<Datum<'a>>),
}

impl<'a> Decoded<'a> {
    fn datum(&self, kind: &'a Kind, bytes: &[u8]) -> Datum<'a> {
        match kind {
            Kind::Number { integer, none, target } => {
                let number = Some(integer.read(bytes)).filter(|&number| Some(number) != *none);
                match target {
                    Some(target) => Datum::Ref(number.and_then(|id| self.table.game.row_of(*target, id))),
                    None => Datum::Number(number),
                }
            }
            Kind::Text(text) => Datum::Text(text.read(bytes)),
            Kind::Bytes => Datum::Text(hex::encode(bytes)),
            Kind::Flags(names) => {
                let set = names.iter().enumerate().filter(|(bit, _)| bytes[bit / 8] >> (bit % 8) & 1 == 1);
                Datum::List(set.map(|(_, name)| Datum::Flag(name)).collect())
            }
        }
    }
}

impl Serialize for Decoded<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = &self.table.layout().fields;
        let mut map = serializer.serialize_map(Some(1 + fields.len()))?;
        map.serialize_entry("id", &self.id)?;
        for field in fields {
            let bytes = &self.record[field.bytes()];
            let datum = match field.count {
                Some(_) => Datum::List(bytes.chunks(field.size).map(|bytes| self.datum(&field.kind, bytes)).collect()),
                None => self.datum(&field.kind, bytes),
            };
            map.serialize_entry(&field.name, &datum)?;
        }
        map.end()
    }
}
