//! Editing an effect's power or elements, where that is one operand of its script.

use std::collections::BTreeMap;

use super::super::Site;
use super::super::rescripting::{Owner, Rewrite, Scripts};
use super::{Effect, Effects};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::script::{Action, Script, element_bits};
use crate::space::Space;
use crate::table::{Change, Fault, Slot};

pub(super) const TUNABLE: &[&str] = &["power", "elements"];

/// How the rows of a table of effects are made from scripts.
pub(super) struct Tuning<'a> {
    pub scripts: &'a Scripts,
    /// The table in which those scripts are listed.
    pub listed_in: &'static str,
    /// The id that a row of effects has there.
    pub owner: &'a dyn Fn(u16) -> Option<u16>,
    /// The indexes of the scripts that a row may describe. It describes the first that exists, and any that do the same.
    pub indexes: &'a [usize],
    pub start: Action,
}

impl Tuning<'_> {
    pub fn write_back(&self, game: &Lufia2, changes: &[Change], space: &mut Space) -> Vec<Fault> {
        let (effects, owners) = match Effects::new(game).and_then(|effects| Ok((effects, (self.scripts.owners)(game)?)))
        {
            Ok(both) => both,
            Err(error) => return changes.iter().take(1).map(|change| change.fault(&error)).collect(),
        };
        let (names, mut faults) = (game.names(), Vec::new());
        let mut tuned: BTreeMap<(u16, usize), (&Change, Script)> = BTreeMap::new();
        for change in changes {
            let owner = (self.owner)(change.id as u16).and_then(|id| owners.iter().find(|owner| owner.id == id));
            let Some(owner @ &Owner { id, address, .. }) = owner else { continue };
            let site = Site::new(game, &names, Slot { id, address, detail: 0 });
            let effect_of = |script: &Script| effects.of_course(site, script, self.start.clone()).ok();
            let mut scripts =
                Vec::from_iter(self.indexes.iter().filter_map(|&index| Some((index, owner.script(game, index)?))));
            let described = scripts.first().and_then(|(_, script)| effect_of(script));
            scripts.retain(|(_, script)| effect_of(script) == described);
            let mut problem = scripts.is_empty().then(|| self.not_one_operand(id));
            for (index, script) in scripts {
                let script = tuned.get(&(id, index)).map_or(&script, |(_, earlier)| earlier);
                match self.tune(script, change, id, &effect_of) {
                    Ok(script) => drop(tuned.insert((id, index), (change, script))),
                    Err(found) => problem = Some(found),
                }
            }
            faults.extend(problem.map(|problem| change.fault(problem)));
        }
        let rewrite = |((id, index), (change, script)): (_, (_, Script))| Rewrite {
            change,
            id,
            index,
            listing: Some(script.listing(&names)),
        };
        faults.extend(self.scripts.rewrite(game, &Vec::from_iter(tuned.into_iter().map(rewrite)), space));
        faults
    }

    /// Tries each operand that holds the old value, and keeps the one that gives the effect the new value.
    fn tune(
        &self,
        script: &Script,
        change: &Change,
        id: u16,
        effect_of: &dyn Fn(&Script) -> Option<Effect>,
    ) -> Result<Script, String> {
        let field = TUNABLE.iter().position(|key| *key == change.key).unwrap_or_default();
        let (old, new) = (number_of(&change.old).ok(), number_of(&change.new)?);
        let numbers_of =
            |script: &Script| effect_of(script).map(|effect| (numbers(&effect), effect.kind, effect.varies));
        let mut wanted = numbers_of(script).ok_or_else(|| self.not_one_operand(id))?;
        match wanted.0[field].replace(new) {
            now if now == Some(new) => Ok(script.clone()),
            now if now != old => {
                Err(format!("it shares row {id} of {} with a row that is edited differently; edit one", self.listed_in))
            }
            _ => {
                let mut candidates = old.into_iter().flat_map(|old| script.with_one_number_changed(old, new));
                candidates.find(|script| numbers_of(script) == Some(wanted)).ok_or_else(|| self.not_one_operand(id))
            }
        }
    }

    fn not_one_operand(&self, id: u16) -> String {
        format!("it is not one operand of a script; edit row {id} of {}, or the spell if it casts one", self.listed_in)
    }
}

/// The [`TUNABLE`] fields as operands hold them.
fn numbers(effect: &Effect) -> [Option<u16>; 2] {
    [effect.power, element_bits(effect.elements.iter().map(String::as_str)).ok()]
}

fn number_of(value: &serde_json::Value) -> Result<u16, String> {
    match (value.as_array(), value.as_u64()) {
        (Some(elements), _) => element_bits(elements.iter().filter_map(|element| element.as_str())),
        (_, Some(power @ 1..=0x7FFF)) => Ok(power as u16),
        _ => Err(format!("{value} is out of range; a power must be from 1 to 32767")),
    }
}
