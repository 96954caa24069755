//! One way through a script, and what each instruction that does not jump does to it.

use std::collections::BTreeMap;

use super::Instruction;
use super::action::{Action, SKILL_SPREAD, Targets, kind, rules};
use super::opcodes::Op;
use super::operand::{AIMS, STATS, STATUSES, register_in};
use super::register::*;
use super::value::Value;

/// Where an instruction is: in a subroutine, or else in the script itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub subroutine: Option<u16>,
    pub offset: u16,
}

/// All that is known at one point of a script.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Run {
    pub place: Place,
    /// The game keeps one place to return to, so a call within a subroutine replaces it.
    pub return_to: Option<Place>,
    pub calls_since_return: u8,
    pub action: Action,
    /// Whether [`FAILED`] holds 0 only on the assumption that the last spell or call succeeded.
    pub assumes_success: bool,
    /// The registers outside the action that this run has written.
    others: BTreeMap<u8, Value>,
}

impl Run {
    pub fn new(entry: u16, action: Action) -> Self {
        let place = Place { subroutine: None, offset: entry };
        Self { place, return_to: None, calls_since_return: 0, action, assumes_success: false, others: BTreeMap::new() }
    }

    pub fn get(&self, register: u8) -> Value {
        match self.others.get(&register) {
            Some(value) => value.clone(),
            None if OF_ACTION.contains(&register) => self.action.get(register),
            None if register >= *SCRATCH.start() => Value::open("earlier turns", None),
            None => Value::open("the state of the battle", None),
        }
    }

    pub fn set(&mut self, register: u8, value: Value) {
        match register {
            _ if OF_ACTION.contains(&register) => return self.action.set(register, value),
            TARGETS => self.action.aim = None,
            FAILED => self.assumes_success = false,
            _ => {}
        }
        self.others.insert(register, value);
    }

    /// What an operand of the kind `Value` stands for.
    pub fn value(&self, operand: u16) -> Value {
        register_in(operand).map_or(Value::Known(operand as i16), |register| self.get(register))
    }

    /// Takes the action to be carried out, and leaves a blank one with the same aim.
    pub fn take_action(&mut self) -> Action {
        let aim = self.action.aim;
        if !matches!(aim, Some(Targets::Foe | Targets::AllFoes)) {
            // The fighter's own defence script may run.
            self.others.retain(|register, _| !SCRATCH.contains(register));
        }
        std::mem::replace(&mut self.action, Action::aimed_at(aim)).finished()
    }

    /// Makes every register outside the action unknown, but for the mark of a failure.
    pub fn forget_working(&mut self) {
        self.others.retain(|&register, _| register == FAILED);
    }

    /// Carries out an instruction that neither jumps nor ends anything.
    pub fn carry_out(&mut self, instruction: &Instruction) {
        match self.new_value(instruction) {
            Some(value) => self.set(instruction.values[0] as u8, value),
            None => self.shape_action(instruction),
        }
    }

    /// What an instruction that writes to the register named by its first operand puts there.
    fn new_value(&self, &Instruction { op, values: [first, second, ..], .. }: &Instruction) -> Option<Value> {
        let old = || self.get(first as u8);
        let stat = STATS.get(usize::from(second)).unwrap_or(&"stats");
        let if_known = |change: fn(i16) -> i16| match old() {
            Value::Known(number) => Value::Known(change(number)),
            Value::Open(open) => Value::open(open.source, None),
        };
        Some(match op {
            Op::Set => self.value(second),
            Op::Add | Op::Subtract | Op::Multiply | Op::And | Op::Or | Op::Xor => {
                old().calculate(op, self.value(second))
            }
            Op::Divide | Op::DivideUnsigned => {
                // The console's divider takes only a byte.
                let divisor = self.value(second);
                old().calculate(op, divisor.known().map_or(divisor, |number| Value::Known(number & 0xFF)))
            }
            Op::Negate => old().negated(),
            Op::Absolute => if_known(i16::wrapping_abs),
            Op::Sign => if_known(i16::signum),
            Op::Random => Value::open(old().source().unwrap_or("a roll with many outcomes"), None),
            Op::GetStat if self.action.aim != Some(Targets::User) => Value::target_stat(stat),
            Op::GetStat | Op::GetOwnStat | Op::GetAttackerStat => Value::own_stat(stat),
            Op::CountAllies => Value::open("the number of its allies", None),
            Op::CountFallen => Value::open("the number of fallen foes", None),
            Op::GetTimer | Op::Unexplained12 | Op::Unexplained1C | Op::Unexplained40 => {
                Value::open("the state of the battle", None)
            }
            _ => return None,
        })
    }

