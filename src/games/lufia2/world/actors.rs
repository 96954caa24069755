//! The people and the monsters on the fixed maps.
//!
//! An actor is three things: a place in its map's header, a line in the set-up script, and perhaps a script of its own.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::header_rows::{self, HeaderRow, Stored};
use super::write::{ScriptWriter, respell_listings};
use super::{Cause, Message, own_map};
use crate::Result;
use crate::asm::split_label;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::event_script::{EVENT_SCRIPTS, Events};
use crate::games::lufia2::maps::{self, Area, FIRST_MAP_ACTOR, List, MAPS};
use crate::games::lufia2::records::Listing;
use crate::io::yaml;
use crate::snes::free_space::Space;
use crate::table::{Change, Fault, NewRows, Ref, Row, RowEdit, Rule, WriteBack};

/// A person or a monster on a fixed map. Edits can add and remove rows.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Actor {
    /// Its place among all actors, in the order of the maps.
    #[schemars(transform = Rule::Ordinal)]
    pub id: u16,
    /// The map that it is on.
    #[schemars(transform = Rule::RefTo(MAPS))]
    pub map: Ref,
    /// Its number there. Scripts know it as this plus 79.
    pub slot: u8,
    /// Where it starts, in tiles from the left; null if it is nowhere.
    pub x: Option<u8>,
    /// Tiles from the top, or null.
    pub y: Option<u8>,
    /// Its field sprite, as the set-up script first places it. Null if that never does, as for someone who is sent here.
    #[schemars(transform = Rule::AtMost(250))]
    pub sprite: Option<u8>,
    /// How it moves: 0 wanders within its range, and 5 and 9 stand still.
    pub behaviour: u8,
    /// Where it may wander. It follows when the actor is moved.
    #[serde(serialize_with = "yaml::inline_map")]
    pub range: Range,
    /// What talking to it does, or null.
    #[schemars(transform = Rule::Script)]
    pub script: Option<Listing>,
    /// Its map and slot, as in `3/2`. Edits take it in place of an id.
    pub key: String,
}

/// The tiles within which an actor wanders.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Range {
    /// Its left edge.
    pub x: u8,
    /// Its top edge.
    pub y: u8,
    /// Tiles across.
    pub width: u8,
    /// Tiles down.
    pub height: u8,
}

impl Range {
    fn of(record: &[u8]) -> Self {
        let area = Area::of(&record[3..]);
        Self { x: area.left, y: area.top, width: area.size()[0], height: area.size()[1] }
    }
}

/// The number by which scripts know the actor in a slot.
fn number_of(slot: u8) -> u8 {
    slot.wrapping_add(FIRST_MAP_ACTOR - 1)
}

/// A line of a set-up script that places an actor.
pub(super) struct Placing {
    line: usize,
    pub actor: u8,
    pub sprite: u8,
    pub is_monster: bool,
}

pub(super) fn placings(game: &Lufia2, events: &Events, map: u16) -> Vec<Placing> {
    let setup = events.find(map, Cause::Setup, None).map(|id| events.scripts[id].steps(game.image()));
    let steps =
        setup.iter().flatten().enumerate().filter(|(_, step)| matches!(step.mnemonic, "place_actor" | "place_monster"));
    steps
        .map(|(line, step)| Placing {
            line,
            actor: step.operands[0].1 as u8,
            sprite: step.operands[1].1 as u8,
            is_monster: step.mnemonic == "place_monster",
        })
        .collect()
}

impl Row for Actor {
    type Game = Lufia2;
    const TABLE: &'static str = "actors";
    const OPTIONAL: bool = true;
    const WRITE_BACK: WriteBack<Lufia2> = WriteBack {
        keys: &["x", "y", "sprite", "behaviour", "range", "script"],
        settle: |game, changes| {
            changes.extend(following_ranges(game, changes));
            changes.sort_by_key(|change| change.id);
            header_rows::settle::<Self>(game, changes)
        },
        write,
        respell: respell_listings,
        follows: &[EVENT_SCRIPTS, Message::TABLE],
        new_rows: Some(NewRows { required: &["map", "x", "y", "sprite"], fixed: &["map", "slot"] }),
        ..WriteBack::NONE
    };

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        let (events, printer, names) = (game.proved_events(Derivation::FieldMonsters)?, game.printer()?, game.names());
        let mut actors = Vec::new();
        for on_map in header_rows::records::<Self>(game)?.chunk_by(|one, other| one.map == other.map) {
            let placings = placings(game, events, on_map[0].map);
            for stored @ Stored { map, record } in on_map {
                let ((x, y), number) = (maps::place(&record[1..]).unzip(), number_of(record[0]));
                actors.push(Self {
                    id: actors.len() as u16,
                    map: own_map(&names, *map),
                    slot: record[0],
                    x,
                    y,
                    sprite: placings.iter().find(|placing| placing.actor == number).map(|placing| placing.sprite),
                    behaviour: record[7],
                    range: Range::of(record),
                    script: header_rows::listing(events, printer, &names, (*map, Cause::Talk, number))?,
                    key: stored.key(),
                });
            }
        }
        Ok(actors)
    }

    fn names(game: &Lufia2) -> Vec<Ref> {
        header_rows::ids::<Self>(game)
    }
}

impl HeaderRow for Actor {
    const LIST: List = maps::ACTORS;
    const NUMBER: &'static str = "slot";
    const BLANK: &'static [u8] = &[0; 7];

