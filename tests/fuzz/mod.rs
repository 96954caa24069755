//! Every fuzz target, on its samples and on a fixed series of mutations of them. See docs/testing.md.

mod targets;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

use crate::support::seeded;

/// Where, how many bytes to take out there, and which to put in.
type Splice = (Index, usize, Vec<u8>);

fn splice() -> impl Strategy<Value = Splice> {
    let byte = || prop_oneof![2 => any::<u8>(), 1 => select(&b"\0\x7F\x80\xFF0189-:[]{}&*#\"' \n"[..])];
    let overwrite = prop::collection::vec(byte(), 1..3).prop_map(|bytes| (bytes.len(), bytes));
    let resize = (0..8_usize, prop::collection::vec(byte(), 0..16));
    (any::<Index>(), prop_oneof![3 => overwrite, 1 => resize]).prop_map(|(at, (removed, bytes))| (at, removed, bytes))
}

fn survives(name: &str, cases: u32) {
    let target = targets::named(name);
    let samples = target.accepted_samples();
    let mutations = (select(samples), prop::collection::vec(splice(), 1..5));
    let outcome = TestRunner::new(seeded(cases)).run(&mutations, |(mut input, splices)| {
        for (at, removed, bytes) in splices {
            let at = at.index(input.len() + 1);
            input.splice(at..input.len().min(at + removed), bytes);
        }
        (target.run)(&input);
        Ok(())
    });
    outcome.unwrap();
}

macro_rules! seeded_runs {
    ($($name:ident: $cases:literal,)*) => {
        $(#[test]
        fn $name() {
            survives(stringify!($name), $cases);
        })*

        #[test]
        fn no_target_is_left_out() {
            assert_eq!(targets::ALL.map(|target| target.name), [$(stringify!($name)),*]);
        }
    };
}

seeded_runs! {
    dump: 48,
    zip: 200,
    archives: 300,
    tables: 200,
    pages: 16,
    scripts: 64,
    assembler: 48,
    decompressor: 64,
    events: 48,
    dialogue: 48,
    event_listing: 24,
    maps: 32,
    ips: 1000,
    bps: 1000,
    archipelago: 200,
    edits: 64,
    sheets: 200,
    project: 32,
    tiled: 48,
    workbook: 32,
    sprites: 48,
    spec: 300,
    spec_and_image: 300,
    find: 300,
    characters: 100,
    executables: 200,
    monster_yaml: 100,
    huffman: 24,
    emulation: 64,
    battle_file: 100,
    battle: 24,
    states: 200,
    work_ram: 24,
    battery: 300,
    retroarch: 24,
    usb2snes: 100,
}
