//! `report`: the data in the page. .ci/checks/report_browser.py uses the page itself.

use romdelve::games::lufia2::Lufia2;
use serde_json::{Value, json};

use crate::support::{DEMO, Sandbox, demo_offset, demo_with, real_images, real_input};

fn page(sandbox: &Sandbox, arguments: &str) -> String {
    let run = sandbox.run(&format!("report {arguments} -o guide.html"));
    assert_eq!(run.code, 0, "{run:?}");
    String::from_utf8(sandbox.read("guide.html")).unwrap()
}

fn data_in(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn the_page_holds_the_odds_that_the_command_line_gives_and_needs_no_network() {
    let sandbox = Sandbox::new();
    let page = page(&sandbox, "--demo");
    assert!(!page.contains("http:") && !page.contains("https:") && !page.contains("href=\"#changes\""));
    let floor = &data_in(&page)["floors"][29];
    let odds = sandbox.json("cave odds --demo --floor 30 --party-size 3");
    let rows = |part: &str, row: fn(&Value) -> Value| Value::from_iter(odds[part].as_array().unwrap().iter().map(row));
    assert_eq!(floor["monsters"][2], rows("monsters", |row| json!([row["id"], row["chance"]])));
    assert_eq!(floor["chests"], rows("chests", |row| json!([row["kind"], row["id"], row["chance"]])));
    assert_eq!(floor["formations"][2]["chance"], 42.0 / 256.0);
    assert_eq!(data_in(&page)["items"][15]["wearers"][0], "Rowan", "characters go by the image's own names");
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
    assert_eq!(data_in(&romdelve::report::html(&retail, None).unwrap())["floors"][0]["iris"], 5.0 / 256.0);
    for file in real_images() {
        let page = romdelve::report::html(&Lufia2::open(&file).unwrap(), Some(&retail)).unwrap();
        assert!(page.len() < 5_000_000 && !page.contains("id=\"left-out\""), "{file:?}");
    }
}

#[test]
#[ignore = "needs frue.sfc"]
fn a_hack_with_an_unknown_chest_roll_has_no_chest_odds() {
    const IN_EQUIPMENT_ROLL: usize = 0x30_D855;
    let mut image = std::fs::read(real_input("hacks/frue.sfc")).unwrap();
    image[IN_EQUIPMENT_ROLL] = 0;
    let page = page(&Sandbox::with("hack.sfc", image), "hack.sfc --allow-modified");
    assert!(page.contains("<li>chests: ") && data_in(&page)["floors"][0]["chests"].is_null());
}
