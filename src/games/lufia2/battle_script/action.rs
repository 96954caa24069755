//! The action that a script builds in its registers, and which the game then carries out.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::register::*;
use super::value::Value;

/// The values of [`KIND`]. The game's handlers for them are listed at $81:A867; 16 more skips the spell's or item's name.
pub(super) mod kind {
    pub const ATTACK: i16 = 1;
    pub const ITEM: i16 = 3;
    pub const DEFEND: i16 = 4;
    pub const PHYSICAL_SKILL: i16 = 5;
    pub const FLEE: i16 = 6;
    pub const CALL: i16 = 7;
    pub const MAGIC_SKILL: i16 = 10;
    pub const WAIT: i16 = 12;
    pub const SPELL: i16 = 18;
    pub const FREE_SPELL: i16 = 25;
}

/// The bits of [`RULES`].
pub(super) mod rules {
    /// The user gains what the target loses.
    pub const DRAINS: i16 = 0x02;
    /// The target's MGR defends, and not its DFP.
    pub const MAGIC: i16 = 0x08;
    /// Several targets each get less.
    pub const SHARED: i16 = 0x100;
    pub const OF_PHYSICAL_SKILL: i16 = 0x20;
    /// A spell's rules include [`MAGIC`] and [`SHARED`].
    pub const OF_SPELL: i16 = 0x1DC;
}

/// A roll below this number adds as many 256ths to a weapon's damage, and to that of a skill or a spell.
const WEAPON_SPREAD: i16 = 64;
pub(super) const SKILL_SPREAD: i16 = 32;

/// What kind of action it is. A number is a row's id.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ActionKind {
    /// The game does nothing.
    Nothing,
    /// A weapon's attack, or a skill: the registers say what it does.
    Strike,
    Spell(u16),
    Item(u16),
    Call(u16),
    Defend,
    Flee,
    Wait,
    /// One that no known script chooses, or that the battle decides.
    Other,
}

/// Whom an action is aimed at, as its user sees them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Targets {
    /// One foe, at random.
    Foe,
    /// The whole other side.
    AllFoes,
    /// The user.
    User,
    /// One of its own side, at random.
    Ally,
    /// Its own whole side.
    AllAllies,
}

/// A change to a stat, without its sign.
pub(crate) struct Amount {
    pub is_loss: bool,
    pub fixed: u16,
    /// What is added to that, in terms of stats.
    pub formula: Option<String>,
    /// A roll below this number adds as many 256ths.
    pub spread: u8,
}

/// The registers that describe an action, and what else the script has said of it.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Action {
    /// The registers that have been written.
    pub(super) registers: BTreeMap<u8, Value>,
    /// Whether the others are unknown, as they are to a defence script. Otherwise they hold 0.
    pub(super) is_partial: bool,
    /// `None` where the player or the battle chooses.
    pub aim: Option<Targets>,
    /// Each ring that strengthens it, with the factor in 64ths.
    pub boosts: Vec<(u16, u8)>,
}

impl Action {
    /// An action that has only its aim so far.
    pub fn aimed_at(aim: Option<Targets>) -> Self {
        Self { aim, ..Self::default() }
    }

    /// What the game sets up before it runs a spell's script.
    pub fn of_spell(aim: Option<Targets>) -> Self {
        Self { registers: BTreeMap::from([(RULES, Value::Known(rules::OF_SPELL))]), aim, ..Self::default() }
    }

    /// What a monster with no script does.
    pub(super) fn plain_attack() -> Self {
        let registers = BTreeMap::from([(KIND, Value::Known(kind::ATTACK))]);
        Self { registers, aim: Some(Targets::Foe), ..Self::default() }.finished()
    }

    pub(super) fn get(&self, register: u8) -> Value {
        match self.registers.get(&register) {
            Some(value) => value.clone(),
            None if self.is_partial => Value::open("the attack", None),
            None => Value::Known(0),
        }
    }

    pub(super) fn set(&mut self, register: u8, value: Value) {
        self.registers.insert(register, value);
    }

    fn number(&self, register: u8) -> i16 {
        self.get(register).known().unwrap_or(0)
    }

