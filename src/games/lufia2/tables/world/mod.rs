//! The tables of the world outside the cave. They are derived from the maps' headers and scripts, and an image
//! counts as sound without them.

mod cave_boss;
mod encounters;
mod event_scripts;
mod field_monsters;
mod gifts;
mod labels;
mod maps;
mod messages;
mod revising;
mod zones;

pub use cave_boss::CaveBoss;
pub use encounters::{Encounter, SeaEncounters};
pub use event_scripts::EventScript;
pub use field_monsters::FieldMonster;
pub use gifts::{Gift, LockedDoor};
pub use labels::FoundMap;
pub(crate) use labels::MapLabel;
pub use maps::{Exit, Map, Tile};
pub use messages::Message;
pub use zones::WorldZone;
pub(in crate::games::lufia2) use zones::ZoneGrid;

pub use crate::games::lufia2::events::{Cause, Ending};

use super::{Formation, Site};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::events::Deed;
use crate::games::lufia2::maps::MAPS;
use crate::table::{Names, Ref};

/// A reference to a row that must exist.
fn refer(names: &Names, table: &str, id: u16) -> Result<Ref, String> {
    names
        .get(table, id)
        .cloned()
        .ok_or_else(|| format!("it refers to {} {id}, which does not exist", Names::noun(table)))
}

/// A reference to the map that a script or a header belongs to.
fn own_map(names: &Names, map: u16) -> Ref {
    refer(names, MAPS, map).unwrap_or_else(|_| Ref::new(map, ""))
}

/// The monsters in the slots of a formation that must exist.
fn monsters_of(formations: &[Formation], id: u8) -> Result<Vec<Ref>, String> {
    let missing = || format!("it refers to formation {id}, which does not exist");
    formations.get(usize::from(id)).map(Formation::monsters).ok_or_else(missing)
}

/// The `maps` of a stored record: those whose scripts do `deed`, or `None` if that cannot be told.
pub(super) fn maps_with(site: Site, derivation: Derivation, deed: Deed) -> Option<Vec<Ref>> {
    let maps = site.game.proved_events(derivation).ok()?.maps_with(deed);
    Some(maps.into_iter().map(|map| own_map(site.names, map)).collect())
}

/// Why [`maps_with`] gives `None`, if it does.
pub(super) fn maps_warning(game: &Lufia2, derivation: Derivation) -> Vec<String> {
    Vec::from_iter(game.proved_events(derivation).err().map(|error| format!("`maps` is null: {error}")))
}
