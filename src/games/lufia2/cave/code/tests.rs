//! The specs hold together, and leave out no byte that a floor runs or reads.

use std::collections::BTreeSet;
use std::ops::Range;

use super::data::Read;
use super::*;
use crate::games::lufia2::cave::{Cave, Generator, Visit};
use crate::games::lufia2::test_images;
use crate::snes::fingerprint::CodeRange;

/// What the retail code reads to no effect on anything that we report.
const WITHOUT_EFFECT: [(&str, &str); 4] = [
    // Each theme's music, and a word that is only stored.
    ("$83:9F65", "$83:9F71"),
    // Another such word, for the map.
    ("$91:BA95", "$91:BA97"),
    // Each formation's figure on the map, and that figure's size. The test which uses it never matches.
    ("$94:DDF6", "$94:DEB6"),
    ("$CF:8000", "$D0:8000"),
];

fn offset(address: Address) -> usize {
    address.offset().unwrap().0
}

#[test]
fn every_operand_and_entry_of_a_spec_lies_within_its_code() {
    for (id, spec) in [("usa", &*SPECS.usa), ("demo", &*SPECS.demo)] {
        let ranges: Vec<CodeRange> =
            spec.routines.values().flat_map(|it| it.versions()).flat_map(|it| it.code).collect();
        assert!(
            ranges.iter().all(|&CodeRange(first, end)| first.bank() == end.bank() && offset(first) < offset(end)),
            "{id}"
        );
        let Entries { seed, draw, pick, pick_rolled, pick_indexed, lineup, floor, layout_done, .. } = spec.entries;
        let entries = [seed, draw, pick, pick_rolled, pick_indexed, lineup, floor, layout_done];
        let places = (entries.into_iter().chain(spec.entries.unpack).map(|at| (at, 1)))
            .chain(spec.values.values().map(|it| (it.at, it.size)))
            .chain(spec.tunings.iter().map(|it| (it.at, it.size)))
            .chain(spec.pointers.values().flatten().map(|it| (it.at, it.size)));
        for (at, size) in places {
            let holders: Vec<_> = ranges.iter().filter(|range| range.contains(at)).collect();
            assert!(!holders.is_empty() && holders.iter().all(|it| offset(at) + size <= offset(it.1)), "{id}: {at}");
        }
        for version in spec.routines.values().flat_map(|it| it.versions()) {
            assert!(hex::decode(version.md5).is_ok_and(|md5| md5.len() == 16), "{id}: {}", version.md5);
            assert!(version.without.iter().all(|name| spec.values.contains_key(name)), "{id}");
        }
    }
}

/// The entry of a packed resource, which the game reads as two words, and all up to the next resource.
fn resource_bytes(game: &Lufia2, number: u16) -> [Range<usize>; 2] {
    let table = offset(game.locate("resources").unwrap());
    let entries = &game.image()[table..].as_chunks().0[..game.resource_count()];
    let starts: Vec<usize> =
        entries.iter().map(|&[a, b, c]| table + u32::from_le_bytes([a, b, c, 0]) as usize).collect();
    let (entry, start) = (table + 3 * usize::from(number), starts[usize::from(number)]);
    [entry..entry + 3, start..starts.into_iter().filter(|&next| next > start).min().unwrap()]
}

/// The bytes that have been hashed, or read by the rules.
fn accounted_for(code: &Code) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    for (&routine, print) in &code.spec.routines {
        let version = print.versions().find(|version| version.variant == code.variant(routine)).unwrap();
        ranges.extend(version.code.iter().map(|&CodeRange(first, end)| offset(first)..offset(end)));
    }
    for read in code.reads.lock().unwrap().iter() {
        match *read {
            Read::Bytes(at, length) => ranges.push(offset(at)..offset(at) + length),
            Read::Resource(number) => ranges.extend(resource_bytes(code.game, number)),
        }
    }
    ranges
}

/// Records emulated floors, and gives the bytes they touch that neither a hash nor the rules for their odds cover.
fn unaccounted_for(game: &Lufia2, floors: usize, without_effect: &[(&str, &str)]) -> Vec<Address> {
    let cave = Cave::new(game);
    let mut touched = BTreeSet::new();
    let depths = (cave.first_floor()..=cave.final_floor()).rev().cycle();
    for (case, floor) in depths.take(floors).enumerate() {
        let mut generator = Generator::seeded(150);
        generator.skip(10_007 * case as u64);
        let party = (0..=case % 4).map(|member| ((case + member) % 7) as u8).collect();
        let iris_owned = vec![(case % 9) as u8];
        let visit = Visit { party, known_spells: vec![1, 2, 20], iris_owned, ..Visit::new(floor) };
        touched.extend(cave.footprint(&generator, &visit).unwrap());
        if floor != cave.final_floor() {
            assert_eq!(cave.odds(&visit).unwrap().left_out, []);
        }
    }
    let mut known = accounted_for(&cave.code);
    known
        .extend(without_effect.iter().map(|(first, end)| offset(first.parse().unwrap())..offset(end.parse().unwrap())));
    touched.retain(|byte| !known.iter().any(|range| range.contains(&byte.0)));
    touched.into_iter().map(|byte| byte.address().unwrap()).collect()
}

#[test]
fn the_demos_floors_touch_only_what_is_hashed_or_read_by_the_rules() {
    assert_eq!(unaccounted_for(&Lufia2::demo().unwrap(), 12, &[]), []);
}

#[test]
#[ignore = "needs lufia2.sfc, the six hacks and two Archipelago seeds"]
fn real_floors_touch_only_what_is_hashed_or_read_by_the_rules() {
    assert_eq!(unaccounted_for(&test_images::retail(), 1000, &WITHOUT_EFFECT), []);
    for hack in test_images::hacks() {
        assert_eq!(unaccounted_for(&hack, 99, &WITHOUT_EFFECT), [], "{:?}", hack.verification().name);
    }
    // A seed reads its first floor, to know when to forget the last descent.
    let without_effect = [&WITHOUT_EFFECT[..], &[("$D0:8015", "$D0:8016")]].concat();
    for seed in ["default", "changed"] {
        let game = test_images::open(&format!("archipelago/{seed}"));
        assert_eq!(unaccounted_for(&game, 200, &without_effect), [], "{seed}");
    }
}
