//! Commands that are certain to reach a goal, where the generator is known.
//!
//! It is a beam search. From each of the best few positions, some sets of commands are played for a round, exactly.
//! Any change of command uses up other draws, so each set meets other luck.

use super::aim::{Aim, Goal};
use super::likely::Planner;
use crate::Result;
use crate::games::lufia2::battle::command::{Action, Command, Orders, Round};
use crate::games::lufia2::battle::fight::{Failure, Fight, Moment};
use crate::games::lufia2::battle::file::MOST_ROUNDS;
use crate::games::lufia2::battle::menu::{Lapse, Menu};
use crate::games::lufia2::battle::trials::{Arena, Purpose, Random, Trials};
use crate::games::lufia2::battle::{Battle, Generator};

/// How many rounds are played in all, before the search gives up.
const BUDGET: u64 = 3000;
/// The part of that which goes to attacking and defending alone, as that costs the player nothing.
const PLAIN_BUDGET: u64 = 300;
/// How many battles go to finding commands with a good chance, if those are not enough.
const POLICY_BUDGET: u64 = 3000;
/// How many positions are kept, and how many sets of commands each is given. The last pair is used again and again.
const PLAIN_BEAMS: [[usize; 2]; 3] = [[1, 1], [1, 6], [3, 8]];
const FULL_BEAMS: [[usize; 2]; 3] = [[1, 1], [2, 8], [4, 16]];
const WHIMS: [f64; 2] = [0.5, 0.15];

/// A battle at its menu, and the commands that led there.
#[derive(Clone)]
struct Position {
    moment: Moment,
    rounds: Vec<Round>,
    progress: f64,
}

/// What a round's commands lead to.
enum Sequel {
    Menu(Position),
    Reached(Vec<Round>),
    Missed(Vec<Round>, f64),
}

struct Search<'a, 'code> {
    battle: &'a Battle<'a>,
    arena: &'a Arena<'code>,
    trials: &'a Trials<'a>,
    root: Position,
    random: Random,
    spent: u64,
    /// The battle that came nearest so far, and its progress.
    nearest: (Vec<Round>, f64),
}

/// What one pass of the search follows.
#[derive(Clone, Copy)]
struct Pass<'a> {
    aim: Aim,
    /// The commands from which the others are varied.
    policy: &'a [Round],
    is_plain: bool,
    beam: [usize; 2],
    /// Up to this much is added at random to each position's progress, so that a later pass takes other ways.
    whim: f64,
    budget: u64,
}

/// Commands that reach the goal or else, if none are found, those that came nearest.
pub(super) fn search(
    battle: &Battle,
    generator: &Generator,
    goal: Goal,
    exact: &Arena,
    fast: &Arena,
    trials: &Trials,
) -> Result<Vec<Round>> {
    let mut fight = Fight::new(exact.code, &battle.catalogue);
    battle.setup()?.begin(&mut fight, Random::new(trials.seed, Purpose::Measuring, 0), Some(generator));
    match fight.run_to_menu(MOST_ROUNDS) {
        Ok(None) => {}
        Ok(Some(outcome)) => return Ok(vec![Round::Unasked; outcome.rounds as usize]),
        Err(breakdown) => return Err(Failure::Broke(breakdown).into_error(&fight)),
    }
    let root =
        Position { moment: fight.moment(), rounds: vec![Round::Unasked; fight.round as usize - 1], progress: 0.0 };
    let random = Random::new(trials.seed, Purpose::Varying, 0);
    let mut search = Search { battle, arena: exact, trials, root, random, spent: 0, nearest: (Vec::new(), f64::MIN) };

    let plain = Pass {
        aim: Aim::at(goal),
        policy: &battle.rounds,
        is_plain: true,
        beam: [0; 2],
        whim: 0.0,
        budget: PLAIN_BUDGET,
    };
    if let Some(rounds) = PLAIN_BEAMS.into_iter().find_map(|beam| search.pass(Pass { beam, ..plain })) {
        return Ok(rounds);
    }
    let (aim, policy) = Planner::new(battle, fast, trials.seed, &drop)?.search(goal, POLICY_BUDGET);
    let later = WHIMS.into_iter().cycle().map(|whim| (FULL_BEAMS[2], whim));
    for (beam, whim) in FULL_BEAMS.into_iter().map(|beam| (beam, 0.0)).chain(later) {
        if let Some(rounds) = search.pass(Pass { aim, policy: &policy, is_plain: false, beam, whim, budget: BUDGET }) {
            return Ok(rounds);
        }
        if search.spent >= BUDGET {
            break;
        }
    }
    Ok(search.nearest.0)
}

