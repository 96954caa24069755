//! Writing a map's changed scripts and messages. Unless all fit their places, its scripts are laid out again.
//!
//! The other instructions keep their order, and those that scripts share stay shared, so no message's id changes.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::block::{Blocks, Cause};
use super::dialogue::{self, REPLAY};
use super::instruction::{self, Part};
use super::write_in_place::{Patch, Patcher};
use super::{Events, Printer, Script, Typesetter, opcodes};
use crate::asm::Code;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::maps::{Directory, Link, address_of};
use crate::snes::BANK_SIZE;
use crate::snes::free_space::{Space, offset_of};

/// What `specs/` calls the code that runs event scripts.
const EVENTS: &str = "events";

/// What is to change, on any maps.
#[derive(Default)]
pub(crate) struct Revisions {
    /// By the script's id.
    pub scripts: BTreeMap<usize, Code>,
    /// A message's codes without its ending, by its instruction's file offset.
    pub messages: BTreeMap<usize, Vec<u8>>,
    pub added: Vec<AddedScript>,
    /// The ids of scripts.
    pub removed: BTreeSet<usize>,
}

pub(crate) struct AddedScript {
    pub map: u16,
    pub cause: Cause,
    pub number: u8,
    pub code: Code,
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

impl Piece {
    fn of_script(code: &Code, key: Key) -> Self {
        Self {
            bytes: code.bytes.clone(),
            jumps: code.jumps.iter().map(|&at| (at, key, code.target(at).into())).collect(),
        }
    }
}

pub(crate) struct Rewriter<'a> {
    game: &'a Lufia2,
    pub events: &'a Events,
    pub printer: Printer<'a>,
    directory: Directory<'a>,
    pub typesetter: Typesetter,
    /// Whether the image's code is known to pass over padding.
    pub(super) can_pad: bool,
}

impl<'a> Rewriter<'a> {
    pub fn new(game: &'a Lufia2) -> crate::Result<Self> {
        let (events, printer, directory) = (game.events()?, game.printer()?, Directory::of(game)?);
        let (typesetter, can_pad) = (Typesetter::new(printer.words), game.readers(EVENTS).is_ok());
        Ok(Self { game, events, printer, directory, typesetter, can_pad })
    }

    /// Writes a map's set-up script or else its event block again, with the `revisions` that concern it.
    pub fn rewrite(&self, map: u16, is_setup: bool, revisions: &Revisions, space: &mut Space) -> Result<(), String> {
        let scripts =
            Vec::from_iter(self.events.of_map(map).filter(|(_, script)| (script.cause == Cause::Setup) == is_setup));
        let kept = Vec::from_iter(scripts.iter().copied().filter(|(id, _)| !revisions.removed.contains(id)));
        let added = Vec::from_iter(revisions.added.iter().filter(|script| script.map == map && !is_setup));
        if added.is_empty()
            && kept.len() == scripts.len()
            && let Some(patches) = Patcher::new(self, &scripts).patches(revisions)
        {
            self.write_patches(&patches, &scripts, space);
            return Ok(());
        }
        let (pieces, entries) = self.pieces(&kept, &added, revisions)?;
        if is_setup {
            return self.write_setup(&scripts, &pieces, &entries, space);
        }
        let blocks = Blocks::new(self.game.image(), self.directory);
        let block = blocks.maps().nth(map.into()).expect("the map is one of them").events;
        let numbers = kept.iter().map(|(_, script)| (script.cause, script.number.unwrap_or_default()));
        let mut starts = Vec::from_iter(
            numbers
                .chain(added.iter().map(|script| (script.cause, script.number)))
                .map(|(cause, number)| (cause, number, 0)),
        );
        let (code, places) = link(&pieces, block.lists(&starts)?.len());
        starts.iter_mut().zip(&entries).for_each(|(start, entry)| start.2 = places[entry]);
        let bytes = [block.lists(&starts)?, code].concat();
        match self.room(block.start, &scripts) {
            Some(room) if bytes.len() <= room.len() && room.start % BANK_SIZE + bytes.len() <= BANK_SIZE => {
                space.write(room.start, &bytes);
                space.give_back(room.start + bytes.len()..room.end);
                Ok(())
            }
            room => {
                space.give_back(room.unwrap_or_default());
                self.move_block(map, block.start, &bytes, space)
            }
        }
    }

