//! A table of a spec, as the table layer reads any table.

use serde::ser::{Error as _, SerializeMap};
use serde::{Serialize, Serializer};

use super::game::{Opened, SpecGame};
use super::layout::{Layout, NAME, TableLayout};
use super::number::{Notation, Number};
use super::placing::{Placed, Placement, Trouble};
use super::read::{self, Content, Found, Reach};
use super::store::SpecStore;
use crate::table::{Description, Names, Place, Reader, Ref, Rows, Store};
use crate::{Error, Result};

/// One table of one image.
#[derive(Clone)]
pub(super) struct SpecTable {
    pub game: SpecGame,
    pub index: usize,
}

impl Opened {
    /// The entry of `row` in its table: its record, or the pointer to that. The reader has counted what it holds.
    fn read(&self, table: usize, row: Placed, reach: Reach) -> Result<(Found<'_>, read::Reader<'_>), Trouble> {
        let (placement, part) = (self.placement(table)?, &self.layouts()[table].parts[row.part as usize]);
        let start = placement.parts[row.part as usize];
        let mut reader = read::Reader::new(self, reach, row.id, &placement.arrays);
        match reader.entry(part, start, row.entry) {
            Ok(found) => Ok((found, reader)),
            Err(flaw) => Err(Trouble {
                row: row.id as usize,
                line: part.line,
                address: part.start.map(|_| start.address_of(row.offset, self.cartridge.mapping())),
                problem: flaw.to_string(),
            }),
        }
    }

    /// Each row's id, with its label or the text of its field `name`.
    pub fn names(&self, table: usize) -> &[Ref] {
        let layout = &self.layouts()[table];
        let stored_name = |row: Placed| {
            layout.name_field()?;
            let (entry, reader) = self.read(table, row, Reach::Name).ok()?;
            // Reading the whole table counts these bytes too, so only what a pointer or a long text adds is counted.
            self.spend(if layout.is_fixed() { 0 } else { reader.bytes }).ok()?;
            let (_, name) = entry.followed().fields().find(|(field, _)| field.name == NAME)?;
            if let Content::Text(name) = &name.followed().content { Some(name.clone()) } else { None }
        };
        let named = |&row: &Placed| {
            let name =
                layout.labels.get(&row.id).cloned().or_else(|| self.spend(0).ok().and_then(|()| stored_name(row)));
            Some(Ref::new(row.id.try_into().ok()?, name.unwrap_or_default()))
        };
        let rows = self.placement(table).map_or(&[][..], |placement| &placement.rows);
        self.tables[table].names.get_or_init(|| rows.iter().map_while(named).collect())
    }
}

impl SpecTable {
    pub fn layout(&self) -> &TableLayout {
        &self.game.0.layouts()[self.index]
    }

    pub fn placement(&self) -> Result<&Placement> {
        self.check_described()?;
        self.game.0.placement(self.index).map_err(|trouble| trouble.in_table(self.layout()))
    }

    /// The entry of `row`: its record, or the pointer to that.
    pub fn read(&self, row: Placed, reach: Reach) -> Result<Found<'_>> {
        let read = self.game.0.read(self.index, row, reach);
        read.map(|(found, _)| found).map_err(|trouble| trouble.in_table(self.layout()))
    }

    /// Reads every row once, to see that it is sound and within the limits. Gives how many values they have.
    pub fn survey(&self) -> Result<u64> {
        let (game, layout) = (&*self.game.0, self.layout());
        let values_of = |&row: &Placed| {
            let (_, reader) = game.read(self.index, row, Reach::Text)?;
            // The spec's own limits have counted a table of fixed size already.
            let spent = game.spend(if layout.is_fixed() { 0 } else { reader.bytes.max(reader.values) });
            spent.map_err(|problem| Trouble { row: row.id as usize, line: layout.line, address: None, problem })?;
            Ok(reader.values)
        };
        let survey = || game.placement(self.index)?.rows.iter().map(values_of).sum();
        game.tables[self.index].values.get_or_init(survey).clone().map_err(|trouble| trouble.in_table(layout))
    }

    /// A table that the spec leaves out for this release is not damaged.
    fn check_described(&self) -> Result<()> {
        if self.game.0.lacks(self.index) {
            let cause = format!("the spec does not describe it for the release {}", self.game.0.release().key);
            return Err(Error::invalid("table", self.layout().name, cause));
        }
        Ok(())
    }

    /// The rows, once it is known that each can be read.
    pub fn sound_rows(&self) -> Result<&[Placed]> {
        self.check_described()?;
        let may_fail = |layout: &Layout| {
            matches!(layout, Layout::Number(Number { target: Some(_), .. } | Number { notation: Notation::Bcd, .. }))
        };
        if !self.layout().is_fixed() || self.layout().row.has(&may_fail) {
            self.survey()?;
        }
        Ok(&self.placement()?.rows)
    }
}

impl Reader for SpecTable {
    fn description(&self) -> Description {
        Description::Given(self.layout().shape.clone())
    }

    fn rows(&self) -> Result<Rows> {
        let rows = self.sound_rows()?.iter().map(|&row| LazyRow { table: self.clone(), row });
        Ok(Rows::new(self.description(), rows.collect()))
    }

    fn place(&self) -> Result<Option<Place>> {
        let placement = self.placement()?;
        let own = self.layout().parts[0].start.map(|_| placement.parts[0]);
        let start = own.or_else(|| placement.arrays.iter().flatten().map(|entries| entries.start).next());
        Ok(start.map(|start| Place { address: start.address.to_string(), offset: start.offset }))
    }

    fn names(&self) -> Vec<Ref> {
        self.game.0.names(self.index).to_vec()
    }

    fn store<'a>(&'a self, _: &'a Names<'a>) -> Result<Option<Box<dyn Store + 'a>>> {
        Ok(Some(Box::new(SpecStore::of(self)?)))
    }

    fn is_optional(&self) -> bool {
        self.game.0.lacks(self.index)
    }
}

/// A row that is decoded only as it is written out, so that a long table takes little memory.
struct LazyRow {
    table: SpecTable,
    row: Placed,
}

impl Serialize for LazyRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = self.table.read(self.row, Reach::Text).map_err(S::Error::custom)?;
        Row { layout: self.table.layout(), id: self.row.id, entry: &entry }.serialize(serializer)
    }
}

/// A row as it is exported.
pub(super) struct Row<'a> {
    pub layout: &'a TableLayout,
    pub id: u32,
    pub entry: &'a Found<'a>,
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.layout.shape.fields().len()))?;
        map.serialize_entry("id", &self.id)?;
        if !self.layout.labels.is_empty() {
            map.serialize_entry(NAME, self.layout.labels.get(&self.id).map_or("", String::as_str))?;
        }
        self.entry.followed().serialize_fields(&mut map)?;
        map.end()
    }
}
