//! `diff`, as data and as release notes.

use serde_json::{Value, json};

use crate::specimens::elf::Build;
use crate::specimens::slashem::{self, Variant};
use crate::support::{Sandbox, demo_offset, demo_with, real_input};

// Offsets within a monster's record.
const HP: usize = 17;
const AGILITY: usize = 25;
const DROP: usize = 34;

fn hack(changes: &[(usize, &[u8])]) -> Sandbox {
    Sandbox::with("hack.sfc", demo_with(changes))
}

fn changes(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.run(&format!("diff {arguments} --allow-modified --format json")).json(1)["changes"].take()
}

#[test]
fn a_changed_field_is_given_with_its_row_and_both_values() {
    let sandbox = hack(&[(demo_offset("Dusk Moth") + HP, &[0xF4, 1])]);
    let change =
        |old, new| json!([{"table": "monsters", "id": 1, "name": "Dusk Moth", "field": "hp", "old": old, "new": new}]);
    sandbox.write("demo.sfc", demo_with(&[]));
    sandbox.write("hack.ips", ips_to(&sandbox.read("hack.sfc")));
    for arguments in
        ["--demo hack.sfc", "demo.sfc hack.sfc", "--demo --patch hack.ips", "demo.sfc demo.sfc --patch hack.ips"]
    {
        assert_eq!(changes(&sandbox, arguments), change(17, 500), "{arguments}");
    }
    assert_eq!(changes(&sandbox, "hack.sfc demo.sfc"), change(500, 17));
    sandbox.run("diff demo.sfc hack.sfc").refused(&["hack.sfc", "--allow-modified"]);
    assert_eq!(sandbox.run("diff --demo hack.sfc --allow-modified --table items").code, 0);
}

fn ips_to(image: &[u8]) -> Vec<u8> {
    romdelve::snes::Patch::between(&demo_with(&[]), image, romdelve::snes::PatchFormat::Ips).unwrap().into_bytes()
}

#[test]
fn equal_tables_exit_0_and_other_bytes_are_mentioned() {
    assert_eq!(Sandbox::new().json("diff --demo")["changes"], json!([]));
    let run = hack(&[(0x40000, &[1, 2, 3])]).run("diff --demo hack.sfc --allow-modified");
    assert!(run.code == 0 && run.stdout.contains("differ in 3 bytes elsewhere"), "{run:?}");
}

#[test]
fn a_rename_is_one_change_however_many_rows_refer_to_it() {
    let found = changes(&hack(&[(demo_offset("Dew Slime"), b"Wet")]), "--demo hack.sfc");
    let renamed = json!({"table": "monsters", "id": 0, "name": "Wet Slime", "field": "name", "old": "Dew Slime", "new": "Wet Slime"});
    assert_eq!(found, json!([renamed]));
}

#[test]
fn the_notes_read_as_phrases_with_the_values_in_play() {
    let slime = demo_offset("Dew Slime");
    let sandbox = hack(&[(slime + AGILITY, &[9]), (slime + DROP, &[1, 200]), (demo_offset("Dusk Moth"), b"DUSK")]);
    let notes = sandbox.run("diff --demo hack.sfc --allow-modified").stdout;
    for line in [
        "  monsters: 1 changed, 1 with only letter case or offsets changed\n",
        "  Dew Slime (0): agility 3 → 9 (in play 6 → 18); drop rate 40 → 100; drop chance 10% → 25%\n",
    ] {
        assert!(notes.contains(line), "{notes}");
    }
}

#[test]
fn swapped_names_are_pointed_out_and_a_long_list_is_summed_up() {
    let edits = "tables: {monsters: [{id: 0, name: Dusk Moth}, {id: 1, name: Gnat}], characters: [{id: 0, mp: 200}]}";
    let notes = Sandbox::with("edits.yaml", edits).run("diff --demo --edits edits.yaml").stdout;
    for line in [
        "  Dusk Moth (0): renamed from Dew Slime (#1 had this name)\n",
        "  Gnat (1): renamed from Dusk Moth\n",
        "  Rowan (0): 99 values in levels, ending with mp ",
    ] {
        assert!(notes.contains(line), "{notes}");
    }
}

