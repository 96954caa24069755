//! Following the letters through a battle, from steps as a person writes them.

use serde::Serialize;

use super::{Claim, GoldenSun, Roster};
use crate::{Error, Result, number};

/// A step that has been taken, and what it left.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The step as it was written.
    pub step: String,
    /// What the game's claiming routine returned, if the step ran it.
    pub code: Option<i32>,
    /// The name in each of the six places afterwards.
    pub names: Vec<Option<String>>,
}

impl GoldenSun {
    /// Takes one step on `roster`. An enemy is given by name or id, and a place is 0-5.
    ///
    /// | Step | Does |
    /// |---|---|
    /// | `add:ENEMY`, `add:ENEMY@PLACE` | [`Roster::add`], by default in the first empty place |
    /// | `remove:PLACE` | [`Roster::remove`] |
    /// | `claim:ENEMY` | [`Roster::claim_letter`] |
    /// | `first:ENEMY` | [`Roster::letter_first`] |
    ///
    /// ```
    /// use romdelve::games::golden_sun::{GoldenSun, Roster};
    /// let (game, mut roster) = (GoldenSun::demo(), Roster::default());
    /// game.take_step(&mut roster, "add:Vor")?;
    /// assert_eq!(game.take_step(&mut roster, "add:Vor")?.names[0].as_deref(), Some("Vor1"));
    /// # Ok::<(), romdelve::Error>(())
    /// ```
    pub fn take_step(&self, roster: &mut Roster, step: &str) -> Result<Step> {
        let (verb, object) = step.split_once(':').unwrap_or(("", step));
        let mut claim = None;
        match verb.trim().to_lowercase().as_str() {
            "add" => claim = Some(self.add(roster, object)?),
            "claim" => claim = Some(roster.claim_letter(self.find_enemy(object)?.id)),
            "remove" => drop(roster.remove(number::parse(object)?)?),
            "first" => roster.letter_first(self.find_enemy(object)?.id),
            _ => {
                let forms = "write add:ENEMY, remove:PLACE, claim:ENEMY or first:ENEMY";
                return Err(Error::invalid("action", format!("{step:?}"), forms));
            }
        }
        let names = roster.units().iter().map(|unit| unit.as_ref().map(|unit| unit.name.clone())).collect();
        Ok(Step { step: step.to_owned(), code: claim.map(Claim::code), names })
    }

    fn add(&self, roster: &mut Roster, object: &str) -> Result<Claim> {
        let (enemy, place) = match object.split_once('@') {
            Some((enemy, place)) => (enemy, Some(number::parse(place)?)),
            None => (object, roster.units().iter().position(Option::is_none)),
        };
        let place = place.ok_or_else(|| Error::invalid("a seventh", "enemy", "all six places are taken"))?;
        roster.add(place, self.unit(self.find_enemy(enemy)?.id)?)
    }
}