    fn write_patches(&self, patches: &[Patch], scripts: &[(usize, &Script)], space: &mut Space) {
        let start = scripts[0].1.block.start;
        let room = space.is_taken(start).then(|| self.room(start, scripts)).flatten();
        for Patch { old, bytes, .. } in patches {
            space.write(old.start, bytes);
            // A block has no stored size, so what lies past its last instruction must be given back at once.
            if room.as_ref().is_some_and(|room| room.end == old.end) {
                space.give_back(old.start + bytes.len()..old.end);
            }
        }
    }

    fn move_block(&self, map: u16, old_start: usize, bytes: &[u8], space: &mut Space) -> Result<(), String> {
        let stored = self.game.readers(EVENTS).and_then(|readers| space.store(bytes, readers.reach()));
        let address = stored.map_err(|cause| format!("the events of map {map} need more room, but {cause}"))?;
        if offset_of(address)? == old_start {
            return Ok(());
        }
        self.game
            .relink(space, Link::Events, &[(map, offset_of(address)?)])
            .map_err(|cause| format!("the events of map {map} need more room, but {cause}"))?;
        space.say(format!("moved the events of map {map} to {address}"));
        Ok(())
    }

    /// A set-up script stays if it fits its place. Otherwise it moves, and its jumps count from its new bank's start.
    fn write_setup(
        &self,
        scripts: &[(usize, &Script)],
        pieces: &Pieces,
        entries: &[Key],
        space: &mut Space,
    ) -> Result<(), String> {
        let (script, entry) = (scripts[0].1, entries[0]);
        let start = script.offset(entry.distance);
        let (bytes, places) = link(pieces, entry.distance.into());
        let room = self.room(start, scripts).unwrap_or_default();
        if bytes.len() <= room.len() && places[&entry] == usize::from(entry.distance) {
            space.write(start, &bytes);
            space.give_back(start + bytes.len()..room.end);
            return Ok(());
        }
        space.give_back(room);
        let moved = self.move_setups(scripts, pieces, entries, space);
        moved.map_err(|cause| format!("the set-up script of map {} needs more room, but {cause}", script.map))
    }

    fn move_setups(
        &self,
        scripts: &[(usize, &Script)],
        pieces: &Pieces,
        entries: &[Key],
        space: &mut Space,
    ) -> Result<(), String> {
        let size = pieces.values().map(|piece| piece.bytes.len()).sum();
        let start = offset_of(space.take(size, self.game.readers(EVENTS)?.reach())?)?;
        let (bytes, places) = link(pieces, start % BANK_SIZE);
        space.write(start, &bytes);
        let offset = |entry| start - start % BANK_SIZE + places[entry];
        self.game.relink(
            space,
            Link::Setup,
            &Vec::from_iter(scripts.iter().zip(entries).map(|((_, script), entry)| (script.map, offset(entry)))),
        )
    }

    /// Gives maps other names. Those must lie in the directory's bank, so the set-up scripts may have to make way.
    pub fn rename(&self, names: &[(u16, &str)], space: &mut Space) -> Result<(), String> {
        let in_bank =
            |(_, script): &(usize, &Script)| script.cause == Cause::Setup && script.block.start == self.directory.base;
        let scripts = Vec::from_iter(self.events.scripts.iter().enumerate().filter(in_bank));
        let in_use =
            Vec::from_iter(scripts.iter().flat_map(|(_, script)| script.offsets()).map(|at| self.instruction_at(at)));
        if self.game.rename_maps(space, names, &in_use)? {
            return Ok(());
        }
        if let Some(room) =
            in_use.iter().map(|offsets| offsets.start).min().and_then(|start| self.room(start, &scripts))
        {
            let (pieces, entries) = self.pieces(&scripts, &[], &Revisions::default())?;
            self.move_setups(&scripts, &pieces, &entries, space)?;
            space.write(room.start, &vec![0; room.len()]);
            space.say(format!(
                "moved the set-up scripts from {}, to make room for the maps' names",
                address_of(room.start)
            ));
            if self.game.rename_maps(space, names, &[])? {
                return Ok(());
            }
        }
        Err("the bank of the maps' names is full; rename fewer maps, or start again from the dump".to_owned())
    }

