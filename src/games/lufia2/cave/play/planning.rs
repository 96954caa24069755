//! Looking for ways to steer the next floor. Chests and bushes each move the generator on by a fixed number of draws.

use super::departure::Departure;
use super::plan::{Choice, Effort};
use super::{Plan, Steering};
use crate::Result;
use crate::games::lufia2::cave::layout::Content;
use crate::games::lufia2::cave::{Cave, ChestKind, Feature, Survey, Visit, check_range};

/// Each takes a search of its own for every number of chests.
const BUSH_LIMIT: u8 = 20;

impl Cave<'_> {
    /// Every plan that has any chance, the best first. `frame` is the frame counter at this moment.
    pub(super) fn plans(&self, departure: &Departure, steering: &Steering, frame: u8) -> Result<Vec<Plan>> {
        check_range("the number of bushes", steering.bushes, 0, BUSH_LIMIT)?;
        let decisive = self.decisive_chests(departure)?;
        let mut plans = Vec::new();
        for chests in 0..=departure.shut.len() {
            for bushes in 0..=steering.bushes.into() {
                let choices = self.choices(departure, &steering.wanted, &decisive, Effort { chests, bushes })?;
                let hopeful = choices.into_iter().filter(|choice| !choice.hits.is_empty());
                plans.extend(hopeful.map(|choice| Plan::new(choice, departure, frame)));
            }
        }
        // The sort is stable, so of two plans that are as good the one that takes less comes first.
        plans.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        Ok(plans)
    }

    /// The shut chests whose opening changes what later chests can hold: Providence, and a spell that can be learned.
    fn decisive_chests(&self, departure: &Departure) -> Result<Vec<(usize, Content)>> {
        let party = departure.visit.party.iter().fold(0, |bits, member| bits | 1 << member);
        let spells = self.game.spells()?;
        let is_decisive = |(_, content): &(usize, Content)| match content.kind() {
            ChestKind::Spell => spells.iter().any(|it| it.id == content.id() && it.learners.bits() & party != 0),
            kind => kind == ChestKind::Providence,
        };
        Ok(departure.shut.iter().copied().filter(is_decisive).collect())
    }

    /// One choice of chests for each different outcome. Of the chests that are not `decisive`, only the number counts.
    fn choices(
        &self,
        departure: &Departure,
        wanted: &[Feature],
        decisive: &[(usize, Content)],
        effort: Effort,
    ) -> Result<Vec<Choice>> {
        let plain = departure.shut.len() - decisive.len();
        let mut choices: Vec<Choice> = Vec::new();
        for subset in 0..1_usize << decisive.len() {
            let opened = subset.count_ones() as usize;
            if opened > effort.chests || opened + plain < effort.chests {
                continue;
            }
            let (mut visit, mut include, mut leave) = (departure.visit.clone(), Vec::new(), Vec::new());
            for (bit, &(index, content)) in decisive.iter().enumerate() {
                if subset >> bit & 1 == 1 {
                    take(&mut visit, content);
                    include.push(index + 1);
                } else {
                    leave.push(index + 1);
                }
            }
            let hits = self.hits(departure, &visit, wanted, effort)?;
            if choices.iter().all(|choice| choice.hits != hits) {
                choices.push(Choice { effort, include, leave, hits });
            }
        }
        if let [only] = &mut choices[..] {
            // Any chests will do.
            only.include.clear();
            only.leave.clear();
        }
        Ok(choices)
    }

    fn hits(&self, departure: &Departure, visit: &Visit, wanted: &[Feature], effort: Effort) -> Result<Vec<u64>> {
        let discards = departure.discards();
        let skips = discards[0].0..=discards[discards.len() - 1].0;
        let survey = Survey::of_state(departure.generator.clone(), skips).with_lead(effort.draws());
        self.search(visit, survey.with_threads(1), wanted)?.map(|hit| hit.map(|hit| hit.burn)).collect()
    }
}

fn take(visit: &mut Visit, content: Content) {
    match content.kind() {
        ChestKind::Spell => visit.known_spells.push(content.id() as u8),
        _ => visit.providence_taken = true,
    }
}
