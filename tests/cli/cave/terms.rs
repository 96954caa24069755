//! What `--has` takes, and what it says of terms that cannot occur.

use serde_json::{Value, json};

use crate::support::{Sandbox, column, list, real_input};

const SEARCH: &str = "cave search --demo --floor 25 --party-size 4 --skips 0-299 --has";

fn monsters(floor: &Value) -> impl Iterator<Item = &Value> {
    list(&floor["enemies"]).iter().flat_map(|enemy| list(&enemy["lineup"]))
}

fn chests_with(floor: &Value, key: &str, value: &Value) -> usize {
    list(&floor["chests"]).iter().filter(|chest| chest[key] == *value).count()
}

/// Every floor in the range, from the library, which makes them one by one.
fn all_floors() -> Vec<Value> {
    use romdelve::games::lufia2::Lufia2;
    use romdelve::games::lufia2::cave::{Cave, Visit};
    let game = Lufia2::demo().unwrap();
    let (cave, mut visit) = (Cave::new(&game), Visit::new(25));
    visit.party = vec![0, 1, 2, 3];
    let floor = |skip| {
        let mut generator = cave.seed(150).unwrap();
        cave.draw(&mut generator, skip).unwrap();
        json!(cave.floor(&mut generator, &visit).unwrap())
    };
    (0..300).map(floor).collect()
}

#[test]
fn each_term_finds_the_floors_that_have_it_as_often_as_it_is_named() {
    let (sandbox, floors) = (Sandbox::new(), all_floors());
    let check = |terms: String, has_it: &dyn Fn(&Value) -> bool| {
        let skips: Vec<usize> = (0..floors.len()).filter(|&skip| has_it(&floors[skip])).collect();
        assert!((1..floors.len()).contains(&skips.len()), "{terms} should tell floors apart");
        let found = sandbox.run_args(SEARCH.split(' ').chain([&terms, "--format", "json"])).json(0);
        assert_eq!(column(&found["hits"], "skip"), json!(skips), "{terms}");
    };
    let model = &floors[40];
    let (monster, formation) = (monsters(model).next().unwrap(), &model["enemies"][0]["formation"]);
    let name = monster["name"].as_str().unwrap().to_uppercase();
    let place = |key: &str| format!("{key}:{}/{}", model[key]["x"], model[key]["y"]);
    let count = |floor: &Value, key: &str| list(&floor[key]).len();

    for times in [1, 4] {
        let terms = vec![format!("monster:{name}"); times].join(",");
        check(terms, &|floor| monsters(floor).filter(|other| *other == monster).count() >= times);
    }
    check(format!("formation:{formation},formation:{formation}"), &|floor| {
        list(&floor["enemies"]).iter().filter(|enemy| enemy["formation"] == *formation).count() >= 2
    });
    let twice = |floor: &Value| {
        list(&floor["chests"])
            .iter()
            .find(|c| c["kind"] == "item" && chests_with(floor, "name", &c["name"]) > 1)
            .cloned()
    };
    let item = floors.iter().find_map(twice).unwrap();
    check(format!("item:{0},item:{0}", item["id"]), &|floor| chests_with(floor, "name", &item["name"]) >= 2);
    check(place("start"), &|floor| floor["start"] == model["start"]);
    check(place("stairs"), &|floor| floor["stairs"] == model["stairs"]);
    check(format!("chests:{},enemies:{}", count(model, "chests"), count(model, "enemies")), &|floor| {
        ["chests", "enemies"].iter().all(|key| count(floor, key) == count(model, key))
    });
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn blue_twice_means_two_blue_chests() {
    let search = format!("cave search {} --floor 1 --skips 0-20000 --has", real_input("lufia2.sfc").display());
    let [once, twice] = ["blue", "blue blue"].map(|terms| Sandbox::new().json(&format!("{search} {terms}")));
    let with_two: Vec<&Value> =
        list(&once["hits"]).iter().filter(|hit| chests_with(hit, "kind", &json!("blue")) >= 2).collect();
    assert!(!with_two.is_empty() && with_two.len() < list(&once["hits"]).len());
    assert_eq!(twice["hits"], json!(with_two));
}

#[test]
fn what_cannot_occur_is_said_at_once() {
    for (options, reason) in [
        ("--floor 1 --has providence", "Providence starts on floor 21"),
        ("--floor 20 --has item:45", "starts on floor 21"),
        ("--floor 30 --has providence --providence-taken", "has been taken"),
        ("--floor 30 --has iris --iris-seen 0-4 --iris-owned 5-8", "all of them"),
        ("--floor 30 --has item:51 --iris-owned 0", "owned"),
        ("--floor 30 --has spell:3 --known-spells 3", "the party knows it"),
        ("--floor 90 --has formation:0", "formation 0 turns up only on"),
        ("--floor 90 --has monster:0", "turns up only on"),
        ("--floor 99 --has blue", "fixed map"),
        ("--floor 30 --has iris providence", "only the first chest"),
        ("--floor 30 --has iris iris", "only the first chest"),
        ("--floor 30 --has healing-tile healing-tile", "only one healing tile"),
        ("--floor 30 --has start:8/69 start:14/69", "only one start"),
        ("--floor 30 --has chests:9", "at most 8 chests"),
        ("--floor 30 --has enemies:21", "at most 20 enemies"),
        ("--floor 30 --has blue blue chests:1", "2 or more chests"),
    ] {
        // No test would outlast these cases, if they were made.
        let run = Sandbox::new().run(&format!("cave search --demo --skips 1-99999999999 {options} --format json"));
        let found = run.json(1);
        assert_eq!([&found["hits"], &found["searched"]], [&json!([]), &json!(99_999_999_999_u64)], "{options}");
        assert!(run.stderr.contains(reason) && found["obstacles"].to_string().contains(reason), "{options}: {run:?}");
    }
}

#[test]
fn one_chest_can_answer_for_a_kind_and_an_item() {
    let found = Sandbox::new().json("cave search --demo --floor 21 --skips 0-99 --has providence item:45 --limit 1");
    assert_eq!(found["hits"][0]["chests"][0]["kind"], "providence");
}

#[test]
fn a_place_with_a_comma_is_met_with_its_right_form() {
    Sandbox::new().run("cave search --demo --floor 1 --has start:8,69").refused(&["X/Y"]);
}

#[test]
fn hits_and_counts_come_as_csv() {
    let sandbox = Sandbox::new();
    let hits = sandbox.json(&format!("{SEARCH} blue"))["hits"].take();
    let csv = sandbox.run(&format!("{SEARCH} blue --format csv")).stdout;
    assert!(csv.starts_with("seed,skip,frame,burn,start.x,"));
    assert_eq!(csv.lines().count(), 1 + list(&hits).len());
    for (line, hit) in csv.lines().skip(1).zip(list(&hits)) {
        assert!(line.starts_with(&format!("150,{0},0,{0},{1},", hit["skip"], hit["start"]["x"])), "{line}");
    }
    let csv = sandbox.run("cave stats --demo --floor 25 --skips 0-299 --format csv").stdout;
    assert!(csv.starts_with("what,name,count,share\n") && csv.contains(&format!("\nblue,,{},", list(&hits).len())));
}
