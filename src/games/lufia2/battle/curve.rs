//! The level that a party needs for each floor of the cave and each boss.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use serde::Serialize;

use super::code::{Code, Mode};
use super::foes::Foes;
use super::odds::{Crash, Series};
use super::start::{HIGHEST_LEVEL, Start};
use super::trials::{Arena, Trials};
use super::{Battle, BattleFile, Setup};
use crate::Result;
use crate::games::lufia2::Lufia2;

const USUAL_RUNS: u64 = 100;
/// The party may lose one battle in this many.
const ONE_LOSS_IN: u64 = 10;

/// How the level that a party needs rises through a game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Curve {
    /// How many battles each level was tried with.
    pub runs: u64,
    /// What the image is.
    pub image: String,
    /// What the image beside it is, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_image: Option<String>,
    /// The cave's floors from the first down, and then the bosses.
    #[serde(serialize_with = "crate::io::yaml::inline_rows")]
    pub rows: Vec<CurveRow>,
    /// The battles in which the code crashed or hung. They count as not won.
    pub crashes: Vec<Crash>,
}

/// One floor or one boss.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CurveRow {
    /// The foes as they can be asked for, such as `floor:12` or `boss:3`.
    pub foes: String,
    /// Who they are, in words.
    pub against: String,
    /// The lowest level at which the party wins nine times in ten; `None` if level 99 does not.
    pub level: Option<u8>,
    /// How many more levels it is than the floor above needs, for a floor.
    pub rise: Option<i16>,
    /// The level on the other image, if there is one and it has these foes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_level: Option<Option<u8>>,
}

impl Curve {
    /// The curve of the party in `file`, with its commands, on `game` and on any `other` image.
    ///
    /// It has a row for each of the `foes`, named as for [`Battle::against`], or else for every floor and boss.
    /// A level is tried with 100 battles, unless `trials` says otherwise.
    pub fn of(
        game: &Lufia2,
        other: Option<&Lufia2>,
        file: &BattleFile,
        foes: &[String],
        trials: &Trials,
    ) -> Result<Self> {
        let runs = trials.runs_or(USUAL_RUNS)?;
        let mut ladders = Vec::new();
        for game in std::iter::once(game).chain(other) {
            ladders.push(Ladder::new(game, file, foes)?);
        }
        let (all, mut done) = (ladders.iter().map(|ladder| ladder.foes.len() as u64).sum(), 0);
        let (mut sides, mut crashes) = (Vec::new(), Vec::new());
        for ladder in &ladders {
            sides.push(ladder.rows(trials, runs, &mut crashes, || {
                done += 1;
                trials.report(done, all);
            })?);
        }
        let mut rows = sides.remove(0);
        for row in &mut rows {
            row.other_level = sides.iter().flatten().find(|other| other.foes == row.foes).map(|other| other.level);
        }
        let label = |game: &Lufia2| game.verification().label();
        Ok(Self { runs, image: label(game), other_image: other.map(label), rows, crashes })
    }
}

impl CurveRow {
    pub(super) fn floor(&self) -> Option<u8> {
        self.foes.strip_prefix("floor:")?.parse().ok()
    }
}

/// One image's foes, and the party that meets them at any level.
struct Ladder<'a> {
    battle: Battle<'a>,
    file: BattleFile,
    foes: Vec<Foes>,
}

impl<'a> Ladder<'a> {
    fn new(game: &'a Lufia2, file: &BattleFile, wanted: &[String]) -> Result<Self> {
        let file = file.at_level(HIGHEST_LEVEL);
        let mut battle = Battle::new(game, &file)?;
        let foes = if wanted.is_empty() {
            [Foes::of_floors(game)?, game.boss_formations()?.iter().map(Foes::of_boss).collect()].concat()
        } else {
            wanted.iter().map(|text| Foes::parse(game, &battle.catalogue, text)).collect::<Result<_>>()?
        };
        battle.foes = foes.first().cloned();
        Ok(Self { battle, file, foes })
    }

    fn rows(
        &self,
        trials: &Trials,
        runs: u64,
        crashes: &mut Vec<Crash>,
        mut step: impl FnMut(),
    ) -> Result<Vec<CurveRow>> {
        let Battle { game, catalogue, rounds, approach, .. } = &self.battle;
        let code = Code::of(game, Mode::Fast)?;
        self.battle.check_rounds(&code)?;
        let arena = Arena::new(&code, catalogue, trials)?;
        let (mut starts, mut rows) = (BTreeMap::new(), Vec::<CurveRow>::new());
        for foes in &self.foes {
            let mut first_crash = None;
            let suffices = |level: u8| {
                let start = match starts.entry(level) {
                    Entry::Occupied(start) => start.into_mut(),
                    Entry::Vacant(place) => place.insert(Start::of_file(&code, catalogue, &self.file.at_level(level))?),
                };
                let setup = Setup { start, foes: Some(foes), approach: *approach };
                let series =
                    Series { setup, rounds, seed: trials.seed, is_success: &|outcome, _| outcome.is_success() };
                let mut tally =
                    series.tally(&arena, runs, |tally| (tally.runs - tally.successes) * ONE_LOSS_IN <= runs);
                first_crash = first_crash.take().or(tally.crashes.pop());
                Ok(tally.runs == runs && (runs - tally.successes) * ONE_LOSS_IN <= runs)
            };
            let above = rows.last();
            let level = lowest_level(above.map_or(1, |row| row.level.unwrap_or(HIGHEST_LEVEL)), suffices)?;
            let mut row =
                CurveRow { foes: foes.key.clone(), against: foes.name.clone(), level, rise: None, other_level: None };
            if let Some(above) =
                above.filter(|above| above.floor().is_some_and(|floor| floor.checked_add(1) == row.floor()))
            {
                row.rise = level.zip(above.level).map(|(here, above)| i16::from(here) - i16::from(above));
            }
            rows.push(row);
            crashes.extend(first_crash);
            step();
        }
        Ok(rows)
    }
}

/// The lowest level that `suffices`, if every level above such a one does too. The search spreads out from `guess`.
fn lowest_level(guess: u8, mut suffices: impl FnMut(u8) -> Result<bool>) -> Result<Option<u8>> {
    // The level is above `too_low`, and at most `enough`.
    let (mut too_low, mut enough) = (0, HIGHEST_LEVEL + 1);
    let (mut level, mut stride) = (guess, 1u8);
    while enough - too_low > 1 {
        if suffices(level)? {
            enough = level;
        } else {
            too_low = level;
        }
        level = match (too_low, enough) {
            (0, _) => enough.saturating_sub(stride).max(1),
            _ if enough > HIGHEST_LEVEL => too_low.saturating_add(stride).min(HIGHEST_LEVEL),
            _ => too_low.midpoint(enough),
        };
        stride = stride.saturating_mul(2);
    }
    Ok(Some(enough).filter(|&level| level <= HIGHEST_LEVEL))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_is_found_from_every_guess_in_a_few_tries() {
        for (guess, needed) in (1..=99).flat_map(|guess| (1..=100).map(move |needed| (guess, needed))) {
            let mut tries = 0;
            let found = lowest_level(guess, |level| {
                tries += 1;
                Ok(level >= needed)
            });
            assert_eq!(found.unwrap(), (needed < 100).then_some(needed));
            assert!(tries <= 14, "{tries} tries from {guess} to {needed}");
        }
    }
}
