//! The examples in the README, the docs and `--help`. The Rust ones are doctests.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use rayon::prelude::*;
use tempfile::TempDir;

use crate::support::{fixture, real_input};

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
const ROMDELVE: &str = env!("CARGO_BIN_EXE_romdelve");

/// Makes the files that examples name from `lufia2.sfc`. The seed is an IPS patch that adds only Archipelago's signature.
const STAND_INS: &str = r"
    cp lufia2.sfc frue.sfc; cp lufia2.sfc kureji.sfc; cp fixtures/vectors/lufia2/play/gift.srm lufia2.srm
    echo 'tables: {monsters: [{id: 0, hp: 31}]}' > rebalance.yaml
    echo '{party: [{character: 0, level: 30}], foes: {boss: 0}}' > party.yaml
    printf PATCHEOF > frue.ips
    printf 'PATCH\050\0\0\0\026ArchipelagoLufia\031\0\0\0\0\001EOF' > seed.apl2ac
    head -c 32768 /dev/zero | tr '\0' '\1' > seed.srm";

/// The patches that examples name, with the flags that make them. Each takes a while, so it is made only if it is named.
const PATCHES: [(&str, &str); 3] = [("hack.ips", ""), ("hack.bps", ""), ("headered.ips", "--header")];

/// An example with one of these words has no stand-in.
const OTHER_GAMES: [&str; 5] = ["super-metroid.sfc", "/usr/lib/games", "monsters.yaml", "rogue5", "golden-sun.gba"];

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(Path::new(PROJECT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().unwrap() == "md").chain([Path::new(PROJECT).join("README.md")]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

/// A folder to run `examples` in, with `image` as its `lufia2.sfc`.
fn workplace(image: &Path, examples: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::copy(image, folder.path().join("lufia2.sfc")).unwrap();
    std::os::unix::fs::symlink(Path::new(PROJECT).join("fixtures"), folder.path().join("fixtures")).unwrap();
    let [state, at_menu] = if image == demo() {
        ["demo/demo.state", "demo/battle.state"]
    } else {
        ["vectors/lufia2/play/retroarch-snes9x.state", "vectors/lufia2/play/battle.ram.gz"]
    };
    run(&folder, &format!("cp fixtures/{state} lufia2.state; cp fixtures/{at_menu} battle.state; {STAND_INS}"));
    for (patch, flags) in PATCHES.iter().filter(|(patch, _)| examples.contains(patch)) {
        run(&folder, &format!("romdelve patch lufia2.sfc --edits rebalance.yaml {flags} -o {patch}"));
    }
    folder
}

fn demo() -> PathBuf {
    fixture("demo/demo.sfc")
}

/// The standard output of shell commands, which may answer yes or no.
fn run(folder: &TempDir, script: &str) -> String {
    // An earlier example may have made an unlisted hack of this name.
    let _ = fs::copy(folder.path().join("lufia2.sfc"), folder.path().join("hack.sfc"));
    let script = format!("romdelve() {{ \"$0\" \"$@\"; }}\n{script}");
    let output = Command::new("sh").args(["-ec", &script, ROMDELVE]).current_dir(folder).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Compares the output shown in each block of this `language` with the real one.
fn check_sessions(language: &str, image: &Path) {
    let mut count = 0;
    for (path, page) in pages() {
        let sessions: String =
            blocks(&page, language).iter().map(|block| format!("```console\n{block}```\n")).collect();
        let folder = workplace(image, &sessions);
        // trycmd runs NAME.md in the folder NAME.in.
        let case = folder.path().join(path.file_name().unwrap());
        std::os::unix::fs::symlink(folder.path(), case.with_extension("in")).unwrap();
        fs::write(&case, &sessions).unwrap();
        trycmd::TestCases::new().register_bin("romdelve", Path::new(ROMDELVE)).case(case).run();
        count += sessions.matches("$ romdelve").count();
    }
    assert!(count > 0);
}

/// The examples of `command` and of all the commands under it, each of which must have one.
fn help_examples(folder: &TempDir, command: &str) -> Vec<String> {
    let help = run(folder, &format!("{command} --help"));
    let section =
        |heading: &str| help.split(heading).nth(1).unwrap_or("").lines().skip(1).take_while(|it| !it.is_empty());
    // clap wraps a long example, and does not indent the rest of it.
    let text = section("\nExample").collect::<Vec<_>>().join(" ");
    let mut examples: Vec<String> = text.split("  romdelve ").skip(1).map(|rest| format!("romdelve {rest}")).collect();
    assert!(!examples.is_empty(), "{command} has no example");
    let names = section("\nCommands").filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    for name in names.filter(|name| !matches!(*name, "" | "help")) {
        examples.extend(help_examples(folder, &format!("{command} {name}")));
    }
    examples
}

/// Each page's command lines, and then those of `--help`. Any that would ask for a running emulator, or never end, are left out.
fn command_lines() -> Vec<Vec<String>> {
    let lines = |page: &str| {
        let lines = blocks(page, "sh").into_iter().flat_map(str::lines);
        let lines = lines.map(|line| line.replace("cargo run --", "romdelve"));
        lines.filter(|line| line.starts_with("romdelve ")).collect()
    };
    let mut groups: Vec<Vec<String>> = pages().iter().map(|(_, page)| lines(page)).collect();
    groups.push(help_examples(&TempDir::new().unwrap(), "romdelve"));
    groups.iter_mut().for_each(|lines| lines.retain(|line| !line.contains("--live") && !line.contains("--watch")));
    groups
}

fn needs_another_game(line: &str) -> bool {
    OTHER_GAMES.iter().any(|word| line.contains(word))
}

#[test]
fn sessions_on_the_demo_print_what_the_docs_show() {
    check_sessions("console", &demo());
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn sessions_on_the_real_image_print_what_the_docs_show() {
    check_sessions("shell-session", &real_input("lufia2.sfc"));
}

#[test]
fn command_lines_work_on_stand_ins() {
    let groups = command_lines();
    assert!(groups.concat().len() > 50);
    groups.iter().par_bridge().for_each(|lines| {
        let folder = workplace(&demo(), &lines.concat());
        lines.iter().filter(|line| !needs_another_game(line)).for_each(|line| drop(run(&folder, line)));
    });
}

#[test]
#[ignore = "needs lufia2.sfc, rogue5.4, super-metroid.sfc, golden-sun.gba, and Debian's slashem and nethack-console"]
fn command_lines_work_on_the_real_games() {
    let added_monster = blocks(include_str!("../../docs/slashem.md"), "yaml")[0];
    for lines in command_lines() {
        let folder = workplace(&real_input("lufia2.sfc"), &lines.concat());
        fs::copy(real_input("rogue5.4"), folder.path().join("rogue54")).unwrap();
        fs::copy(real_input("super-metroid.sfc"), folder.path().join("super-metroid.sfc")).unwrap();
        fs::copy(real_input("golden-sun.gba"), folder.path().join("golden-sun.gba")).unwrap();
        for line in lines {
            // The image may be one assembled from the published tables.
            run(&folder, &line.replace("golden-sun.gba", "golden-sun.gba --allow-modified"));
            if line.ends_with("> monsters.yaml") {
                run(&folder, &format!("printf %s '{added_monster}' >> monsters.yaml"));
            }
        }
    }
}

#[test]
fn every_example_of_edits_of_a_spec_or_of_a_battle_is_applied() {
    let mut applied = 0;
    for (path, page) in pages() {
        let sheets = blocks(&page, "csv").into_iter().map(|sheet| ("monsters.csv", sheet));
        for (file, example) in blocks(&page, "yaml").into_iter().map(|yaml| ("example.yaml", yaml)).chain(sheets) {
            // The test of the real games adds this one to SLASH'EM's monsters.
            if path.ends_with("slashem.md") && example == blocks(&page, "yaml")[0] {
                continue;
            }
            let folder = workplace(&demo(), "");
            fs::write(folder.path().join(file), example).unwrap();
            let (command, sign) = if example.contains("Pond Patrol") {
                assert_eq!(example, include_str!("../../fixtures/spec/pond.yaml"));
                ("romdelve extract fixtures/spec/pond.sfc --spec", "name: Heron")
            } else if example.contains("critters:") {
                ("romdelve diff fixtures/spec/pond.sfc --spec fixtures/spec/pond.yaml --edits", " changed")
            } else if example.starts_with("party:") {
                ("romdelve battle play --demo", "Round 1")
            } else if example.starts_with("project:") {
                (
                    "cp -r fixtures/hack/* .; mv example.yaml romdelve.yaml; romdelve diff --demo --project . #",
                    "Mint King",
                )
            } else if example.contains("Mint King") {
                ("cp -r fixtures/hack/* .; mv example.yaml king.yaml; romdelve diff --demo --project . #", "Mint sabre")
            } else if example.starts_with("spec:") {
                ("cp fixtures/spec/*.tbl .; romdelve extract fixtures/spec/turnip.sfc --spec", "name: Leek")
            } else {
                ("romdelve diff --demo --edits", " changed")
            };
            assert!(run(&folder, &format!("{command} {file}")).contains(sign), "{path:?}: {example}");
            applied += 1;
        }
    }
    assert!(applied > 6);
}

#[test]
fn every_link_between_pages_leads_to_a_file_and_a_heading() {
    let slug = |heading: &str| {
        heading.to_lowercase().replace(' ', "-").replace(|c: char| c != '-' && c != '_' && !c.is_alphanumeric(), "")
    };
    for (path, page) in pages() {
        let links = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{path:?}: {link}");
            if !heading.is_empty() {
                let text = fs::read_to_string(target).unwrap();
                let mut headings = text.lines().filter_map(|line| line.strip_prefix('#'));
                assert!(headings.any(|line| slug(line.trim_start_matches(['#', ' '])) == heading), "{path:?}: {link}");
            }
        }
    }
}