    /// From `start` to the end of the last instruction of `scripts`, unless anything of another's lies in between.
    fn room(&self, start: usize, scripts: &[(usize, &Script)]) -> Option<Range<usize>> {
        let last = scripts.iter().flat_map(|(_, script)| script.offsets()).max()?;
        let room = start..self.instruction_at(last).end;
        let intrudes =
            |other: &Script| room.contains(&other.block.start) || other.offsets().any(|at| room.contains(&at));
        let is_own = |id: usize| scripts.binary_search_by_key(&id, |&(own, _)| own).is_ok();
        let mut others = self.events.scripts.iter().enumerate().filter(|&(id, _)| !is_own(id));
        let has_block =
            self.directory.entries().any(|(_, it)| (start + 1..room.end).contains(&(self.directory.base + it.events)));
        (!has_block && !others.any(|(_, other)| intrudes(other))).then(|| room.clone())
    }

    /// The pieces of `scripts` and then of the `added` ones, and the one with which each begins.
    fn pieces(
        &self,
        scripts: &[(usize, &Script)],
        added: &[&AddedScript],
        revisions: &Revisions,
    ) -> Result<(Pieces, Vec<Key>), String> {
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
                pieces.insert(key, Piece::of_script(code, key));
            }
            entries.push(key);
        }
        for (id, script) in (self.events.scripts.len()..).zip(added) {
            let key = Key { distance: u16::MAX, script: Some(id) };
            pieces.insert(key, Piece::of_script(&script.code, key));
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
        let (stored, mut jumps) = (&self.game.image()[self.instruction_at(at)], Vec::new());
        let extent = instruction::decode(stored, &mut |part| {
            if let Part::Target { at, to } = part {
                jumps.push((at, Key::of_instruction(to), 0));
            }
        });
        let goes_on = extent.expect("the walk has decoded it").goes_on;
        let bytes = match (revisions.messages.get(&at), self.codes_in(at)) {
            (Some(codes), _) => self.with_codes(at, codes),
            (None, Some(codes)) if self.game.image()[codes.clone()].contains(&REPLAY) => self.retypeset(at)?,
            (None, Some(codes)) => self.game.image()[at..=codes.end].to_vec(),
            (None, None) => stored.to_vec(),
        };
        Ok((Piece { bytes, jumps }, goes_on.then_some(stored.len())))
    }

    /// The file offsets of the instruction that starts at this one.
    pub(super) fn instruction_at(&self, at: usize) -> Range<usize> {
        at..at + instruction::size(&self.game.image()[at..])
    }

    /// The file offsets of that instruction's message, if it has one, up to the code that ends it.
    pub(super) fn codes_in(&self, at: usize) -> Option<Range<usize>> {
        let mut start = None;
        let decoded = instruction::decode(&self.game.image()[at..], &mut |part| {
            if let Part::Message(distance) = part {
                start = Some(at + distance);
            }
        });
        let start = decoded.ok().and(start)?;
        let (size, _) = dialogue::measure(&self.game.image()[start..])?;
        Some(start..start + size - 1)
    }

    /// That instruction, with other codes for its message.
    pub(super) fn with_codes(&self, at: usize, codes: &[u8]) -> Vec<u8> {
        let (image, old) = (self.game.image(), self.codes_in(at).expect("it has a message"));
        [&image[at..old.start], codes, &[image[old.end]]].concat()
    }

    /// That instruction as the assembler would make it: with no replay and no padding.
    pub(super) fn retypeset(&self, at: usize) -> Result<Vec<u8>, String> {
        let Some(old) = self.codes_in(at) else { return Ok(self.game.image()[self.instruction_at(at)].to_vec()) };
        Ok(self.with_codes(at, &self.typesetter.codes(&self.printer.message(old.start)?.0)?))
    }
}

/// The pieces one after another from the distance `start`, and the distance of each.
fn link(pieces: &Pieces, start: usize) -> (Vec<u8>, BTreeMap<Key, usize>) {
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
