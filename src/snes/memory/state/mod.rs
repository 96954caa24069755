//! Finding work RAM in a save state, whose emulator is recognised by the file's content.

mod bsnes;
mod mednafen;
mod mesen;
mod retroarch;
mod snes9x;

use super::fields::Fields;
use super::{Signature, WORK_RAM_SIZE, packing, unusable};
use crate::{Error, Result};

/// One emulator's kind of state.
pub(super) struct Format {
    /// What messages call a file of this kind.
    pub name: &'static str,
    magic: &'static [u8],
    work_ram: fn(Fields, &Signature) -> Result<Vec<u8>>,
}

const FORMATS: [Format; 8] = [
    Format { name: "Snes9x state", magic: b"#!s9xsnp:", work_ram: snes9x::work_ram },
    Format { name: "Snes9x state", magic: b"#!snes9x:", work_ram: snes9x::work_ram },
    Format { name: "RetroArch state", magic: retroarch::MAGIC, work_ram: retroarch::work_ram },
    Format { name: "bsnes, higan or ares state", magic: b"BST1", work_ram: bsnes::work_ram },
    Format { name: "bsnes state", magic: b"\0\0\x22\x5A", work_ram: bsnes::packed_work_ram },
    Format { name: "Mesen state", magic: b"MSS", work_ram: mesen::work_ram },
    Format { name: "Mednafen state", magic: b"MDFNSVST", work_ram: mednafen::work_ram },
    Format { name: "ZSNES state", magic: b"ZSNES Save State File V", work_ram: zsnes_work_ram },
];

const ZSNES_WORK_RAM: usize = 0xC13;

/// The format of an unpacked state.
pub(super) fn format_of(file: &[u8]) -> Option<&'static Format> {
    FORMATS.iter().find(|format| file.starts_with(format.magic))
}

impl Format {
    /// The work RAM in `state`, which must be of the game that has `signature`.
    pub fn read(&self, state: &[u8], signature: &Signature) -> Result<Vec<u8>> {
        let file = Fields::of(self.name, state);
        let ram = (self.work_ram)(file, signature)?;
        if ram.len() != WORK_RAM_SIZE {
            return Err(file.damaged(format_args!("its work RAM has {} bytes, not {WORK_RAM_SIZE}", ram.len())));
        }
        if signature.is_in(&ram) { Ok(ram) } else { Err(other_game(self.name, signature)) }
    }
}

fn zsnes_work_ram(mut file: Fields, _: &Signature) -> Result<Vec<u8>> {
    file.take(ZSNES_WORK_RAM)?;
    Ok(file.take(WORK_RAM_SIZE)?.to_vec())
}

/// Work RAM in a state that does not say where it is: at one of the `usual` places, or else at the only one that fits.
fn search(file: Fields, usual: &[usize], signature: &Signature) -> Result<Vec<u8>> {
    let fits = |at: &usize| file.rest.get(*at..).is_some_and(|rest| signature.is_in(rest));
    let mut anywhere = (0..file.rest.len()).filter(fits);
    let at = match usual.iter().copied().find(fits) {
        Some(at) => at,
        None => match (anywhere.next(), anywhere.next()) {
            (Some(at), None) => at,
            (Some(_), Some(_)) => return Err(file.damaged("more than one part of it looks like work RAM")),
            (None, _) if file.rest.len() < WORK_RAM_SIZE => return Err(file.cut()),
            (None, _) => return Err(other_game(file.what, signature)),
        },
    };
    Ok(file.within(&file.rest[at..]).take(WORK_RAM_SIZE)?.to_vec())
}

fn other_game(what: &str, Signature { game, .. }: &Signature) -> Error {
    unusable(format!("this {what} is of another game than {game}; give one that was saved while {game} was running"))
}
