//! The world outside the cave: its tables, which are read from the maps and their scripts, and its pictures.

mod actors;
mod atlas;
mod captions;
mod encounter_rules;
mod event_scripts;
mod exits;
mod field_monsters;
mod flags;
mod gifts;
mod header_rows;
mod maps;
mod marks;
mod messages;
mod music;
mod random_battles;
mod triggers;
mod write;
mod write_battles;
mod zone_marks;

pub use super::event_script::{Cause, Ending};
pub use actors::{Actor, Range};
pub use atlas::Atlas;
pub use encounter_rules::EncounterRules;
pub use event_scripts::EventScript;
pub use exits::{Facing, MapExit};
pub use field_monsters::{CaveBoss, FieldMonster};
pub use flags::Flag;
pub use gifts::{Gift, LockedDoor};
pub(crate) use maps::MapLabel;
pub use maps::{Exit, FoundMap, Map, Tile};
pub use messages::Message;
pub use music::Track;
pub(crate) use random_battles::ZoneGrid;
pub use random_battles::{Encounter, SeaEncounters, WorldZone};
pub use triggers::{Spot, Trigger};

use super::maps::MAPS;
use super::records::Formation;
use crate::table::{Names, Record, Ref};

/// A reference to the map that a script or a header belongs to.
fn own_map(names: &Names, map: u16) -> Ref {
    names.refer(MAPS, map).unwrap_or_else(|_| Ref::new(map, ""))
}

/// The monsters in the slots of a formation that must exist.
fn monsters_of(formations: &[Formation], id: u8) -> Result<Vec<Ref>, String> {
    let missing = || Names::missing(Formation::NAME, id.into());
    formations.get(usize::from(id)).map(Formation::monsters).ok_or_else(missing)
}
