//! What hurts a monster more, less or not at all. This is not stored: its defence script decides.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Serialize;

use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::battle_script::{Attack, Interpreter, Outcome, Script};
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::records::Monster;
use crate::io::yaml;
use crate::table::{Record, Row, Rule, derive_rows};

/// Derived: what a monster's defence script does to damage of each single element, to each status and to healing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MonsterWeaknesses {
    /// The monster's number.
    pub id: u16,
    /// The monster's name.
    #[schemars(transform = Rule::NameOf(Monster::NAME))]
    pub name: String,
    /// What its script does.
    #[serde(flatten)]
    pub protection: Protection,
}

/// What a defence script does to the attacks that hit the monster or character who has it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Protection {
    /// What hurts it more than usual; `healing` if that hurts it.
    #[serde(serialize_with = "yaml::inline_list")]
    pub weaknesses: Vec<String>,
    /// What does less to it than usual.
    #[serde(serialize_with = "yaml::inline_list")]
    pub resistances: Vec<String>,
    /// What does nothing to it.
    #[serde(serialize_with = "yaml::inline_list")]
    pub immunities: Vec<String>,
    /// Damage that heals it, and `healing` if that heals it more than usual.
    #[serde(serialize_with = "yaml::inline_list")]
    pub absorbs: Vec<String>,
    /// Attacks whose result also depends on something else, such as a stat or a roll: see its script.
    #[serde(serialize_with = "yaml::inline_list")]
    pub varies: Vec<String>,
    /// What the attack's strength is multiplied by, where that is fixed and not 1.
    #[serde(serialize_with = "yaml::inline_map")]
    pub factors: BTreeMap<String, f64>,
}

impl Protection {
    pub(crate) fn of(interpreter: &Interpreter, script: &Script) -> Result<Self, String> {
        static USUAL: LazyLock<Vec<Attack>> = LazyLock::new(Attack::usual);
        let mut protection = Self::default();
        for attack in USUAL.iter().chain(&Attack::mixtures_in(script)) {
            protection.note(attack, interpreter.probe(script, attack)?);
        }
        Ok(protection)
    }

    fn note(&mut self, attack: &Attack, outcome: Outcome) {
        let is_healing = attack.name == "healing";
        let list = match outcome {
            Outcome::Factor(1.0) => return,
            Outcome::Varies => &mut self.varies,
            Outcome::Factor(0.0) => &mut self.immunities,
            Outcome::Factor(..0.0) if is_healing => &mut self.weaknesses,
            Outcome::Factor(..0.0) => &mut self.absorbs,
            Outcome::Factor(..1.0) => &mut self.resistances,
            Outcome::Factor(_) if is_healing => &mut self.absorbs,
            Outcome::Factor(_) => &mut self.weaknesses,
        };
        list.push(attack.name.clone());
        if let Outcome::Factor(factor) = outcome {
            self.factors.insert(attack.name.clone(), (factor * 1000.0).round() / 1000.0);
        }
    }
}

impl Row for MonsterWeaknesses {
    type Game = Lufia2;
    const TABLE: &'static str = "monster_weaknesses";

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        game.prove(Derivation::Weaknesses)?;
        let interpreter = game.interpreter()?;
        derive_rows(game, Self::TABLE, |monster: Monster, site| {
            let protection = match monster.defense_script() {
                Some(entry) => Protection::of(&interpreter, &site.script(entry)?)?,
                None => Protection::default(),
            };
            Ok(Some(Self { id: monster.id, name: monster.name.to_string(), protection }))
        })
    }
}
