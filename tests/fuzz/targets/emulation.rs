//! Calling the cartridge's own code.

use std::ops::Range;
use std::sync::LazyLock;

use romdelve::games::lufia2::cave::{Cave, Engine, Visit};
use serde_json::{Value, json};

use super::damage::{choices, damaged, overwritten};
use super::demo::{DEMO, changed, used_in};
use super::{Target, accepted};

/// The demo's routine that seeds the generator.
const SEEDING: Range<usize> = 0x200..0x26A;

/// What an input's first byte can choose. A run does one of them, since each is worth a search of its own.
#[derive(Clone, Copy)]
enum Job {
    Routine,
    Pick,
    Lineup,
    Floor,
    Picture,
    Odds,
}

const JOBS: [Job; 6] = [Job::Routine, Job::Pick, Job::Lineup, Job::Floor, Job::Picture, Job::Odds];

/// Either runs the input as a routine, or damages the cave's code and tables and asks both engines for a result.
pub const EMULATION: Target = Target {
    name: "emulation",
    samples: || {
        let routine = [&[Job::Routine as u8, 0, 0], &DEMO.image()[SEEDING]].concat();
        JOBS[1..].iter().map(|&job| vec![job as u8, 150, 61]).chain([routine]).collect()
    },
    run: |input| {
        static CAVE: LazyLock<Vec<Range<usize>>> = LazyLock::new(|| used_in(&[0, 2, 3, 0x14, 0x16]));
        let ([job, seed, number], rest) = choices(input);
        let job = JOBS[usize::from(job) % JOBS.len()];
        let game = changed(match job {
            Job::Routine => overwritten(DEMO.image(), SEEDING.start, rest),
            _ => damaged(DEMO.image(), &CAVE, rest),
        });
        let cave = Cave::new(&game);
        let fastest = result(&cave, job, seed, number);
        if matches!(job, Job::Pick | Job::Lineup | Job::Floor) {
            let emulated = result(&cave.with_engine(Engine::Emulated), job, seed, number);
            assert!(emulated.is_none() || fastest.is_none() || emulated == fastest, "{emulated:?} is not {fastest:?}");
        }
        fastest.is_some()
    },
};

/// What `cave` makes of a job, with nothing in it that names the engine.
fn result(cave: &Cave, job: Job, seed: u8, number: u8) -> Option<Value> {
    let mut generator = accepted(cave.seed(seed))?;
    let visit = Visit::new(number % 99 + 1);
    let found = match job {
        Job::Routine => Value::Null,
        Job::Pick => json!(accepted(cave.pick(&mut generator, visit.floor, 2))?.picks),
        Job::Lineup => {
            let lineup = accepted(cave.lineup(&mut generator, number / 8, usize::from(number % 4) + 1))?;
            json!([json!(lineup.enemies), lineup.draws])
        }
        Job::Floor => {
            let floor = accepted(cave.floor(&mut generator, &visit))?;
            json!([json!(floor.enemies), json!(floor.chests), json!(floor.detail()), floor.text_map()])
        }
        Job::Picture => accepted(cave.picture(&accepted(cave.floor(&mut generator, &visit))?))?.width().into(),
        Job::Odds => accepted(cave.odds(&visit))?.floor.into(),
    };
    Some(json!([found, generator.table().as_slice(), generator.index()]))
}
