//! Adding, moving and removing chests. A chest is a row of the table, a place in its map's header, and tiles.

use std::collections::{BTreeMap, BTreeSet};

use super::Chest;
use super::chests::{END, MOST_ON_A_MAP, SIZE};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::graphics::Layers;
use crate::games::lufia2::maps::{self, Header, free_number};
use crate::games::lufia2::relocate::table::{Outcome, move_whole};
use crate::snes::free_space::Space;
use crate::table::{Change, Fault, NewRows, Record, Ref, RowEdit, WriteBack, slots};

pub(super) const WRITE_BACK: WriteBack<Lufia2> = WriteBack {
    keys: &["x", "y"],
    settle: |game, changes| match hand_out_numbers(game, changes) {
        Ok(added) => {
            changes.extend(added);
            Vec::new()
        }
        Err(fault) => vec![fault],
    },
    write: |game, changes, space| Vec::from_iter(write(game, changes, space).err()),
    new_rows: Some(NewRows { required: &["map", "x", "y", "item"], fixed: &["map"] }),
    ..WriteBack::NONE
};

/// The flags after these are not known to be saved.
const LAST_FLAG: u16 = 255;

fn all_chests(game: &Lufia2, changes: &[Change]) -> Result<Vec<Chest>, Fault> {
    game.prove(Derivation::ChestSpots).and_then(|_| game.chests()).map_err(|error| changes[0].fault(error))
}

/// A free slot and a free flag for each new chest that is not given them.
fn hand_out_numbers(game: &Lufia2, changes: &[Change]) -> Result<Vec<Change>, Fault> {
    let (chests, new) = (all_chests(game, changes)?, || RowEdit::all(changes).filter(|edit| edit.is_new()));
    let mut flags: BTreeSet<u16> =
        chests.iter().map(|chest| chest.opened_flag).chain(new().filter_map(|edit| edit.get("opened_flag"))).collect();
    let mut slots: BTreeSet<(u16, u8)> = chests.iter().map(|chest| (chest.map, chest.slot)).collect();
    let mut added = Vec::new();
    // Those that are given a slot come first, so that it is not handed to another.
    let (given, others): (Vec<_>, Vec<_>) = new().partition(|edit| edit.change("slot").is_some());
    for edit in given.into_iter().chain(others) {
        let map = edit.get("map").unwrap_or_default();
        let in_use = Vec::from_iter(slots.range((map, 0)..=(map, u8::MAX)).map(|&(_, slot)| slot.into()));
        // The last slot can spell the end of the list.
        let free = || free_number(&in_use, 0..=MOST_ON_A_MAP as u16 - 2).map(|slot| slot as u8);
        let slot = edit
            .get("slot")
            .or_else(free)
            .ok_or_else(|| edit.fault("map", "it has as many chests as a map can; remove one"))?;
        if !slots.insert((map, slot)) {
            return Err(edit.fault("slot", "another chest of this map has it; leave it out, and a free one is taken"));
        }
        added.push(edit.also("slot", slot));
        if edit.change("opened_flag").is_none() {
            let flag = free_number(&Vec::from_iter(flags.iter().copied()), 0..=LAST_FLAG);
            let flag = flag
                .ok_or_else(|| edit.fault("", "every flag that records an opened chest is in use; remove a chest"))?;
            flags.insert(flag);
            added.push(edit.also("opened_flag", flag));
        }
    }
    Ok(added)
}

/// A chest as it was and as it is to be. A side is `None` if it is not there.
struct Move<'a> {
    edit: RowEdit<'a>,
    old: Option<Chest>,
    new: Option<Chest>,
}

fn write(game: &Lufia2, changes: &[Change], space: &mut Space) -> Result<(), Fault> {
    let old_chests = all_chests(game, changes)?;
    let mut chests: BTreeMap<u16, Chest> = old_chests.iter().map(|chest| (chest.id, chest.clone())).collect();
    let mut by_map: BTreeMap<u16, Vec<Move>> = BTreeMap::new();
    for edit in RowEdit::all(changes) {
        let old = chests.remove(&(edit.id() as u16));
        let chest = edited(game, edit, old.as_ref())?;
        let (map, new) = (chest.map, (!edit.is_removed()).then_some(chest));
        chests.extend(new.clone().map(|chest| (chest.id, chest)));
        by_map.entry(map).or_default().push(Move { edit, old, new });
    }
    for (&map, moves) in &by_map {
        place(game, map, moves, space).map_err(|problem| moves[0].edit.fault("", problem))?;
    }
    match RowEdit::all(changes).find(|edit| edit.is_new() || edit.is_removed()) {
        Some(edit) => relist(game, old_chests.len(), &chests, space).map_err(|problem| edit.fault("", problem)),
        None => Ok(()),
    }
}

