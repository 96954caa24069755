//! How long it takes to rewrite every message, battle script and picture of a monster, and to build a project.

use std::fs::{self, File};
use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::bench::{Bench, romdelve, verdict};

const MOST_SECONDS: f64 = 3.0;
const MOST_MEGABYTES: f64 = 200.0;
const EXTRACT: &str = "extract @ --table messages,monster_scripts,spell_scripts,item_scripts,ip_effects --format json";
const MANIFEST: &str = "{project: 1, name: big, steps: [{edits: edits.json}, {sprites: art}, {maps: maps}]}";
const NUMBERS: [&str; 10] =
    ["level", "hp", "mp", "attack", "defense", "agility", "intelligence", "guts", "magic_resistance", "gold"];
/// Monsters that each have another picture.
const PICTURED: [u8; 20] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 18, 19, 21, 22, 23, 24, 26];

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

pub fn project(bench: &Bench) -> Result<()> {
    let rom = bench.lufia2()?;
    write_project(bench, "whole", 10)?;
    write_project(bench, "tenth", 1)?;
    let [whole, tenth] =
        ["build @ --project whole -o whole.out", "build @ --project tenth -o tenth.out"].map(|it| romdelve(it, &rom));
    let [seconds, of_tenth, md5sum] = bench.race([&whole, &tenth, &["md5sum", &rom]], 3)?;
    let (ratio, growth, megabytes) = (seconds / md5sum, seconds / of_tenth, bench.peak_megabytes(&whole)?);
    println!(
        "building a project: {seconds:.2} s = {ratio:.0} x md5sum (target 400), {growth:.1} x a tenth of it (target 12), \
         {megabytes:.0} MB: {}",
        verdict(ratio <= 400.0 && growth <= 12.0 && megabytes <= MOST_MEGABYTES)
    );
    Ok(())
}

/// A project that changes 200 values, 20 scripts, 2 maps and 2 pictures for each unit of `size`.
fn write_project(bench: &Bench, folder: &str, size: usize) -> Result<()> {
    let rom = bench.lufia2()?;
    let run = |command: String| bench.output(&romdelve(&command, &rom));
    let old: Value = serde_json::from_slice(&run("extract @ --table monsters,monster_scripts --format json".into())?)?;
    let rows = |table: &str| old["tables"][table].as_array().into_iter().flatten().take(20 * size).cloned();
    let monsters = Vec::from_iter(rows("monsters").map(|mut monster| {
        for field in NUMBERS {
            monster[field] = json!(monster[field].as_u64().map(|number| number ^ 1));
        }
        monster
    }));
    let mut scripts = Vec::from_iter(rows("monster_scripts"));
    scripts.iter_mut().for_each(lengthen);

    for (map, monster) in (3..).zip(&PICTURED[..2 * size]) {
        run(format!("sprites @ --monster {monster} -o {folder}/art"))?;
        run(format!("map @ {map} --format tiled -o {folder}/maps"))?;
    }
    for file in fs::read_dir(bench.path(folder).join("art"))? {
        turn_upside_down(&file?.path())?;
    }
    for file in fs::read_dir(bench.path(folder).join("maps"))? {
        repaint_a_corner(&file?.path())?;
    }
    let edits = json!({"tables": {"monsters": monsters, "monster_scripts": scripts}});
    bench.write(&format!("{folder}/edits.json"), edits.to_string())?;
    bench.write(&format!("{folder}/romdelve.yaml"), MANIFEST)
}

fn repaint_a_corner(path: &Path) -> Result<()> {
    if path.extension().is_some_and(|extension| extension == "tmx") {
        let map = fs::read_to_string(path)?;
        let (head, tiles) = map.split_once("csv\">").context("the map has no layer")?;
        let (corner, rest) = tiles.split_once(',').context("the layer is empty")?;
        let other = if corner.trim() == "2" { 3 } else { 2 };
        fs::write(path, format!("{head}csv\">{other},{rest}"))?;
    }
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
