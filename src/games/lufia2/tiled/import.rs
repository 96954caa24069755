//! Taking maps back. Their tiles are written first, and their objects then become edits of the world's tables.
//!
//! Like an export, a file changes only what differs from the map that it was exported from. If no image in hand has
//! that map, as when it was exported from an earlier build, the file is taken as it is.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;
use serde_json::{Map, Value, json};

use super::Maps;
use super::contents::{Object, Objects, Tiles};
use super::tmx::{self, Tmx};
use crate::diagnostic::{At, Diagnostics};
use crate::edit::{Edits, Tally};
use crate::games::lufia2::graphics::metatiles::METATILE_MASK;
use crate::games::lufia2::graphics::{Layers, pack};
use crate::games::lufia2::maps::{self, Header, NONE};
use crate::games::lufia2::world::ZoneGrid;
use crate::games::lufia2::{Edited, Lufia2};
use crate::{Error, Result};

/// Changes the last of the `images`. The maps may have been exported from any of them.
pub(crate) fn apply(images: &[&Lufia2], maps: &Maps) -> Result<Edited> {
    let importer = Importer {
        images,
        objects: images.iter().map(|_| OnceCell::new()).collect(),
        problems: Diagnostics::default(),
    };
    let (game, problems) = (importer.target(), &importer.problems);
    let (mut edits, mut files, mut repainted) = (Edits::default(), BTreeMap::new(), Vec::new());
    for (name, content) in maps.names.iter().zip(&maps.contents) {
        let at = At::file(name);
        let Some(tmx) = problems.ok(&at, tmx::read(content, &|map| importer.tiles(game, map))) else { continue };
        if let Some(other) = files.insert(tmx.map, name) {
            problems.add(&at, format!("{} is map {} too; keep one of them", other.display(), tmx.map));
        }
        let base = importer.base_of(&tmx);
        repainted
            .extend(problems.ok(&at, importer.new_tiles(name, &tmx, base)).flatten().map(|tiles| (at, tmx.map, tiles)));
        edits.add(name, json!({"tables": importer.rows(&tmx, base)}).to_string().as_bytes());
    }

    let mut space = game.space();
    let packed = |(_, _, tiles): &(At, u16, Tiles)| {
        if let Tiles::Layers(layers) = tiles { pack(&layers.to_bytes()) } else { Vec::new() }
    };
    for ((at, map, tiles), stream) in repainted.iter().zip(repainted.par_iter().map(packed).collect::<Vec<_>>()) {
        let stored = match tiles {
            Tiles::Zones(cells) => ZoneGrid::store(game, cells, &mut space).map_err(|error| error.to_string()),
            _ => game.store_resource(&mut space, game.layer_resource(*map)?, &stream),
        };
        problems.ok(at, stored);
        space.notes().into_iter().chain(game.puzzle_warning(*map)).for_each(|note| problems.note(at, note));
    }
    let painted = game.edited(space.into_image());
    for (at, map, _) in
        repainted.iter().filter(|(_, map, tiles)| Tiles::of(&painted, *map).ok().as_ref() != Some(tiles))
    {
        problems.add(at, format!("the tiles of map {map} would not read back as they are here"));
    }
    let mut notes = importer.problems.into_result().map_err(|problems| Error::Edits { problems })?;
    let mut edited = painted.with_edits(&edits)?;
    let stranded = Diagnostics::default();
    for (at, map, _) in &repainted {
        stranded.ok(at, check_size(game, &edited.game, *map));
    }
    stranded.into_result().map_err(|problems| Error::Edits { problems })?;
    notes.append(&mut edited.notes);
    notes.dedup_by(|one, other| (&one.file, &one.message) == (&other.file, &other.message));
    edited.tallies.extend((!repainted.is_empty()).then_some(Tally { table: "maps' tiles", values: repainted.len() }));
    Ok(Edited { notes, ..edited })
}

