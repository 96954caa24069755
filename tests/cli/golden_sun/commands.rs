use serde_json::{Value, json};

use super::{VECTORS, cases, open, short_image};
use crate::cli::formats::assert_schemas_are_current;
use crate::specimens::zip;
use crate::support::{Sandbox, changed, list};

const TREES: usize = 0x37464;
const TREE_OFFSETS: usize = 0x38334;

fn image_with(changes: &[(usize, &[u8])]) -> Vec<u8> {
    changed(&short_image(), changes)
}

fn ask(command: &str) -> Value {
    Sandbox::new().json(&format!("golden-sun {command} --demo"))
}

fn party_flags(case: &Value) -> String {
    let joined = |numbers: &Value| list(numbers).iter().map(Value::to_string).collect::<Vec<_>>().join(",");
    let defeated = match case["defeated"].as_str().unwrap() {
        "some" => joined(&VECTORS["defeated_sets"]["some"]),
        word => word.to_owned(),
    };
    let any = if case["any_enemy"] == true { "--any-enemy" } else { "" };
    format!("--party {} --wins {} --defeated {defeated} {any}", joined(&case["party"]), case["wins"])
}

#[test]
fn an_unknown_hash_needs_permission_and_is_found_in_a_zip() {
    let mut image = short_image();
    image.resize(8 << 20, 0);
    let sandbox = Sandbox::with("game.zip", zip(&[("readme.txt", b"hello"), ("game.bin", &image)]));
    let found = sandbox.run("verify game.zip --format json").json(1);
    assert_eq!([&found["game"], &found["status"], &found["reason"]], ["golden-sun", "modified", "unknown-hash"]);
    // From sha1sum and md5sum.
    assert_eq!(
        [&found["sha1"], &found["md5"]],
        ["4079ead887f80c950fce1c624bce9929f77ce1eb", "8f2e2c5ef05b4ce9730f03e71ae92f37"]
    );
    assert_eq!(found["checksum"], json!({"stored": 0x42, "computed": 0x42}));
    let wanted = "5c4695205413df7db52b9a184815a07783999971";
    sandbox.run("golden-sun battle game.zip --formation 1 --seed 1").refused(&[wanted, "--allow-modified"]);
}

#[test]
fn the_schemas_of_golden_sun_are_current() {
    assert_schemas_are_current(&Sandbox::with("game.gba", short_image()), "game.gba --allow-modified", "golden_sun");
}

#[test]
fn other_cartridges_are_named() {
    for (image, reason, words) in [
        (image_with(&[(0xAF, b"D")]), "other-region", "AGSD"),
        (image_with(&[(0xAB, b"BAGF"), (0xBD, &[0x4E])]), "other-game", "Golden_Sun_B"),
        (short_image(), "cut", "cut short"),
    ] {
        let sandbox = Sandbox::with("game.gba", image);
        assert_eq!(sandbox.run("verify game.gba --format json").json(1)["reason"], reason);
        sandbox.run("extract game.gba").refused(&["game.gba", words]);
    }
}

#[test]
fn battle_and_arena_print_the_games_results() {
    for case in cases("build", 122).iter().take(8) {
        let built = ask(&format!("battle --formation {} --seed {}", case["formation"], case["seed"]));
        let enemies = list(&built["enemies"]).iter().map(|unit| json!([unit["id"], unit["name"], unit["level"]]));
        assert_eq!((&enemies.collect::<Value>(), &built["state"]), (&case["enemies"], &case["state"]));
    }
    for case in cases("select", 40).iter().take(12) {
        let built = ask(&format!("arena {} --seed {}", party_flags(case), case["seed"]));
        assert_eq!([&built["formation"], &built["margin"]], [&case["formation"], &case["margin"]], "{case}");
    }
}

#[test]
fn the_pool_gives_each_formation_its_share_of_the_draws() {
    let case = &cases("select", 40)[0];
    let pool = ask(&format!("pool {}", party_flags(case)));
    let formations = list(&pool["formations"]);
    assert_eq!(formations.iter().map(|entry| entry["formation"].clone()).collect::<Value>(), case["pool"]);
    for (index, entry) in formations.iter().enumerate() {
        let draws = (0..1 << 16).filter(|draw| (formations.len() * draw) >> 16 == index).count();
        assert_eq!(entry["chance"], draws as f64 / 65536.0);
    }
    assert_eq!((&pool["target"], &formations[5]["margin"]), (&json!(1), &case["margin"]));
}

