//! Finding the monster table in an executable that has no symbols.

use memchr::memmem;

use super::Slashem;
use super::monster::Monster;
use super::record::Record;
use super::stored_difficulties::with_difficulties;
use super::variant::{VARIANTS, Variant};
use crate::io::elf::Executable;
use crate::table::Place;
use crate::{Reason, Status, Verification};

/// The name in the table's first record, in every version of both games.
pub(crate) const FIRST_MONSTER: &str = "giant ant";
/// Far more than any variant with these layouts has.
const MONSTER_LIMIT: u16 = 4096;
/// Longer than any version that the games print, such as `0.0.7E7F3`.
const LONGEST_VERSION: usize = 16;

/// The verdict on `executable`, if it is one of NetHack's family, and the game if its table can be read.
pub(crate) fn recognise(executable: &Executable, found: &Verification) -> Option<(Verification, Option<Slashem>)> {
    let starts = executable.slots_pointing_at(FIRST_MONSTER);
    let mut problem = "its monster records have another layout".to_owned();
    for variant in &*VARIANTS {
        let table = starts.iter().find_map(|&start| Some((start, stride(executable, variant, start)?)));
        let Some((start, stride)) = table else { continue };
        match read_table(executable, variant, start, stride) {
            Ok(monsters) => {
                let version = version(executable, variant).unwrap_or_else(|| variant.version.clone());
                let name = format!("{} {version} for {}", variant.title, executable.machine());
                let message = format!("this is {name}, with {} monsters", monsters.len());
                let verification = found.clone().named(&variant.game, &version, &name).verified(message);
                let game = Slashem {
                    variant,
                    monsters,
                    place: Place::in_executable(executable, start),
                    image: Vec::new(),
                    verification,
                };
                return Some((game.verification.clone(), Some(game)));
            }
            Err(cause) => problem = cause,
        }
    }
    if starts.is_empty() {
        return None;
    }
    let labelled = VARIANTS.iter().find_map(|variant| Some((variant, version(executable, variant)?)));
    let (found, status, what) = match labelled {
        Some((variant, version)) => {
            let name = format!("{} {version}", variant.title);
            let what = format!("another version or build of {} (it says {version})", variant.title);
            (found.clone().named(&variant.game, &version, &name), Status::Unsupported, what)
        }
        None => (found.clone(), Status::Unknown, "another version or a relative of NetHack".to_owned()),
    };
    let message = format!("this is {what}: {problem}. Use SLASH'EM 0.0.7E7F3 or NetHack 3.6.6.");
    Some((found.refused(status, Reason::OtherVersion, message), None))
}

/// The size of a record, if the second one is where `variant` has it.
fn stride(executable: &Executable, variant: &Variant, start: u64) -> Option<u64> {
    let (_, stride) = Record::parse(executable.bytes_from(start), variant.layout, executable.word_size())?;
    (executable.string_via(start + stride)? == variant.second_monster.as_bytes()).then_some(stride)
}

fn read_table(
    executable: &Executable,
    variant: &'static Variant,
    start: u64,
    stride: u64,
) -> Result<Vec<Monster>, String> {
    let mut monsters = Vec::new();
    for id in 0..=MONSTER_LIMIT {
        let address = start + u64::from(id) * stride;
        let record = Record::parse(executable.bytes_from(address), variant.layout, executable.word_size());
        match (executable.string_via(address), record) {
            (Some([]), _) => return with_difficulties(executable, variant.layout, monsters),
            (Some(name), Some((record, _))) => monsters.push(record.into_monster(variant, id, name)),
            _ => return Err(format!("its monster table breaks off at row {id}, address {address:#x}")),
        }
    }
    Err(format!("its monster table has more than {MONSTER_LIMIT} rows"))
}

fn version(executable: &Executable, variant: &Variant) -> Option<String> {
    executable.segments().find_map(|segment| {
        memmem::find_iter(segment.bytes, &variant.banner).find_map(|position| {
            let after =
                segment.bytes[position + variant.banner.len()..].iter().take(LONGEST_VERSION).copied().map(char::from);
            let version: String = after.take_while(|&next| next.is_ascii_alphanumeric() || next == '.').collect();
            version.starts_with(|first: char| first.is_ascii_digit()).then_some(version)
        })
    })
}
