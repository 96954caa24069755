//! A map's event block: `PH`, then the distances to six lists, each of a number and a distance to every script.

use schemars::JsonSchema;
use serde::Serialize;

use crate::games::lufia2::maps::Directory;
use crate::snes::BANK_SIZE;

const MAGIC: &[u8] = b"PH";
const END_OF_LIST: u8 = 0xFF;
const END_OF_LOCKS: u8 = 0;
/// The magic and the distances to the lists.
const HEAD_SIZE: usize = MAGIC.len() + 2 * LISTS.len();
/// A list's records have a byte and a word.
const RECORD_SIZE: usize = 3;

/// What starts a script.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Cause {
    /// Loading the map, for which it places the actors.
    Setup,
    /// A stage of loading the map.
    Load,
    /// The instruction `warp`, which names it.
    Warp,
    /// Talking to an actor, or touching one.
    Talk,
    /// Stepping into an area.
    Trigger,
    /// Not known: the fifth list is empty in every known image.
    List4,
    /// Likewise the sixth.
    List5,
}

impl Cause {
    /// Its name in output.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Setup => "setup",
            Self::Load => "load",
            Self::Warp => "warp",
            Self::Talk => "talk",
            Self::Trigger => "trigger",
            Self::List4 => "list4",
            Self::List5 => "list5",
        }
    }

    /// The list that has this name in output, if a script can be added to it under `number`.
    pub(crate) fn of_new_script(word: &str, number: u8) -> Result<Self, &'static str> {
        let cause = LISTS[..4].iter().find(|cause| cause.word().eq_ignore_ascii_case(word));
        match *cause.ok_or("a new script's kind is load, warp, talk or trigger")? {
            _ if number == END_OF_LIST => Err("the number 255 ends a list; take another"),
            cause if leads_to_locks(&(cause, number, 0)) => {
                Err("load 3 is the map's list of locked doors, and no script; take another number")
            }
            cause => Ok(cause),
        }
    }
}

const LISTS: [Cause; 6] = [Cause::Load, Cause::Warp, Cause::Talk, Cause::Trigger, Cause::List4, Cause::List5];

/// A script's cause, its number in that list, and its distance from the block's start.
pub(super) type Start = (Cause, u8, usize);

/// This entry of the first list leads to the map's locked doors, not to a script.
fn leads_to_locks(&(cause, number, _): &Start) -> bool {
    (cause, number) == (Cause::Load, 3)
}

/// Where all maps' scripts are.
pub(super) struct Blocks<'game> {
    image: &'game [u8],
    directory: Directory<'game>,
    /// The file offsets of all event blocks, in order.
    starts: Vec<usize>,
}

/// What the distances in a map's lists and jumps count from.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    all: &'a Blocks<'a>,
    /// A file offset.
    pub start: usize,
}

/// Where one map's scripts are.
pub(super) struct MapBlocks<'a> {
    pub map: u16,
    pub events: Block<'a>,
    /// The set-up script is in no list, and its jumps count from the start of its bank.
    pub setup: Block<'a>,
    pub setup_entry: usize,
}

impl<'game> Blocks<'game> {
    pub fn new(image: &'game [u8], directory: Directory<'game>) -> Self {
        let mut starts: Vec<usize> = directory.entries().map(|(_, entry)| directory.base + entry.events).collect();
        starts.sort_unstable();
        Self { image, directory, starts }
    }

    pub fn maps(&self) -> impl Iterator<Item = MapBlocks<'_>> {
        self.directory.entries().map(|(map, entry)| {
            let [events, setup] = [entry.events, entry.setup].map(|distance| self.directory.base + distance);
            let (block, setup_entry) = (|start| Block { all: self, start }, setup % BANK_SIZE);
            MapBlocks { map, events: block(events), setup: block(setup - setup_entry), setup_entry }
        })
    }
}

