//! The cartridge's own routines that a spec names: calling one for its results, and unpacking a field through one.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;
use serde_json::{Map, Value};

use super::game::{Opened, SpecGame};
use super::layout::Layout;
use super::read::{Reach, Reader};
use super::write::bytes_of_size;
use crate::io::input;
use crate::snes::Address;
use crate::snes::machine::{Call, Linkage, Machine, Register, work_ram_index};
use crate::snes::state::{self, Signature, WORK_RAM_SIZE};
use crate::table::finder::unknown;
use crate::table::plain_name;
use crate::{Error, Result};

/// The inputs that unpacking sets, and the output that it reads.
pub(super) const SOURCE: &str = "source";
pub(super) const ID: &str = "id";
pub(super) const DATA: &str = "data";

const MOST_TIMES: usize = 100_000;
/// For all the calls of one `run`, or for all that is unpacked from one image.
const MOST_STEPS: u64 = if cfg!(fuzzing) { 1_000_000 } else { 500_000_000 };
const MOST_OUTPUT: u64 = 64_000_000;
/// Setting up a call takes about as long as this many instructions.
const CALL_COST: u64 = 2_000;

pub(super) struct Routine {
    pub name: String,
    pub at: Address,
    pub linkage: Linkage,
    /// Whether A, and whether X and Y, start as 16 bits.
    pub wide: [bool; 2],
    pub data_bank: Option<u8>,
    pub inputs: Vec<Variable>,
    pub outputs: Vec<Variable>,
}

/// An input or an output.
pub(super) struct Variable {
    pub name: String,
    pub home: Home,
    pub layout: Layout,
    pub default: Option<Vec<u8>>,
}

#[derive(Clone, Copy)]
pub(super) enum Home {
    Register(Register),
    Ram(Address),
}

/// What some calls of a routine gave.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Runs {
    /// Each call's outputs, by name.
    pub runs: Vec<Map<String, Value>>,
}

/// A routine's index, with the `source` and the `id` if it takes them.
type Request = (usize, Option<Address>, Option<u32>);

/// What has been unpacked from one image.
#[derive(Default)]
pub(super) struct Unpacked {
    blobs: Mutex<HashMap<Request, Arc<[u8]>>>,
    budget: Budget,
}

#[derive(Default)]
struct Budget {
    steps: AtomicU64,
    bytes: AtomicU64,
}

impl Budget {
    fn spend(&self, steps: u64, bytes: usize) -> Result<()> {
        let steps = self.steps.fetch_add(steps + CALL_COST, Ordering::Relaxed);
        if steps > MOST_STEPS || self.bytes.fetch_add(bytes as u64, Ordering::Relaxed) > MOST_OUTPUT {
            let limit = format!("{MOST_STEPS} instructions and {MOST_OUTPUT} bytes of results");
            return Err(Error::format(format_args!("the calls together pass the limit of {limit}")));
        }
        Ok(())
    }
}

impl Variable {
    /// The bytes of an input that a person has written as `text`.
    pub fn encode(&self, text: &str) -> Result<Vec<u8>, String> {
        match &self.layout {
            Layout::Number(number) => number.write(Some(number.parse(text)?), &[0; 4]),
            other => bytes_of_size(text, other.size().unwrap_or(0)),
        }
    }
}

/// A machine that is set up for one routine.
struct Caller<'a> {
    game: &'a Opened,
    routine: &'a Routine,
    machine: Machine<'a>,
    /// The inputs that each call gets anew.
    registers: Vec<(Register, u16)>,
}

impl<'a> Caller<'a> {
    /// `given` has the bytes of an input, unless it is to have its default.
    fn new(game: &'a Opened, routine: &'a Routine, ram: &[u8], given: impl Fn(&Variable) -> Option<Vec<u8>>) -> Self {
        let mut caller = Self { game, routine, machine: Machine::new(&game.cartridge, None), registers: Vec::new() };
        caller.machine.set_ram(Address::new(0x7E, 0), ram);
        for input in &routine.inputs {
            let Some(mut bytes) = given(input).or_else(|| input.default.clone()) else { continue };
            match input.home {
                Home::Ram(address) => caller.machine.set_ram(caller.in_ram(address, bytes.len()), &bytes),
                Home::Register(register) => {
                    bytes.resize(2, 0);
                    caller.registers.push((register, u16::from_le_bytes([bytes[0], bytes[1]])));
                }
            }
        }
        caller
    }

    /// Where this release has a variable of `size` bytes.
    fn in_ram(&self, address: Address, size: usize) -> Address {
        let moved = self.game.moved_address(address);
        if moved.is_work_ram() && work_ram_index(moved) + size <= WORK_RAM_SIZE { moved } else { address }
    }

    /// Runs the routine once, and gives the bytes of each output.
    fn call(&mut self, budget: &Budget) -> Result<Vec<Vec<u8>>> {
        let Routine { at, linkage, wide, data_bank, ref outputs, .. } = *self.routine;
        let open_ended = outputs.iter().filter_map(|output| match (output.home, output.layout.size()) {
            (Home::Ram(address), None) => Some(self.in_ram(address, 0)),
            _ => None,
        });
        if let Some(lowest) = open_ended.min_by_key(|&address| work_ram_index(address)) {
            self.machine.watch(lowest, WORK_RAM_SIZE);
        }
        let entry = self.game.moved_address(at);
        self.machine.begin(Call { entry, linkage, data_bank: data_bank.unwrap_or(entry.bank()), a: 0 });
        self.machine.set_widths(wide);
        self.registers.iter().for_each(|&(register, value)| self.machine.set_register(register, value));
        let finished = self.machine.finish_anywhere();
        let results: Vec<Vec<u8>> = outputs.iter().map(|output| self.bytes_of(output)).collect();
        budget.spend(self.machine.steps_taken(), results.iter().map(Vec::len).sum())?;
        finished.map(|()| results)
    }

