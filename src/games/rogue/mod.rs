//! Rogue 5.2 and 5.4: the monster table, the to-hit rule and the choice of a monster by depth.

mod built_in;
mod dice;
mod hit;
mod recognition;
mod record;
mod spawns;
mod tables;
mod version;

use std::path::Path;

pub use dice::Outcome;
pub use hit::{AgainstArmor, Defender, Threat};
pub(super) use recognition::{first_monsters, recognise};
pub use spawns::{Arrival, DepthChance, Locations, Random, Spawn};
pub use tables::Monster;

use crate::table::{self, Place, Ref, Table};
use crate::{Dump, Result, Verification};

/// There is a monster for each capital letter, and as many places in a depth list.
const LETTERS: usize = 26;

/// Monster ids from the shallowest to the deepest, with `None` for a gap.
type DepthList = [Option<u8>; LETTERS];

/// The monsters of Rogue, and the order in which they appear.
///
/// ```
/// use romdelve::games::rogue::{Defender, Rogue};
/// let game = Rogue::built_in();
/// let threat = game.monster("bat")?.threat(Defender::new(3).with_bonus(4))?;
/// assert_eq!(threat.hit_chance, 0.4);
/// # Ok::<(), romdelve::Error>(())
/// ```
#[derive(Clone)]
pub struct Rogue {
    monsters: Vec<Monster>,
    placed: DepthList,
    wandering: DepthList,
    places: Places,
    image: Vec<u8>,
    verification: Verification,
}

crate::debug::briefly!(Rogue { verification });

/// Where the tables are in the executable, if there is one.
#[derive(Clone, Default)]
struct Places {
    monsters: Option<Place>,
    placed: Option<Place>,
    wandering: Option<Place>,
}

impl Rogue {
    /// Opens the game's executable, or a zip that holds it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Dump::read(path)?.open_executable("Rogue")?.into_rogue()
    }

    /// What the file was found to be.
    pub fn verification(&self) -> &Verification {
        &self.verification
    }

    /// The file that the game was read from; empty for the built-in figures.
    pub fn image(&self) -> &[u8] {
        &self.image
    }

    pub(crate) fn with_file(self, image: Vec<u8>, verification: Verification) -> Self {
        Self { image, verification, ..self }
    }

    /// All of the game's tables.
    pub fn tables(&self) -> Vec<Table<'_>> {
        tables::all(self)
    }

    /// The monsters from A to Z.
    pub fn monsters(&self) -> &[Monster] {
        &self.monsters
    }

    /// The one monster that `wanted` means: an id, or a name or letter in either case.
    pub fn monster(&self, wanted: &str) -> Result<&Monster> {
        if let [letter @ b'A'..=b'Z'] = *wanted.trim().to_ascii_uppercase().as_bytes() {
            return Ok(&self.monsters[usize::from(letter - b'A')]);
        }
        let rows: Vec<Ref> = self.monsters.iter().map(Monster::reference).collect();
        Ok(&self.monsters[usize::from(table::find("monster", &rows, wanted)?.id)])
    }
}
