//! Emulators' own compression: RetroArch's RZIP, and the zlib streams inside other files.

use std::io::{self, Read};

use flate2::bufread::ZlibDecoder;
use ruzstd::decoding::StreamingDecoder;

use super::fields::Fields;
use crate::{Error, Result};

/// Real states have under 2 MiB.
const UNPACKED_LIMIT: u64 = 16 << 20;

pub(crate) const RZIP: &[u8] = b"#RZIPv";
const RZIP_ZLIB: u8 = 1;
const RZIP_ZSTD: u8 = 2;
/// RetroArch writes chunks of 128 KiB. Many tiny ones would only cost time.
const SMALLEST_CHUNK: usize = 1024;

/// What `file` holds if it is in RZIP, or else the file itself.
pub(crate) fn without_rzip(file: Vec<u8>) -> Result<Vec<u8>> {
    if file.starts_with(RZIP) { rzip(Fields::of("RetroArch file", &file)) } else { Ok(file) }
}

fn rzip(mut file: Fields) -> Result<Vec<u8>> {
    let [.., version, _] = file.array::<8>()?;
    let (chunk_size, size) = (file.number::<4>()?, file.number::<8>()?);
    check_size(size)?;
    let mut content = Vec::new();
    while content.len() < size {
        let packed = file.sized::<4>()?;
        let chunk = match version {
            RZIP_ZLIB => inflate(&file, packed)?,
            RZIP_ZSTD => {
                let decoder = StreamingDecoder::new_with_max_window_size(packed, UNPACKED_LIMIT);
                unpack(&file, &mut decoder.map_err(|cause| file.damaged(cause))?)?
            }
            _ => return Err(file.damaged(format_args!("no compression has the number {version}"))),
        };
        if chunk.len() != chunk_size.max(SMALLEST_CHUNK).min(size - content.len()) {
            return Err(file.damaged("a chunk has the wrong size"));
        }
        content.extend(chunk);
    }
    Ok(content)
}

/// Unpacks a zlib stream that is part of `file`.
pub(crate) fn inflate(file: &Fields, packed: &[u8]) -> Result<Vec<u8>> {
    unpack(file, &mut ZlibDecoder::new(packed))
}

/// All that `decoder`, which works on a part of `file`, gives.
fn unpack(file: &Fields, decoder: &mut dyn Read) -> Result<Vec<u8>> {
    let mut content = Vec::new();
    match decoder.take(UNPACKED_LIMIT + 1).read_to_end(&mut content) {
        Ok(size) => check_size(size).map(|()| content),
        Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => Err(file.cut()),
        Err(cause) => Err(file.damaged(cause)),
    }
}

pub(crate) fn check_size(unpacked: usize) -> Result<()> {
    if unpacked as u64 > UNPACKED_LIMIT {
        return Err(Error::too_large("the file, unpacked,", UNPACKED_LIMIT));
    }
    Ok(())
}
