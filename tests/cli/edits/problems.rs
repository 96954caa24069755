//! Edits that are refused: each with its file, table, row and field, all together, and with nothing written.

use crate::support::Sandbox;

#[track_caller]
fn assert_refused(document: impl AsRef<[u8]>, words: &[&str]) {
    let sandbox = Sandbox::with("edits.yaml", document);
    sandbox.run("patch --demo --edits edits.yaml -o out.ips").refused(&[&["edits.yaml"], words].concat());
    assert!(!sandbox.path("out.ips").exists());
}

#[test]
fn each_faulty_field_is_named_with_its_cause() {
    let cases = [
        ("monsters", 1, "atack: 5", "atack", "did you mean \"attack\"?"),
        ("monsters", 0, "drop: {rat: 5}", "drop.rat", "did you mean \"rate\"?"),
        ("monsters", 1, "ATP: 5", "ATP", "did you mean \"attack\"?"),
        ("monsters", 1, "colour: 5", "colour", "choose from: id, name, level, "),
        ("spells", 0, "damage: 100", "damage", "choose from: id, name, flags, "),
        ("monsters", 1, "hp:5", "hp:5", "space after the colon"),
        ("monsters", 1, "hp: 1,500", "500", "leave out the comma"),
        ("monsters", 1, "<<: {hp: 5}", "<<", "merge keys"),
        ("monsters", 0, "drop: Nectar", "drop", "write {item: ..., rate: ...}"),
        ("monsters", 1, "name: Big\u{200E}Moth", "name", "the game has no '\\u{200e}'"),
        ("items", 15, "flags: cursed", "flags", "within `[ ]`"),
        ("monsters", 1, "hp: 65536", "hp", "from 0 to 65535"),
        ("monsters", 1, "level: -1", "level", "from 0 to 255"),
        ("monsters", 1, "hp: lots", "hp", "not a whole number"),
        ("monsters", 1, "hp: 1.5", "hp", "not a whole number"),
        ("monsters", 1, "hp: null", "hp", "not a whole number"),
        ("monsters", 1, "sprite: 9", "sprite", "from 1 to 8"),
        ("monsters", 0, "drop: {rate: 128}", "drop.rate", "from 0 to 127"),
        ("monsters", 0, "drop: {item: Nectr}", "drop.item", "choose from: Nectar (4)"),
        ("monsters", 0, "drop: {item: {id: 2, name: Nectar}}", "drop.item", "disagree"),
        ("monsters", 1, "drop: {item: 1}", "drop.rate", "missing"),
        ("monsters", 1, "name: Fourteen chars", "name", "room for 13"),
        ("monsters", 1, "name: Möth", "name", "ASCII"),
        ("monsters", 1, "effective: {agility: 99}", "effective", "must be even"),
        ("monsters", 1, "effective: {drop_chance: 0.9}", "effective.drop_chance", "derived"),
        ("monster_attacks", 1, "most_actions: 2", "most_actions", "derived"),
        ("character_levels", 0, "levels: []", "levels", "derived"),
        ("chests", 0, "map: 2", "map", "derived"),
        ("cave_formations", 0, "formation: 24", "formation", "from 0 to 23"),
        ("formations", 0, "slots: [1, 2]", "slots", "exactly 8"),
        ("formations", 0, "slots: [1, 24, ~, ~, ~, ~, ~, ~]", "slots[1]", "not known"),
        ("formations", 0, "slots: [~, 1, ~, ~, ~, ~, ~, ~]", "slots", "slot 1 may be filled only if"),
        ("items", 15, "flags: [cursd]", "flags", "did you mean \"cursed\"?"),
        ("shops", 1, "items: [0]", "items", "ends it"),
        ("shops", 1, "items: null", "items", "`flags` must name"),
        ("map_formations", 1, "formations: [1]", "formations", "must take exactly"),
    ];
    for (table, id, fields, field, cause) in cases {
        let place = format!("edits.yaml, table {table}, row {id}, field {field}: ");
        assert_refused(format!("tables: {{{table}: [{{id: {id}, {fields}}}]}}"), &[&place, cause]);
    }
}

