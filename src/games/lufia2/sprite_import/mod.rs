//! Taking back edited pictures of monsters.
//!
//! Monsters share pictures, and some share palettes too. A file whose colours alone differ changes a palette, which
//! the monster then has to itself. Any other redraws the picture, for every monster that has it.

mod appearance;
mod artwork;
mod drawing;
mod files;
mod numbering;
mod review;

use std::collections::{BTreeMap, BTreeSet};

pub use files::Sprites;

use super::Lufia2;
use super::graphics::pack;
use super::records::Monster;
use crate::Result;
use crate::diagnostic::{Diagnostics, a_few};
use crate::edit::{Build, InHand};
use crate::snes::free_space::Space;
use crate::table::{Piece, Record};
use artwork::Artwork;
use numbering::View;
use review::{EditedPicture, MonsterSprites, at};

/// Adds the edited pictures among `sprites` to `build`, and returns how many there are.
pub(crate) fn apply<'a>(sprites: &'a Sprites, images: &InHand<Lufia2>, build: &mut Build<'a, Lufia2>) -> Result<usize> {
    if sprites.names.is_empty() {
        return Ok(0);
    }
    let game = build.game.clone();
    let monsters = match MonsterSprites::of(&game) {
        // The check will say which edit has damaged the tables.
        Err(_) if MonsterSprites::of(build.before).is_ok() => return Ok(0),
        monsters => monsters?,
    };
    let mut by_picture: BTreeMap<u8, Vec<EditedPicture>> = BTreeMap::new();
    for edited in review::pictures(sprites, images, &monsters, build.lacks_a_row, &build.problems)? {
        by_picture.entry(edited.monster.sprite).or_default().push(edited);
    }
    let (space, problems) = (game.space(), &build.problems);
    let mut painter =
        Painter { monsters: &monsters, space, problems, reshaped: BTreeSet::new(), new_palettes: BTreeMap::new() };
    by_picture.retain(|&picture, pictures| {
        let outcome = painter.repaint(picture, pictures);
        painter.problems.ok(&at(pictures[0].file), outcome).is_some()
    });
    let Painter { space, reshaped, new_palettes, .. } = painter;
    build.game = game.edited(space.into_image());

    let pictures: Vec<&EditedPicture> = by_picture.values().flatten().collect();
    for EditedPicture { file, monster, .. } in &pictures {
        if let Some(&palette) = new_palettes.get(&monster.id) {
            build.expect(at(file), (Monster::NAME, monster.id.into()), "palette", palette.into());
        }
    }
    read_back(&monsters, &MonsterSprites::of(&build.game)?, &pictures, &reshaped, &build.problems);
    Ok(pictures.len())
}

/// Each monster must look as its file does, or else as it did, unless another's file has `reshaped` it.
fn read_back(
    before: &MonsterSprites,
    after: &MonsterSprites,
    pictures: &[&EditedPicture],
    reshaped: &BTreeSet<u16>,
    problems: &Diagnostics,
) {
    let Some(first) = pictures.first() else { return };
    for monster in before.monsters.iter().filter(|monster| !reshaped.contains(&monster.id)) {
        let repaint = pictures.iter().find(|repaint| repaint.monster.id == monster.id);
        let expected = repaint.map_or_else(|| before.pixels(monster.id), |repaint| Some(repaint.pixels.clone()));
        if expected.is_some() && after.pixels(monster.id) != expected {
            let problem =
                format!("{} ({}) would not look as it should; leave this picture out", monster.name, monster.id);
            problems.add(&at(repaint.unwrap_or(first).file), problem);
        }
    }
}

struct Painter<'a> {
    monsters: &'a MonsterSprites<'a>,
    space: Space<'a>,
    problems: &'a Diagnostics,
    /// The monsters whose shape has changed through another's file.
    reshaped: BTreeSet<u16>,
    /// The monsters that have been given another palette, each with its number.
    new_palettes: BTreeMap<u16, u8>,
}

