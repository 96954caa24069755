//! The odds of a battle, from fighting it many times without animations.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use super::catalogue::named;
use super::code::{Code, Mode};
use super::fight::{Ending, Failure, Fight, Outcome, Script};
use super::file::MOST_ROUNDS;
use super::ram::{self, PARTY_SLOTS};
use super::trials::{Arena, Purpose, Random, Trials};
use super::{Battle, Setup, crash_error};
use crate::Result;
use crate::games::lufia2::cave::Floor;
use crate::io::yaml;
use crate::table::Ref;

const USUAL_RUNS: u64 = 10_000;
/// The most battles against each of a floor's enemies.
const RUNS_FOR_AN_ENEMY: u64 = 1000;
/// How many battles a thread takes at a time.
const CHUNK: u64 = 4;
/// A batch starts at the first size and doubles. The sizes do not depend on the threads, so neither does an early end.
const BATCH_SIZES: [u64; 2] = [32, 4096];
const MOST_CRASHES_LISTED: usize = 20;
/// A normal variable is within this many standard deviations of its mean 95 times in 100.
const Z: f64 = 1.959_964;

/// What came of many battles.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// The foes as they can be asked for, such as `boss:38`; `None` for a battle that is going on.
    pub foes: Option<String>,
    /// Who they are, in words.
    pub against: String,
    /// How many battles were fought. It is fewer than were asked for if most of them did not end.
    pub runs: u64,
    /// The chance of winning or, against the Master, of getting the key.
    pub chance: f64,
    /// Half the width of its 95% interval.
    pub margin: f64,
    /// Whether `chance` is that of the key.
    pub for_the_key: bool,
    /// How the battles ended.
    #[serde(serialize_with = "yaml::inline_map")]
    pub shares: Shares,
    /// The mean number of rounds in those that did not crash.
    pub mean_rounds: f64,
    /// The mean EXP of a battle that is won.
    pub mean_exp: Option<f64>,
    /// The mean gold of a battle that is won.
    pub mean_gold: Option<f64>,
    /// How each member fares.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub party: Vec<MemberOdds>,
    /// What is dropped, the likeliest first.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub drops: Vec<DropOdds>,
    /// How many commands, in all battles together, could no longer be given and became attacks.
    pub replaced_commands: u64,
    /// The share of the battles in which one did.
    pub replaced_share: f64,
    /// The share that poison ended. The game hangs then, and they count for the side that still stood.
    pub ended_by_poison: f64,
    /// The battles in which the code crashed or hung. They count as undecided.
    pub crashes: Vec<Crash>,
    /// The routines that had to be run, at a cost in speed, since the image has changed them.
    pub not_left_out: Vec<&'static str>,
    /// On a floor of the cave, the chance against each enemy that is left.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "yaml::inline_rows")]
    pub enemies: Vec<EnemyOdds>,
}

/// The share of the battles with each [`Ending`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "they are the endings")]
pub struct Shares {
    pub won: f64,
    pub lost: f64,
    pub fled: f64,
    pub undecided: f64,
}

/// How one member fares.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MemberOdds {
    /// Who it is.
    pub character: Ref,
    /// The chance that they lie fallen at the end.
    pub falls: f64,
    /// Their mean HP after a battle that is won.
    pub mean_hp: Option<f64>,
    /// The most HP that they can have.
    pub max_hp: u16,
    /// Their mean MP after a battle that is won.
    pub mean_mp: Option<f64>,
    /// The most MP that they can have.
    pub max_mp: u16,
}

/// An item that a battle may give.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DropOdds {
    /// The item.
    pub item: Ref,
    /// The share of all the battles that gave it.
    pub chance: f64,
}

/// Battles in which the code could not go on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Crash {
    /// Their monsters, in words.
    pub against: String,
    /// Where the first of them stopped.
    pub address: String,
    /// Why it did.
    pub problem: String,
    /// How many there were.
    pub count: u64,
}

