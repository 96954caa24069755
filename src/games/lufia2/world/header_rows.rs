//! What the tables of actors, exits, triggers and spots share. Each row is a record in a list of a map's header.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::event_script::{Cause, Events, Printer};
use crate::games::lufia2::maps::{Area, Header, List, NONE, free_number};
use crate::games::lufia2::records::Listing;
use crate::snes::free_space::Space;
use crate::table::{Change, Fault, KEY, Names, Ref, Row, RowEdit};

pub(super) trait HeaderRow: Row<Game = Lufia2> {
    const LIST: List;
    /// The key of the number by which its map knows it.
    const NUMBER: &'static str = "number";
    /// What a new row's record starts as.
    const BLANK: &'static [u8];

    /// The numbers that a new row on `map` may be given.
    fn numbers(game: &Lufia2, map: u16) -> RangeInclusive<u16>;

    /// Any of those that the map's scripts use, though its list lacks them.
    fn reserved(_game: &Lufia2, _map: u16) -> Vec<u16> {
        Vec::new()
    }

    /// Makes the changes of `edit` that the record holds.
    fn change(game: &Lufia2, stored: &mut Stored, edit: RowEdit) -> Result<(), Fault>;
}

/// One record, and the map whose header has it.
#[derive(Clone)]
pub(super) struct Stored {
    pub map: u16,
    pub record: Vec<u8>,
}

impl Stored {
    pub fn number(&self) -> u8 {
        self.record[0]
    }

    pub fn key(&self) -> String {
        format!("{}/{}", self.map, self.number())
    }

    /// Changes the x and y at the start of the record. Both may be null.
    pub fn move_to(&mut self, game: &Lufia2, edit: RowEdit) -> Result<(), Fault> {
        if edit.change("x").or(edit.change("y")).is_none() {
            return Ok(());
        }
        let [x, y] = [("x", 1), ("y", 2)]
            .map(|(key, at)| edit.get(key).unwrap_or(Some(self.record[at]).filter(|&old| old != NONE)));
        let place = match (x, y) {
            (Some(x), Some(y)) => game.check_inside(self.map, [x, y], [1, 1]).map(|()| [x, y]),
            (None, None) => Ok([NONE; 2]),
            _ => Err("give both x and y, or make both null".to_owned()),
        };
        self.record[1..3].copy_from_slice(&place.map_err(|problem| edit.fault("x", problem))?);
        Ok(())
    }

    /// Changes the area at the start of the record. All of it may be null.
    pub fn reshape(&mut self, game: &Lufia2, edit: RowEdit) -> Result<(), Fault> {
        const KEYS: [&str; 4] = ["x", "y", "width", "height"];
        let Some(first) = KEYS.into_iter().find(|key| edit.change(key).is_some()) else { return Ok(()) };
        let old = Some(Area::of(&self.record[1..])).filter(|area| area.left != NONE);
        let [width, height] = old.map_or([1, 1], Area::size).map(Some);
        let old = [old.map(|area| area.left), old.map(|area| area.top), width, height];
        let area = match std::array::from_fn(|index| edit.get(KEYS[index]).unwrap_or(old[index])) {
            [None, None, None, None] => Ok([NONE; 4]),
            [Some(x), Some(y), Some(width @ 1..), Some(height @ 1..)] => {
                game.check_inside(self.map, [x, y], [width, height]).map(|()| [x, y, x + width, y + height])
            }
            _ => Err("give x and y, and a width and a height of at least 1; or make all four null".to_owned()),
        };
        self.record[1..5].copy_from_slice(&area.map_err(|problem| edit.fault(first, problem))?);
        Ok(())
    }
}

/// The records of every map, in the order of the rows' ids.
pub(super) fn records<R: HeaderRow>(game: &Lufia2) -> Result<Vec<Stored>> {
    let mut all = Vec::new();
    for map in 0..game.map_count() as u16 {
        all.extend(Header::of(game, map)?.records(R::LIST)?.into_iter().map(|record| Stored { map, record }));
    }
    if all.len() > u16::MAX.into() {
        return Err(crate::Error::damaged(
            R::TABLE,
            u16::MAX.into(),
            "the maps' headers",
            "there are more than ids can count",
        ));
    }
    Ok(all)
}

