//! IPS: records of a 24-bit offset and either bytes or a run, then `EOF` and an optional size.
//!
//! EBP, the format of EarthBound's hacks, has a JSON object with the title and author in place of that size.

use memchr::memmem;

use super::{Piece, changed_stretches, damaged, pieces, take, unusable};
use crate::io::input;
use crate::words::counted;
use crate::{Error, Result};

pub(super) const MAGIC: &[u8] = b"PATCH";
const END: &[u8] = b"EOF";
/// No record can start here, since this offset spells the end marker.
const END_AS_OFFSET: usize = 0x45_4F46;
const LARGEST_OFFSET: usize = 0xFF_FFFF;
const LONGEST_RECORD: usize = 0xFFFF;
const RECORD_HEAD: usize = 5;
/// A run costs 8 bytes, and the bytes after it need a new head.
const SHORTEST_RUN: usize = 8 + RECORD_HEAD + 1;

pub(super) fn apply(patch: &[u8], source: &[u8]) -> Result<Vec<u8>> {
    let mut rest = &patch[MAGIC.len()..];
    let mut target = source.to_vec();
    let mut written = 0;
    loop {
        let offset = number(&mut rest, 3)?;
        if offset == END_AS_OFFSET {
            break;
        }
        let stated = number(&mut rest, 2)?;
        let length = if stated == 0 { number(&mut rest, 2)? } else { stated };
        // Records may overlap, so a small patch of runs could otherwise write for minutes.
        written += length as u64;
        if written > input::BINARY_LIMIT {
            return Err(Error::too_large("what the patch writes", input::BINARY_LIMIT));
        }
        target.resize(target.len().max(offset + length), 0);
        let place = &mut target[offset..offset + length];
        if stated == 0 {
            place.fill(take(&mut rest, 1)?[0]);
        } else {
            place.copy_from_slice(take(&mut rest, length)?);
        }
    }
    match rest.len() {
        0 => {}
        _ if is_description(rest) => {}
        3 => target.resize(number(&mut rest, 3)?, 0),
        extra => return Err(damaged(format!("its end marker is followed by {}", counted(extra, "stray byte")))),
    }
    Ok(target)
}

/// Whether `patch` ends in the end marker, with or without a size or a description after it.
pub(super) fn has_end(patch: &[u8]) -> bool {
    let is_described = || memmem::rfind(patch, b"EOF{").is_some_and(|at| is_description(&patch[at + END.len()..]));
    patch.ends_with(END)
        || patch.split_last_chunk::<3>().is_some_and(|(rest, _size)| rest.ends_with(END))
        || is_described()
}

/// Whether `tail` is an EBP patch's JSON. Its text is not used, so it may be in any encoding.
fn is_description(tail: &[u8]) -> bool {
    let text = tail.trim_ascii();
    text.starts_with(b"{") && text.ends_with(b"}") && tail.len() != 3
}

fn number(rest: &mut &[u8], width: usize) -> Result<usize> {
    Ok(take(rest, width)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

pub(super) fn create(source: &[u8], target: &[u8]) -> Result<Vec<u8>> {
    let mut patch = MAGIC.to_vec();
    let stretches = changed_stretches(source, target, RECORD_HEAD);
    for piece in stretches.into_iter().flat_map(|stretch| pieces(target, stretch, SHORTEST_RUN)) {
        let (Piece::Literal(range) | Piece::Run(range)) = &piece;
        let mut at = range.start;
        while at < range.end {
            let (start, end, is_run) = match at {
                END_AS_OFFSET => (at - 1, at + 1, false),
                _ => (at, range.end.min(at + LONGEST_RECORD), matches!(piece, Piece::Run(_))),
            };
            patch.extend(offset_field(start)?);
            let length = ((end - start) as u16).to_be_bytes();
            if is_run {
                patch.extend([0, 0, length[0], length[1], target[start]]);
            } else {
                patch.extend(length.iter().chain(&target[start..end]));
            }
            at = end;
        }
    }
    patch.extend(END);
    if target.len() < source.len() {
        patch.extend(offset_field(target.len())?);
    }
    Ok(patch)
}

fn offset_field(offset: usize) -> Result<[u8; 3]> {
    if offset > LARGEST_OFFSET {
        return Err(unusable("IPS cannot reach a change past 16 MiB; write a BPS patch".into()));
    }
    let [_, high, middle, low] = (offset as u32).to_be_bytes();
    Ok([high, middle, low])
}
