//! Following a game that goes on running, and working out again only what has changed.

use std::ops::Range;

use serde::Serialize;

use super::departure::Departure;
use super::ram_dump::SIGNATURE;
use super::scene::Scene;
use super::{Next, Now, Place, Steering};
use crate::Result;
use crate::games::lufia2::cave::layout::Layout;
use crate::games::lufia2::cave::{Cave, RamDump};
use crate::snes::link::Link;
use crate::snes::state::{WORK_RAM_SIZE, unusable};

/// What there is to show of a game in play.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The floor as it stands.
    pub now: Now,
    /// The floors below; `None` where there are no stairs to take.
    pub next: Option<Next>,
}

/// Keeps a [`View`] up to date.
#[derive(Debug)]
pub struct Watch<'a> {
    cave: &'a Cave<'a>,
    steering: Steering,
    view: Option<View>,
    /// What the view's next floors were worked out from.
    departure: Option<Departure>,
}

impl<'a> Cave<'a> {
    /// Starts to follow a game.
    pub fn watch(&'a self, steering: Steering) -> Watch<'a> {
        Watch { cave: self, steering, view: None, departure: None }
    }
}

impl Watch<'_> {
    /// Takes in the game's latest RAM, and says whether the view has changed. Time passing is no change, and while a
    /// floor is being built the last view stands.
    pub fn update(&mut self, ram: &RamDump) -> Result<bool> {
        if ram.is_loading() && self.view.is_some() {
            return Ok(false);
        }
        let now = self.cave.now(ram)?;
        let has_stairs = matches!(now.place, Place::Floor | Place::Lobby);
        let departure = has_stairs.then(|| self.cave.departure(ram, &self.steering)).transpose()?;
        if let Some(view) = self.view.as_mut().filter(|_| departure == self.departure) {
            view.now.frame = now.frame;
            if now.place == Place::Elsewhere {
                // Townsfolk draw all the time.
                view.now.state = now.state.clone();
            }
            let has_changed = view.now != now;
            view.now = now;
            return Ok(has_changed);
        }
        let next =
            departure.as_ref().map(|departure| self.cave.next_after(departure, ram, &self.steering)).transpose()?;
        (self.view, self.departure) = (Some(View { now, next }), departure);
        Ok(true)
    }

    /// The view; `None` until the game has been seen.
    pub fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }
}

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