#[test]
fn an_unreadable_table_is_listed_and_the_others_are_compared() {
    let sandbox = hack(&[(demo_offset("Dusk Moth"), &[1]), (0xA595C, &[9])]);
    let run = sandbox.run("diff --demo hack.sfc --allow-modified --table monsters,cave_formations --format json");
    let diff = run.json(1);
    assert_eq!((&diff["unreadable"][0]["table"], &diff["unreadable"][0]["side"]), (&json!("monsters"), &json!("new")));
    assert_eq!(diff["changes"][0]["new"], 9);
    assert!(run.stderr.contains("hack.sfc: monsters is not compared"), "{run:?}");
    assert_eq!(sandbox.run("diff --demo hack.sfc --allow-modified --table monsters").code, 1);
}

#[test]
#[ignore = "needs the retail image and its hacks"]
fn the_hacks_differ_from_the_retail_image_as_their_bytes_say() {
    let monster_changes = |hack: &str, id: u16| {
        let files = [real_input("lufia2.sfc"), real_input(hack)].map(|path| path.into_os_string());
        let arguments = ["diff", "--table", "monsters", "--format", "json"].map(Into::into);
        let diff = Sandbox::new().run_args(arguments.into_iter().chain(files)).json(1);
        let of_monster = diff["changes"].as_array().unwrap().iter().filter(|change| change["id"] == id);
        of_monster.map(|change| json!([change["field"], change["old"], change["new"]])).collect::<Vec<_>>()
    };
    assert!(monster_changes("hacks/kureji.sfc", 163).contains(&json!(["hp", 2780, 5000])));
    assert!(monster_changes("hacks/kureji.sfc", 223).contains(&json!(["name", "Master", "Tank"])));
    assert!(monster_changes("hacks/fixxxer.sfc", 181).contains(&json!(["palette", 0, 1])));
    let [added] = &monster_changes("hacks/spekkio.sfc", 239)[..] else { panic!("a new row is one change") };
    assert_eq!([&added[0], &added[1], &added[2]["name"]], [&Value::Null, &Value::Null, &json!("Bile Jelly")]);
}

#[test]
fn a_name_can_neither_forge_a_line_of_the_notes_nor_command_the_terminal() {
    let sandbox = Sandbox::with("game", slashem::executable(Variant::Slashem, Build::X86_64));
    let table = sandbox.run("extract game").stdout;
    sandbox.write("edited", table.replacen("name: giant ant", r#"name: "ant\e[2J\a\n  forged (9): x""#, 1));
    for line in ["diff game edited --allow-modified", "diff edited game --allow-modified"] {
        let notes = sandbox.run(line).stdout;
        assert!(notes.contains(r"ant\u{1b}[2J\u{7}\n  forged (9): x") && !notes.contains("\n  forged"), "{notes}");
    }
}

#[test]
fn bytes_that_differ_outside_the_tables_do_not_change_the_exit_status() {
    let sandbox = Sandbox::with("hack.sfc", demo_with(&[(0x7FD4, b"!")]));
    let diff = sandbox.run("diff --demo hack.sfc --allow-modified --format json").json(0);
    assert_eq!((&diff["differing_bytes"], &diff["changes"]), (&json!(1), &json!([])));
}

#[test]
fn a_derived_value_that_one_side_leaves_out_is_named_and_is_no_change() {
    // The first byte of what stands in for the demo's roll for a drop.
    let sandbox = Sandbox::with_hack(&[(0x8078, &[0xEA])]);
    let run = sandbox.run("diff --demo hack.sfc --allow-modified --table monsters --format json");
    assert_eq!(run.json(0)["changes"], json!([]));
    assert!(
        run.stderr.contains("hack.sfc: monsters is compared only in part: `effective.drop_chance` is null"),
        "{run:?}"
    );
}
