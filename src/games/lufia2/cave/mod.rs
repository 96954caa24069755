//! The Ancient Cave: its generator, picks, line-ups and floors, their exact odds, and searches.
//!
//! ```
//! use romdelve::games::lufia2::{Lufia2, cave::Cave};
//! let game = Lufia2::demo()?;
//! let cave = Cave::new(&game);
//! let mut generator = cave.seed(150)?;
//! for pick in cave.pick(&mut generator, 1, 3)?.picks {
//!     println!("formation {} holds {:?}", pick.formation, pick.monsters);
//! }
//! # Ok::<(), romdelve::Error>(())
//! ```

mod archipelago;
mod battle;
mod code;
mod draws;
mod emulated;
mod feature;
mod floor;
mod generator;
mod grid;
mod layout;
mod odds;
mod picture;
mod play;
mod ram;
mod render;
mod rules;
mod search;
mod stored;
mod tables;
mod visit;
mod wish;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use serde::Serialize;

pub use crate::snes::trace::Step;
pub use archipelago::{Archipelago, LastDescent, PastFloor};
pub use battle::{Lineup, Pick, Picks};
pub use draws::{Draws, Origin};
pub use feature::Feature;
pub use floor::{Chest, Enemy, Floor, FloorDetail};
pub use generator::Generator;
pub use layout::{ChestKind, Spot};
pub use odds::{
    ChestOdds, Descent, FloorChance, FormationOdds, Locations, Meaning, MonsterDrop, MonsterOdds, Odds, SpecialOdds,
    Target,
};
#[doc(hidden)]
pub use play::Arrivals;
pub use play::ram_dump::RamDump;
pub use play::save::{BatterySave, SavedGame};
pub use play::{
    Candidate, ChestNow, EnemyNow, Find, LiveGame, Next, Now, Place, Plan, Prospect, Steering, Timing, View, Watch,
};
pub use search::{Count, Hit, Search, SearchReport, Stats, Survey, Totals};
pub use tables::{CaveFloor, CaveRules, FloorFormation};
pub use visit::Visit;
pub(super) use visit::{check_party_size, member_names};
#[doc(hidden)]
pub use wish::Wish;

use super::Lufia2;
use crate::snes::machine::Tracer;
use crate::table::Ref;
use crate::words::ranges;
use crate::{Error, Result};
use code::Code;
use emulated::Emulator;

/// The deepest floor that the retail game generates. For any image, see [`Cave::random_floors`].
const LAST_RANDOM_FLOOR: u8 = 98;

/// The id of the item that a Providence chest holds.
pub(crate) fn providence_item() -> u16 {
    layout::Content::PROVIDENCE.id()
}

/// What carries out the game's rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// The cartridge's own code, on an emulated 65816.
    Emulated,
    /// The same rules in Rust. It is used only where the cartridge's code is recognised.
    Native,
}

/// The cave of one image. Unless told otherwise, it uses the fastest engine that is right for it.
pub struct Cave<'a> {
    game: &'a Lufia2,
    code: Code<'a>,
    engine: Option<Engine>,
    tracer: Option<Tracer<'a>>,
    rules: rules::Rules,
    monster_names: OnceLock<Vec<Ref>>,
    item_names: OnceLock<Vec<Ref>>,
    spell_names: OnceLock<Vec<Ref>>,
}

