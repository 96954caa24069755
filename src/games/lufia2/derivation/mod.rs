//! The rules by which values outside the cave are derived, and the proof that they fit an image's code.
//!
//! `specs/lufia2/*-rules.yaml` has the fingerprints of the routines that each rule describes. A value is stated only
//! if all of them are recognised. The tests run those routines, and change each byte that they touch.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Deserialize;

use super::Lufia2;
use super::event_script::Events;
use super::fingerprint::{Fingerprint, Pointers, Version};
use super::release::{PerLayout, per_layout};
use crate::snes::fingerprint::Operand;
use crate::{Error, Reason, Result};

static SPECS: PerLayout<Spec> = per_layout!("rules");

/// What a rule derives.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Derivation {
    /// A monster's stats in play.
    Stats,
    DropChance,
    Levels,
    /// All that a monster can do on its turn.
    Moves,
    /// How often it makes each of its moves.
    MoveChances,
    Weaknesses,
    /// What spells, items and IP attacks do.
    Effects,
    Zones,
    Sea,
    FieldMonsters,
    Exits,
    ChestSpots,
    Locks,
    Gifts,
    /// Where each shop is opened.
    Shops,
    /// Where each set battle is started.
    SetBattles,
    Inns,
    /// The spells that scripts teach.
    Lessons,
}

/// The hack that first had a version of a routine. The hacks that were made from it have that version too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Hack {
    Fixxxer,
    Frue,
    Archipelago,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Spec {
    /// The routines that each rule describes.
    rules: BTreeMap<Derivation, Vec<String>>,
    /// By the words that messages have for each.
    routines: BTreeMap<String, Fingerprint<Hack>>,
    values: Vec<Operand>,
    pointers: Pointers,
}

/// What was found of each routine that has been hashed. An image's tables share it, so none is hashed twice.
#[derive(Clone, Default)]
pub(crate) struct Recognised(Arc<Mutex<VersionsByName>>);

type VersionsByName = BTreeMap<&'static str, Option<Version<Hack>>>;

impl Lufia2 {
    /// Fails unless the rule for `derivation` describes this image's code. Gives the hacks whose versions it has.
    pub(crate) fn prove(&self, derivation: Derivation) -> Result<Vec<Hack>> {
        let spec = SPECS.of(self.layout);
        let mut recognised = self.recognised.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut hacks, mut unknown) = (Vec::new(), Vec::new());
        for routine in &spec.rules[&derivation] {
            match recognised.entry(routine).or_insert_with(|| spec.version_in(self, routine)) {
                Some(version) => hacks.extend(version.variant),
                None if self.verification.reason == Some(Reason::Cut) => {
                    unknown.push(format!("{routine}, which needs what lies past the end of the image"));
                }
                None => unknown.push(routine.clone()),
            }
        }
        if unknown.is_empty() { Ok(hacks) } else { Err(Error::ChangedCode { routines: unknown.join(", ") }) }
    }

    /// The maps' scripts, if the rule for `derivation` describes what this image's code does with them.
    pub(crate) fn proved_events(&self, derivation: Derivation) -> Result<&Events> {
        self.prove(derivation)?;
        self.events()
    }

    /// A table's warning that begins with `what_is_null`, if `derivation` cannot be proved.
    pub(crate) fn warning_unless_proved(&self, derivation: Derivation, what_is_null: &str) -> Option<String> {
        self.prove(derivation).err().map(|error| format!("{what_is_null}: {error}"))
    }
}

impl Spec {
    fn version_in(&'static self, game: &Lufia2, routine: &str) -> Option<Version<Hack>> {
        self.routines[routine].versions().find(|version| version.is_in(game, &self.values, &self.pointers))
    }
}
