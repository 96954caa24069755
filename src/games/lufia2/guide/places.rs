//! The maps, gathered into places as a player knows them: a town with its houses, or a dungeon with its floors.

use serde::Serialize;

use super::LeftOut;
use super::entries::{Heading, look_up};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::lookup::{Facts, Kind, Lookup};
use crate::games::lufia2::world::MapLabel;

#[derive(Serialize)]
pub(super) struct Place {
    /// Its first map's.
    id: u16,
    name: String,
    maps: Vec<MapEntry>,
}

#[derive(Serialize)]
struct MapEntry {
    #[serde(flatten)]
    heading: Heading,
    /// Which part of its place it is: a floor such as `B2`, or else `area 2`. It is empty if it is the whole place.
    part: String,
    #[serde(flatten)]
    facts: Facts,
}

/// In the order of their first maps, which is roughly that of the story. There are none if the maps cannot be read.
pub(super) fn all(game: &Lufia2, lookup: &Lookup, left_out: &mut LeftOut) -> Vec<Place> {
    let mut places: Vec<Place> = Vec::new();
    let maps = lookup.subjects().iter().filter(|subject| subject.kind == Kind::Map);
    for (subject, label) in maps.zip(game.labels_of_maps()) {
        let page = look_up(lookup, subject, left_out);
        let Some((heading, facts)) = left_out.unless_read("maps", page) else { return Vec::new() };
        let (name, floor) = place_and_floor(&label);
        let map = MapEntry { heading, part: floor.unwrap_or_default().to_owned(), facts };
        match places.iter_mut().find(|place| place.name == name) {
            Some(place) => place.maps.push(map),
            None => places.push(Place { id: subject.id, name, maps: vec![map] }),
        }
    }
    for place in places.iter_mut().filter(|place| place.maps.len() > 1) {
        let unnamed = place.maps.iter_mut().filter(|map| map.part.is_empty());
        (1..).zip(unnamed).for_each(|(number, map)| map.part = format!("area {number}"));
    }
    places
}

/// A map that is only labelled as near another belongs to that one's place, but is not on its floor.
fn place_and_floor(label: &MapLabel) -> (String, Option<&str>) {
    let name = match label {
        MapLabel::Own(name) | MapLabel::Mended(name) | MapLabel::Near(name) => name.trim(),
        MapLabel::Number(id) => return (format!("Unnamed place {id}"), None),
    };
    let is_floor =
        |word: &str| word.strip_prefix('B').or(word.strip_suffix('F')).is_some_and(|it| it.parse::<u8>().is_ok());
    match name.rsplit_once(' ') {
        Some((place, floor)) if is_floor(floor) => {
            (place.to_owned(), Some(floor).filter(|_| !matches!(label, MapLabel::Near(_))))
        }
        _ => (name.to_owned(), None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_names_a_place_and_perhaps_a_floor() {
        for (label, expected) in [
            (MapLabel::Own("Fernby".into()), ("Fernby", None)),
            (MapLabel::Own("Mossy Hollow B1".into()), ("Mossy Hollow", Some("B1"))),
            (MapLabel::Mended("Old Tower 12F".into()), ("Old Tower", Some("12F"))),
            (MapLabel::Near("Old Tower 2F".into()), ("Old Tower", None)),
            (MapLabel::Own("Old Barn".into()), ("Old Barn", None)),
            (MapLabel::Number(7), ("Unnamed place 7", None)),
        ] {
            assert_eq!(place_and_floor(&label), (expected.0.to_owned(), expected.1));
        }
    }
}
