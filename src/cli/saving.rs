//! Writing a command's files: backups, `-` for standard output, and signals.

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use romdelve::export::{Backup, FileWriter};
use romdelve::words::counted;

use super::output::{printable, tell};
use super::signals;

/// How many backups get a note each.
const BACKUPS_NAMED: usize = 5;

#[derive(Clone, Copy, clap::Args)]
pub struct Saving {
    /// Replace a file that has other content without first keeping it as NAME.1.bak
    #[arg(long)]
    pub no_backup: bool,
}

impl Saving {
    /// Writes one file, or standard output if `path` is `-`.
    pub fn file(self, path: &Path, mut content: impl Read, inputs: &[PathBuf]) -> Result<()> {
        if is_standard_output(path) {
            return print(&mut content);
        }
        self.save(inputs, &mut |writer| writer.write(path, &mut content))
    }

    /// Writes each `(name, content)` into `folder`: all of them, or none.
    pub fn folder(self, folder: &Path, files: &[(String, Vec<u8>)], inputs: &[PathBuf]) -> Result<()> {
        match files {
            _ if !is_standard_output(folder) => {}
            [(_, content)] => return print(&mut content.as_slice()),
            _ => bail!(
                "{} files cannot share standard output; give -o a folder, or ./- for one of that name",
                files.len()
            ),
        }
        let files: Vec<_> = files.iter().map(|(name, content)| (folder.join(name), content.clone())).collect();
        self.files(&files, &[], inputs)
    }

    /// Writes each `(path, content)`: all of them, or none. The `expendable` ones need no backup.
    pub fn files(self, files: &[(PathBuf, Vec<u8>)], expendable: &[PathBuf], inputs: &[PathBuf]) -> Result<()> {
        self.save(inputs, &mut |writer| {
            let mut writer: FileWriter = writer;
            writer.expendable = expendable;
            writer.write_all(files)
        })
    }

    fn save(
        self,
        inputs: &[PathBuf],
        write: &mut dyn FnMut(FileWriter) -> romdelve::Result<Vec<Backup>>,
    ) -> Result<()> {
        // The notes are told before a signal that came late takes effect.
        signals::deferred(|| {
            let mut writer = FileWriter::new(inputs);
            writer.keeps_backups = !self.no_backup;
            writer.is_interrupted = &signals::is_pending;
            tell_of(&write(writer)?);
            Ok(())
        })
    }
}

pub fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// How a note names an output.
pub fn label(path: &Path) -> String {
    if is_standard_output(path) { "standard output".to_owned() } else { path.display().to_string() }
}

fn print(content: &mut dyn Read) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let written = if stdout.is_terminal() {
        let text = io::read_to_string(content).ok().filter(|text| !text.contains('\0'));
        ensure!(text.is_some(), "this output is not text, and would garble the terminal; redirect it, or name a file");
        stdout.write_all(printable(&text.unwrap_or_default()).as_bytes())
    } else {
        io::copy(content, &mut stdout).map(drop)
    };
    written.and_then(|()| stdout.flush()).context("cannot write to standard output")
}

fn tell_of(backups: &[Backup]) {
    for Backup { of, path, .. } in backups.iter().take(BACKUPS_NAMED) {
        tell("note", format_args!("{} had other content, which is kept as {}", of.display(), path.display()));
    }
    if let Some(others) = backups.get(BACKUPS_NAMED..).filter(|others| !others.is_empty()) {
        tell(
            "note",
            format_args!("the same goes for {}; --no-backup turns this off", counted(others.len(), "more file")),
        );
    }
}
