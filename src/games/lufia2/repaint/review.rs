//! Checking each file by itself, and telling the edited ones from the rest.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

use super::drawing::{self, Drawing, Pixel};
use super::files::{Sprites, monster_id};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::graphics::tiles::TILE_EDGE;
use crate::games::lufia2::tables::{Monster, SpriteSize};
use crate::table::Record;
use crate::{EditProblem, Result};

/// A file that changes how its monster looks.
pub(super) struct Repaint<'a> {
    pub file: &'a Path,
    pub monster: &'a Monster,
    /// In the order of the game's tiles.
    pub pixels: Vec<Pixel>,
}

/// A problem or a note about a file.
pub(super) fn about(file: &Path, message: impl Display) -> EditProblem {
    let row = monster_id(file);
    let table = row.map(|_| Monster::NAME.to_owned());
    EditProblem { file: file.to_owned(), table, row, id: row.map(u32::from), field: None, message: message.to_string() }
}

/// A game's monsters, and what is needed to draw them.
pub(super) struct Cast<'a> {
    pub game: &'a Lufia2,
    pub monsters: Vec<Monster>,
    sizes: Vec<SpriteSize>,
}

impl<'a> Cast<'a> {
    pub fn of(game: &'a Lufia2) -> Result<Self> {
        Ok(Self { game, monsters: game.monsters()?, sizes: game.sprite_sizes()? })
    }

    fn monster(&self, id: u16) -> Option<&Monster> {
        self.monsters.iter().find(|monster| monster.id == id)
    }

    /// Pixels across and down.
    fn size(&self, monster: &Monster) -> Option<[usize; 2]> {
        let size = self.sizes.iter().find(|size| size.id == u16::from(monster.sprite))?;
        Some([size.width, size.height].map(|tiles| usize::from(tiles) * TILE_EDGE))
    }

    fn looks_like(&self, monster: &Monster, drawing: &Drawing) -> bool {
        self.game.sprite(monster).is_ok_and(|picture| drawing.shows(&picture))
    }
}

/// The files of `sprites` that are sound and edited. `original` is the cast before the tables were edited.
pub(super) fn repaints<'a>(
    sprites: &'a Sprites,
    original: &Cast,
    cast: &'a Cast,
    problems: &mut Vec<EditProblem>,
) -> Vec<Repaint<'a>> {
    let mut found = Vec::new();
    let mut file_of = BTreeMap::new();
    for (file, content) in sprites.names.iter().zip(&sprites.contents) {
        let Some(id) = monster_id(file) else {
            problems.push(about(file, "its name must start with a monster's id, as 023-garden-wyrm.png does"));
            continue;
        };
        let mut faults = Vec::new();
        if let Some(other) = file_of.insert(id, file) {
            faults.push(format!("{} is for the same monster; keep one of the two", other.display()));
        }
        match read_drawing(content, &mut faults).and_then(|drawing| edited(&drawing, id, original, cast)) {
            Err(fault) => faults.push(fault),
            Ok(Some((monster, pixels))) if faults.is_empty() => found.push(Repaint { file, monster, pixels }),
            Ok(_) => {}
        }
        problems.extend(faults.iter().map(|fault| about(file, fault)));
    }
    found
}

/// The drawing in a file. What is wrong with its pixels goes to `faults`, so that its size is checked too.
fn read_drawing(content: &Result<Vec<u8>, String>, faults: &mut Vec<String>) -> Result<Drawing, String> {
    let picture = drawing::read_png(content.as_ref()?)?;
    let drawing = Drawing::of(&picture);
    faults.extend(drawing::half_clear_pixels(&picture));
    faults.extend(drawing.excess_colours());
    Ok(drawing)
}

pub(super) const NO_MONSTER: &str = "no monster has this id; rename the file, or add the monster in the edits";

/// The monster with its new pixels, unless the drawing shows it as it is or as it was before the tables were edited.
fn edited<'a>(
    drawing: &Drawing,
    id: u16,
    original: &Cast,
    cast: &'a Cast,
) -> Result<Option<(&'a Monster, Vec<Pixel>)>, String> {
    let monster = cast.monster(id).ok_or(NO_MONSTER)?;
    let size = cast.size(monster).ok_or_else(|| {
        format!("this monster's sprite is {}, which is no row of sprite_sizes; give it another", monster.sprite)
    })?;
    let is_as_exported = original.monster(monster.id).is_some_and(|old| {
        // If the edits give the picture the size of an enlarged export, that export is meant as the new picture.
        let is_resized = old.sprite == monster.sprite && original.size(old) != Some(size);
        !(is_resized && drawing.size == size) && original.looks_like(old, drawing)
    });
    if is_as_exported || cast.looks_like(monster, drawing) {
        return Ok(None);
    }
    Ok(Some((monster, drawing.reduced_to(size)?.in_tile_order())))
}