impl<'a> Painter<'a> {
    /// Writes one picture anew, from the edited files of the monsters that have it.
    fn repaint(&mut self, picture: u8, pictures: &[EditedPicture]) -> Result<(), String> {
        let game = self.monsters.game;
        let resource = game.sprite_resource(picture.into());
        let old = Artwork::parse(&game.resource(resource).map_err(|error| error.to_string())?);
        let old = old.ok_or_else(|| format!("picture {picture} is damaged in the image; give the monster another"))?;
        let drawn = self.redraw(picture, &old, pictures)?;

        let mut new = drawn.clone();
        let others = self.others(picture, pictures.iter());
        let mut in_use: Vec<usize> = others.iter().map(|monster| monster.palette.into()).collect();
        for EditedPicture { file, monster, pixels } in pictures {
            // A file that only recolours still has the old shape when another one redraws the picture.
            let palette = [&drawn, &old].iter().find_map(|it| it.recoloured(drawn.palette(monster.palette), pixels));
            let palette = palette.expect("a file that does not fit the old picture has been drawn into the new one");
            let number = new.place(palette, monster.palette.into(), &in_use);
            in_use.push(number);
            if number != usize::from(monster.palette) {
                self.set_palette(monster, number as u8).map_err(|error| error.to_string())?;
                let note =
                    format!("{} now has palette {number}, so that other monsters keep their colours", monster.name);
                self.problems.note(&at(file), note);
            }
        }
        game.store_resource(&mut self.space, resource, &pack(&new.to_bytes()?))?;
        self.space.notes().iter().for_each(|note| self.problems.note(&at(pictures[0].file), note));
        Ok(())
    }

    /// The picture with the shape of those files that new colours alone cannot give.
    fn redraw(&mut self, picture: u8, old: &Artwork, pictures: &[EditedPicture]) -> Result<Artwork, String> {
        let needs_redrawing =
            |it: &&EditedPicture| old.recoloured(old.palette(it.monster.palette), &it.pixels).is_none();
        let redrawn: Vec<&EditedPicture> = pictures.iter().filter(needs_redrawing).collect();
        let Some(first) = redrawn.first() else { return Ok(old.clone()) };
        let views: Vec<View> = redrawn
            .iter()
            .map(|it| View { old_palette: old.palette(it.monster.palette), pixels: &it.pixels })
            .collect();
        let new = numbering::redraw(old, &views).map_err(|cause| {
            let files: Vec<String> = redrawn.iter().map(|it| it.file.display().to_string()).collect();
            format!(
                "{} each redraw picture {picture}, which their monsters share, but {cause}; \
                 redraw only one of them, or make the same change in all",
                files.join(" and ")
            )
        })?;
        let others = self.others(picture, redrawn.iter().copied());
        if !others.is_empty() {
            self.reshaped.extend(others.iter().map(|monster| monster.id));
            let names = a_few(others.iter().map(|it| format!("{} ({})", it.name, it.id)));
            self.problems.note(&at(first.file), format!("picture {picture} is redrawn, which also changes {names}"));
        }
        Ok(new)
    }

    /// The monsters that have `picture`, apart from those of `pictures`.
    fn others<'r>(&self, picture: u8, pictures: impl Iterator<Item = &'r EditedPicture<'r, 'r>>) -> Vec<&'a Monster> {
        let ids: Vec<u16> = pictures.map(|repaint| repaint.monster.id).collect();
        self.monsters
            .monsters
            .iter()
            .filter(|monster| monster.sprite == picture && !ids.contains(&monster.id))
            .collect()
    }

    fn set_palette(&mut self, monster: &Monster, palette: u8) -> Result<()> {
        let mut changed = monster.clone();
        changed.palette = palette;
        self.new_palettes.insert(monster.id, palette);
        for slot in Monster::slots(self.monsters.game)?.iter().filter(|slot| slot.id == monster.id) {
            let piece = Piece::of(&changed, slot.address)?;
            self.space.write(piece.offset, &piece.bytes);
        }
        Ok(())
    }
}
