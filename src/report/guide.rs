//! All the data that the page shows. `web/guide/data/` has the same types.

use std::fmt::Display;

use serde::Serialize;

use super::chart::{self, Chart};
use super::comparison::Comparison;
use super::entries::Entries;
use super::floors::Floors;
use super::pictures::Pictures;
use super::places::{self, Place};
use super::wording::{ELEMENTS, Element};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::almanac::Almanac;
use crate::{Diagnostic, Result};

/// The guide's data, to be serialised as JSON for the page of this same version. Its keys are not kept between versions.
///
/// ```
/// use romdelve::{games::lufia2::Lufia2, report::Guide};
/// let data = serde_json::to_value(Guide::of(&Lufia2::demo()?, None)?).unwrap();
/// assert_eq!(data["final_floor"]["floor"], 99);
/// # Ok::<(), romdelve::Error>(())
/// ```
#[derive(Serialize)]
pub struct Guide {
    version: &'static str,
    image: Image,
    #[serde(flatten)]
    floors: Floors,
    #[serde(flatten)]
    entries: Entries,
    places: Vec<Place>,
    elements: &'static [Element],
    #[serde(flatten)]
    pictures: Pictures,
    charts: Vec<Chart>,
    comparison: Option<Comparison>,
    left_out: LeftOut,
}

crate::debug::briefly!(Guide { image });

#[derive(Debug, Serialize)]
struct Image {
    label: String,
    md5: String,
}

/// What could not be worked out for this image, and why.
#[derive(Default, Serialize)]
pub(super) struct LeftOut(Vec<Diagnostic>);

impl Guide {
    /// The guide to `game`, with what has changed from `against` if that is given.
    ///
    /// It fails if the monsters, items, spells or the cave's lists cannot be read. Any other part that cannot is left
    /// out and named.
    pub fn of(game: &Lufia2, against: Option<&Lufia2>) -> Result<Self> {
        let mut left_out = LeftOut::default();
        let almanac = Almanac::without_floors(game);
        let floors = Floors::of(game, &mut left_out)?;
        let monsters = game.monsters()?;
        let entries = Entries::of(game, &almanac, &mut left_out)?;
        Ok(Self {
            version: env!("CARGO_PKG_VERSION"),
            image: Image { label: game.verification().label(), md5: game.verification().md5.clone() },
            floors,
            places: places::all(game, &almanac, &mut left_out),
            elements: &ELEMENTS,
            pictures: Pictures::of(game, &monsters, &mut left_out),
            charts: chart::all(game, against, &mut left_out),
            comparison: against.map(|other| Comparison::of(other, game, &entries)).transpose()?,
            entries,
            left_out,
        })
    }
}

impl LeftOut {
    pub fn add(&mut self, reasons: impl IntoIterator<Item = Diagnostic>) {
        for reason in reasons {
            if !self.0.contains(&reason) {
                self.0.push(reason);
            }
        }
    }

    /// The value, or else `None` once `part` has been noted.
    pub fn unless_read<T>(&mut self, part: impl Display, result: Result<T>) -> Option<T> {
        result.inspect_err(|error| self.add([Diagnostic::about(&part, error)])).ok()
    }
}