impl Search<'_, '_> {
    fn pass(&mut self, pass: Pass) -> Option<Vec<Round>> {
        let mut positions = vec![self.root.clone()];
        while !positions.is_empty() && self.spent < pass.budget {
            let mut jobs = Vec::new();
            for position in &positions {
                jobs.extend(self.variations(position, pass).into_iter().map(|orders| (position, orders)));
            }
            let sequels =
                self.arena.map(&jobs, |fight, (position, orders)| play_round(fight, position, orders, pass.aim));
            self.spent += jobs.len().max(1) as u64;
            self.trials.report(self.spent, BUDGET);
            let mut next = Vec::new();
            for sequel in sequels.into_iter().flatten() {
                match sequel {
                    Sequel::Reached(rounds) => return Some(rounds),
                    Sequel::Menu(position) if pass.aim.is_lost(position.moment.ram(), &self.battle.catalogue) => {}
                    Sequel::Menu(mut position) => {
                        position.progress += pass.whim * self.random.fraction();
                        next.push(position);
                    }
                    Sequel::Missed(rounds, progress) if progress > self.nearest.1 => self.nearest = (rounds, progress),
                    Sequel::Missed(..) => {}
                }
            }
            next.sort_by(|one, other| other.progress.total_cmp(&one.progress));
            next.truncate(pass.beam[0]);
            positions = next;
        }
        None
    }

    /// The policy's commands for this round, and then others that differ from them in one or two members.
    fn variations(&mut self, position: &Position, pass: Pass) -> Vec<Orders> {
        let menu = Menu { ram: position.moment.ram(), catalogue: &self.battle.catalogue };
        let round = pass.policy.get(position.moment.round() as usize - 1).or(pass.policy.last());
        let Ok((usual, _)) = menu.orders(round.map_or(&[], Round::commands), Lapse::Replaced) else {
            return Vec::new();
        };
        let asked = Vec::from_iter((0..usual.len()).filter(|&position| usual[position].is_some()));
        let choices = |position| pass.aim.choices(&menu, position, menu.ram.foe_bits(|foe| foe.stands()));
        let choices = Vec::from_iter((0..usual.len()).map(choices));
        let is_free = |command: &Command| matches!(command.action, Action::Attack | Action::Defend);

        let mut variations = vec![usual];
        for attempt in 0..4 * pass.beam[1] {
            if variations.len() == pass.beam[1] || asked.is_empty() {
                break;
            }
            let mut commands = usual;
            for _ in 0..=attempt % 2 {
                let &member = self.random.choose(&asked);
                let only_free = pass.is_plain || self.random.fraction() < 0.5;
                let choices = Vec::from_iter(choices[member].iter().copied().filter(|it| is_free(it) || !only_free));
                commands[member] = Some(*self.random.choose(&choices));
            }
            let allowed = menu.orders(&commands, Lapse::Refused).ok().map(|(orders, _)| orders);
            variations.extend(allowed.filter(|orders| !variations.contains(orders)));
        }
        variations
    }
}

/// `None` if the game would crash or hang.
fn play_round(fight: &mut Fight, from: &Position, orders: &Orders, aim: Aim) -> Option<Sequel> {
    fight.go_back_to(&from.moment);
    let mut rounds = from.rounds.clone();
    rounds.push(Round::of(&orders[..fight.ram().party().count()]));
    fight.enter(orders).ok()?;
    let outcome = fight.run_to_menu(MOST_ROUNDS).ok()?;
    rounds.resize(fight.round as usize - usize::from(outcome.is_none()), Round::Unasked);
    let progress = aim.progress(fight.ram());
    Some(match outcome {
        None => Sequel::Menu(Position { moment: fight.moment(), rounds, progress }),
        Some(outcome) if aim.is_reached(outcome, fight.ram()) => Sequel::Reached(rounds),
        Some(outcome) => Sequel::Missed(rounds, progress + f64::from(outcome.is_success())),
    })
}
