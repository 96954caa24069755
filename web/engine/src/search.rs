//! A search, in parts that the page shares out among its workers.

use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::cave::{BatterySave, Cave, Engine, Hit, Origin, RamDump, SavedGame, Survey, Visit};
use romdelve::number;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsError;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::opened::Opened;
use crate::{Result, json, report_progress};

/// The cases in a part, which then takes a second at most.
const NATIVE_PART: u64 = 500_000;
const EMULATED_PART: u64 = 500;
/// More would make the page slow.
const MOST_HITS: usize = 1000;

/// The search's form, as it was typed.
#[derive(Deserialize)]
struct Form {
    depth: String,
    wanted: String,
    start: Start,
    slot: Option<u8>,
    seeds: String,
    skips: String,
    frames: String,
    members: String,
    spells: String,
    limit: String,
    /// Whether only the first hit of each seed is wanted.
    fewest: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Start {
    Seeds,
    Load,
    /// These two are from the `played` file.
    Save,
    State,
}

#[derive(Serialize)]
struct Outline<'a> {
    engine: Engine,
    cases: u64,
    limit: usize,
    cases_per_part: u64,
    hits_per_part: usize,
    obstacles: &'a [String],
    /// Why the state seems to be from another image.
    warning: Option<String>,
}

#[derive(Serialize)]
struct Part {
    hits: Vec<Hit>,
    cases: u64,
}

#[wasm_bindgen]
impl Opened {
    /// Checks a form, and says how large its search is and why it can have no hit.
    #[wasm_bindgen(js_name = outlineSearch)]
    pub fn outline_search(&self, form: &str, played: Option<Vec<u8>>) -> Result<String> {
        let Question { cave, visit, survey, form, warning, .. } = Question::new(self.lufia2()?, form, played)?;
        let (cases, seeds) = (survey.cases(), survey.origins() as u64);
        let limit = field("hits to find", number::parse_grouped(&form.limit))?;
        if !(1..=MOST_HITS).contains(&limit) {
            return Err(JsError::new(&format!("hits to find: give a number from 1 to {MOST_HITS}")));
        }
        let search = cave.search(&visit, survey, &cave.features(&form.wanted)?)?;
        let (cases_per_part, hits_per_part) = match search.engine() {
            _ if form.fewest => (cases / seeds, 1),
            Engine::Native => (NATIVE_PART, limit),
            _ => (EMULATED_PART, limit),
        };
        let (engine, obstacles) = (search.engine(), search.obstacles());
        json(&Outline { engine, cases, limit, cases_per_part, hits_per_part, obstacles, warning })
    }

    /// The first `hits` in one of the search's parts, which have this many `cases`; null past the last.
    #[wasm_bindgen(js_name = searchPart)]
    pub fn search_part(
        &self,
        form: &str,
        played: Option<Vec<u8>>,
        index: u32,
        cases: f64,
        hits: usize,
    ) -> Result<String> {
        let Question { cave, visit, survey, form, .. } = Question::new(self.lufia2()?, form, played)?;
        let Some(part) = survey.part(index.into(), cases as u64) else { return json(&None::<Part>) };
        let cases = part.cases();
        let part = part.with_progress(move |done| report_progress(done as f64, cases as f64));
        let search = cave.search(&visit, part, &cave.features(&form.wanted)?)?.with_limit(hits);
        json(&Part { hits: search.collect::<romdelve::Result<_>>()?, cases })
    }

    /// A hit's floor as a PNG file.
    #[wasm_bindgen(js_name = hitPicture)]
    pub fn hit_picture(
        &self,
        form: &str,
        played: Option<Vec<u8>>,
        seed: Option<u8>,
        skip: f64,
        frame: u8,
    ) -> Result<Vec<u8>> {
        let Question { cave, mut visit, origin, .. } = Question::new(self.lufia2()?, form, played)?;
        let mut generator = cave.generator(&seed.map_or(origin, Origin::Seed))?;
        cave.skip(&mut generator, skip as u64)?;
        visit.frame = frame;
        Ok(cave.picture(&cave.floor(&mut generator, &visit)?)?.to_png()?)
    }
}

/// A form in the library's terms.
struct Question<'a> {
    cave: Cave<'a>,
    visit: Visit,
    survey: Survey<'static>,
    /// Where a hit that has no seed starts.
    origin: Origin,
    warning: Option<String>,
    form: Form,
}

impl<'a> Question<'a> {
    fn new(game: &'a Lufia2, form: &str, played: Option<Vec<u8>>) -> Result<Self> {
        let form: Form = serde_json::from_str(form)?;
        let floor = field("floor", number::parse(&form.depth))?;
        let skips = field("draws to try", number::parse_range(&form.skips))?;
        let cave = Cave::new(game);
        let (mut visit, mut origin, mut warning) = (Visit::new(floor), Origin::default(), None);
        let played = || played.ok_or_else(|| JsError::new("give your save or your state first"));
        let mut survey = match form.start {
            Start::Seeds => Survey::of_seeds(&field("seeds", number::parse_list(&form.seeds))?, skips),
            Start::Load => Survey::after_load(skips),
            Start::Save => {
                let saved = BatterySave::from_bytes(played()?)?.slot(form.slot)?;
                visit = saved.visit(floor);
                Survey::of_seeds(&[saved.seed], skips).with_lead(SavedGame::LOAD_DRAWS)
            }
            Start::State => {
                let ram = RamDump::from_bytes(played()?)?;
                warning = cave.check_state(&ram)?;
                cave.check_unlocked(&ram)?;
                (visit, origin) = (ram.visit(floor)?, Origin::State(ram.generator()?));
                Survey::of_origin(origin.clone(), skips)
            }
        };
        if !form.frames.trim().is_empty() {
            survey = survey.with_frames(&field("frames", number::parse_list(&form.frames))?);
        }
        if !form.members.trim().is_empty() {
            visit.set_party(game, &form.members)?;
        }
        if !form.spells.trim().is_empty() {
            visit.set_known_spells(game, &form.spells)?;
        }
        Ok(Self { cave, visit, survey: survey.with_threads(1), origin, warning, form })
    }
}

/// Names the field of the form in which a mistake lies.
fn field<T>(label: &str, parsed: romdelve::Result<T>) -> Result<T> {
    parsed.map_err(|error| JsError::new(&format!("{label}: {error}")))
}
