//! The floors that the stairs can lead to.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::Plan;
use super::departure::Departure;
use crate::games::lufia2::cave::rules::TIMINGS;
use crate::games::lufia2::cave::{
    Cave, ChestKind, Engine, Feature, Floor, FloorDetail, Generator, RamDump, Visit, ram,
};
use crate::snes::state::unusable;
use crate::{Error, Result};

/// What the caller wants of the next floor, and knows of the way there.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Steering {
    /// What the floor should have. With nothing here, no plans are made.
    pub wanted: Vec<Feature>,
    /// The most bushes that a plan may ask to be cut, up to 20.
    pub bushes: u8,
    /// The draws that enemies make during the step onto the stairs. Waiting first does not change them, so one try
    /// from a save state tells.
    pub step_draws: Option<u8>,
}

/// What lies below the party.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Next {
    /// The number of the floor that the stairs lead to.
    pub floor: u8,
    /// One floor for each number of draws that may be discarded on the way. Their chances add up to 1.
    pub candidates: Vec<Candidate>,
    /// The chance of each thing that any of them has, by kind and then the likeliest first.
    pub summary: Vec<Prospect>,
    /// The ways to get what is wanted, best first; `None` if nothing is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plans: Option<Vec<Plan>>,
    /// Why no floor at that depth can have what is wanted, if that is certain.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub obstacles: Vec<String>,
    /// What the chances rest on.
    pub assumes: Vec<String>,
    /// Why the floors may be wrong: the one that the party is on is not one that this image makes.
    pub warning: Option<String>,
    #[serde(skip)]
    is_from_the_lobby: bool,
}

/// A floor that the stairs can lead to. Generating one from the RAM with this skip and frame gives it again.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The chance that it is the one.
    pub chance: f64,
    /// The draws made before the floor loads.
    pub skip: u64,
    /// The frame counter as it loads.
    pub frame: u8,
    /// What generated it.
    pub engine: Engine,
    /// Its number.
    pub floor: u8,
    /// What is on it.
    #[serde(flatten)]
    pub contents: Floor,
    /// What it is made of.
    #[serde(flatten)]
    pub detail: FloorDetail,
    /// The generator as the party arrives.
    pub state_after: Generator,
}

impl Next {
    /// Whether the stairs lead to the final floor, which is a fixed map.
    pub fn is_final(&self) -> bool {
        self.candidates.iter().all(|candidate| candidate.contents.stairs.is_none())
    }

    /// How many floors it may be, in a sentence.
    pub fn heading(&self) -> String {
        let Self { floor, candidates, .. } = self;
        if self.is_final() {
            return format!("Floor {floor} is the last. It is a fixed map.");
        }
        format!("Floor {floor} is one of {} candidates, with {} different maps.", candidates.len(), self.maps())
    }

    /// Why there is no plan and what can be done, if one was asked for and there is none.
    pub fn why_no_plan(&self) -> Option<String> {
        self.plans.as_ref().filter(|plans| plans.is_empty()).map(|_| match &self.obstacles[..] {
            [] if self.is_from_the_lobby => "No moment gives that. Walk about in the lobby or talk to someone, which \
                                             may change the floors, and ask again."
                .to_owned(),
            [] => "No plan gives that. Allow more bushes, or ask again after a battle, which changes the floors."
                .to_owned(),
            obstacles => format!("There is no plan: {}.", obstacles.join("; ")),
        })
    }

    /// How many different maps the candidates have. Those with the same map differ in their chests.
    pub fn maps(&self) -> usize {
        let mut grids: Vec<_> = self.candidates.iter().map(|candidate| &candidate.detail.grid).collect();
        grids.sort();
        grids.dedup();
        grids.len()
    }
}