    /// What `weapon_attack` does, which the game also runs for a plain `attack`.
    pub(super) fn use_weapon(&mut self) {
        if self.get(HP_CHANGE) == Value::Known(0) {
            self.set(HP_CHANGE, Value::own_stat("attack").negated());
        }
        self.set(OF_HP.spread, Value::Known(WEAPON_SPREAD));
    }

    /// The action as the game carries it out.
    pub(super) fn finished(mut self) -> Self {
        if self.is_weapon_attack() {
            self.use_weapon();
        }
        self
    }

    /// Whether it is a blow with a weapon or with bare hands, and no skill.
    pub fn is_weapon_attack(&self) -> bool {
        self.number(KIND) & 0x0F == kind::ATTACK
    }

    pub fn kind(&self) -> ActionKind {
        let (Some(kind), Some(subject)) = (self.get(KIND).known(), self.get(SUBJECT).known()) else {
            return ActionKind::Other;
        };
        // Every handler in the game's list, of which the module `kind` names those that an instruction chooses.
        match kind & 0x1F {
            0 | 16 | 26 | 31 => ActionKind::Nothing,
            1 | 5 | 10 | 17 | 21 => ActionKind::Strike,
            2 | 9 | 18 | 25 => ActionKind::Spell(subject as u16),
            3 | 19 => ActionKind::Item(subject as u16),
            4 | 20 => ActionKind::Defend,
            6 | 22 => ActionKind::Flee,
            7 | 23 => ActionKind::Call(subject as u16),
            12 | 14 | 28 | 30 => ActionKind::Wait,
            _ => ActionKind::Other,
        }
    }

    /// Its row of `attack_names`.
    pub fn name(&self) -> Option<u16> {
        Some(self.number(NAME) as u16).filter(|&id| id != 0)
    }

    /// What decides which action this is, if the script does not.
    pub(super) fn undecided_by(&self) -> Option<&str> {
        [KIND, SUBJECT, NAME].iter().find_map(|register| self.registers.get(register)?.source())
    }

    /// Whether the battle decides some of what it does, in a way that no formula says.
    pub fn varies(&self) -> bool {
        let is_amount = |register: u8| (0..CHANGEABLE_STATS).any(|stat| of_stat(stat).amount == register);
        let is_told = |(&register, value): (&u8, &Value)| match value {
            Value::Known(_) => true,
            Value::Open(_) => is_amount(register) && value.has_formula(),
        };
        !self.registers.iter().all(is_told)
    }

    pub fn elements(&self) -> u16 {
        self.number(ELEMENTS) as u16
    }

    pub fn is_magic(&self) -> bool {
        self.number(RULES) & rules::MAGIC != 0
    }

    pub fn is_shared(&self) -> bool {
        self.number(RULES) & rules::SHARED != 0
    }

    pub fn drains(&self) -> bool {
        self.number(RULES) & rules::DRAINS != 0
    }

    /// The percentage of critical hits, and their factor in sixteenths.
    pub fn critical(&self) -> (u8, u8) {
        (self.number(CRITICAL_PERCENT) as u8, self.number(CRITICAL_FACTOR) as u8)
    }

    /// The amount by which it changes each stat that it changes so, by the stat's number.
    pub fn amounts(&self) -> impl Iterator<Item = (usize, Amount)> {
        (0..CHANGEABLE_STATS).filter_map(|stat| {
            let OfStat { amount, spread, .. } = of_stat(stat);
            let value = self.registers.get(&amount).filter(|value| value.has_formula() && value.known() != Some(0))?;
            let (fixed, formula) = value.parts();
            let (formula, spread) = (formula.map(str::to_owned), self.number(spread) as u8);
            Some((stat.into(), Amount { is_loss: value.is_negative(), fixed, formula, spread }))
        })
    }

    /// The percentage by which it changes each stat. The game ignores one for HP, MP or their maxima.
    pub fn percentages(&self) -> impl Iterator<Item = (usize, i8)> {
        let all = (4..CHANGEABLE_STATS).map(|stat| (stat.into(), self.number(of_stat(stat).percent) as i8));
        all.filter(|&(_, percent)| percent != 0)
    }

    /// For each status by its number, the percentage that inflicts it and the one that cures it.
    pub fn statuses(&self) -> [[u8; 2]; 8] {
        std::array::from_fn(|status| [inflicting, curing].map(|register| self.number(register(status as u8)) as u8))
    }
}
