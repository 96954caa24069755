//! What the party is told to do in a round.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::ram::PARTY_SLOTS;
use crate::io::yaml;

/// The commands of one round. As data it is written as in a battle file.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Round {
    /// No menu opens. If one does, everyone attacks.
    Unasked,
    /// The party tries to flee.
    Flee,
    /// Each member is given a command.
    #[non_exhaustive]
    Commands {
        /// For each position, where its occupant stood when the battle began, if places are swapped.
        order: Option<Vec<u8>>,
        /// One for each position. A member who has none, and can act, attacks.
        commands: Vec<Option<Command>>,
    },
}

/// What one member is told to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Command {
    /// Which of the menu's five it is.
    #[serde(rename = "do")]
    pub action: Action,
    /// The id of the spell, the item or the IP attack.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub what: Option<u16>,
    /// Without any, it is aimed at the first foe that stands or, if it is meant for the party, at its user.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub targets: Option<Targets>,
}

/// The five commands of a member's menu, with the game's numbers for them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Action {
    /// Strike with the weapon.
    Attack = 1,
    /// Cast a spell.
    Spell = 2,
    /// Use an item.
    Item = 3,
    /// Take less damage in this round.
    Defend = 4,
    /// Use the IP attack of a piece of equipment.
    Ip = 8,
}

/// One side of a battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The characters, and their capsule monster at position 4.
    Party,
    /// The monsters.
    Foes,
}

/// Whom a command is aimed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Targets {
    /// Their side.
    pub side: Side,
    /// A bit for each position. With none, it is all that the command can be aimed at.
    pub(super) bits: u8,
}

/// The commands as they are entered, by position.
pub(super) type Orders = [Option<Command>; PARTY_SLOTS];

impl Targets {
    /// In the game's byte, this bit marks the foes' side.
    pub(super) const FOES: u8 = 0x80;

    pub(super) fn from_byte(byte: u8) -> Self {
        Self { side: if byte & Self::FOES == 0 { Side::Party } else { Side::Foes }, bits: byte & 0x3F }
    }

    pub(super) fn byte(self) -> u8 {
        self.bits | if self.side == Side::Foes { Self::FOES } else { 0 }
    }

    /// Their positions, from 0.
    pub fn positions(self) -> impl Iterator<Item = usize> {
        (0..8).filter(move |position| self.bits >> position & 1 == 1)
    }
}

impl Command {
    pub(super) const ATTACK: Self = Self { action: Action::Attack, what: None, targets: None };
}

impl Round {
    pub(super) fn of(commands: &[Option<Command>]) -> Self {
        Self::Commands { order: None, commands: commands.to_vec() }
    }

    pub(super) fn commands(&self) -> &[Option<Command>] {
        if let Self::Commands { commands, .. } = self { commands } else { &[] }
    }
}

impl Serialize for Round {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(skip_serializing_if = "Option::is_none", serialize_with = "yaml::inline_list")]
            order: &'a Option<Vec<u8>>,
            #[serde(serialize_with = "yaml::inline_rows")]
            commands: &'a [Option<Command>],
        }
        match self {
            Self::Unasked => serializer.serialize_none(),
            Self::Flee => serializer.serialize_str("flee"),
            Self::Commands { order, commands } => Fields { order, commands }.serialize(serializer),
        }
    }
}

impl Serialize for Targets {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Targets", 2)?;
        fields.serialize_field("side", &self.side)?;
        fields.serialize_field("positions", &Vec::from_iter(self.positions()))?;
        fields.end()
    }
}
