//! The specs hold together, leave out no byte that a rule's routines touch, and let no changed byte pass.

mod scenes;

use std::collections::BTreeSet;
use std::ops::Range;

use rayon::prelude::*;

use super::*;
use crate::games::lufia2::lookup::Lookup;
use crate::games::lufia2::records::AttackName;
use crate::games::lufia2::test_images;
use crate::snes::fingerprint::CodeRange;
use crate::snes::{Address, Offset};
use crate::table::Record;

/// Where each rule's values are: a table and the words of its warning, or a part of a map's page.
const SHOWN: [(Derivation, &str, &str); 20] = [
    (Derivation::Stats, "monsters", "the stats in `effective` are null"),
    (Derivation::DropChance, "monsters", "`effective.drop_chance` is null"),
    (Derivation::Levels, "character_levels", ""),
    (Derivation::Moves, "monster_attacks", ""),
    (Derivation::MoveChances, "monster_attacks", "`attacks`, `most_actions` and `per_turn` are null"),
    (Derivation::Weaknesses, "monster_weaknesses", ""),
    (Derivation::Effects, "spell_effects", ""),
    (Derivation::Effects, "item_effects", ""),
    (Derivation::Effects, "ip_attack_effects", ""),
    (Derivation::Zones, "world_zones", ""),
    (Derivation::Sea, "sea_encounters", ""),
    (Derivation::FieldMonsters, "field_monsters", ""),
    (Derivation::Exits, "maps", "`exits` is null"),
    (Derivation::ChestSpots, "chests", "`x` and `y` are null"),
    (Derivation::Locks, "locked_doors", ""),
    (Derivation::Gifts, "gifts", ""),
    (Derivation::Shops, "shops", "`maps` is null"),
    (Derivation::SetBattles, "boss_formations", "`maps` is null"),
    (Derivation::Inns, "inns", ""),
    (Derivation::Lessons, "lessons", ""),
];

/// The tables that the real routines read, each with a size that holds it in every known image.
const TABLES: [(&str, usize); 18] = [
    ("monsters", 0x6000),
    ("items", 0x2B74),
    ("script_subroutines", 0x50F),
    ("attack_names", 255 * 2),
    ("spells", 0x5A5),
    ("ip_attacks", 0xF00),
    ("ip_effects", 0x86C),
    ("character_growth", 7 * 112),
    ("characters", 7 * 14),
    ("experience_seeds", 7 * 2),
    ("map_formations", 0x4E7),
    ("world_zones", 18 * 10),
    ("boss_formations", 39 * 2),
    ("sea_encounters", 15),
    ("world_maps", 2 * 18),
    ("shops", 256 * 2),
    ("chests", 0x500),
    ("map_headers", 242 * 3),
];
/// Other data: the maps' directory and scripts, the list of story items, and the packed resources.
const OTHER_DATA: [(u32, u32); 3] = [(0x87_8000, 0x8E_AA00), (0x97_FDA0, 0x97_FE20), (0xA7_8000, 0xCF_8000)];

fn offset(address: Address) -> usize {
    address.offset().unwrap().0
}

fn derivations() -> Vec<Derivation> {
    SPECS.usa.rules.keys().copied().collect()
}

/// The bytes that are hashed to prove `derivation` for `game`.
fn hashed(game: &Lufia2, derivation: Derivation) -> BTreeSet<Offset> {
    let spec = SPECS.of(game.layout);
    let mut routines = spec.rules[&derivation].clone();
    if derivation == Derivation::MoveChances {
        routines.extend_from_slice(&spec.rules[&Derivation::Moves]);
    }
    let code = routines.iter().flat_map(|routine| spec.version_in(game, routine).expect(routine).code);
    code.flat_map(|CodeRange(first, end)| offset(first)..offset(end)).map(Offset).collect()
}

/// The bytes of a real image that the rules read as the game does.
fn data(game: &Lufia2) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    for (table, size) in TABLES {
        let start = offset(game.locate(table).unwrap());
        ranges.push(start..start + size);
    }
    for (slot, row) in AttackName::slots(game).unwrap().iter().zip(game.attack_names().unwrap()) {
        // An icon, the name with any padding, and its end. To show it, the game copies a fixed number of bytes.
        const COPIED: usize = 38;
        let start = offset(slot.address);
        let size = game.image()[start + 1..].iter().position(|&byte| byte == 0).unwrap();
        assert!(size >= row.name.len());
        ranges.push(start..start + COPIED.max(size + 2));
    }
    for map in 0..game.map_count() {
        let [low, high, bank] = game.map_entry("map_headers", map as u16, map).unwrap();
        let header = Address::new(bank, u16::from_le_bytes([low, high]));
        // The game copies one byte more than the header has.
        ranges.push(offset(header)..offset(header) + usize::from(game.cartridge.read::<u16>(header).unwrap()) + 1);
    }
    let place = |long| offset(Address::from_long(long));
    ranges.extend(OTHER_DATA.map(|(first, end)| place(first)..place(end)));
    ranges
}

/// What the scene of `derivation` runs, or reads as a constant.
fn traced(game: &Lufia2, derivation: Derivation) -> BTreeSet<Offset> {
    let (mut touched, data) = (scenes::play(game, derivation), data(game));
    touched.retain(|byte| !data.iter().any(|range| range.contains(&byte.0)));
    touched
}