fn edited(game: &Lufia2, edit: RowEdit, old: Option<&Chest>) -> Result<Chest, Fault> {
    let mut chest = old.cloned().unwrap_or_else(|| Chest {
        id: edit.id() as u16,
        map: edit.get("map").unwrap_or_default(),
        slot: edit.get("slot").unwrap_or_default(),
        item: Ref::new(edit.get("item").unwrap_or_default(), ""),
        opened_flag: edit.get("opened_flag").unwrap_or_default(),
        // So that no Dragon Egg is hidden in it.
        unknown_0: edit.get("unknown_0").unwrap_or(1),
        x: None,
        y: None,
    });
    (chest.x, chest.y) = (edit.get("x").unwrap_or(chest.x), edit.get("y").unwrap_or(chest.y));
    if !edit.is_removed() {
        let (x, y) = chest
            .x
            .zip(chest.y)
            .ok_or_else(|| edit.fault("x", "a chest needs both x and y; to take it away, write `remove: true`"))?;
        game.check_inside(chest.map, [x, y], [1, 1]).map_err(|problem| edit.fault("x", problem))?;
    }
    Ok(chest)
}

/// Lays out the table anew, as [`Chest::slots`] reads a moved one.
fn relist(game: &Lufia2, old_count: usize, chests: &BTreeMap<u16, Chest>, space: &mut Space) -> Outcome<()> {
    let maps = game.row_count(Chest::NAME)?;
    // The game goes through the distances until one is $FFFF. All empty lists are the first byte after that.
    let first_list = 2 * (maps + 1);
    let (mut distances, mut lists) = (slots::words(game, Chest::NAME, 1)?, vec![END]);
    for map in 1..maps as u16 {
        let own = Vec::from_iter(chests.values().filter(|chest| chest.map == map));
        distances.push((first_list + if own.is_empty() { 0 } else { lists.len() }) as u16);
        if !own.is_empty() {
            lists.extend(own.iter().flat_map(|chest| chest.bytes()).chain([END]));
            lists.extend(own.iter().flat_map(|chest| chest.id.to_le_bytes()));
        }
    }
    let old_maps: BTreeSet<u16> = Chest::slots(game)?.iter().map(|slot| slot.detail).collect();
    let old_size = first_list + 1 + old_maps.len() + old_count * (SIZE + 2);
    let bytes = Vec::from_iter(distances.into_iter().chain([u16::MAX]).flat_map(u16::to_le_bytes).chain(lists));
    move_whole(game, Chest::NAME, old_size, &bytes, space)
}

/// Writes the places of one map's chests, and paints them.
fn place(game: &Lufia2, map: u16, moves: &[Move], space: &mut Space) -> Outcome<()> {
    let header = Header::of(game, map)?;
    let (mut spots, mut looks, mut layers) =
        (header.records(maps::CHESTS)?, header.records(maps::LOOKS)?, game.layers(map)?);
    let (old_layers, old_looks) = (layers.clone(), looks.len());
    let spot_of = |spots: &[Vec<u8>], chest: &Chest| spots.iter().position(|spot| spot[0] == chest.slot);
    let is_elsewhere = |&cell: &[u8; 2]| !spots.iter().any(|spot| spot[1..3] == cell) && !is_in_a_look(cell, &looks);
    let scenery =
        BTreeSet::from_iter(cells(&layers).filter(is_elsewhere).filter_map(|it| Some(layers.metatiles(it)?[0])));
    for chest in moves.iter().filter_map(|it| it.old.as_ref()) {
        let Some(spot) = spot_of(&spots, chest).map(|index| &spots[index]) else { continue };
        if let Some(look) = Look::numbered(spot[3], &looks, &old_layers) {
            look.erase(&mut layers, [spot[1], spot[2]], &scenery);
        }
    }
    for Move { old, new, .. } in moves {
        let Some(chest @ &Chest { x: Some(x), y: Some(y), .. }) = new.as_ref() else {
            spots.retain(|spot| old.as_ref().is_none_or(|old| old.slot != spot[0]));
            continue;
        };
        let index = spot_of(&spots, chest);
        let number = match index.filter(|_| old.is_some()).map(|index| spots[index][3]).or_else(|| usual_look(&spots)) {
            Some(number) => number,
            None => borrow_look(game, map, &mut looks, &mut layers).unwrap_or(u8::MAX - 1),
        };
        match Look::numbered(number, &looks, &layers) {
            Some(look) => look.paint(&mut layers, [x, y]),
            None => space.say(format!("the chest at {x},{y} of map {map} cannot be seen, since no chest is known among that map's tiles; paint something there in Tiled")),
        }
        let spot = vec![chest.slot, x, y, number];
        match index {
            Some(index) => spots[index] = spot,
            None => spots.push(spot),
        }
    }
    let mut lists = vec![(maps::CHESTS, spots)];
    lists.extend((looks.len() > old_looks).then_some((maps::LOOKS, looks)));
    header.store(game, &lists, space)?;
    if layers != old_layers {
        game.store_layers(space, map, &layers)?;
    }
    game.puzzle_warning(map).into_iter().for_each(|warning| space.say(warning));
    Ok(())
}

