//! Each command's time and memory beside its baseline's, in the same run. See docs/performance.md.
//!
//! A word after `--` chooses the rows whose names hold it.

mod rewriting;
mod spec_rows;
mod watching;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

const ROMDELVE: &str = env!("CARGO_BIN_EXE_romdelve");
const SLASHEM: &str = "/usr/lib/games/slashem/slashem";

/// A name, the input, the arguments with `@` for that input, and the most that it may take: `md5sum`s and MB.
type Job = (&'static str, &'static str, &'static str, f64, f64);

const FIRST_TABLES: &str = "extract @ --table cave_formations,cave_floors,formations,monsters,monster_weaknesses,\
    monster_scripts,attack_names,script_subroutines,sprite_sizes,boss_formations,map_formations,formation_sprites,\
    sprite_movements,items,item_scripts,spells,spell_scripts,ip_attacks,ip_effects,descriptions,shops,chests,\
    cave_blue_chests,cave_iris_treasures,cave_restoratives,cave_consumables,capsule_monsters,capsule_scripts,\
    capsule_attacks,capsule_attack_names,capsule_cravings,characters,character_growth,experience_seeds,\
    character_levels,new_game,starting_characters";

const JOBS: &[Job] = &[
    ("three tables", "lufia2.sfc", "extract @ --table cave_formations --table formations --table monsters", 2.5, 20.0),
    ("the first release's tables", "lufia2.sfc", FIRST_TABLES, 8.0, 32.0),
    ("all tables", "lufia2.sfc", "extract @", 20.0, 64.0),
    ("show an item", "lufia2.sfc", "show @ Hi-Potion", 10.0, 64.0),
    ("show a spell", "lufia2.sfc", "show @ Firebird", 10.0, 64.0),
    ("show a town", "lufia2.sfc", "show @ Elcid", 10.0, 64.0),
    ("write-back", "lufia2.sfc", "patch @ --edits tables -o out.bps", 100.0, f64::INFINITY),
    ("a small edit", "lufia2.sfc", "patch @ --edits small.yaml -o out.bps --no-backup", 15.0, f64::INFINITY),
    ("a small edit that moves", "lufia2.sfc", "patch @ --edits grown.yaml -o out.bps --no-backup", 15.0, f64::INFINITY),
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

/// A survey of floor 30 of the retail image, on one thread.
struct Survey {
    name: &'static str,
    arguments: &'static str,
    /// How many skips it tries: about a second's worth.
    cases: u32,
    /// How many times as fast it must be as the first release, and as the peer.
    times_released: Option<f64>,
    times_peer: Option<f64>,
}

const SURVEYS: &[Survey] = &[
    Survey {
        name: "cave stats, emulated",
        arguments: "stats @ --engine emulated",
        cases: 6_000,
        times_released: None,
        times_peer: Some(3.0),
    },
    Survey {
        name: "cave stats",
        arguments: "stats @",
        cases: 800_000,
        times_released: Some(1.6),
        times_peer: Some(200.0),
    },
    Survey {
        name: "cave search, one blue item",
        arguments: "search @ --has item:108",
        cases: 10_000_000,
        times_released: Some(25.0),
        times_peer: None,
    },
    Survey {
        name: "cave search, an Iris treasure",
        arguments: "search @ --has iris",
        cases: 1_000_000,
        times_released: None,
        times_peer: None,
    },
    Survey {
        name: "cave search, cut-off stairs",
        arguments: "search @ --has unreachable-stairs",
        cases: 800_000,
        times_released: None,
        times_peer: None,
    },
];

const ATLAS: &str = "atlas";
const WATCH: &str = "cave watch";
const STATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/vectors/lufia2/play/retroarch-snes9x.state");
const LONG_SEARCH: &str = "cave search of 100 million cases";
const PEER_CASES: u32 = 1500;

/// A command of the other games also meets its target by answering within this many seconds.
const PROMPT: f64 = 0.010;

struct Bench {
    inputs: PathBuf,
    scratch: tempfile::TempDir,
}

impl Bench {
    fn command<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Command {
        let mut words = words.into_iter();
        let mut command = Command::new(words.next().expect("a program"));
        command.args(words).current_dir(&self.scratch).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// The median seconds of each command. They take turns, so that all meet the same load.
    fn race<const N: usize>(&self, commands: [&[&str]; N], rounds: usize) -> Result<[f64; N]> {
        let mut times = commands.map(|_| Vec::new());
        for _ in 0..rounds {
            for (words, times) in commands.iter().zip(&mut times) {
                let start = Instant::now();
                ensure!(self.command(words.iter().copied()).status()?.success(), "{words:?} failed");
                times.push(start.elapsed().as_secs_f64());
            }
        }
        Ok(times.map(|mut times| *times.select_nth_unstable_by(rounds / 2, f64::total_cmp).1))
    }

    fn output(&self, words: &[&str]) -> Result<Vec<u8>> {
        Ok(self.command(words.iter().copied()).stdout(Stdio::piped()).output()?.stdout)
    }

    fn peak_megabytes(&self, words: &[&str]) -> Result<f64> {
        let timed = ["time", "--format=%M", "--output=peak"].iter().chain(words).copied();
        ensure!(self.command(timed).status().context("GNU time is needed")?.success(), "{words:?} failed");
        let kibibytes: f64 = std::fs::read_to_string(self.scratch.path().join("peak"))?.trim().parse()?;
        Ok(kibibytes * 1024.0 / 1e6)
    }

    /// A file that was made in the scratch folder, or else a real input.
    fn input(&self, name: &str) -> Option<String> {
        let places = [self.scratch.path().join(name), self.inputs.join(name)];
        places.into_iter().find(|path| path.exists()).map(|path| path.display().to_string())
    }

    fn job(&self, &(name, input, arguments, most_ratio, most_megabytes): &Job) -> Result<()> {
        let Some(path) = self.input(input) else {
            println!("{name:28} not measured: there is no {input}");
            return Ok(());
        };
        let words = romdelve(arguments, &path);
        let [ours, md5sum] = self.race([&words, &["md5sum", &path]], 41)?;
        let (ratio, megabytes) = (ours / md5sum, self.peak_megabytes(&words)?);
        let is_fast = ratio <= most_ratio || input != "lufia2.sfc" && ours <= PROMPT;
        println!(
            "{name:28} {:6.1} ms = {ratio:5.1} x md5sum (target {most_ratio}), {megabytes:4.1} MB: {}",
            ours * 1e3,
            verdict(is_fast && megabytes <= most_megabytes)
        );
        Ok(())
    }

    fn survey(&self, survey: &Survey) -> Result<()> {
        let rom = self.input("lufia2.sfc").context("there is no lufia2.sfc")?;
        let Survey { name, arguments, cases, .. } = survey;
        let line = |threads| format!("cave {arguments} --floor 30 --skips 1-{cases} --threads {threads} --format json");
        let (one, two) = (line(1), line(2));
        let (one, two) = (romdelve(&one, &rom), romdelve(&two, &rom));
        let [seconds, on_two] = self.race([&one, &two], 9)?;
        let rate = f64::from(*cases) / seconds;
        println!("{name}: {rate:.0} cases a second on one thread");
        print_ratio("two threads", seconds / on_two, "one", Some(1.8));

        if let Ok(released) = std::env::var("ROMDELVE_RELEASED") {
            let old = [&[released.as_str()], &one[1..]].concat();
            ensure!(self.output(&one)? == self.output(&old)?, "{name} differs from the first release's");
            let [ours, theirs] = self.race([&one, &old], 3)?;
            print_ratio("with the same output", theirs / ours, "the first release", survey.times_released);
        } else {
            println!("  not compared with the first release: ROMDELVE_RELEASED is not set");
        }
        if let Ok(peer) = std::env::var("ROMDELVE_PEER") {
            let [ours, theirs] = self.race([&one, &[&peer, &rom, &PEER_CASES.to_string()]], 3)?;
            let ratio = (f64::from(*cases) / ours) / (f64::from(PEER_CASES) / theirs);
            print_ratio("cases a second", ratio, "the peer", survey.times_peer);
        } else {
            println!("  not compared with the peer: ROMDELVE_PEER is not set");
        }
        Ok(())
    }

    fn atlas(&self) -> Result<()> {
        let rom = self.input("lufia2.sfc").context("there is no lufia2.sfc")?;
        let [seconds, md5sum] = self.race([&romdelve("map @ --all -o atlas", &rom), &["md5sum", &rom]], 5)?;
        println!(
            "{ATLAS:28} {seconds:.1} s (target 10) = {:.0} x md5sum: {}",
            seconds / md5sum,
            verdict(seconds <= 10.0)
        );
        Ok(())
    }

    fn watch(&self) -> Result<()> {
        let rom = self.input("lufia2.sfc").context("there is no lufia2.sfc")?;
        let seconds = watching::slowest_redraw(self.command(romdelve("cave watch @", &rom)), STATE)?.as_secs_f64();
        println!(
            "{WATCH:28} {seconds:.2} s at most from a new floor to its map (target 1): {}",
            verdict(seconds < 1.0)
        );
        Ok(())
    }

    fn long_search(&self) -> Result<()> {
        let rom = self.input("lufia2.sfc").context("there is no lufia2.sfc")?;
        let search = "cave search @ --floor 30 --skips 1-100000000 --has item:108 --format json";
        let start = Instant::now();
        let megabytes = self.peak_megabytes(&romdelve(search, &rom))?;
        let (seconds, verdict) = (start.elapsed().as_secs_f64(), verdict(megabytes < 50.0));
        println!("{LONG_SEARCH}: {seconds:.1} s, {megabytes:.1} MB (target 50): {verdict}");
        Ok(())
    }

    /// Makes the files that jobs read.
    fn prepare(&self) -> Result<()> {
        std::fs::copy(STATE, self.scratch.path().join("lufia2.state"))?;
        // Monster 223 has no drop, so giving it one moves the table.
        for (file, fields) in [("small.yaml", "hp: 500"), ("grown.yaml", "drop: {item: 2, rate: 9}")] {
            std::fs::write(self.scratch.path().join(file), format!("tables: {{monsters: [{{id: 223, {fields}}}]}}"))?;
        }
        if let Some(rom) = self.input("lufia2.sfc") {
            self.race([&[ROMDELVE, "extract", &rom, "-o", "tables"]], 1)?;
        }
        Ok(())
    }
}

fn romdelve<'a>(arguments: &'a str, input: &'a str) -> Vec<&'a str> {
    [ROMDELVE].into_iter().chain(arguments.split(' ').map(|word| if word == "@" { input } else { word })).collect()
}

fn print_ratio(what: &str, ratio: f64, baseline: &str, least: Option<f64>) {
    let target = least.map(|least| format!(" (target {least}): {}", verdict(ratio >= least)));
    println!("  {what}: {ratio:.2} x {baseline}{}", target.unwrap_or_default());
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

fn main() -> Result<()> {
    let inputs = std::env::var_os("ROMDELVE_INPUTS").context("ROMDELVE_INPUTS must name the folder of real inputs")?;
    let bench = Bench { inputs: Path::new(&inputs).canonicalize()?, scratch: tempfile::tempdir()? };
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    bench.prepare()?;
    JOBS.iter().filter(|job| job.0.contains(&wanted)).try_for_each(|job| bench.job(job))?;
    SURVEYS.iter().filter(|survey| survey.name.contains(&wanted)).try_for_each(|survey| bench.survey(survey))?;
    if ATLAS.contains(&wanted) {
        bench.atlas()?;
    }
    if spec_rows::NAME.contains(&wanted) {
        bench.spec_rows()?;
    }
    if rewriting::NAME.contains(&wanted) {
        bench.rewriting()?;
    }
    if WATCH.contains(&wanted) {
        bench.watch()?;
    }
    if LONG_SEARCH.contains(&wanted) { bench.long_search() } else { Ok(()) }
}
