//! Each command's time and memory beside its baseline's, in the same run. See docs/performance.md.
//!
//! A word after `--` chooses the rows whose names hold it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

const ROMDELVE: &str = env!("CARGO_BIN_EXE_romdelve");
const SLASHEM: &str = "/usr/lib/games/slashem/slashem";

/// A name, the input, the arguments with `@` for that input, and the most that it may take: `md5sum`s and MB.
type Job = (&'static str, &'static str, &'static str, f64, f64);

const JOBS: &[Job] = &[
    ("three tables", "lufia2.sfc", "extract @ --table cave_formations --table formations --table monsters", 2.5, 20.0),
    ("all tables", "lufia2.sfc", "extract @", 8.0, 32.0),
    ("write-back", "lufia2.sfc", "patch @ --edits tables -o out.bps", 40.0, 64.0),
    ("report", "lufia2.sfc", "report @ -o guide.html", 100.0, f64::INFINITY),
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

    fn cave(&self) -> Result<()> {
        let rom = self.input("lufia2.sfc").context("there is no lufia2.sfc")?;
        let peer = std::env::var("ROMDELVE_PEER").ok();
        for (engine, cases, least_ratio) in [("emulated", 6_000, 3.0), ("native", 400_000, 200.0)] {
            let stats =
                |threads| format!("cave stats @ --floor 30 --skips 1-{cases} --engine {engine} --threads {threads}");
            let (one, two) = (stats(1), stats(2));
            let peer_cases = 1500;
            let baseline = [peer.as_deref().unwrap_or("true"), &rom, &peer_cases.to_string()];
            let [one, two, theirs] = self.race([&romdelve(&one, &rom), &romdelve(&two, &rom), &baseline], 9)?;
            let (rate, their_rate) = (f64::from(cases) / one, f64::from(peer_cases) / theirs);
            println!("cave {engine}: {rate:.0} layouts a second on one thread");
            println!("  two threads: {:.2} x one (target 1.8): {}", one / two, verdict(one / two >= 1.8));
            match (&peer, rate / their_rate) {
                (None, _) => println!("  not compared: ROMDELVE_PEER is not set"),
                (_, ratio) => println!(
                    "  {ratio:.1} x the peer's {their_rate:.0} (target {least_ratio}): {}",
                    verdict(ratio >= least_ratio)
                ),
            }
        }
        for cases in [1_000_000, 10_000_000] {
            let search = format!("cave search @ --floor 30 --skips 1-{cases} --has iris --format json");
            let start = Instant::now();
            let megabytes = self.peak_megabytes(&romdelve(&search, &rom))?;
            let (seconds, verdict) = (start.elapsed().as_secs_f64(), verdict(megabytes < 50.0));
            println!("cave search of {cases} cases: {seconds:.1} s, {megabytes:.1} MB (target 50): {verdict}");
        }
        Ok(())
    }

    /// Makes the YAML that the write-back reads.
    fn prepare(&self) -> Result<()> {
        if let Some(rom) = self.input("lufia2.sfc") {
            self.race([&[ROMDELVE, "extract", &rom, "-o", "tables"]], 1)?;
        }
        Ok(())
    }
}

fn romdelve<'a>(arguments: &'a str, input: &'a str) -> Vec<&'a str> {
    [ROMDELVE].into_iter().chain(arguments.split(' ').map(|word| if word == "@" { input } else { word })).collect()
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
    if "cave".contains(&wanted) { bench.cave() } else { Ok(()) }
}