crate::debug::briefly!(Cave<'_> { game, engine });

impl<'a> Cave<'a> {
    /// The cave of `game`.
    pub fn new(game: &'a Lufia2) -> Self {
        Self {
            game,
            code: Code::of(game),
            engine: None,
            tracer: None,
            rules: rules::Rules::default(),
            monster_names: OnceLock::new(),
            item_names: OnceLock::new(),
            spell_names: OnceLock::new(),
        }
    }

    /// Forces an engine. The native one gives [`Error::UnknownCode`] where it does not know the code.
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine: Some(engine), ..self }
    }

    /// Forces the emulated engine, and shows `tracer` each instruction. Seeding and skipping are not shown.
    pub fn with_trace(self, tracer: &'a (dyn Fn(&Step) + Sync)) -> Self {
        Self { tracer: Some(tracer), ..self.with_engine(Engine::Emulated) }
    }

    /// The native `rules` if that engine is to be used, or `None` for the emulated one.
    fn native<T>(&self, rules: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        match self.engine {
            Some(Engine::Emulated) => Ok(None),
            Some(Engine::Native) => rules().map(Some),
            None => Ok(rules().ok()),
        }
    }

    fn emulator(&self) -> Emulator<'a> {
        Emulator::new(self.game, self.code.entries(), self.tracer)
    }

    fn untraced_emulator(&self) -> Emulator<'a> {
        Emulator::new(self.game, self.code.entries(), None)
    }

    fn monsters(&self) -> &[Ref] {
        self.monster_names.get_or_init(|| self.game.monster_names())
    }

    fn items(&self) -> &[Ref] {
        self.item_names.get_or_init(|| self.game.item_names())
    }

    fn spells(&self) -> &[Ref] {
        self.spell_names.get_or_init(|| self.game.spell_names())
    }

    fn name_monsters(&self, ids: &[u8]) -> Result<Vec<Ref>> {
        ids.iter().map(|&id| named("monster", self.monsters(), id.into())).collect()
    }
}

impl Engine {
    fn of<T>(native: &Option<T>) -> Self {
        if native.is_some() { Self::Native } else { Self::Emulated }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The row of `names`, which are in the order of their ids, that the cave's code came up with.
fn named(kind: &str, names: &[Ref], id: u16) -> Result<Ref> {
    let index = names.binary_search_by_key(&id, |row| row.id);
    index.map(|index| names[index].clone()).map_err(|_| not_in_image(kind, id))
}

fn not_in_image(kind: &str, id: u16) -> Error {
    Error::invalid(kind, id, format!("the cave chose it, but the image has no such {kind}; check its tables"))
}

fn check_range<T: PartialOrd + fmt::Display>(what: &str, value: T, first: T, last: T) -> Result<()> {
    if value < first || value > last {
        return Err(Error::invalid(what, value, format!("it must be from {first} to {last}")));
    }
    Ok(())
}

impl Cave<'_> {
    /// The floor on which a descent starts: 1, unless an Archipelago seed says otherwise.
    pub fn first_floor(&self) -> u8 {
        self.game.archipelago().map_or(1, |seed| seed.first_floor.max(1))
    }

    /// The last floor, which is a fixed map: 99, unless the image says otherwise.
    pub fn final_floor(&self) -> u8 {
        self.code.compared_byte("final_floor").unwrap_or(LAST_RANDOM_FLOOR + 1)
    }

    /// The floors that are generated: from the first to the one above the final floor.
    pub fn random_floors(&self) -> RangeInclusive<u8> {
        // The game counts floors in a byte, so a final floor of 0 comes after 255.
        self.first_floor()..=self.final_floor().wrapping_sub(1)
    }

    pub(crate) fn check_random_floor(&self, floor: u8) -> Result<()> {
        let (floors, fixed) = (self.random_floors(), self.final_floor());
        let allowed = match floors {
            _ if floors.contains(&floor) => return Ok(()),
            _ if floors.is_empty() => format!("this image has no random floor, since its final floor is {fixed}"),
            _ => format!("the random floors are {}-{} ({fixed} is a fixed map)", floors.start(), floors.end()),
        };
        Err(Error::invalid("floor", floor, allowed))
    }

    /// Checks the party, and that the cave has the visit's floor.
    pub(super) fn check_visit(&self, visit: &Visit) -> Result<()> {
        check_range("floor", visit.floor, self.first_floor(), self.random_floors().end().saturating_add(1))?;
        visit.check_party_state()
    }
}

/// Rising floors in words: `floor 3`, or `floors 1-3, 7`.
pub fn floors_in_words(floors: &[u8]) -> String {
    format!("{} {}", if floors.len() == 1 { "floor" } else { "floors" }, ranges(floors.iter().copied()))
}
