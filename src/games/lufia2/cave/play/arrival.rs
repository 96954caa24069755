//! What a battery save can tell of the first floor.
//!
//! Townspeople use up draws as time passes, so it narrows that floor down to some hundreds, and nobody can steer it.

use serde::Serialize;

use super::plan::tries;
use crate::Result;
use crate::games::lufia2::cave::{Cave, Feature, Hit, Origin, SavedGame, Survey};
use crate::words::percent;

/// From the church to the cave, 65 and 126 were counted. This leaves room for a slow walk.
const MOST_DRAWS: u64 = 1000;
/// At a minute for each try, a lesser chance takes over twenty minutes.
const WORTH_RESETTING: f64 = 0.05;

/// The first floors that can follow the loading of a save, as far as they have what is wanted.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Arrivals {
    /// The number of the first floor.
    pub floor: u8,
    /// What their share comes to, or why there is none.
    pub verdict: String,
    /// What a player can do.
    pub steps: Vec<String>,
    /// The floors, in the order of the draws that are made on the way.
    pub hits: Vec<Hit>,
}

impl Cave<'_> {
    /// The first floors with all that is `wanted`, for a party that walks to the cave from where it was `saved`.
    #[doc(hidden)]
    pub fn arrivals(&self, saved: &SavedGame, wanted: &[Feature]) -> Result<Arrivals> {
        let floor = self.first_floor();
        let survey = Survey::of_origin(Origin::Seed(saved.seed), 0..=MOST_DRAWS).with_lead(SavedGame::LOAD_DRAWS);
        let search = self.search(&saved.visit(floor), survey.with_threads(1), wanted)?;
        let obstacles = search.obstacles().join("; ");
        let hits = search.collect::<Result<Vec<_>>>()?;
        let chance = hits.len() as f64 / (MOST_DRAWS + 1) as f64;
        let in_the_lobby = "On an emulator, save a state in the cave's lobby, one step from the circle, and ask with \
                            that. It leaves only 32 floors, and each try takes seconds.";
        let share = format!(
            "Of the floors that can follow this save, {} have that. Nobody can choose among them, since townspeople \
             change the floor as time passes.",
            percent(chance)
        );
        let (verdict, steps) = match hits.len() {
            0 if !obstacles.is_empty() => (
                format!("There is no plan: {obstacles}. A save tells of no later floor."),
                vec!["Go down to the floor above the one that you want, save a state there, and ask with that.".into()],
            ),
            0 => (
                format!("No floor {floor} that can follow this save has that."),
                vec!["Save the game again, which may give it other floors, and ask with the new save.".into()],
            ),
            _ if chance < WORTH_RESETTING => (
                format!("{share} Resetting is not worth it: {}, each with a walk from the church.", tries(chance)),
                vec!["On a console, play on: every later floor is a new chance.".into(), in_the_lobby.into()],
            ),
            _ => (
                share,
                vec![
                    "Load this save, and walk into the cave.".into(),
                    format!(
                        "If floor {floor} lacks it, reset, and walk there a little more slowly: {}.",
                        tries(chance)
                    ),
                    in_the_lobby.into(),
                ],
            ),
        };
        Ok(Arrivals { floor, verdict, steps, hits })
    }
}
