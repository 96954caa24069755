use std::path::PathBuf;

use anyhow::{Context, Result};
use romdelve::games::lufia2::guide;

use super::Answer;
use super::output::tell;
use super::saving::{self, Saving};
use super::source::Source;

/// Write a guide to Lufia II and its Ancient Cave, as one web page that needs no network
#[derive(clap::Args)]
#[command(after_help = "Examples:
  romdelve report --demo -o guide.html
  romdelve report hack.sfc --against lufia2.sfc -o guide.html")]
pub struct Args {
    /// The page to write, or - for standard output
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,

    /// Also show what has changed from this image, to which --patch and --edits do not apply
    #[arg(long, value_name = "OTHER")]
    against: Option<PathBuf>,

    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    source: Source,
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let game = self.source.lufia2()?;
        let open = |other: Source| other.original()?.into_lufia2().with_context(|| other.label());
        let against = self.against.as_deref().map(|path| open(self.source.with_rom(path))).transpose()?;
        let page = guide::html(&game, against.as_ref()).with_context(|| self.source.label())?;
        let inputs = [self.source.inputs(), Vec::from_iter(self.against)].concat();
        self.saving.file(&self.output, page.as_bytes(), &inputs)?;
        tell("note", format_args!("wrote {}; open it in a browser", saving::label(&self.output)));
        Ok(Answer::Yes)
    }
}
