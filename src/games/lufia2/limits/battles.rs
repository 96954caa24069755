//! What a battle can show: three pictures, in a part of video memory, above the party's panel.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{Edit, Flaw, worsened};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::records::{BossFormation, Formation, Monster, ScreenPosition, SpriteSize};
use crate::picture::tiles::TILE_EDGE;
use crate::table::{Breach, Record, Ref, RowId};

const MOST_KINDS: usize = 3;
/// The pictures of a battle together have room for this many tiles.
const MOST_TILES: usize = 256;
/// How far down a picture may reach, in pixels; and how far if the formation's byte 23 is 1.
const LOWEST: [usize; 2] = [112, 128];

pub(super) fn breaches(edit: &Edit) -> Vec<Breach> {
    let monsters = edit.records::<Monster>(&edit.ids(Monster::NAME));
    let has_other_sprite =
        |(_, old, new): &(u32, Option<Monster>, Monster)| old.as_ref().is_some_and(|old| old.sprite != new.sprite);
    let pictures_changed = monsters.iter().any(has_other_sprite) || !edit.ids(SpriteSize::NAME).is_empty();
    let suspects = |table| if pictures_changed { (0..=u8::MAX.into()).collect() } else { edit.ids(table) };
    let (bosses, formations) = (suspects(BossFormation::NAME), suspects(Formation::NAME));
    if bosses.is_empty() && formations.is_empty() {
        return Vec::new();
    }
    let (Some(old_pictures), Some(new_pictures)) = (Pictures::of(edit.before), Pictures::of(edit.after)) else {
        return Vec::new();
    };
    let mut report = Report { edit, old_pictures: &old_pictures, new_pictures: &new_pictures, found: Vec::new() };
    for (id, old, new) in edit.records::<BossFormation>(&bosses) {
        let (row, slots) = ((BossFormation::NAME, id), &new.slots[..]);
        let old_flaws = old.as_ref().map(|old| old_pictures.boss_flaws(old)).unwrap_or_default();
        report.add(row, "slots", slots, worsened(old_flaws, new_pictures.boss_flaws(&new)));
        let old_flaws = old.as_ref().map(|old| old_pictures.position_flaws(old)).unwrap_or_default();
        report.add(row, "positions", slots, worsened(old_flaws, new_pictures.position_flaws(&new)));
        report.add(row, "positions", slots, Vec::from_iter(old.and_then(|old| unplaced(&old, &new))));
    }
    for (id, old, new) in edit.records::<Formation>(&formations) {
        let old_flaws = old.map(|old| old_pictures.random_flaws(&old)).unwrap_or_default();
        report.add((Formation::NAME, id), "slots", &new.slots, worsened(old_flaws, new_pictures.random_flaws(&new)));
    }
    report.found
}

/// A monster's picture.
struct Picture {
    sprite: u8,
    tiles: usize,
    /// In pixels.
    height: usize,
}

/// Each monster's picture, by the monster's id.
struct Pictures(BTreeMap<u16, Picture>);

impl Pictures {
    fn of(game: &Lufia2) -> Option<Self> {
        let (sizes, mut pictures) = (game.sprite_sizes().ok()?, BTreeMap::new());
        for monster @ Monster { id, sprite, .. } in game.monsters().ok()? {
            let Some(size) = monster.size_in(&sizes) else { continue };
            // Tiles are loaded in blocks of 2 x 2.
            let [across, down] = [size.width, size.height].map(|side| usize::from(side).next_multiple_of(2));
            pictures.insert(id, Picture { sprite, tiles: across * down, height: usize::from(size.height) * TILE_EDGE });
        }
        Some(Self(pictures))
    }

    fn boss_flaws(&self, boss: &BossFormation) -> Vec<Flaw> {
        match kinds(&boss.slots).len() {
            0 => vec![Flaw::new("a battle with no monster crashes the game; fill at least one slot".to_owned())],
            count @ ..=MOST_KINDS => Vec::from_iter(self.too_large(&boss.slots, count)),
            count => vec![too_many_kinds(count)],
        }
    }

    /// A random battle draws any three kinds from its formation, unless the line-up is fixed.
    fn random_flaws(&self, formation: &Formation) -> Vec<Flaw> {
        let count = kinds(&formation.slots).len();
        let is_crowded = formation.placement.is_some() && count > MOST_KINDS;
        let crowded = is_crowded.then(|| too_many_kinds(count).into_warning());
        self.too_large(&formation.slots, MOST_KINDS).into_iter().chain(crowded).collect()
    }

