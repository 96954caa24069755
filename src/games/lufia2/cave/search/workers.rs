//! Laying out a survey's cases, on several threads.

use super::Survey;
use super::cases::{Case, Chunk, Chunks};
use crate::Result;
use crate::games::lufia2::cave::emulated::Emulator;
use crate::games::lufia2::cave::feature::Wanted;
use crate::games::lufia2::cave::generator::Dice;
use crate::games::lufia2::cave::layout::Layout;
use crate::games::lufia2::cave::rules::{FloorRules, LayoutRules, Neighbours};
use crate::games::lufia2::cave::{Cave, Engine, Floor, Visit};
use crate::threads::Threads;

/// A chunk takes a millisecond or two if all its cases are laid out.
const NATIVE_CHUNK: usize = 1024;
const EMULATED_CHUNK: usize = 4;
/// Enough that a thread seldom waits for the others at the end of a round.
const MOST_CHUNKS_PER_THREAD: usize = 256;

/// What every thread of a survey shares.
pub(super) struct Workers<'a> {
    pub cave: &'a Cave<'a>,
    pub visit: Visit,
    pub frames: Vec<u8>,
    native: Option<FloorRules<'a>>,
    /// Whether an emulated floor's layout is known to be final before its tiles are drawn.
    may_stop_early: bool,
    pub threads: Threads<Emulator<'a>>,
}

/// Is shown a layout, after how many skips into its chunk it comes, and its frame.
type Look<'l> = &'l mut dyn FnMut(&Layout, u64, u8) -> Result<()>;

impl<'a> Workers<'a> {
    pub fn open(cave: &'a Cave<'a>, visit: &Visit, survey: &Survey) -> Result<Self> {
        cave.check_visit(visit)?;
        survey.check()?;
        Ok(Self {
            cave,
            visit: visit.clone(),
            frames: if survey.frames.is_empty() { vec![visit.frame] } else { survey.frames.clone() },
            native: cave.native(|| cave.floor_rules(visit))?,
            may_stop_early: cave.require_orderly(visit.floor).is_ok(),
            threads: Threads::new(survey.threads)?,
        })
    }

    pub fn engine(&self) -> Engine {
        Engine::of(&self.native)
    }

    /// The survey's chunks, and how many to take in each round.
    pub fn chunks(&self, survey: &Survey) -> (Chunks, Pace) {
        let skips = match self.native {
            // A later frame is the same as a longer skip, so a chunk shares its layouts only if it is long.
            Some(_) => (NATIVE_CHUNK / self.frames.len()).max(128),
            None => (EMULATED_CHUNK / self.frames.len()).max(1),
        };
        let threads = self.threads.count();
        (Chunks::new(survey, skips as u64), Pace::new(threads, threads * MOST_CHUNKS_PER_THREAD))
    }

    /// Shows `look` each layout in `chunk` that fits what is wanted, in order.
    pub fn lay_out(&self, chunk: &Chunk, wanted: &Wanted, look: Look) -> Result<()> {
        match &self.native {
            Some(rules) if !rules.layout.is_fixed() => self.lay_out_together(&rules.layout, chunk, wanted, look),
            _ => self.lay_out_singly(chunk, wanted, look),
        }
    }

    /// The whole floor of a case, with its tiles and line-ups.
    pub fn finish(&self, case: &Case) -> Result<Floor> {
        self.cave.floor(&mut case.generator.clone(), &self.visit_of(case)).map_err(|error| case.blame(error))
    }

    fn lay_out_together(&self, rules: &LayoutRules, chunk: &Chunk, wanted: &Wanted, look: Look) -> Result<()> {
        let mut neighbours = Neighbours::new(rules, &chunk.first.generator, chunk.skips as usize);
        let promising = match wanted.some_content() {
            Some(feature) => neighbours.skips_near(feature),
            None => (0..chunk.skips as usize).collect(),
        };
        for skips in promising {
            for &frame in &self.frames {
                let rolled = neighbours.roll(skips, frame);
                if !wanted.fits_contents(&rolled.contents) {
                    continue;
                }
                let layout = neighbours.layout(&rolled);
                if wanted.fits_layout(layout) {
                    look(layout, skips as u64, frame)?;
                }
            }
        }
        Ok(())
    }

    fn lay_out_singly(&self, chunk: &Chunk, wanted: &Wanted, look: Look) -> Result<()> {
        for skips in 0..chunk.skips {
            for &frame in &self.frames {
                let layout = self.layout(&chunk.first.later(self.cave, skips, frame)?)?;
                if wanted.fits_layout(&layout) {
                    look(&layout, skips, frame)?;
                }
            }
        }
        Ok(())
    }

    fn layout(&self, case: &Case) -> Result<Layout> {
        if let Some(rules) = &self.native {
            return Ok(rules.layout.layout(&mut Dice::new(&case.generator), case.frame));
        }
        let lay_out =
            |emulator: &mut Emulator| emulator.layout(&case.generator, &self.visit_of(case), self.may_stop_early);
        self.threads.with_tool(|| self.cave.emulator(), lay_out).map_err(|error| case.blame(error))
    }

    fn visit_of(&self, case: &Case) -> Visit {
        Visit { frame: case.frame, ..self.visit.clone() }
    }
}

/// The size of each round of work. It starts small and doubles, so that a search that is cut short
/// has done little in vain, and a long one seldom makes its threads wait.
pub(super) struct Pace {
    next: usize,
    least: usize,
    most: usize,
}

impl Pace {
    pub fn new(least: usize, most: usize) -> Self {
        Self { next: least, least, most }
    }

    pub fn next_round(&mut self) -> usize {
        let size = self.next;
        self.next = self.most.min(2 * size);
        size
    }

    pub fn start_again(&mut self) {
        self.next = self.least;
    }
}
