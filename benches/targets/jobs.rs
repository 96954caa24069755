//! Whole commands, beside `md5sum` on the same input.

use anyhow::Result;

use crate::bench::{Bench, STATE, romdelve, verdict};

const SLASHEM: &str = "/usr/lib/games/slashem/slashem";

/// A name, the input, the arguments with `@` for that input, and the most that it may take: `md5sum`s and MB.
pub type Job = (&'static str, &'static str, &'static str, f64, f64);

const FIRST_TABLES: &str = "extract @ --table cave_formations,cave_floors,formations,monsters,monster_weaknesses,\
    monster_scripts,attack_names,script_subroutines,sprite_sizes,boss_formations,map_formations,formation_sprites,\
    sprite_movements,items,item_scripts,spells,spell_scripts,ip_attacks,ip_effects,descriptions,shops,chests,\
    cave_blue_chests,cave_iris_treasures,cave_restoratives,cave_consumables,capsule_monsters,capsule_scripts,\
    capsule_attacks,capsule_attack_names,capsule_cravings,characters,character_growth,experience_seeds,\
    character_levels,new_game,starting_characters";

pub const JOBS: &[Job] = &[
    ("three tables", "lufia2.sfc", "extract @ --table cave_formations --table formations --table monsters", 2.5, 20.0),
    ("the first release's tables", "lufia2.sfc", FIRST_TABLES, 8.0, 32.0),
    ("all tables", "lufia2.sfc", "extract @", 10.0, 64.0),
    ("show an item", "lufia2.sfc", "show @ Hi-Potion", 10.0, 64.0),
    ("show a spell", "lufia2.sfc", "show @ Firebird", 10.0, 64.0),
    ("show a town", "lufia2.sfc", "show @ Elcid", 10.0, 64.0),
    ("write-back", "lufia2.sfc", "patch @ --edits tables -o out.bps", 80.0, 100.0),
    ("write-back of sheets", "lufia2.sfc", "patch @ --edits sheets -o out.bps", 80.0, 100.0),
    ("a small edit", "lufia2.sfc", "patch @ --edits small.yaml -o out.bps --no-backup", 30.0, f64::INFINITY),
    ("a small edit that moves", "lufia2.sfc", "patch @ --edits grown.yaml -o out.bps --no-backup", 30.0, f64::INFINITY),
    ("report", "lufia2.sfc", "report @ -o guide.html", 100.0, f64::INFINITY),
    ("cave now", "lufia2.sfc", "cave now @ --ram lufia2.state", 5.0, f64::INFINITY),
    ("cave next", "lufia2.sfc", "cave next @ --ram lufia2.state", 10.0, f64::INFINITY),
    ("slashem verify", SLASHEM, "verify @", 3.0, 40.0),
    ("slashem difficulty", SLASHEM, "slashem difficulty @", 3.0, 40.0),
    ("slashem spawns", SLASHEM, "slashem spawns @ --depth 10 --player-level 8", 3.0, 40.0),
    ("rogue hit", "rogue5.4", "rogue hit @ --armor-class 6", 3.0, 40.0),
    ("rogue spawns", "rogue5.4", "rogue spawns @ --depth 13", 3.0, 40.0),
    ("golden-sun arena", "golden-sun.gba", "golden-sun arena @ --allow-modified --party 20 --seed 1", 3.0, 40.0),
    ("golden-sun extract", "golden-sun.gba", "extract @ --allow-modified", 3.0, 40.0),
];

/// A command of the other games also meets its target by answering within this many seconds.
const PROMPT: f64 = 0.010;

/// Makes the files that jobs read.
pub fn prepare(bench: &Bench) -> Result<()> {
    std::fs::copy(STATE, bench.path("lufia2.state"))?;
    // Monster 223 has no drop, so giving it one moves the table.
    for (file, fields) in [("small.yaml", "hp: 500"), ("grown.yaml", "drop: {item: 2, rate: 9}")] {
        bench.write(file, format!("tables: {{monsters: [{{id: 223, {fields}}}]}}"))?;
    }
    if let Some(rom) = bench.input("lufia2.sfc") {
        bench.race([&romdelve("extract @ -o tables", &rom), &romdelve("extract @ --format csv -o sheets", &rom)], 1)?;
    }
    Ok(())
}

pub fn measure(bench: &Bench, &(name, input, arguments, most_ratio, most_megabytes): &Job) -> Result<()> {
    let Some(path) = bench.input(input) else {
        println!("{name:28} not measured: there is no {input}");
        return Ok(());
    };
    let words = romdelve(arguments, &path);
    let [ours, md5sum] = bench.race([&words, &["md5sum", &path]], 41)?;
    let (ratio, megabytes) = (ours / md5sum, bench.peak_megabytes(&words)?);
    let is_fast = ratio <= most_ratio || input != "lufia2.sfc" && ours <= PROMPT;
    println!(
        "{name:28} {:6.1} ms = {ratio:5.1} x md5sum (target {most_ratio}), {megabytes:4.1} MB: {}",
        ours * 1e3,
        verdict(is_fast && megabytes <= most_megabytes)
    );
    Ok(())
}

pub fn atlas(bench: &Bench) -> Result<()> {
    let rom = bench.lufia2()?;
    let [seconds, md5sum] = bench.race([&romdelve("map @ --all -o atlas", &rom), &["md5sum", &rom]], 5)?;
    println!("every map: {seconds:.1} s (target 10) = {:.0} x md5sum: {}", seconds / md5sum, verdict(seconds <= 10.0));
    Ok(())
}