/// The look that most of a map's chests have.
fn usual_look(spots: &[Vec<u8>]) -> Option<u8> {
    let placed = || spots.iter().filter(|spot| spot[1] != maps::NONE).map(|spot| spot[3]);
    placed().rev().max_by_key(|&look| placed().filter(|&other| other == look).count())
}

/// Gives a map without chests the look of one that has the same tiles. It is kept in two of the map's blank cells.
fn borrow_look(game: &Lufia2, map: u16, looks: &mut Vec<Vec<u8>>, layers: &mut Layers) -> Option<u8> {
    let tiles = game.tile_sets(map).ok()?;
    let look_of = |other: u16| {
        let header = Header::of(game, other).ok()?;
        let number = usual_look(&header.records(maps::CHESTS).ok()?)?;
        Look::numbered(number, &header.records(maps::LOOKS).ok()?, &game.layers(other).ok()?)
    };
    let look =
        (0..game.map_count() as u16).filter(|&other| game.tile_sets(other).ok() == Some(tiles)).find_map(look_of)?;
    let mut blank = cells(layers).filter(|&cell| layers.metatiles(cell) == Some([0; 2]) && !is_in_a_look(cell, looks));
    let (open, shut) = (blank.next()?, blank.next()?);
    let number =
        free_number(&Vec::from_iter(looks.iter().map(|look| look[0].into())), 0..=u16::from(maps::NONE) - 2)? as u8;
    for layer in 0..2 {
        layers.set_metatile(layer, open, look.open[layer]);
        layers.set_metatile(layer, shut, look.shut[layer]);
    }
    looks.push(vec![number, look.layers, open[0], open[1], 1, 1, shut[0], shut[1], 1, 1]);
    Some(number)
}

fn cells(layers: &Layers) -> impl Iterator<Item = [u8; 2]> + use<> {
    let (width, height) = (layers.width as u8, layers.height as u8);
    (0..width).flat_map(move |x| (0..height).map(move |y| [x, y]))
}

fn is_in_a_look([x, y]: [u8; 2], looks: &[Vec<u8>]) -> bool {
    let mut patches = looks.iter().flat_map(|look| look[2..].chunks(4));
    patches.any(|patch| x.wrapping_sub(patch[0]) < patch[2] && y.wrapping_sub(patch[1]) < patch[3])
}

/// What a chest looks like: the metatiles of two of the map's spare cells, which the game copies over it.
struct Look {
    /// The lowest two bits say which layers are copied.
    layers: u8,
    open: [u16; 2],
    shut: [u16; 2],
}

impl Look {
    fn numbered(number: u8, looks: &[Vec<u8>], layers: &Layers) -> Option<Self> {
        let look = looks.iter().find(|look| look[0] == number)?;
        Some(Self {
            layers: look[1],
            open: layers.metatiles([look[2], look[3]])?,
            shut: layers.metatiles([look[6], look[7]])?,
        })
    }

    fn copies(&self, layer: usize) -> bool {
        self.layers >> layer & 1 == 1
    }

    fn paint(&self, layers: &mut Layers, cell: [u8; 2]) {
        (0..2).filter(|&layer| self.copies(layer)).for_each(|layer| layers.set_metatile(layer, cell, self.shut[layer]));
    }

    /// Nothing tells what lies under a chest, so the first layer gets the floor from in front of it. Some chests are
    /// painted with a metatile of their own, and one that a puzzle reveals stands on plain `scenery`.
    fn erase(&self, layers: &mut Layers, cell @ [x, y]: [u8; 2], scenery: &BTreeSet<u16>) {
        let Some(painted) = layers.metatiles(cell) else { return };
        let is_chest = |metatile| (0..2).any(|layer| self.copies(layer) && self.shut[layer] == metatile);
        if is_chest(painted[0]) || !scenery.contains(&painted[0]) {
            layers.set_metatile(0, cell, layers.metatiles([x, y.saturating_add(1)]).map_or(0, |floor| floor[0]));
        }
        if is_chest(painted[1]) {
            layers.set_metatile(1, cell, 0);
        }
    }
}
