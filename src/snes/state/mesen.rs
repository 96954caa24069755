//! Mesen2: a header with a picture, then named records, which may be compressed together.

use super::fields::Fields;
use super::{Signature, packing, unusable};
use crate::Result;

const SNES: usize = 0;
/// This format has a hash of the game before the console's number. The next one has not.
const FORMAT_WITH_HASH: usize = 3;
const HASH_SIZE: usize = 40;
/// The picture's unpacked size, width, height and scale.
const PICTURE_HEADER: usize = 16;
const WORK_RAM: &[u8] = b"memoryManager.workRam\0";

pub(super) fn work_ram(mut file: Fields, _: &Signature) -> Result<Vec<u8>> {
    let (_magic, _emulator_version, format) = (file.take(3)?, file.take(4)?, file.number::<4>()?);
    if format == FORMAT_WITH_HASH {
        file.take(HASH_SIZE)?;
    }
    if format < FORMAT_WITH_HASH || file.number::<4>()? != SNES {
        return Err(unusable("this Mesen state is of another console, or older than Mesen2; save one in Mesen2"));
    }
    file.take(PICTURE_HEADER)?;
    let (_picture, _game_name) = (file.sized::<4>()?, file.sized::<4>()?);
    let is_compressed = file.number::<1>()? == 1;
    if is_compressed {
        let (_unpacked_size, packed) = (file.take(4)?, file.sized::<4>()?);
        return find_record(file.within(&packing::inflate(&file, packed)?));
    }
    find_record(file)
}

fn find_record(mut records: Fields) -> Result<Vec<u8>> {
    while let Some(end) = records.rest.iter().position(|&byte| byte == 0) {
        let (name, data) = (records.take(end + 1)?, records.sized::<4>()?);
        if name == WORK_RAM {
            return Ok(data.to_vec());
        }
    }
    Err(records.damaged("it has no record of work RAM"))
}
