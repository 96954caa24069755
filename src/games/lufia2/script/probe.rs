//! Running a defence script against a made-up attack, to see what it does to it.
//!
//! Whatever the script reads besides the attack (a stat, a random number) is unknown, and a branch on
//! something unknown is followed both ways. An outcome is stated only if every way agrees.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::instruction::register_in;
use super::opcodes::{APPLY, CALL, CANCEL, END, Operand, REFLECT, RETURN};
use super::{Instruction, Script};
use crate::snes::{Address, Cartridge};

/// The register that holds the attack's element bits.
pub(super) const ELEMENTS: u8 = 0x27;
/// The register that holds what the attack adds to HP: damage is negative.
pub(super) const DAMAGE: u8 = 0x2A;
/// Each status, with the register that holds the attack's chance of inflicting it.
pub(super) const STATUSES: [(&str, u8); 6] =
    [("poison", 0x4E), ("silence", 0x50), ("death", 0x52), ("paralysis", 0x54), ("confusion", 0x56), ("sleep", 0x58)];
const ELEMENT_NAMES: [&str; 16] = [
    "wind",
    "fire",
    "water",
    "soil",
    "light",
    "shadow",
    "anti_hard",
    "anti_flying",
    "anti_dragon",
    "anti_insect",
    "ice",
    "thunder",
    "earth",
    "anti_sea",
    "bit_14",
    "bit_15",
];

/// Divisible by the small numbers that scripts divide by, and small enough to be multiplied.
const STRENGTH: i16 = 1200;
const MOST_STEPS: usize = 2000;
const MOST_MIXTURES: usize = 16;
const DEEPEST_CALL: usize = 8;

/// A kind of attack that a script may treat specially.
#[derive(Debug, Clone)]
pub(in crate::games::lufia2) struct Attack {
    pub name: String,
    elements: u16,
    /// The register that holds the attack's strength, and the value that it starts with.
    measured: (u8, i16),
}

impl Attack {
    /// Damage with no element and with each named one, then each status, then healing.
    pub fn usual() -> Vec<Self> {
        let other = |name: &str, register| Self { name: name.to_owned(), elements: 0, measured: (register, STRENGTH) };
        let damage = [0].into_iter().chain((0..14).map(|bit| 1 << bit)).map(Self::damage);
        damage.chain(STATUSES.map(|(name, register)| other(name, register))).chain([other("healing", DAMAGE)]).collect()
    }

    /// The mixtures of elements that `script` looks for. They are all that hurts some of the hacks' bosses.
    pub fn mixtures_in(script: &Script) -> Vec<Self> {
        let tests = script.instructions().filter(|test| matches!(test.opcode, 0x06 | 0x07));
        let values = tests.filter(|test| test.values[0] == u16::from(ELEMENTS)).map(|test| test.values[1]);
        let mixtures: BTreeSet<u16> =
            values.filter(|&bits| bits.count_ones() > 1 && register_in(bits).is_none()).collect();
        mixtures.into_iter().take(MOST_MIXTURES).map(Self::damage).collect()
    }

    fn damage(elements: u16) -> Self {
        Self { name: element_names(elements), elements, measured: (DAMAGE, -STRENGTH) }
    }
}

/// Element bits as `fire`, `fire+earth` or `neutral`.
pub(super) fn element_names(bits: u16) -> String {
    let names: Vec<&str> =
        (0..).zip(ELEMENT_NAMES).filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, name)| name).collect();
    if bits == 0 { "neutral".to_owned() } else { names.join("+") }
}

/// What a script makes of an attack.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::games::lufia2) enum Outcome {
    /// Its strength is multiplied by this.
    Factor(f64),
    /// It depends on more than the attack.
    Varies,
}

/// Runs scripts, given where the subroutines are.
pub(in crate::games::lufia2) struct Probe<'a> {
    cartridge: &'a Cartridge,
    /// Each is decoded when it is first called.
    subroutines: Vec<(Address, OnceCell<Result<Script, String>>)>,
}

/// One way through a script.
#[derive(Clone)]
struct Path<'a> {
    script: &'a Script,
    offset: u16,
    callers: Vec<(&'a Script, u16)>,
    /// Each register's value, if it is known.
    known: [Option<i16>; 256],
}

impl<'a> Probe<'a> {
    pub fn new(cartridge: &'a Cartridge, subroutines: &[Address]) -> Self {
        Self { cartridge, subroutines: subroutines.iter().map(|&address| (address, OnceCell::new())).collect() }
    }

    pub fn run(&self, script: &Script, attack: &Attack) -> Result<Outcome, String> {
        let (measured, strength) = attack.measured;
        let mut path = Path { script, offset: script.entry, callers: Vec::new(), known: [None; 256] };
        path.set(ELEMENTS, Some(attack.elements as i16));
        path.set(DAMAGE, Some(0));
        path.set(measured, Some(strength));
        let mut other_ways = Vec::new();
        let mut agreed = None;
        for _ in 0..MOST_STEPS {
            let instruction = &path.script.instructions[&path.offset];
            path.offset = instruction.offset.wrapping_add(instruction.size);
            let result = match instruction.opcode {
                END | APPLY => path.get(measured),
                RETURN if path.callers.is_empty() => path.get(measured),
                CANCEL => Some(0),
                REFLECT => None,
                _ => {
                    self.step(&mut path, instruction, &mut other_ways)?;
                    continue;
                }
            };
            let Some(result) = result.filter(|&result| *agreed.get_or_insert(result) == result) else { break };
            let Some(next) = other_ways.pop() else {
                // Adding zero turns -0.0 into 0.0.
                return Ok(Outcome::Factor(f64::from(result) / f64::from(strength) + 0.0));
            };
            path = next;
        }
        Ok(Outcome::Varies)
    }

