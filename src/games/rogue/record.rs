//! `struct monster` in each version, as a C compiler lays it out for a given pointer size.

use std::io::Cursor;

use binrw::BinRead;

use super::Monster;
use super::version::Release;

const FLAGS: [(u32, &str); 5] = [(5, "greedy"), (10, "invisible"), (11, "mean"), (12, "regenerates"), (14, "flies")];

/// The name's pointer comes first in both, and is read through the relocations. The hit points are
/// dummies, since a new monster rolls its own.
#[derive(Debug, BinRead)]
#[br(little, import(release: Release, word: usize))]
pub(super) enum Record {
    #[br(pre_assert(release == Release::V5_2))]
    V5_2 {
        #[br(pad_before = word)]
        carry_percent: i8,
        #[br(align_before = 2)]
        flags: u16,
        #[br(align_before = word)]
        strength: i32,
        /// A `long`, whose upper half no monster needs.
        #[br(align_before = word, pad_size_to = word)]
        experience: i32,
        level: i8,
        armor_class: i8,
        _hit_points: i16,
        damage: [u8; 16],
        #[br(align_after = word)]
        _most_hit_points: i8,
    },
    #[br(pre_assert(release == Release::V5_4))]
    V5_4 {
        #[br(pad_before = word)]
        carry_percent: i32,
        flags: u32,
        strength: i32,
        experience: i32,
        level: i32,
        armor_class: i32,
        _hit_points: i32,
        damage: [u8; 13],
        #[br(align_before = 4, align_after = word)]
        _most_hit_points: i32,
    },
}

impl Record {
    /// The record that `bytes` start with, and its size.
    pub fn parse(bytes: &[u8], release: Release, word: usize) -> Option<(Self, u64)> {
        let mut cursor = Cursor::new(bytes);
        let record = Self::read_args(&mut cursor, (release, word)).ok()?;
        Some((record, cursor.position()))
    }

    pub fn into_monster(self, release: Release, id: u8, name: &[u8]) -> Monster {
        let (carry_percent, flags, strength, experience, level, armor_class, damage) = match self {
            Self::V5_2 { carry_percent, flags, strength, experience, level, armor_class, damage, .. } => (
                carry_percent.into(),
                flags.into(),
                strength,
                experience,
                level.into(),
                armor_class.into(),
                text(&damage),
            ),
            Self::V5_4 { carry_percent, flags, strength, experience, level, armor_class, damage, .. } => {
                (carry_percent, flags, strength, experience, level, armor_class, text(&damage))
            }
        };
        Monster {
            id: id.into(),
            letter: char::from(b'A' + id),
            name: text(name),
            level,
            armor_class,
            experience: experience.into(),
            strength,
            damage,
            carry_percent,
            flags: (0..u32::BITS).filter(|bit| flags >> bit & 1 == 1).map(flag_name).collect(),
            release,
        }
    }
}

fn flag_name(bit: u32) -> String {
    FLAGS.iter().find(|(named, _)| *named == bit).map_or_else(|| format!("bit_{bit}"), |(_, name)| (*name).to_owned())
}

fn text(field: &[u8]) -> String {
    String::from_utf8_lossy(&field[..field.iter().take_while(|&&byte| byte != 0).count()]).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_build_has_the_size_and_offsets_of_the_real_one() {
        let bytes: Vec<u8> = (0..56).collect();
        for (release, word, size, level, damage) in [
            (Release::V5_2, 8, 56, 32, 36),
            (Release::V5_4, 8, 56, 24, 36),
            (Release::V5_2, 4, 40, 16, 20),
            (Release::V5_4, 4, 52, 20, 32),
        ] {
            let (record, found) = Record::parse(&bytes, release, word).unwrap();
            let monster = record.into_monster(release, 0, b"");
            assert_eq!((found, monster.level & 0xFF, monster.damage.as_bytes()[0]), (size, level, damage));
        }
    }
}
