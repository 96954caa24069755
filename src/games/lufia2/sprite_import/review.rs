//! Checking each file by itself, and telling the edited ones from the rest.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

use super::drawing::{self, Drawing, Pixel};
use super::files::{Sprites, monster_id};
use crate::Result;
use crate::diagnostic::{At, Diagnostics, a_few};
use crate::edit::InHand;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::records::{Monster, SpriteSize};
use crate::picture::png_file;
use crate::picture::tiles::TILE_EDGE;
use crate::table::Record;

/// The keyword of the PNG text that holds a picture's [`mark`].
const MARK: &str = "romdelve";

impl Lufia2 {
    /// A monster's picture as a PNG file, with each pixel `scale` times as wide and high. The file has a mark by which
    /// it is known to be unedited, so that it changes nothing in any image.
    pub fn sprite_png(&self, monster: &Monster, scale: usize) -> Result<Vec<u8>> {
        let picture = self.sprite(monster)?.enlarged(scale);
        let mark = mark(monster.id, &Drawing::of(&picture));
        png_file(picture.width(), picture.height(), picture.pixels().as_flattened(), None, Some((MARK, mark)))
    }
}

/// It names the monster, since a copy of the file for another monster is an edit.
fn mark(monster: u16, drawing: &Drawing) -> String {
    let words = drawing.in_tile_order().into_iter().flat_map(|pixel| pixel.unwrap_or(u16::MAX).to_le_bytes());
    format!("monster {monster}, pixels {:08x}", crc32fast::hash(&Vec::from_iter(words)))
}

fn mark_in(file: &[u8]) -> Option<String> {
    let reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
    reader.info().uncompressed_latin1_text.iter().find(|text| text.keyword == MARK).map(|text| text.text.clone())
}

/// A file that changes how its monster looks.
pub(super) struct EditedPicture<'a, 'c> {
    pub file: &'a Path,
    pub monster: &'c Monster,
    /// In the order of the game's tiles.
    pub pixels: Vec<Pixel>,
}

/// Where a problem with a file is.
pub(super) fn at(file: &Path) -> At<'_> {
    monster_id(file).map_or(At::file(file), |id| At::file(file).row((Monster::NAME, id.into())))
}

/// A game's monsters, and what is needed to draw them.
pub(super) struct MonsterSprites<'a> {
    pub game: &'a Lufia2,
    pub monsters: Vec<Monster>,
    sizes: Vec<SpriteSize>,
}

impl<'a> MonsterSprites<'a> {
    pub fn of(game: &'a Lufia2) -> Result<Self> {
        Ok(Self { game, monsters: game.monsters()?, sizes: game.sprite_sizes()? })
    }

    fn monster(&self, id: u16) -> Option<&Monster> {
        self.monsters.iter().find(|monster| monster.id == id)
    }

    /// Pixels across and down.
    fn size(&self, monster: &Monster) -> Option<[usize; 2]> {
        let size = monster.size_in(&self.sizes)?;
        Some([size.width, size.height].map(|tiles| usize::from(tiles) * TILE_EDGE))
    }

    fn shows(&self, id: u16, drawing: &Drawing) -> bool {
        self.monster(id).and_then(|monster| self.game.sprite(monster).ok()).is_some_and(|it| drawing.shows(&it))
    }

    /// How a monster looks, in the order of the game's tiles.
    pub fn pixels(&self, id: u16) -> Option<Vec<Pixel>> {
        Some(Drawing::of(&self.game.sprite(self.monster(id)?).ok()?).in_tile_order())
    }
}

