//! The names of the music.

use schemars::JsonSchema;
use serde::Serialize;

use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::table::{Ref, Row};

/// Where a track's resource has its name.
const NAME: std::ops::Range<usize> = 6..18;

/// Derived: a piece of music.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Track {
    /// The number that `music` takes.
    pub id: u16,
    /// The name that is stored with it, which `music` takes too. The real game's are in romanised Japanese.
    pub name: String,
}

impl Row for Track {
    type Game = Lufia2;
    const TABLE: &'static str = "music";
    const OPTIONAL: bool = true;

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        let row = |(id, resource)| {
            let (start, _) = game.resource_start(resource, NAME.end)?;
            let letters = start.get(NAME).unwrap_or_default().iter().take_while(|byte| matches!(byte, b' '..=b'~'));
            Ok(Self { id, name: String::from_iter(letters.map(|&byte| char::from(byte))).trim().to_owned() })
        };
        (0..).zip(game.track_resources()).map(row).collect()
    }

    fn names(game: &Lufia2) -> Vec<Ref> {
        Self::read_all(game).into_iter().flatten().map(|track| Ref::new(track.id, track.name)).collect()
    }
}
