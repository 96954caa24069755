//! A monster's palette and size must be those of its picture.

use super::Edit;
use crate::games::lufia2::records::{Monster, SpriteSize};
use crate::table::{Breach, Record};

pub(super) fn breaches(&Edit { before, after, changed }: &Edit) -> Vec<Breach> {
    if !changed.keys().any(|(table, _)| [Monster::NAME, SpriteSize::NAME].contains(table)) {
        return Vec::new();
    }
    let [old_monsters, monsters] = [before, after].map(|game| game.monsters().unwrap_or_default());
    let breach = |new: &Monster| {
        let old = old_monsters.iter().find(|old| old.id == new.id);
        let has_other_picture = old.is_none_or(|old| (old.sprite, old.palette) != (new.sprite, new.palette));
        let row =
            if has_other_picture { (Monster::NAME, new.id.into()) } else { (SpriteSize::NAME, new.sprite.into()) };
        let error = after.sprite(changed.contains_key(&row).then_some(new)?).err()?;
        let message = format!(
            "{} ({}) can no longer be drawn, and would be garbled in battle: {error}; choose a palette and a size that \
             its picture has, or give a new picture with these edits",
            new.name, new.id
        );
        old.is_none_or(|old| before.sprite(old).is_ok()).then_some(Breach { row, field: None, message, is_fatal: true })
    };
    monsters.iter().filter_map(breach).collect()
}
