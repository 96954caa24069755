//! Applying patches to an opened game.

mod merge;
mod signs;
mod stack;

pub(super) use merge::overwritten;
pub use stack::{Layer, PatchStack};

use super::Game;
use crate::snes::{COPIER_HEADER_SIZE, Patch, PatchBase, PatchFormat, copier, dump};
use crate::{Error, Result, Status};
use signs::{Doubt, Sign};

/// A game with a patch applied.
#[derive(Debug)]
#[non_exhaustive]
pub struct Patched {
    /// The result, identified afresh.
    pub game: Game,
    /// Why the patch seems to have been made for the other [`PatchBase`], if it does.
    pub doubt: Option<String>,
}

/// A patch's result, and what it shows about the [`PatchBase`] that was chosen.
struct Weighed {
    game: Game,
    doubt: Option<Doubt>,
    /// Whether that is proved to be the right one, or makes no difference.
    is_base_sure: bool,
}

impl Game {
    /// Applies `patch` in memory. For several, a [`PatchStack`] also checks that they fit together.
    ///
    /// `base` is for IPS, and it is an error if only the other one gives a known image. A BPS
    /// patch's checksums settle the matter, and Archipelago's is always for the image alone.
    pub fn patched(&self, patch: &Patch, base: PatchBase) -> Result<Patched> {
        let Weighed { game, doubt, .. } = self.weighed(patch, base)?;
        if let Some(Doubt { sign: Sign::KnownImage, base }) = doubt {
            return Err(Error::Patch { problem: self.known_only_with(patch, base), made_for: Some(base) });
        }
        Ok(Patched { game, doubt: doubt.map(|doubt| doubt.to_string()) })
    }

    /// Applies `patch`, and compares an IPS patch's result with what the other `base` gives.
    fn weighed(&self, patch: &Patch, base: PatchBase) -> Result<Weighed> {
        let sure = |game| Ok(Weighed { game, doubt: None, is_base_sure: true });
        let game = match patch.format() {
            PatchFormat::Ips => self.apply_after(self.file_start(base), patch)?,
            PatchFormat::Bps => return sure(self.apply_bps(patch)?),
            PatchFormat::Archipelago => return sure(self.apply_after(&[], patch)?),
        };
        let may_have_header = base == PatchBase::Headered || matches!(self, Self::Lufia2(_) | Self::Spec(_));
        if !may_have_header || (game.is_known_image() && game.image() != self.image()) {
            return sure(game);
        }
        let rival = match self.apply_after(self.file_start(base.other()), patch) {
            Ok(rival) if rival.image() != game.image() => rival,
            _ => return sure(game),
        };
        let support = Sign::favouring(&game, &rival, self);
        let objection = Sign::favouring(&rival, &game, self).filter(|&sign| support.is_none_or(|other| sign < other));
        let doubt = objection.map(|sign| Doubt { sign, base: base.other() });
        Ok(Weighed { game, doubt, is_base_sure: doubt.is_none() && support.is_some_and(Sign::is_proof) })
    }

    /// Whether its hash is a listed one. An executable is verified without one.
    fn is_known_image(&self) -> bool {
        self.verification().status == Status::Verified && !matches!(self, Self::Slashem(_) | Self::Rogue(_))
    }

    /// Says which known image `patch` gives with `base`.
    fn known_only_with(&self, patch: &Patch, base: PatchBase) -> String {
        let name =
            self.apply_after(self.file_start(base), patch).ok().and_then(|game| game.verification().name.clone());
        format!("this patch gives {}, but only on {}", name.unwrap_or_default(), base.described())
    }

    /// What stands before the image in a file laid out as `base`: for a headered one, the dump's
    /// own copier header, or zeros if it had none.
    pub fn file_start(&self, base: PatchBase) -> &[u8] {
        if base == PatchBase::Headered { self.copier_header() } else { &[] }
    }

    /// The file that gives `changed` to an owner of this game: a patch in `format`, or without one the image itself.
    pub fn file_giving(&self, changed: &Self, format: Option<PatchFormat>, base: PatchBase) -> Result<Vec<u8>> {
        let start = self.file_start(base);
        let target = [start, changed.image()].concat();
        let Some(format) = format else { return Ok(target) };
        Ok(Patch::between(&[start, self.image()].concat(), &target, format)?.into_bytes())
    }

    fn copier_header(&self) -> &[u8] {
        self.verification().copier_header_bytes.as_deref().unwrap_or(&[0; COPIER_HEADER_SIZE])
    }

    fn apply_bps(&self, patch: &Patch) -> Result<Self> {
        let header = match patch.source() {
            Some((size, crc)) if size == COPIER_HEADER_SIZE + self.image().len() => self.header_giving(crc)?,
            _ => Vec::new(),
        };
        let mut file = patch.apply(&[&header, self.image()].concat())?;
        // Its author may have added or removed a header while hacking.
        let skipped = if dump::is_cartridge(&file) { dump::copier_header_size(&file) } else { header.len() };
        file.drain(..skipped.min(file.len()));
        self.with_image(file)
    }

    /// The copier header with which the image has the CRC-32 that a patch asks for.
    fn header_giving(&self, crc: u32) -> Result<Vec<u8>> {
        let mut headers = [self.copier_header(), &[0; COPIER_HEADER_SIZE]].into_iter();
        let plain = headers.find(|header| crc32fast::hash(&[header, self.image()].concat()) == crc);
        plain.map(<[u8]>::to_vec).or_else(|| copier::header_giving(crc, self.image())).ok_or_else(|| Error::Patch {
            problem: format!(
                "the patch is for another source: a dump of this size with a 512-byte copier header, and CRC32 \
                 {crc:08x}. No usual header gives that with this image (CRC32 {:08x}), so either the header or the \
                 image differs; use the headered dump that the patch's author names",
                crc32fast::hash(self.image())
            ),
            made_for: None,
        })
    }

    fn apply_after(&self, header: &[u8], patch: &Patch) -> Result<Self> {
        self.with_image(self.image_after(header, patch)?)
    }

    /// What `patch` makes of the image in a file that starts with `header`.
    fn image_after(&self, header: &[u8], patch: &Patch) -> Result<Vec<u8>> {
        let mut file = patch.apply(&[header, self.image()].concat())?;
        file.drain(..header.len().min(file.len()));
        Ok(file)
    }
}
