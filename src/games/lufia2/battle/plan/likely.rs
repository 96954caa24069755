//! The commands with the best chance, where the luck is not known.
//!
//! One member's command is changed at a time, for all rounds or for one. The alternatives *race*: all fight the same
//! few battles, the best third go on to more, and the winner must then clearly beat the plan as it stands.

use super::aim::{Aim, Goal};
use super::steps::{self, Step};
use crate::Result;
use crate::games::lufia2::battle::command::{Command, Orders, Round, Side};
use crate::games::lufia2::battle::fight::{Ending, Failure, Fight, Moment, Pause, Script};
use crate::games::lufia2::battle::menu::{Lapse, Menu};
use crate::games::lufia2::battle::ram::{FOE_SLOTS, PARTY_SLOTS};
use crate::games::lufia2::battle::trials::{Arena, Purpose, Random};
use crate::games::lufia2::battle::{Battle, Setup};

/// How many rounds have commands of their own. The last of them repeats.
const DEPTH: usize = 4;
/// A battle of the search is given up after this many rounds.
const LAST_ROUND: u32 = 60;
/// A stage of a race has a battle for each alternative, but within these bounds.
const STAGE_SIZES: [usize; 2] = [40, 240];
/// How many battles each of the two finalists of a race fights.
const FINAL: usize = 40;
/// How many battles a whole plan is judged by.
const TRIAL: usize = 200;
/// What a success adds to a battle's score, beside its progress and its speed.
const SUCCESS: f64 = 1.0;
/// A lead in the mean score that is less than this is not worth a change.
const LEAST_GAIN: f64 = 0.004;

/// The commands of each round, by position.
type Policy = Vec<Orders>;

pub(super) struct Planner<'a, 'code> {
    battle: &'a Battle<'a>,
    arena: &'a Arena<'code>,
    setup: Setup<'a>,
    /// The first menu of one battle; `None` if it ended without any.
    sample: Option<Moment>,
    seed: u64,
    /// How many battles have been fought, and how many different lucks they had.
    spent: u64,
    lucks: u64,
    report: &'a dyn Fn(u64),
}

/// A policy with what it has scored in a trial.
struct Candidate {
    aim: Aim,
    policy: Policy,
    successes: usize,
    score: f64,
    longest: u32,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    score: f64,
    is_success: bool,
    rounds: u32,
}

impl<'a, 'code> Planner<'a, 'code> {
    pub fn new(battle: &'a Battle<'a>, arena: &'a Arena<'code>, seed: u64, report: &'a dyn Fn(u64)) -> Result<Self> {
        let (setup, mut fight) = (battle.setup()?, Fight::new(arena.code, &battle.catalogue));
        setup.begin(&mut fight, Random::new(seed, Purpose::Searching, 0), None);
        let outcome =
            fight.run_to_menu(LAST_ROUND).map_err(|breakdown| Failure::Broke(breakdown).into_error(&fight))?;
        let sample = outcome.is_none().then(|| fight.moment());
        Ok(Self { battle, arena, setup, sample, seed, spent: 0, lucks: 1, report })
    }

