//! How long it takes to rewrite every message, battle script and picture of a monster.

use std::fs::{self, File};
use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::bench::{Bench, romdelve, verdict};

const MOST_SECONDS: f64 = 3.0;
const MOST_MEGABYTES: f64 = 200.0;
const EXTRACT: &str = "extract @ --table messages,monster_scripts,spell_scripts,item_scripts,ip_effects --format json";

pub fn measure(bench: &Bench) -> Result<()> {
    let rom = bench.lufia2()?;
    let mut edits: Value = serde_json::from_slice(&bench.output(&romdelve(EXTRACT, &rom))?)?;
    for rows in edits["tables"].as_object_mut().context("the extract has no tables")?.values_mut() {
        rows.as_array_mut().into_iter().flatten().for_each(lengthen);
    }
    bench.write("longer.json", edits.to_string())?;
    bench.race([&romdelve("sprites @ -o sprites", &rom)], 1)?;
    for file in fs::read_dir(bench.path("sprites"))? {
        turn_upside_down(&file?.path())?;
    }

    let words = romdelve("patch @ --edits longer.json --sprites sprites -o out.bps --no-backup", &rom);
    let [seconds, md5sum] = bench.race([&words, &["md5sum", &rom]], 5)?;
    let megabytes = bench.peak_megabytes(&words)?;
    println!(
        "rewriting everything: {seconds:.2} s (target {MOST_SECONDS}) = {:.0} x md5sum, {megabytes:.0} MB: {}",
        seconds / md5sum,
        verdict(seconds <= MOST_SECONDS && megabytes <= MOST_MEGABYTES)
    );
    Ok(())
}

/// Adds a code that takes no room in the box to a row's text, and an instruction to each of its listings.
fn lengthen(row: &mut Value) {
    for (key, field) in row.as_object_mut().into_iter().flatten() {
        match field {
            Value::String(text) if key == "text" => text.insert_str(0, "{pause 1}"),
            Value::Array(lines) => *lines = [&["jump_by_chance 0 on".into(), "on:".into()], &lines[..]].concat(),
            _ => {}
        }
    }
}

fn turn_upside_down(path: &Path) -> Result<()> {
    let mut decoder = png::Decoder::new(Cursor::new(fs::read(path)?));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().context("the picture is too large")?];
    let frame = reader.next_frame(&mut pixels)?;
    let turned: Vec<u8> = pixels.chunks(frame.line_size).rev().flatten().copied().collect();
    let mut encoder = png::Encoder::new(File::create(path)?, frame.width, frame.height);
    encoder.set_color(frame.color_type);
    Ok(encoder.write_header()?.write_image_data(&turned)?)
}
