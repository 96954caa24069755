//! `init`, `build` and `--project`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::support::{Sandbox, assert_has, column, list, real_input, row, table_offset};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/hack");

fn project(steps: &str, files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with("romdelve.yaml", format!("project: 1\nname: mint\nsteps: [{steps}]"));
    files.iter().for_each(|(name, text)| sandbox.write(name, text));
    sandbox
}

#[test]
fn a_new_project_builds_an_image_and_patches_that_give_it() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("init mint");
    sandbox.run("init mint").refused(&["there already"]);
    sandbox.succeeds("build --demo --project mint");
    assert_eq!(row(&sandbox.tables("mint/build/mint.sfc --allow-modified"), "monsters", 0)["gold"], 100);
    assert!(sandbox.text("mint/build/mint-notes.txt").contains("Dew Slime"));
    for patch in ["bps", "ips"] {
        sandbox.succeeds(&format!("patch --demo --patch mint/build/mint.{patch} -o patched.sfc"));
        assert!(sandbox.read("patched.sfc") == sandbox.read("mint/build/mint.sfc"));
    }
}

#[test]
fn a_version_in_quotes_and_a_name_whose_accent_stands_apart_are_taken() {
    let sandbox = Sandbox::with("romdelve.yaml", "project: '1'\nname: e\u{301}pe\u{301}e\nsteps: [edits: a.yaml]");
    sandbox.write("a.yaml", "tables: {monsters: [{id: 0, hp: 31}]}");
    sandbox.succeeds("build --demo");
    let built = sandbox.tables("build/e\u{301}pe\u{301}e.sfc --allow-modified --table monsters");
    assert_eq!(row(&built, "monsters", 0)["hp"], 31);
}

#[test]
fn the_example_gives_the_same_bytes_each_time_and_its_boss_can_be_fought() {
    let sandbox = Sandbox::with("party.yaml", "party: [{character: 0, level: 60, equipment: [Mint sabre]}]");
    let run = sandbox.succeeds(&format!("build --demo --project {EXAMPLE} -o one"));
    assert!(run.stderr.contains("king_beaten is 16") && run.stderr.contains("in battle"), "{}", run.stderr);
    sandbox.succeeds(&format!("build --demo --project {EXAMPLE} -o two"));
    assert!(sandbox.read("one/mint.sfc") == sandbox.read("two/mint.sfc"));
    assert_eq!(
        row(&sandbox.tables(&format!("--demo --project {EXAMPLE}")), "flags", 16)["set_by"],
        json!(["3/talk/84"])
    );
    let odds = sandbox.json(&format!("battle odds --demo party.yaml --project {EXAMPLE} --against boss:3 --runs 20"));
    assert_has(&odds, json!({"against": "Mint King", "chance": 1.0}));
}

#[test]
fn a_build_replaces_only_its_own_files_and_none_if_it_fails() {
    let sandbox =
        project("edits: a.yaml", &[("a.yaml", "tables: {monsters: [{id: 0, hp: 1}]}"), ("build/mint.ips", "mine")]);
    sandbox.succeeds("build --demo");
    sandbox.write("build/mint-notes.txt", "my notes");
    sandbox.write("a.yaml", "tables: {monsters: [{id: 0, hp: 2}]}");
    sandbox.succeeds("build --demo");
    assert_eq!(
        [sandbox.read("build/mint.ips.1.bak"), sandbox.read("build/mint-notes.txt.1.bak")],
        [&b"mine"[..], b"my notes"]
    );
    assert!(!sandbox.path("build/mint.sfc.1.bak").exists() && !sandbox.path("build/mint.ips.2.bak").exists());
    let good = sandbox.read("build/mint.sfc");
    sandbox.write("a.yaml", "tables: {monsters: [{id: 0, hp: many}]}");
    sandbox.run("build --demo").refused(&["a.yaml", "hp"]);
    assert!(sandbox.read("build/mint.sfc") == good);
    sandbox.write("a.yaml", "tables: {}");
    sandbox.run("build build/mint.sfc --allow-modified").refused(&["never overwritten"]);
}

