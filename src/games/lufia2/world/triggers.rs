//! The places on a map that scripts go by: the areas that start one, and the spots that one can name.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::header_rows::{self, HeaderRow, Stored};
use super::write::{ScriptWriter, respell_listings};
use super::{Cause, Message, own_map};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::event_script::EVENT_SCRIPTS;
use crate::games::lufia2::maps::{self, Area, List, MAPS, NONE};
use crate::games::lufia2::records::Listing;
use crate::snes::free_space::Space;
use crate::table::{Change, Fault, NewRows, Ref, Row, RowEdit, Rule, WriteBack};

/// An area that starts a script when the party steps into it. Edits can add and remove rows.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Trigger {
    /// Its place among all triggers, in the order of the maps.
    #[schemars(transform = Rule::Ordinal)]
    pub id: u16,
    /// The map that it is on.
    #[schemars(transform = Rule::RefTo(MAPS))]
    pub map: Ref,
    /// Its number there, which is also its script's.
    pub number: u8,
    /// Its left edge.
    pub x: u8,
    /// Its top edge.
    pub y: u8,
    /// Tiles across.
    pub width: u8,
    /// Tiles down.
    pub height: u8,
    /// What it does, or null.
    #[schemars(transform = Rule::Script)]
    pub script: Option<Listing>,
    /// Its map and number, as in `3/2`. Edits take it in place of an id.
    pub key: String,
}

impl Row for Trigger {
    type Game = Lufia2;
    const TABLE: &'static str = "triggers";
    const OPTIONAL: bool = true;
    const WRITE_BACK: WriteBack<Lufia2> = WriteBack {
        keys: &["x", "y", "width", "height", "script"],
        settle: header_rows::settle::<Self>,
        write,
        respell: respell_listings,
        follows: &[EVENT_SCRIPTS, Message::TABLE],
        new_rows: Some(NewRows { required: &["map", "x", "y"], fixed: &["map", "number"] }),
        ..WriteBack::NONE
    };

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        let (events, printer, names) = (game.proved_events(Derivation::FieldMonsters)?, game.printer()?, game.names());
        let row = |(id, stored): (u16, Stored)| {
            let (area, number) = (Area::of(&stored.record[1..]), stored.number());
            let script = header_rows::listing(events, printer, &names, (stored.map, Cause::Trigger, number))?;
            let [width, height] = area.size();
            Ok(Self {
                id,
                map: own_map(&names, stored.map),
                number,
                x: area.left,
                y: area.top,
                width,
                height,
                script,
                key: stored.key(),
            })
        };
        (0..).zip(header_rows::records::<Self>(game)?).map(row).collect()
    }

    fn names(game: &Lufia2) -> Vec<Ref> {
        header_rows::ids::<Self>(game)
    }
}

impl HeaderRow for Trigger {
    const LIST: List = maps::TRIGGERS;
    const BLANK: &'static [u8] = &[NONE; 4];

    fn numbers(_: &Lufia2, _: u16) -> RangeInclusive<u16> {
        1..=0xFE
    }

    fn reserved(game: &Lufia2, map: u16) -> Vec<u16> {
        let scripts = game.events().into_iter().flat_map(|events| events.of_map(map));
        scripts
            .filter(|(_, script)| script.cause == Cause::Trigger)
            .filter_map(|(_, script)| script.number.map(u16::from))
            .collect()
    }

    fn change(game: &Lufia2, stored: &mut Stored, edit: RowEdit) -> Result<(), Fault> {
        stored.reshape(game, edit)
    }
}

fn write(game: &Lufia2, changes: &[Change], space: &mut Space) -> Vec<Fault> {
    let edited = match header_rows::write::<Trigger>(game, changes, space) {
        Ok(edited) => edited,
        Err(faults) => return faults,
    };
    ScriptWriter::run(game, changes, space, |writer| {
        for (edit, stored) in edited {
            let start = (stored.map, Cause::Trigger, stored.number());
            match edit.change("script") {
                Some(change) => writer.set_numbered(change, start, &change.new),
                None if edit.is_removed() => writer.set_numbered(&edit.0[0], start, &Value::Null),
                None => {}
            }
        }
    })
}

/// A tile that `warp` and `put` can name. Edits can add and remove rows.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Spot {
    /// Its place among all spots, in the order of the maps.
    #[schemars(transform = Rule::Ordinal)]
    pub id: u16,
    /// The map that it is on.
    #[schemars(transform = Rule::RefTo(MAPS))]
    pub map: Ref,
    /// The number by which scripts name it.
    pub number: u8,
    /// Tiles from the left; null if it is nowhere.
    pub x: Option<u8>,
    /// Tiles from the top, or null.
    pub y: Option<u8>,
    /// Its map and number, as in `3/2`. Edits take it in place of an id.
    pub key: String,
}

impl Row for Spot {
    type Game = Lufia2;
    const TABLE: &'static str = "spots";
    const OPTIONAL: bool = true;
    const WRITE_BACK: WriteBack<Lufia2> = WriteBack {
        keys: &["x", "y"],
        settle: header_rows::settle::<Self>,
        write: |game, changes, space| header_rows::write::<Self>(game, changes, space).err().unwrap_or_default(),
        new_rows: Some(NewRows { required: &["map", "x", "y"], fixed: &["map", "number"] }),
        ..WriteBack::NONE
    };

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        game.prove(Derivation::FieldMonsters)?;
        let names = game.names();
        let row = |(id, stored): (u16, Stored)| {
            let (x, y) = maps::place(&stored.record[1..]).unzip();
            Self { id, map: own_map(&names, stored.map), number: stored.number(), x, y, key: stored.key() }
        };
        Ok((0..).zip(header_rows::records::<Self>(game)?).map(row).collect())
    }

    fn names(game: &Lufia2) -> Vec<Ref> {
        header_rows::ids::<Self>(game)
    }
}

impl HeaderRow for Spot {
    const LIST: List = maps::SPOTS;
    const BLANK: &'static [u8] = &[NONE; 2];

    fn numbers(_: &Lufia2, _: u16) -> RangeInclusive<u16> {
        1..=0xFE
    }

    fn change(game: &Lufia2, stored: &mut Stored, edit: RowEdit) -> Result<(), Fault> {
        stored.move_to(game, edit)
    }
}
