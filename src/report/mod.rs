//! The guide to a Lufia II image: its data, and one HTML page that shows it and needs nothing else.
//!
//! The page's code is in `web/guide/`. `bundle/` is built from that and committed, so that `cargo build` needs no Node.

mod article;
mod chart;
mod comparison;
mod entries;
mod floors;
mod guide;
mod pictures;
mod places;
mod wording;

pub use guide::Guide;

use crate::games::lufia2::Lufia2;
use crate::{Error, Result};

/// The guide to `game` as a web page, with what has changed from `against` if that is given.
///
/// ```
/// let page = romdelve::report::html(&romdelve::games::lufia2::Lufia2::demo()?, None)?;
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
