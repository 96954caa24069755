//! Judging a program. Builds differ, so one is known by its tables and not by a hash.

use std::thread;

use memchr::memmem;

use super::{Game, rogue, slashem};
use crate::elf::{self, Executable, Fault};
use crate::{Reason, Status, Verification};

const SHEBANG: &[u8] = b"#!";
const WANTED: &str = "Give a Linux executable of SLASH'EM, NetHack or Rogue";
/// Where Debian puts the executable that each of its scripts starts.
const WRAPPED: [(&str, &str); 2] =
    [("slashem", "/usr/lib/games/slashem/slashem"), ("nethack", "/usr/lib/games/nethack/nethack-console")];

/// Whether `file` is a script or an executable of any kind.
pub(super) fn is_program(file: &[u8]) -> bool {
    elf::has_magic(file) || file.starts_with(SHEBANG) || foreign_format(file).is_some()
}

/// Tells a game from the scripts and tools that are packed with it. A broken executable could be either.
pub(super) fn may_be_game(file: &[u8]) -> bool {
    let has_monsters = |executable: Executable| {
        let mut names = rogue::first_monsters().chain([slashem::FIRST_MONSTER]);
        names.any(|name| !executable.slots_pointing_at(name).is_empty())
    };
    elf::has_magic(file) && Executable::parse(file).map_or(true, has_monsters)
}

/// The verdict on a file that [`is_program`], and its game if the tables can be read.
pub(super) fn recognise(file: Vec<u8>) -> (Verification, Option<Game>) {
    // Nothing is decided by the hash, so it is taken while the tables are read.
    let mut md5 = String::new();
    let (verification, game) = thread::scope(|scope| {
        scope.spawn(|| md5 = Verification::of(&file).md5);
        judge(&file, Verification::with_md5(file.len(), String::new()))
    });
    let verification = Verification { md5, ..verification };
    let game = game.map(|game| match game {
        Game::Rogue(game) => Game::Rogue(game.with_file(file, verification.clone())),
        Game::Slashem(game) => Game::Slashem(game.with_file(file, verification.clone())),
        other => other,
    });
    (verification, game)
}

fn judge(file: &[u8], found: Verification) -> (Verification, Option<Game>) {
    let (reason, message) = if file.starts_with(SHEBANG) {
        (Reason::Script, about_script(file))
    } else if let Some(format) = foreign_format(file) {
        (Reason::OtherGame, format!("this is a {format} program, and only ELF executables can be read. {WANTED}."))
    } else {
        match Executable::parse(file) {
            Ok(executable) => {
                if let Some((verification, game)) = rogue::recognise(&executable, &found) {
                    return (verification, game.map(Game::Rogue));
                }
                if let Some((verification, game)) = slashem::recognise(&executable, &found) {
                    return (verification, game.map(Game::Slashem));
                }
                let cause = "this is another program: it has no monster table of a supported game";
                (Reason::OtherGame, format!("{cause}. {WANTED}."))
            }
            Err(fault @ Fault::Cut { .. }) => (Reason::Cut, format!("{fault}. Copy or install it again.")),
            Err(fault @ Fault::Damaged(_)) => (Reason::Damaged, format!("{fault}. Copy or install it again.")),
            Err(fault @ Fault::BigEndian) => (Reason::OtherVersion, format!("{fault}. Use an x86 or arm64 build.")),
        }
    };
    (found.refused(Status::Unknown, reason, message), None)
}

fn about_script(script: &[u8]) -> String {
    let wrapped = WRAPPED.iter().find(|(game, _)| memmem::find(script, game.as_bytes()).is_some());
    let example = wrapped.map_or_else(String::new, |(_, path)| format!(", which on Debian is {path}"));
    format!("this is a shell script, a wrapper and not the game itself. Give the executable that it starts{example}.")
}

fn foreign_format(file: &[u8]) -> Option<&'static str> {
    // Two letters alone could begin a cartridge, so the header that they point to is checked too.
    let is_windows = || {
        let header = u32::from_le_bytes(*file.get(0x3C..)?.first_chunk()?) as usize;
        Some(file.starts_with(b"MZ") && file.get(header..)?.starts_with(b"PE\0\0"))
    };
    match file {
        [0xCF, 0xFA, 0xED, 0xFE, ..] => Some("macOS"),
        _ => is_windows()?.then_some("Windows"),
    }
}
