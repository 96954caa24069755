//! Running the binary, and the inputs that tests share.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const DEMO: &[u8] = include_bytes!("../../fixtures/demo/demo.sfc");

/// A folder of its own in which a test runs the binary.
pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A sandbox that holds one file.
    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write(name, content);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Runs `romdelve` with the words of `line` as its arguments.
    pub fn run(&self, line: &str) -> Run {
        self.run_args(line.split_whitespace())
    }

    pub fn run_args(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Run {
        let output = self.command().args(args).output().unwrap();
        Run {
            code: output.status.code().expect("ended by a signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_romdelve"));
        command.current_dir(self.0.path());
        command
    }

    /// The JSON that a command prints when it succeeds.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.run(&format!("{line} --format json")).json(0)
    }
}

impl Run {
    #[track_caller]
    pub fn json(&self, code: i32) -> Value {
        assert_eq!(self.code, code, "{self:?}");
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// Asserts an error: exit 2, no data, and each of `words` in the message.
    #[track_caller]
    pub fn refused(&self, words: &[&str]) {
        assert_eq!((self.code, self.stdout.as_str()), (2, ""), "{self:?}");
        for word in words {
            assert!(self.stderr.contains(word), "{word:?} is not in: {}", self.stderr);
        }
    }
}

/// A file in the folder that `ROMDELVE_INPUTS` names. Tests that call this are `#[ignore]`d.
pub fn real_input(name: &str) -> PathBuf {
    let folder = std::env::var_os("ROMDELVE_INPUTS").expect("ROMDELVE_INPUTS must name the folder of real inputs");
    let path = Path::new(&folder).join(name);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// The retail image and the six known hacks.
pub fn real_images() -> impl Iterator<Item = PathBuf> {
    let hacks =
        ["fixxxer", "frue", "spekkio", "kureji", "kureji-joke", "foomy"].map(|hack| format!("hacks/{hack}.sfc"));
    ["lufia2.sfc".to_owned()].into_iter().chain(hacks).map(|file| real_input(&file))
}

/// Settings under which a property test tries the same `cases` on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// The demo with each `(offset, bytes)` written into it.
pub fn demo_with(changes: &[(usize, &[u8])]) -> Vec<u8> {
    let mut image = DEMO.to_vec();
    for (at, bytes) in changes {
        image[*at..][..bytes.len()].copy_from_slice(bytes);
    }
    image
}

/// The offset of a name in the demo, which for a monster is that of its record.
pub fn demo_offset(name: &str) -> usize {
    DEMO.windows(name.len()).position(|bytes| bytes == name.as_bytes()).unwrap()
}
