//! Laying out a map's scripts again, after some of them or of their messages have changed.
//!
//! The other instructions keep their order, and those that scripts share stay shared, so no message's id changes.

use std::collections::BTreeMap;
use std::ops::Range;

use super::block::{Blocks, Cause};
use super::dialogue::REPLAY;
use super::instruction::{self, Part};
use super::{Code, Events, Printer, Script, Typesetter, opcodes};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::maps::{Directory, address_of};
use crate::snes::BANK_SIZE;
use crate::space::{Space, offset_of};

/// What is to change, on any maps.
#[derive(Default)]
pub(in crate::games::lufia2) struct Revisions {
    /// By the script's id.
    pub scripts: BTreeMap<usize, Code>,
    /// A message's codes without its ending, by its instruction's file offset.
    pub messages: BTreeMap<usize, Vec<u8>>,
}

/// Names a piece, and gives its place in the order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// The distance from the block's start that it had. A new script has that of the instruction which it follows.
    distance: u16,
    /// For a new script, its id.
    script: Option<usize>,
}

impl Key {
    fn of_instruction(distance: u16) -> Self {
        Self { distance, script: None }
    }
}

type Pieces = BTreeMap<Key, Piece>;

/// An old instruction, or a whole new script.
struct Piece {
    bytes: Vec<u8>,
    /// Where each jump's word is, and the piece and the place in it that it leads to.
    jumps: Vec<(usize, Key, usize)>,
}

pub(in crate::games::lufia2) struct Rewriter<'a> {
    game: &'a Lufia2,
    events: &'a Events,
    pub printer: Printer<'a>,
    directory: Directory<'a>,
    pub typesetter: Typesetter,
}

impl<'a> Rewriter<'a> {
    pub fn new(game: &'a Lufia2) -> crate::Result<Self> {
        let (events, printer, directory) = (game.events()?, game.printer()?, Directory::of(game)?);
        Ok(Self { game, events, printer, directory, typesetter: Typesetter::new(printer.words) })
    }

    /// Writes the block that holds `script` again, with the `revisions` that concern it.
    pub fn rewrite(&self, script: &Script, revisions: &Revisions, space: &mut Space) -> Result<(), String> {
        let is_setup = script.cause == Cause::Setup;
        let together =
            |(_, other): &(usize, &Script)| other.map == script.map && (other.cause == Cause::Setup) == is_setup;
        let scripts: Vec<(usize, &Script)> = self.events.scripts.iter().enumerate().filter(together).collect();
        let (pieces, entries) = self.pieces(&scripts, revisions)?;
        if is_setup {
            return self.write_setup(scripts[0], &pieces, entries[0], space);
        }
        let blocks = Blocks::new(self.game.image(), self.directory);
        let block = blocks.maps().nth(script.map.into()).expect("the script is of one of them").events;
        let lists_size = block.lists(&vec![0; scripts.len()])?.len();
        let (code, places) = link(&pieces, lists_size);
        let distances: Vec<u16> = entries.iter().map(|entry| places[entry] as u16).collect();
        let bytes = [block.lists(&distances)?, code].concat();
        match self.room(block.start, &scripts) {
            Some(room) if bytes.len() <= room.len() && room.start % BANK_SIZE + bytes.len() <= BANK_SIZE => {
                space.write(room.start, &bytes);
                Ok(())
            }
            _ => self.move_block(script.map, &bytes, space),
        }
    }

    fn move_block(&self, map: u16, bytes: &[u8], space: &mut Space) -> Result<(), String> {
        let stored = self.game.readers("events").and_then(|readers| space.store(bytes, readers.reach()));
        let address = stored.map_err(|cause| format!("the events of map {map} need more room, but {cause}"))?;
        let (at, entry) =
            self.directory.events_entry(map, offset_of(address)?).ok_or("no room is within the game's reach")?;
        space.write(at, &entry);
        space.say(format!("moved the events of map {map} to {address}"));
        Ok(())
    }

    /// The game looks for a set-up script's jumps in the directory's bank, which is full, so it cannot move.
    fn write_setup(
        &self,
        (id, script): (usize, &Script),
        pieces: &BTreeMap<Key, Piece>,
        entry: Key,
        space: &mut Space,
    ) -> Result<(), String> {
        let start = script.offset(entry.distance);
        let (bytes, places) = link(pieces, entry.distance.into());
        let room = self.room(start, &[(id, script)]).map_or(0, |room| room.len());
        if bytes.len() > room || places[&entry] != usize::from(entry.distance) {
            let cure = "shorten it, or do the rest in one of the map's `load` scripts";
            let (size, place) = (bytes.len(), address_of(start));
            return Err(format!(
                "a set-up script cannot move, and this one takes {size} bytes where {place} has {room}; {cure}"
            ));
        }
        space.write(start, &bytes);
        Ok(())
    }

