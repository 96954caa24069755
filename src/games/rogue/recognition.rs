//! Finding Rogue's tables in an executable, with or without symbols.

use memchr::memmem;

use super::dice::Dice;
use super::record::Record;
use super::version::{Release, VERSIONS, Version};
use super::{DepthList, LETTERS, Monster, Places, Rogue};
use crate::io::elf::Executable;
use crate::table::Place;
use crate::{Reason, Status, Verification};

const SECOND_MONSTER: &[u8] = b"bat";
/// No version's record is longer.
const LONGEST_RECORD: u64 = 128;
const CURE: &str = "Use a build of Rogue 5.2 or 5.4.";

/// The names that the monster table starts with.
pub(crate) fn first_monsters() -> impl Iterator<Item = &'static str> {
    VERSIONS.iter().map(|version| version.first_monster.as_str())
}

/// The verdict on `executable`, if it has Rogue's monsters, and the game if its tables can be read.
pub(crate) fn recognise(executable: &Executable, found: &Verification) -> Option<(Verification, Option<Rogue>)> {
    let word = executable.word_size();
    let mut refusal = None;
    for version in VERSIONS.iter() {
        for start in executable.slots_pointing_at(&version.first_monster) {
            let is_second = |distance: &u64| executable.string_via(start + distance) == Some(SECOND_MONSTER);
            let Some(stride) = (0..=LONGEST_RECORD).step_by(word).find(is_second) else { continue };
            refusal = Some(match read(executable, version, start, stride, found) {
                Ok(game) => return Some((game.verification.clone(), Some(game))),
                // The clone keeps the names in an array of their own.
                Err(_) if stride == word as u64 => {
                    let message = format!(
                        "this is the BSD clone of Rogue by Tim Stoehr (Debian's bsdgames-nonfree), a different \
                         game: its monsters have no level and no armour class. {CURE}"
                    );
                    found.clone().refused(Status::Unknown, Reason::OtherGame, message)
                }
                Err(problem) => {
                    let message = format!("this is another version or build of Rogue: {problem}. {CURE}");
                    let found = Verification { game: Some("rogue".into()), ..found.clone() };
                    found.refused(Status::Unsupported, Reason::OtherVersion, message)
                }
            });
        }
    }
    refusal.map(|verification| (verification, None))
}

fn read(
    executable: &Executable,
    version: &Version,
    start: u64,
    stride: u64,
    found: &Verification,
) -> Result<Rogue, String> {
    let read_row = |id: u8| read_monster(executable, version.release, id, start + u64::from(id) * stride, stride);
    let monsters = (0..LETTERS as u8).map(read_row).collect::<Result<_, _>>()?;
    let find = |has_gaps| find_list(executable, &version.opening, has_gaps).ok_or("its depth lists cannot be found");
    let ((placed_at, placed), (wandering_at, wandering)) = (find(false)?, find(true)?);
    let places = Places {
        monsters: Place::in_executable(executable, start),
        placed: Place::in_executable(executable, placed_at),
        wandering: Place::in_executable(executable, wandering_at),
    };
    let name = format!("Rogue {} for {}", version.release.id(), executable.machine());
    let verification = found.clone().named("rogue", version.release.id(), &name).verified(format!("this is {name}"));
    Ok(Rogue { monsters, placed, wandering, places, image: Vec::new(), verification })
}

fn read_monster(
    executable: &Executable,
    release: Release,
    id: u8,
    address: u64,
    stride: u64,
) -> Result<Monster, String> {
    let broken = || format!("its monster table breaks off at row {id}, address {address:#x}");
    let (record, size) =
        Record::parse(executable.bytes_from(address), release, executable.word_size()).ok_or_else(broken)?;
    if size != stride {
        return Err(format!("its monster records have another layout, of {stride} bytes and not {size}"));
    }
    let monster = record.into_monster(release, id, executable.string_via(address).ok_or_else(broken)?);
    match Dice::parse_all(&monster.damage) {
        Some(_) => Ok(monster),
        None => {
            Err(format!("the damage of {:?} at {address:#x}, {:?}, is not usable dice", monster.name, monster.damage))
        }
    }
}

/// Both lists open alike, and only the wandering one has gaps. Ports hold them as `char` or as `int`.
fn find_list(executable: &Executable, opening: &str, has_gaps: bool) -> Option<(u64, DepthList)> {
    for width in [1, 4] {
        let needle: Vec<u8> = opening.bytes().flat_map(|letter| [letter, 0, 0, 0].into_iter().take(width)).collect();
        for segment in executable.segments() {
            for position in memmem::find_iter(segment.bytes, &needle) {
                if let Some(list) = depth_list(&segment.bytes[position..], width)
                    && list.contains(&None) == has_gaps
                {
                    return Some((segment.address + position as u64, list));
                }
            }
        }
    }
    None
}

/// The list that `bytes` start with, if each of its entries of `width` bytes is a capital letter or a gap.
fn depth_list(bytes: &[u8], width: usize) -> Option<DepthList> {
    let entry = |entry: &[u8]| match entry {
        [letter @ b'A'..=b'Z'] | [letter @ b'A'..=b'Z', 0, 0, 0] => Some(Some(letter - b'A')),
        [b' ' | 0] | [0, 0, 0, 0] => Some(None),
        _ => None,
    };
    bytes.chunks_exact(width).take(LETTERS).map(entry).collect::<Option<Vec<_>>>()?.try_into().ok()
}
