//! Judging a program. Builds differ, so one is known by its tables and not by a hash.

use memchr::memmem;

use super::{Game, rogue, slashem};
use crate::io::elf::{self, Executable, Fault};
use crate::snes::state;
use crate::{Reason, Status, Verification};

const SHEBANG: &[u8] = b"#!";
const WANTED: &str = "Give a Linux executable of SLASH'EM, NetHack or Rogue";
/// Where Debian puts the executable that each of its scripts starts.
const WRAPPED: [(&str, &str); 2] =
    [("slashem", "/usr/lib/games/slashem/slashem"), ("nethack", "/usr/lib/games/nethack/nethack-console")];

/// Whether `file` is a script or an executable of any kind.
pub(crate) fn is_program(file: &[u8]) -> bool {
    // Snes9x's states start as scripts do.
    let is_script = file.starts_with(SHEBANG) && state::state_name(file).is_none();
    elf::has_magic(file) || is_script || foreign_format(file).is_some()
}

/// Tells a game from the scripts and tools that are packed with it. A broken executable could be either.
pub(crate) fn may_be_game(file: &[u8]) -> bool {
    let has_monsters =
        |executable: Executable| first_monsters().any(|name| !executable.slots_pointing_at(name).is_empty());
    elf::has_magic(file) && Executable::parse(file).map_or(true, has_monsters)
}

/// The verdict on a file that [`is_program`], and its game if the tables can be read.
pub(crate) fn recognise(file: Vec<u8>) -> (Verification, Option<Game>) {
    // Nothing is decided by the hash, so it is taken while the tables are read.
    let mut md5 = String::new();
    let (verification, game) = rayon::in_place_scope(|scope| {
        scope.spawn(|_| md5 = Verification::of(&file).md5);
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
        (Reason::OtherGame, format!("this is a program for {format}, and only ELF executables can be read. {WANTED}."))
    } else {
        match Executable::parse(file) {
            Ok(executable) => {
                if let Some((verification, game)) = rogue::recognise(&executable, &found) {
                    return (verification, game.map(Game::Rogue));
                }
                if let Some((verification, game)) = slashem::recognise(&executable, &found) {
                    return (verification, game.map(Game::Slashem));
                }
                about_other_program(file, executable.machine())
            }
            Err(fault @ Fault::Cut { .. }) => (Reason::Cut, format!("{fault}. Copy or install it again.")),
            Err(fault @ Fault::Damaged(_)) => (Reason::Damaged, format!("{fault}. Copy or install it again.")),
            Err(fault @ Fault::BigEndian(_)) => (Reason::OtherVersion, format!("{fault}. Use an x86 or arm64 build.")),
        }
    };
    (found.refused(Status::Unknown, reason, message), None)
}

fn about_other_program(file: &[u8], processor: &str) -> (Reason, String) {
    match first_monsters().find(|name| memmem::find(file, name.as_bytes()).is_some()) {
        Some(name) => {
            let cause = format!("this program for {processor} mentions the {name}, but no table of it can be found");
            (Reason::OtherGame, format!("{cause}: it is another program, or is linked in an unusual way. {WANTED}."))
        }
        None => {
            let cause =
                format!("this is another program, for {processor}: it has no monster table of a supported game");
            (Reason::OtherGame, format!("{cause}. {WANTED}."))
        }
    }
}

fn first_monsters() -> impl Iterator<Item = &'static str> {
    rogue::first_monsters().chain([slashem::FIRST_MONSTER])
}

fn about_script(script: &[u8]) -> String {
    let wrapped = WRAPPED.iter().find(|(game, _)| memmem::find(script, game.as_bytes()).is_some());
    let example = wrapped.map_or_else(String::new, |(_, path)| format!(", which on Debian is {path}"));
    format!("this is a shell script, a wrapper and not the game itself. Give the executable that it starts{example}.")
}

/// The system whose kind of program `file` is, if it is one that players of these games are likely to have.
fn foreign_format(file: &[u8]) -> Option<&'static str> {
    match file {
        [0xCF, 0xFA, 0xED, 0xFE, ..] | [0xCA, 0xFE, 0xBA, 0xBE, 0, 0, 0, 1..=4, ..] => Some("macOS"),
        // Two letters alone could begin a cartridge.
        [b'M', b'Z', ..] => {
            let header = u16::from_le_bytes(*file.get(0x3C..)?.first_chunk()?);
            file.get(header.into()..)?.starts_with(b"PE\0\0").then_some("Windows")
        }
        _ => None,
    }
}
