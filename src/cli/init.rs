use std::path::PathBuf;

use anyhow::{Result, ensure};
use romdelve::games::project::{MANIFEST, Project};
use romdelve::games::{Layer, PatchStack};
use romdelve::snes::Patch;
use romdelve::words::counted;
use romdelve::{Game, Trust};

use super::output::tell;
use super::saving::Saving;
use super::source::{Source, naming};
use super::{Answer, advice};

/// What could not be expressed is kept in this file, and this many of its lines are shown.
const LEFT_OUT: &str = "left-out.txt";
const MOST_SHOWN: usize = 10;

/// Start a project: a folder that holds a whole hack, and that `build` makes it from
///
/// With ROM, the project is for that release. With --from too, it holds what an existing hack changes.
#[derive(clap::Args)]
#[command(
    mut_args(crate::cli::source::showing_spec),
    mut_arg("rom", |rom| rom.index(2).required_unless_present(clap::builder::Resettable::Reset)),
    after_help = "Examples:
  romdelve init mint
  romdelve init remix lufia2.sfc --from hack.sfc"
)]
pub struct Args {
    /// The project's folder, which also names it
    #[arg(index = 1, value_name = "DIR")]
    folder: PathBuf,

    #[command(flatten)]
    source: Source,

    /// An existing hack of ROM, as an image or a patch
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let has_dump = self.source.rom.is_some() || self.source.demo;
        let has_hack = self.from.is_some() || !self.source.changes.is_empty();
        ensure!(
            has_dump || !has_hack,
            "give the dump that the hack was made from too, as in `romdelve init DIR ROM --from HACK`"
        );
        let manifest = self.folder.join(MANIFEST);
        ensure!(!manifest.exists(), "{} is there already; choose another folder", manifest.display());
        let whole = std::path::absolute(&self.folder)?;
        let name = whole
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .replace(|letter: char| !letter.is_alphanumeric(), "-");
        let name = Some(name.trim_matches('-')).filter(|name| !name.is_empty()).unwrap_or("hack");

        let dump = has_dump.then(|| self.source.original()).transpose()?;
        let (mut files, left_out) = match &dump {
            Some(dump) if has_hack => {
                let recovered = Project::recover(name, dump, &self.hack(dump)?)?;
                (recovered.files, recovered.left_out)
            }
            _ => (Project::starter(name, dump.as_ref())?, Vec::new()),
        };
        if !left_out.is_empty() {
            files.insert(LEFT_OUT.into(), (left_out.join("\n") + "\n").into());
        }
        let files = Vec::from_iter(files.into_iter().map(|(file, content)| (self.folder.join(file), content)));
        Saving { no_backup: false }.files(
            &files,
            &[],
            &[self.source.inputs(), Vec::from_iter(self.from.clone())].concat(),
        )?;
        left_out.iter().skip(left_out.len().saturating_sub(MOST_SHOWN)).for_each(|sentence| tell("warning", sentence));
        if left_out.len() > MOST_SHOWN {
            tell(
                "warning",
                format_args!(
                    "{} lists all {} things that were left out",
                    self.folder.join(LEFT_OUT).display(),
                    left_out.len()
                ),
            );
        }
        let folder = self.folder.display();
        tell(
            "note",
            format_args!(
                "wrote {} to {folder}; build it with `romdelve build ROM --project {folder}`",
                counted(files.len(), "file")
            ),
        );
        Ok(Answer::Yes)
    }

    fn hack(&self, dump: &Game) -> Result<Game> {
        let hack = match &self.from {
            None => dump.clone(),
            Some(path) => match Patch::read(path) {
                Ok(patch) => {
                    let stack = PatchStack::new(dump.clone(), &[Layer::new(path.display().to_string(), patch)]);
                    stack.map_err(advice::with_flags)?.into_images().remove(1)
                }
                Err(_) => self.source.with_rom(path).dump()?.open(Trust::AllowModified).map_err(naming(path))?,
            },
        };
        self.source.changes.apply(hack)
    }
}
