//! Where the release keeps the tables that hacks and edits move, which a hack's image no longer shows.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use crate::games::lufia2::Lufia2;
use crate::io::yaml;
use crate::snes::fingerprint::CodeRange;
use crate::table::Table;

static USA: LazyLock<BTreeMap<String, CodeRange>> =
    LazyLock::new(|| yaml::spec(include_str!("../../../../specs/lufia2/usa-places.yaml")));

impl Lufia2 {
    /// Whether this is the release itself, and no hack of it.
    pub(crate) fn is_as_released(&self) -> bool {
        self.verification.md5 == self.layout.release.md5
    }

    /// The tables that this image has moved, each with the offsets that it takes in the release.
    pub(crate) fn vacated_places(&self) -> Vec<(&'static str, Range<usize>)> {
        // The demo's release is in hand, and so needs no list.
        let demo = self.layout.is_demo().then(Self::demo).and_then(Result::ok);
        let mut vacated = Vec::new();
        for table in self.tables() {
            let (Some(listed), Ok(Some(place))) = (USA.get(table.name()), table.place()) else { continue };
            let released = match &demo {
                Some(demo) => demo.extent(table.name()),
                None => offsets(*listed),
            };
            vacated.extend(released.filter(|old| !old.contains(&place.offset)).map(|old| (table.name(), old)));
        }
        vacated
    }

    /// From the start of a stored table to the end of its last record.
    fn extent(&self, name: &str) -> Option<Range<usize>> {
        let table: Table = self.tables().into_iter().find(|table| table.name() == name)?;
        let names = self.names();
        let store = table.reader.store(&names).ok()??;
        let end_of = |index| Some(store.draft(index).ok()?.pieces().ok()?.first()?.offsets().end);
        Some(table.place().ok()??.offset..(0..store.ids().len()).filter_map(end_of).max()?)
    }
}

fn offsets(CodeRange(start, end): CodeRange) -> Option<Range<usize>> {
    Some(start.offset().ok()?.0..end.offset().ok()?.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::lufia2::test_images;

    #[test]
    #[ignore = "needs the game in ROMDELVE_INPUTS"]
    fn the_listed_places_are_the_releases() {
        let game = test_images::retail();
        let found: Vec<_> = USA.keys().map(|table| (table, game.extent(table))).collect();
        assert_eq!(found, USA.iter().map(|(table, &listed)| (table, offsets(listed))).collect::<Vec<_>>());
    }
}
