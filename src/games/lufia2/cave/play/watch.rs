//! Following a game that goes on running, and working out again only what has changed.

use serde::Serialize;

use super::departure::Departure;
use super::{Next, Now, Place, Steering};
use crate::Result;
use crate::games::lufia2::cave::{Cave, RamDump};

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
        let mut next =
            departure.as_ref().map(|departure| self.cave.next_after(departure, ram, &self.steering)).transpose()?;
        // The view stands while time passes, so a wait from this moment would soon be wrong.
        for plan in next.iter_mut().flat_map(|next| next.plans.iter_mut().flatten()) {
            plan.timings.iter_mut().for_each(|timing| timing.wait = None);
            plan.timings.sort_by_key(|timing| timing.frame);
        }
        (self.view, self.departure) = (Some(View { now, next }), departure);
        Ok(true)
    }

    /// The view; `None` until the game has been seen.
    pub fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }
}