/// The chance against one enemy of a floor.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EnemyOdds {
    /// Its letter on the floor's map.
    pub label: char,
    /// Tiles from the map's left edge.
    pub x: u8,
    /// Tiles from its top.
    pub y: u8,
    /// Its monsters, in words.
    pub against: String,
    /// How many battles were fought against it.
    pub runs: u64,
    /// The chance of winning.
    pub chance: f64,
    /// Half the width of its 95% interval.
    pub margin: f64,
    /// The chance that someone lies fallen at the end.
    pub someone_falls: f64,
    /// The mean number of rounds.
    pub mean_rounds: f64,
}

/// Half the width of Wilson's interval, which unlike the usual one is not 0 when every battle ends alike.
pub(super) fn margin(successes: u64, runs: u64) -> f64 {
    let (share, runs) = (successes as f64 / runs as f64, runs as f64);
    Z * (share * (1.0 - share) / runs + Z * Z / (4.0 * runs * runs)).sqrt() / (1.0 + Z * Z / runs)
}

/// Sums over battles. They are whole numbers, so the order of adding does not matter.
#[derive(Default)]
pub(super) struct Tally {
    pub runs: u64,
    pub successes: u64,
    /// By [`Ending`].
    endings: [u64; 4],
    for_the_key: bool,
    rounds: u64,
    exp: u64,
    gold: u64,
    /// By character.
    members: BTreeMap<u16, MemberTally>,
    with_a_fall: u64,
    drops: BTreeMap<u16, u64>,
    replaced: u64,
    with_a_replacement: u64,
    by_poison: u64,
    pub crashes: Vec<Crash>,
    crashed: u64,
}

#[derive(Default)]
struct MemberTally {
    first_position: usize,
    max_hp: u16,
    max_mp: u16,
    falls: u64,
    hp: u64,
    mp: u64,
}

/// What is kept of one battle until it is added.
struct Record {
    outcome: Outcome,
    is_success: bool,
    replaced: u32,
    spoils: [u32; 2],
    drop: Option<u16>,
    /// Each one's character, HP, MP, and the most of both.
    members: [Option<[u16; 5]>; PARTY_SLOTS],
}

impl Record {
    fn of(fight: &Fight, outcome: Outcome, is_success: bool) -> Self {
        let ram = fight.ram();
        let member = |block| {
            let it = Some(ram.block(block)).filter(|_| block != 0)?;
            Some([it.character(), it.hp(), it.mp(), it.max_hp(), it.max_mp()])
        };
        let spoils = [ram::EXPERIENCE, ram::GOLD].map(|address| ram.long(address));
        Self {
            outcome,
            is_success,
            replaced: fight.replaced,
            spoils,
            drop: ram.dropped_item(),
            members: fight.first_order.map(member),
        }
    }
}

impl Tally {
    fn add(&mut self, record: Record) {
        let Record { outcome, replaced, .. } = record;
        let is_won = outcome.ending == Ending::Won;
        self.runs += 1;
        self.successes += u64::from(record.is_success);
        self.endings[outcome.ending as usize] += 1;
        self.for_the_key |= outcome.key.is_some();
        self.rounds += u64::from(outcome.rounds);
        self.replaced += u64::from(replaced);
        self.with_a_replacement += u64::from(replaced > 0);
        self.by_poison += u64::from(outcome.by_poison);
        self.with_a_fall += u64::from(record.members.iter().flatten().any(|&[_, hp, ..]| hp == 0));
        for (first_position, [character, hp, mp, max_hp, max_mp]) in record.members.into_iter().flatten().enumerate() {
            let new = MemberTally { first_position, max_hp, max_mp, ..MemberTally::default() };
            let member = self.members.entry(character).or_insert(new);
            member.falls += u64::from(hp == 0);
            if is_won {
                member.hp += u64::from(hp);
                member.mp += u64::from(mp);
            }
        }
        if is_won {
            self.exp += u64::from(record.spoils[0]);
            self.gold += u64::from(record.spoils[1]);
            record.drop.into_iter().for_each(|item| *self.drops.entry(item).or_default() += 1);
        }
    }

