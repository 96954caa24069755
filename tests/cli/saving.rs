//! Writing files: backups, permissions, links, signals and standard output.

use std::fs;
use std::process::Stdio;

use romdelve::export::FileWriter;

use crate::support::{DEMO, Sandbox};

const EXTRACT: &str = "extract --demo --table monsters,spells -o tables";

fn names_in(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn an_edited_file_is_kept_and_no_backup_replaces_another() {
    let sandbox = Sandbox::new();
    for _ in 0..2 {
        assert!(!sandbox.run(EXTRACT).stderr.contains("kept"));
    }
    let extracted = sandbox.text("tables/monsters.yaml");
    let edited = |hp: u8| extracted.replacen("hp: 8", &format!("hp: {hp}"), 1);
    for (hp, backup) in [(30, "monsters.yaml.1.bak"), (31, "monsters.yaml.2.bak"), (30, "monsters.yaml.1.bak")] {
        sandbox.write("tables/monsters.yaml", edited(hp));
        let run = sandbox.run(EXTRACT);
        assert!(run.code == 0 && run.stderr.contains(backup), "{run:?}");
        assert_eq!(sandbox.read(&format!("tables/{backup}")), edited(hp).as_bytes());
        assert_eq!(sandbox.read("tables/monsters.yaml"), extracted.as_bytes());
    }
    sandbox.succeeds("diff --demo --edits tables");

    sandbox.write("tables/monsters.yaml", edited(32));
    sandbox.succeeds(&format!("{EXTRACT} --no-backup"));
    let left = ["monsters.yaml", "monsters.yaml.1.bak", "monsters.yaml.2.bak", "spells.yaml"];
    assert_eq!(names_in(&sandbox, "tables"), left);
}

#[test]
fn every_command_that_writes_keeps_what_it_replaces() {
    for (command, file) in [
        ("patch --demo -o out.sfc", "out.sfc"),
        ("report --demo -o out.html", "out.html"),
        ("sprites --demo --monster 0 -o .", "000-dew-slime.png"),
        ("manual -o .", "romdelve.1"),
        ("cave floor --demo --floor 1 --png out.png", "out.png"),
        ("cave search --demo --floor 1 --skips 0-99 --has blue --limit 1 -o out.txt", "out.txt"),
    ] {
        let sandbox = Sandbox::with(file, "my work");
        assert_eq!(sandbox.run(command).code, 0, "{command}");
        assert_eq!(sandbox.read(&format!("{file}.1.bak")), b"my work");
    }
}

#[test]
fn a_dash_is_standard_output() {
    let sandbox = Sandbox::new();
    let printed = |line: &str| {
        let output = sandbox.command().args(line.split(' ')).output().unwrap();
        assert!(output.status.success(), "{line}");
        output.stdout
    };
    assert!(printed("report --demo -o -").trim_ascii_end().ends_with(b"</html>"));
    assert!(printed("patch --demo -o -") == DEMO);
    assert!(printed("sprites --demo --monster 0 -o -").starts_with(b"\x89PNG"));
    let picture = printed("cave floor --demo --floor 1 --png -");
    assert!(picture.starts_with(b"\x89PNG") && picture.ends_with(b"IEND\xAE\x42\x60\x82"));
    assert_eq!(printed("extract --demo --table spells -o -"), printed("extract --demo --table spells"));
    sandbox.run("sprites --demo -o -").refused(&["standard output"]);
    sandbox.run("manual -o -").refused(&["standard output"]);
    assert!(names_in(&sandbox, ".").is_empty());

    sandbox.write("edits.yaml", "tables: {monsters: [{id: 0, hp: 30}]}");
    assert!(printed("patch --demo --edits edits.yaml --format bps -o -").starts_with(b"BPS1"));
}

#[test]
fn a_read_only_file_is_refused_and_nothing_else_is_written() {
    let sandbox = Sandbox::with("tables/spells.yaml", "mine");
    let mut permissions = sandbox.path("tables/spells.yaml").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path("tables/spells.yaml"), permissions).unwrap();
    sandbox.run(EXTRACT).refused(&["spells.yaml", "read-only"]);
    assert_eq!((names_in(&sandbox, "tables").len(), sandbox.read("tables/spells.yaml")), (1, b"mine".to_vec()));
}