/// As [`Row::names`].
pub(super) fn ids<R: HeaderRow>(game: &Lufia2) -> Vec<Ref> {
    (0..records::<R>(game).map_or(0, |all| all.len() as u16)).map(|id| Ref::new(id, "")).collect()
}

/// The listing of the script that a map has under a cause and a number.
pub(super) fn listing(
    events: &Events,
    printer: Printer,
    names: &Names,
    (map, cause, number): (u16, Cause, u8),
) -> Result<Option<Listing>> {
    events.find(map, cause, Some(number)).map(|id| events.scripts[id].listing(id, printer, names)).transpose()
}

/// Gives each new row a free number, unless it has one, and its key.
pub(super) fn settle<R: HeaderRow>(game: &Lufia2, changes: &mut Vec<Change>) -> Vec<Fault> {
    let mut new = Vec::from_iter(RowEdit::all(changes).filter(|edit| edit.is_new()));
    new.sort_by_key(|edit| edit.change(R::NUMBER).is_none());
    let (mut in_use, mut added, mut faults) = (BTreeMap::new(), Vec::new(), Vec::new());
    for edit in new {
        let map: u16 = edit.get("map").unwrap_or_default();
        let in_use = in_use
            .entry(map)
            .or_insert_with(|| Header::of(game, map).and_then(|header| header.numbers(R::LIST)).unwrap_or_default());
        let allowed = R::numbers(game, map);
        let number = match edit.get(R::NUMBER) {
            Some(number) if in_use.contains(&number) => {
                Err(format!("another row of map {map} has it; leave it out, and a free one is taken"))
            }
            Some(number) if !allowed.contains(&number) => {
                Err(format!("it must be from {} to {}", allowed.start(), allowed.end()))
            }
            Some(number) => Ok(number),
            None => free_number(&[&in_use[..], &R::reserved(game, map)].concat(), allowed)
                .ok_or(format!("map {map} has as many {} as it can; remove one", R::TABLE)),
        };
        match number {
            Ok(number) => {
                in_use.push(number);
                added.extend([edit.also(R::NUMBER, number), edit.also(KEY, format!("{map}/{number}"))]);
            }
            Err(problem) => faults.push(edit.fault(R::NUMBER, problem)),
        }
    }
    changes.extend(added);
    faults
}

/// Writes the headers. Gives each edited row's record as it now is, or as it was if it has been removed.
pub(super) fn write<'a, R: HeaderRow>(
    game: &Lufia2,
    changes: &'a [Change],
    space: &mut Space,
) -> Result<Vec<(RowEdit<'a>, Stored)>, Vec<Fault>> {
    let mut all =
        Vec::from_iter(records::<R>(game).map_err(|error| vec![changes[0].fault(error)])?.into_iter().map(Some));
    let (mut edited, mut faults) = (Vec::new(), Vec::new());
    for edit in RowEdit::all(changes) {
        let index = if edit.is_new() { all.len() } else { edit.id() as usize };
        if edit.is_new() {
            let record = [&[edit.get(R::NUMBER).unwrap_or_default()], R::BLANK].concat();
            all.push(Some(Stored { map: edit.get("map").unwrap_or_default(), record }));
        }
        let Some(mut stored) = all[index].take() else { continue };
        if !edit.is_removed() {
            faults.extend(R::change(game, &mut stored, edit).err());
            all[index] = Some(stored.clone());
        }
        edited.push((edit, stored));
    }
    let maps = BTreeMap::from_iter(edited.iter().map(|(edit, stored)| (stored.map, edit)));
    for (map, edit) in maps {
        let records =
            all.iter().flatten().filter(|stored| stored.map == map).map(|stored| stored.record.clone()).collect();
        let header = Header::of(game, map).map_err(|error| error.to_string());
        faults.extend(
            header
                .and_then(|header| header.store(game, &[(R::LIST, records)], space))
                .err()
                .map(|problem| edit.fault("", problem)),
        );
    }
    if faults.is_empty() { Ok(edited) } else { Err(faults) }
}
