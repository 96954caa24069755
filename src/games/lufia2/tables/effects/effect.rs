//! What an attack, a spell or an item does, as fields.

use schemars::JsonSchema;
use serde::Serialize;

use crate::games::lufia2::script::Targets;
use crate::table::{Ref, Rule};
use crate::yaml;

/// What an action does, before the target's defence has its say.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Effect {
    /// What `power` stands for.
    pub kind: EffectKind,
    /// Its elements; none for a neutral attack.
    #[serde(serialize_with = "yaml::inline_list")]
    pub elements: Vec<String>,
    /// The fixed part of the damage or the healing, or null.
    pub power: Option<u16>,
    /// What is added to that, in terms of the user's stats and the `target_` ones, or null.
    pub plus: Option<String>,
    /// How many times it does that damage.
    pub hits: u8,
    /// Whether the user gains what the target loses.
    pub drains: bool,
    /// Whom the script aims it at; null where the player or the battle chooses.
    pub targets: Option<Targets>,
    /// Whether several targets each get less of its damage, its healing and its chance of a status.
    pub shared: bool,
    /// Its critical hits, or null.
    #[serde(serialize_with = "yaml::inline_map")]
    pub critical: Option<Critical>,
    /// What it restores or, from the menu, raises for good.
    #[serde(serialize_with = "yaml::inline_list")]
    pub healing: Vec<Healing>,
    /// The statuses that it may give.
    #[serde(serialize_with = "yaml::inline_list")]
    pub inflicts: Vec<StatusChance>,
    /// The statuses that it may end.
    #[serde(serialize_with = "yaml::inline_list")]
    pub cures: Vec<StatusChance>,
    /// The stats that it raises or lowers for the rest of the battle.
    #[serde(serialize_with = "yaml::inline_list")]
    pub stat_changes: Vec<StatChange>,
    /// The rings that strengthen it.
    #[serde(serialize_with = "yaml::inline_list")]
    pub boosted_by: Vec<Boost>,
    /// The spell that it casts, or null.
    #[schemars(transform = Rule::RefTo("spells"))]
    pub casts: Option<Ref>,
    /// Whether its script does more than these fields can say, so that only the listing tells all.
    pub varies: bool,
}

/// The main thing that an action does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EffectKind {
    /// Damage that DFP lessens.
    Physical,
    /// Damage that MGR lessens.
    Magic,
    /// It takes MP away.
    MpDamage,
    /// It restores or raises the first stat of `healing`.
    Healing,
    /// It has no power.
    #[default]
    Other,
}

/// A hit that ignores the target's defence.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Critical {
    /// Its exact chance, from 0 to 1.
    #[schemars(transform = Rule::Chance)]
    pub chance: f64,
    /// What it multiplies the power by.
    pub factor: f64,
}

/// An amount that is added to a stat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Healing {
    /// Such as `hp`, `mp` or `strength`.
    pub stat: String,
    /// The fixed part of the amount, or null.
    pub amount: Option<u16>,
    /// What is added to that, in terms of stats, or null.
    pub plus: Option<String>,
    /// A roll below this number adds as many 256ths of the amount to HP or MP, and as many points to their maxima.
    pub spread: u8,
}

/// A status, and how likely an action is to give or end it.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StatusChance {
    /// Such as `poison`, `death` or `mirror`.
    pub status: String,
    /// The number in the script.
    pub percent: u8,
    /// The exact chance from 0 to 1, against a single target that does not resist it.
    #[schemars(transform = Rule::Chance)]
    pub chance: f64,
}

/// A change to a stat in battle.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StatChange {
    /// Such as `attack` or `agility`.
    pub stat: String,
    /// The number in the script. The first use changes the stat by half of this percentage.
    pub percent: i8,
}

/// A ring that strengthens its wearer's action.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Boost {
    /// The ring.
    #[schemars(transform = Rule::RefTo("items"))]
    pub item: Ref,
    /// What it multiplies the damage, the healing, or a change of ATP or AGL by.
    pub factor: f64,
}