    fn menu(&self) -> Option<Menu<'_>> {
        Some(Menu { ram: self.sample.as_ref()?.ram(), catalogue: &self.battle.catalogue })
    }

    pub fn steps(&self, rounds: &[Round]) -> Vec<Step> {
        let are_fixed = self.setup.foes.is_none_or(|foes| foes.are_fixed());
        self.menu().map(|menu| steps::of_policy(&menu, rounds, are_fixed)).unwrap_or_default()
    }

    /// The best commands that about `budget` battles find, and the way that they take.
    pub fn search(&mut self, goal: Goal, budget: u64) -> (Aim, Vec<Round>) {
        let Some(aims) = self.menu().map(|menu| Aim::all(goal, menu.ram)) else { return (Aim::at(goal), Vec::new()) };
        let mut candidates = Vec::new();
        for aim in aims {
            let mut candidate = self.judge(aim, self.first_policy(aim));
            if !candidates.iter().chain([&candidate]).any(Candidate::is_sure) {
                candidate = self.sweep(candidate, &[None], budget);
            }
            candidates.push(candidate);
        }
        let mut best = candidates.into_iter().reduce(Candidate::better).expect("there is a way to each goal");
        while self.spent < budget && !best.is_sure() {
            let rounds = (0..best.policy.len().min(best.longest as usize)).map(Some);
            let before = best.policy.clone();
            best = self.sweep(best, &Vec::from_iter(rounds.chain([None])), budget);
            if best.policy == before && self.spent > budget / 2 {
                break;
            }
        }
        (best.aim, self.tidied(best))
    }

    /// The file's rounds, or else an attack from everyone.
    fn first_policy(&self, aim: Aim) -> Policy {
        let menu = self.menu().expect("a search has a menu");
        let attack = |position: usize| {
            let attacks = aim
                .choices(&menu, position, self.foes(&menu))
                .into_iter()
                .filter(|it| it.action == Command::ATTACK.action);
            let mut on_itself = attacks.filter(|it| it.targets.is_some_and(|targets| targets.bits == 1 << position));
            on_itself.next().filter(|_| aim.victim == Side::Party)
        };
        let written = if aim.victim == Side::Foes { &self.battle.rounds[..] } else { &[] };
        let orders = |round: usize| {
            let commands = written.get(round).or(written.last()).map_or(&[][..], Round::commands);
            std::array::from_fn(|position| commands.get(position).copied().flatten().or_else(|| attack(position)))
        };
        (0..DEPTH.max(written.len())).map(orders).collect()
    }

    /// A bit for each foe that a command may be aimed at.
    fn foes(&self, menu: &Menu) -> u8 {
        if self.setup.foes.is_none_or(|foes| foes.are_fixed()) {
            menu.ram.foe_bits(|foe| foe.stands())
        } else {
            (1 << FOE_SLOTS) - 1
        }
    }

    /// Races each member's choices for each of the `rounds`, where `None` is all of them at once.
    fn sweep(&mut self, from: Candidate, rounds: &[Option<usize>], budget: u64) -> Candidate {
        let (aim, mut policy) = (from.aim, from.policy.clone());
        for (&round, position) in
            rounds.iter().flat_map(|round| (0..PARTY_SLOTS).map(move |position| (round, position)))
        {
            let Some(menu) = self.menu().filter(|_| self.spent < budget) else { break };
            let mut choices = aim.choices(&menu, position, self.foes(&menu));
            if self.setup.foes.is_some_and(|foes| !foes.are_fixed()) {
                // In a line-up that is not known, one place is as good as another.
                choices.retain(|it| it.targets.is_none_or(|it| it.side == Side::Party || it.bits & 1 == 1));
            }
            let with = |command: Command| {
                let mut changed = policy.clone();
                let chosen =
                    changed.iter_mut().enumerate().filter(|&(index, _)| round.is_none_or(|round| round == index));
                chosen.for_each(|(_, orders)| orders[position] = Some(command));
                changed
            };
            let entrants = Vec::from_iter(choices.into_iter().map(with).filter(|changed| *changed != policy));
            policy = self.race(aim, policy, entrants);
        }
        if policy == from.policy { from } else { from.better(self.judge(aim, policy)) }
    }

    fn race(&mut self, aim: Aim, holder: Policy, entrants: Vec<Policy>) -> Policy {
        let stage = entrants.len().clamp(STAGE_SIZES[0], STAGE_SIZES[1]);
        let mut field = Vec::from_iter(entrants.into_iter().map(|policy| (policy, 0.0)));
        while field.len() > 1 {
            let marks =
                self.fight(aim, &Vec::from_iter(field.iter().map(|(policy, _)| policy)), stage.div_ceil(field.len()));
            for ((_, total), marks) in field.iter_mut().zip(marks) {
                *total += marks.iter().map(|mark| mark.score).sum::<f64>();
            }
            field.sort_by(|one, other| other.1.total_cmp(&one.1));
            field.truncate(field.len().div_ceil(3));
        }
        let Some((challenger, _)) = field.pop() else { return holder };
        let marks = self.fight(aim, &[&challenger, &holder], FINAL);
        let leads = Vec::from_iter(marks[0].iter().zip(&marks[1]).map(|(one, other)| one.score - other.score));
        let mean = leads.iter().sum::<f64>() / FINAL as f64;
        let error = leads.iter().map(|lead| (lead - mean).powi(2)).sum::<f64>().sqrt() / FINAL as f64;
        if mean > error.max(LEAST_GAIN) { challenger } else { holder }
    }

    fn judge(&mut self, aim: Aim, policy: Policy) -> Candidate {
        let marks = self.fight(aim, &[&policy], TRIAL).swap_remove(0);
        Candidate {
            aim,
            policy,
            successes: marks.iter().filter(|mark| mark.is_success).count(),
            score: marks.iter().map(|mark| mark.score).sum(),
            longest: marks.iter().map(|mark| mark.rounds).max().unwrap_or(0),
        }
    }

    /// Each of the `policies` fights the same `count` new battles.
    fn fight(&mut self, aim: Aim, policies: &[&Policy], count: usize) -> Vec<Vec<Mark>> {
        let scripts =
            Vec::from_iter(policies.iter().map(|policy| Vec::from_iter(policy.iter().map(|orders| Round::of(orders)))));
        let lucks = self.lucks..self.lucks + count as u64;
        let jobs = Vec::from_iter(scripts.iter().flat_map(|rounds| lucks.clone().map(move |luck| (rounds, luck))));
        let (setup, seed) = (self.setup, self.seed);
        let marks = self.arena.map(&jobs, |fight, &(rounds, luck)| {
            setup.begin(fight, Random::new(seed, Purpose::Searching, luck), None);
            mark(aim, fight, rounds)
        });
        (self.lucks, self.spent) = (lucks.end, self.spent + jobs.len() as u64);
        (self.report)(self.spent);
        marks.chunks(count).map(<[Mark]>::to_vec).collect()
    }

    /// The policy as a file has it, without what is never reached, repeats, or cannot be given in the first round.
    fn tidied(&self, Candidate { mut policy, longest, .. }: Candidate) -> Vec<Round> {
        let menu = self.menu().expect("a search has a menu");
        let (size, first) = (menu.ram.party().count(), Vec::from_iter(menu.ram.party()));
        policy.truncate((longest as usize).max(2));
        for (position, &member) in first.iter().enumerate() {
            let (earlier, command) = policy[0].split_at_mut(position);
            command[0] = command[0].filter(|&command| menu.afford(member, command, earlier).is_ok());
        }
        policy.truncate((longest as usize).max(1));
        for orders in &mut policy {
            // Those who cannot act yet keep their commands.
            let (settled, _) = menu.orders(&[], Lapse::Replaced).unwrap_or_default();
            let targeted =
                |(order, attack): (&Option<Command>, Option<Command>)| order.or(attack).or(Some(Command::ATTACK));
            *orders =
                Vec::from_iter(orders.iter().zip(settled).map(targeted)).try_into().expect("it has each position");
        }
        while policy.len() > 1 && policy[policy.len() - 1] == policy[policy.len() - 2] {
            policy.pop();
        }
        policy.iter().map(|orders| Round::of(&orders[..size])).collect()
    }
}

