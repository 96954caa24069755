//! Taking back edited pictures of monsters.
//!
//! Monsters share pictures, and some share palettes too. A file whose colours alone differ changes a palette, which
//! the monster then has to itself. Any other redraws the picture, for every monster that has it.

mod artwork;
mod drawing;
mod files;
mod numbering;
mod review;

use std::collections::BTreeMap;

pub use files::Sprites;

use super::Lufia2;
use super::graphics::pack;
use super::tables::Monster;
use crate::space::Space;
use crate::table::{Piece, Record};
use crate::{EditProblem, Error, Result};
use artwork::Artwork;
use numbering::View;
use review::{Cast, Repaint, about};

/// `game`, which edits have made of `original`, with the pictures of `sprites`; and what their author should know.
pub(super) fn apply(original: &Lufia2, game: Lufia2, sprites: &Sprites) -> Result<(Lufia2, Vec<EditProblem>)> {
    if sprites.names.is_empty() {
        return Ok((game, Vec::new()));
    }
    let cast = Cast::of(&game)?;
    let mut problems = Vec::new();
    let mut by_picture: BTreeMap<u8, Vec<Repaint>> = BTreeMap::new();
    for repaint in review::repaints(sprites, &Cast::of(original)?, &cast, &mut problems) {
        by_picture.entry(repaint.monster.sprite).or_default().push(repaint);
    }
    let mut painter = Painter { cast: &cast, space: game.space(), notes: Vec::new() };
    for (&picture, repaints) in &by_picture {
        problems.extend(painter.repaint(picture, repaints).err().map(|problem| about(repaints[0].file, problem)));
    }
    if !problems.is_empty() {
        return Err(Error::Edits { problems, more: false });
    }
    Ok((game.edited(painter.space.into_image()), painter.notes))
}

/// What is wrong with `sprites` when the edits that go with them were refused, and so could add no monster.
pub(super) fn problems_without_edits(game: &Lufia2, sprites: &Sprites) -> Vec<EditProblem> {
    let Err(Error::Edits { mut problems, .. }) = apply(game, game.clone(), sprites) else { return Vec::new() };
    problems.retain(|problem| problem.message != review::NO_MONSTER);
    problems
}

struct Painter<'a> {
    cast: &'a Cast<'a>,
    space: Space<'a>,
    notes: Vec<EditProblem>,
}

impl<'a> Painter<'a> {
    /// Writes one picture anew, from the edited files of the monsters that have it.
    fn repaint(&mut self, picture: u8, repaints: &[Repaint]) -> Result<(), String> {
        let game = self.cast.game;
        let resource = game.sprite_resource(picture.into());
        let old = Artwork::parse(&game.resource(resource).map_err(|error| error.to_string())?);
        let old = old.ok_or_else(|| format!("picture {picture} is damaged in the image; give the monster another"))?;
        let drawn = self.redraw(picture, &old, repaints)?;

        let mut new = drawn.clone();
        let others = self.others(picture, repaints.iter());
        let mut in_use: Vec<usize> = others.iter().map(|monster| monster.palette.into()).collect();
        for Repaint { file, monster, pixels } in repaints {
            // A file that only recolours still has the old shape when another one redraws the picture.
            let palette = [&drawn, &old].iter().find_map(|it| it.recoloured(drawn.palette(monster.palette), pixels));
            let palette = palette.expect("a file that does not fit the old picture has been drawn into the new one");
            let number = new.place(palette, monster.palette.into(), &in_use);
            in_use.push(number);
            if number != usize::from(monster.palette) {
                self.set_palette(monster, number as u8).map_err(|error| error.to_string())?;
                let note =
                    format!("{} now has palette {number}, so that other monsters keep their colours", monster.name);
                self.notes.push(about(file, note));
            }
        }
        game.store_resource(&mut self.space, resource, &pack(&new.to_bytes()?))?;
        self.notes.extend(self.space.notes().iter().map(|note| about(repaints[0].file, note)));
        Ok(())
    }

    /// The picture with the shape of those files that new colours alone cannot give.
    fn redraw(&mut self, picture: u8, old: &Artwork, repaints: &[Repaint]) -> Result<Artwork, String> {
        let needs_redrawing = |it: &&Repaint| old.recoloured(old.palette(it.monster.palette), &it.pixels).is_none();
        let redrawn: Vec<&Repaint> = repaints.iter().filter(needs_redrawing).collect();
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
        if !new.numbers.contains(&0) {
            self.notes.push(about(first.file, "no pixel is clear, so the monster will be a solid rectangle"));
        }
        let others = self.others(picture, redrawn.iter().copied());
        if !others.is_empty() {
            let names: Vec<String> = others.iter().map(|it| format!("{} ({})", it.name, it.id)).collect();
            let note = format!("picture {picture} is redrawn, which also changes {}", names.join(", "));
            self.notes.push(about(first.file, note));
        }
        Ok(new)
    }

    /// The monsters that have `picture`, apart from those of `repaints`.
    fn others<'r>(&self, picture: u8, repaints: impl Iterator<Item = &'r Repaint<'r>>) -> Vec<&'a Monster> {
        let ids: Vec<u16> = repaints.map(|repaint| repaint.monster.id).collect();
        self.cast.monsters.iter().filter(|monster| monster.sprite == picture && !ids.contains(&monster.id)).collect()
    }

    fn set_palette(&mut self, monster: &Monster, palette: u8) -> Result<()> {
        let mut changed = monster.clone();
        changed.palette = palette;
        for slot in Monster::slots(self.cast.game)?.iter().filter(|slot| slot.id == monster.id) {
            let piece = Piece::of(&changed, slot.address)?;
            self.space.write(piece.offset, &piece.bytes);
        }
        Ok(())
    }
}
