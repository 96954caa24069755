//! The doors, stairs and edges of the maps, as a table that edits can change.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Serialize;

use super::header_rows::{self, HeaderRow, Stored};
use super::{Exit, Tile, own_map};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::graphics::overworld::Overworld;
use crate::games::lufia2::maps::{self, Header, List, MAPS, NONE, StoredExit};
use crate::io::yaml;
use crate::table::finder::unknown;
use crate::table::{Fault, NewRows, Ref, Row, RowEdit, Rule, WriteBack};

/// A way out of a map, or to another part of it. Edits can add and remove rows.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MapExit {
    /// Its place among all exits, in the order of the maps.
    #[schemars(transform = Rule::Ordinal)]
    pub id: u16,
    /// The map that it is on.
    #[schemars(transform = Rule::RefTo(MAPS))]
    pub map: Ref,
    /// The number by which the map's scripts take it.
    pub number: u8,
    /// Its left edge; null if only a script takes it.
    pub x: Option<u8>,
    /// Its top edge, or null.
    pub y: Option<u8>,
    /// Tiles across, or null.
    pub width: Option<u8>,
    /// Tiles down, or null.
    pub height: Option<u8>,
    /// The map that it leads to.
    #[schemars(transform = Rule::RefTo(MAPS))]
    pub to: Ref,
    /// Where the party arrives there; null if a script decides that.
    #[serde(serialize_with = "yaml::inline_map")]
    pub arrival: Option<Tile>,
    /// Which way the party then faces; null if the number for that is not a known one.
    pub facing: Option<Facing>,
    /// Its map and number, as in `3/2`. Edits take it in place of an id.
    pub key: String,
}

/// Which way the party faces when it arrives.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Facing {
    /// To the bottom of the screen.
    Down = 0,
    /// To its left.
    Left = 2,
    /// To its top.
    Up = 4,
    /// To its right.
    Right = 6,
    /// As it did when it left.
    Kept = 15,
}

const FACINGS: [(&str, Facing); 5] = [
    ("down", Facing::Down),
    ("left", Facing::Left),
    ("up", Facing::Up),
    ("right", Facing::Right),
    ("kept", Facing::Kept),
];

impl Row for MapExit {
    type Game = Lufia2;
    const TABLE: &'static str = "exits";
    const OPTIONAL: bool = true;
    const WRITE_BACK: WriteBack<Lufia2> = WriteBack {
        keys: &["x", "y", "width", "height", "to", "arrival", "facing"],
        settle: header_rows::settle::<Self>,
        write: |game, changes, space| header_rows::write::<Self>(game, changes, space).err().unwrap_or_default(),
        respell: |_, _, values| {
            values
                .iter()
                .map(|&value| Ok(value.as_str().map_or(value.clone(), |word| word.to_lowercase().into())))
                .collect()
        },
        new_rows: Some(NewRows { required: &["map", "to", "arrival"], fixed: &["map", "number"] }),
        ..WriteBack::NONE
    };

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        game.prove(Derivation::Exits)?;
        let names = game.names();
        let row = |(id, stored): (u16, Stored)| {
            let exit = StoredExit::of(&stored.record);
            let facing = FACINGS.into_iter().map(|(_, facing)| facing).find(|&facing| facing as u8 == exit.manner >> 4);
            let Exit { number, x, y, width, height, map: to, arrival } = match Exit::of(exit, stored.map, &names) {
                Ok(exit) => exit,
                Err(problem) => return Err(Header::of(game, stored.map)?.damaged(format!("in an exit, {problem}"))),
            };
            Ok(Self {
                id,
                map: own_map(&names, stored.map),
                number,
                x,
                y,
                width,
                height,
                to,
                arrival,
                facing,
                key: stored.key(),
            })
        };
        (0..).zip(header_rows::records::<Self>(game)?).map(row).collect()
    }

    fn names(game: &Lufia2) -> Vec<Ref> {
        header_rows::ids::<Self>(game)
    }
}

impl HeaderRow for MapExit {
    const LIST: List = maps::EXITS;
    const BLANK: &'static [u8] = &[NONE, NONE, NONE, NONE, (Facing::Kept as u8) << 4, NONE, NONE, NONE];

    /// On an overworld, a number from $80 ends the list.
    fn numbers(game: &Lufia2, map: u16) -> RangeInclusive<u16> {
        if matches!(Overworld::of(game, map), Ok(Some(_))) { 0..=0x7F } else { 0..=0xFE }
    }

    fn change(game: &Lufia2, stored: &mut Stored, edit: RowEdit) -> Result<(), Fault> {
        stored.reshape(game, edit)?;
        let Stored { map, record } = stored;
        if let Some(word) = edit.get::<Option<String>>("facing") {
            let word = word.unwrap_or_default();
            let facing = FACINGS.into_iter().find(|(known, _)| *known == word);
            let (_, facing) =
                facing.ok_or_else(|| edit.fault("facing", unknown("facing", &word, &FACINGS.map(|(word, _)| word))))?;
            record[5] = (facing as u8) << 4 | record[5] & 0x0F;
        }
        if let Some(to) = edit.get::<u16>("to") {
            let stays = to == *map && matches!(Overworld::of(game, to), Ok(None));
            record[8] = if stays { NONE } else { to as u8 };
        }
        if let Some(arrival) = edit.get::<Option<Tile>>("arrival") {
            record[6..8].copy_from_slice(&arrival.map_or([NONE; 2], |tile| [tile.x, tile.y]));
        }
        match StoredExit::of(record) {
            StoredExit { arrival: Some((x, y)), map: to, .. }
                if edit.change("to").or(edit.change("arrival")).is_some() =>
            {
                game.check_inside(to.map_or(*map, u16::from), [x, y], [1, 1])
                    .map_err(|problem| edit.fault("arrival", problem))
            }
            _ => Ok(()),
        }
    }
}