#[test]
fn an_interrupted_writer_leaves_everything_as_it_was() {
    let sandbox = Sandbox::with("first", "old");
    let files = ["first", "new/second"].map(|name| (sandbox.path(name), b"new".to_vec()));
    let has_begun_the_second = || sandbox.path("new").exists();
    let mut writer = FileWriter::new(&[]);
    (writer.keeps_backups, writer.is_interrupted) = (true, &has_begun_the_second);
    assert!(writer.write_all(&files).is_err());
    assert_eq!((names_in(&sandbox, "."), sandbox.read("first")), (vec!["first".to_owned()], b"old".to_vec()));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ended = Sandbox::new().command().args(["extract", "--demo"]).stdout(writer).stderr(Stdio::piped()).output();
    let ended = ended.unwrap();
    assert_eq!((ended.status.code(), ended.stderr.as_slice()), (Some(0), b"".as_slice()));
}

#[test]
fn a_failed_write_leaves_no_file_and_no_new_folder() {
    let sandbox = Sandbox::with("out/taken/keep", "");
    let files = ["out/new/first", "out/second", "out/taken"].map(|name| (sandbox.path(name), vec![1]));
    assert!(FileWriter::new(&[]).write_all(&files).unwrap_err().to_string().contains("taken"));
    let left: Vec<_> = fs::read_dir(sandbox.path("out")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(left, ["taken"]);
}

#[test]
fn an_input_is_never_overwritten_however_its_path_is_spelt() {
    let sandbox = Sandbox::with("out/cave_formations.yaml", DEMO);
    for folder in ["out", "./out/", "new/../out"] {
        sandbox.run(&format!("extract out/cave_formations.yaml -o {folder}")).refused(&["never overwritten"]);
        assert_eq!(sandbox.read("out/cave_formations.yaml"), DEMO);
        assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 1);
        assert!(!sandbox.path("new").exists());
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    use super::*;

    #[test]
    fn a_replaced_file_and_its_backup_keep_its_mode() {
        for mode in [0o600, 0o775] {
            let sandbox = Sandbox::with("out.sfc", "mine");
            fs::set_permissions(sandbox.path("out.sfc"), fs::Permissions::from_mode(mode)).unwrap();
            sandbox.succeeds("patch --demo -o out.sfc");
            for name in ["out.sfc", "out.sfc.1.bak"] {
                assert_eq!(sandbox.path(name).metadata().unwrap().permissions().mode() & 0o777, mode, "{name}");
            }
        }
    }

    #[test]
    fn a_symbolic_link_stays_and_its_target_is_written() {
        let sandbox = Sandbox::with("games/old.sfc", "mine");
        let links = [
            ("old.sfc", "games/near"),
            ("games/near", "far.sfc"),
            ("games/new.sfc", "dangling.sfc"),
            ("loop.sfc", "loop.sfc"),
        ];
        for (target, link) in links {
            symlink(target, sandbox.path(link)).unwrap();
        }
        for (link, target) in [("far.sfc", "games/old.sfc"), ("dangling.sfc", "games/new.sfc")] {
            sandbox.succeeds(&format!("patch --demo -o {link}"));
            assert!(sandbox.path(link).is_symlink() && sandbox.read(target) == DEMO, "{link}");
        }
        assert_eq!(sandbox.read("games/old.sfc.1.bak"), b"mine");
        sandbox.run("patch games/old.sfc -o far.sfc").refused(&["never overwritten"]);
        sandbox.run("patch --demo -o loop.sfc").refused(&["loop of symbolic links"]);
    }

    /// The limit on a file's size raises a signal in the middle of a write, which no timer could do reliably.
    #[test]
    fn a_signal_during_a_write_ends_the_command_and_leaves_no_file() {
        let sandbox = Sandbox::new();
        let script = "ulimit -c 0; ulimit -f 4; exec \"$0\" extract --demo -o tables";
        let mut shell = Command::new("sh");
        let ended = shell.args(["-c", script, env!("CARGO_BIN_EXE_romdelve")]).current_dir(sandbox.path(".")).status();
        assert!(ended.unwrap().signal().is_some());
        assert!(names_in(&sandbox, ".").is_empty());
    }
}
