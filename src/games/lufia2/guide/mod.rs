//! The guide to a Lufia II image: its data, and one HTML page that shows it and needs nothing else.
//!
//! The page's code is in `web/guide/`. `bundle/` is built from that and committed, so that `cargo build` needs no Node.

mod article;
mod chart;
mod comparison;
mod entries;
mod floors;
mod pictures;
mod places;
mod wording;

use std::fmt::Display;

use serde::Serialize;

use super::Lufia2;
use super::lookup::Lookup;
use crate::{Diagnostic, Error, Result};
use chart::Chart;
use comparison::Comparison;
use entries::Entries;
use floors::Floors;
use pictures::Pictures;
use places::Place;
use wording::{ELEMENTS, Element};

/// The guide to `game` as a web page, with what has changed from `against` if that is given.
///
/// ```
/// let page = romdelve::games::lufia2::guide::html(&romdelve::games::lufia2::Lufia2::demo()?, None)?;
/// assert!(page.contains("Dew Slime"));
/// # Ok::<(), romdelve::Error>(())
/// ```
pub fn html(game: &Lufia2, against: Option<&Lufia2>) -> Result<String> {
    let json = serde_json::to_string(&Guide::of(game, against)?).map_err(Error::format)?;
    Ok(format!(
        include_str!("page.html"),
        // Without a `<`, no name in the data can end its element.
        data = json.replace('<', "\\u003c"),
        style = include_str!("bundle/guide.css"),
        script = include_str!("bundle/guide.js"),
        licences = include_str!("bundle/LICENSES.txt"),
    ))
}

/// The guide's data, to be serialised as JSON for the page of this same version. Its keys are not kept between versions.
///
/// ```
/// use romdelve::games::lufia2::{Lufia2, guide::Guide};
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
        let lookup = Lookup::without_floors(game);
        let floors = Floors::of(game, &mut left_out)?;
        let monsters = game.monsters()?;
        let entries = Entries::of(game, &lookup, &mut left_out)?;
        Ok(Self {
            version: env!("CARGO_PKG_VERSION"),
            image: Image { label: game.verification().label(), md5: game.verification().md5.clone() },
            places: places::all(game, &lookup, &mut left_out),
            elements: &ELEMENTS,
            pictures: Pictures::of(game, &monsters, &mut left_out),
            charts: chart::all(game, against, &mut left_out),
            comparison: against.map(|other| Comparison::of(other, game, &entries, &floors)).transpose()?,
            floors,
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
