//! *Golden Sun* (GBA): its formations and enemies, and the routines that make a battle of them.

mod arena;
mod battle;
mod demo;
mod random;
mod recognition;
mod records;
mod release;
mod roster;
mod steps;
mod tables;
mod text;
mod unit;

use std::path::Path;

pub use arena::{Arena, Average, Candidate, Choice, Defeated};
pub use battle::Battle;
pub use random::Random;
pub(super) use recognition::{is_cartridge, recognise};
pub use roster::{Claim, Roster};
pub use steps::Step;
pub use tables::{Enemy, Formation, Member};
pub use unit::Unit;

use crate::table::{self, Ref, Table};
use crate::{Dump, Result, Trust, Verification, number};

/// A verified *Golden Sun* image.
///
/// ```no_run
/// use romdelve::games::golden_sun::{GoldenSun, Random};
/// let game = GoldenSun::open("golden-sun.gba")?;
/// let battle = game.battle(10, &mut Random::new(1))?;
/// assert_eq!(battle.enemies[1].name, "Bat1");
/// # Ok::<(), romdelve::Error>(())
/// ```
#[derive(Clone)]
pub struct GoldenSun {
    image: Vec<u8>,
    verification: Verification,
}

crate::debug::briefly!(GoldenSun { verification });

impl GoldenSun {
    /// Opens a dump with the known hash. For any other, see [`Dump::open`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Dump::read(path)?.open(Trust::KnownOnly)?.into_golden_sun()
    }

    /// What the image was found to be.
    pub fn verification(&self) -> &Verification {
        &self.verification
    }

    /// The image, without any overdump.
    pub fn image(&self) -> &[u8] {
        &self.image
    }

    /// All of the game's tables, unread.
    pub fn tables(&self) -> Vec<Table<'_>> {
        tables::all(self)
    }

    /// The one enemy that `wanted` means: an id, or a name in any letter case.
    pub fn find_enemy(&self, wanted: &str) -> Result<Ref> {
        table::find("enemy", &self.enemy_refs()?, wanted).cloned()
    }

    /// The defeated enemies that `text` means: `all`, `none`, or names, ids and ranges of ids with commas between.
    pub fn find_defeated(&self, text: &str) -> Result<Defeated> {
        let mut ids = Vec::new();
        match text.trim().to_lowercase().as_str() {
            "all" => return Ok(Defeated::All),
            "none" => return Ok(Defeated::Only(ids)),
            _ => {}
        }
        for part in text.split(',').map(str::trim).filter(|part| !part.is_empty()) {
            if part.starts_with(|first: char| first.is_ascii_digit() || first == '$') {
                ids.extend(number::parse_range::<u8>(part)?.map(u16::from));
            } else {
                ids.push(self.find_enemy(part)?.id);
            }
        }
        Ok(Defeated::Only(ids))
    }
}