    fn subroutine(&self, number: u16) -> Result<&Script, String> {
        let missing = || format!("its script calls subroutine {number}, which does not exist");
        let (address, script) = self.subroutines.get(usize::from(number)).ok_or_else(missing)?;
        script.get_or_init(|| Script::read(self.cartridge, *address, 0)).as_ref().map_err(String::clone)
    }

    /// Carries out an instruction that does not end the script. An undecided branch adds to `other_ways`.
    fn step<'s>(
        &'s self,
        path: &mut Path<'s>,
        instruction: &Instruction,
        other_ways: &mut Vec<Path<'s>>,
    ) -> Result<(), String> {
        let [first, second, _] = instruction.values;
        let (left, right) = (path.get(first as u8), path.value(second));
        match (instruction.opcode, instruction.target()) {
            (CALL, _) if path.callers.len() == DEEPEST_CALL => {
                return Err(format!("its script's subroutines call each other for ever at {}", instruction.address));
            }
            (CALL, _) => {
                path.callers.push((path.script, path.offset));
                (path.script, path.offset) = (self.subroutine(first)?, 0);
            }
            (RETURN, _) => (path.script, path.offset) = path.callers.pop().unwrap_or((path.script, path.offset)),
            (_, Some(target)) if instruction.next().is_none() => path.offset = target,
            (opcode, Some(target)) => match compare(opcode, left, right) {
                Some(true) => path.offset = target,
                Some(false) => {}
                None => other_ways.push(Path { offset: target, ..path.clone() }),
            },
            (opcode, None) if may_change_register(instruction) => path.set(first as u8, calculate(opcode, left, right)),
            _ => {}
        }
        Ok(())
    }
}

impl Path<'_> {
    fn get(&self, register: u8) -> Option<i16> {
        self.known[usize::from(register)]
    }

    fn set(&mut self, register: u8, value: Option<i16>) {
        self.known[usize::from(register)] = value;
    }

    fn value(&self, operand: u16) -> Option<i16> {
        register_in(operand).map_or(Some(operand as i16), |register| self.get(register))
    }
}

/// An unexplained opcode's first byte may name a register too.
fn may_change_register(instruction: &Instruction) -> bool {
    match instruction.operands.first() {
        Some(Operand::Register) => instruction.mnemonic != Some("set_stat"),
        Some(Operand::Byte) => instruction.mnemonic.is_none(),
        _ => false,
    }
}

fn compare(opcode: u8, left: Option<i16>, right: Option<i16>) -> Option<bool> {
    let (left, right) = (left?, right?);
    Some(match opcode {
        0x06 => left == right,
        0x07 => left != right,
        0x08 => left > right,
        0x09 => left < right,
        0x0A => left >= right,
        0x0B => left <= right,
        _ => return None,
    })
}

fn calculate(opcode: u8, left: Option<i16>, right: Option<i16>) -> Option<i16> {
    match opcode {
        0x0C => right,
        0x0D => left?.checked_add(right?),
        0x0E => left?.checked_sub(right?),
        0x0F => left?.checked_mul(right?),
        0x10 => left?.checked_div(right?),
        0x16 => Some(left? & right?),
        0x17 => Some(left? | right?),
        0x18 => Some(left? ^ right?),
        0x1A => left?.checked_neg(),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::{RECORD, holding};
    use super::*;

    fn outcome(code: &[u8], attack: &str) -> Result<Outcome, String> {
        let cartridge = holding(code);
        Probe::new(&cartridge, &[RECORD]).run(
            &Script::read(&cartridge, RECORD, 0)?,
            Attack::usual().iter().find(|known| known.name == attack).unwrap(),
        )
    }

    #[test]
    fn a_branch_on_the_element_is_decided() {
        let triples_fire = [0x07, ELEMENTS, 2, 0, 10, 0, 0x0F, DAMAGE, 3, 0, END];
        assert_eq!(outcome(&triples_fire, "fire"), Ok(Outcome::Factor(3.0)));
        assert_eq!(outcome(&triples_fire, "ice"), Ok(Outcome::Factor(1.0)));
    }

    #[test]
    fn a_mixture_that_the_script_tests_for_is_probed_too() {
        let cartridge = holding(&[0x06, ELEMENTS, 0x02, 0x10, 10, 0, 0x0C, DAMAGE, 0, 0, END]);
        let script = Script::read(&cartridge, RECORD, 0).unwrap();
        let [mixture] = &Attack::mixtures_in(&script)[..] else { panic!() };
        let outcome = Probe::new(&cartridge, &[]).run(&script, mixture);
        assert_eq!((mixture.name.as_str(), outcome), ("fire+earth", Ok(Outcome::Factor(1.0))));
    }

    #[test]
    fn a_random_branch_varies_only_what_it_touches() {
        let sometimes_halves = [0x05, 128, 8, 0, 0x10, DAMAGE, 2, 0, END];
        assert_eq!(outcome(&sometimes_halves, "fire"), Ok(Outcome::Varies));
        assert_eq!(outcome(&sometimes_halves, "sleep"), Ok(Outcome::Factor(1.0)));
    }

    #[test]
    fn a_subroutine_that_is_missing_or_calls_itself_is_an_error() {
        assert!(outcome(&[CALL, 0, 0, END], "fire").unwrap_err().contains("call each other for ever"));
        assert!(outcome(&[CALL, 1, 0, END], "fire").unwrap_err().contains("subroutine 1"));
    }
}
