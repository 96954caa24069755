//! Running a defence script against a made-up attack, to see what it does to it.
//!
//! Whatever the script reads besides the attack (a stat, a random number) is unknown, and a branch on
//! something unknown is followed both ways. An outcome is stated only if every way agrees.

use std::collections::BTreeSet;

use super::Script;
use super::action::Action;
use super::interpreter::{Interpreter, Stop};
use super::opcodes::Op;
use super::operand::{AILMENTS, STATUSES, element_names, register_in};
use super::register::{self, ELEMENTS, HP_CHANGE};
use super::run::Run;
use super::value::Value;

/// Divisible by the small numbers that scripts divide by, and small enough to be multiplied.
const STRENGTH: i16 = 1200;
const MOST_STEPS: usize = 2000;
const MOST_MIXTURES: usize = 16;

/// A kind of attack that a script may treat specially.
#[derive(Debug, Clone)]
pub(crate) struct Attack {
    pub name: String,
    elements: u16,
    /// The register that holds the attack's strength, and the value that it starts with.
    measured: (u8, i16),
}

impl Attack {
    /// Damage with no element and with each named one, then each ailment, then healing.
    pub fn usual() -> Vec<Self> {
        let other = |name: &str, register| Self { name: name.to_owned(), elements: 0, measured: (register, STRENGTH) };
        let damage = [0].into_iter().chain((0..14).map(|bit| 1 << bit)).map(Self::damage);
        let ailments = (0..).zip(&STATUSES[..AILMENTS]).map(|(status, name)| other(name, register::inflicting(status)));
        damage.chain(ailments).chain([other("healing", HP_CHANGE)]).collect()
    }

    /// The mixtures of elements that `script` looks for. They are all that hurts some of the hacks' bosses.
    pub fn mixtures_in(script: &Script) -> Vec<Self> {
        let tests = script.instructions().filter(|test| matches!(test.op, Op::JumpIfEqual | Op::JumpIfUnequal));
        let values = tests.filter(|test| test.values[0] == u16::from(ELEMENTS)).map(|test| test.values[1]);
        let mixtures: BTreeSet<u16> =
            values.filter(|&bits| bits.count_ones() > 1 && register_in(bits).is_none()).collect();
        mixtures.into_iter().take(MOST_MIXTURES).map(Self::damage).collect()
    }

    fn damage(elements: u16) -> Self {
        Self { name: element_names(elements), elements, measured: (HP_CHANGE, -STRENGTH) }
    }
}

/// What a script makes of an attack.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    /// Its strength is multiplied by this.
    Factor(f64),
    /// It depends on more than the attack.
    Varies,
}

impl Interpreter<'_> {
    /// What a defence `script` makes of `attack`.
    pub fn probe(&self, script: &Script, attack: &Attack) -> Result<Outcome, String> {
        let (measured, strength) = attack.measured;
        let mut run = Run::new(script.entry, Action { is_partial: true, ..Action::default() });
        run.set(ELEMENTS, Value::Known(attack.elements as i16));
        run.set(HP_CHANGE, Value::Known(0));
        run.set(measured, Value::Known(strength));
        let (mut ways, mut steps_left, mut agreed) = (vec![run], MOST_STEPS, None);
        while let Some(mut run) = ways.pop() {
            let result = match self.advance(script, &mut run, &mut steps_left)? {
                Stop::Ended | Stop::Applied => run.get(measured).known(),
                Stop::Cancelled => Some(0),
                Stop::Reflected | Stop::OutOfSteps => None,
                Stop::Forked(fork) => {
                    ways.extend(fork.usual_ways());
                    continue;
                }
            };
            if result.is_none_or(|result| *agreed.get_or_insert(result) != result) {
                return Ok(Outcome::Varies);
            }
        }
        // Adding zero turns -0.0 into 0.0.
        Ok(agreed.map_or(Outcome::Varies, |result| Outcome::Factor(f64::from(result) / f64::from(strength) + 0.0)))
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::{RECORD, holding};
    use super::*;

    const END: u8 = Op::End as u8;
    const CALL: u8 = Op::Call as u8;

    fn outcome(code: &[u8], attack: &str) -> Result<Outcome, String> {
        let cartridge = holding(code);
        Interpreter::new(&cartridge, [RECORD]).probe(
            &Script::read(&cartridge, RECORD, 0)?,
            Attack::usual().iter().find(|known| known.name == attack).unwrap(),
        )
    }

    #[test]
    fn a_branch_on_the_element_is_decided() {
        let triples_fire = [0x07, ELEMENTS, 2, 0, 10, 0, 0x0F, HP_CHANGE, 3, 0, END];
        assert_eq!(outcome(&triples_fire, "fire"), Ok(Outcome::Factor(3.0)));
        assert_eq!(outcome(&triples_fire, "ice"), Ok(Outcome::Factor(1.0)));
    }

    #[test]
    fn a_mixture_that_the_script_tests_for_is_probed_too() {
        let cartridge = holding(&[0x06, ELEMENTS, 0x02, 0x10, 10, 0, 0x0C, HP_CHANGE, 0, 0, END]);
        let script = Script::read(&cartridge, RECORD, 0).unwrap();
        let [mixture] = &Attack::mixtures_in(&script)[..] else { panic!() };
        let outcome = Interpreter::new(&cartridge, []).probe(&script, mixture);
        assert_eq!((mixture.name.as_str(), outcome), ("fire+earth", Ok(Outcome::Factor(1.0))));
    }

    #[test]
    fn a_random_branch_varies_only_what_it_touches() {
        let sometimes_halves = [0x05, 128, 8, 0, 0x10, HP_CHANGE, 2, 0, END];
        assert_eq!(outcome(&sometimes_halves, "fire"), Ok(Outcome::Varies));
        assert_eq!(outcome(&sometimes_halves, "sleep"), Ok(Outcome::Factor(1.0)));
    }

    #[test]
    fn a_subroutine_that_is_missing_or_calls_itself_is_an_error() {
        assert!(outcome(&[CALL, 0, 0, END], "fire").unwrap_err().contains("call each other for ever"));
        assert!(outcome(&[CALL, 1, 0, END], "fire").unwrap_err().contains("subroutine 1"));
    }
}
