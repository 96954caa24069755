//! Which entry of an archive is the game, and joining a cartridge that is kept as a file for each chip.

use super::{Dump, golden_sun, program};
use crate::elf::Executable;
use crate::input::{Fit, Input, Unpacked, Wanted};
use crate::snes::{self, BANK_SIZE};
use crate::{Error, Reason, Result, Status};

/// No cartridge has more chips, and no copier more disks.
const MOST_PARTS: usize = 16;

const GAME: Wanted = Wanted {
    kind: "ROM",
    starts_well: |start| program::is_program(start) || is_cartridge(start),
    // An extended or interleaved image has its header far from its start.
    may_hide: snes::dump::is_whole_banks,
    fit,
};

fn fit(entry: &[u8]) -> Fit {
    if program::may_be_game(entry) {
        if Executable::parse(entry).is_ok() { Fit::Yes } else { Fit::Perhaps }
    } else if is_cartridge(entry) && !program::is_program(entry) {
        Fit::Yes
    } else {
        Fit::No
    }
}

fn is_cartridge(file: &[u8]) -> bool {
    golden_sun::is_cartridge(file) || snes::dump::is_cartridge(file)
}

/// What `recognise` makes of the game in `input`.
pub(super) fn recognise_in(input: Input, recognise: &dyn Fn(Vec<u8>) -> Dump) -> Result<Dump> {
    let judge = |file: Unpacked| recognise(file.bytes).unpacked_from(file.archive, file.entry);
    let mut archive = match input {
        Input::Single(file) => return Ok(judge(file)),
        Input::Archive(archive) => archive,
    };
    let file = archive.find(&GAME)?;
    let (kind, first) = (file.archive, file.entry.clone().unwrap_or_default());
    let may_be_part = snes::dump::is_whole_banks(file.bytes.len() as u64);
    let dump = judge(file);
    if dump.verification().status == Status::Verified || !may_be_part {
        return Ok(dump);
    }
    // An entry that cannot be read is no part, and must not spoil the verdict.
    let mut parts = archive.entries(&|_, size| snes::dump::is_whole_banks(size)).unwrap_or_default();
    // The part with the header comes first, then those whose names follow its name, and then the others.
    parts.sort_by_key(|(name, _)| (*name != first, *name < first, name.to_lowercase()));
    parts.truncate(MOST_PARTS);
    if let Some(joined) = join(&parts, recognise) {
        return Ok(joined.unpacked_from(kind, Some(first)));
    }
    if let [(_, part), (second, _), ..] = &parts[..]
        && (dump.verification().reason == Some(Reason::Cut) || snes::dump::is_far_too_short(part))
    {
        let problem = format!(
            "the ROM seems to be split into several files ({first:?}, {second:?}), but joined in the order of their \
             names they give no known image; unpack them, join them in the right order and give that file"
        );
        return Err(Error::Archive { problem });
    }
    Ok(dump)
}

/// The known image that the first few of `parts` make together, if there is one.
fn join(parts: &[(String, Vec<u8>)], recognise: &dyn Fn(Vec<u8>) -> Dump) -> Option<Dump> {
    let mut image = Vec::new();
    for (count, (_, part)) in (1..).zip(parts) {
        // A copier gives each part a header.
        image.extend(&part[part.len() % BANK_SIZE..]);
        if count == 1 || !snes::dump::is_whole_banks(image.len() as u64) {
            continue;
        }
        let dump = recognise(image.clone());
        if dump.verification().status == Status::Verified {
            return Some(dump.joined_from(parts[..count].iter().map(|(name, _)| name.clone()).collect()));
        }
    }
    None
}
