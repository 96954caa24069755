//! Applying a patch to an opened game, and noticing one that was made for the other file layout.

use super::Game;
use crate::snes::{COPIER_HEADER_SIZE, Patch, PatchFormat};
use crate::{Error, Result, Status, Verification};

/// Whether a patch's offsets count a 512-byte copier header. An IPS patch does not say.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum PatchBase {
    /// The image alone.
    #[default]
    Headerless,
    /// A copier header and then the image.
    Headered,
}

impl PatchBase {
    fn other(self) -> Self {
        if self == Self::Headered { Self::Headerless } else { Self::Headered }
    }

    fn advice(self) -> &'static str {
        match self {
            Self::Headerless => "a dump without a copier header; leave out --patch-header",
            Self::Headered => "a dump with a copier header; pass --patch-header",
        }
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
    /// patch's checksums settle the matter.
    pub fn patched(&self, patch: &Patch, base: PatchBase) -> Result<Patched> {
        if patch.format() == PatchFormat::Bps {
            let headered = |header: &[u8]| self.apply_after(header, patch).ok();
            let game = self.apply_after(&[], patch).or_else(|refusal| {
                headered(self.copier_header()).or_else(|| headered(&[0; COPIER_HEADER_SIZE])).ok_or(refusal)
            })?;
            return Ok(Patched { game, doubt: None });
        }
        let game = self.apply_after(self.file_start(base), patch)?;
        if game.verification().status == Status::Verified && game.image() != self.image() {
            return Ok(Patched { game, doubt: None });
        }
        let rival = self.apply_after(self.file_start(base.other()), patch).ok();
        let Some(rival) = rival.filter(|rival| rival.image() != self.image()) else {
            return Ok(Patched { game, doubt: None });
        };
        let advice = base.other().advice();
        if let (Status::Verified, Some(name)) = (rival.verification().status, &rival.verification().name) {
            return Err(Error::Patch { problem: format!("this patch gives {name}, but only on {advice}") });
        }
        let doubt = flaw(&game, &rival).map(|flaw| format!("{flaw}, so the patch seems to be for {advice}"));
        Ok(Patched { game, doubt })
    }

    /// What stands before the image in a file laid out as `base`: for a headered one, the dump's
    /// own copier header, or zeros if it had none.
    pub fn file_start(&self, base: PatchBase) -> &[u8] {
        if base == PatchBase::Headered { self.copier_header() } else { &[] }
    }

    fn copier_header(&self) -> &[u8] {
        self.verification().copier_header_bytes.as_deref().unwrap_or(&[0; COPIER_HEADER_SIZE])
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
