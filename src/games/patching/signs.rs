//! An IPS patch does not say which image it is for, or whether it counts a copier header. Its result may show both.

use std::fmt;

use crate::games::Game;
use crate::snes::{COPIER_HEADER_SIZE, Cartridge, Header, PatchBase};

/// Something that holds for a patch's result with one [`PatchBase`], and not with the other. The surest comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    KnownImage,
    WholeSize,
    NewChecksum,
    RightChecksum,
    SoundAnchors,
}

impl Sign {
    /// The surest sign that `one` is what the patch should make of `source`, and `other` is not.
    pub fn favouring(one: &Game, other: &Game, source: &Game) -> Option<Self> {
        let (found, rival) = (one.verification(), other.verification());
        // A patch that changes nothing leaves the source's hash and checksum, which says nothing about the patch.
        let is_changed = |game: &Game| game.image() != source.image();
        let is_known = |game: &Game| is_changed(game) && game.is_known_image();
        let has_new_checksum = |game: &Game| has_new_checksum(source.image(), game.image());
        let adds_up = |game: &Game| is_changed(game) && game.verification().checksum.is_some_and(|sum| sum.is_right());
        let signs = [
            (Self::KnownImage, is_known(one) && !is_known(other)),
            (Self::WholeSize, found.size % 1024 == 0 && rival.size % 1024 == COPIER_HEADER_SIZE),
            (Self::NewChecksum, has_new_checksum(one) && !has_new_checksum(other)),
            (Self::RightChecksum, adds_up(one) && !adds_up(other)),
            (Self::SoundAnchors, found.broken_anchors.len() < rival.broken_anchors.len()),
        ];
        signs.into_iter().find(|(_, holds)| *holds).map(|(sign, _)| sign)
    }

    /// Whether it settles the matter. The others may hold for a small patch by chance, and only raise a doubt.
    pub fn is_proof(self) -> bool {
        self <= Self::NewChecksum
    }
}

/// A sign that a patch is for `base`, which is not how it was applied.
#[derive(Debug, Clone, Copy)]
pub(super) struct Doubt {
    pub sign: Sign,
    pub base: PatchBase,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flaw = match self.sign {
            Sign::KnownImage => "the result is a known image only with every change moved by 512 bytes",
            Sign::WholeSize => "the result is 512 bytes off a whole size",
            Sign::NewChecksum => "the checksum that the patch writes misses its place by 512 bytes",
            Sign::RightChecksum => "the result's checksum is right only with every change moved by 512 bytes",
            Sign::SoundAnchors => "the patch writes over code that finds the tables",
        };
        write!(f, "{flaw}, so the patch seems to be for {}", self.base.described())
    }
}

/// Whether `target` has another checksum in its header than `source`, with the complement that belongs to it.
pub(super) fn has_new_checksum(source: &[u8], target: &[u8]) -> bool {
    let Some((new, _)) = Header::find(target) else { return false };
    let old = Header::find(source).map(|(old, _)| old.checksum);
    new.checksum == !new.checksum_complement && old != Some(new.checksum)
}

/// Whether a patch that turns `source` into `target` was made for `source`, as a new checksum that is right shows.
pub(super) fn is_made_for(source: &[u8], target: &[u8]) -> bool {
    let Some((_, mapping)) = Header::find(target).filter(|_| has_new_checksum(source, target)) else { return false };
    Cartridge::mapped(target.to_vec(), mapping).checksum().is_some_and(|sum| sum.is_right())
}