#[test]
fn a_project_names_nothing_outside_its_folder() {
    for (steps, words) in [
        ("edits: ../a.yaml", &["within the project"][..]),
        ("edits: /etc", &["within the project"]),
        ("patch: 'C:\\a.ips'", &["within the project"]),
        ("edits: link.yaml", &["outside the project"]),
        ("edits: folder", &["outside the project"]),
        ("edits: gone.yaml", &["step 1", "gone.yaml"]),
        ("{asm: a.asm, program: sh}", &["just one of"]),
        ("edit: a.yaml", &["did you mean \"edits\""]),
        ("asm: a.asm", &["b.asm, line 2", "../../secret"]),
        ("asm: c.asm", &["c.asm, line 1", "!home/secret"]),
    ] {
        let sandbox = project(
            steps,
            &[
                ("a.asm", "incsrc folder/b.asm"),
                ("c.asm", "incbin !home/secret"),
                ("folder/b.asm", "\nINCBIN \"../../secret\""),
            ],
        );
        for link in ["link.yaml", "folder/link.yaml"] {
            std::os::unix::fs::symlink(format!("{EXAMPLE}/mint.yaml"), sandbox.path(link)).unwrap();
        }
        sandbox.run("build --demo").refused(words);
    }
    for (manifest, word) in [
        ("project: 1\nname: ../x", "cannot name"),
        ("project: 2", "newer"),
        ("project: 0", "`project: 1`"),
        ("project: 1", "give the project a name"),
        ("project: 1\nname: x\nflags: [{met: 5}]", "a list of names"),
        ("project: 1\nname: x\nsteps: []\nsteps: []", "duplicate key"),
        ("project: 1\nname: x\nrelease: usa", "release usa"),
    ] {
        Sandbox::with("romdelve.yaml", manifest).run("build --demo").refused(&[word]);
    }
}

#[test]
fn a_patch_may_follow_edits_unless_it_undoes_them() {
    let sandbox = project("edits: a.yaml, patch: b.ips", &[("a.yaml", "tables: {monsters: [{id: 0, hp: 222}]}")]);
    sandbox.write("b.yaml", "tables: {monsters: [{id: 1, hp: 111}]}");
    sandbox.succeeds("patch --demo --edits b.yaml -o b.ips");
    assert_eq!(
        list(&column(&sandbox.tables("--demo --project . --table monsters")["monsters"], "hp"))[..2],
        [222, 111]
    );
    sandbox.write("b.yaml", "tables: {monsters: [{id: 0, hp: 111}]}");
    sandbox.succeeds("patch --demo --edits b.yaml -o b.ips");
    sandbox.run("build --demo").refused(&["b.ips"]);
}

/// A stand-in for Asar, whose "source" is a shell script that is given the image.
fn with_stand_in(source: &str) -> (i32, String, Sandbox) {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = project("asm: a.asm", &[("a.asm", source), ("tool", "#!/bin/sh\nsh \"$3\" \"$4\"")]);
    std::fs::set_permissions(sandbox.path("tool"), PermissionsExt::from_mode(0o755)).unwrap();
    let output = sandbox.command().args(["build", "--demo"]).env("ROMDELVE_ASAR", "tool").output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap(), sandbox)
}

#[test]
fn an_asm_step_works_on_a_copy_shows_errors_and_is_checked() {
    let poke = |offset: usize, bytes: &str| {
        format!("printf '{bytes}' | dd of=\"$1\" bs=1 seek={offset} conv=notrunc 2>/dev/null; touch litter")
    };
    let (code, told, sandbox) = with_stand_in(&poke(0x2_0000, "A"));
    assert_eq!(
        (code, sandbox.read("build/mint.sfc")[0x2_0000], sandbox.path("litter").exists()),
        (0, b'A', false),
        "{told}"
    );
    let (code, told, _) = with_stand_in("echo 'a.asm:1: error: Unknown command.'; exit 1");
    assert!(code == 2 && told.contains("a.asm:1: error"), "{told}");
    let (code, told, _) = with_stand_in(&poke(table_offset("monsters"), r"\377\377"));
    assert!(code == 2 && told.contains("would damage"), "{told}");

    let output = project("asm: a.asm", &[("a.asm", "")])
        .command()
        .args(["build", "--demo"])
        .env("PATH", "")
        .env_remove("ROMDELVE_ASAR")
        .output();
    assert!(String::from_utf8(output.unwrap().stderr).unwrap().contains("RPGHacker/asar"));
}

