//! Following every branch of every script. Scripts have no stored length, and unreachable bytes lie between them.

use std::collections::BTreeSet;

use super::block::{Block, Blocks, Cause, MapBlocks};
use super::instruction::{self, Flaw, Part};
use super::{EventAction, Events, Fault, Occurrence, Script};

/// All scripts together may run through this many bytes, eight times those of any known image.
const MOST_BYTES: usize = 2 << 20;
/// Rows have 16-bit ids.
const MOST_ROWS: usize = 0xFFFF;

pub(super) fn all(blocks: &Blocks) -> Result<Events, Fault> {
    let mut walk = Walk { events: Events::default(), map: 0, seen: vec![false; 1 << 16], bytes_left: MOST_BYTES };
    blocks.maps().try_for_each(|blocks| walk.map(&blocks))?;
    Ok(walk.events)
}

/// The instructions that can be reached from the start of assembled `bytes`, in order.
pub(super) fn reached(bytes: &[u8]) -> Vec<u16> {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![0]);
    while let Some(distance) = pending.pop() {
        if !reached.insert(distance) {
            continue;
        }
        let extent = instruction::decode(&bytes[distance.into()..], &mut |part| {
            if let Part::Target { to, .. } = part {
                pending.push(to);
            }
        });
        let extent = extent.expect("the assembler has decoded it");
        pending.extend(extent.goes_on.then(|| distance + extent.size as u16));
    }
    reached.into_iter().collect()
}

struct Walk {
    events: Events,
    /// The map in hand.
    map: u16,
    /// Which distances the script in hand has reached. All are false between scripts.
    seen: Vec<bool>,
    bytes_left: usize,
}

impl Walk {
    fn map(&mut self, blocks: &MapBlocks) -> Result<(), Fault> {
        self.map = blocks.map;
        let mut occurrences = self.script(Cause::Setup, None, blocks.setup, blocks.setup_entry)?;
        let block = blocks.events;
        for (cause, number, entry) in block.scripts().map_err(|problem| self.fault(block.start, problem.into()))? {
            occurrences.extend(self.script(cause, Some(number), block, entry)?);
        }
        occurrences.sort_by_key(|occurrence| occurrence.at);
        occurrences.dedup_by_key(|occurrence| occurrence.at);
        self.events
            .shops_and_battles
            .extend(occurrences.iter().filter(|it| matches!(it.action, EventAction::Shop(_) | EventAction::Boss(_))));
        self.events.occurrences.extend(occurrences);
        if self.events.occurrences.len().max(self.events.scripts.len()) > MOST_ROWS {
            return Err(self.fault(block.start, format!("the scripts or their messages pass the limit of {MOST_ROWS}")));
        }
        Ok(())
    }

    /// Adds the script that starts at the distance `entry`, and gives its actions.
    fn script(
        &mut self,
        cause: Cause,
        number: Option<u8>,
        block: Block,
        entry: usize,
    ) -> Result<Vec<Occurrence>, Fault> {
        let (map, script) = (self.map, self.events.scripts.len() as u16);
        let room = block.around(entry);
        let (mut instructions, mut occurrences) = (Vec::new(), Vec::new());
        // Each distance to go to, and the file offset to blame if it is outside the block.
        let mut pending = vec![(entry, block.start)];
        while let Some((distance, from)) = pending.pop() {
            if distance >= room.len() {
                return Err(self.flawed(from, Flaw::LeavesBlock));
            }
            if std::mem::replace(&mut self.seen[distance], true) {
                continue;
            }
            let (at, bytes) = (block.start + distance, &room[distance..]);
            let extent = instruction::decode(bytes, &mut |part| {
                if let Part::Target { to, .. } = part {
                    pending.push((to.into(), at));
                }
            });
            let extent = extent.map_err(|flaw| self.flawed(at, flaw))?;
            self.spend(extent.size, at)?;
            pending.extend(extent.goes_on.then_some((distance + extent.size, at)));
            instructions.push(distance as u16);
            occurrences.extend(EventAction::of(&bytes[..extent.size], at).map(|action| Occurrence {
                action,
                map,
                script,
                at,
            }));
        }
        instructions.iter().for_each(|&distance| self.seen[usize::from(distance)] = false);
        instructions.sort_unstable_by_key(|distance| distance.wrapping_sub(entry as u16));
        let block = block.start..block.start + room.len();
        self.events.scripts.push(Script { map, cause, number, block, instructions });
        Ok(occurrences)
    }

    fn spend(&mut self, bytes: usize, at: usize) -> Result<(), Fault> {
        let too_long = || self.fault(at, format!("the scripts together pass the limit of {} MiB", MOST_BYTES >> 20));
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or_else(too_long)?;
        Ok(())
    }

    fn flawed(&self, at: usize, flaw: Flaw) -> Fault {
        self.fault(at, format!("a script {flaw}"))
    }

    fn fault(&self, at: usize, problem: String) -> Fault {
        Fault { map: self.map, script: self.events.scripts.len(), at, problem }
    }
}
