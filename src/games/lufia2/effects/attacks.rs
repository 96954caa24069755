//! What each monster does on its turn. This is not stored: its attack script decides.

use schemars::JsonSchema;
use serde::Serialize;

use super::effect::{Effect, Effects};
use crate::Result;
use crate::games::lufia2::battle_script::{Action, ActionKind, Turn};
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::records::{AttackName, Item, Monster, Spell};
use crate::games::lufia2::{Lufia2, Site};
use crate::io::yaml;
use crate::table::{Record, Ref, Row, Rule, derive_rows};

/// Derived: a monster's attacks. The chances take it that it has the MP for its spells, and room for an ally.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MonsterAttacks {
    /// The monster's number.
    #[schemars(transform = Rule::IdIn("monsters"))]
    pub id: u16,
    /// The monster's name.
    #[schemars(transform = Rule::NameOf("monsters"))]
    pub name: String,
    /// What its turn begins with, likeliest first. The chances add up to 1. Null where the battle decides.
    #[serde(serialize_with = "yaml::inline_list")]
    pub attacks: Option<Vec<AttackChance>>,
    /// Why `attacks` is null: what the script looks at, such as `its hp`.
    #[serde(serialize_with = "yaml::inline_list")]
    pub depends_on: Vec<String>,
    /// No turn has more actions than this. Null if that cannot be told.
    pub most_actions: Option<u8>,
    /// Everything that it can do, with what that does.
    pub moves: Vec<Move>,
}

/// An attack, and how likely a turn is to begin with it.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AttackChance {
    /// As in `moves`. The plain attack and a skill that has no name are both `attack`, each with an entry of its own.
    pub name: String,
    /// From 0 to 1.
    #[schemars(transform = Rule::Chance)]
    pub chance: f64,
}

/// One thing that a monster can do.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Move {
    /// The name that the script gives it, or the spell's. Otherwise `attack`, `defend`, `flee`, `wait` or `call NAME`.
    pub name: String,
    /// How many times it is used in a turn, on average; 0 if only when a spell or a call fails. Null as `attacks` is.
    pub per_turn: Option<f64>,
    /// The monster that it calls, or null.
    #[schemars(transform = Rule::RefTo("monsters"))]
    pub calls: Option<Ref>,
    /// What it does.
    #[serde(flatten)]
    pub effect: Effect,
}

impl MonsterAttacks {
    fn of(monster: &Monster, site: Site, effects: &Effects, has_known_rules: bool) -> Result<Self, String> {
        let turn = match monster.attack_script() {
            Some(entry) => effects.interpreter.turn(&site.script(entry)?)?,
            None => Turn::of_plain_attack(),
        };
        let mut depends_on = Vec::from_iter(turn.depends_on);
        depends_on.extend((!has_known_rules).then(|| "battle code that this image has changed".to_owned()));
        let (mut attacks, mut moves) = (Vec::<(AttackChance, bool)>::new(), Vec::<(Move, f64)>::new());
        for used in turn.uses {
            // A skill that has no name is called `attack` too, but it is not the plain one.
            let is_plain = used.action.is_weapon_attack() && used.action.name().is_none();
            let new = Move::of(used.action, site, effects)?;
            match attacks.iter_mut().find(|(attack, plain)| attack.name == new.name && *plain == is_plain) {
                Some((attack, _)) => attack.chance += used.opening,
                None => attacks.push((AttackChance { name: new.name.clone(), chance: used.opening }, is_plain)),
            }
            match moves.iter_mut().find(|(known, _)| *known == new) {
                Some((_, per_turn)) => *per_turn += used.per_turn,
                None => moves.push((new, used.per_turn)),
            }
        }
        let is_exact = depends_on.is_empty();
        let mut attacks = Vec::from_iter(attacks.into_iter().map(|(attack, _)| attack));
        attacks.retain(|attack| attack.chance > 0.0);
        attacks.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        if is_exact {
            moves.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        }
        let counted = |(one, per_turn)| Move { per_turn: is_exact.then_some(per_turn), ..one };
        let (attacks, moves) = (is_exact.then_some(attacks), moves.into_iter().map(counted).collect());
        Ok(Self {
            id: monster.id,
            name: monster.name.to_string(),
            attacks,
            depends_on,
            most_actions: turn.most_actions.filter(|_| has_known_rules),
            moves,
        })
    }
}

impl Move {
    fn of(action: Action, site: Site, effects: &Effects) -> Result<Self, String> {
        let calls = match action.kind() {
            ActionKind::Call(ally) => Some(site.refer(Monster::NAME, ally)?),
            _ => None,
        };
        let name = match action.kind() {
            _ if let Some(shown) = action.name().and_then(|id| site.names.get(AttackName::NAME, id)) => {
                shown.name.clone()
            }
            _ if let Some(ally) = &calls => format!("call {}", ally.name),
            ActionKind::Spell(spell) => site.refer(Spell::NAME, spell)?.name,
            ActionKind::Item(item) => site.refer(Item::NAME, item)?.name,
            ActionKind::Strike => "attack".to_owned(),
            ActionKind::Defend => "defend".to_owned(),
            ActionKind::Flee => "flee".to_owned(),
            ActionKind::Wait | ActionKind::Nothing => "wait".to_owned(),
            ActionKind::Call(_) | ActionKind::Other => "other".to_owned(),
        };
        Ok(Self { name, per_turn: None, calls, effect: effects.of_actions(site, &[action])? })
    }
}

impl Row for MonsterAttacks {
    type Game = Lufia2;
    const TABLE: &'static str = "monster_attacks";
    const OPTIONAL: bool = true;

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        game.prove(Derivation::Moves)?;
        let effects = Effects::new(game)?;
        let has_known_rules = game.prove(Derivation::MoveChances).is_ok();
        derive_rows(game, Self::TABLE, |monster, site| Self::of(&monster, site, &effects, has_known_rules).map(Some))
    }

    fn warnings(game: &Lufia2) -> Vec<String> {
        let what_is_null = "`attacks`, `most_actions` and `per_turn` are null";
        Vec::from_iter(game.warning_unless_proved(Derivation::MoveChances, what_is_null))
    }
}
