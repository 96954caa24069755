//! Finding a file's base: the image that it was exported from.
//!
//! An export is mostly values that nobody touched. Compared with any other image than its base, they all look like
//! edits.

use std::ops::Range;

use super::image::{Editable, Image};
use crate::Source;

/// The images that a file may have been exported from.
pub(crate) struct InHand<'a, G> {
    /// The dump, and then what each patch made of it. The last is the one to change.
    pub steps: Vec<&'a G>,
    /// Those that the user has given only as bases.
    pub given: Vec<&'a G>,
    /// The image that is built into romdelve. It is the base of what any version exported from its own.
    pub built_in: Option<&'a G>,
}

impl<'a, G: Editable> InHand<'a, G> {
    pub fn target(&self) -> &'a G {
        self.steps.last().expect("there is always an image to change")
    }

    pub fn all(&self) -> impl Iterator<Item = &'a G> {
        self.steps.iter().chain(&self.given).chain(&self.built_in).copied()
    }

    /// Where among [`Self::all`] the base of an export that names none may be. A dump that is a hack or an edited game
    /// does not count, since the export may as well be from the game that it was made from.
    pub fn likely(&self) -> Range<usize> {
        let first = if self.steps[0].is_unmodified() { 0 } else { self.steps.len() };
        first..self.steps.len() + self.given.len()
    }

    pub(super) fn open(&self) -> Bases<'a> {
        let images: Vec<Image> = self.all().map(|game| Image::new(game)).collect();
        let built_in = self.built_in.map(|_| images.len() - 1);
        Bases { images, target: self.steps.len() - 1, likely: self.likely(), built_in }
    }
}

/// The images in hand, with their tables opened.
pub(super) struct Bases<'a> {
    pub images: Vec<Image<'a>>,
    /// The index of the one to change.
    pub target: usize,
    /// As [`InHand::likely`].
    pub likely: Range<usize>,
    built_in: Option<usize>,
}

/// What a file's values are compared with.
#[derive(Clone, Copy)]
pub(super) struct Base {
    /// The index of the image.
    pub image: usize,
    /// Whether an earlier version of romdelve wrote the file, whose derived values may since have been corrected.
    pub is_earlier: bool,
}

impl<'a> Bases<'a> {
    pub fn target(&self) -> &Image<'a> {
        &self.images[self.target]
    }

    /// The base of a file that names none, so that each of its values is meant.
    pub fn as_written(&self) -> Base {
        Base { image: self.target, is_earlier: false }
    }

    /// The base that an export names, or else what that image is.
    pub fn named(&self, source: &Source) -> Result<Base, String> {
        let found = |index: &usize| self.images[*index].game.verification();
        // The target comes first, so that an export of it needs no second image to be read.
        let mut order = std::iter::once(self.target).chain(0..self.images.len());
        let same = order.find(|index| found(index).md5.eq_ignore_ascii_case(&source.md5));
        let is_built_in = |index: &usize| source.verified && found(index).release.as_ref() == Some(&source.release);
        let Some(image) = same.or(self.built_in.filter(is_built_in)) else {
            let modified = if source.verified { "" } else { "modified " };
            return Err(format!(
                "it was exported from another image ({modified}{:.20}, MD5 {:.32}), and without that one your edits \
                 cannot be told from the values that it had",
                source.release, source.md5
            ));
        };
        Ok(Base { image, is_earlier: numbers_of(&source.romdelve) < numbers_of(env!("CARGO_PKG_VERSION")) })
    }
}

fn numbers_of(version: &str) -> Vec<u32> {
    version.split('.').map_while(|number| number.parse().ok()).collect()
}
