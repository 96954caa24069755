//! How the time and memory of `extract --spec` grow with the number of rows.

use anyhow::Result;

use crate::bench::{Bench, romdelve, verdict};

const ROWS_IN_A_TABLE: usize = 100_000;
const MOST_SECONDS: f64 = 1.0;
const MOST_MEGABYTES: f64 = 150.0;
/// Ten times the rows may take "about ten times" as much.
const MOST_GROWTH: f64 = 12.0;

const NAMES: &str = "  names: {at: $C0:0000, rows: 256, fields: [{name: name, type: text, length: 8}]}";
const FIELDS: &str = "[{name: name, type: text, length: 8}, {name: price, type: u16}, {name: bonus, type: i8}, \
    {name: drop, type: u8, ref: names}, {name: moves, type: u8, count: 4}]";

pub fn measure(bench: &Bench) -> Result<()> {
    let image: Vec<u8> = (b'a'..=b'w').cycle().take(4 << 20).collect();
    bench.write("letters.sfc", image)?;
    let [small, large] = [extracting(bench, 1)?, extracting(bench, 10)?];
    let [small, large] = [&small, &large].map(|line| romdelve(line, "letters.sfc"));
    let [seconds, large_seconds, md5sum] = bench.race([&small, &large, &["md5sum", "letters.sfc"]], 3)?;
    let (megabytes, large_megabytes) = (bench.peak_megabytes(&small)?, bench.peak_megabytes(&large)?);
    println!(
        "a spec of {ROWS_IN_A_TABLE} rows: {seconds:.2} s = {:.0} x md5sum (target {MOST_SECONDS} s), \
         {megabytes:.0} MB (target {MOST_MEGABYTES}): {}",
        seconds / md5sum,
        verdict(seconds <= MOST_SECONDS && megabytes <= MOST_MEGABYTES)
    );
    let (time, memory) = (large_seconds / seconds, large_megabytes / megabytes);
    let verdict = verdict(time.max(memory) <= MOST_GROWTH);
    println!("  ten times the rows: {time:.1} x the time, {memory:.1} x the memory (target about 10): {verdict}");
    Ok(())
}

/// Writes a spec of this many long tables, and gives the arguments that extract them.
fn extracting(bench: &Bench, tables: usize) -> Result<String> {
    let table = |number| format!("  table_{number}: {{at: $C1:0000, rows: {ROWS_IN_A_TABLE}, fields: {FIELDS}}}\n");
    let long: String = (0..tables).map(table).collect();
    let spec = format!("spec: 1\ngame: Letters\nmapping: hirom\ntables:\n{NAMES}\n{long}");
    bench.write(&format!("{tables}.yaml"), spec)?;
    Ok(format!("extract @ --spec {tables}.yaml --allow-modified"))
}