impl Candidate {
    fn is_sure(&self) -> bool {
        self.successes == TRIAL
    }

    fn better(self, other: Self) -> Self {
        // Two ways to a goal measure their progress differently, so successes count first.
        let is_close = self.successes.abs_diff(other.successes) <= 2 && self.aim.victim == other.aim.victim;
        let is_better = if is_close { other.score > self.score } else { other.successes > self.successes };
        if is_better { other } else { self }
    }
}

/// Fights a battle that has begun. Progress and speed guide the search where success alone would not.
fn mark(aim: Aim, fight: &mut Fight, rounds: &[Round]) -> Mark {
    let mut earlier_progress = 0.0;
    let outcome = fight.finish(Script { rounds, is_exact: false, last_round: LAST_ROUND }, |pause, fight| {
        if pause == Pause::Round {
            earlier_progress = aim.progress(fight.ram());
        }
    });
    let Ok(outcome) = outcome else { return Mark::default() };
    let is_success = aim.is_reached(outcome, fight.ram());
    // A Master who takes his own life has no HP left either, but that is not the party's doing.
    let is_hollow = outcome.ending == Ending::Won && !outcome.is_success();
    let progress = if is_hollow { earlier_progress } else { aim.progress(fight.ram()) };
    let bonus = if is_success { SUCCESS + 1.0 / f64::from(outcome.rounds + 1) } else { 0.0 };
    Mark { score: progress + bonus, is_success, rounds: outcome.rounds }
}