    /// The game shows 32 actors at once, and no known map has a later slot.
    fn numbers(_: &Lufia2, _: u16) -> RangeInclusive<u16> {
        1..=32
    }

    fn reserved(game: &Lufia2, map: u16) -> Vec<u16> {
        let Ok(events) = game.events() else { return Vec::new() };
        let talks = events
            .of_map(map)
            .filter(|(_, script)| script.cause == Cause::Talk)
            .filter_map(|(_, script)| script.number);
        let numbers = talks.chain(placings(game, events, map).into_iter().map(|placing| placing.actor));
        numbers.filter_map(|number| number.checked_sub(number_of(0))).map(u16::from).collect()
    }

    fn change(game: &Lufia2, stored: &mut Stored, edit: RowEdit) -> Result<(), Fault> {
        stored.move_to(game, edit)?;
        if let Some(Range { x, y, width, height }) = edit.get("range") {
            let far = x.checked_add(width).zip(y.checked_add(height));
            let (right, bottom) = far.ok_or_else(|| edit.fault("range", "it reaches past tile 255"))?;
            stored.record[3..7].copy_from_slice(&[x, y, right, bottom]);
        }
        stored.record[7] = edit.get("behaviour").unwrap_or(stored.record[7]);
        Ok(())
    }
}

/// A range for each actor that is put somewhere without one: its old range moved along with it, or else its own tile.
fn following_ranges(game: &Lufia2, changes: &[Change]) -> Vec<Change> {
    let records = header_rows::records::<Actor>(game).unwrap_or_default();
    let range_for = |edit: RowEdit| {
        let old = records.get(edit.id() as usize).filter(|_| !edit.is_new()).map(|stored| &stored.record);
        let from = old.and_then(|record| maps::place(&record[1..]));
        let (x, y) =
            (edit.get("x").unwrap_or(from.map(|from| from.0))?, edit.get("y").unwrap_or(from.map(|from| from.1))?);
        let mut range = Range { x, y, width: 1, height: 1 };
        if let Some((old, (old_x, old_y))) = old.map(|record| Range::of(record)).zip(from) {
            let shifted = |start: u8, length: u8, from: u8, to: u8| {
                (i16::from(start) + i16::from(to) - i16::from(from)).clamp(0, (u8::MAX - length).into()) as u8
            };
            range = Range { x: shifted(old.x, old.width, old_x, x), y: shifted(old.y, old.height, old_y, y), ..old };
        }
        Some(edit.also("range", json!(range)))
    };
    let is_moved = |edit: &RowEdit| edit.change("range").is_none() && edit.change("x").or(edit.change("y")).is_some();
    RowEdit::all(changes).filter(is_moved).filter_map(range_for).collect()
}

fn write(game: &Lufia2, changes: &[Change], space: &mut Space) -> Vec<Fault> {
    let edited = match header_rows::write::<Actor>(game, changes, space) {
        Ok(edited) => edited,
        Err(faults) => return faults,
    };
    ScriptWriter::run(game, changes, space, |writer| {
        let mut sprites: BTreeMap<u16, (&Change, Vec<_>)> = BTreeMap::new();
        for &(edit, ref stored) in &edited {
            let (number, removal) = (number_of(stored.number()), edit.is_removed().then(|| &edit.0[0]));
            if let Some(change) = edit.change("script").or(removal) {
                writer.set_numbered(
                    change,
                    (stored.map, Cause::Talk, number),
                    if edit.is_removed() { &Value::Null } else { &change.new },
                );
            }
            if let Some(change) = edit.change("sprite").or(removal) {
                sprites
                    .entry(stored.map)
                    .or_insert((change, Vec::new()))
                    .1
                    .push((number, edit.get("sprite").flatten()));
            }
        }
        for (map, (change, sprites)) in sprites {
            let events = writer.rewriter.events;
            let id = events.find(map, Cause::Setup, None).expect("every map has a set-up script");
            match events.scripts[id].listing(id, writer.rewriter.printer, &writer.names) {
                Ok(old) => {
                    let new = with_sprites(old.clone(), &placings(game, events, map), &sprites);
                    if new != old {
                        writer.set(change, id, &new.into());
                    }
                }
                Err(error) => writer.faults.push(change.fault(error)),
            }
        }
    })
}

/// A set-up script in which each of some actors has another sprite, or with `None` is never placed.
fn with_sprites(mut listing: Listing, placings: &[Placing], sprites: &[(u8, Option<u8>)]) -> Listing {
    let mut added = Vec::new();
    for &(actor, sprite) in sprites {
        let own = Vec::from_iter(placings.iter().filter(|placing| placing.actor == actor));
        added.extend(sprite.filter(|_| own.is_empty()).map(|sprite| format!("place_actor {actor} {sprite}")));
        for placing in &own {
            let line = &mut listing[placing.line];
            *line = match sprite {
                // Where the story gives it another look, it keeps that.
                Some(_) if placing.sprite != own[0].sprite => continue,
                Some(sprite) => line.replace(&format!("sprite={}", placing.sprite), &format!("sprite={sprite}")),
                None => {
                    let label = split_label(line).0.map(|label| format!("{label}: "));
                    label.into_iter().chain(line.split_once(" then ").map(|(_, next)| format!("jump {next}"))).collect()
                }
            };
        }
    }
    // Only a script's start is sure to be run.
    [added, listing].concat()
}
