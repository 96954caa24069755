//! What a script does, and reading that from the actions that it builds.

use schemars::JsonSchema;
use serde::Serialize;

use crate::Result;
use crate::games::lufia2::battle_script::{
    Action, ActionKind, Amount, Interpreter, STATS, STATUSES, Script, Targets, elements_in,
};
use crate::games::lufia2::records::{Item, Spell};
use crate::games::lufia2::{Lufia2, Site};
use crate::io::yaml;
use crate::table::{Names, Record, Ref, Rule, Slot};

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

const HP: usize = 0;
const MP: usize = 1;

/// Follows the scripts of one image, into the spells and items that they use too.
pub(crate) struct Effects<'game> {
    pub interpreter: Interpreter<'game>,
    spells: Vec<Slot>,
    items: Vec<Slot>,
}

impl<'game> Effects<'game> {
    pub fn new(game: &'game Lufia2) -> Result<Self> {
        Ok(Self { interpreter: game.interpreter()?, spells: Spell::slots(game)?, items: Item::slots(game)? })
    }

    /// The effect of the script that starts `entry` bytes into a record.
    pub fn of_script(&self, site: Site, entry: u16, start: Action) -> Result<Effect, String> {
        self.of_course(site, &site.script(entry)?, start)
    }

    pub fn of_course(&self, site: Site, script: &Script, start: Action) -> Result<Effect, String> {
        match self.interpreter.course(script, start)? {
            Some(actions) => self.of_actions(site, &actions),
            None => Ok(Effect { varies: true, ..Effect::default() }),
        }
    }

    /// The fields describe the first action that does damage or heals. The others add their statuses and changes.
    pub fn of_actions(&self, site: Site, actions: &[Action]) -> Result<Effect, String> {
        let mut effect = Effect::default();
        for action in actions {
            match action.kind() {
                ActionKind::Spell(id) => {
                    let (spell, site) = record::<Spell>(site, &self.spells, id)?;
                    effect.varies |= effect.casts.get_or_insert(site.refer(Spell::NAME, id)?).id != id;
                    self.add_borrowed(&mut effect, site, spell.script_offset, Action::of_spell(action.aim))?;
                }
                ActionKind::Item(id) => {
                    let (item, site) = record::<Item>(site, &self.items, id)?;
                    if let Some(entry) = item.script_offsets.battle.or(item.script_offsets.menu) {
                        self.add_borrowed(&mut effect, site, entry, Action::aimed_at(action.aim))?;
                    }
                }
                ActionKind::Nothing | ActionKind::Strike => {
                    effect.varies |= !effect.take_power(action);
                    effect.add_side_effects(site, action);
                }
                ActionKind::Other => effect.varies = true,
                ActionKind::Call(_) | ActionKind::Defend | ActionKind::Flee | ActionKind::Wait => {}
            }
        }
        Ok(effect)
    }

    /// Adds what a spell or an item does when another script uses it.
    fn add_borrowed(&self, effect: &mut Effect, site: Site, entry: u16, start: Action) -> Result<(), String> {
        let course = self.interpreter.course(&site.script(entry)?, start)?;
        effect.varies |= course.is_none();
        for action in course.unwrap_or_default() {
            // After a weapon's blow, `casts` alone says what the spell does.
            effect.take_power(&action);
            effect.add_side_effects(site, &action);
        }
        Ok(())
    }
}

/// The record with this `id` among `slots`, and where it is.
fn record<'a, R: Record<Game = Lufia2>>(site: Site<'a>, slots: &[Slot], id: u16) -> Result<(R, Site<'a>), String> {
    let missing = || Names::missing(R::NAME, id);
    let site = Site::new(site.game, site.names, *slots.get(usize::from(id)).ok_or_else(missing)?);
    Ok((site.read().map_err(|error| error.to_string())?, site))
}

impl Effect {
    /// Takes the action's damage or healing. False if the effect has a different one already.
    fn take_power(&mut self, action: &Action) -> bool {
        let loss = action.amounts().find(|(stat, amount)| amount.is_loss && [HP, MP].contains(stat));
        let (kind, amount) = match loss {
            Some((MP, amount)) => (EffectKind::MpDamage, amount),
            Some((_, amount)) if action.is_magic() => (EffectKind::Magic, amount),
            Some((_, amount)) => (EffectKind::Physical, amount),
            None => match action.amounts().find(|(_, amount)| !amount.is_loss) {
                Some((_, amount)) => (EffectKind::Healing, amount),
                None if self.kind == EffectKind::Other => {
                    self.elements = names_of_elements(action);
                    return true;
                }
                None => return true,
            },
        };
        let main = (kind, names_of_elements(action), fixed_part(&amount), amount.formula);
        if self.kind == EffectKind::Other {
            (self.kind, self.elements, self.power, self.plus) = main;
            self.drains = action.drains();
            self.critical = critical(action);
        } else if main != (self.kind, self.elements.clone(), self.power, self.plus.clone()) {
            return false;
        }
        self.hits = self.hits.saturating_add(u8::from(amount.is_loss));
        true
    }

    fn add_side_effects(&mut self, site: Site, action: &Action) {
        self.varies |= action.varies();
        self.shared |= action.is_shared();
        self.targets = self.targets.or(action.aim);
        for (stat, amount) in action.amounts().filter(|(_, amount)| !amount.is_loss) {
            let fixed = fixed_part(&amount);
            let Amount { formula, spread, .. } = amount;
            self.healing.push(Healing { stat: STATS[stat].into(), amount: fixed, plus: formula, spread });
        }
        for (status, [inflicts, cures]) in STATUSES.into_iter().zip(action.statuses()) {
            for (list, percent) in [(&mut self.inflicts, inflicts), (&mut self.cures, cures)] {
                let entry = StatusChance { status: status.into(), percent, chance: chance_of(percent) };
                if percent > 0 && !list.contains(&entry) {
                    list.push(entry);
                }
            }
        }
        let changes = action.percentages().map(|(stat, percent)| StatChange { stat: STATS[stat].into(), percent });
        self.stat_changes.extend(changes);
        for &(ring, factor) in &action.boosts {
            let boost = |item| Boost { item, factor: f64::from(factor) / 64.0 };
            self.boosted_by.extend(site.refer(Item::NAME, ring).ok().map(boost));
        }
    }
}

fn names_of_elements(action: &Action) -> Vec<String> {
    elements_in(action.elements()).into_iter().map(str::to_owned).collect()
}

fn fixed_part(amount: &Amount) -> Option<u16> {
    Some(amount.fixed).filter(|&fixed| fixed > 0)
}

fn critical(action: &Action) -> Option<Critical> {
    let (percent, sixteenths) = action.critical();
    (percent > 0).then(|| Critical { chance: chance_of(percent), factor: f64::from(sixteenths) / 16.0 })
}

/// The roll is 100 × a random byte ÷ 256, and must be below `percent`.
fn chance_of(percent: u8) -> f64 {
    f64::from((u32::from(percent.min(100)) * 256).div_ceil(100)) / 256.0
}