    fn bytes_of(&self, output: &Variable) -> Vec<u8> {
        match (output.home, output.layout.size()) {
            (Home::Register(register), _) => self.machine.register(register).to_le_bytes().to_vec(),
            (Home::Ram(address), Some(size)) => self.machine.ram(self.in_ram(address, size))[..size].to_vec(),
            (Home::Ram(address), None) => self.machine.written_from(self.in_ram(address, 0)).to_vec(),
        }
    }
}

impl Opened {
    /// What the routine with this index makes of the data at `source`, in the row `id`.
    pub fn unpack(&self, index: usize, source: Address, id: u32) -> Result<Arc<[u8]>> {
        let routine = &self.spec.contents.routines[index];
        let input = |name: &str| routine.inputs.iter().find(|input| input.name == name);
        let key = (index, input(SOURCE).map(|_| source), input(ID).map(|_| id));
        let blobs = || self.unpacked.blobs.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(blob) = blobs().get(&key) {
            return Ok(blob.clone());
        }
        self.unpacked.budget.spend(0, 0)?;
        let id = input(ID).map(|input| input.encode(&id.to_string())).transpose();
        let id = id.map_err(|why| Error::format(format_args!("its routine's `{ID}` is too small: {why}")))?;
        let given = |input: &Variable| match input.name.as_str() {
            SOURCE => Some(source.long().to_le_bytes()[..input.layout.size()?.min(4)].to_vec()),
            ID => id.clone(),
            _ => None,
        };
        let results = Caller::new(self, routine, &[], given).call(&self.unpacked.budget)?;
        let data = routine.outputs.iter().zip(results).find(|(output, _)| output.name == DATA);
        Ok(blobs().entry(key).or_insert(data.map(|(_, bytes)| bytes).unwrap_or_default().into()).clone())
    }
}

impl SpecGame {
    /// Calls the spec's routine `name` a number of `times`, with `inputs` by name and written as in a spec.
    ///
    /// Work RAM starts cleared, or as it is in the save state or RAM dump at `ram`. Inputs in RAM are set once, and RAM
    /// carries over from call to call.
    ///
    /// ```
    /// use romdelve::{Dump, Game, Trust, spec::Spec};
    /// let dump = Dump::read_with_spec("fixtures/spec/pond.sfc", &Spec::read("fixtures/spec/pond.yaml")?)?;
    /// let Game::Spec(game) = dump.open(Trust::KnownOnly)? else { unreachable!() };
    /// assert_eq!(game.run("random", &[("seed", "1")], 2, None)?.runs[1]["value"], 31);
    /// # Ok::<(), romdelve::Error>(())
    /// ```
    pub fn run(&self, name: &str, inputs: &[(&str, &str)], times: usize, ram: Option<&Path>) -> Result<Runs> {
        let routines = &self.0.spec.contents.routines;
        let routine = routines.iter().find(|it| plain_name(&it.name) == plain_name(name)).ok_or_else(|| {
            let candidates = routines.iter().map(|routine| routine.name.clone()).collect();
            Error::Name { kind: "routine".into(), name: name.into(), shared: false, candidates }
        })?;
        if !(1..=MOST_TIMES).contains(&times) {
            return Err(Error::invalid("the number of calls", times, format!("it must be from 1 to {MOST_TIMES}")));
        }
        let given = encode_inputs(routine, inputs)?;
        let any_game = Signature { game: "this game", bytes: &[] };
        let ram = ram.map(|path| state::work_ram(input::read(path, input::BINARY_LIMIT)?, &any_game)).transpose()?;

        let ram = ram.map(|(bytes, _)| bytes).unwrap_or_default();
        let mut caller = Caller::new(&self.0, routine, &ram, |input| given.get(input.name.as_str()).cloned());
        let budget = Budget::default();
        let decoded = |(output, bytes): (&Variable, Vec<u8>)| {
            let found = Reader::new(&self.0, Reach::Text, 0, &[]).value(&output.layout, &bytes, 0);
            let found = found.map_err(|flaw| Error::format(format_args!("output {}: {flaw}", output.name)))?;
            Ok((output.name.clone(), serde_json::to_value(found).map_err(Error::format)?))
        };
        let runs = (0..times).map(|_| routine.outputs.iter().zip(caller.call(&budget)?).map(decoded).collect());
        Ok(Runs { runs: runs.collect::<Result<_>>()? })
    }
}

fn encode_inputs<'r>(routine: &'r Routine, inputs: &[(&str, &str)]) -> Result<HashMap<&'r str, Vec<u8>>> {
    let mut encoded = HashMap::new();
    for &(name, text) in inputs {
        let Some(input) = routine.inputs.iter().find(|input| plain_name(&input.name) == plain_name(name)) else {
            let known: Vec<&str> = routine.inputs.iter().map(|input| input.name.as_str()).collect();
            let problem =
                if known.is_empty() { "the routine has no inputs".into() } else { unknown("input", name, &known) };
            return Err(Error::invalid("input", name, problem));
        };
        let bytes = input.encode(text).map_err(|why| Error::invalid("input", name, why))?;
        if encoded.insert(input.name.as_str(), bytes).is_some() {
            return Err(Error::invalid("input", name, "it is given twice; keep one"));
        }
    }
    Ok(encoded)
}