/// Whether everything that shows `derivation` is an error, or says what it lacks.
fn is_left_out_and_named(game: &Lufia2, derivation: Derivation) -> bool {
    let tables = game.tables();
    let is_left_out = |&(_, name, warning): &(Derivation, &str, &str)| match tables.iter().find(|it| it.name() == name)
    {
        Some(table) => {
            table.warnings().iter().any(|it| !warning.is_empty() && it.starts_with(warning)) || table.rows().is_err()
        }
        None => {
            let page = Lookup::without_floors(game).show("map:3");
            page.map_or(true, |page| page.left_out.iter().any(|part| part.part() == name))
        }
    };
    SHOWN.iter().filter(|shown| shown.0 == derivation).all(is_left_out)
}

fn with_changed_byte(game: &Lufia2, Offset(at): Offset) -> Lufia2 {
    let mut image = game.image().to_vec();
    image[at] ^= 1 << (at % 8);
    game.with_unverified_image(image)
}

#[test]
fn every_rule_has_routines_that_hold_their_operands() {
    assert!(BTreeSet::from_iter(SHOWN.map(|shown| shown.0)).iter().eq(SPECS.usa.rules.keys()));
    for spec in [&*SPECS.usa, &*SPECS.demo] {
        assert!(spec.rules.keys().eq(SPECS.usa.rules.keys()));
        assert!(BTreeSet::from_iter(spec.rules.values().flatten()).into_iter().eq(spec.routines.keys()));
        let code: Vec<CodeRange> = spec.routines.values().flat_map(|it| it.versions()).flat_map(|it| it.code).collect();
        assert!(code.iter().all(|&CodeRange(first, end)| first.bank() == end.bank() && first < end));
        let pointers = spec.pointers.values().flatten().map(|it| Operand { at: it.at, size: it.size });
        for Operand { at, size } in pointers.chain(spec.values.iter().copied()) {
            let holders: Vec<_> = code.iter().filter(|range| range.contains(at)).collect();
            assert!(!holders.is_empty() && holders.iter().all(|it| offset(at) + size <= offset(it.1)), "{at}");
        }
    }
}

#[test]
fn on_the_demo_a_changed_byte_leaves_out_just_the_values_that_rest_on_it() {
    let (demo, spec) = (Lufia2::demo().unwrap(), &*SPECS.demo);
    let mut operands: Vec<(Address, usize)> = spec.values.iter().map(|it| (it.at, it.size)).collect();
    operands.extend(spec.pointers.values().flatten().map(|it| (it.at, it.size)));
    let is_operand =
        |byte: &Offset| operands.iter().any(|&(at, size)| (offset(at)..offset(at) + size).contains(&byte.0));
    let code: BTreeMap<_, _> = derivations().into_iter().map(|it| (it, hashed(&demo, it))).collect();
    for (&derivation, bytes) in &code {
        assert!(!is_left_out_and_named(&demo, derivation), "{derivation:?}");
        for byte in bytes.iter().filter(|byte| !is_operand(byte)) {
            let hack = with_changed_byte(&demo, *byte);
            assert!(is_left_out_and_named(&hack, derivation), "{derivation:?}: {byte}");
            for (other, bytes) in &code {
                assert!(bytes.contains(byte) || hack.prove(*other).is_ok(), "{other:?}: {byte}");
            }
        }
    }
}

#[test]
#[ignore = "needs lufia2.sfc, the six hacks and two Archipelago seeds"]
fn real_routines_agree_with_the_rules_and_touch_only_what_is_hashed_or_read_by_them() {
    let seeds = ["default", "changed"].map(|seed| test_images::open(&format!("archipelago/{seed}")));
    // A turn's scene rolls, so it belongs to the chances, which are proved on top of the moves.
    let derivations = Vec::from_iter(derivations().into_iter().filter(|&it| it != Derivation::Moves));
    let mut missed = Vec::new();
    for game in test_images::retail_and_hacks().chain(seeds) {
        let missed_by = |&derivation: &Derivation| {
            let bytes = &traced(&game, derivation) - &hashed(&game, derivation);
            let addresses = Vec::from_iter(bytes.iter().map(|byte| byte.address().unwrap().to_string()));
            (!bytes.is_empty())
                .then(|| format!("{:?}, {derivation:?}: {}", game.verification().name, addresses.join(" ")))
        };
        missed.par_extend(derivations.par_iter().filter_map(missed_by));
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}

#[test]
#[ignore = "needs lufia2.sfc; takes minutes"]
fn after_a_change_to_any_byte_that_a_real_routine_touches_its_values_follow_the_game_or_are_left_out() {
    let retail = test_images::retail();
    for derivation in derivations().into_iter().filter(|&it| it != Derivation::Moves) {
        assert!(!is_left_out_and_named(&retail, derivation), "{derivation:?}");
        let bytes = Vec::from_iter(traced(&retail, derivation));
        let is_still_stated = |byte: &&Offset| {
            let hack = with_changed_byte(&retail, **byte);
            let is_stated = !is_left_out_and_named(&hack, derivation);
            if is_stated {
                println!("{derivation:?} is still stated after a change at {}", byte.address().unwrap());
                // Only an operand that the rule reads may change, and then the scene compares the values again.
                assert!(hashed(&hack, derivation).contains(byte));
                if [Derivation::MoveChances, Derivation::Weaknesses, Derivation::Effects].contains(&derivation) {
                    // Those scenes compare nothing, so the byte must be one by which romdelve finds a table too.
                    let has_moved = |table: &String| hack.locate(table).ok() != retail.locate(table).ok();
                    assert!(SPECS.usa.pointers.keys().any(has_moved));
                } else {
                    scenes::play(&hack, derivation);
                }
            }
            is_stated
        };
        let stated = bytes.par_iter().filter(is_still_stated).count();
        println!("{derivation:?}: {} bytes changed, and the values followed {stated}", bytes.len());
    }
}
