//! What a file of Tiled's says of a map, and the same as an image has it.

use std::collections::BTreeMap;

use md5::{Digest, Md5};
use serde_json::{Map, Value};

use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::graphics::Layers;
use crate::games::lufia2::graphics::overworld::Overworld;
use crate::games::lufia2::world::ZoneGrid;
use crate::table::Table;

/// A table whose rows are objects in a layer of the same name.
pub(super) struct Kind {
    pub table: &'static str,
    /// The field that tells apart those of one map.
    pub number: &'static str,
    pub has_area: bool,
    /// The fields that are an object's properties. A dot leads into a record.
    pub properties: &'static [&'static str],
    pub colour: &'static str,
}

pub(super) static KINDS: [Kind; 5] = [
    Kind {
        table: "exits",
        number: "number",
        has_area: true,
        properties: &["to", "arrival.x", "arrival.y", "facing"],
        colour: "#6ed2ff",
    },
    Kind { table: "triggers", number: "number", has_area: true, properties: &[], colour: "#e196ff" },
    Kind { table: "spots", number: "number", has_area: false, properties: &[], colour: "#6ef078" },
    Kind { table: "actors", number: "slot", has_area: false, properties: &["sprite", "behaviour"], colour: "#ffffff" },
    Kind { table: "chests", number: "slot", has_area: false, properties: &["item"], colour: "#ffdc3c" },
];

#[derive(Clone, PartialEq)]
pub(super) enum Tiles {
    Layers(Layers),
    /// The overworld's zones, row by row.
    Zones(Vec<u8>),
    /// The sea floor has nothing that can be painted.
    Fixed,
}

#[derive(Clone)]
pub(super) struct Object {
    pub kind: &'static Kind,
    /// `None` for one that is new.
    pub number: Option<u8>,
    /// Its place and size in tiles, and its properties.
    pub fields: Map<String, Value>,
    /// What to call it in the editor.
    pub label: String,
    /// Its id in the image's table, or in the file.
    pub id: u32,
}

impl Object {
    pub fn is(&self, other: &Self) -> bool {
        self.number.is_some() && (self.kind.table, self.number) == (other.kind.table, other.number)
    }

    /// Such as `actors/2`.
    pub fn key(&self) -> String {
        format!("{}/{}", self.kind.table, self.number.unwrap_or_default())
    }

    fn of(kind: &'static Kind, row: &Value) -> Option<Self> {
        row["x"].as_u64()?;
        let (mut fields, mut label) = (Map::new(), None);
        for key in ["x", "y", "width", "height"].iter().chain(kind.properties) {
            let value = key.split('.').fold(row, |value, part| &value[part]);
            label = label.or(value["name"].as_str().filter(|name| !name.is_empty()));
            if !value.is_null() {
                fields.insert((*key).to_owned(), value.get("id").unwrap_or(value).clone());
            }
        }
        let (number, id) = (Some(row[kind.number].as_u64()? as u8), row["id"].as_u64()? as u32);
        Some(Self { kind, number, fields, label: label.unwrap_or_default().to_owned(), id })
    }
}

/// The objects of all of an image's maps. Those that are nowhere are left out, as is a table that cannot be read.
pub(super) struct Objects(BTreeMap<u64, Vec<Object>>);

impl Objects {
    pub fn of(game: &Lufia2) -> Self {
        let (tables, mut by_map) = (game.tables(), BTreeMap::<_, Vec<_>>::new());
        for kind in &KINDS {
            let rows = tables.iter().find(|table| table.name() == kind.table).map(Table::rows);
            for row in rows.and_then(|rows| rows.ok()?.to_values().ok()).unwrap_or_default() {
                let map = row["map"].get("id").unwrap_or(&row["map"]).as_u64().unwrap_or_default();
                by_map.entry(map).or_default().extend(Object::of(kind, &row));
            }
        }
        Self(by_map)
    }

    pub fn on(&self, map: u16) -> &[Object] {
        self.0.get(&map.into()).map_or(&[], Vec::as_slice)
    }
}

impl Tiles {
    pub fn of(game: &Lufia2, map: u16) -> Result<Self> {
        if Overworld::of(game, map)?.is_none() {
            return game.layers(map).map(Self::Layers);
        }
        let grid = ZoneGrid::of(game)?;
        Ok(if grid.map == map { Self::Zones(grid.cells) } else { Self::Fixed })
    }

    /// Tells a map in one state from the same map in any other.
    pub fn hash_with(&self, objects: &[Object]) -> String {
        let mut hash = Md5::new();
        match self {
            Self::Layers(layers) => hash.update(layers.to_bytes()),
            Self::Zones(cells) => hash.update(cells),
            Self::Fixed => {}
        }
        objects
            .iter()
            .for_each(|object| hash.update(format!("{}{}", object.key(), Value::from(object.fields.clone()))));
        hex::encode(hash.finalize())
    }
}