/// Refuses a map that has become too small for what stands on it.
fn check_size(before: &Lufia2, after: &Lufia2, map: u16) -> Result<(), String> {
    let header = Header::of(after, map).map_err(|error| error.to_string())?;
    let lists = [
        (maps::ACTORS, 1),
        (maps::CHESTS, 1),
        (maps::EXITS, 1),
        (maps::TRIGGERS, 1),
        (maps::SPOTS, 1),
        (maps::LOOKS, 2),
        (maps::LOOKS, 6),
    ];
    for (list, at) in lists {
        for record in header.records(list).unwrap_or_default().iter().filter(|record| record[at] != NONE) {
            let [inside_before, inside] =
                [before, after].map(|game| game.check_inside(map, [record[at], record[at + 1]], [1, 1]));
            if let (Ok(()), Err(problem)) = (inside_before, inside) {
                return Err(format!(
                    "one of its {} would be cut off: {problem}; move that, or keep the map larger",
                    list.what
                ));
            }
        }
    }
    Ok(())
}

struct Importer<'a> {
    images: &'a [&'a Lufia2],
    /// Those of each image, read when they are first needed.
    objects: Vec<OnceCell<Objects>>,
    problems: Diagnostics,
}

impl<'a> Importer<'a> {
    fn target(&self) -> &'a Lufia2 {
        self.images[self.images.len() - 1]
    }

    fn objects(&self, image: usize, map: u16) -> &[Object] {
        self.objects[image].get_or_init(|| Objects::of(self.images[image])).on(map)
    }

    fn tiles(&self, game: &Lufia2, map: u16) -> Result<Tiles, String> {
        if usize::from(map) >= game.map_count() {
            return Err(format!("it is map {map}, and this game's end at {}", game.map_count() - 1));
        }
        Tiles::of(game, map).map_err(|error| error.to_string())
    }

    /// The last image that has the map as it was exported.
    fn base_of(&self, tmx: &Tmx) -> Option<usize> {
        let has_it = |&image: &usize| {
            self.tiles(self.images[image], tmx.map)
                .is_ok_and(|tiles| tiles.hash_with(self.objects(image, tmx.map)) == tmx.exported)
        };
        (0..self.images.len()).rfind(has_it)
    }

    /// The tiles that the map is to have, if those are not the ones that it has.
    fn new_tiles(&self, file: &Path, tmx: &Tmx, base: Option<usize>) -> Result<Option<Tiles>, String> {
        let current = self.tiles(self.target(), tmx.map)?;
        let exported = base.map(|image| self.tiles(self.images[image], tmx.map)).transpose()?;
        if exported.as_ref() == Some(&tmx.tiles) {
            return Ok(None);
        }
        let mut new = tmx.tiles.clone();
        let is_merged = match (&mut new, &exported, &current) {
            (Tiles::Zones(new), Some(Tiles::Zones(old)), Tiles::Zones(current)) => merge(new, old, current),
            (Tiles::Layers(new), Some(Tiles::Layers(old)), Tiles::Layers(current))
                if [old.width, current.width] == [new.width; 2] =>
            {
                (0..new.cells.len()).all(|layer| merge(&mut new.cells[layer], &old.cells[layer], &current.cells[layer]))
            }
            _ => false,
        };
        if let (Tiles::Layers(new), Tiles::Layers(current)) = (&mut new, &current) {
            self.keep_later_chests(tmx, new, current);
            self.check(tmx.map, new, current)?;
            if [new.width, new.height] != [current.width, current.height] {
                let note = "the map's size changes; doors, paths and scripts name cells by their places, so its top left corner must not have moved";
                self.problems.note(&At::file(file), note);
            }
        }
        if !is_merged
            && exported.as_ref() != Some(&current)
            && self.tiles(self.images[0], tmx.map)? != current
            && new != current
        {
            self.problems.note(
                &At::file(file),
                "an earlier step has changed this map's tiles too, and those of this file take their place",
            );
        }
        Ok(Some(new).filter(|new| *new != current))
    }

    /// A chest that was added after the map was exported stays painted.
    fn keep_later_chests(&self, tmx: &Tmx, new: &mut Layers, current: &Layers) {
        let chests = self.objects(self.images.len() - 1, tmx.map).iter().filter(|object| object.kind.table == "chests");
        for chest in chests.filter(|chest| !tmx.exported_objects.contains(&chest.key())) {
            let cell = ["x", "y"].map(|key| chest.fields[key].as_u64().unwrap_or_default() as u8);
            current
                .metatiles(cell)
                .into_iter()
                .flatten()
                .enumerate()
                .for_each(|(layer, metatile)| new.set_metatile(layer, cell, metatile));
        }
    }

    fn check(&self, map: u16, new: &Layers, current: &Layers) -> Result<(), String> {
        let game = self.target();
        let (most, count) = game
            .most_cells(map)
            .and_then(|most| Ok((most, game.metatile_count(map)?)))
            .map_err(|error| error.to_string())?;
        if new.width * new.height > most.max(current.width * current.height) {
            let (width, height) = (new.width, new.height);
            return Err(format!(
                "it has {width} x {height} tiles, and the game's memory holds {most} for this map; at that width it can be {} high",
                most / width
            ));
        }
        let was_there = |metatile: u16| current.cells.iter().flatten().any(|word| word & METATILE_MASK == metatile);
        for (name, words) in tmx::LAYERS.iter().zip(&new.cells) {
            if let Some(index) = words
                .iter()
                .map(|word| word & METATILE_MASK)
                .position(|metatile| metatile >= count && !was_there(metatile))
            {
                let (x, y) = (index % new.width, index / new.width);
                return Err(format!(
                    "layer \"{name}\", at {x},{y}: the tile is past the last of this map's {count}; paint that cell again"
                ));
            }
        }
        Ok(())
    }

    /// The edits that give the map its objects, by their tables.
    fn rows(&self, tmx: &Tmx, base: Option<usize>) -> BTreeMap<&'static str, Vec<Value>> {
        let current = self.objects(self.images.len() - 1, tmx.map);
        let exported = base.map_or(current, |image| self.objects(image, tmx.map));
        let mut tables: BTreeMap<_, Vec<Value>> = BTreeMap::new();
        for object in &tmx.objects {
            let [old, now] = [exported, current].map(|objects| objects.iter().find(|other| other.is(object)));
            let changed =
                object.fields.iter().filter(|(key, value)| old.is_none_or(|old| old.fields.get(*key) != Some(value)));
            let mut row = nested(changed);
            match (old, now) {
                (Some(_), Some(now)) if !row.is_empty() => row.insert("id".to_owned(), now.id.into()),
                // It is unchanged, or an earlier step has removed it.
                (Some(_), _) => continue,
                (None, _) => {
                    // An earlier step may have given its number to another.
                    row.extend(
                        object
                            .number
                            .filter(|_| now.is_none())
                            .map(|number| (object.kind.number.to_owned(), number.into())),
                    );
                    row.insert("map".to_owned(), tmx.map.into());
                    row.insert("id".to_owned(), "new".into())
                }
            };
            tables.entry(object.kind.table).or_default().push(row.into());
        }
        let was_there = |object: &Object| {
            tmx.exported_objects.contains(&object.key())
                || (base.is_none() && self.objects(0, tmx.map).iter().any(|other| other.is(object)))
        };
        for gone in current.iter().filter(|object| {
            tmx.kinds.contains(&object.kind.table) && !tmx.objects.iter().any(|other| other.is(object))
        }) {
            if was_there(gone) {
                tables.entry(gone.kind.table).or_default().push(json!({"id": gone.id, "remove": true}));
            }
        }
        tables
    }
}

/// Gives each cell of `new` that is as in `old` its `current` value. Fails if their sizes differ.
fn merge<T: Copy + PartialEq>(new: &mut [T], old: &[T], current: &[T]) -> bool {
    let is_alike = [old.len(), current.len()] == [new.len(); 2];
    for ((new, old), current) in new.iter_mut().zip(old).zip(current).filter(|_| is_alike) {
        if new == old {
            *new = *current;
        }
    }
    is_alike
}

/// An object's properties as a row's fields.
fn nested<'a>(properties: impl Iterator<Item = (&'a String, &'a Value)>) -> Map<String, Value> {
    let mut row = Map::new();
    for (key, value) in properties {
        match (key.split_once('.'), value) {
            (Some((record, field)), _) => {
                let record = row.entry(record).or_insert(Map::new().into()).as_object_mut();
                record.and_then(|record| record.insert(field.to_owned(), value.clone()))
            }
            (None, Value::String(listing)) if key == "script" => row.insert(key.clone(), listing.lines().collect()),
            (None, _) => row.insert(key.clone(), value.clone()),
        };
    }
    row
}