/// The files of `sprites` that are sound and edited. `monsters` are the target's, after its tables' edits.
pub(super) fn pictures<'a, 'c>(
    sprites: &'a Sprites,
    images: &InHand<Lufia2>,
    monsters: &'c MonsterSprites,
    lacks_a_row: bool,
    problems: &Diagnostics,
) -> Result<Vec<EditedPicture<'a, 'c>>> {
    let target = MonsterSprites::of(images.target())?;
    let bases: Vec<MonsterSprites> = images.all().filter_map(|game| MonsterSprites::of(game).ok()).collect();
    let (mut found, mut passed_over, mut unmarked) = (Vec::new(), Vec::new(), 0);
    let mut file_of = BTreeMap::new();
    for (file, content) in sprites.names.iter().zip(&sprites.contents) {
        let (at, earlier_problems) = (at(file), problems.count());
        let Some(id) = monster_id(file) else {
            problems.add(&at, "its name must start with a monster's id, as 023-garden-wyrm.png does");
            continue;
        };
        if let Some(other) = file_of.insert(id, file) {
            problems.add(&at, format!("{} is for the same monster; keep one of the two", other.display()));
        }
        let Some(content) = problems.ok(&at, content.as_ref()) else { continue };
        let Some(drawing) = read_drawing(content, &at, problems) else { continue };
        let found_mark = mark_in(content);
        unmarked += usize::from(found_mark.is_none());

        // An image editor may drop the mark, and then the picture is compared with each that it may have been.
        let is_as_exported = match found_mark {
            Some(found) => found == mark(id, &drawing),
            None => bases.iter().any(|base| base.shows(id, &drawing)),
        };
        if monsters.shows(id, &drawing) {
            continue;
        }
        if is_as_exported && !is_meant_for_a_new_size(id, &drawing, &target, monsters) {
            passed_over.extend((!target.shows(id, &drawing)).then_some((file, id)));
            continue;
        }
        let Some(monster) = monsters.monster(id) else {
            if !lacks_a_row {
                problems.add(&at, "no monster has this id; rename the file, or add the monster in the edits");
            }
            continue;
        };
        let reduced = problems.ok(&at, reduced(&drawing, monster, monsters));
        if let Some(reduced) = reduced.filter(|_| problems.count() == earlier_problems) {
            if bases[0].pixels(id).is_some_and(|in_dump| Some(in_dump) != target.pixels(id)) {
                problems.note(&at, "the hack has changed this picture too; yours replaces it");
            }
            found.push(EditedPicture { file, monster, pixels: reduced.in_tile_order() });
        }
    }
    if let Some((file, _)) = passed_over.first() {
        let ids = a_few(passed_over.iter().map(|(_, id)| id));
        problems.note(
            &At::file(file),
            format!("the pictures of monster {ids} were not edited, so they do not replace this image's own"),
        );
    }
    if let Some(first) = found.first().filter(|_| 2 * unmarked > target.monsters.len() && images.likely().is_empty()) {
        let problem = "these pictures do not say which image they were exported from, and the dump is not the unmodified \
                       game, so the edited ones cannot be told from the rest; keep only those, or give that image";
        problems.ask_for_base(&At::file(first.file), problem);
        found.clear();
    }
    Ok(found)
}

/// The drawing in a file. It is returned even if something is wrong with its pixels, so that its size is checked too.
fn read_drawing(file: &[u8], at: &At, problems: &Diagnostics) -> Option<Drawing> {
    let picture = problems.ok(at, drawing::read_png(file))?;
    let drawing = Drawing::of(&picture);
    let faults = [drawing::half_clear_pixels(&picture), drawing.excess_colours()];
    faults.iter().flatten().for_each(|fault| problems.add(at, fault));
    Some(drawing)
}

/// If the edits give a picture the size of an enlarged export, that export is meant as the new picture.
fn is_meant_for_a_new_size(id: u16, drawing: &Drawing, before: &MonsterSprites, after: &MonsterSprites) -> bool {
    before.monster(id).zip(after.monster(id)).is_some_and(|(old, new)| {
        old.sprite == new.sprite && before.size(old) != after.size(new) && after.size(new) == Some(drawing.size)
    })
}

fn reduced(drawing: &Drawing, monster: &Monster, monsters: &MonsterSprites) -> Result<Drawing, String> {
    let no_size =
        || format!("this monster's sprite is {}, which is no row of sprite_sizes; give it another", monster.sprite);
    drawing.reduced_to(monsters.size(monster).ok_or_else(no_size)?)
}
