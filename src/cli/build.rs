use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Result, ensure};
use romdelve::diff::Diff;
use romdelve::games::project::{Built, Project};
use romdelve::md5_of;
use romdelve::snes::{PatchBase, PatchFormat};
use romdelve::{Error, Game};

use super::output::tell;
use super::saving::{Saving, is_standard_output};
use super::source::Source;
use super::{Answer, advice, diff};

/// Lists the hashes of what the last build wrote. Only a file that still has its hash is replaced without a backup.
const RECEIPT: &str = ".built";
const WATCH_INTERVAL: Duration = Duration::from_millis(150);
/// How many files and folders `--watch` looks at.
const MOST_WATCHED: usize = 20_000;

/// Build a project: write the hack as an image, a BPS and an IPS patch, and release notes
///
/// The project is the current folder, unless --project names another. A build that fails leaves the
/// last good files as they are.
#[derive(clap::Args)]
#[command(
    mut_args(crate::cli::source::showing_spec),
    mut_arg("project", |argument| argument.help("The project's folder [default: the current one]")),
    mut_args(|argument| if is_for_steps(argument.get_id().as_str()) { argument.hide(true) } else { argument }),
    after_help = "Examples:
  romdelve build --demo --project fixtures/hack -o build
  romdelve build lufia2.sfc --watch"
)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// The folder to write to [default: build, within the project]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Build again whenever a file of the project is saved, until Ctrl+C
    #[arg(long)]
    watch: bool,
}

fn is_for_steps(argument: &str) -> bool {
    matches!(
        argument,
        "patches" | "patch_header" | "no_patch_header" | "allow_overlap" | "edits" | "sprites" | "maps" | "bases"
    )
}

impl Args {
    pub fn run(mut self) -> Result<Answer> {
        let folder = self.source.changes.project.take().unwrap_or_else(|| ".".into());
        ensure!(self.source.changes.is_empty(), "a build takes its changes from the project; add them to its steps");
        let output = self
            .output
            .take()
            .unwrap_or_else(|| if folder == Path::new(".") { "build".into() } else { folder.join("build") });
        ensure!(!is_standard_output(&output), "a build writes several files; give -o a folder");
        self.source.takes_any_cartridge = true;
        let dump = self.source.original()?;
        if !self.watch {
            return self.build(&folder, &dump, &output).map(|()| Answer::Yes);
        }
        let mut built_from = None;
        loop {
            let state = Some(state_of(&folder, &output));
            if state != built_from {
                built_from = state;
                if let Err(error) = self.build(&folder, &dump, &output) {
                    tell("error", format_args!("{error:#}"));
                }
                tell("note", "watching for changes; Ctrl+C stops");
            }
            std::thread::sleep(WATCH_INTERVAL);
        }
    }

    fn build(&self, folder: &Path, dump: &Game, output: &Path) -> Result<()> {
        let project = Project::read(folder)?;
        let built = in_memory(&project, dump.clone())?;
        let (game, name) = (built.game(), project.name());
        let file = |format| dump.file_giving(game, format, PatchBase::Headerless);
        let ((bps, ips), notes) = rayon::join(
            || (file(Some(PatchFormat::Bps)), file(Some(PatchFormat::Ips))),
            || Diff::between(dump, game, &[]),
        );
        let notes = format!("{name}\n\n{}\n", diff::release_notes(&notes?, dump, game));
        let contents = [(".sfc", file(None)?), (".bps", bps?), (".ips", ips?), ("-notes.txt", notes.into_bytes())];
        let mut files = Vec::from(contents.map(|(ending, content)| (output.join(format!("{name}{ending}")), content)));

        let receipt = output.join(RECEIPT);
        let earlier = fs::read_to_string(&receipt).unwrap_or_default();
        let is_own = |path: &&PathBuf| fs::read(path).is_ok_and(|old| earlier.lines().any(|line| line == md5_of(&old)));
        let own = Vec::from_iter(files.iter().map(|(path, _)| path).filter(is_own).chain([&receipt]).cloned());
        files.push((receipt, String::from_iter(files.iter().map(|(_, content)| md5_of(content) + "\n")).into()));
        Saving { no_backup: false }.files(&files, &own, &[&self.source.inputs(), project.inputs()].concat())?;
        let (image, md5) = (files[0].0.display(), &game.verification().md5);
        tell("note", format_args!("wrote {image} with its .bps, .ips and notes; its MD5 is {md5}"));
        Ok(())
    }
}

/// Builds the project, and tells its notes.
pub fn in_memory(project: &Project, dump: Game) -> Result<Built> {
    let built = project.build(dump).map_err(|mut error| {
        if let Error::Edits { problems, .. } | Error::Patches { problems, .. } = &mut error {
            problems
                .iter_mut()
                .for_each(|problem| problem.message.extend(problem.remedy.map(advice::way_out_in_a_project)));
        }
        error
    })?;
    built.notes.iter().for_each(|note| tell("note", note));
    Ok(built)
}

/// When each file in the project was last changed, and its size. A build's own outputs do not count.
fn state_of(folder: &Path, output: &Path) -> BTreeMap<PathBuf, Option<(SystemTime, u64)>> {
    let (mut state, mut pending) = (BTreeMap::new(), vec![folder.to_owned()]);
    let output = output.canonicalize().ok();
    while let Some(inner) = pending.pop().filter(|_| state.len() < MOST_WATCHED) {
        let holds_outputs = inner.canonicalize().ok() == output;
        for entry in fs::read_dir(&inner).into_iter().flatten().flatten() {
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            let is_output = holds_outputs
                && [".sfc", ".bps", ".ips", "-notes.txt", ".bak"].iter().any(|ending| name.ends_with(ending));
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                pending.extend((!name.starts_with('.')).then_some(path));
            } else if !name.starts_with('.') && !is_output {
                let changed = path.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len())));
                state.insert(path, changed);
            }
        }
    }
    state
}