impl Cave<'_> {
    /// The floors that can follow, if `ram` shows the party in the lobby or on a generated floor.
    pub fn next(&self, ram: &RamDump, steering: &Steering) -> Result<Next> {
        self.next_after(&self.departure(ram, steering)?, ram, steering)
    }

    /// Fails if the generator in `ram` does not decide the floors, since an Archipelago seed's cave is locked.
    pub fn check_unlocked(&self, ram: &RamDump) -> Result<()> {
        if self.game.archipelago().is_some() && ram.stored().byte(ram::CAVE_LOCK) & ram::CAVE_IS_LOCKED != 0 {
            return Err(unusable(
                "the cave is locked, so the next floor repeats the last descent's, from the battery save",
            ));
        }
        Ok(())
    }

    pub(super) fn departure(&self, ram: &RamDump, steering: &Steering) -> Result<Departure> {
        self.check_unlocked(ram)?;
        Departure::of(ram, self.first_floor(), steering.step_draws)
    }

    pub(super) fn next_after(&self, departure: &Departure, ram: &RamDump, steering: &Steering) -> Result<Next> {
        let warning = self.check_state(ram)?;
        self.check_cartridge(ram)?;
        let candidates = self.candidates(departure)?;
        let mut assumes = departure.assumptions();
        let frame = ram.stored().byte(ram::FRAME);
        let plans = (!steering.wanted.is_empty()).then(|| self.plans(departure, steering, frame)).transpose()?;
        assumes.extend(plans.as_ref().and_then(|_| Plan::assumption(departure)));
        let obstacles = self.obstacles(&departure.visit, &steering.wanted)?;
        let summary = sum_up(&candidates);
        let (floor, is_from_the_lobby) = (departure.visit.floor, departure.is_in_lobby);
        Ok(Next { floor, candidates, summary, plans, obstacles, assumes, warning, is_from_the_lobby })
    }

    fn candidates(&self, departure: &Departure) -> Result<Vec<Candidate>> {
        let mut candidates = Vec::new();
        for (discarded, chance) in departure.discards() {
            // The frame counter accounts for as many of the discarded draws as it can, and a skip for the rest.
            let frame = (discarded - u64::from(departure.fewest_step_draws())).min(u64::from(TIMINGS) - 1);
            let candidate = self.candidate(departure, discarded - frame, frame as u8, chance)?;
            if candidate.contents.stairs.is_none() {
                return Ok(vec![Candidate { chance: 1.0, ..candidate }]);
            }
            candidates.push(candidate);
        }
        self.check_frame_rule(departure)?;
        Ok(candidates)
    }

    fn candidate(&self, departure: &Departure, skip: u64, frame: u8, chance: f64) -> Result<Candidate> {
        let (mut generator, floor) = (departure.generator.clone(), departure.visit.floor);
        self.advance(&mut generator, skip)?;
        let contents = self.floor(&mut generator, &Visit { frame, ..departure.visit.clone() })?;
        let (engine, detail) = (contents.engine(), contents.detail());
        Ok(Candidate { chance, skip, frame, engine, floor, contents, detail, state_after: generator })
    }

    /// A hack might make more of the frame counter than draws to discard, and then there would be other candidates.
    fn check_frame_rule(&self, departure: &Departure) -> Result<()> {
        let outcome =
            |skip, frame| self.candidate(departure, skip, frame, 0.0).map(|it| (it.contents.layout, it.state_after));
        if outcome(0, u8::MAX)? != outcome(u64::from(u8::MAX % TIMINGS), 0)? {
            return Err(Error::UnknownCode { routines: "this image's use of the frame counter".into() });
        }
        Ok(())
    }
}

/// A kind of thing that a floor may have, the rarest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Find {
    /// Stairs that no way leads to.
    UnreachableStairs,
    /// An Iris treasure.
    Iris,
    /// An item in a blue chest.
    Blue,
    /// Providence.
    Providence,
    /// A healing tile.
    HealingTile,
    /// A spell.
    Spell,
    /// An item in a red chest.
    Item,
    /// A monster in some enemy's line-up.
    Monster,
}

/// Something that the next floor may have.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Prospect {
    /// What kind of thing it is.
    pub kind: Find,
    /// The id of the item, spell or monster.
    pub id: Option<u16>,
    /// Its name, or else words for the kind.
    pub name: String,
    /// The chance that the floor has at least one.
    pub chance: f64,
}

type Thing<'a> = (Find, Option<u16>, &'a str);

pub(super) fn sum_up(candidates: &[Candidate]) -> Vec<Prospect> {
    let mut chances = BTreeMap::<Thing, f64>::new();
    for candidate in candidates {
        for thing in things_on(&candidate.contents) {
            *chances.entry(thing).or_default() += candidate.chance;
        }
    }
    // Rounding may take a sum a hair past 1.
    let prospect =
        |((kind, id, name), chance): (Thing, f64)| Prospect { kind, id, name: name.into(), chance: chance.min(1.0) };
    let mut prospects: Vec<Prospect> = chances.into_iter().map(prospect).collect();
    prospects.sort_by(|a, b| a.kind.cmp(&b.kind).then(b.chance.total_cmp(&a.chance)));
    prospects
}

fn things_on(floor: &Floor) -> BTreeSet<Thing<'_>> {
    let mut things = BTreeSet::new();
    for chest in &floor.chests {
        let kind = match chest.kind {
            ChestKind::Item => Find::Item,
            ChestKind::Spell => Find::Spell,
            ChestKind::Blue => Find::Blue,
            ChestKind::Iris => Find::Iris,
            ChestKind::Providence => Find::Providence,
        };
        things.insert((kind, Some(chest.id), chest.name.as_str()));
    }
    for monster in floor.enemies.iter().flat_map(|enemy| &enemy.lineup) {
        things.insert((Find::Monster, Some(monster.id), monster.name.as_str()));
    }
    if floor.healing_tile.is_some() {
        things.insert((Find::HealingTile, None, "a healing tile"));
    }
    if floor.stairs_reachable == Some(false) {
        things.insert((Find::UnreachableStairs, None, "stairs that cannot be reached"));
    }
    things
}
