//! The instructions that put something in the world, which other tables are made from.

/// What an instruction gives, opens, starts or says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum EventAction {
    /// Numbers from $F0 open the casino's games, and are left out.
    Shop(u8),
    Boss(u8),
    Gift {
        item: u16,
        quantity: u8,
    },
    Monster {
        actor: u8,
        sprite: u8,
    },
    Inn {
        price: u8,
    },
    Spell {
        character: u8,
        spell: u8,
    },
    /// A message that starts at this file offset.
    Message {
        speaker: Speaker,
        text: usize,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Speaker {
    /// The actor who was talked to, if any was.
    Partner,
    /// The party's characters are the actors 0 to 6.
    Actor(u8),
    Nobody,
}

/// The characters who speak with the opcodes from $61.
const SPEAKING_CHARACTERS: [u8; 7] = [0, 1, 2, 3, 5, 4, 6];

impl EventAction {
    /// The action of the instruction with these `bytes`, which lies `at` that file offset.
    pub(super) fn of(bytes: &[u8], at: usize) -> Option<Self> {
        let message = |speaker, skipped| Self::Message { speaker, text: at + skipped };
        Some(match *bytes {
            [0x08, ..] => message(Speaker::Partner, 1),
            [0x13, actor, ..] => message(Speaker::Actor(actor), 2),
            [opcode @ 0x61..=0x67, ..] => message(Speaker::Actor(SPEAKING_CHARACTERS[usize::from(opcode - 0x61)]), 1),
            [0x9E, ..] => message(Speaker::Nobody, 2),
            [0x17, price] => Self::Inn { price },
            [0x23, character, spell] => Self::Spell { character, spell },
            [0x18, shop @ ..0xF0] => Self::Shop(shop),
            [opcode @ (0x20 | 0x21), item, quantity] => {
                Self::Gift { item: u16::from_le_bytes([item, opcode - 0x20]), quantity }
            }
            [0x53, formation] => Self::Boss(formation),
            [0x7B, actor, sprite] => Self::Monster { actor, sprite },
            _ => return None,
        })
    }
}
