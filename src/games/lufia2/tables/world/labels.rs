//! What people call the maps. The game leaves some without a name, and shows others' names broken.

use crate::games::lufia2::Lufia2;
use crate::games::lufia2::graphics::overworld::Overworld;
use crate::games::lufia2::maps::{Directory, Header, StoredName};
use crate::table::{self, Ref};
use crate::{Result, number};

/// The map that a person meant.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FoundMap {
    /// Its id and label.
    pub map: Ref,
    /// The later maps that go by the same name, as the rooms of a town do.
    pub namesakes: Vec<Ref>,
}

impl Lufia2 {
    /// Every map's id and label: its name, or in square brackets one of ours where that is empty or broken.
    pub fn map_labels(&self) -> Vec<Ref> {
        let names = Directory::of(self).into_iter().flat_map(Directory::names);
        let names: Vec<StoredName> = names.map(Result::unwrap_or_default).collect();
        let label = |id: u16, name: &StoredName| match (self.mended_name(name), name.shown()) {
            (Some(mended), _) => format!("[{mended}]"),
            (None, shown) if !shown.trim().is_empty() => shown,
            _ => self.neighbour(id, &names).map_or_else(|| format!("[map {id}]"), |other| format!("[near {other}]")),
        };
        (0..).zip(&names).map(|(id, name)| Ref::new(id, label(id, name))).collect()
    }

    /// The name of the first town or dungeon that an exit of `map` leads to.
    fn neighbour(&self, map: u16, names: &[StoredName]) -> Option<String> {
        let exits = Header::of(self, map).and_then(|header| header.exits()).ok()?;
        let targets = exits.iter().filter_map(|exit| exit.map);
        let places = targets.filter(|&target| matches!(Overworld::of(self, target.into()), Ok(None)));
        let names = places.filter_map(|target| names.get(usize::from(target)));
        names.map(|name| self.mended_name(name).unwrap_or_else(|| name.shown())).find(|name| !name.trim().is_empty())
    }

    /// The map with this id, name or label, in any letter case. Of several with one name, the first is taken.
    pub fn find_map(&self, wanted: &str) -> Result<FoundMap> {
        let shown = Directory::of(self)?.names().map(|name| name.unwrap_or_default().shown());
        let labels = self.map_labels();
        let bare = |text: &str| text.trim().trim_matches(['[', ']']).to_lowercase();
        let is_name = !bare(wanted).is_empty() && number::parse::<u16>(wanted).is_err();
        let fits =
            |(label, name): &(&Ref, String)| is_name && [&label.name, name].iter().any(|it| bare(it) == bare(wanted));
        let mut found = labels.iter().zip(shown).filter(fits).map(|(label, _)| label.clone());
        let map = found.next().map_or_else(|| table::find("map", &labels, wanted).cloned(), Ok)?;
        Ok(FoundMap { map, namesakes: found.collect() })
    }
}
