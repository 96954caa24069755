//! Starting from a game's work RAM, out of a dump or a save state.

use std::path::Path;

use crate::Result;
use crate::games::lufia2::cave::ram::Ram;
use crate::games::lufia2::cave::visit::{check_party, distinct, members};
use crate::games::lufia2::cave::{Generator, Place, Visit, ram};
use crate::io::input;
use crate::snes::state::{self, Signature};

/// Start-up code builds three small routines in work RAM, and these opcodes of theirs never change.
pub(crate) const SIGNATURE: Signature = Signature {
    game: "Lufia II",
    bytes: &[(0x0067, 0x22), (0x006B, 0x60), (0x006C, 0x22), (0x0070, 0x60), (0x057D, 0x54), (0x0580, 0x60)],
};

/// The console's 128 KiB of work RAM, $7E:0000 to $7F:FFFF.
#[derive(Clone)]
pub struct RamDump {
    pub(crate) bytes: Vec<u8>,
    pub(crate) entry: Option<String>,
}

crate::debug::briefly!(RamDump {});

impl RamDump {
    /// Reads a file that holds exactly those bytes, or a save state of Snes9x, RetroArch, Mesen2, bsnes, Mednafen or
    /// ZSNES. Either may be compressed.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(input::read(path.as_ref(), input::BINARY_LIMIT)?)
    }

    /// The same, from the file's content.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        state::work_ram(bytes, &SIGNATURE).map(|(bytes, entry)| Self { bytes, entry })
    }

    /// The demo cartridge's RAM on floor 25, with a chest opened and an enemy beaten.
    pub fn demo() -> Result<Self> {
        Self::from_bytes(include_bytes!("../../../../../fixtures/demo/demo.state").to_vec())
    }

    /// The 128 KiB.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Which state was read, if the file held several. It is the one that was saved last.
    pub fn entry(&self) -> Option<&str> {
        self.entry.as_deref()
    }

    /// The generator's state.
    pub fn generator(&self) -> Result<Generator> {
        let Generator { table, index } = self.stored().unchecked_generator();
        Generator::new(table, index)
    }

    /// The frame, party, spells and flags, as they would be on entering `floor`.
    ///
    /// A party that is not on a generated floor has yet to enter the cave, which takes away its spells and starts a new
    /// descent. RAM that was made by hand, or taken while a floor loads, counts as it is.
    pub fn visit(&self, floor: u8) -> Result<Visit> {
        let stored = self.stored();
        let party = stored.filled(ram::PARTY, ram::PARTY_SLOTS);
        check_party(&party)?;
        let iris_owned = members(stored.word(ram::IRIS_OWNED, 0));
        let entering = Visit { frame: stored.byte(ram::FRAME), party, iris_owned, ..Visit::new(floor) };
        if self.is_in_play() && self.place() != Place::Floor {
            return Ok(entering);
        }
        let spells = entering.party.iter().flat_map(|&member| stored.filled(ram::spells_of(member), ram::SPELL_SLOTS));
        Ok(Visit {
            known_spells: distinct(&spells.collect::<Vec<u8>>()),
            providence_taken: stored.byte(ram::PROVIDENCE) & ram::PROVIDENCE_IS_TAKEN != 0,
            iris_seen: members(stored.word(ram::IRIS_SEEN, 0)),
            ..entering
        })
    }

    pub(crate) fn is_of_the_game(&self) -> bool {
        SIGNATURE.is_in(&self.bytes)
    }

    /// The demo writes only the opcodes of the [`SIGNATURE`]. The real game also fills in a bank of ROM and one of RAM.
    pub(super) fn is_of_the_real_game(&self) -> bool {
        self.is_of_the_game() && matches!([self.bytes[0x006A], self.bytes[0x057E]], [0x80..=0x9F, 0x7E | 0x7F])
    }

    pub(in crate::games::lufia2::cave) fn stored(&self) -> Ram<'_> {
        Ram(&self.bytes)
    }
}
