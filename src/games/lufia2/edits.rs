//! What edits need to know of this game.

use std::collections::{BTreeMap, BTreeSet};

use super::Lufia2;
use super::repaint::{self, Sprites};
use super::tables::{self, Monster, SpriteSize};
use crate::edit::{self, ChangedRows, Editable, Edits, Outcome};
use crate::space::Space;
use crate::table::{Breach, Record, RowId, Table};
use crate::{EditProblem, Error, Result, Verification};

/// A game with edits applied.
#[derive(Debug)]
#[non_exhaustive]
pub struct Edited {
    /// The changed game. Its verification describes the changed image, but keeps the release's name.
    pub game: Lufia2,
    /// What the author should know, such as that an edited record is shared by another row.
    pub notes: Vec<EditProblem>,
}

impl Lufia2 {
    /// A copy of the game with `edits` applied, and its header checksum mended if they changed a byte.
    ///
    /// If anything is wrong with them, [`Error::Edits`] lists all of it.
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
        let Outcome { game, mut notes, changed } = edit::apply(self, edits).map_err(|mut error| {
            if let Error::Edits { problems, .. } = &mut error {
                problems.extend(repaint::problems_without_edits(self, sprites));
            }
            error
        })?;
        let (game, notes_on_pictures) = repaint::apply(self, game, sprites)?;
        notes.extend(notes_on_pictures);
        notes.extend(spoilt_pictures(self, &game, &changed));
        Ok(Edited { game, notes })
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

    fn space(&self) -> Space<'_> {
        self.space()
    }

    fn hidden_in_records(&self) -> BTreeMap<usize, &'static str> {
        tables::monster_script_bytes(self).into_iter().map(|offset| (offset, "a battle script")).collect()
    }

    fn breaches(&self, before: &Self, changed: &BTreeSet<RowId>) -> Vec<Breach> {
        super::limits::breaches(before, self, changed)
    }

    fn menu_labels(&self) -> &'static [(&'static str, &'static str)] {
        &[("atp", "attack"), ("dfp", "defense"), ("agl", "agility"), ("mgr", "magic_resistance")]
    }
}

/// A note for each monster whose palette or size no longer fits its picture.
///
/// It is no refusal, since a later patch may bring the picture that does.
fn spoilt_pictures(before: &Lufia2, after: &Lufia2, changed: &ChangedRows) -> Vec<EditProblem> {
    let note = |(old, new): (Monster, Monster)| {
        let has_other_picture = (old.sprite, old.palette) != (new.sprite, new.palette);
        let (table, id) =
            if has_other_picture { (Monster::NAME, new.id) } else { (SpriteSize::NAME, new.sprite.into()) };
        let cause = changed.at(table, id.into())?;
        let error = after.sprite(&new).err().filter(|_| before.sprite(&old).is_ok())?;
        Some(cause.says(format!("{} ({}) can no longer be drawn: {error}", new.name, new.id)))
    };
    let [old, new] = [before, after].map(|game| game.monsters().unwrap_or_default());
    old.into_iter().zip(new).filter_map(note).collect()
}
