//! Applying edits to whichever game a file holds.

use super::Game;
use super::lufia2::tiled::{self, Maps};
use super::lufia2::{Lufia2, Sprites};
use crate::edit::{self, Build, Editable, Edited, Edits, InHand, Tally};
use crate::{Error, Result};

/// The images that edits may have been exported from, besides the one that they change.
///
/// An export changes only what differs from its own image, so that one must be at hand.
#[derive(Debug, Clone, Copy, Default)]
pub struct Bases<'a> {
    /// The dump and each later image on the way to the one that is changed, such as those after its patches.
    pub earlier: &'a [Game],
    /// Any others.
    pub others: &'a [Game],
}

impl Game {
    /// A copy of the game with `edits` applied, and its checksum mended if they changed a byte.
    ///
    /// Only *Lufia II* and a cartridge with a spec can be edited. If anything is wrong with the edits,
    /// [`Error::Edits`] lists all of it.
    pub fn with_edits(&self, edits: &Edits) -> Result<Edited<Self>> {
        self.with_edits_from(Bases::default(), edits, None)
    }

    /// As [`Self::with_edits`], for files that may have been exported from any of the `bases`. *Lufia II* also takes
    /// its monsters' pictures.
    pub fn with_edits_from(&self, bases: Bases, edits: &Edits, sprites: Option<&Sprites>) -> Result<Edited<Self>> {
        match (self, sprites) {
            (Self::Lufia2(_), _) => {
                let InHand { steps, given, .. } = self.in_hand(bases, Self::as_lufia2)?;
                Ok(Lufia2::edit(steps, given, edits, sprites.unwrap_or(&Sprites::default()))?.map(Self::Lufia2))
            }
            (_, Some(_)) => Err(self.is_not("Lufia II")),
            (Self::Spec(game), None) if !game.tables().is_empty() => {
                let images = self.in_hand(bases, |game| if let Self::Spec(game) = game { Some(game) } else { None })?;
                Ok(Build::of(edits, &images).check()?.map(Self::Spec))
            }
            _ => Err(self.is_not("Lufia II, or an SNES cartridge with a spec,")),
        }
    }

    /// A copy of *Lufia II* with maps from Tiled, which may have been exported from any of the `bases`.
    pub fn with_maps_from(&self, bases: Bases, maps: &Maps) -> Result<Edited<Self>> {
        self.as_lufia2().ok_or_else(|| self.is_not("Lufia II"))?;
        let InHand { steps, given, .. } = self.in_hand(bases, Self::as_lufia2)?;
        let (target, earlier) = steps.split_last().expect("this game is the last");
        let images = [earlier, &given, &[*target]].concat();
        Ok(tiled::apply(&images, maps)?.map(Self::Lufia2))
    }

    /// How many values that edits can change are different in `other`, table by table.
    pub fn tally(&self, other: &Self) -> Vec<Tally> {
        match (self, other) {
            (Self::Lufia2(old), Self::Lufia2(new)) => edit::tally_between(old, new),
            (Self::Spec(old), Self::Spec(new)) if old.tables().len() == new.tables().len() => {
                edit::tally_between(old, new)
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn as_lufia2(&self) -> Option<&Lufia2> {
        if let Self::Lufia2(game) = self { Some(game) } else { None }
    }

    /// This game and its bases as the kind of game that `unwrap` takes out of them.
    fn in_hand<'a, G: Editable>(&'a self, bases: Bases<'a>, unwrap: fn(&Self) -> Option<&G>) -> Result<InHand<'a, G>> {
        let table_names = |game: &Self| game.tables().iter().map(|table| table.name()).collect::<Vec<_>>();
        let alike = |game: &'a Self| unwrap(game).filter(|_| table_names(game) == table_names(self));
        let not_alike = |game: &Self| {
            Error::invalid(
                "base",
                game.verification().label(),
                format!("it is no image of {}", self.verification().label()),
            )
        };
        Ok(InHand {
            steps: bases.earlier.iter().chain([self]).filter_map(alike).collect(),
            given: bases.others.iter().map(|game| alike(game).ok_or_else(|| not_alike(game))).collect::<Result<_>>()?,
            built_in: None,
        })
    }
}
