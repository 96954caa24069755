//! `report`: the data in the page. web/tests/ uses the page itself.

use romdelve::games::lufia2::Lufia2;
use serde_json::{Value, json};

use crate::support::{DEMO, Sandbox, demo_offset, demo_with, real_images, real_input};

fn page(sandbox: &Sandbox, arguments: &str) -> String {
    let run = sandbox.run(&format!("report {arguments} -o guide.html"));
    assert_eq!(run.code, 0, "{run:?}");
    sandbox.text("guide.html")
}

fn data_in(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn the_page_holds_the_odds_that_the_command_line_gives_and_needs_no_network() {
    let sandbox = Sandbox::new();
    let page = page(&sandbox, "--demo");
    assert!(page.contains("content=\"default-src 'none';") && page.contains("Permission is hereby granted"));
    assert!(data_in(&page)["comparison"].is_null());
    let floor = &data_in(&page)["floors"][29];
    let odds = sandbox.json("cave odds --demo --floor 30 --party-size 3");
    let rows = |part: &str, row: fn(&Value) -> Value| Value::from_iter(odds[part].as_array().unwrap().iter().map(row));
    assert_eq!(floor["monsters"][2], rows("monsters", |row| json!([row["id"], row["chance"]])));
    assert_eq!(floor["chests"], rows("chests", |row| json!([row["kind"], row["id"], row["chance"]])));
    assert_eq!(floor["formations"][2]["chance"], 42.0 / 256.0);
    assert_eq!(data_in(&page)["items"][15]["wearers"][0]["name"], "Rowan", "characters go by the image's own names");
}

#[test]
fn an_entry_has_what_show_gives() {
    let sandbox = Sandbox::new();
    let data = data_in(&page(&sandbox, "--demo"));
    let fernby = data["places"].as_array().unwrap().iter().find(|place| place["name"] == "Fernby").unwrap();
    for (entry, subject, keys) in [
        (&data["monsters"][2], "monster:2", ["moves", "weaknesses", "drop"]),
        (&data["items"][46], "item:46", ["ip_attack", "bonuses", "wearers"]),
        (&data["spells"][0], "spell:0", ["effect", "learners", "mp"]),
        (&fernby["maps"][0], "map:3", ["chests", "shops", "gifts"]),
    ] {
        let shown = sandbox.json(&format!("show --demo {subject}"));
        for key in keys {
            assert!(!shown[key].is_null() && entry[key] == shown[key], "{subject}: {key}");
        }
    }
}

#[test]
fn an_item_has_a_category_in_a_players_word() {
    let sandbox = Sandbox::with("edits.yaml", "tables: {items: [{id: 15, slot: [bit_6]}]}");
    let items = data_in(&page(&sandbox, "--demo --edits edits.yaml"))["items"].take();
    assert_eq!([1, 15, 46].map(|id| &items[id]["category"]), ["usable", "tool", "weapon"]);
    assert!(sandbox.succeeds("show --demo --edits edits.yaml item:15").stdout.contains(" tool"));
}

#[test]
fn changes_are_gathered_by_their_subject_and_what_means_nothing_to_a_player_is_only_marked() {
    let edits = "tables:
      monsters: [{id: 0, agility: 5}, {id: 1, shift_percent: 7}]
      monster_scripts: [{id: 0, defense: [end]}]
      chests: [{id: 0, item: Nectar}]
      actors: [{key: 3/1, x: 4}]
      messages: [{key: 3/talk/80/1, text: Ask Mr_Toad.}]";
    let sandbox = Sandbox::with("edits.yaml", edits);
    sandbox.write("demo.sfc", DEMO);
    let data = data_in(&page(&sandbox, "demo.sfc --edits edits.yaml --against demo.sfc"));
    let changes = data["comparison"]["changes"].as_array().unwrap();
    let told = Value::from_iter(changes.iter().map(|it| json!([it["title"], it["phrases"], it["has_more"]])));
    let expected = json!([
        ["Dew Slime", ["AGL 6 → 10", "−resists: water (half damage)"], false],
        ["Dusk Moth", [], true],
        ["Mossy Hollow", ["chest: item Dew flask → Nectar"], false],
        ["Fernby", [], true],
        ["Fernby", [r#""Hello! Fresh dew today." → "Ask Mr_Toad.""#], false],
    ]);
    assert_eq!(told, expected);
    let moved = |id| data["comparison"]["whereabouts"].as_array().unwrap().iter().find(|it| it["about"]["id"] == id);
    assert!(moved(4).unwrap()["phrases"][0].as_str().unwrap().contains("Mossy Hollow") && moved(46).is_none());
}

#[test]
fn a_name_is_never_markup() {
    let sandbox = Sandbox::with("hack.sfc", demo_with(&[(demo_offset("Dew Slime"), b"</script><q>&")]));
    sandbox.write("demo.sfc", DEMO);
    let page = page(&sandbox, "hack.sfc --allow-modified --against demo.sfc");
    assert_eq!(data_in(&page)["monsters"][0]["name"], "</script><q>&");
    assert!(page.contains("renamed from Dew Slime") && !page.contains("<q>"));
}

#[test]
fn a_damaged_picture_is_left_out_and_a_damaged_table_is_an_error() {
    let slime = demo_offset("Dew Slime");
    let sandbox = Sandbox::with("palette.sfc", demo_with(&[(slime + 16, &[7])]));
    assert!(page(&sandbox, "palette.sfc --allow-modified").contains("the picture of Dew Slime"));
    sandbox.write("name.sfc", demo_with(&[(slime, &[1])]));
    sandbox.run("report name.sfc --allow-modified -o none.html").refused(&["name.sfc", "monsters, row 0"]);
    assert!(!sandbox.path("none.html").exists());
}

#[test]
fn the_other_image_is_verified_and_never_overwritten() {
    let sandbox = Sandbox::with("other.sfc", DEMO);
    sandbox.run("report --demo --against other.sfc -o other.sfc").refused(&["never overwritten"]);
    sandbox.write("other.sfc", demo_with(&[(0x40000, &[1])]));
    sandbox.run("report --demo --against other.sfc -o guide.html").refused(&["other.sfc", "--allow-modified"]);
}

#[test]
#[ignore = "needs the retail image and its hacks"]
fn the_guide_of_each_known_image_is_small_and_whole() {
    let retail = Lufia2::open(real_input("lufia2.sfc")).unwrap();
    let data = data_in(&romdelve::games::lufia2::guide::html(&retail, None).unwrap());
    assert_eq!(data["floors"][0]["iris"], 5.0 / 256.0);
    assert_eq!(
        data["final_floor"],
        json!({"floor": 99, "map": 241, "monsters": [223], "rules": {"leaves_on_turn": 4}})
    );
    assert_eq!([&data["floors"][8]["lost_armor"], &data["floors"][9]["lost_armor"]], [0, 128]);
    for file in real_images() {
        let page = romdelve::games::lufia2::guide::html(&Lufia2::open(&file).unwrap(), Some(&retail)).unwrap();
        assert!(page.len() < 5_000_000 && data_in(&page)["left_out"] == json!([]), "{file:?}");
    }
}

#[test]
#[ignore = "needs frue.sfc"]
fn a_hack_with_an_unknown_chest_roll_has_no_chest_odds() {
    const IN_EQUIPMENT_ROLL: usize = 0x30_D855;
    let mut image = std::fs::read(real_input("hacks/frue.sfc")).unwrap();
    image[IN_EQUIPMENT_ROLL] = 0;
    let page = page(&Sandbox::with("hack.sfc", image), "hack.sfc --allow-modified");
    assert!(page.contains("\"chests: ") && data_in(&page)["floors"][0]["chests"].is_null());
}
