//! Applying a patch to an opened game, and noticing one that was made for the other file layout.

use super::Game;
use crate::snes::{COPIER_HEADER_SIZE, Patch, PatchBase, PatchFormat, copier, dump};
use crate::{Error, Result, Status, Verification};

impl PatchBase {
    /// The layout that this one is not.
    pub fn other(self) -> Self {
        if self == Self::Headered { Self::Headerless } else { Self::Headered }
    }

    fn described(self) -> &'static str {
        if self == Self::Headered { "a dump with a copier header" } else { "a dump without a copier header" }
    }
}

/// A game with a patch applied.
#[derive(Debug)]
#[non_exhaustive]
pub struct Patched {
    /// The result, identified afresh.
    pub game: Game,
    /// Why the patch seems to have been made for the other [`PatchBase`], if it does.
    pub doubt: Option<String>,
}

impl Game {
    /// Applies `patch` in memory.
    ///
    /// `base` is for IPS, and it is an error if only the other one gives a known image. A BPS
    /// patch's checksums settle the matter, and Archipelago's is always for the image alone.
    pub fn patched(&self, patch: &Patch, base: PatchBase) -> Result<Patched> {
        if patch.format() == PatchFormat::Bps {
            return Ok(Patched { game: self.apply_bps(patch)?, doubt: None });
        }
        if patch.format() == PatchFormat::Archipelago {
            return Ok(Patched { game: self.apply_after(&[], patch)?, doubt: None });
        }
        let game = self.apply_after(self.file_start(base), patch)?;
        if game.verification().status == Status::Verified && game.image() != self.image() {
            return Ok(Patched { game, doubt: None });
        }
        let rival = self.apply_after(self.file_start(base.other()), patch).ok();
        let Some(rival) = rival.filter(|rival| rival.image() != self.image()) else {
            return Ok(Patched { game, doubt: None });
        };
        let layout = base.other().described();
        if let (Status::Verified, Some(name)) = (rival.verification().status, &rival.verification().name) {
            let problem = format!("this patch gives {name}, but only on {layout}");
            return Err(Error::Patch { problem, made_for: Some(base.other()) });
        }
        let doubt = flaw(&game, &rival).map(|flaw| format!("{flaw}, so the patch seems to be for {layout}"));
        Ok(Patched { game, doubt })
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
        let mut file = patch.apply(&[header, self.image()].concat())?;
        file.drain(..header.len().min(file.len()));
        self.with_image(file)
    }
}

/// What is wrong with `game` and not with `rival`.
fn flaw(game: &Game, rival: &Game) -> Option<&'static str> {
    let (game, rival) = (game.verification(), rival.verification());
    let adds_up = |found: &Verification| found.checksum.is_some_and(|sum| sum.stored == sum.computed);
    if game.size % 1024 == COPIER_HEADER_SIZE && rival.size % 1024 == 0 {
        Some("the result is 512 bytes off a whole size")
    } else if adds_up(rival) && !adds_up(game) {
        Some("the result's checksum is right only with every change moved by 512 bytes")
    } else if rival.broken_anchors.len() < game.broken_anchors.len() {
        Some("the patch writes over code that finds the tables")
    } else {
        None
    }
}
