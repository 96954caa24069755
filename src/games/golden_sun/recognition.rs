//! Judging a Game Boy Advance dump by its header and its SHA-1.

use std::io::Cursor;

use binrw::BinRead;
use sha1::{Digest, Sha1};

use super::GoldenSun;
use super::release::RELEASE;
use crate::{Checksum, Reason, Status, Verification};

const GAME: &str = "golden-sun";
const HEADER_OFFSET: usize = 0xA0;
/// The bytes that the header's check covers, which it follows.
const CHECKED_SIZE: usize = 0x1D;
const FIXED_BYTE: u8 = 0x96;

#[derive(BinRead)]
#[br(little)]
struct Header {
    title: [u8; 12],
    /// Three letters for the game, and one for the language.
    game_code: [u8; 4],
    _maker: [u8; 2],
    fixed: u8,
    _hardware: [u8; 9],
    version: u8,
    check: u8,
}

impl Header {
    fn of(file: &[u8]) -> Option<(Self, Checksum)> {
        let bytes = file.get(HEADER_OFFSET..)?;
        let header = Self::read(&mut Cursor::new(bytes)).ok()?;
        let computed = bytes[..CHECKED_SIZE].iter().fold(0x19_u8, |sum, &byte| sum.wrapping_add(byte)).wrapping_neg();
        let is_believable = header.game_code.iter().all(u8::is_ascii_alphanumeric) && header.check == computed;
        let checksum = Checksum { stored: header.check.into(), computed: computed.into() };
        (header.fixed == FIXED_BYTE && (is_believable || header.is_this_game())).then_some((header, checksum))
    }

    fn is_this_game(&self) -> bool {
        self.game_code[..3] == RELEASE.game_code.as_bytes()[..3] || self.title == RELEASE.title.as_bytes()
    }
}

/// Whether `file` has a Game Boy Advance header.
pub(crate) fn is_cartridge(file: &[u8]) -> bool {
    Header::of(file).is_some()
}

/// The verdict on a file that [`is_cartridge`], and the game if its tables are where they are known to be.
pub(crate) fn recognise(image: Vec<u8>) -> (Verification, Option<GoldenSun>) {
    let (image, found) = hash(image, RELEASE.size, &RELEASE.sha1);
    let verification = judge(&image, found);
    let is_readable = matches!(verification.status, Status::Verified | Status::Modified);
    let game = is_readable.then(|| GoldenSun { image, verification: verification.clone() });
    (verification, game)
}

/// Drops whatever follows a known image, or puts back the padding that was trimmed from it, and takes both hashes side by side.
fn hash(mut image: Vec<u8>, known_size: usize, known_sha1: &str) -> (Vec<u8>, Verification) {
    let sha1 = |bytes: &[u8]| hex::encode(Sha1::digest(bytes));
    let file_size = image.len();
    if file_size > known_size && sha1(&image[..known_size]) == known_sha1 {
        image.truncate(known_size);
    }
    if file_size < known_size {
        let padded = |fill| [&image[..], &vec![fill; known_size - file_size]].concat();
        image = [0x00, 0xFF].into_iter().map(padded).find(|whole| sha1(whole) == known_sha1).unwrap_or(image);
    }
    let mut digest = None;
    let found = rayon::in_place_scope(|scope| {
        scope.spawn(|_| digest = Some(sha1(&image)));
        Verification::of(&image)
    });
    let (overdump, trimmed) = (file_size.saturating_sub(image.len()), image.len().saturating_sub(file_size));
    (image, Verification { sha1: digest, overdump, trimmed, ..found })
}

fn judge(image: &[u8], mut found: Verification) -> Verification {
    let Some((header, checksum)) = Header::of(image) else { return found };
    let release = &*RELEASE;
    let title =
        header.title.split(|&byte| byte == 0).flatten().copied().collect::<Vec<u8>>().escape_ascii().to_string();
    let code = header.game_code.escape_ascii().to_string();
    let sha1 = found.sha1.clone().unwrap_or_default();
    found.title = Some(title.clone());
    found.checksum = Some(checksum);
    let explain = |cause: String, cure: &str| {
        format!("{cause}. SHA-1 found {sha1}, wanted {} for {}. {cure}.", release.sha1, release.name)
    };
    let other_dump = format!("Use a dump of {}, whose game code is {}", release.name, release.game_code);

    if !header.is_this_game() {
        let cause = format!("this is another Game Boy Advance game: its header says \"{title}\" ({code})");
        return found.refused(Status::Unknown, Reason::OtherGame, explain(cause, &other_dump));
    }
    if code != release.game_code && code.starts_with(&release.game_code[..3]) {
        let cause = format!("this is Golden Sun for another region ({code}), whose tables are not mapped");
        found.game = Some(GAME.into());
        return found.refused(Status::Unsupported, Reason::OtherRegion, explain(cause, &other_dump));
    }
    let found = found.named(GAME, &release.id, &release.name);
    if sha1 == release.sha1 {
        return found.verified(format!("this is {}", release.name));
    }
    if image.len() < release.size {
        let cause = format!(
            "the file is cut short or trimmed: it has {} of the {} bytes of {}, and padding it gives no known hash",
            image.len(),
            release.size,
            release.name
        );
        return found.refused(Status::Modified, Reason::Cut, explain(cause, "Use a whole, clean dump"));
    }
    let mut cause = format!("this is a modified {}: a hack or a bad dump", release.name);
    if !checksum.is_right() {
        cause += ", and its header's check byte is wrong";
    } else if header.version != 0 {
        cause += &format!(", or a later revision, as its header says version {}", header.version);
    }
    let cure = "Use a clean dump";
    found.refused(Status::Modified, Reason::UnknownHash, explain(cause, cure))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No dump is at hand, so its hash stands in for it.
    #[test]
    fn the_retail_hash_is_verified() {
        let image = [&[0; 0xA0][..], b"Golden_Sun_AAGSE01\x96\0\0\0\0\0\0\0\0\0\0\x42"].concat();
        let sha1 = Some("5c4695205413df7db52b9a184815a07783999971".into());
        let found = judge(&image, Verification { sha1, ..Verification::of(&image) });
        assert_eq!((found.status, found.checksum), (Status::Verified, Some(Checksum { stored: 0x42, computed: 0x42 })));
    }

    #[test]
    fn a_trimmed_dump_gets_its_padding_back_if_that_gives_the_known_image() {
        for fill in [0x00, 0xFF] {
            let whole = [b'a', b'b', fill, fill, fill];
            let known = hex::encode(Sha1::digest(whole));
            let (image, found) = hash(b"ab".to_vec(), whole.len(), &known);
            assert_eq!((&image[..], found.trimmed, found.sha1), (&whole[..], 3, Some(known.clone())));
            assert_eq!(hash(b"a".to_vec(), whole.len(), &known).0, b"a");
        }
    }

    #[test]
    fn only_a_known_image_loses_its_overdump() {
        let sha1_of_abc = "a9993e364706816aba3e25717850c26c9cd0d89d";
        let (image, found) = hash(b"abc\xFF\xFF".to_vec(), 3, sha1_of_abc);
        assert_eq!((&image[..], found.overdump, found.sha1.as_deref()), (&b"abc"[..], 2, Some(sha1_of_abc)));
        assert_eq!(found.md5, "900150983cd24fb0d6963f7d28e17f72");
        assert_eq!(hash(b"abd\xFF\xFF".to_vec(), 3, sha1_of_abc).1.size, 5);
    }
}