    /// From `start` to the end of the last instruction of `scripts`, unless anything of another's lies in between.
    fn room(&self, start: usize, scripts: &[(usize, &Script)]) -> Option<Range<usize>> {
        let ends = scripts.iter().filter_map(|(_, script)| {
            let last = script.offset(*script.instructions.iter().max()?);
            Some(last + instruction::decode(&self.game.image()[last..], &mut |_| {}).ok()?.size)
        });
        let room = start..ends.max()?;
        let intrudes = |other: &Script| {
            room.contains(&other.block.start) || other.instructions.iter().any(|&at| room.contains(&other.offset(at)))
        };
        let own = scripts[0].0..=scripts[scripts.len() - 1].0;
        let mut others = self.events.scripts.iter().enumerate().filter(|(id, _)| !own.contains(id));
        let has_block =
            self.directory.entries().any(|(_, it)| (start + 1..room.end).contains(&(self.directory.base + it.events)));
        (!has_block && !others.any(|(_, other)| intrudes(other))).then(|| room.clone())
    }

    /// The pieces of `scripts`, and the one with which each script begins.
    fn pieces(&self, scripts: &[(usize, &Script)], revisions: &Revisions) -> Result<(Pieces, Vec<Key>), String> {
        let (mut pieces, mut followers) = (BTreeMap::new(), BTreeMap::new());
        for (_, script) in scripts.iter().filter(|(id, _)| !revisions.scripts.contains_key(id)) {
            for &distance in &script.instructions {
                let (piece, size) = self.lifted(script.offset(distance), revisions)?;
                let key = Key::of_instruction(distance);
                followers.extend(size.map(|size| (key, Key::of_instruction(distance + size as u16))));
                pieces.insert(key, piece);
            }
        }
        let mut entries = Vec::new();
        for &(id, script) in scripts {
            let mut key = Key::of_instruction(script.instructions[0]);
            if let Some(code) = revisions.scripts.get(&id) {
                // It must not part an instruction that is kept from the next, or another script would gain a jump.
                while let Some((_, &next)) = followers.range(..=key).next_back().filter(|it| *it.1 > key) {
                    key = next;
                }
                key.script = Some(id);
                let jumps = code.jumps.iter().map(|&(at, to)| (at, key, to)).collect();
                pieces.insert(key, Piece { bytes: code.bytes.clone(), jumps });
            }
            entries.push(key);
        }
        // Where something now lies between an instruction and the one that it goes on to, it has to jump.
        let keys: Vec<Key> = pieces.keys().copied().collect();
        for ((key, piece), next) in pieces.iter_mut().zip(keys.iter().skip(1)) {
            if let Some(&follower) = followers.get(key).filter(|&follower| follower != next) {
                piece.jumps.push((piece.bytes.len() + 1, follower, 0));
                piece.bytes.extend([opcodes::JUMP, 0, 0]);
            }
        }
        Ok((pieces, entries))
    }

    /// The instruction at a file offset, with any replay expanded; and its old size if the script goes on after it.
    fn lifted(&self, at: usize, revisions: &Revisions) -> Result<(Piece, Option<usize>), String> {
        let (stored, mut jumps, mut text) = (&self.game.image()[at..], Vec::new(), None);
        let extent = instruction::decode(stored, &mut |part| match part {
            Part::Target { at, to } => jumps.push((at, Key::of_instruction(to), 0)),
            Part::Message(start) => text = Some(start),
            _ => {}
        });
        let extent = extent.expect("the walk has decoded it");
        let mut bytes = stored[..extent.size].to_vec();
        if let Some(start) = text {
            let codes = match revisions.messages.get(&at) {
                None if bytes[start..].contains(&REPLAY) => {
                    Some(self.typesetter.codes(&self.printer.message(at + start)?.0)?)
                }
                revised => revised.cloned(),
            };
            if let Some(codes) = codes {
                bytes = [&stored[..start], &codes, &stored[extent.size - 1..extent.size]].concat();
            }
        }
        Ok((Piece { bytes, jumps }, extent.goes_on.then_some(extent.size)))
    }
}

/// The pieces one after another from the distance `start`, and the distance of each.
fn link(pieces: &BTreeMap<Key, Piece>, start: usize) -> (Vec<u8>, BTreeMap<Key, usize>) {
    let (mut bytes, mut places) = (Vec::new(), BTreeMap::new());
    for (&key, piece) in pieces {
        places.insert(key, start + bytes.len());
        bytes.extend(&piece.bytes);
    }
    for (key, piece) in pieces {
        for (at, to, within) in &piece.jumps {
            bytes[places[key] - start + at..][..2].copy_from_slice(&((places[to] + within) as u16).to_le_bytes());
        }
    }
    (bytes, places)
}
