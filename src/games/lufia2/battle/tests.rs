//! The stubs against the code that they stand for. What a user sees is tested in `tests/cli/battle/`.

use std::collections::BTreeSet;
use std::sync::Mutex;

use serde_json::Value;

use super::code::{SPECS, Stub};
use super::fight::Script;
use super::trials::Purpose;
use super::*;
use crate::games::lufia2::test_images;
use crate::snes::trace::Step;
use crate::snes::{Address, Cartridge};

/// The setups of the battles that were recorded on LakeSnes.
fn recorded_setups() -> Vec<BattleFile> {
    let setup = |line: &str| serde_json::from_str::<Value>(line).unwrap()["setup"].to_string();
    let lines = include_str!("../../../../fixtures/vectors/lufia2/battle-rounds.jsonl").lines();
    lines.map(|line| BattleFile::from_bytes(setup(line).as_bytes()).unwrap()).collect()
}

fn stubs(game: &Lufia2) -> impl Iterator<Item = (&'static String, &'static Stub)> + Clone + use<> {
    SPECS.of(game.layout).stubs.iter()
}

fn real_images() -> impl Iterator<Item = Lufia2> {
    test_images::retail_and_hacks()
        .chain(["default", "changed"].map(|seed| test_images::open(&format!("archipelago/{seed}"))))
}

/// Fights each battle with only the stubs that cannot be done without. Gives what ran within the routine of
/// another stub, is no part of that one's fingerprint, and did not also run outside all of them.
fn unaccounted(game: &Lufia2, files: &[BattleFile]) -> BTreeSet<(&'static str, Address)> {
    let optional = Vec::from_iter(stubs(game).filter(|(_, stub)| stub.mode != Mode::Always));
    let (open, inside, outside) = (Mutex::new(Vec::new()), Mutex::new(BTreeSet::new()), Mutex::new(BTreeSet::new()));
    let tracer = |step: &Step| {
        let (mut open, address) = (open.lock().unwrap(), step.address());
        open.retain(|&(_, stack)| step.stack_pointer() <= stack);
        open.extend(
            optional.iter().position(|(_, stub)| stub.at == address).map(|index| (index, step.stack_pointer())),
        );
        match open.last() {
            Some(&(index, _)) => inside.lock().unwrap().insert((index, address)),
            None => outside.lock().unwrap().insert(address),
        };
    };
    let code = Code::of(game, Mode::Always).unwrap();
    for file in files {
        let battle = Battle::new(game, file).unwrap();
        let mut fight = Fight::with_hooks(&code, &battle.catalogue, &[], Some(&tracer));
        battle.setup().unwrap().begin(&mut fight, Random::new(0, Purpose::Measuring, 0), battle.generator.as_ref());
        assert!(fight.finish(Script { rounds: &battle.rounds, is_exact: false, last_round: 2 }, |_, _| ()).is_ok());
        open.lock().unwrap().clear();
    }
    let (inside, outside) = (inside.into_inner().unwrap(), outside.into_inner().unwrap());
    assert!(inside.len() > optional.len());
    let spec = SPECS.of(game.layout);
    let always = stubs(game).filter(|(_, stub)| stub.mode == Mode::Always).map(|(_, stub)| &stub.routine);
    let everywhere = Vec::from_iter(always.chain(spec.needed.values()).flat_map(|routine| routine.versions()));
    let is_known = |&(index, address): &(usize, Address)| {
        let stub = optional[index].1;
        let is_kept = stub.keeps.iter().any(|kept| kept.bank() == address.bank());
        let is_own = stub.routine.versions().any(|version| version.contains(address));
        is_own || is_kept || outside.contains(&address) || everywhere.iter().any(|version| version.contains(address))
    };
    inside.iter().filter(|ran| !is_known(ran)).map(|&(index, address)| (optional[index].0.as_str(), address)).collect()
}

#[test]
fn all_that_the_demos_stubs_leave_out_is_in_their_fingerprints() {
    assert_eq!(unaccounted(&Lufia2::demo().unwrap(), &[BattleFile::demo().unwrap()]), BTreeSet::new());
}

#[test]
#[ignore = "needs lufia2.sfc and the hacks in ROMDELVE_INPUTS"]
fn all_that_the_real_stubs_leave_out_is_in_their_fingerprints() {
    let files = Vec::from_iter(recorded_setups().into_iter().step_by(9));
    assert_eq!(unaccounted(&test_images::retail(), &files), BTreeSet::new());
    assert_eq!(unaccounted(&test_images::open("hacks/fixxxer"), &files[..4]), BTreeSet::new());
}

/// `game` with the byte at `address` changed.
fn with_a_change(game: &Lufia2, address: Address) -> Lufia2 {
    let mut image = game.image().to_vec();
    image[address.offset().unwrap().0] ^= 1;
    Lufia2 { cartridge: Cartridge::new(image), ..game.clone() }
}

fn assert_each_changed_routine_is_run_or_named(game: &Lufia2) {
    for (name, stub) in stubs(game) {
        let last = stub.routine.code.last().unwrap().1;
        match Code::of(&with_a_change(game, Address::from_long(last.long() - 1)), Mode::Fast) {
            Ok(code) => assert!(code.kept.contains(&name.as_str()), "{name}"),
            Err(error) => assert!(stub.mode != Mode::Always || error.to_string().contains(name), "{name}: {error}"),
        }
    }
}

#[test]
fn a_changed_routine_of_the_demo_is_run_or_named() {
    assert_each_changed_routine_is_run_or_named(&Lufia2::demo().unwrap());
}