impl<'a> Block<'a> {
    /// The bytes from the start that a script or a list at this `distance` may use.
    ///
    /// A block has no stored size, and randomizers put its scripts in the gaps after other blocks. So these end where
    /// the next block begins, or with the bank after their own, past which the game's jumps do not reach.
    pub fn around(self, distance: usize) -> &'a [u8] {
        let Blocks { image, starts, .. } = self.all;
        let next = starts.get(starts.partition_point(|&other| other <= self.start + distance));
        let reach = image.len().min((self.start / BANK_SIZE + 2) * BANK_SIZE);
        image.get(self.start..next.map_or(reach, |&next| next.min(reach))).unwrap_or_default()
    }

    /// The scripts in the lists.
    pub fn scripts(&self) -> Result<Vec<Start>, &'static str> {
        let mut entries = self.entries()?;
        entries.retain(|entry| !leads_to_locks(entry));
        Ok(entries)
    }

    /// Each locked door's number and key. They are stored as the number plus 1 and an item, until a 0.
    pub fn locks(&self) -> Result<Vec<(u8, u16)>, &'static str> {
        let Some((.., at)) = self.entries()?.into_iter().find(leads_to_locks) else {
            return Ok(Vec::new());
        };
        let locks = self.records(at, END_OF_LOCKS).ok_or("its list of locked doors has no end")?;
        Ok(locks.map(|(door, key)| (door - 1, key)).collect())
    }

    /// What a block begins with that has these `scripts`, and this one's locked doors.
    pub fn lists(&self, scripts: &[Start]) -> Result<Vec<u8>, &'static str> {
        let mut entries = scripts.to_vec();
        if let Some((index, locks)) = self.entries()?.into_iter().enumerate().find(|(_, entry)| leads_to_locks(entry)) {
            entries.insert(index.min(entries.len()), locks);
        }
        let locks_at = (HEAD_SIZE + RECORD_SIZE * entries.len() + LISTS.len()) as u16;
        let (mut head, mut lists) = (MAGIC.to_vec(), Vec::new());
        for list in LISTS {
            head.extend(((HEAD_SIZE + lists.len()) as u16).to_le_bytes());
            for entry @ &(_, number, distance) in entries.iter().filter(|&&(cause, ..)| cause == list) {
                lists.extend(record(number, if leads_to_locks(entry) { locks_at } else { distance as u16 }));
            }
            lists.push(END_OF_LIST);
        }
        if entries.iter().any(leads_to_locks) {
            lists.extend(self.locks()?.into_iter().flat_map(|(door, key)| record(door + 1, key)));
            lists.push(END_OF_LOCKS);
        }
        Ok([head, lists].concat())
    }

    fn entries(&self) -> Result<Vec<Start>, &'static str> {
        let distances = self.around(0).strip_prefix(MAGIC).and_then(|rest| rest.as_chunks().0.get(..LISTS.len()));
        let mut entries = Vec::new();
        for (&distance, cause) in distances.ok_or("its event block does not begin with PH")?.iter().zip(LISTS) {
            let list = self.records(u16::from_le_bytes(distance).into(), END_OF_LIST);
            let list = list.ok_or("a list of its scripts has no end")?;
            entries.extend(list.map(|(number, distance)| (cause, number, distance.into())));
        }
        Ok(entries)
    }

    /// Records of a byte and a word, up to one whose byte is `end`. That byte tells them apart, so 255 is the most.
    fn records(&self, at: usize, end: u8) -> Option<impl Iterator<Item = (u8, u16)>> {
        let bytes = self.around(at).get(at..)?;
        let count = bytes.iter().step_by(RECORD_SIZE).take(256).position(|&byte| byte == end)?;
        Some(bytes.as_chunks().0[..count].iter().map(|&[byte, low, high]| (byte, u16::from_le_bytes([low, high]))))
    }
}

fn record(byte: u8, word: u16) -> [u8; RECORD_SIZE] {
    let [low, high] = word.to_le_bytes();
    [byte, low, high]
}
