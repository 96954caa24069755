//! SLASH'EM 0.0.7 and NetHack 3.6: the monster table, the difficulty rule and the random choice.

mod difficulty;
mod edited;
mod locations;
mod monster;
mod names;
mod recognition;
mod record;
mod spawns;
mod stored_difficulties;
mod variant;

use std::collections::BTreeMap;
use std::path::Path;

pub use difficulty::{Difficulty, Term};
pub(super) use edited::{recognise_yaml, seems_extracted};
pub use locations::{DepthChance, Locations};
pub use monster::{Attack, Monster};
pub use names::Name;
pub(super) use recognition::{FIRST_MONSTER, recognise};
pub use spawns::{Absence, Alignment, Level, Spawn, Spawns};

use crate::io::input;
use crate::table::{self, Place, Ref, Table};
use crate::{Dump, Result, Verification};
use variant::Variant;

/// The monsters of SLASH'EM or NetHack.
///
/// ```no_run
/// use romdelve::games::slashem::Slashem;
/// let game = Slashem::open("/usr/lib/games/slashem/slashem")?;
/// assert_eq!(game.difficulty(game.monster("killer bee")?).value, 5);
/// # Ok::<(), romdelve::Error>(())
/// ```
#[derive(Clone)]
pub struct Slashem {
    variant: &'static Variant,
    monsters: Vec<Monster>,
    /// Where the table is in the executable; `None` for one that was read from YAML.
    place: Option<Place>,
    image: Vec<u8>,
    verification: Verification,
}

crate::debug::briefly!(Slashem { verification });

impl Slashem {
    /// Opens the game's executable, a zip that holds it, or the YAML that was extracted from it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let file = input::read(path.as_ref(), input::BINARY_LIMIT)?;
        if edited::is_text(&file) {
            return Self::from_yaml(&file);
        }
        Dump::from_bytes(file)?.open_executable("SLASH'EM or NetHack")?.into_slashem()
    }

    /// What the file was found to be.
    pub fn verification(&self) -> &Verification {
        &self.verification
    }

    /// The file that the game was read from.
    pub fn image(&self) -> &[u8] {
        &self.image
    }

    pub(crate) fn with_file(self, image: Vec<u8>, verification: Verification) -> Self {
        Self { image, verification, ..self }
    }

    /// All of the game's tables.
    pub fn tables(&self) -> Vec<Table<'_>> {
        vec![Table::of::<Monster>(self)]
    }

    /// Every monster, in the game's order.
    pub fn monsters(&self) -> &[Monster] {
        &self.monsters
    }

    /// Whether an id means the same monster in `other`. Adding or removing a monster shifts the ids after it.
    pub(crate) fn shares_ids_with(&self, other: &Self) -> bool {
        let ids: BTreeMap<&str, u16> = self.monsters.iter().map(|it| (it.name.as_str(), it.id)).collect();
        let other_ids: BTreeMap<&str, u16> = other.monsters.iter().map(|it| (it.name.as_str(), it.id)).collect();
        let has_moved = ids.iter().any(|(name, id)| other_ids.get(name).is_some_and(|other_id| other_id != id));
        let is_shifted = has_moved && self.monsters.len() != other.monsters.len();
        std::ptr::eq(self.variant, other.variant) && !is_shifted
    }

    /// The one monster that `wanted` means: an id, or a name in any letter case.
    pub fn monster(&self, wanted: &str) -> Result<&Monster> {
        let rows: Vec<Ref> = self.monsters.iter().map(|monster| Ref::new(monster.id, &monster.name)).collect();
        let found = table::find("monster", &rows, wanted)?;
        Ok(self.monsters.iter().find(|monster| monster.id == found.id).expect("the ref was made from a monster"))
    }
}
