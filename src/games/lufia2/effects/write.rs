//! Editing an effect's power or elements, where that is one operand of its script.

use std::collections::BTreeMap;

use serde_json::Value;

use super::effect::{Effect, EffectKind, Effects};
use crate::games::lufia2::battle_script::owner::Owner;
use crate::games::lufia2::battle_script::{Action, Script, element_bits, elements_in};
use crate::games::lufia2::records::write_scripts::{Rewrite, Scripts};
use crate::games::lufia2::{Lufia2, Site};
use crate::snes::free_space::Space;
use crate::table::{Change, Fault, Names, Respelt};

pub(super) const TUNABLE: &[&str] = &["power", "elements"];

/// How the rows of a table of effects are made from scripts.
pub(super) struct Tuning<'a> {
    pub scripts: &'a Scripts,
    /// The table in which those scripts are listed.
    pub listed_in: &'static str,
    /// The id that a row of effects has there.
    pub owner: &'a dyn Fn(u16) -> Option<u16>,
    /// The scripts that a row may describe. It describes the first that exists, and any others that do the same.
    pub keys: &'a [&'a str],
    pub start: Action,
}

/// The scripts that have been changed so far, each with the last change to it, by their row's id and their index.
type Tuned<'c> = BTreeMap<(u16, usize), (&'c Change, Script)>;

impl Tuning<'_> {
    pub fn write_back(&self, game: &Lufia2, changes: &[Change], space: &mut Space) -> Vec<Fault> {
        let (effects, owners) = match (Effects::new(game), (self.scripts.owners)(game)) {
            (Ok(effects), Ok(owners)) => (effects, owners),
            (Err(error), _) | (_, Err(error)) => {
                return Vec::from_iter(changes.first().map(|first| first.fault(error)));
            }
        };
        let (names, mut tuned, mut faults) = (game.names(), Tuned::new(), Vec::new());
        for change in changes {
            let id = (self.owner)(change.id as u16);
            let Some(owner) = owners.iter().find(|owner| Some(owner.slot.id) == id) else { continue };
            let site = Site::new(game, &names, owner.slot);
            let effect_of = |script: &Script| effects.of_course(site, script, self.start.clone()).ok();
            if let Err(problem) = self.tune_row(game, owner, change, &effect_of, &mut tuned) {
                faults.push(change.fault(problem));
            }
        }
        faults.extend(self.scripts.rewrite(game, &rewrites(tuned, &names), space));
        faults
    }

    /// Makes `change` to each of the owner's scripts that the row describes.
    fn tune_row<'c>(
        &self,
        game: &Lufia2,
        owner: &Owner,
        change: &'c Change,
        effect_of: &dyn Fn(&Script) -> Option<Effect>,
        tuned: &mut Tuned<'c>,
    ) -> Result<(), String> {
        let id = owner.slot.id;
        let indexes = self.keys.iter().filter_map(|key| self.scripts.index_of(key));
        let scripts: Vec<_> = indexes.filter_map(|index| Some((index, owner.script(game, index)?))).collect();
        let (_, first) = scripts.first().ok_or_else(|| self.not_one_operand(id))?;
        let described = effect_of(first);
        for (index, script) in scripts.iter().filter(|(_, script)| effect_of(script) == described) {
            let so_far = tuned.get(&(id, *index)).map_or(script, |(_, earlier)| earlier);
            let script = self.tune(so_far, change, id, effect_of)?;
            tuned.insert((id, *index), (change, script));
        }
        Ok(())
    }

    /// Tries each operand that holds the old value, and keeps the one that gives the effect the new value.
    fn tune(
        &self,
        script: &Script,
        change: &Change,
        id: u16,
        effect_of: &dyn Fn(&Script) -> Option<Effect>,
    ) -> Result<Script, String> {
        let (old, new) = (number_of(&change.old).ok(), number_of(&change.new)?);
        let traits_of = |script: &Script| effect_of(script).map(Traits::of);
        let mut wanted = traits_of(script).ok_or_else(|| self.not_one_operand(id))?;
        let field = if change.key == "power" { &mut wanted.power } else { &mut wanted.elements };
        let so_far = field.replace(new);
        if so_far == Some(new) {
            return Ok(script.clone());
        }
        if so_far != old {
            let table = self.listed_in;
            return Err(format!("it shares row {id} of {table} with a row that is edited differently; edit one"));
        }
        let mut candidates = old.into_iter().flat_map(|old| script.with_one_number_changed(old, new));
        candidates.find(|script| traits_of(script) == Some(wanted)).ok_or_else(|| self.not_one_operand(id))
    }

    fn not_one_operand(&self, id: u16) -> String {
        format!(
            "its script does not hold this as one number; edit row {id} of {}, or the spell that it casts",
            self.listed_in
        )
    }
}

fn rewrites<'c>(tuned: Tuned<'c>, names: &Names) -> Vec<Rewrite<'c>> {
    let mut rewrites = Vec::new();
    for ((id, index), (change, script)) in tuned {
        rewrites.push(Rewrite { change, id, index, listing: Some(script.listing(names)) });
    }
    rewrites
}

/// The [`TUNABLE`] fields as operands hold them, and what tuning must leave as it is.
#[derive(Clone, Copy, PartialEq)]
struct Traits {
    power: Option<u16>,
    elements: Option<u16>,
    kind: EffectKind,
    varies: bool,
}

impl Traits {
    fn of(Effect { power, elements, kind, varies, .. }: Effect) -> Self {
        Self { power, elements: element_bits(elements.iter().map(String::as_str)).ok(), kind, varies }
    }
}

/// As [`WriteBack::respell`](crate::table::WriteBack::respell): elements come in the order of their bits.
pub(super) fn respell(values: &[&Value]) -> Vec<Respelt> {
    let respell = |value: &&Value| {
        let number = number_of(value).map_err(|problem| vec![problem])?;
        Ok(if value.is_array() { elements_in(number).into() } else { number.into() })
    };
    values.iter().map(respell).collect()
}

fn number_of(value: &Value) -> Result<u16, String> {
    match (value.as_array(), value.as_u64()) {
        (Some(elements), _) => element_bits(elements.iter().filter_map(|element| element.as_str())),
        (_, Some(power @ 1..=0x7FFF)) => Ok(power as u16),
        _ => Err(format!("{value} cannot be a power; it must be from 1 to 32767")),
    }
}