    fn shape_action(&mut self, &Instruction { op, values: [first, second, third, _], .. }: &Instruction) {
        let [number, second_number] = [first, second].map(|operand| operand as i16);
        let (is_stat, is_status) = (first < CHANGEABLE_STATS.into(), usize::from(first) < STATUSES.len());
        match op {
            Op::Attack => self.set_numbers(&[(KIND, kind::ATTACK), (SUBJECT, 0)]),
            Op::WeaponAttack => {
                self.set_numbers(&[(KIND, kind::ATTACK), (SUBJECT, 0)]);
                self.action.use_weapon();
            }
            Op::Defend => self.set_numbers(&[(KIND, kind::DEFEND)]),
            Op::Flee => self.set_numbers(&[(KIND, kind::FLEE)]),
            Op::Wait => self.set_numbers(&[(KIND, kind::WAIT)]),
            Op::UseItem => self.set_numbers(&[(KIND, kind::ITEM), (SUBJECT, number)]),
            Op::Cast | Op::CallAlly => {
                let kind = if op == Op::Cast { kind::SPELL } else { kind::CALL };
                self.set_numbers(&[(KIND, kind), (SUBJECT, number), (FAILED, 0)]);
                self.assumes_success = true;
            }
            Op::CastFree | Op::CastFreeNamed => {
                self.set_numbers(&[(KIND, kind::FREE_SPELL), (SUBJECT, number), (FAILED, 0)]);
            }
            Op::CapsuleAttack | Op::Unexplained2E => {
                self.set(KIND, Value::open("an action that is not explained", None))
            }
            Op::ClearAction => self.action = Action::aimed_at(self.action.aim),
            Op::Target => self.aim(first),
            Op::ShowName => self.set_numbers(&[(NAME, number)]),
            Op::AddElements => self.set_numbers(&[(ELEMENTS, number)]),
            Op::CriticalHit => self.set_numbers(&[(CRITICAL_PERCENT, number), (CRITICAL_FACTOR, second_number)]),
            Op::PhysicalDamage => {
                self.set_numbers(&[(KIND, kind::PHYSICAL_SKILL), (ELEMENTS, number)]);
                self.damage(self.value(second), rules::OF_PHYSICAL_SKILL);
            }
            Op::MagicDamage => {
                self.set_numbers(&[(KIND, kind::MAGIC_SKILL), (ELEMENTS, number)]);
                self.damage(with_intelligence(self.value(second)), rules::OF_SPELL);
            }
            Op::SetDamage => self.damage(Value::Known(number), rules::OF_PHYSICAL_SKILL),
            Op::AddIntelligence => match self.get(HP_CHANGE) {
                Value::Known(0) => {}
                loss if loss.is_negative() => self.set(HP_CHANGE, with_intelligence(loss.negated()).negated()),
                gain => self.set(HP_CHANGE, with_intelligence(gain)),
            },
            Op::Restore if is_stat => {
                let OfStat { amount, spread, .. } = of_stat(first as u8);
                self.set(amount, self.value(second));
                self.set_numbers(&[(spread, third as i16)]);
            }
            Op::ChangeStat if is_stat => {
                let OfStat { spread, percent, .. } = of_stat(first as u8);
                self.set_numbers(&[(spread, 0), (percent, second_number)]);
            }
            Op::Inflict if is_status => self.set_numbers(&[(inflicting(first as u8), second_number)]),
            Op::Cure if is_status => self.set_numbers(&[(curing(first as u8), second_number)]),
            Op::BoostWithRing if !self.action.boosts.contains(&(first, second as u8)) => {
                self.action.boosts.push((first, second as u8));
            }
            _ => {}
        }
    }

    fn set_numbers(&mut self, numbers: &[(u8, i16)]) {
        numbers.iter().for_each(|&(register, number)| self.set(register, Value::Known(number)));
    }

    fn damage(&mut self, power: Value, rules: i16) {
        self.set(HP_CHANGE, power.negated());
        self.set_numbers(&[(OF_HP.spread, SKILL_SPREAD), (RULES, rules)]);
    }

    fn aim(&mut self, operand: u16) {
        self.set_numbers(&[(FAILED, 0)]);
        self.others.remove(&TARGETS);
        self.action.aim = match (AIMS.get(usize::from(operand)).copied(), self.action.aim) {
            (Some("unchanged"), aim) => aim,
            (Some("random_foe"), _) => Some(Targets::Foe),
            (Some("random_ally"), _) => Some(Targets::Ally),
            (Some("self"), _) => Some(Targets::User),
            (Some("whole_side" | "whole_side_with_fallen"), Some(Targets::Foe | Targets::AllFoes)) => {
                Some(Targets::AllFoes)
            }
            (Some("whole_side" | "whole_side_with_fallen"), Some(_)) => Some(Targets::AllAllies),
            (Some("random_character"), _) => {
                // It fails once only the capsule monster is standing.
                self.assumes_success = true;
                None
            }
            _ => None,
        };
    }
}

fn with_intelligence(amount: Value) -> Value {
    amount.calculate(Op::Add, Value::own_stat("intelligence"))
}
