use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use romdelve::snes::{PatchBase, PatchFormat};

use super::Answer;
use super::output::tell;
use super::saving::{self, Saving};
use super::source::Source;

/// Write your edits or a patch's changes as an IPS patch, a BPS patch or a new image
///
/// Any SNES cartridge can be patched, and with OTHER the patch is made from two images.
#[derive(clap::Args)]
#[command(
    mut_arg("rom", crate::cli::source::before_other_words),
    mut_args(crate::cli::source::showing_spec),
    after_help = "Examples:
  romdelve patch lufia2.sfc --edits rebalance.yaml -o rebalance.bps
  romdelve patch lufia2.sfc --patch hack.ips -o hack.sfc
  romdelve patch lufia2.sfc hack.sfc -o hack.bps
  romdelve patch --demo -o demo.sfc"
)]
pub struct Args {
    /// The image that ROM is to become; --patch and --edits then change this one
    #[arg(index = 2)]
    other: Option<PathBuf>,

    /// The file to write; its ending says what it is: .ips, .bps, or .sfc (also .smc, .gba) for an image
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// What to write, whatever OUT ends in; with `-o -`, standard output gets an image unless this says otherwise
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,

    /// Write the image with a 512-byte copier header, or the patch for a dump that has one
    #[arg(long)]
    header: bool,

    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    source: Source,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Ips,
    Bps,
    Image,
}

impl Args {
    pub fn run(mut self) -> Result<Answer> {
        self.source.takes_any_cartridge = true;
        let mut other = self.source.take_other(self.other.take())?;
        let format = self.patch_format()?;
        ensure!(
            format.is_none() || other.is_some() || !self.source.changes.is_empty(),
            "{}: there is nothing to put in a patch; give --edits or --patch, or a second image",
            self.output.display()
        );
        if let Some(other) = &mut other {
            // A hack that is being published has no known hash yet.
            other.allow_modified = true;
        }
        let outcome = self.source.changed(other.as_ref())?;
        let (original, changed) = (outcome.dump(), outcome.game());
        let inputs = [self.source.inputs(), other.map(|other| other.inputs()).unwrap_or_default()].concat();
        let base = if self.header { PatchBase::Headered } else { PatchBase::Headerless };
        let content = original.file_giving(changed, format, base)?;
        self.saving.file(&self.output, content.as_slice(), &inputs)?;
        let result = match changed.verification() {
            found if found.md5 == original.verification().md5 => "no byte of the image changed".to_owned(),
            found => format!("the new image's MD5 is {}", found.md5),
        };
        tell("note", format_args!("wrote {} ({} bytes); {result}", saving::label(&self.output), content.len()));
        outcome.tell_tallies();
        Ok(Answer::Yes)
    }

    /// `None` for an image.
    fn patch_format(&self) -> Result<Option<PatchFormat>> {
        match (self.format, self.output.extension().unwrap_or_default().to_ascii_lowercase().to_str()) {
            (Some(Format::Ips), _) | (None, Some("ips")) => Ok(Some(PatchFormat::Ips)),
            (Some(Format::Bps), _) | (None, Some("bps")) => Ok(Some(PatchFormat::Bps)),
            (Some(Format::Image), _) | (None, Some("sfc" | "smc" | "gba")) => Ok(None),
            _ if saving::is_standard_output(&self.output) => Ok(None),
            _ => bail!("{}: cannot tell what to write; end the name in .ips, .bps or .sfc", self.output.display()),
        }
    }
}
