//! Which monsters look different in two images.

use crate::Picture;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::records::{Monster, SpriteSize};
use crate::table::{Record, Ref};

impl Lufia2 {
    /// The rows of `table` that have another picture than in `old`. There are none if a side's cannot be listed.
    pub(crate) fn changed_pictures(&self, old: &Self, table: &str) -> Vec<Ref> {
        if table != Monster::NAME || self.image() == old.image() {
            return Vec::new();
        }
        let (Some(old), Some(new)) = (Appearance::all(old), Appearance::all(self)) else { return Vec::new() };
        let differs = |new: &Appearance| {
            let old = old.iter().find(|old| old.monster.id == new.monster.id);
            old.is_some_and(|old| old.differs_from(new))
        };
        new.into_iter().filter(differs).map(|changed| changed.monster).collect()
    }
}

/// All that one monster's picture is made from.
struct Appearance<'a> {
    game: &'a Lufia2,
    monster: Ref,
    /// Its row of `sprite_sizes`, if there is such a row.
    sprite: Option<SpriteSize>,
    palette: u8,
}

impl<'a> Appearance<'a> {
    fn all(game: &'a Lufia2) -> Option<Vec<Self>> {
        let (monsters, sizes) = (game.monsters().ok()?, game.sprite_sizes().ok()?);
        let of = |monster: Monster| Self {
            game,
            monster: Ref::new(monster.id, monster.name.to_string()),
            sprite: monster.size_in(&sizes).cloned(),
            palette: monster.palette,
        };
        Some(monsters.into_iter().map(of).collect())
    }

    /// Only pictures whose bytes differ are unpacked and drawn, since that takes far longer.
    fn differs_from(&self, other: &Self) -> bool {
        let is_stored_alike = (&self.sprite, self.palette) == (&other.sprite, other.palette);
        !(is_stored_alike && self.packed() == other.packed()) && self.picture() != other.picture()
    }

    fn packed(&self) -> Option<&[u8]> {
        self.game.packed_sprite(self.sprite.as_ref()?.id)
    }

    fn picture(&self) -> Option<Picture> {
        let sprite = self.sprite.as_ref()?;
        self.game.sprite_picture(sprite.id, [sprite.width, sprite.height], self.palette).ok()
    }
}
