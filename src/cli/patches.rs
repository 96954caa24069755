//! The arguments that apply patches to a verified image in memory.

use std::path::PathBuf;

use anyhow::{Result, bail};
use romdelve::games::{Layer, PatchStack};
use romdelve::snes::{Patch, PatchBase, PatchFormat};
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

    /// The IPS patch was made for a dump without a copier header, whether or not yours has one
    #[arg(long, requires = "patches", conflicts_with = "patch_header")]
    no_patch_header: bool,

    /// Let a later patch write over an earlier one, as an add-on does that was made to go on top of it
    #[arg(long)]
    allow_overlap: bool,
}

impl Patches {
    /// The dump, and then the image after each patch.
    pub fn apply(&self, dump: Game) -> Result<Vec<Game>> {
        let layers = self.layers()?;
        let stack = PatchStack::new(dump, &layers).map_err(advice::with_flags)?;
        check_one_base(&layers, &stack)?;
        for (index, Layer { name, base, .. }) in layers.iter().enumerate() {
            let [before, after] = [index, index + 1].map(|index| stack.images()[index].verification());
            match (&stack.doubts()[index], &after.name) {
                (Some(doubt), _) => {
                    let other = advice::choosing(base.unwrap_or_default().other());
                    tell("warning", format_args!("{name}: {doubt}; if it is, {other}"));
                }
                _ if after.md5 == before.md5 => tell("note", format_args!("{name}: this patch changes nothing")),
                (None, Some(release)) if after.status == Status::Verified => {
                    tell("note", format_args!("{name}: the patched image is {release}"));
                }
                _ => {}
            }
        }
        Ok(stack.into_images())
    }

    fn layers(&self) -> Result<Vec<Layer>> {
        let base = match (self.patch_header, self.no_patch_header) {
            (true, _) => Some(PatchBase::Headered),
            (_, true) => Some(PatchBase::Headerless),
            _ => None,
        };
        let mut layers = Vec::new();
        for path in &self.files {
            let mut layer = Layer::new(path.display().to_string(), Patch::read(path).map_err(naming(path))?);
            layer.base = base;
            layer.may_overlap = self.allow_overlap;
            layers.push(layer);
        }
        Ok(layers)
    }
}

/// A header flag speaks for every IPS patch, so it cannot overrule the signs of one when it may be meant for another.
fn check_one_base(layers: &[Layer], stack: &PatchStack) -> Result<()> {
    let ips = || layers.iter().zip(stack.doubts()).filter(|(layer, _)| layer.patch.format() == PatchFormat::Ips);
    if let Some((doubted, Some(doubt))) = ips().find(|(_, doubt)| doubt.is_some())
        && let Some((other, _)) = ips().find(|(_, doubt)| doubt.is_none())
    {
        bail!(
            "{}: {doubt}, unlike {}; a header flag applies to every IPS patch, so first convert the one that counts a \
             header, with `romdelve patch ROM --patch FILE --patch-header -o plain.ips`",
            doubted.name,
            other.name
        );
    }
    Ok(())
}
