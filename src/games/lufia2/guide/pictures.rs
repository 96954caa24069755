//! The monsters' pictures. Monsters that look alike share one.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use super::LeftOut;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::records::Monster;

/// Both are by [`key`].
#[derive(Default, Serialize)]
pub(super) struct Pictures {
    /// Data URIs.
    pictures: BTreeMap<String, String>,
    picture_sizes: BTreeMap<String, [usize; 2]>,
}

pub(super) fn key(monster: &Monster) -> String {
    format!("{}-{}", monster.sprite, monster.palette)
}

impl Pictures {
    pub fn of(game: &Lufia2, monsters: &[Monster], left_out: &mut LeftOut) -> Self {
        let mut all = Self::default();
        for (key, monster) in BTreeMap::from_iter(monsters.iter().map(|monster| (key(monster), monster))) {
            let drawn = game.sprite(monster).and_then(|it| Ok((it.to_png()?, [it.width(), it.height()])));
            if let Some((png, size)) = left_out.unless_read(format_args!("the picture of {}", monster.name), drawn) {
                all.pictures.insert(key.clone(), format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png)));
                all.picture_sizes.insert(key, size);
            }
        }
        all
    }
}