    fn add_crash(&mut self, crash: Crash) {
        self.runs += 1;
        self.crashed += 1;
        self.endings[Ending::Undecided as usize] += 1;
        let is_alike = |other: &&mut Crash| (&other.against, &other.problem) == (&crash.against, &crash.problem);
        if let Some(alike) = self.crashes.iter_mut().find(is_alike) {
            alike.count += 1;
        } else if self.crashes.len() < MOST_CRASHES_LISTED {
            self.crashes.push(crash);
        }
    }

    fn share(&self, count: u64) -> f64 {
        count as f64 / self.runs as f64
    }

    pub fn chance(&self) -> f64 {
        self.share(self.successes)
    }

    pub fn margin(&self) -> f64 {
        margin(self.successes, self.runs)
    }

    pub fn is_for_the_key(&self) -> bool {
        self.for_the_key
    }

    fn mean_rounds(&self) -> f64 {
        self.rounds as f64 / (self.runs - self.crashed).max(1) as f64
    }

    /// Such battles take long, and more of them would tell nothing new.
    fn mostly_do_not_end(&self) -> bool {
        2 * self.endings[Ending::Undecided as usize] > self.runs
    }

    /// An error if no battle could be fought.
    pub fn checked(self) -> Result<Self> {
        match self.crashes.first() {
            Some(crash) if self.crashed == self.runs => {
                Err(crash_error(&crash.address, &crash.problem, &crash.against))
            }
            _ => Ok(self),
        }
    }
}

/// Battles that differ only in their luck.
#[derive(Clone, Copy)]
pub(super) struct Series<'a> {
    pub setup: Setup<'a>,
    pub rounds: &'a [super::Round],
    pub seed: u64,
    pub is_success: &'a (dyn Fn(Outcome, &Fight) -> bool + Sync),
}

impl Series<'_> {
    /// Fights up to `runs` battles. `goes_on` is asked after each batch.
    pub fn tally(self, arena: &Arena, runs: u64, mut goes_on: impl FnMut(&Tally) -> bool) -> Tally {
        let (mut tally, mut size) = (Tally::default(), BATCH_SIZES[0]);
        while tally.runs < runs {
            let end = runs.min(tally.runs + size);
            let chunks =
                Vec::from_iter((tally.runs..end).step_by(CHUNK as usize).map(|first| first..end.min(first + CHUNK)));
            let fight_all =
                |fight: &mut Fight, chunk: &Range<u64>| Vec::from_iter(chunk.clone().map(|it| self.fight(fight, it)));
            for result in arena.map(&chunks, fight_all).into_iter().flatten() {
                match result {
                    Ok(record) => tally.add(record),
                    Err(crash) => tally.add_crash(crash),
                }
            }
            if !goes_on(&tally) || tally.mostly_do_not_end() {
                break;
            }
            size = BATCH_SIZES[1].min(2 * size);
        }
        tally
    }

    fn fight(self, fight: &mut Fight, number: u64) -> Result<Record, Crash> {
        self.setup.begin(fight, Random::new(self.seed, Purpose::Measuring, number), None);
        let (address, problem) =
            match fight.finish(Script { rounds: self.rounds, is_exact: false, last_round: MOST_ROUNDS }, |_, _| ()) {
                Ok(outcome) => return Ok(Record::of(fight, outcome, (self.is_success)(outcome, fight))),
                Err(Failure::Broke(breakdown)) => (breakdown.address.to_string(), breakdown.problem),
                Err(Failure::Refused(error)) => (fight.menu_address(), error.to_string()),
            };
        Err(Crash { against: fight.foes_in_words(), address, problem, count: 1 })
    }
}

