//! Telling what kind of file an emulator wrote, and taking off what it is packed in.

use super::state::format_of;
use super::{Signature, WORK_RAM_SIZE, packing, unusable};
use crate::input::{Fit, Input, Wanted};
use crate::{Error, Result};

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
