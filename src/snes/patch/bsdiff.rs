//! BSDIFF40: three sizes, and three bzip2 streams of steps, differences from the source, and new bytes.

use std::io::Read;

use bzip2::read::BzDecoder;

use super::{damaged, take};
use crate::io::input;
use crate::{Error, Result};

pub(super) const MAGIC: &[u8] = b"BSDIFF40";
/// A step may write nothing, so the result's size does not bound them. A real patch has some thousands at most.
const STEP_LIMIT: usize = 1 << 20;

pub(super) fn apply(patch: &[u8], source: &[u8]) -> Result<Vec<u8>> {
    let mut rest = patch.strip_prefix(MAGIC).ok_or_else(|| damaged("it does not hold a bsdiff"))?;
    let (steps_size, differences_size, target_size) = (length(&mut rest)?, length(&mut rest)?, length(&mut rest)?);
    if target_size as u64 > input::BINARY_LIMIT {
        return Err(Error::too_large("the patch's result", input::BINARY_LIMIT));
    }
    let mut steps = BzDecoder::new(take(&mut rest, steps_size)?);
    let mut differences = BzDecoder::new(take(&mut rest, differences_size)?);
    let mut new_bytes = BzDecoder::new(rest);

    let (mut target, mut source_at) = (Vec::new(), 0_i64);
    let mut steps_taken = 0;
    while target.len() < target_size {
        steps_taken += 1;
        if steps_taken > STEP_LIMIT {
            return Err(damaged(format!("it has more than the limit of {STEP_LIMIT} steps")));
        }
        let (changed, added, jump) = (length(&mut steps)?, length(&mut steps)?, number(&mut steps)?);
        if changed.saturating_add(added) > target_size - target.len() {
            return Err(damaged("it writes past the size that it states"));
        }
        for byte in append(&mut target, &mut differences, changed)? {
            // The format reads zeros outside the source.
            let old = usize::try_from(source_at).ok().and_then(|at| source.get(at));
            *byte = byte.wrapping_add(*old.unwrap_or(&0));
            source_at = source_at.saturating_add(1);
        }
        append(&mut target, &mut new_bytes, added)?;
        source_at = source_at.saturating_add(jump);
    }
    [steps, differences, new_bytes].into_iter().try_for_each(check_end)?;
    Ok(target)
}

/// Moves `count` bytes from `stream` to the end of `target`, and gives them.
fn append<'t>(target: &'t mut Vec<u8>, stream: &mut dyn Read, count: usize) -> Result<&'t mut [u8]> {
    let start = target.len();
    if stream.take(count as u64).read_to_end(target).map_err(damaged)? < count {
        return Err(damaged("it is cut short"));
    }
    Ok(&mut target[start..])
}

/// Only at its end does a stream show that its checksum holds.
fn check_end(mut stream: BzDecoder<&[u8]>) -> Result<()> {
    match stream.read(&mut [0]).map_err(damaged)? {
        0 => Ok(()),
        _ => Err(damaged("it holds more than its result needs")),
    }
}

/// Eight bytes, lowest first, whose top bit is the sign.
fn number(stream: &mut dyn Read) -> Result<i64> {
    let mut bytes = [0; 8];
    stream.read_exact(&mut bytes).map_err(damaged)?;
    let stored = i64::from_le_bytes(bytes);
    Ok(if stored < 0 { -(stored & i64::MAX) } else { stored })
}

fn length(stream: &mut dyn Read) -> Result<usize> {
    usize::try_from(number(stream)?).map_err(|_| damaged("a length in it is impossible"))
}
