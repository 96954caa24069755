//! Finding the monster table in an executable that has no symbols.

use memchr::memmem;

use super::Slashem;
use super::monster::Monster;
use super::record::Record;
use super::variant::{Layout, VARIANTS, Variant};
use crate::elf::Executable;
use crate::table::Place;
use crate::{Reason, Status, Verification};

/// The name in the table's first record, in every version of both games.
pub(crate) const FIRST_MONSTER: &str = "giant ant";
/// Far more than any variant with these layouts has.
const MONSTER_LIMIT: u16 = 4096;
/// How many places are tried for SLASH'EM's difficulties; real builds offer a few thousand.
const CANDIDATE_LIMIT: usize = 1 << 16;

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
    let labelled = VARIANTS.iter().find_map(|variant| Some((variant, version(executable, variant)?)));
    let (found, status, what) = match labelled {
        _ if starts.is_empty() => return None,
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

/// Finds SLASH'EM's array of difficulties, or checks that NetHack's records have the byte.
///
/// The rule is not used for this, or agreeing with the stored values would prove nothing: a value need only
/// be near its monster's level. One in sixteen may miss, so that a hex-edited game can be examined.
fn with_difficulties(
    executable: &Executable,
    layout: Layout,
    mut monsters: Vec<Monster>,
) -> Result<Vec<Monster>, String> {
    let levels: Vec<i32> = monsters.iter().map(Monster::base_level).collect();
    if layout == Layout::Nethack {
        let stored = monsters.iter().filter_map(|monster| monster.stored_difficulty);
        misses(&levels, stored).ok_or("its monster records hold no difficulty")?;
        return Ok(monsters);
    }
    let (_, stored) = (executable.segments())
        .map(|segment| executable.bytes_from(segment.address.next_multiple_of(4)).as_chunks().0)
        .flat_map(|words| windows_of_small_numbers(words, levels.len()))
        .filter(|window| window[0] != [0; 4])
        .take(CANDIDATE_LIMIT)
        .filter_map(|window| Some((misses(&levels, window.iter().copied().map(i32::from_le_bytes))?, window)))
        .min_by_key(|&(misses, _)| misses)
        .ok_or("it has no table of difficulties that fits its monsters")?;
    for (monster, &word) in monsters.iter_mut().zip(stored) {
        monster.stored_difficulty = Some(i32::from_le_bytes(word));
    }
    Ok(monsters)
}

/// Any run of `length` small numbers holds a whole block of half that length, so most words need no look.
fn windows_of_small_numbers(words: &[[u8; 4]], length: usize) -> impl Iterator<Item = &[[u8; 4]]> {
    let half = length.div_ceil(2);
    (words.chunks_exact(half).enumerate())
        .filter(|(_, block)| block.iter().all(|word| matches!(word, [_, 0, 0, 0])))
        .flat_map(move |(index, _)| (index * half).saturating_sub(half - 1)..=index * half)
        .filter_map(move |start| words.get(start..start + length))
}

/// How many of `stored` are far from their `levels`; `None` if too many are.
fn misses(levels: &[i32], stored: impl Iterator<Item = i32>) -> Option<usize> {
    let allowed = levels.len() / 16;
    let far = levels.iter().zip(stored).filter(|&(level, value)| !(level - 1..=level + 30).contains(&value));
    Some(far.take(allowed + 1).count()).filter(|&misses| misses <= allowed)
}

fn version(executable: &Executable, variant: &Variant) -> Option<String> {
    executable.segments().find_map(|segment| {
        memmem::find_iter(segment.bytes, &variant.banner).find_map(|position| {
            let after = segment.bytes[position + variant.banner.len()..].iter().take(16).copied().map(char::from);
            let version: String = after.take_while(|&next| next.is_ascii_alphanumeric() || next == '.').collect();
            version.starts_with(|first: char| first.is_ascii_digit()).then_some(version)
        })
    })
}
