//! What is marked on the maps, and with which words.

use std::collections::{BTreeMap, BTreeSet};

use super::actors;
use super::field_monsters::FieldMonster;
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::event_script::{Cause, EventAction, Script};
use crate::games::lufia2::graphics::metatiles::EDGE;
use crate::games::lufia2::maps::{Area, Header};
use crate::games::lufia2::records::{Chest, Item};
use crate::picture::pen::Rectangle;
use crate::table::{Record, Ref};

/// A script that gives more than this, as a casino's counter does, has the rest counted.
const MOST_LINES: usize = 6;

/// Each kind has its colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Treasure,
    Exit,
    Monster,
    Boss,
    Shop,
    Person,
}

/// Something on a map. All positions are in pixels.
pub(super) struct Mark {
    pub map: u16,
    pub kind: Kind,
    /// What gets a frame, and the label beside it.
    pub area: Rectangle,
    pub label: Vec<String>,
    /// Further lines to draw, each from one point to another.
    pub lines: Vec<[[usize; 2]; 2]>,
}

impl Mark {
    pub fn new(map: u16, kind: Kind, area: Rectangle, label: Vec<String>) -> Self {
        Self { map, kind, area, label, lines: Vec::new() }
    }
}

fn tile((x, y): (u8, u8)) -> Rectangle {
    Rectangle { left: usize::from(x) * EDGE, top: usize::from(y) * EDGE, width: EDGE, height: EDGE }
}

fn tiles(area: Area) -> Rectangle {
    let pixels = |from: u8, to: u8| usize::from(to.saturating_sub(from).max(1)) * EDGE;
    Rectangle {
        width: pixels(area.left, area.right),
        height: pixels(area.top, area.bottom),
        ..tile((area.left, area.top))
    }
}

pub(super) fn chests(game: &Lufia2) -> Result<Vec<Mark>> {
    game.prove(Derivation::ChestSpots)?;
    let mark = |Chest { map, x, y, item, .. }| Some(Mark::new(map, Kind::Treasure, tile(x.zip(y)?), vec![item.name]));
    Ok(game.chests()?.into_iter().filter_map(mark).collect())
}

pub(super) fn monsters(game: &Lufia2) -> Result<Vec<Mark>> {
    let mark = |FieldMonster { map, x, y, monsters, .. }| {
        Some(Mark::new(map.id, Kind::Monster, tile(x.zip(y)?), Ref::distinct_names(&monsters)))
    };
    Ok(game.field_monsters()?.into_iter().filter_map(mark).collect())
}

/// Those whom the set-up script places, each with the number by which scripts know them.
pub(super) fn people(game: &Lufia2) -> Result<Vec<Mark>> {
    let (events, mut marks) = (game.proved_events(Derivation::FieldMonsters)?, Vec::new());
    for map in 0..game.map_count() as u16 {
        let placed = actors::placings(game, events, map).into_iter().filter(|placing| !placing.is_monster);
        for actor in BTreeSet::from_iter(placed.map(|placing| placing.actor)) {
            let place = Header::of(game, map)?.actor(actor)?;
            marks.extend(place.map(|place| Mark::new(map, Kind::Person, tile(place), vec![actor.to_string()])));
        }
    }
    Ok(marks)
}

/// An exit to another map says which. One within its map gets a line to where it comes out.
/// There are none if the image has changed the code that takes them.
pub(super) fn exits(game: &Lufia2, map: u16) -> Result<Vec<Mark>> {
    if game.prove(Derivation::Exits).is_err() {
        return Ok(Vec::new());
    }
    let labels = game.map_labels();
    let mut marks = Vec::new();
    for exit in Header::of(game, map)?.exits()? {
        let Some(area) = exit.area.map(tiles) else { continue };
        let mut mark = Mark::new(map, Kind::Exit, area, Vec::new());
        match (exit.map.map(usize::from).filter(|&other| other != usize::from(map)), exit.arrival) {
            (Some(other), _) => mark.label.extend(labels.get(other).map(|label| format!("to {label}"))),
            (None, Some(arrival)) => mark.lines.push([area.centre(), tile(arrival).centre()]),
            (None, None) => {}
        }
        marks.push(mark);
    }
    Ok(marks)
}

/// What talking to an actor or stepping on a trigger can open, give or start.
pub(super) fn events(game: &Lufia2) -> Result<Vec<Mark>> {
    for derivation in [Derivation::Shops, Derivation::Inns, Derivation::Gifts, Derivation::SetBattles] {
        game.prove(derivation)?;
    }
    let (events, names, bosses) = (game.events()?, game.names(), game.boss_formations()?);
    let mut labels: BTreeMap<(u16, Kind), Vec<String>> = BTreeMap::new();
    for occurrence in &events.occurrences {
        let (kind, mut lines) = match occurrence.action {
            EventAction::Shop(shop) => (Kind::Shop, vec![format!("shop {shop}")]),
            EventAction::Inn { price: 1.. } => (Kind::Shop, vec!["inn".to_owned()]),
            EventAction::Gift { item, .. } => {
                (Kind::Treasure, Vec::from_iter(names.get(Item::NAME, item).map(|item| format!("gift: {}", item.name))))
            }
            EventAction::Boss(id) => (
                Kind::Boss,
                Ref::distinct_names(bosses.get(usize::from(id)).into_iter().flat_map(|it| &it.slots).flatten()),
            ),
            _ => continue,
        };
        let label = labels.entry((occurrence.script, kind)).or_default();
        lines.retain(|line| !label.contains(line));
        label.extend(lines);
    }
    let mut marks = Vec::new();
    for ((script, kind), mut label) in labels {
        if label.len() > MOST_LINES {
            let rest = label.split_off(MOST_LINES - 1);
            label.push(format!("and {} more", rest.len()));
        }
        let script = &events.scripts[usize::from(script)];
        marks.extend(start_of(game, script)?.map(|area| Mark::new(script.map, kind, area, label)));
    }
    Ok(marks)
}

/// Where a script is started, if that is one place.
fn start_of(game: &Lufia2, script: &Script) -> Result<Option<Rectangle>> {
    Ok(match (script.cause, script.number) {
        (Cause::Talk, Some(actor)) => Header::of(game, script.map)?.actor(actor)?.map(tile),
        (Cause::Trigger, Some(number)) => Header::of(game, script.map)?.trigger(number)?.map(tiles),
        _ => None,
    })
}
