//! A search as a document that is written while it runs, so that no hit has to be kept.

use std::cell::RefCell;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Hit, Search, Totals};
use crate::{Error, Result};

/// Runs a search as it is serialised, so the totals come after the hits. An error ends the hits,
/// and [`Self::finish`] gives it.
///
/// ```
/// use romdelve::games::lufia2::Lufia2;
/// use romdelve::games::lufia2::cave::{Cave, Feature, SearchReport, Survey, Visit};
/// let game = Lufia2::demo()?;
/// let cave = Cave::new(&game);
/// let search = cave.search(&Visit::new(1), Survey::of_seeds(&[150], 0..=999), &[Feature::Blue])?;
/// let report = SearchReport::new(search.with_limit(2));
/// println!("{}", romdelve::export::to_json(&report)?);
/// assert_eq!(report.finish()?.hits, 2);
/// # Ok::<(), romdelve::Error>(())
/// ```
#[derive(Debug)]
pub struct SearchReport<'a> {
    search: RefCell<Search<'a>>,
    failure: RefCell<Option<Error>>,
}

impl<'a> SearchReport<'a> {
    /// The report of the hits that `search` has yet to yield.
    pub fn new(search: Search<'a>) -> Self {
        Self { search: search.into(), failure: None.into() }
    }

    /// The hits alone, for another form of document.
    pub fn hits(&self) -> impl Iterator<Item = Hit> {
        std::iter::from_fn(|| match self.search.borrow_mut().next()? {
            Ok(hit) => Some(hit),
            Err(error) => {
                self.failure.replace(Some(error));
                None
            }
        })
    }

    /// The totals, or the error that cut the hits short.
    pub fn finish(self) -> Result<Totals> {
        match self.failure.into_inner() {
            Some(error) => Err(error),
            None => Ok(self.search.into_inner().totals()),
        }
    }
}

impl Serialize for SearchReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("engine", &self.search.borrow().engine())?;
        map.serialize_entry("floor", &self.search.borrow().floor())?;
        map.serialize_entry("hits", &Hits(self))?;
        let search = self.search.borrow();
        let Totals { searched, seeds, seeds_with_hit, .. } = search.totals();
        map.serialize_entry("searched", &searched)?;
        map.serialize_entry("seeds", &seeds)?;
        map.serialize_entry("seeds_with_hit", &seeds_with_hit)?;
        if !search.obstacles().is_empty() {
            map.serialize_entry("obstacles", search.obstacles())?;
        }
        map.end()
    }
}

struct Hits<'r, 'a>(&'r SearchReport<'a>);

impl Serialize for Hits<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.hits())
    }
}
