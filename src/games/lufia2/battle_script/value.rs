//! What is known of a register when a script is followed without a battle.

use std::fmt;

use super::opcodes::Op;

/// A longer formula helps nobody, and a loop would lengthen it for ever.
const LONGEST_FORMULA: usize = 100;

/// A number, or something that only the battle decides.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Value {
    Known(i16),
    Open(Box<Open>),
}

/// A value of the form ±(`fixed` + `formula`).
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Open {
    /// What decides it, such as `its hp`.
    pub source: String,
    pub is_negated: bool,
    pub fixed: i16,
    /// In terms of stats, such as `attack * 3 / 2`; `None` if it cannot be put so.
    pub formula: Option<String>,
}

impl Value {
    pub fn open(source: impl Into<String>, formula: Option<String>) -> Self {
        Self::Open(Box::new(Open { source: source.into(), is_negated: false, fixed: 0, formula }))
    }

    pub fn own_stat(stat: &str) -> Self {
        Self::open(format!("its {stat}"), Some(stat.to_owned()))
    }

    pub fn target_stat(stat: &str) -> Self {
        Self::open(format!("its target's {stat}"), Some(format!("target_{stat}")))
    }

    pub fn known(&self) -> Option<i16> {
        match self {
            Self::Known(number) => Some(*number),
            Self::Open(_) => None,
        }
    }

    pub fn source(&self) -> Option<&str> {
        match self {
            Self::Known(_) => None,
            Self::Open(open) => Some(&open.source),
        }
    }

    /// Stats are taken to be positive.
    pub fn is_negative(&self) -> bool {
        match self {
            Self::Known(number) => *number < 0,
            Self::Open(open) => open.is_negated,
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Known(number) => Self::Known(number.wrapping_neg()),
            Self::Open(open) => Self::Open(Box::new(Open { is_negated: !open.is_negated, ..*open })),
        }
    }

    /// The result of an opcode that takes a register and a value.
    pub fn calculate(self, op: Op, right: Self) -> Self {
        match (self, right) {
            (Self::Known(left), Self::Known(right)) => {
                arithmetic(op, left, right).map_or_else(|| Self::open("a sum that overflows", None), Self::Known)
            }
            (left, right) if op == Op::Add && !left.is_negative() && !right.is_negative() => left.plus(&right),
            (left, right) => {
                let formula = symbol(op).filter(|_| left.has_formula() && right.has_formula());
                let formula = formula.map(|symbol| format!("{} {symbol} {}", left.factor(), right.term()));
                Self::open(left.source().or(right.source()).unwrap_or_default(), formula.filter(is_short))
            }
        }
    }

    /// Its size without its sign: the fixed part, and the formula for the rest.
    pub fn parts(&self) -> (u16, Option<&str>) {
        match self {
            Self::Known(number) => (number.unsigned_abs(), None),
            Self::Open(open) => (open.fixed as u16, open.formula.as_deref()),
        }
    }

    pub fn has_formula(&self) -> bool {
        !matches!(self, Self::Open(open) if open.formula.is_none())
    }

    /// A sum that keeps its fixed part apart, since that is an attack's power.
    fn plus(&self, other: &Self) -> Self {
        let source = self.source().or(other.source()).unwrap_or_default().to_owned();
        let [(fixed, formula), (other_fixed, other_formula)] = [self.parts(), other.parts()];
        let formula = [formula, other_formula].into_iter().flatten().collect::<Vec<_>>().join(" + ");
        match i16::try_from(u32::from(fixed) + u32::from(other_fixed)) {
            Ok(fixed) if self.has_formula() && other.has_formula() && is_short(&formula) => {
                Self::Open(Box::new(Open { source, is_negated: false, fixed, formula: Some(formula) }))
            }
            _ => Self::open(source, None),
        }
    }

    /// Its text for the left of an operator, where only a sum needs brackets.
    fn factor(&self) -> String {
        let text = self.to_string();
        if text.contains(['+', '-']) { format!("({text})") } else { text }
    }

    /// Its text for the right of an operator.
    fn term(&self) -> String {
        let text = self.to_string();
        if text.contains([' ', '-']) { format!("({text})") } else { text }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = match self.parts() {
            (fixed, None) => fixed.to_string(),
            (0, Some(formula)) => formula.to_owned(),
            (fixed, Some(formula)) => format!("{fixed} + {formula}"),
        };
        if self.is_negative() { write!(f, "-({size})") } else { f.write_str(&size) }
    }
}

fn is_short(formula: &impl AsRef<str>) -> bool {
    formula.as_ref().len() <= LONGEST_FORMULA
}

fn symbol(op: Op) -> Option<char> {
    match op {
        Op::Add => Some('+'),
        Op::Subtract => Some('-'),
        Op::Multiply => Some('*'),
        Op::Divide | Op::DivideUnsigned => Some('/'),
        _ => None,
    }
}

fn arithmetic(op: Op, left: i16, right: i16) -> Option<i16> {
    match op {
        Op::Add => left.checked_add(right),
        Op::Subtract => left.checked_sub(right),
        Op::Multiply => left.checked_mul(right),
        Op::Divide => left.checked_div(right),
        Op::DivideUnsigned => (left as u16).checked_div(right as u16).map(|quotient| quotient as i16),
        Op::And => Some(left & right),
        Op::Or => Some(left | right),
        Op::Xor => Some(left ^ right),
        _ => None,
    }
}

/// Whether a comparing jump is taken.
pub(super) fn compare(op: Op, left: i16, right: i16) -> bool {
    match op {
        Op::JumpIfEqual => left == right,
        Op::JumpIfUnequal => left != right,
        Op::JumpIfGreater => left > right,
        Op::JumpIfLess => left < right,
        Op::JumpIfAtLeast => left >= right,
        _ => left <= right,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_keeps_its_fixed_part_and_a_product_gets_brackets() {
        let sum = Value::own_stat("intelligence").calculate(Op::Add, Value::Known(120));
        assert_eq!(sum.parts(), (120, Some("intelligence")));
        let product = sum.calculate(Op::Multiply, Value::Known(3)).calculate(Op::Divide, Value::Known(2));
        assert_eq!(product.parts(), (0, Some("((120 + intelligence) * 3) / 2")));
        assert!(product.negated().is_negative());
    }

    #[test]
    fn what_has_no_formula_gives_none_to_its_results() {
        let counter = Value::open("earlier turns", None);
        assert_eq!(counter.clone().calculate(Op::Add, Value::Known(1)), counter);
        assert!(!Value::own_stat("status").calculate(Op::And, Value::Known(128)).has_formula());
    }
}
