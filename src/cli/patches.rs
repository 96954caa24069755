//! The arguments that apply patches to a verified image in memory.

use std::path::PathBuf;

use anyhow::Result;
use romdelve::games::PatchBase;
use romdelve::snes::Patch;
use romdelve::{Game, Status};

use super::advice;
use super::output::tell;
use super::source::naming;

#[derive(Clone, clap::Args)]
pub struct Patches {
    /// Apply this IPS, BPS or Archipelago patch in memory, after verification; may be repeated
    #[arg(long = "patch", id = "patches", value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// The IPS patch was made for a dump with a 512-byte copier header, whether or not yours has one
    #[arg(long, requires = "patches")]
    patch_header: bool,
}

impl Patches {
    /// The dump, and then the image after each patch.
    pub fn apply(&self, dump: Game) -> Result<Vec<Game>> {
        let base = if self.patch_header { PatchBase::Headered } else { PatchBase::Headerless };
        let mut images = vec![dump];
        for (step, path) in self.files.iter().enumerate() {
            let game = &images[step];
            let patched = Patch::read(path).and_then(|patch| game.patched(&patch, base)).map_err(naming(path))?;
            let found = patched.game.verification();
            match (patched.doubt, &found.name) {
                (Some(doubt), _) => {
                    tell("warning", format_args!("{}: {doubt}; {}", path.display(), advice::choosing(base.other())));
                }
                _ if found.md5 == game.verification().md5 => {
                    tell("note", format_args!("{}: this patch changes nothing", path.display()));
                }
                (None, Some(name)) if found.status == Status::Verified => {
                    tell("note", format_args!("{}: the patched image is {name}", path.display()));
                }
                _ => {}
            }
            images.push(patched.game);
        }
        Ok(images)
    }
}