#[test]
#[ignore = "needs lufia2.sfc in ROMDELVE_INPUTS"]
fn a_changed_routine_of_the_real_game_is_run_or_named_and_running_it_changes_no_battle() {
    let game = test_images::retail();
    assert_each_changed_routine_is_run_or_named(&game);
    let battles = Vec::from_iter(recorded_setups().iter().step_by(43).map(|file| Battle::new(&game, file).unwrap()));
    let trials = Trials::default().with_runs(3);
    for (name, stub) in stubs(&game).filter(|(_, stub)| stub.mode != Mode::Always) {
        let [exact, fast] =
            [Mode::Exact, Mode::Fast].map(|mode| Code::with_all_stubs_but(&game, mode, vec![stub.at]).unwrap());
        for battle in &battles {
            assert_eq!(battle.play_on(&exact, 0).unwrap().rounds, battle.play(0).unwrap().rounds, "{name}");
            assert_eq!(battle.odds_in(&fast, &trials).unwrap().crashes, [], "{name}");
        }
    }
}

#[test]
#[ignore = "needs lufia2.sfc, the hacks and Archipelago's seeds in ROMDELVE_INPUTS"]
fn every_known_image_has_all_its_stubs_and_fights_every_boss_alike_with_and_without_its_picture() {
    let party = "party: [{character: 0, level: 70, spells: [1]}, {character: 1, level: 70}]\n";
    for game in real_images() {
        let label = game.verification().label();
        assert_eq!(Code::of(&game, Mode::Fast).unwrap().kept, [""; 0], "{label}");
        let whole = Code::of(&game, Mode::Always).unwrap();
        for boss in 0..39 {
            let rounds = "[{commands: [{do: spell, what: 1}]}]";
            let file = format!("{party}foes: {{boss: {boss}}}\nrng: '{}00'\nrounds: {rounds}", "5a3c96e17b".repeat(11));
            // Two bosses bring their own party.
            let file = if [16, 17].contains(&boss) { file.replace(rounds, "[{}]") } else { file };
            let battle = Battle::new(&game, &BattleFile::from_bytes(file.as_bytes()).unwrap()).unwrap();
            assert_eq!(
                battle.play(0).unwrap().rounds,
                battle.play_on(&whole, 0).unwrap().rounds,
                "{label}, boss {boss}"
            );
            assert_eq!(battle.odds(&Trials::default().with_runs(4)).unwrap().crashes, [], "{label}, boss {boss}");
        }
    }
}

/// How many standard errors lie between the two modes' shares of the likeliest ending, with about that error.
fn gap_between_the_modes(battle: &Battle, error_wanted: f64) -> f64 {
    let shares = |mode, runs: u64, seed| {
        let odds =
            battle.odds_in(&Code::of(battle.game, mode).unwrap(), &Trials::default().with_runs(runs).with_seed(seed));
        let Shares { won, lost, fled, .. } = odds.unwrap().shares;
        [won, lost, fled]
    };
    let pilot = shares(Mode::Fast, 1000, 0);
    let ending = (0..3).max_by(|&one, &other| pilot[one].total_cmp(&pilot[other])).unwrap();
    assert!(pilot[ending] < 0.995, "this battle always ends alike");
    // Fast battles are cheap, so there are three for each exact one.
    let runs = pilot[ending] * (1.0 - pilot[ending]) * (4.0 / 3.0) / error_wanted.powi(2);
    let (exact, fast) = (shares(Mode::Exact, runs as u64, 1)[ending], shares(Mode::Fast, 3 * runs as u64, 2)[ending]);
    let error = (exact * (1.0 - exact) / runs + fast * (1.0 - fast) / (3.0 * runs)).sqrt();
    println!("exact {exact:.4} in {runs:.0} battles, fast {fast:.4}, error {error:.4}");
    (exact - fast) / error
}

#[test]
fn the_demos_two_modes_differ_in_one_battle_but_not_in_many() {
    let game = Lufia2::demo().unwrap();
    let battle = Battle::new(&game, &BattleFile::demo().unwrap()).unwrap();
    assert_ne!(
        battle.play(0).unwrap().rounds,
        battle.play_on(&Code::of(&game, Mode::Fast).unwrap(), 0).unwrap().rounds
    );
    assert!(gap_between_the_modes(&battle, 0.04).abs() < 3.0);
}

/// With a standard error of 0.0035, a gap of 0.01 shows four times in five.
#[test]
#[ignore = "needs lufia2.sfc in ROMDELVE_INPUTS, and a long time"]
fn fast_battles_end_as_exact_ones_do_on_twenty_setups() {
    // They are short, and can end in more than one way.
    let setups = include_str!("../../../../fixtures/vectors/lufia2/short-battles.jsonl").lines();
    let game = test_images::retail();
    let battle = |setup: &str| Battle::new(&game, &BattleFile::from_bytes(setup.as_bytes()).unwrap()).unwrap();
    let gaps = Vec::from_iter(setups.map(|setup| gap_between_the_modes(&battle(setup), 0.0035)));
    assert_eq!(gaps.len(), 20);
    let chi_squared: f64 = gaps.iter().map(|gap| gap * gap).sum();
    println!("gaps in standard errors: {gaps:.1?}; chi squared: {chi_squared:.1}");
    // Both bounds are passed by chance once in a hundred.
    assert!(gaps.iter().all(|gap| gap.abs() < 3.5) && chi_squared < 37.6);
}
