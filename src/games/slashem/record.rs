//! `struct permonst`, as a C compiler lays it out for a given pointer size.

use std::io::Cursor;

use binrw::BinRead;

use super::monster::{ATTACK_SLOTS, Attack, FREQUENCY_MASK, Monster};
use super::names::Field;
use super::variant::{Layout, Variant};

#[derive(Debug, BinRead)]
#[br(little, import(layout: Layout, word: usize))]
pub(super) struct Record {
    /// The name's pointer comes first, and is read through the relocations.
    #[br(pad_before = word)]
    class: u8,
    level: i8,
    speed: i8,
    armor_class: i8,
    magic_resistance: i8,
    alignment: i8,
    generation: u16,
    /// Kind, damage type, dice and sides.
    attacks: [[u8; 4]; ATTACK_SLOTS],
    weight: u16,
    nutrition: u16,
    #[br(if(layout == Layout::Slashem))]
    extension_size: Option<i16>,
    sound: u8,
    size: u8,
    #[br(if(layout == Layout::Slashem), align_before = if layout == Layout::Slashem { word } else { 1 })]
    #[br(pad_size_to = if layout == Layout::Slashem { word } else { 0 })]
    wide_resistances: u32,
    #[br(if(layout == Layout::Nethack))]
    narrow_resistances: u8,
    conveys: u8,
    #[br(align_before = word, pad_size_to = word)]
    flags_1: u32,
    #[br(pad_size_to = word)]
    flags_2: u32,
    flags_3: u16,
    #[br(if(layout == Layout::Nethack))]
    difficulty: Option<u8>,
    #[br(align_after = word)]
    color: u8,
}

impl Record {
    /// The record that `bytes` start with, and its size.
    pub fn parse(bytes: &[u8], layout: Layout, word: usize) -> Option<(Self, u64)> {
        let mut cursor = Cursor::new(bytes);
        let record = Self::read_args(&mut cursor, (layout, word)).ok()?;
        Some((record, cursor.position()))
    }

    pub fn into_monster(self, variant: &'static Variant, id: u16, name: &[u8]) -> Monster {
        let used_slots = self.attacks.iter().rposition(|slot| *slot != [0; 4]).map_or(0, |last| last + 1);
        let attack = |&[kind, damage, dice, sides]: &[u8; 4]| Attack {
            kind: variant.name(Field::AttackKind, kind),
            damage: variant.name(Field::Damage, damage),
            dice,
            sides,
        };
        let resistances = self.wide_resistances | u32::from(self.narrow_resistances);
        let flags = u128::from(self.flags_1) | u128::from(self.flags_2) << 32 | u128::from(self.flags_3) << 64;
        Monster {
            id,
            name: String::from_utf8_lossy(name).into_owned(),
            class: variant.name(Field::Class, self.class),
            level: self.level,
            speed: self.speed,
            armor_class: self.armor_class,
            magic_resistance: self.magic_resistance,
            alignment: self.alignment,
            frequency: self.generation as u8 & FREQUENCY_MASK,
            generation: variant.names_of_bits(Field::Generation, (self.generation & !u16::from(FREQUENCY_MASK)).into()),
            attacks: self.attacks[..used_slots].iter().map(attack).collect(),
            weight: self.weight,
            nutrition: self.nutrition,
            extension_size: self.extension_size.unwrap_or(0),
            sound: variant.name(Field::Sound, self.sound),
            size: variant.name(Field::Size, self.size),
            resistances: variant.names_of_bits(Field::Resistance, resistances.into()),
            conveys: variant.names_of_bits(Field::Resistance, self.conveys.into()),
            flags: variant.names_of_bits(Field::Flag, flags),
            color: variant.name(Field::Color, self.color),
            stored_difficulty: self.difficulty.map(i32::from),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_build_has_the_size_and_offsets_of_the_real_one() {
        let bytes: Vec<u8> = (0..88).collect();
        for (layout, word, size, level, flags_2, color) in [
            (Layout::Slashem, 8, 88, 9, 72, 82),
            (Layout::Slashem, 4, 64, 5, 56, 62),
            (Layout::Nethack, 8, 72, 9, 56, 67),
            (Layout::Nethack, 4, 56, 5, 48, 55),
        ] {
            let (record, found) = Record::parse(&bytes, layout, word).unwrap();
            assert_eq!((found, record.level, record.flags_2 & 0xFF, record.color), (size, level, flags_2, color));
            assert!(Record::parse(&bytes[..color.into()], layout, word).is_none());
        }
    }
}
