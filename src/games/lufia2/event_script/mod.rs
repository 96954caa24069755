//! Event scripts: the byte code that places a map's actors, and runs its dialogue, shops, gifts and set battles.

mod action;
mod assembly;
mod block;
mod conditions;
mod dialogue;
mod instruction;
mod listing;
mod opcodes;
mod steps;
mod typesetting;
mod walk;
mod write;
mod write_in_place;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub(crate) use action::{EventAction, Speaker};
pub(crate) use assembly::{assemble, listing_of};
pub use block::Cause;
pub use dialogue::Ending;
pub(crate) use dialogue::Printer;
pub(crate) use opcodes::{FLAG, Operand};
pub(crate) use steps::Step;
pub(crate) use typesetting::Typesetter;
pub(crate) use write::{AddedScript, Revisions, Rewriter};

use super::Lufia2;
use super::maps::{Directory, address_of};
use super::text::Dictionary;
use crate::{Error, Result};
use block::{Blocks, MapBlocks};

/// The name of the table of scripts.
pub(crate) const EVENT_SCRIPTS: &str = "event_scripts";

/// Every script of an image, followed along every branch.
#[derive(Default)]
pub(crate) struct Events {
    /// By map; on each, the set-up script and then the lists in their stored order. The index is the script's id.
    pub scripts: Vec<Script>,
    /// By map, and on each by address. An instruction that several of a map's scripts reach is here once.
    pub occurrences: Vec<Occurrence>,
    /// The shops and set battles among those, which each of their rows looks through.
    shops_and_battles: Vec<Occurrence>,
}

pub(crate) struct Script {
    pub map: u16,
    pub cause: Cause,
    pub number: Option<u8>,
    /// The file offsets in which it must stay. Its jumps count from their start.
    block: Range<usize>,
    /// The instructions that it can reach, as distances from the block's start: the entry point, those after it in
    /// order, and then any before it.
    instructions: Vec<u16>,
}

/// An action, and where it is done.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Occurrence {
    pub action: EventAction,
    pub map: u16,
    /// The id of the first script that reaches it.
    pub script: u16,
    /// The instruction's file offset.
    pub at: usize,
}

pub(crate) struct Lock {
    pub map: u16,
    pub door: u8,
    pub key: u16,
    /// The file offset of the block that lists it.
    pub at: usize,
}

/// Damage to a map's events. It is kept, so unlike an [`Error`] it can be told more than once.
#[derive(Debug)]
struct Fault {
    map: u16,
    script: usize,
    at: usize,
    problem: String,
}

impl Fault {
    fn error(&self) -> Error {
        fault(EVENT_SCRIPTS, self.script, self.map, self.at, &self.problem)
    }
}

/// An error in a row of `table` that names the map, and the address of the file offset `at`.
pub(crate) fn fault(table: &str, row: usize, map: u16, at: usize, problem: impl std::fmt::Display) -> Error {
    Error::damaged(table, row, address_of(at), format_args!("on map {map}, {problem}"))
}

/// The one walk through an image's scripts, which all of its tables share.
#[derive(Clone, Default)]
pub(crate) struct Walked(Arc<OnceLock<Result<Events, Fault>>>);

impl Lufia2 {
    pub(crate) fn events(&self) -> Result<&Events> {
        let directory = Directory::of(self)?;
        self.walked.0.get_or_init(|| walk::all(&Blocks::new(self.image(), directory))).as_ref().map_err(Fault::error)
    }

    /// The locked doors of every map, for the `table` that errors name.
    pub(crate) fn locks(&self, table: &str) -> Result<Vec<Lock>> {
        let mut locks = Vec::new();
        for MapBlocks { map, events, .. } in Blocks::new(self.image(), Directory::of(self)?).maps() {
            let found = events.locks().map_err(|problem| fault(table, locks.len(), map, events.start, problem))?;
            locks.extend(found.into_iter().map(|(door, key)| Lock { map, door, key, at: events.start }));
        }
        Ok(locks)
    }

    pub(crate) fn printer(&self) -> Result<Printer<'_>> {
        Ok(Printer { image: self.image(), words: Dictionary::of(self, "dialogue_words")? })
    }
}

impl Script {
    /// The file offset of a distance from its block's start.
    fn offset(&self, distance: u16) -> usize {
        self.block.start + usize::from(distance)
    }

