//! What edits need to know of this game.

use std::collections::BTreeMap;

use serde_json::Value;

use super::records::{self, Description, Effective, Monster};
use super::sprite_import::{self, Sprites};
use super::{Lufia2, effects};
use crate::edit::{Build, Editable, EditedRows, Edits, InHand};
use crate::snes::free_space::Space;
use crate::table::{Breach, Record, Table};
use crate::{Result, Verification};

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
        let demo = if steps[0].layout.is_demo() { Some(Self::demo()?) } else { None };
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

    fn breaches(&self, before: &Self, changed: &EditedRows) -> Vec<Breach> {
        super::limits::breaches(before, self, changed)
    }

    fn free_rows(&self, table: &str) -> Vec<u32> {
        super::limits::free_rows(self, table)
    }

    fn stored_for(
        &self,
        table: &str,
        key: &str,
        row: &Value,
        new: &Value,
    ) -> Vec<(&'static str, Result<Value, String>)> {
        if (table, key) == (Monster::NAME, "effective") { Effective::halves(row, new) } else { Vec::new() }
    }

    fn way_to_change(&self, table: &str, key: &str) -> Option<&'static str> {
        Some(match (table, key) {
            ("monsters", "effective") => "for its drop change `drop.rate`",
            ("maps", "exits") | ("world_zones", "entrances") => "edit the table `exits`",
            ("maps", "label") => "change `name`",
            ("maps", "width" | "height") | ("world_zones", "tiles") => "change the map in Tiled",
            ("field_monsters", "x" | "y" | "sprite") => "edit the table `actors`",
            ("field_monsters", "formation") => "edit the table `map_formations`",
            (
                "actors" | "exits" | "triggers" | "spots" | "chests" | "event_scripts",
                "map" | "slot" | "number" | "kind",
            ) => "to move it, remove the row and add another",
            ("gifts" | "flags", _) | ("shops" | "boss_formations", "maps") | ("messages", "speaker" | "ending") => {
                "edit the table `event_scripts`"
            }
            ("monster_attacks" | "monster_weaknesses", _) => "edit the table `monster_scripts`",
            ("cave_floors", _) => "edit the table `cave_formations`",
            ("character_levels", _) => "edit the tables `characters`, `character_growth` and `experience_seeds`",
            ("capsule_creatures", "forms") => "edit the table `capsule_monsters`",
            _ => return None,
        })
    }

    fn also_named(&self, table: &str, id: u16) -> Option<(&'static str, u16)> {
        Some((Description::NAME, Description::id_for(table, id)?))
    }

    fn menu_labels(&self) -> &'static [(&'static str, &'static str)] {
        &effects::MENU_LABELS
    }

    fn flag_synonyms(&self) -> &'static [(&'static str, &'static str)] {
        &[("dark", "shadow")]
    }
}
