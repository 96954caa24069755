//! Specs whose tables are too large to hold in memory.

use std::io::Read;
use std::process::Stdio;

use super::described;
use crate::specimens::cartridge;
use crate::support::Sandbox;

fn blank() -> Vec<u8> {
    cartridge::blank(0x20_0000, 0xFFC0, 0x31)
}

/// Tables of 160,000 numbers each, all in the same place.
fn lists(tables: usize) -> Sandbox {
    let table =
        |number| format!("  t{number}: {{at: 0x10000, rows: 40, fields: [{{name: a, type: u8, count: 3999}}]}}\n");
    described(&blank(), &(0..tables).map(table).collect::<String>())
}

#[test]
fn yaml_and_json_come_as_they_are_made_and_a_closed_pipe_ends_them() {
    let sandbox = lists(400);
    for (format, start) in [("yaml", b"form"), ("json", b"{\n  ")] {
        let line = format!("extract game.sfc --spec game.yaml --format {format}");
        let mut child = sandbox.command().args(line.split(' ')).stdout(Stdio::piped()).spawn().unwrap();
        let mut found = [0; 4];
        child.stdout.take().unwrap().read_exact(&mut found).unwrap();
        assert_eq!((&found, child.wait().unwrap().code()), (start, Some(0)));
    }
}

#[test]
fn a_format_that_is_made_in_memory_has_a_limit() {
    for format in ["sql", "table"] {
        let run = lists(26).run(&format!("extract game.sfc --spec game.yaml --format {format}"));
        run.refused(&["game.sfc", "4160000 values", "limit", "4000000", "--table", "json"]);
    }
    let flags = "  t: {at: 0, rows: 2000000, fields: [{name: a, type: flags}]}";
    let run = described(&blank(), flags).run("extract game.sfc --spec game.yaml --format csv");
    run.refused(&["18000000 values", "16000000"]);
}

#[test]
fn a_diff_has_a_limit() {
    let sandbox = lists(13);
    let mut other = blank();
    other[0x1_0000..0x4_0000].fill(7);
    sandbox.write("other.sfc", other);
    let run = sandbox.run("diff game.sfc other.sfc --allow-modified --spec game.yaml");
    run.refused(&["table t12", "limit of 4000000 values", "fewer tables"]);
}
