//! Reading the cave from a game while it runs.

use std::ops::Range;

use super::ram_dump::SIGNATURE;
use super::scene::Scene;
use crate::Result;
use crate::games::lufia2::cave::RamDump;
use crate::games::lufia2::cave::layout::Layout;
use crate::snes::link::Link;
use crate::snes::state::{WORK_RAM_SIZE, unusable};

/// The generator, the actors and the party; the floor's layout; its line-ups and formations.
const VARIABLES: [Range<usize>; 3] = [0x0_0000..0x0_1100, 0x1_E696..0x1_EB00, 0x1_F756..0x1_F980];
/// The two layers of tiles, which are five times as much and seldom change.
const TILES: Range<usize> = 0x1_000A..0x1_7E0E;
const ATTEMPTS: usize = 8;

/// A game that is running in an emulator or on a console.
#[derive(Debug)]
pub struct LiveGame {
    link: Link,
    ram: RamDump,
    /// The floor and its opened chests as they were just before the tiles were last read.
    drawn: Option<(Layout, Vec<bool>)>,
}

impl LiveGame {
    /// The game at the other end of `link`.
    pub fn new(link: Link) -> Self {
        Self { link, ram: RamDump { bytes: vec![0; WORK_RAM_SIZE], entry: None }, drawn: None }
    }

    /// The RAM at this moment, as far as the cave uses it; the rest is zero. It may be [`RamDump::is_loading`].
    ///
    /// A floor is given only when two reads in a row agree on it, so it is never a mixture of two.
    pub fn look(&mut self) -> Result<&RamDump> {
        for _ in 0..ATTEMPTS {
            let earlier = self.drawn.take();
            self.link.read(&SIGNATURE, &VARIABLES, &mut self.ram.bytes)?;
            if !SIGNATURE.is_in(&self.ram.bytes) {
                return Err(unusable("the game that is running is not Lufia II, or has not started yet; start it"));
            }
            let Some(Scene { layout, opened, .. }) = self.ram.scene().filter(|_| !self.ram.is_loading()) else {
                return Ok(&self.ram);
            };
            let floor = Some((layout, opened));
            let is_unchanged = floor == earlier;
            if !is_unchanged {
                self.link.read(&SIGNATURE, &[TILES], &mut self.ram.bytes)?;
            }
            self.drawn = floor;
            if is_unchanged {
                return Ok(&self.ram);
            }
        }
        Err(unusable("the floor keeps changing while it is read; let the game run at its normal speed, or pause it"))
    }
}