#[test]
fn a_script_that_hangs_a_battle_is_refused() {
    let edits = "tables: {monster_scripts: [{id: 1, attack: ['again: jump_by_chance 255 again', end]}]}";
    project("edits: a.yaml", &[("a.yaml", edits)]).run("build --demo").refused(&["monsters, row 1", "trial battle"]);
}

#[test]
fn a_project_is_made_of_a_hacks_differences_and_says_what_it_left_out() {
    let sandbox = Sandbox::new();
    sandbox.succeeds(&format!("build --demo --project {EXAMPLE} -o first"));
    sandbox.write("hack.sfc", crate::support::changed(&sandbox.read("first/mint.sfc"), &[(0x2_0000, b"code")]));
    let run = sandbox.succeeds("init again --demo --from hack.sfc");
    assert!(run.stderr.contains("0x20000") && !run.stderr.contains("left out tables"), "{}", run.stderr);
    assert!(!sandbox.text("again/tables/monsters.yaml").contains("Root Golem"));
    let [hack, again] = ["hack.sfc --allow-modified", "--demo --project again"].map(|image| sandbox.tables(image));
    for (table, key) in
        [("monsters", "hp"), ("items", "name"), ("actors", "script"), ("messages", "text"), ("cave_rules", "blue")]
    {
        assert_eq!(column(&again[table], key), column(&hack[table], key), "{table}");
    }
}

#[test]
fn watching_builds_again_when_a_file_is_saved() {
    let sandbox = project("edits: a.yaml", &[("a.yaml", "tables: {monsters: [{id: 0, hp: 1}]}")]);
    let mut child = sandbox.command().args(["build", "--demo", "--watch"]).stderr(Stdio::piped()).spawn().unwrap();
    let mut waits = BufReader::new(child.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap)
        .filter(|line| line.contains("watching"));
    waits.next().unwrap();
    sandbox.write("next", "tables: {monsters: [{id: 0, hp: 222}]}");
    std::fs::rename(sandbox.path("next"), sandbox.path("a.yaml")).unwrap();
    let hp = || row(&sandbox.tables("build/mint.sfc --allow-modified --table monsters"), "monsters", 0)["hp"].clone();
    assert!(waits.take(2).any(|_| hp() == 222));
    child.kill().and_then(|()| child.wait()).unwrap();
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn an_animation_that_is_not_there_would_freeze_the_real_game_and_is_refused() {
    let edits = "tables: {spells: [{id: new, like: Flash, name: Glint}], spell_scripts: [{id: Glint, script: [animation 58, end]}]}";
    let command = format!("build {}", real_input("lufia2.sfc").display());
    project("edits: a.yaml", &[("a.yaml", edits)]).run(&command).refused(&["spells, row 40", "trial battle"]);
    project("edits: a.yaml", &[("a.yaml", &edits.replace("animation 58, ", ""))]).succeeds(&command);
    // One turn in two, and under the same action as its other move.
    let script = "[target random_foe, jump_by_chance 127 odd, physical_damage 0 9 0, end, {odd: animation 200}, physical_damage 0 9 0, end]";
    let edits = format!("tables: {{monster_scripts: [{{id: 5, attack: {script}}}]}}");
    project("edits: a.yaml", &[("a.yaml", &edits)]).run(&command).refused(&["monsters, row 5", "no animation 200"]);
    project("edits: a.yaml", &[("a.yaml", &edits.replace("200", "18"))]).succeeds(&command);
}
