//! Battle files, and battles on a damaged cartridge.

use std::ops::Range;
use std::sync::LazyLock;

use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::battle::{Battle, BattleFile, Trials};
use romdelve::games::lufia2::cave::RamDump;

use super::damage::damaged;
use super::demo::{DEMO, changed, used_in};
use super::{Target, accepted};

const SHORT_BATTLE: &[u8] = b"party: [{character: Ivy, level: 9, equipment: [Great scythe], spells: [Hail], ip: 99}]
capsule: {kind: 0, form: 2, level: 3}
items: [Nectar]
foes: {monsters: [Button Cap, 1], rows: 2}
approach: ambush
rng: 0f1e2d3c4b0f1e2d3c4b0f1e2d3c4b0f1e2d3c4b0f1e2d3c4b0f1e2d3c4b0f1e2d3c4b0f1e2d3c4b0f1e2d3c4b0f1e2d3c4b0f1e2d3c4b00
rounds: [null, {order: [0], commands: [{do: ip, what: Harvest, targets: {side: foes, positions: [1]}}]}, flee]";

/// A battle file. What it describes must be fought, and told.
pub const BATTLE_FILE: Target = Target {
    name: "battle_file",
    samples: || vec![SHORT_BATTLE.to_vec()],
    run: |input| {
        accepted(BattleFile::from_bytes(input).and_then(|file| Battle::new(&DEMO, &file))).is_some_and(is_told)
    },
};

/// Changes to the demo's battle code and tables, and the same changes to the RAM of a state at the menu.
pub const BATTLE: Target = Target {
    name: "battle",
    samples: || vec![Vec::new()],
    run: |input| {
        static CODE: LazyLock<Vec<Range<usize>>> = LazyLock::new(|| used_in(&[2, 0x16, 0x17]));
        static RAM: LazyLock<RamDump> = LazyLock::new(|| {
            RamDump::from_bytes(include_bytes!("../../../fixtures/demo/battle.state").to_vec()).unwrap()
        });
        let game: Lufia2 = changed(damaged(DEMO.image(), &CODE, input));
        let from_file = accepted(Battle::new(&game, &BattleFile::from_bytes(SHORT_BATTLE).unwrap()));
        let ram = accepted(RamDump::from_bytes(damaged(
            RAM.bytes(),
            &[0x0A13..0x0B50, 0x0BAD..0x0D29, 0x1395..0x1399],
            input,
        )));
        let from_ram = ram.and_then(|ram| accepted(Battle::from_ram(&DEMO, &ram, &BattleFile::default())));
        [from_file, from_ram].map(|battle| battle.is_some_and(is_fought)) == [true; 2]
    },
};

fn is_told(battle: Battle) -> bool {
    accepted(battle.play(0)).is_some_and(|account| !account.to_string().is_empty())
}

fn is_fought(battle: Battle) -> bool {
    accepted(battle.odds(&Trials::default().with_runs(1).with_threads(1))).is_some_and(|odds| odds.chance <= 1.0)
}
