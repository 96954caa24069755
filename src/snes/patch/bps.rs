//! BPS: two sizes, actions that each append to the target, and three CRC-32s.

use crc32fast::hash as crc32;

use super::moved::Finder;
use super::{Piece, changed_stretches, damaged, pieces, take, unusable};
use crate::io::input;
use crate::{Error, Result};

pub(super) const MAGIC: &[u8] = b"BPS1";
/// The CRC-32s of the source, the target and the patch.
const FOOTER_SIZE: usize = 12;
/// The kinds of action, which are the low two bits of each. The other bits are its length, less one.
const SOURCE_READ: usize = 0;
const TARGET_READ: usize = 1;
const SOURCE_COPY: usize = 2;
const TARGET_COPY: usize = 3;
/// What two more actions cost, below which equal bytes are cheaper written out.
const LONGEST_GAP: usize = 2;
const SHORTEST_RUN: usize = 8;

pub(super) fn apply(patch: &[u8], source: &[u8]) -> Result<Vec<u8>> {
    let (mut rest, footer) = patch.split_last_chunk::<FOOTER_SIZE>().ok_or_else(|| damaged("it is cut short"))?;
    let [source_crc, target_crc] = [0, 1].map(|index| u32::from_le_bytes(footer.as_chunks().0[index]));
    if !is_whole(patch) {
        return Err(damaged("its own checksum does not hold"));
    }
    take(&mut rest, MAGIC.len())?;
    let (source_size, target_size) = (number(&mut rest)?, number(&mut rest)?);
    if target_size as u64 > input::BINARY_LIMIT {
        return Err(Error::too_large("the patch's result", input::BINARY_LIMIT));
    }
    let found = (source.len(), crc32(source));
    if found != (source_size, source_crc) {
        let cure = if found == (target_size, target_crc) {
            "this image has the patch already"
        } else {
            "use the dump that the patch's author names"
        };
        return Err(unusable(format!(
            "the patch is for another source: it wants {source_size} bytes with CRC32 {source_crc:08x}, \
             and found {} bytes with CRC32 {:08x}; {cure}",
            found.0, found.1
        )));
    }
    let metadata = number(&mut rest)?;
    take(&mut rest, metadata)?;
    let target = act(rest, source, target_size)?;
    if (target.len(), crc32(&target)) != (target_size, target_crc) {
        return Err(damaged("its result does not have the size and checksum that it states for its target"));
    }
    Ok(target)
}

/// Whether `patch` ends in its own checksum.
pub(super) fn is_whole(patch: &[u8]) -> bool {
    patch.split_last_chunk().is_some_and(|(body, crc)| crc32(body) == u32::from_le_bytes(*crc))
}

/// The size and CRC-32 that a whole `patch` states for its source.
pub(super) fn source_of(patch: &[u8]) -> Option<(usize, u32)> {
    let (body, footer) = patch.split_last_chunk::<FOOTER_SIZE>().filter(|_| is_whole(patch))?;
    let size = number(&mut body.get(MAGIC.len()..)?).ok()?;
    Some((size, u32::from_le_bytes(*footer.first_chunk()?)))
}

fn act(mut actions: &[u8], source: &[u8], target_size: usize) -> Result<Vec<u8>> {
    let outside = || damaged("it copies from outside the file");
    let from_source = |at: usize, length| source.get(at..).and_then(|rest| rest.get(..length)).ok_or_else(outside);
    let mut target = Vec::new();
    let (mut source_at, mut target_at) = (0usize, 0usize);
    while !actions.is_empty() {
        let action = number(&mut actions)?;
        let length = (action >> 2) + 1;
        if length > target_size - target.len() {
            return Err(damaged("it writes past the size that it states"));
        }
        match action & 3 {
            SOURCE_READ => target.extend(from_source(target.len(), length)?),
            TARGET_READ => target.extend(take(&mut actions, length)?),
            SOURCE_COPY => {
                source_at = source_at.checked_add_signed(distance(&mut actions)?).ok_or_else(outside)?;
                target.extend(from_source(source_at, length)?);
                source_at += length;
            }
            _ => {
                let moved = target_at.checked_add_signed(distance(&mut actions)?);
                target_at = moved.filter(|&at| at < target.len()).ok_or_else(outside)?;
                // Byte by byte, since a copy may overlap its own output.
                for at in target_at..target_at + length {
                    target.push(target[at]);
                }
                target_at += length;
            }
        }
    }
    Ok(target)
}

/// Seven bits to a byte, lowest first; the top bit ends it, and each further byte adds one.
fn number(rest: &mut &[u8]) -> Result<usize> {
    let mut value = 0u128;
    for shift in (0..70).step_by(7) {
        let byte = take(rest, 1)?[0];
        value += (u128::from(byte & 0x7F) + u128::from(shift > 0)) << shift;
        if byte & 0x80 != 0 {
            return Ok(usize::try_from(value).unwrap_or(usize::MAX));
        }
    }
    Err(damaged("a number in it never ends"))
}

/// A number whose lowest bit is its sign.
fn distance(rest: &mut &[u8]) -> Result<isize> {
    let coded = number(rest)?;
    let size = (coded >> 1) as isize;
    Ok(if coded & 1 == 1 { -size } else { size })
}

pub(super) fn create(source: &[u8], target: &[u8]) -> Vec<u8> {
    let mut patch = MAGIC.to_vec();
    let metadata_size = 0;
    for size in [source.len(), target.len(), metadata_size] {
        push_number(&mut patch, size);
    }
    let mut finder = Finder::new(source, target);
    let (mut written, mut source_at, mut target_at) = (0, 0, 0);
    for stretch in changed_stretches(source, target, LONGEST_GAP) {
        push_action(&mut patch, SOURCE_READ, stretch.start - written);
        written = stretch.end;
        for piece in pieces(target, stretch, SHORTEST_RUN) {
            match piece {
                Piece::Literal(mut range) => {
                    while let Some((copy, from)) = finder.first_copy(range.clone()) {
                        push_literal(&mut patch, &target[range.start..copy.start]);
                        push_action(&mut patch, SOURCE_COPY, copy.len());
                        push_distance(&mut patch, source_at, from);
                        (source_at, range.start) = (from + copy.len(), copy.end);
                    }
                    push_literal(&mut patch, &target[range]);
                }
                // One byte, and a copy that overlaps its own output to repeat it.
                Piece::Run(range) => {
                    push_literal(&mut patch, &target[range.start..=range.start]);
                    push_action(&mut patch, TARGET_COPY, range.len() - 1);
                    push_distance(&mut patch, target_at, range.start);
                    target_at = range.end - 1;
                }
            }
        }
    }
    push_action(&mut patch, SOURCE_READ, target.len() - written);
    patch.extend([source, target].iter().flat_map(|file| crc32(file).to_le_bytes()));
    patch.extend(crc32(&patch).to_le_bytes());
    patch
}

fn push_literal(patch: &mut Vec<u8>, bytes: &[u8]) {
    push_action(patch, TARGET_READ, bytes.len());
    patch.extend(bytes);
}

fn push_action(patch: &mut Vec<u8>, kind: usize, length: usize) {
    if length > 0 {
        push_number(patch, (length - 1) << 2 | kind);
    }
}

fn push_distance(patch: &mut Vec<u8>, from: usize, to: usize) {
    push_number(patch, to.abs_diff(from) << 1 | usize::from(to < from));
}

fn push_number(patch: &mut Vec<u8>, mut value: usize) {
    while value > 0x7F {
        patch.push(value as u8 & 0x7F);
        value = (value >> 7) - 1;
    }
    patch.push(value as u8 | 0x80);
}
