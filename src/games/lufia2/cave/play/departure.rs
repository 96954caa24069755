//! What decides the floor below, and what is left to chance. The figures were measured on the USA release.

use super::Place;
use super::scene::Scene;
use crate::Result;
use crate::games::lufia2::cave::grid::Cell;
use crate::games::lufia2::cave::layout::Content;
use crate::games::lufia2::cave::rules::TIMINGS;
use crate::games::lufia2::cave::{Generator, RamDump, Visit};
use crate::snes::state::unusable;
use crate::words::counted;

/// Frames from the first one in which the direction is held until the floor is generated.
const STAIRS_DELAY: u8 = 18;
/// The same for the step onto the circle behind the lobby's guard.
const LOBBY_DELAY: u8 = 37;

/// How often awake enemies made 0, 1, 2 ... draws during the step onto the stairs, in 65 descents.
///
/// The rare counts are smoothed: 3, 4 and 5 draws share their seven descents, and 6 and 7 draws share one.
const STEP_DRAWS_SEEN: [f64; 8] = [24.0, 27.0, 6.0, 7.0 / 3.0, 7.0 / 3.0, 7.0 / 3.0, 0.5, 0.5];

/// The game as it would be on taking the stairs now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Departure {
    pub generator: Generator,
    /// To the floor below, on frame 0.
    pub visit: Visit,
    pub is_in_lobby: bool,
    /// The chests that are still shut, each with its index.
    pub shut: Vec<(usize, Content)>,
    /// The draws that enemies make during the last step, if the caller knows them.
    given_step_draws: Option<u8>,
    pub awake: usize,
    /// Those that will wake when the party enters the room of the stairs.
    waiting_by_stairs: usize,
    pub is_beside_stairs: bool,
    in_battle: bool,
}

impl Departure {
    pub fn of(ram: &RamDump, first_floor: u8, given_step_draws: Option<u8>) -> Result<Self> {
        ram.check_playing()?;
        let floor_below = match (ram.place(), ram.floor()?) {
            (Place::Floor, Some(floor)) => floor + 1,
            (Place::Lobby, _) => first_floor,
            (Place::Final, _) => return Err(unusable("the party is on the cave's last floor, and none is below it")),
            _ => {
                return Err(unusable(
                    "the party is not in the cave; take the RAM in its lobby or on one of its floors",
                ));
            }
        };
        let from_lobby = Self {
            generator: ram.generator()?,
            visit: Visit { frame: 0, ..ram.visit(floor_below)? },
            is_in_lobby: true,
            shut: Vec::new(),
            given_step_draws,
            awake: 0,
            waiting_by_stairs: 0,
            is_beside_stairs: false,
            in_battle: false,
        };
        Ok(match ram.scene() {
            Some(scene) => from_lobby.on_floor(&scene),
            None => from_lobby,
        })
    }

    fn on_floor(self, Scene { layout, player, actors, opened, foe }: &Scene) -> Self {
        let stairs = layout.stairs.unwrap_or(layout.start);
        let room = layout.grid.ways_within_rooms().reach(Cell::holding(stairs));
        let dormant = actors.iter().filter(|actor| !actor.awake && !actor.beaten);
        let chests = layout.chests.iter().map(|&(_, content)| content).enumerate();
        Self {
            shut: chests.filter(|&(index, _)| !opened[index]).collect(),
            awake: actors.iter().filter(|actor| actor.awake).count(),
            waiting_by_stairs: dormant.filter(|actor| room.contains(Cell::holding(actor.spot))).count(),
            is_beside_stairs: matches!((player.x.abs_diff(stairs.x), player.y.abs_diff(stairs.y)), (0, 1) | (1, 0)),
            in_battle: foe.is_some(),
            is_in_lobby: false,
            ..self
        }
    }

    /// Frames from the start of the last step until the floor is generated.
    pub fn delay(&self) -> u8 {
        if self.is_in_lobby { LOBBY_DELAY } else { STAIRS_DELAY }
    }

    /// The fewest draws that enemies may make during the last step.
    pub fn fewest_step_draws(&self) -> u8 {
        self.given_step_draws.unwrap_or(0)
    }

    /// Each number of draws that the step and the frame counter may discard between them, with its chance.
    pub fn discards(&self) -> Vec<(u64, f64)> {
        let weights: &[f64] = if self.awake > 0 && self.given_step_draws.is_none() { &STEP_DRAWS_SEEN } else { &[1.0] };
        let each_timing = 1.0 / f64::from(TIMINGS) / weights.iter().sum::<f64>();
        let mut chances = vec![0.0; usize::from(TIMINGS) + weights.len() - 1];
        for (step_draws, weight) in weights.iter().enumerate() {
            chances[step_draws..][..TIMINGS.into()].iter_mut().for_each(|chance| *chance += weight * each_timing);
        }
        (self.fewest_step_draws().into()..).zip(chances).collect()
    }

    pub fn assumptions(&self) -> Vec<String> {
        let enemies = |count| if count == 1 { "1 enemy is".to_owned() } else { format!("{count} enemies are") };
        let mut sentences = vec![format!("The last step is not timed, so all {TIMINGS} timings are as likely.")];
        sentences.extend(match (self.given_step_draws, self.awake) {
            (Some(draws), _) => {
                Some(format!("Enemies make exactly {} during the step onto the stairs.", counted(draws, "draw")))
            }
            (None, _) if self.is_in_lobby => None,
            (None, 0) => Some("No enemy is awake, so the step onto the stairs draws nothing.".to_owned()),
            (None, awake) => Some(format!(
                "{} awake, so the step onto the stairs uses 0-7 draws, as often as in a recorded descent.",
                enemies(awake)
            )),
        });
        if self.in_battle {
            sentences.push("The battle uses no more draws. It will use many, so ask again after it.".to_owned());
        }
        if !self.is_beside_stairs {
            let lead = "Nothing draws on the way to the stairs.";
            sentences.push(match self.waiting_by_stairs {
                _ if self.is_in_lobby => "Nothing draws on the way to the circle. Steps and talk in the lobby may, so \
                                          ask again one step before it."
                    .to_owned(),
                0 => format!("{lead} Chests, cut bushes, battles and awake enemies do, so ask again after those."),
                waiting => format!("{lead} But {} waiting in their room, so ask again there.", enemies(waiting)),
            });
        }
        sentences
    }
}