#[test]
fn the_smaller_routines_have_commands() {
    let averages = ask("average --defeated none --formation 0-3,13");
    let row = |row: &Value| json!([row["average_level"], row["reason"], row["code"]]);
    let expected = json!([
        [null, "empty", -1],
        [null, "undefeated", -2],
        [null, "empty", -1],
        [null, "no-members", -3],
        [2, null, 2]
    ]);
    assert_eq!(list(&averages["formations"]).iter().map(row).collect::<Value>(), expected);

    let adjusted = ask("adjust --enemy zomomi --levels -3");
    assert_eq!([&adjusted["before"]["level"], &adjusted["after"]["level"], &adjusted["after"]["hp"]], [16, 13, 403]);
    assert_eq!(ask("member --formation -1 --seed 600039262")["enemy"], json!({"id": 14, "name": "Vor"}));

    let letters = ask("letters --steps add:vor,add:14@4,remove:0,add:Vor,claim:14,add:Pin,first:pin");
    assert_eq!(
        list(&letters["steps"]).iter().map(|step| step["code"].clone()).collect::<Value>(),
        json!([9, 0x8001, null, 2, 3, 9, null])
    );
    assert_eq!(letters["steps"][6]["names"], json!(["Vor3", "Pin1", null, null, "Vor2", null]));
}

#[test]
fn each_list_comes_as_csv_from_the_demo_and_from_a_file_alike() {
    let sandbox = Sandbox::with("game.gba", short_image());
    for (command, first_row) in [
        ("battle --formation 1 --seed 1", "14,Vor1,21,525,0,273,84,147,62; 96; 194; 174"),
        ("adjust --enemy Vor --levels 1", "14,Vor,21,525,0,273,84,147,62; 96; 194; 174"),
        ("pool --party 20", "1,21,-1,0.03125,14,Vor,1,2"),
        ("average --formation 2", "2,,empty,-1"),
        ("letters --steps add:Vor@1", "add:Vor@1,9,; Vor; ; ; ; "),
    ] {
        for source in ["--demo", "game.gba --allow-modified"] {
            let run = sandbox.run(&format!("golden-sun {command} {source} --format csv"));
            assert_eq!(run.stdout.lines().nth(1), Some(first_row), "{run:?}");
        }
    }
}

#[test]
fn a_bad_argument_is_named() {
    let sandbox = Sandbox::with("game.gba", short_image());
    for (command, words) in [
        ("member --formation 0 --seed 1", "no members"),
        ("average --formation 380", "0 to 379"),
        ("pool --party 0", "1 to 99"),
        ("pool --party ,", "nobody"),
        ("pool --party 5 --defeated 3", "8 to 172"),
        ("pool --party 5 --defeated Vorr", "Vor (14)"),
        ("letters --steps remove:2", "no enemy is there"),
        ("letters --steps add:14@6", "0 to 5"),
        ("letters --steps add:9,add:9,add:9,add:9,add:9,add:9,add:9", "all six places are taken"),
        ("letters --steps Vor", "add:ENEMY"),
    ] {
        sandbox.run(&format!("golden-sun {command} game.gba --allow-modified")).refused(&[words]);
    }
}

#[test]
fn missing_or_damaged_text_and_tables_are_named() {
    let one_tree_for_all = (TREE_OFFSETS, &[2, 0].repeat(123)[..]);
    for (image, words) in [
        (image_with(&[(0x3842C, &[0; 8])]), "0x00000000 leads outside"),
        (image_with(&[(0x736C8, &[0xFF; 4])]), "leads outside"),
        (image_with(&[(0x3842C, &0x0804_0000_u32.to_le_bytes())]), "tree never ends"),
        (image_with(&[(TREE_OFFSETS, &[0, 0x80])]), "no tree"),
        // A lone leaf, `A`, takes no bits and follows itself for ever.
        (image_with(&[one_tree_for_all, (TREES, &[0x10, 0x04, 0x01])]), "does not end"),
        (image_with(&[(0xC5C38 + 17, &[200])]), "enemy 208"),
        (short_image()[..0xC5C40].to_vec(), "file ends"),
    ] {
        let sandbox = Sandbox::with("game.gba", image);
        let run = sandbox.run("golden-sun battle game.gba --allow-modified --formation 1 --seed 1");
        run.refused(&["error: game.gba: table", words]);
    }
}

#[test]
fn text_is_refused_just_past_its_limits() {
    // One tree for all: a 0 bit is `A`, and a 1 bit ends the message. With lengths of 0, all start at `CODE`.
    const CODE: u32 = 0x5_0000;
    let game = |length: usize| {
        let bank = [CODE, CODE + 0x1000].map(|offset| (0x0800_0000 + offset).to_le_bytes()).concat();
        let (offsets, end) = ([3, 0].repeat(123), (CODE as usize + length / 8, &[1 << (length % 8)][..]));
        open(image_with(&[(TREES, &[0, 0x10, 0x04, 0b110]), (TREE_OFFSETS, &offsets), (0x736C8, &bank), end])).unwrap()
    };
    assert_eq!(game(4096).message(0x200).unwrap(), "A".repeat(4096));
    assert!(game(4097).message(0x200).unwrap_err().to_string().contains("within 4096 characters"));
    assert_eq!(game(255).enemies().unwrap()[0].name, "A".repeat(255));
    assert!(game(256).enemies().unwrap_err().to_string().contains("within 255 characters"));
}
