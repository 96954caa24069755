//! An enemy on the battlefield, and the adjustment of its level.

use serde::Serialize;

use super::GoldenSun;
use crate::Result;
use crate::io::yaml;

/// The characters that a unit's name can hold.
const NAME_SIZE: usize = 14;

/// An enemy on the battlefield.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unit {
    /// The enemy's id.
    pub id: u16,
    /// Its name, cut to 14 characters, with the digit that tells it from others of its kind.
    pub name: String,
    /// Its level.
    pub level: u8,
    /// Hit points.
    pub hp: u16,
    /// Psynergy points.
    pub pp: u16,
    /// Attack.
    pub attack: u16,
    /// Defense.
    pub defense: u16,
    /// Agility.
    pub agility: u16,
    /// Its power in each of the four elements.
    #[serde(serialize_with = "as_list")]
    pub power: [u16; 4],
}

fn as_list<S: serde::Serializer>(power: &[u16; 4], serializer: S) -> Result<S::Ok, S::Error> {
    yaml::inline_list(&power.as_slice(), serializer)
}

impl GoldenSun {
    /// A new unit of the enemy with this id, without a digit.
    pub fn unit(&self, id: u16) -> Result<Unit> {
        let record = self.enemy_record(id)?;
        Ok(Unit {
            id,
            name: self.enemy_name(id)?.chars().take(NAME_SIZE).collect(),
            level: record.level,
            hp: record.hp,
            pp: record.pp,
            attack: record.attack,
            defense: record.defense,
            agility: record.agility,
            power: self.powers(&record)?,
        })
    }
}

impl Unit {
    /// Raises or lowers the unit by `levels`, as the arena does.
    ///
    /// No stat falls below 70% of what it was, or passes its cap. The level has no such limits, and wraps.
    pub fn adjust(&mut self, levels: i16) {
        let adjusted = |old: i32, tenths_per_level: i32, cap: i32| {
            (old + i32::from(levels) * tenths_per_level / 10).max(old * 7 / 10).min(cap) as u16
        };
        // The game loads HP, PP and powers as signed numbers, and the other three as unsigned.
        self.hp = adjusted(self.hp.cast_signed().into(), 97, 9999);
        self.pp = adjusted(self.pp.cast_signed().into(), 15, 9999);
        self.attack = adjusted(self.attack.into(), 123, 999);
        self.defense = adjusted(self.defense.into(), 33, 999);
        self.agility = adjusted(self.agility.into(), 51, 999);
        self.power = self.power.map(|power| adjusted(power.cast_signed().into(), 150, 200));
        self.level = self.level.wrapping_add(levels as u8);
    }

    /// Appends the digit for `letter`, and says whether there was room.
    pub(super) fn append_letter(&mut self, letter: u8) -> bool {
        let has_room = self.name.chars().count() < NAME_SIZE;
        if has_room {
            self.name.push(char::from(b'1' + letter));
        }
        has_room
    }
}
