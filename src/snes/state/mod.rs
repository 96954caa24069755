//! The console's memory as emulators store it: in a raw dump, a save state or a battery save.
//!
//! Nothing here names a game. A game gives the signature by which its work RAM is known.

mod bsnes;
mod fields;
mod mednafen;
mod mesen;
mod packing;
mod retroarch;
mod snes9x;

use crate::io::archive::{Fit, Wanted};
use crate::io::input::Input;
use crate::{Error, Result};
use fields::Fields;

/// Bytes of work RAM, $7E:0000 to $7F:FFFF.
pub(crate) const WORK_RAM_SIZE: usize = 0x2_0000;

/// How to tell that work RAM is a game's.
pub(crate) struct Signature {
    /// What messages call the game.
    pub game: &'static str,
    /// Places in work RAM, each with the byte that it holds for as long as the game runs.
    pub bytes: &'static [(usize, u8)],
}

impl Signature {
    pub fn is_in(&self, work_ram: &[u8]) -> bool {
        self.bytes.iter().all(|&(at, byte)| work_ram.get(at) == Some(&byte))
    }
}

/// Such as "Snes9x state", if `file` starts like one.
pub(crate) fn state_name(file: &[u8]) -> Option<&'static str> {
    format_of(file).map(|format| format.name)
}

pub(crate) fn unusable(problem: impl Into<String>) -> Error {
    Error::Memory { problem: problem.into() }
}

const GZIP: &[u8] = b"\x1F\x8B";

const STATE: Wanted = Wanted {
    kind: "save state",
    starts_well: is_state,
    may_hide: |size| size == WORK_RAM_SIZE as u64,
    fit: |entry| if is_state(entry) || entry.len() == WORK_RAM_SIZE { Fit::Yes } else { Fit::No },
};

/// Save RAM has no magic, but its chips hold from 2 to 128 KiB.
const SAVE_RAM: Wanted = Wanted {
    kind: "battery save",
    starts_well: |start| start.starts_with(packing::RZIP),
    may_hide: is_chip_size,
    fit: |entry| if entry.starts_with(packing::RZIP) || is_chip_size(entry.len() as u64) { Fit::Yes } else { Fit::No },
};

fn is_state(start: &[u8]) -> bool {
    format_of(start).is_some() || start.starts_with(packing::RZIP) || start.starts_with(GZIP)
}

fn is_chip_size(size: u64) -> bool {
    size.is_power_of_two() && (2 << 10..=128 << 10).contains(&size)
}

/// The work RAM in a raw dump or a save state, and the name of the state if the file held several.
///
/// A state must be of the game that has `signature`. A raw dump is taken as it is.
pub(crate) fn work_ram(file: Vec<u8>, signature: &Signature) -> Result<(Vec<u8>, Option<String>)> {
    // A dump may happen to begin like any other kind of file.
    if file.len() == WORK_RAM_SIZE && signature.is_in(&file) {
        return Ok((file, None));
    }
    let (file, chosen) = out_of_archive(Input::from_bytes(file)?)?;
    let file = packing::without_rzip(file)?;
    match format_of(&file) {
        Some(format) => Ok((format.read(&file, signature)?, chosen)),
        None if file.len() == WORK_RAM_SIZE => Ok((file, chosen)),
        None => {
            let wanted = format!(
                "dump all {WORK_RAM_SIZE} bytes of work RAM ($7E:0000-$7F:FFFF), \
                 or give a save state of Snes9x, RetroArch, Mesen2, bsnes, ares, Mednafen or ZSNES"
            );
            Err(Error::invalid("a RAM dump", format!("of {} bytes", file.len()), wanted))
        }
    }
}

/// The content of a battery save.
pub(crate) fn save_ram(file: Vec<u8>) -> Result<Vec<u8>> {
    let file = packing::without_rzip(Input::from_bytes(file)?.find(&SAVE_RAM)?.bytes)?;
    match format_of(&file) {
        Some(format) => Err(unusable(format!("this is a {}, not a battery save; give the .srm file", format.name))),
        None => Ok(file),
    }
}

fn out_of_archive(input: Input) -> Result<(Vec<u8>, Option<String>)> {
    let mut archive = match input {
        Input::Single(file) => return Ok((file.bytes, None)),
        Input::Archive(archive) => archive,
    };
    if !archive.entries(&|name, _| name.starts_with("BizState") || name.starts_with("BizVersion"))?.is_empty() {
        // It stores only the pages of its core's heap that have changed, with nothing to tell which are work RAM.
        return Err(Error::OpaqueState {
            problem: "this is a BizHawk state, which does not say where its work RAM is",
            by_hand: "open Tools > Hex Editor in BizHawk, choose the memory domain WRAM, and give the file that File > \
                      Save as binary writes",
        });
    }
    // bsnes keeps all of a game's states in one zip, the newest last, with two of its own for undoing a load.
    let is_saved = |name: &str, _| name.ends_with(".bst") && !matches!(name, "Quick/Undo.bst" | "Quick/Redo.bst");
    let mut states = archive.entries(&is_saved)?;
    match states.pop() {
        Some((name, state)) => Ok((state, (!states.is_empty()).then_some(name))),
        None => {
            // Snes9x's and Mednafen's states are gzip files themselves.
            let state = Input::from_bytes(archive.find(&STATE)?.bytes)?;
            Ok((state.find(&STATE)?.bytes, None))
        }
    }
}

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
    if signature.bytes.is_empty() {
        let problem = format!("this {} does not say where its work RAM is", file.what);
        return Err(unusable(problem + "; give a dump of work RAM, or a state of Snes9x, Mesen2 or Mednafen"));
    }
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