    /// The file offsets of its instructions, in the order of its listing.
    fn offsets(&self) -> impl Iterator<Item = usize> {
        self.instructions.iter().map(|&distance| self.offset(distance))
    }
}

impl Events {
    /// Every message. The index is its id.
    pub fn messages(&self) -> Vec<&Occurrence> {
        self.occurrences.iter().filter(|it| matches!(it.action, EventAction::Message { .. })).collect()
    }

    /// For each script, the ids of the messages that it reaches, in the order of its listing.
    pub fn messages_by_script(&self) -> Vec<Vec<usize>> {
        let places: Vec<(u16, usize)> = self.messages().iter().map(|it| (it.map, it.at)).collect();
        let mut lists = Vec::new();
        for script in &self.scripts {
            let first = places.partition_point(|&(map, _)| map < script.map);
            let on_map = &places[first..places.partition_point(|&(map, _)| map <= script.map)];
            let id_of = |&distance| on_map.binary_search(&(script.map, script.offset(distance))).ok();
            lists.push(script.instructions.iter().filter_map(id_of).map(|index| first + index).collect());
        }
        lists
    }

    /// Each script's key, such as `3/talk/81`. Where a list has a number twice, the second is `3/talk/81.2`.
    pub fn script_keys(&self) -> Vec<String> {
        let mut keys = Vec::new();
        for scripts in self.scripts.chunk_by(|one, other| (one.map, one.cause) == (other.map, other.cause)) {
            for (index, script) in scripts.iter().enumerate() {
                let (map, kind) = (script.map, script.cause.word());
                let earlier = scripts[..index].iter().filter(|other| other.number == script.number).count();
                keys.push(match (script.number, earlier) {
                    (None, _) => format!("{map}/{kind}"),
                    (Some(number), 0) => format!("{map}/{kind}/{number}"),
                    (Some(number), _) => format!("{map}/{kind}/{number}.{}", earlier + 1),
                });
            }
        }
        keys
    }

    /// The scripts of one map, each with its id.
    pub fn of_map(&self, map: u16) -> impl Iterator<Item = (usize, &Script)> + Clone {
        let first = self.scripts.partition_point(|script| script.map < map);
        self.scripts.iter().enumerate().skip(first).take_while(move |(_, script)| script.map == map)
    }

    /// The id of the script that the game takes for a cause and a number.
    pub fn find(&self, map: u16, cause: Cause, number: Option<u8>) -> Option<usize> {
        self.of_map(map).find(|(_, script)| (script.cause, script.number) == (cause, number)).map(|(id, _)| id)
    }

    /// The maps on which a script opens a shop or starts a set battle, in order.
    pub fn maps_with(&self, action: EventAction) -> Vec<u16> {
        let mut maps: Vec<u16> =
            self.shops_and_battles.iter().filter(|it| it.action == action).map(|it| it.map).collect();
        maps.dedup();
        maps
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::games::lufia2::test_images;

    #[test]
    #[ignore = "needs the game and its hacks in ROMDELVE_INPUTS"]
    fn the_walk_reaches_the_known_instructions_of_every_real_image() {
        let retail = Some("94d9b37500aa7e0bd1757c3daca77bfb");
        // Frue has one instruction that does nothing after a message, which the walk takes for that message's padding.
        let padding = 1;
        for (image, count, md5) in [
            ("lufia2", 22_979, retail),
            ("hacks/fixxxer", 22_979, retail),
            ("hacks/frue", 23_006 - padding, None),
            ("hacks/spekkio", 23_047 - padding, None),
            ("hacks/kureji", 23_031 - padding, None),
            ("hacks/foomy", 23_006 - padding, None),
        ] {
            let game = test_images::open(image);
            let scripts = &game.events().unwrap().scripts;
            let reached: BTreeSet<usize> = scripts.iter().flat_map(Script::offsets).collect();
            assert_eq!((scripts.len(), reached.len()), (1564, count), "{image}");
            let code = reached.iter().flat_map(|&at| [&at.to_le_bytes()[..3], &game.image()[at..=at]].concat());
            let found = crate::md5_of(&Vec::from_iter(code));
            assert!(md5.is_none_or(|md5| md5 == found), "{image}: {found}");
        }
    }
}
