use std::io::{BufRead, BufReader};
use std::process::Stdio;

use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::cave::{Cave, ChestKind, Visit};
use serde_json::json;

use super::byte;
use crate::support::{Sandbox, column};

const BLUE: &str = "cave search --demo --floor 3 --has blue";

/// The skips from 0 to 149, across two refills, at which generating the floor shows a blue chest.
fn blue_skips(seed: u8, frame: u8) -> Vec<u64> {
    let game = Lufia2::demo().unwrap();
    let (cave, mut visit) = (Cave::new(&game), Visit::new(3));
    visit.frame = frame;
    let has_blue = |&skip: &u64| {
        let mut generator = cave.seed(seed).unwrap();
        cave.draw(&mut generator, skip as usize).unwrap();
        cave.floor(&mut generator, &visit).unwrap().chests.iter().any(|chest| chest.kind == ChestKind::Blue)
    };
    let skips: Vec<u64> = (0..150).filter(has_blue).collect();
    assert!(!skips.is_empty());
    skips
}

#[test]
fn a_search_finds_exactly_the_floors_that_have_it_on_any_number_of_threads() {
    let (sandbox, skips) = (Sandbox::new(), blue_skips(150, 0));
    let one = sandbox.json(&format!("{BLUE} --skips 0-149 --threads 1"));
    assert_eq!([column(&one["hits"], "skip"), one["searched"].clone()], [json!(skips), json!(150)]);
    assert_eq!(one, sandbox.json(&format!("{BLUE} --skips 0-149 --threads 3")));

    let limited = sandbox.json(&format!("{BLUE} --skips 0-99999999999 --limit 2"));
    assert_eq!(
        [column(&limited["hits"], "skip"), limited["searched"].clone()],
        [json!(skips[..2]), json!(skips[1] + 1)]
    );

    let stats = sandbox.json("cave stats --demo --floor 3 --skips 0-149");
    assert_eq!([&stats["counts"][1]["what"], &stats["counts"][1]["count"]], [&json!("blue"), &json!(skips.len())]);
    assert!(stats["note"].as_str().unwrap().contains("correlated"));
}

#[test]
fn fewest_gives_each_seeds_first_hit() {
    let firsts = [blue_skips(3, 4)[0], blue_skips(9, 4)[0]];
    let found = Sandbox::new().json(&format!("{BLUE} --seeds 9,3 --frames 4 --skips 0-99999999999 --fewest"));
    assert_eq!([column(&found["hits"], "seed"), column(&found["hits"], "skip")], [json!([3, 9]), json!(firsts)]);
    assert_eq!(found["searched"], firsts[0] + firsts[1] + 2);
}

#[test]
fn every_hit_after_a_load_replays_from_its_own_seed_skip_and_frame() {
    let sandbox = Sandbox::new();
    let found = sandbox.json(&format!("{BLUE} formation:1 --seeds after-load --skips 5 --frames 0,31"));
    assert_eq!([&found["searched"], &found["seeds"]], [224, 112]);
    let hits = found["hits"].as_array().unwrap();
    assert!(hits.is_sorted_by_key(|hit| (byte(&hit["seed"]), byte(&hit["frame"]))));
    for hit in hits {
        assert_eq!([&hit["skip"], &hit["burn"]], [2049, 5]);
        let replay = format!("cave floor --demo --floor 3 --seed {} --skip 2049 --frame {}", hit["seed"], hit["frame"]);
        let floor = sandbox.json(&replay);
        assert!(["start", "enemies", "chests"].iter().all(|key| floor[key] == hit[key]), "{hit}");
        assert!(column(&floor["enemies"], "formation").as_array().unwrap().contains(&json!(1)));
    }
}

#[test]
fn finding_nothing_exits_1_with_a_whole_document() {
    let line = "cave search --demo --floor 3 --skips 0-9 --has providence";
    let found = Sandbox::new().run(&format!("{line} --format json")).json(1);
    assert_eq!([&found["hits"], &found["searched"]], [&json!([]), &json!(10)]);
    let yaml: serde_json::Value =
        serde_yaml::from_str(&Sandbox::new().run(&format!("{line} --format yaml")).stdout).unwrap();
    assert_eq!(yaml, found);
}

#[test]
fn an_interrupted_search_leaves_the_old_file_and_no_other() {
    let sandbox = Sandbox::with("hits.json", "old");
    let line = format!("{BLUE} --skips 0-99999999999 --threads 1 --format json -o hits.json");
    let mut child = sandbox.command().args(line.split(' ')).spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert!(child.try_wait().unwrap().is_none());
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!((sandbox.read("hits.json"), sandbox.path("").read_dir().unwrap().count()), (b"old".to_vec(), 1));
    sandbox.succeeds(&format!("{BLUE} --skips 0-149 --format json -o hits.json"));
    assert!(serde_json::from_slice::<serde_json::Value>(&sandbox.read("hits.json")).unwrap()["hits"].is_array());
}

#[test]
fn csv_comes_hit_by_hit_from_a_search_that_would_run_for_days() {
    let skips = blue_skips(150, 0);
    let sandbox = Sandbox::new();
    let line = format!("{BLUE} --skips 0-99999999999 --threads 1 --format csv");
    let mut child = sandbox.command().args(line.split(' ')).stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let lines: Vec<String> = lines.take(3).map(Result::unwrap).collect();
    assert!(lines[0].starts_with("seed,skip,frame,"), "{lines:?}");
    assert!(lines[1..].iter().zip(skips).all(|(line, skip)| line.starts_with(&format!("150,{skip},0,"))), "{lines:?}");
    assert!(child.wait().unwrap().success(), "the closed pipe ends it");

    sandbox.succeeds(&format!("{BLUE} --skips 0-149 --format csv -o hits.csv"));
    assert_eq!(sandbox.run(&format!("{BLUE} --skips 0-149 --format csv")).stdout.as_bytes(), sandbox.read("hits.csv"));
}
