//! Snes9x: a line with the version, then blocks such as `RAM:131072:` and their data.

use super::Signature;
use super::fields::Fields;
use crate::Result;

const FIRST_LINE: usize = 14;

pub(super) fn work_ram(mut file: Fields, _: &Signature) -> Result<Vec<u8>> {
    file.take(FIRST_LINE)?;
    let mut ram = None;
    // The later blocks are walked too, to notice a cut. A libretro core may pad its state with zeros.
    while file.rest.first().is_some_and(|&byte| byte != 0) {
        let header = file.array()?;
        let size = block_size(&header).ok_or_else(|| file.damaged("a block has no header"))?;
        let data = file.take(size)?;
        if header.starts_with(b"RAM") {
            ram = Some(data);
        }
    }
    ram.map(<[u8]>::to_vec).ok_or_else(|| file.damaged("it has no block RAM"))
}

fn block_size(header: &[u8; 11]) -> Option<usize> {
    match *header {
        // A size of over six digits is written in binary, over the last four dashes.
        [_, _, _, b':', b'-', b'-', a, b, c, d, b':'] => u32::from_be_bytes([a, b, c, d]).try_into().ok(),
        [_, _, _, b':', ref digits @ .., b':'] => str::from_utf8(digits).ok()?.parse().ok(),
        _ => None,
    }
}
