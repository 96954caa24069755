//! Finding the difficulties that an executable holds for its monsters.
//!
//! The rule is not used for this, or agreeing with the stored values would prove nothing: a value need only be near
//! its monster's level.

use std::ops::RangeInclusive;

use super::monster::Monster;
use super::variant::Layout;
use crate::io::elf::Executable;

/// How far from its monster's level a value may be and still count as near.
const NEAR: RangeInclusive<i64> = -1..=30;
/// One in so many values may be further off, so that a hex-edited game can be examined.
const VALUES_PER_MISS: usize = 16;
/// How many places are tried for SLASH'EM's array; real builds offer a few thousand.
const CANDIDATE_LIMIT: usize = 1 << 16;

/// A C `int`.
type Word = [u8; 4];

/// Gives SLASH'EM's monsters the values of its array, or checks that NetHack's records have the byte.
pub(super) fn with_difficulties(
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
    let stored = best_array(executable, &levels).ok_or("it has no table of difficulties that fits its monsters")?;
    for (monster, &word) in monsters.iter_mut().zip(stored) {
        monster.stored_difficulty = Some(i32::from_le_bytes(word));
    }
    Ok(monsters)
}

/// The array that is near the most of `levels`.
fn best_array<'file>(executable: &Executable<'file>, levels: &[i32]) -> Option<&'file [Word]> {
    let aligned = executable.segments().map(|segment| executable.bytes_from(segment.address.next_multiple_of(4)));
    let arrays = aligned.flat_map(|bytes| windows_of_small_numbers(bytes.as_chunks().0, levels.len()));
    // The first monster has a difficulty, which rules out the many runs of zeros.
    let candidates = arrays.filter(|array| array[0] != [0; 4]).take(CANDIDATE_LIMIT);
    let misses_in = |array: &[Word]| misses(levels, array.iter().copied().map(i32::from_le_bytes));
    let fitting = candidates.filter_map(|array| Some((misses_in(array)?, array)));
    fitting.min_by_key(|&(misses, _)| misses).map(|(_, array)| array)
}

/// Any run of `length` small numbers holds a whole block of half that length, so most words need no look.
fn windows_of_small_numbers(words: &[Word], length: usize) -> impl Iterator<Item = &[Word]> {
    let half = length.div_ceil(2);
    (words.chunks_exact(half).enumerate())
        .filter(|(_, block)| block.iter().all(|word| matches!(word, [_, 0, 0, 0])))
        .flat_map(move |(index, _)| (index * half).saturating_sub(half - 1)..=index * half)
        .filter_map(move |start| words.get(start..start + length))
}

/// How many of `stored` are far from their `levels`; `None` if too many are.
fn misses(levels: &[i32], stored: impl Iterator<Item = i32>) -> Option<usize> {
    let allowed = levels.len() / VALUES_PER_MISS;
    let distances = levels.iter().zip(stored).map(|(&level, value)| i64::from(value) - i64::from(level));
    let misses = distances.filter(|distance| !NEAR.contains(distance)).take(allowed + 1).count();
    (misses <= allowed).then_some(misses)
}
