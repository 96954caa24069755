//! Running commands in a scratch folder, and measuring them.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// A save state on floor 1 of the retail game.
pub const STATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/vectors/lufia2/play/retroarch-snes9x.state");

pub struct Bench {
    inputs: PathBuf,
    scratch: tempfile::TempDir,
}

impl Bench {
    pub fn new(inputs: &Path) -> Result<Self> {
        Ok(Self { inputs: inputs.canonicalize()?, scratch: tempfile::tempdir()? })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        Ok(std::fs::write(self.path(name), content)?)
    }

    /// The path of a real input, if it is there.
    pub fn input(&self, name: &str) -> Option<String> {
        Some(self.inputs.join(name)).filter(|path| path.exists()).map(|path| path.display().to_string())
    }

    pub fn lufia2(&self) -> Result<String> {
        self.input("lufia2.sfc").context("there is no lufia2.sfc")
    }

    pub fn command<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Command {
        let mut words = words.into_iter();
        let mut command = Command::new(words.next().expect("a program"));
        command.args(words).current_dir(&self.scratch).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// The median seconds of each command. They take turns, so that all meet the same load.
    pub fn race<const N: usize>(&self, commands: [&[&str]; N], rounds: usize) -> Result<[f64; N]> {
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

    pub fn output(&self, words: &[&str]) -> Result<Vec<u8>> {
        let output = self.command(words.iter().copied()).stdout(Stdio::piped()).output()?;
        // `diff` answers with 1.
        ensure!(matches!(output.status.code(), Some(0 | 1)), "{words:?} failed");
        Ok(output.stdout)
    }

    pub fn peak_megabytes(&self, words: &[&str]) -> Result<f64> {
        let timed = ["time", "--format=%M", "--output=peak"].iter().chain(words).copied();
        ensure!(self.command(timed).status().context("GNU time is needed")?.success(), "{words:?} failed");
        let kibibytes: f64 = std::fs::read_to_string(self.path("peak"))?.trim().parse()?;
        Ok(kibibytes * 1024.0 / 1e6)
    }
}

/// The words of a command line, with `input` in place of `@`.
pub fn romdelve<'a>(arguments: &'a str, input: &'a str) -> Vec<&'a str> {
    let words = arguments.split(' ').map(|word| if word == "@" { input } else { word });
    [env!("CARGO_BIN_EXE_romdelve")].into_iter().chain(words).collect()
}

pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

pub fn print_ratio(what: &str, ratio: f64, baseline: &str, least: Option<f64>) {
    let target = least.map(|least| format!(" (target {least}): {}", verdict(ratio >= least)));
    println!("  {what}: {ratio:.2} x {baseline}{}", target.unwrap_or_default());
}
