//! The cave guide: one HTML page that needs nothing else.
//!
//! The templates hold what never changes once the page is made. The scripts build each floor, list
//! and entry from the data in `guide.rs`, and only ever insert it as text.

mod chart;
mod floors;
mod guide;

use askama::Template;

use crate::diff::{Diff, RowStatus};
use crate::games::lufia2::Lufia2;
use crate::{Error, Game, Result, Verification};
use chart::{Chart, Depths};
use guide::Guide;

const STYLE: &str = include_str!("templates/style.css");
const SCRIPT: &str = concat!(
    include_str!("scripts/guide.js"),
    include_str!("scripts/parts.js"),
    include_str!("scripts/lists.js"),
    include_str!("scripts/floor.js"),
    include_str!("scripts/entries.js"),
    include_str!("scripts/place.js"),
);

#[derive(Template)]
#[template(path = "page.html", config = "src/report/askama.toml")]
struct Page<'a> {
    image: &'a Verification,
    guide: Guide,
    charts: Vec<Chart>,
    comparison: Option<Comparison>,
}

struct Comparison {
    against: String,
    diff: Diff,
}

/// The guide to `game`'s Ancient Cave, with what has changed from `against` if that is given.
///
/// ```
/// let page = romdelve::report::html(&romdelve::games::lufia2::Lufia2::demo()?, None)?;
/// assert!(page.contains("Dew Slime"));
/// # Ok::<(), romdelve::Error>(())
/// ```
pub fn html(game: &Lufia2, against: Option<&Lufia2>) -> Result<String> {
    // A side whose floors cannot be read has no line in the charts, and the page says why.
    let earlier = against.and_then(|other| Depths::of(other).ok());
    let page = Page {
        image: game.verification(),
        guide: Guide::of(game)?,
        charts: Depths::of(game).map(|depths| depths.charts(earlier.as_ref())).unwrap_or_default(),
        comparison: against.map(|other| Comparison::of(other, game)).transpose()?,
    };
    page.render().map_err(Error::format)
}

impl Comparison {
    fn of(old: &Lufia2, new: &Lufia2) -> Result<Self> {
        let diff = Diff::between(&Game::Lufia2(old.clone()), &Game::Lufia2(new.clone()), &[])?;
        Ok(Self { against: old.verification().label(), diff })
    }
}

fn table_title(table: &str) -> String {
    let words =
        table.strip_prefix("ip_").map_or_else(|| table.to_owned(), |rest| format!("IP {rest}")).replace('_', " ");
    words[..1].to_uppercase() + &words[1..]
}

/// The page's name for an entry of `table`, if its rows have pages.
fn entry_kind(table: &str) -> Option<&'static str> {
    match table {
        "monsters" | "monster_weaknesses" | "monster_scripts" => Some("monster"),
        "items" | "item_scripts" => Some("item"),
        "spells" | "spell_scripts" => Some("spell"),
        "cave_floors" => Some("floor"),
        _ => None,
    }
}
