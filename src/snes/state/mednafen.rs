//! Mednafen: a header with a picture, then named sections of named fields.

use super::fields::Fields;
use super::{Signature, bsnes, unusable};
use crate::Result;

/// The magic, a time and the emulator's version.
const BEFORE_SIZE: usize = 20;
/// The size's top bit tells the byte order of the computer that wrote the file.
const SIZE_MASK: usize = 0x7FFF_FFFF;
const BYTES_PER_PIXEL: usize = 3;
const SECTION_NAME: usize = 32;

pub(super) fn work_ram(whole: Fields, signature: &Signature) -> Result<Vec<u8>> {
    let mut file = whole;
    file.take(BEFORE_SIZE)?;
    if whole.rest.len() < file.number::<4>()? & SIZE_MASK {
        return Err(file.cut());
    }
    let (width, height) = (file.number::<4>()?, file.number::<4>()?);
    file.take(width.saturating_mul(height).saturating_mul(BYTES_PER_PIXEL))?;
    while !file.rest.is_empty() {
        let (name, data) = (file.take(SECTION_NAME)?, file.sized::<4>()?);
        let mut fields = file.within(data);
        while !fields.rest.is_empty() {
            match (name, fields.sized::<1>()?, fields.sized::<4>()?) {
                // The module `snes_faust`; and the module `snes`, which is an old bsnes.
                ([b'S', b'N', b'E', b'S', 0, ..], b"WRAM", ram) => return Ok(ram.to_vec()),
                ([b'D', b'A', b'T', b'A', 0, ..], b"OmniCat", state) => {
                    return bsnes::work_ram(file.within(state), signature);
                }
                _ => {}
            }
        }
    }
    Err(unusable("this Mednafen state is of another console than the SNES; give a state of the SNES game"))
}
