//! What edits need to know of this game.

use std::collections::{BTreeMap, BTreeSet};

use super::records::{self, Monster, SpriteSize};
use super::sprite_import::{self, Sprites};
use super::{Lufia2, effects};
use crate::edit::{Build, Editable, Edits, InHand};
use crate::snes::free_space::Space;
use crate::table::{Breach, Record, RowId, Table};
use crate::{Result, Verification};

/// The release that is built in.
const DEMO: &str = "demo";

/// A game with edits applied.
pub type Edited = crate::edit::Edited<Lufia2>;

impl Lufia2 {
    /// A copy of the game with `edits` applied, and its header checksum mended if they changed a byte.
    ///
    /// If anything is wrong with them, [`Error::Edits`](crate::Error::Edits) lists all of it.
    ///
    /// ```
    /// use romdelve::games::lufia2::{Edits, Lufia2};
    /// let edits = Edits::from_yaml("tables: {monsters: [{id: 3, hp: 500}]}");
    /// let edited = Lufia2::demo()?.with_edits(&edits)?.game;
    /// assert_eq!(edited.monsters()?[3].hp, 500);
    /// # Ok::<(), romdelve::Error>(())
    /// ```
    pub fn with_edits(&self, edits: &Edits) -> Result<Edited> {
        self.with_edits_and_sprites(edits, &Sprites::default())
    }

    /// As [`Self::with_edits`], and then with the monsters' pictures in `sprites`, which may be for added monsters.
    pub fn with_edits_and_sprites(&self, edits: &Edits, sprites: &Sprites) -> Result<Edited> {
        Self::edit(vec![self], Vec::new(), edits, sprites)
    }

    /// Changes the last of the `steps`. Those and the `given` images are what the files may have been exported from.
    pub(crate) fn edit(steps: Vec<&Self>, given: Vec<&Self>, edits: &Edits, sprites: &Sprites) -> Result<Edited> {
        let demo = if steps[0].layout.release.id == DEMO { Some(Self::demo()?) } else { None };
        let images = InHand { steps, given, built_in: demo.as_ref() };
        let mut build = Build::of(edits, &images);
        let pictures = sprite_import::apply(sprites, &images, &mut build)?;
        Ok(Edited { pictures, ..build.check()? })
    }
}

impl Editable for Lufia2 {
    fn verification(&self) -> &Verification {
        &self.verification
    }

    fn image(&self) -> &[u8] {
        self.image()
    }

    fn tables(&self) -> Vec<Table<'_>> {
        self.tables()
    }

    fn edited(&self, image: Vec<u8>) -> Self {
        self.edited(image)
    }

    fn is_unmodified(&self) -> bool {
        self.is_as_released()
    }

    fn space(&self) -> Space<'_> {
        self.space()
    }

    fn hidden_in_records(&self) -> BTreeMap<usize, &'static str> {
        records::monster_script_bytes(self).into_iter().map(|offset| (offset, "a battle script")).collect()
    }

    fn breaches(&self, before: &Self, changed: &BTreeSet<RowId>) -> Vec<Breach> {
        let mut breaches = spoilt_pictures(before, self, changed);
        breaches.extend(super::limits::breaches(before, self, changed));
        breaches
    }

    fn free_rows(&self, table: &str) -> Vec<u32> {
        super::limits::free_rows(self, table)
    }

    fn menu_labels(&self) -> &'static [(&'static str, &'static str)] {
        &effects::MENU_LABELS
    }

    fn flag_synonyms(&self) -> &'static [(&'static str, &'static str)] {
        &[("dark", "shadow")]
    }
}

/// A breach for each monster whose palette or size does not fit its picture, unless that was so `before`.
fn spoilt_pictures(before: &Lufia2, after: &Lufia2, changed: &BTreeSet<RowId>) -> Vec<Breach> {
    if !changed.iter().any(|(table, _)| [Monster::NAME, SpriteSize::NAME].contains(table)) {
        return Vec::new();
    }
    let [old_monsters, monsters] = [before, after].map(|game| game.monsters().unwrap_or_default());
    let breach = |new: &Monster| {
        let old = old_monsters.iter().find(|old| old.id == new.id);
        let has_other_picture = old.is_none_or(|old| (old.sprite, old.palette) != (new.sprite, new.palette));
        let row =
            if has_other_picture { (Monster::NAME, new.id.into()) } else { (SpriteSize::NAME, new.sprite.into()) };
        let error = after.sprite(changed.contains(&row).then_some(new)?).err()?;
        let message = format!(
            "{} ({}) can no longer be drawn, and would be garbled in battle: {error}; choose a palette and a size that \
             its picture has, or give a new picture with these edits",
            new.name, new.id
        );
        old.is_none_or(|old| before.sprite(old).is_ok()).then_some(Breach { row, field: None, message, is_fatal: true })
    };
    monsters.iter().filter_map(breach).collect()
}