impl Battle<'_> {
    /// Fights it many times, each with other luck: 10,000 times unless `trials` says otherwise.
    pub fn odds(&self, trials: &Trials) -> Result<Odds> {
        self.odds_in(&Code::of(self.game, Mode::Fast)?, trials)
    }

    pub(super) fn odds_in(&self, code: &Code, trials: &Trials) -> Result<Odds> {
        let (runs, setup) = (trials.runs_or(USUAL_RUNS)?, self.setup()?);
        self.check_rounds(code)?;
        let arena = Arena::new(code, &self.catalogue, trials)?;
        let runs_for_an_enemy = runs.min(RUNS_FOR_AN_ENEMY);
        let (all, mut done) = (runs + runs_for_an_enemy * self.enemies.len() as u64, 0);
        let mut tally_of = |setup, runs| {
            let series = Series {
                setup,
                rounds: &self.rounds,
                seed: trials.seed,
                is_success: &|outcome, _| outcome.is_success(),
            };
            let tally = series.tally(&arena, runs, |tally| {
                trials.report(done + tally.runs, all);
                true
            });
            done += runs;
            tally
        };
        let mut odds = self.summary(tally_of(setup, runs).checked()?, setup);
        odds.not_left_out.clone_from(&code.kept);
        for enemy in &self.enemies {
            let tally = tally_of(Setup { foes: Some(&enemy.foes), ..setup }, runs_for_an_enemy);
            odds.enemies.push(EnemyOdds {
                label: Floor::enemy_label(enemy.index),
                x: enemy.x,
                y: enemy.y,
                against: enemy.foes.name.clone(),
                runs: tally.runs,
                chance: tally.chance(),
                margin: tally.margin(),
                someone_falls: tally.share(tally.with_a_fall),
                mean_rounds: tally.mean_rounds(),
            });
            odds.crashes.extend(tally.crashes);
        }
        Ok(odds)
    }

    fn summary(&self, tally: Tally, setup: Setup) -> Odds {
        let (foes, against) = setup.labels(&self.catalogue);
        let [won, lost, fled, undecided] = tally.endings.map(|count| tally.share(count));
        let wins = tally.endings[Ending::Won as usize];
        let after_a_win = |sum: u64| (wins > 0).then(|| sum as f64 / wins as f64);
        let mut members = Vec::from_iter(&tally.members);
        members.sort_by_key(|(_, member)| member.first_position);
        let member = |(&id, member): (&u16, &MemberTally)| MemberOdds {
            character: named(&self.catalogue.character_names, id),
            falls: tally.share(member.falls),
            mean_hp: after_a_win(member.hp),
            max_hp: member.max_hp,
            mean_mp: after_a_win(member.mp),
            max_mp: member.max_mp,
        };
        let drop = |(&id, &count)| DropOdds { item: named(&self.catalogue.item_names, id), chance: tally.share(count) };
        let mut drops = Vec::from_iter(tally.drops.iter().map(drop));
        drops.sort_by(|one, other| other.chance.total_cmp(&one.chance));
        Odds {
            foes,
            against,
            runs: tally.runs,
            chance: tally.chance(),
            margin: tally.margin(),
            for_the_key: tally.for_the_key,
            shares: Shares { won, lost, fled, undecided },
            mean_rounds: tally.mean_rounds(),
            mean_exp: after_a_win(tally.exp),
            mean_gold: after_a_win(tally.gold),
            party: members.into_iter().map(member).collect(),
            drops,
            replaced_commands: tally.replaced,
            replaced_share: tally.share(tally.with_a_replacement),
            ended_by_poison: tally.share(tally.by_poison),
            not_left_out: Vec::new(),
            enemies: Vec::new(),
            crashes: tally.crashes,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Newcombe, "Two-sided confidence intervals for the single proportion" (1998), table II.
    #[test]
    fn the_margin_is_half_of_wilsons_interval() {
        for (successes, runs, low, high) in [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (1, 29, 0.0061, 0.1718)] {
            assert!((margin(successes, runs) - (high - low) / 2.0).abs() < 0.0001, "{successes} of {runs}");
        }
    }
}
