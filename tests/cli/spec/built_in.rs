//! The built-in specs on the real games. The values are those of their disassemblies, and of LakeSnes for the routines.

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_has, column, list, md5, real_bytes};

fn real(name: &str) -> Sandbox {
    Sandbox::with("game.sfc", real_bytes(name))
}

/// How many bytes a routine's one output has, and their hash.
fn unpacked(sandbox: &Sandbox, call: &str) -> (usize, String) {
    let bytes =
        hex::decode(sandbox.json(&format!("run game.sfc {call}"))["runs"][0]["data"].as_str().unwrap()).unwrap();
    (bytes.len(), md5(&bytes))
}

#[test]
fn each_built_in_spec_can_be_printed_and_has_no_mistake() {
    let sandbox = Sandbox::with("game.sfc", super::IMAGE);
    let keys = sandbox.succeeds("spec").stdout;
    assert_eq!(keys.lines().count(), 3);
    for key in keys.lines() {
        sandbox.write("game.yaml", sandbox.succeeds(&format!("spec {key}")).stdout);
        assert_eq!(sandbox.run("verify game.sfc --spec game.yaml").code, 1, "{key}");
    }
}

#[test]
#[ignore = "needs super-metroid.sfc"]
fn super_metroid() {
    let sandbox = real("super-metroid.sfc");
    let tables = sandbox.tables("game.sfc");
    assert_eq!(list(&tables["enemies"]).len(), 164);
    assert_has(&tables["enemies"][1], json!({"name": "STOKE", "health": 20, "damage": 40}));
    let drops: Vec<&Value> = tables["enemies"][0]["drops"].as_object().unwrap().values().collect();
    assert_eq!(drops, [20, 10, 85, 130, 5, 5]);
    assert_has(&tables["beams"][0], json!({"name": "Power", "damage": 20, "charged_damage": 60}));
    let runs = &sandbox.json("run game.sfc random --set seed=$61 --times 6")["runs"];
    assert_eq!(column(runs, "value"), json!([0x02F6, 0x0FDF, 0x506C, 0x932D, 0xE0F2, 0x65CB]));
    assert_eq!(unpacked(&sandbox, "unpack --set source=$C2:AD7C"), (256, "a76da0863856f09fdad57b90ac1b157c".into()));
    assert_eq!(unpacked(&sandbox, "unpack --set source=$BA:C629").0, 18_432);
}

#[test]
#[ignore = "needs smw-RELEASE.sfc"]
fn super_mario_world_in_all_its_releases_and_after_edits() {
    for release in ["usa", "japan", "europe-1.0", "europe-1.1", "arcade"] {
        let sandbox = real(&format!("smw-{release}.sfc"));
        let tables = sandbox.tables("game.sfc");
        assert_eq!(column(&tables["time_limits"], "hundreds"), json!([0, 2, 3, 4]), "{release}");
        assert_eq!(
            column(&sandbox.json("run game.sfc random --times 6")["runs"], "value"),
            json!([5, 147, 124, 128, 93, 24])
        );
        assert_eq!(unpacked(&sandbox, "graphics --set id=0"), (3072, "2bf78f6e298ac345d8dd1a5d7c6dbd77".into()));
        assert_eq!(tables["messages"].is_null(), release == "japan");

        let text = ["Eighteen letters.."; 8].join("\n");
        let messages = if release == "japan" { json!({}) } else { json!({"messages": [{"id": 4, "text": text}]}) };
        sandbox.write("edits.json", json!({"tables": messages}).to_string());
        sandbox.write("time_limits.csv", "id,hundreds\n1,9");
        sandbox.succeeds("patch game.sfc --edits edits.json --edits time_limits.csv -o new.sfc");
        let new = sandbox.json("extract new.sfc --allow-modified");
        assert_eq!(
            (&new["source"]["release"], &new["tables"]["time_limits"][1]["hundreds"]),
            (&json!(release), &json!(9))
        );
        assert!(release == "japan" || new["tables"]["messages"][4]["text"] == text);
    }
}

#[test]
#[ignore = "needs yoshis-island.sfc"]
fn yoshis_island() {
    let sandbox = real("yoshis-island.sfc");
    let tables = sandbox.tables("game.sfc");
    assert_has(&tables["levels"][1], json!({"objects_at": "$4C:E0A2", "sprites_at": "$4C:E976"}));
    assert_has(&tables["entrances"][4], json!({"x": 0x77, "y": 0x6A, "opens": 5}));
    assert_eq!(sandbox.json("peek game.sfc $4C:E0A2")["rows"][0]["offset"], 0xC_E0A2);
}
