//! The verdict on a file that is no game that romdelve knows.

use super::{BANK_SIZE, Cartridge, Header};
use crate::io::input;
use crate::{Reason, Status, Verification};

/// Says what `image` is instead.
pub(crate) fn judge(image: &[u8], found: Verification) -> Verification {
    let Some((header, mapping)) = Header::find(image) else { return not_a_rom(image, found) };
    let message = format!(
        "this is \"{}\" ({}), a {mapping} cartridge whose tables romdelve does not know yet. Find them, and describe \
         them in a spec. Its MD5 is {}.",
        header.title(),
        header.region_name(),
        found.md5
    );
    let found =
        Verification { interleaved: false, ..found.with_header_of(&Cartridge::mapped(image.to_vec(), mapping)) };
    found.refused(Status::Unknown, Reason::OtherGame, message)
}

/// The verdict on a file that has no cartridge header.
pub(crate) fn not_a_rom(file: &[u8], found: Verification) -> Verification {
    let is_prose = |text: &str| !text.contains(|letter: char| letter.is_control() && !letter.is_whitespace());
    let what = if input::text(file).is_ok_and(|text| is_prose(&text)) { "it is text, and" } else { "it" };
    let why = match file {
        [] => "the file is empty".to_owned(),
        [first, rest @ ..] if rest.iter().all(|byte| byte == first) => {
            format!("the file is blank, every byte being ${first:02X}")
        }
        _ if file.len() < BANK_SIZE => {
            format!("{what} is too short to hold a cartridge's header, at {} bytes", file.len())
        }
        _ => format!("{what} has no cartridge header"),
    };
    let message = format!("this is not a ROM: {why}. MD5 found {}. Check that it is the right file.", found.md5);
    found.refused(Status::Unknown, Reason::NotARom, message)
}