    /// Whether the largest `count` kinds in `slots` overflow the room for pictures.
    fn too_large(&self, slots: &[Option<Ref>], count: usize) -> Option<Flaw> {
        let tiles_of = |monster: &Ref| self.0.get(&monster.id).map_or(0, |picture| picture.tiles);
        let mut largest = Vec::from_iter(kinds(slots));
        largest.sort_by_key(|monster| Reverse(tiles_of(monster)));
        largest.truncate(count);
        let tiles: usize = largest.iter().map(|monster| tiles_of(monster)).sum();
        let parts: Vec<String> = largest.iter().map(|it| format!("{} has {}", it.name, tiles_of(it))).collect();
        let message = format!(
            "the monsters' pictures take {tiles} tiles ({}), and a battle holds {MOST_TILES}, so the screen would be \
             garbled; use fewer kinds of monster, or smaller pictures",
            parts.join(", ")
        );
        (tiles > MOST_TILES).then(|| Flaw::measured("tiles", tiles, message))
    }

    fn position_flaws(&self, boss: &BossFormation) -> Vec<Flaw> {
        let lowest = LOWEST[usize::from(boss.unknown_23[0] == 1)];
        let mut flaws = Vec::new();
        for (slot, (monster, &ScreenPosition { x, y })) in boss.slots.iter().zip(&boss.positions).enumerate() {
            let Some(monster) = monster else { continue };
            let name = &monster.name;
            if usize::from(x) % TILE_EDGE != 0 {
                let message = format!(
                    "{name} in slot {slot} has x {x}, which would garble its name; use a multiple of {TILE_EDGE}, such as {}",
                    usize::from(x) / TILE_EDGE * TILE_EDGE
                );
                flaws.push(Flaw::measured(format!("x of {slot}"), 0, message));
            }
            let height = self.0.get(&monster.id).map_or(0, |picture| picture.height);
            if usize::from(y) + height > lowest {
                let cure = match lowest.checked_sub(height) {
                    Some(highest) => format!("give it a y of at most {highest}"),
                    None => "use a smaller picture".to_owned(),
                };
                let message = format!(
                    "{name} in slot {slot} has y {y} and is {height} pixels high, so its feet would be garbled below \
                     line {lowest}; {cure}"
                );
                flaws.push(Flaw::measured(format!("y of {slot}"), usize::from(y) + height - lowest, message));
            }
        }
        flaws
    }
}

fn kinds(slots: &[Option<Ref>]) -> BTreeSet<&Ref> {
    slots.iter().flatten().collect()
}

fn too_many_kinds(count: usize) -> Flaw {
    let message = format!(
        "it has {count} kinds of monster, and with more than {MOST_KINDS} the game restarts or shows garbage; \
         repeat a monster, or empty a slot"
    );
    Flaw::measured("kinds", count, message)
}

/// An empty slot's position is 0, 0. That is where a monster stands if an edit fills the slot and forgets the rest.
fn unplaced(old: &BossFormation, new: &BossFormation) -> Option<Flaw> {
    let is_corner = |boss: &BossFormation, slot: usize| (boss.positions[slot].x, boss.positions[slot].y) == (0, 0);
    let is_forgotten = |&slot: &usize| {
        old.slots[slot].is_none() && new.slots[slot].is_some() && is_corner(old, slot) && is_corner(new, slot)
    };
    let slots: Vec<String> = (0..new.slots.len()).filter(is_forgotten).map(|slot| slot.to_string()).collect();
    let message = format!(
        "a monster was added without a position (slot {}), so it would stand at 0, 0; give `positions` an x and a y for it",
        slots.join(", ")
    );
    (!slots.is_empty()).then(|| Flaw::new(message))
}

/// Lays each flaw of a formation to the edited row that caused it.
struct Report<'a> {
    edit: &'a Edit<'a>,
    old_pictures: &'a Pictures,
    new_pictures: &'a Pictures,
    found: Vec<Breach>,
}

impl Report<'_> {
    fn add(&mut self, formation: RowId, field: &'static str, slots: &[Option<Ref>], flaws: Vec<Flaw>) {
        let cause = self.cause(slots).filter(|_| !self.edit.changed.contains_key(&formation));
        for mut flaw in flaws {
            if cause.is_some() {
                flaw.message = format!("in row {} of {}, {}", formation.1, formation.0, flaw.message);
            }
            let (row, field) = cause.unwrap_or((formation, Some(field)));
            self.found.push(Breach { row, field, message: flaw.message, is_fatal: flaw.is_fatal });
        }
    }

    /// The row and the field by which the picture of a monster in `slots` has grown.
    fn cause(&self, slots: &[Option<Ref>]) -> Option<(RowId, Option<&'static str>)> {
        slots.iter().flatten().find_map(|monster| {
            let (old, new) = (self.old_pictures.0.get(&monster.id)?, self.new_pictures.0.get(&monster.id)?);
            if new.tiles <= old.tiles && new.height <= old.height {
                None
            } else if new.sprite == old.sprite {
                Some(((SpriteSize::NAME, new.sprite.into()), None))
            } else {
                Some(((Monster::NAME, monster.id.into()), Some("sprite")))
            }
        })
    }
}
