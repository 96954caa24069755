//! A map's name: ASCII up to a NUL, in which $0A and a word copy part of an earlier name, as $80:C9C0 reads it.

use std::ops::Range;

const COPY: u8 = 0x0A;
/// The longest name in any known image has 30 characters.
const LONGEST: usize = 128;
/// A copy has 12 bits for its source, so it cannot reach names that lie this far from the directory's base.
const COPY_REACH: usize = 0x1000;

/// A name as the game reads it, and as it was meant.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct StoredName {
    /// What the game's routine gives, whether it is text or not.
    expanded: Vec<u8>,
    /// The same, with the copies that the game's packer got wrong put right.
    meant: Vec<u8>,
    /// Where it is stored, as distances from the directory's base.
    pub(super) place: Range<usize>,
    /// Its stored bytes, with the letters that it shows in place of each copy from the directory.
    pub(super) written_out: Vec<u8>,
}

impl StoredName {
    /// Reads the name `at` that distance into `bytes`. The directory takes the first `directory_size` of them.
    pub(super) fn read(bytes: &[u8], mut at: usize, directory_size: usize) -> Result<Self, &'static str> {
        let mut name = Self { place: at..at, ..Self::default() };
        while name.expanded.len() <= LONGEST {
            match bytes.get(at..).unwrap_or_default() {
                [] | [COPY] | [COPY, _] => return Err("its name runs off the end of the image"),
                [0, ..] => {
                    name.written_out.push(0);
                    name.place.end = at + 1;
                    return Ok(name);
                }
                &[COPY, low, high, ref rest @ ..] => {
                    let word = usize::from(u16::from_le_bytes([low, high]));
                    let (source, length) = (word % COPY_REACH, word / COPY_REACH + 2);
                    let copied: Vec<u8> = bytes.iter().skip(source).take(length).copied().collect();
                    if source < directory_size {
                        name.written_out.extend(printable(&copied).bytes());
                    } else {
                        name.written_out.extend([COPY, low, high]);
                    }
                    name.expanded.extend(copied);
                    // A source within the directory has lost its 13th bit.
                    let source = if source < directory_size { source + COPY_REACH } else { source };
                    name.meant.extend(meant_copy(bytes.get(source..).unwrap_or_default(), length, rest));
                    at += 3;
                }
                &[letter, ..] => {
                    name.expanded.push(letter);
                    name.meant.push(letter);
                    name.written_out.push(letter);
                    at += 1;
                }
            }
        }
        Err("its name has no end")
    }

    /// The name as the game shows it.
    pub fn shown(&self) -> String {
        printable(&self.expanded)
    }

    /// The name as it was meant, if the game shows another.
    pub fn mended(&self) -> Option<String> {
        (self.meant != self.expanded).then(|| printable(&self.meant))
    }
}

/// A length has 4 bits, so a long copy stops 16 bytes early. That shows where a name ends in the middle of a word.
fn meant_copy<'a>(source: &'a [u8], length: usize, rest_of_name: &[u8]) -> &'a [u8] {
    let (copied, after) = source.split_at(length.min(source.len()));
    let is_letter = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphabetic);
    if !(rest_of_name.starts_with(&[0]) && is_letter(copied.last()) && is_letter(after.first())) {
        return copied;
    }
    let lost = match after.iter().take(LONGEST).position(|&byte| byte == 0) {
        Some(16) => 16,
        _ => after.iter().take(LONGEST).take_while(|byte| byte.is_ascii_alphabetic()).count(),
    };
    &source[..length + lost]
}

fn printable(bytes: &[u8]) -> String {
    bytes.iter().filter(|byte| matches!(byte, b' '..=b'~')).map(|&byte| char::from(byte)).collect()
}

#[cfg(test)]
mod tests {
    use md5::{Digest, Md5};

    use super::*;
    use crate::games::lufia2::maps::Directory;
    use crate::games::lufia2::test_images;

    /// The name `stored`, as it is shown and as it is mended, after a directory of 8 bytes and two other names.
    fn read(stored: &[u8]) -> (String, Option<String>) {
        let mut bytes = b"\x01x\0\xF2....Whispering Reed Marsh\0".to_vec();
        bytes.resize(COPY_REACH, 0);
        bytes.extend([b"Fern\0", stored].concat());
        let name = StoredName::read(&bytes, COPY_REACH + 5, 8).unwrap();
        (name.shown(), name.mended())
    }

    #[test]
    fn a_copy_counts_from_the_base_and_a_wrong_one_is_mended() {
        assert_eq!(read(b"Old\x0A\x12\x30 B1\0"), ("Old Reed B1".into(), None));
        assert_eq!(read(b"\x0A\x00\x20 B1\0"), ("x B1".into(), Some("Fern B1".into())));
        assert_eq!(read(b"\x0A\x08\x30\0"), ("Whisp".into(), Some("Whispering Reed Marsh".into())));
        assert_eq!(read(b"Old\x0A\x12\x20\0"), ("Old Ree".into(), Some("Old Reed".into())));
    }

    #[test]
    fn a_name_without_an_end_is_refused() {
        assert_eq!(StoredName::read(&[b'a'; 500], 0, 0), Err("its name has no end"));
        assert_eq!(StoredName::read(b"ab\x0A\x01", 0, 0), Err("its name runs off the end of the image"));
    }

    #[test]
    #[ignore = "needs the game and its hacks in ROMDELVE_INPUTS"]
    fn the_real_names_expand_to_their_known_hashes() {
        let family = ["frue", "spekkio", "kureji", "foomy"]
            .map(|hack| (format!("hacks/{hack}"), "54e8510bf239cd19418b8112629d42fc"));
        let others = [
            ("lufia2".to_owned(), "9024d75ff88e66f6471bf641ab7e0d42"),
            ("hacks/fixxxer".to_owned(), "2286203658b9fc3ffd39ac93e1507721"),
        ];
        for (image, md5) in others.into_iter().chain(family) {
            let game = test_images::open(&image);
            let names = Directory::of(&game).unwrap().names().map(|name| [name.unwrap().expanded, vec![0]].concat());
            assert_eq!(hex::encode(Md5::digest(names.flatten().collect::<Vec<u8>>())), md5, "{image}");
        }
    }
}
