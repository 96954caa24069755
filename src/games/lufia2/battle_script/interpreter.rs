//! Following a script without a battle. Where it may go more than one way, the caller is given all of them.

use std::cell::OnceCell;

use super::opcodes::Op;
use super::register::FAILED;
use super::run::{Place, Run};
use super::value::{Value, compare};
use super::{Instruction, Script};
use crate::snes::{Address, Cartridge};

const DEEPEST_CALL: u8 = 8;
/// A `random` with more outcomes than this is not followed through each of them.
const WIDEST_ROLL: i16 = 32;

/// Follows scripts, given where the subroutines are.
pub(crate) struct Interpreter<'a> {
    cartridge: &'a Cartridge,
    /// Each is decoded when it is first called.
    subroutines: Vec<(Address, OnceCell<Result<Script, String>>)>,
}

/// Why a run has stopped.
pub(super) enum Stop {
    /// The action is carried out, and the run can go on.
    Applied,
    /// The action is turned back on its user, and the run can go on.
    Reflected,
    Ended,
    Cancelled,
    Forked(Fork),
    OutOfSteps,
}

/// The ways in which a run can go on.
pub(super) enum Fork {
    /// Each has its chance. One with none is taken only if a spell or a call fails, or while a timer runs.
    Roll(Vec<(Run, f64)>),
    /// The thing that is named decides between them.
    Battle(Vec<Run>, String),
}

impl Fork {
    /// The ways that are open when nothing fails and no timer runs.
    pub fn usual_ways(self) -> Vec<Run> {
        match self {
            Self::Roll(ways) => ways.into_iter().filter(|&(_, chance)| chance > 0.0).map(|(run, _)| run).collect(),
            Self::Battle(ways, _) => ways,
        }
    }
}

impl<'a> Interpreter<'a> {
    pub fn new(cartridge: &'a Cartridge, subroutines: impl IntoIterator<Item = Address>) -> Self {
        Self { cartridge, subroutines: subroutines.into_iter().map(|address| (address, OnceCell::new())).collect() }
    }

    /// Takes `run` through `script` until something happens that the caller must deal with.
    pub(super) fn advance(&self, script: &Script, run: &mut Run, steps_left: &mut usize) -> Result<Stop, String> {
        while *steps_left > 0 {
            *steps_left -= 1;
            let routine = run.place.subroutine.map_or(Ok(script), |number| self.subroutine(number))?;
            let instruction = &routine.instructions[&run.place.offset];
            run.place.offset = instruction.offset.wrapping_add(instruction.size);
            if let Some(stop) = step(run, instruction)? {
                return Ok(stop);
            }
        }
        Ok(Stop::OutOfSteps)
    }

    fn subroutine(&self, number: u16) -> Result<&Script, String> {
        let missing = || format!("its script calls subroutine {number}, which does not exist");
        let (address, script) = self.subroutines.get(usize::from(number)).ok_or_else(missing)?;
        script.get_or_init(|| Script::read(self.cartridge, *address, 0)).as_ref().map_err(String::clone)
    }
}

fn step(run: &mut Run, instruction: &Instruction) -> Result<Option<Stop>, String> {
    let [first, ..] = instruction.values;
    match instruction.op {
        _ if let Some(target) = instruction.target() => return Ok(jump(run, instruction, target).map(Stop::Forked)),
        Op::End => return Ok(Some(Stop::Ended)),
        Op::Cancel => return Ok(Some(Stop::Cancelled)),
        Op::Apply => return Ok(Some(Stop::Applied)),
        Op::Reflect => return Ok(Some(Stop::Reflected)),
        Op::Call if run.calls_since_return == DEEPEST_CALL => {
            return Err(format!("its script's subroutines call each other for ever at {}", instruction.address));
        }
        Op::Call => {
            run.calls_since_return += 1;
            run.return_to = Some(std::mem::replace(&mut run.place, Place { subroutine: Some(first), offset: 0 }));
        }
        Op::Return => match run.return_to {
            Some(place) => (run.place, run.calls_since_return) = (place, 0),
            None => return Ok(Some(Stop::Ended)),
        },
        Op::Random if let Some(outcomes @ 1..=WIDEST_ROLL) = run.get(first as u8).known() => {
            return Ok(Some(Stop::Forked(roll(run, first as u8, outcomes))));
        }
        _ => run.carry_out(instruction),
    }
    Ok(None)
}

/// How it is settled whether a jump is taken.
enum Decision {
    Certain(bool),
    Chance(f64),
    /// By the thing in the battle that is named.
    Battle(String),
}

fn jump(run: &mut Run, instruction: &Instruction, target: u16) -> Option<Fork> {
    let both_ways = |run: &Run| {
        let mut jumped = run.clone();
        jumped.place.offset = target;
        [run.clone(), jumped]
    };
    match decide(run, instruction, target) {
        Decision::Certain(false) => None,
        Decision::Certain(true) => {
            run.place.offset = target;
            None
        }
        Decision::Chance(chance) => Some(Fork::Roll(both_ways(run).into_iter().zip([1.0 - chance, chance]).collect())),
        Decision::Battle(source) => Some(Fork::Battle(both_ways(run).into(), source)),
    }
}

fn decide(run: &Run, instruction: &Instruction, target: u16) -> Decision {
    let [first, second, ..] = instruction.values;
    let comparing = |op, left, right| match (left, right) {
        (Value::Known(left), Value::Known(right)) => Decision::Certain(compare(op, left, right)),
        (Value::Open(open), _) | (_, Value::Open(open)) => Decision::Battle(open.source),
    };
    match instruction.op {
        Op::Jump => Decision::Certain(true),
        // The roll is 255 × a random byte ÷ 256, so bytes 0 and 1 both give 0, and it is never 255.
        Op::JumpByChance => match first {
            0 => Decision::Certain(false),
            255 => Decision::Certain(true),
            // A roll that jumps to itself is only made again.
            _ if target == instruction.offset => Decision::Certain(false),
            _ => Decision::Chance(f64::from(first + 1) / 256.0),
        },
        Op::JumpIfFailed if run.assumes_success => Decision::Chance(0.0),
        Op::JumpIfFailed => comparing(Op::JumpIfUnequal, run.get(FAILED), Value::Known(0)),
        Op::JumpUnlessTimer => Decision::Chance(1.0),
        Op::JumpIfLearned => Decision::Battle("what it has learned".into()),
        op => comparing(op, run.get(first as u8), run.value(second)),
    }
}

/// `random` multiplies the register by a random word, and keeps the upper word of that.
fn roll(run: &Run, register: u8, outcomes: i16) -> Fork {
    let words_below = |outcome: i16| (outcome as u32 * 0x1_0000).div_ceil(outcomes as u32);
    let way = |outcome| {
        let mut run = run.clone();
        run.set(register, Value::Known(outcome));
        (run, f64::from(words_below(outcome + 1) - words_below(outcome)) / 65536.0)
    };
    Fork::Roll((0..outcomes).map(way).collect())
}