#[test]
fn faults_in_rows_and_documents_are_named() {
    let cases: [(&str, &[&str]); 15] = [
        ("tables: {monsters: [{id:1, hp:1}]}", &["entry 1", "space after the colon"]),
        ("tables: {monsters: [{id: -1}]}", &["-1 is not an id"]),
        ("tables: {monsters: [{id: 25, hp: 1}]}", &["row 25", "no such row (its ids go from 0 to 23)"]),
        ("tables: {monster_scripts: [{id: 24, name: X}]}", &["row 24", "no such row"]),
        ("tables: {monsters: [{hp: 1}]}", &["table monsters: entry 1", "no `id`"]),
        ("tables: {monsters: [{id: 1, hp: 1}, {id: 1, mp: 1}]}", &["table monsters, row 1: duplicate row"]),
        ("tables: {monsters: [{id: 1, hp: 1, hp: 2}]}", &["table monsters, row 1, field hp", "duplicate key"]),
        ("tables: {monstres: []}", &["did you mean \"monsters\"?"]),
        ("monsters: []", &["under a `tables:` key"]),
        ("format: 2\ntables: {}", &["format 2 is newer"]),
        ("source: {release: frue}\ntables: {}", &["for release \"frue\", but the image is \"demo\""]),
        ("", &["empty"]),
        ("tables: [", &["cannot be read", "line"]),
        (
            "tables: {boss_formations: [{id: 0, bonus_gold: 1}, {id: 2, bonus_gold: 2}]}",
            &["shares its record with row 0"],
        ),
        ("tables: {spells: [{id: 1, script_offset: 1}]}", &["table spells, row 1", "would damage", "invalid opcode"]),
    ];
    cases.into_iter().for_each(|(document, words)| assert_refused(document, words));
}

#[test]
fn all_the_problems_in_all_the_files_come_together() {
    let sandbox = Sandbox::with(
        "edits/a.yaml",
        "tables: {monsters: [{id: 1, hp: -1, lvl: 3, gold: 1, mp: 1, mp: 2}], itmes: []}",
    );
    sandbox.write("edits/b.yaml", "tables: {monsters: [{id: 1, gold: 2}], spells: [{id: 0, name: Much too long}]}");
    sandbox.write("edits/c.yaml", "format: 9");
    let words = ["7 problems", "field hp", "field lvl", "field mp", "itmes", "field gold", "field name", "format 9"];
    sandbox.run("extract --demo --edits edits").refused(&words);
}

#[test]
fn bombs_and_oversized_files_are_refused() {
    let levels: String =
        (1..30).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1)).collect();
    assert_refused(format!("a0: &a0 [x]\n{levels}"), &["cannot be read"]);
    assert_refused(vec![b'#'; (16 << 20) + 1], &["16 MiB"]);
    assert_refused(format!("tables: {{monsters: [{}]}}", "{},".repeat(5000)), &["at least 200 problems"]);
    assert_refused(format!("tables: {{monsters: [{}]}}", "{},".repeat(8001)), &["8001 rows"]);
    let sandbox = Sandbox::with("edits.yaml", format!("tables: {{monsters: [{{id: {}}}]}}", "x".repeat(100_000)));
    assert!((1..1000).contains(&sandbox.run("extract --demo --edits edits.yaml").stderr.len()));
}

#[test]
fn a_path_that_holds_no_edits_is_named() {
    let sandbox = Sandbox::with("folder/notes.txt", "");
    sandbox.run("extract --demo --edits gone.yaml").refused(&["cannot read gone.yaml"]);
    sandbox.run("extract --demo --edits folder").refused(&["folder", "no .yaml"]);
    for (file, cure) in
        [("monsters.xlsx", "save it again as .xlsx"), ("monsters.ods", ".xlsx"), ("hack.IPS", "--patch")]
    {
        sandbox.write(file, "id,hp");
        sandbox.run(&format!("extract --demo --edits {file}")).refused(&[file, cure]);
    }
}
