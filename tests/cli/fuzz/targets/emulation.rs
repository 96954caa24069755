//! Calling the cartridge's own code.

use std::ops::Range;
use std::sync::LazyLock;

use romdelve::games::lufia2::cave::{Cave, Engine, Generator, Visit};
use serde_json::{Value, json};

use super::damage::{choices, damaged};
use super::demo::{DEMO, reopen, used_in};
use super::{Target, accepted};

/// Where the demo's routine that seeds the generator starts.
const SEEDING: usize = 0x200;

/// Either runs the input as a routine, or damages the cave's code and tables and generates a floor.
pub const EMULATION: Target = Target {
    name: "emulation",
    samples: || vec![vec![0, 150, 1], vec![2, 7, 60], [&[1, 0, 0], &DEMO.image()[SEEDING..][..0x6A]].concat()],
    run: |input| {
        static CAVE: LazyLock<Vec<Range<usize>>> = LazyLock::new(|| used_in(&[0, 2, 3, 0x14, 0x16]));
        let ([choice, seed, floor], rest) = choices(input);
        if choice & 1 == 1 {
            return run_as_routine(rest);
        }
        let Some(game) = reopen(damaged(DEMO.image(), &CAVE, rest)) else { return false };
        let (emulated, fastest) = (Cave::new(&game).with_engine(Engine::Emulated), Cave::new(&game));
        let Some(generator) = accepted(emulated.seed(seed)) else { return false };
        let visit = Visit::new(floor % 99 + 1);
        let [emulated, fastest] = [emulated, fastest].map(|cave| results(&cave, &generator, &visit, choice));
        for (emulated, fastest) in emulated.iter().zip(&fastest) {
            assert!(emulated.is_none() || fastest.is_none() || emulated == fastest, "{emulated:?} is not {fastest:?}");
        }
        emulated.iter().all(Option::is_some)
    },
};

fn run_as_routine(code: &[u8]) -> bool {
    let mut image = DEMO.image().to_vec();
    image[SEEDING..].iter_mut().zip(code).for_each(|(old, new)| *old = *new);
    reopen(image).is_some_and(|game| accepted(Cave::new(&game).with_engine(Engine::Emulated).seed(0)).is_some())
}

/// A pick, a line-up and a floor, with nothing in them that names the engine.
fn results(cave: &Cave, generator: &Generator, visit: &Visit, choice: u8) -> [Option<Value>; 3] {
    let picks = accepted(cave.pick(&mut generator.clone(), visit.floor, 2));
    let lineup = accepted(cave.lineup(&mut generator.clone(), choice / 8, usize::from(choice / 2 % 4) + 1));
    let floor = accepted(cave.floor(&mut generator.clone(), visit));
    if let Some(floor) = floor.as_ref().filter(|_| choice < 16) {
        accepted(cave.picture(floor));
        accepted(cave.odds(visit));
    }
    [
        picks.map(|picks| json!(picks.picks)),
        lineup.map(|lineup| json!([json!(lineup.enemies), lineup.draws])),
        floor.map(|floor| json!([json!(floor.enemies), json!(floor.chests), json!(floor.detail()), floor.text_map()])),
    ]
}
