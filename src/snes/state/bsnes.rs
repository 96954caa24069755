//! bsnes, its forks, and its successors higan and ares, which write each chip's variables in turn, with no names.

use super::fields::Fields;
use super::{Signature, packing, search};
use crate::Result;

/// Where work RAM would be if the cartridge had no save RAM, which comes before it: in bsnes 115 and in bsnes-mercury.
const WORK_RAM_WITHOUT_SAVE_RAM: [usize; 2] = [644, 10_915];
const SAVE_RAM_KIB: [usize; 8] = [0, 2, 4, 8, 16, 32, 64, 128];
/// Where the old version inside Mednafen keeps it.
const OLD_WORK_RAM: usize = 524;

const LONGEST_COPY: usize = 128;
const SHORTEST_RUN: usize = 4;

pub(super) fn work_ram(file: Fields, signature: &Signature) -> Result<Vec<u8>> {
    let mut header = file;
    // Since version 112 the file's size comes here, and then the version as text. Up to version 99 a small number does.
    // Versions 100 to 111 and higan have the text itself, and ares has it after a flag.
    let (_magic, size, version) = (header.take(4)?, header.number::<4>()?, header.take(3)?);
    // A size is followed by all of a version, and the text leaves no more than its own end there.
    let is_size = version.iter().all(u8::is_ascii_digit) && size >> 24 == 0;
    if is_size && file.rest.len() < size {
        return Err(file.cut());
    }
    let after_save_ram = WORK_RAM_WITHOUT_SAVE_RAM.iter().flat_map(|at| SAVE_RAM_KIB.map(|size| at + size * 1024));
    search(file, &after_save_ram.chain([OLD_WORK_RAM]).collect::<Vec<_>>(), signature)
}

/// The application's own file: the state in runs of bytes, and then a picture.
pub(super) fn packed_work_ram(mut file: Fields, signature: &Signature) -> Result<Vec<u8>> {
    let (_magic, packed_size, _picture_size) = (file.take(4)?, file.number::<4>()?, file.take(4)?);
    let packed = file.take(packed_size)?;
    let mut runs = file.within(packed);
    let size = runs.number::<8>()?;
    packing::check_size(size)?;
    let mut state = Vec::new();
    while state.len() < size {
        let code = runs.number::<1>()?;
        match code.checked_sub(LONGEST_COPY) {
            None => state.extend(runs.take(code + 1)?),
            Some(more) => state.resize(state.len() + SHORTEST_RUN + more, runs.take(1)?[0]),
        }
    }
    work_ram(file.within(&state), signature)
}
