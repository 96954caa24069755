//! How often a random battle starts, by the numbers in the routine at $86:9C71.

use schemars::JsonSchema;
use serde::Serialize;

use crate::games::lufia2::Lufia2;
use crate::snes::free_space::{Space, offset_of};
use crate::table::{Change, Fault, Row, Rule, WriteBack};
use crate::{Error, Result};

/// Also what `specs/` calls their operands.
const KEYS: [&str; 4] = ["safe_steps", "bonus", "threshold", "sea_percent"];
/// The game stops counting steps here.
const MOST_STEPS: u16 = 254;

/// How often a battle starts on the overworld. The table has one row.
///
/// Each step rolls a number below the count of steps since the last battle plus `bonus`, or below 255 if that is less.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EncounterRules {
    /// Always 0.
    pub id: u16,
    /// The first step after a battle or an entrance that rolls at all.
    pub safe_steps: u8,
    /// What is added to the count of steps. More makes battles come sooner.
    pub bonus: u8,
    /// The lowest roll that is a battle. With 255 there are none, and with 0 every roll is one.
    pub threshold: u8,
    /// At sea, the percentage of those battles that are fought.
    #[schemars(transform = Rule::AtMost(100))]
    pub sea_percent: u8,
    /// Derived: how many steps on foot lie between two battles on average; null if none ever starts.
    #[schemars(transform = Rule::Derived)]
    pub mean_steps: Option<f64>,
}

impl Row for EncounterRules {
    type Game = Lufia2;
    const TABLE: &'static str = "encounter_rules";
    const OPTIONAL: bool = true;
    const WRITE_BACK: WriteBack<Lufia2> = WriteBack { keys: &KEYS, write, ..WriteBack::NONE };

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        let [safe_steps, bonus, threshold, sea_percent] = KEYS.map(|key| game.world_value(key));
        let mut rules = Self {
            id: 0,
            safe_steps: safe_steps?,
            bonus: bonus?,
            threshold: threshold?,
            sea_percent: sea_percent?,
            mean_steps: None,
        };
        game.readers(Self::TABLE)
            .map_err(|_| Error::ChangedCode { routines: "the roll for whether a battle starts".to_owned() })?;
        rules.mean_steps = rules.mean_steps().map(|steps| (steps * 100.0).round() / 100.0);
        Ok(vec![rules])
    }
}

impl EncounterRules {
    /// The roll is the high byte of a draw times the die.
    fn chance_at(&self, step: u16) -> f64 {
        let die = (step + u16::from(self.bonus)).min(u8::MAX.into());
        let battles = (0..256).filter(|draw| (draw * die) >> 8 >= self.threshold.into()).count();
        if step < self.safe_steps.into() { 0.0 } else { battles as f64 / 256.0 }
    }

    fn mean_steps(&self) -> Option<f64> {
        let (mut mean, mut undisturbed) = (0.0, 1.0);
        for step in 1..MOST_STEPS {
            mean += undisturbed;
            undisturbed *= 1.0 - self.chance_at(step);
        }
        Some(mean + undisturbed / self.chance_at(MOST_STEPS)).filter(|mean| mean.is_finite())
    }
}

fn write(game: &Lufia2, changes: &[Change], space: &mut Space) -> Vec<Fault> {
    let write = |change: &Change| {
        let offset = offset_of(game.world_operand(&change.key));
        offset
            .map(|offset| space.write(offset, &[change.new.as_u64().unwrap_or_default() as u8]))
            .err()
            .map(|problem| change.fault(problem))
    };
    changes.iter().filter_map(write).collect()
}
