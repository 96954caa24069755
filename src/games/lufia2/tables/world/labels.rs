//! What people call the maps. The game leaves some without a name, and shows others' names broken.

use std::fmt;

use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::graphics::overworld::Overworld;
use crate::games::lufia2::maps::{Directory, Header, StoredName};
use crate::table::Ref;
use crate::table::finder::{self, Spelling};

/// The map that a person meant.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FoundMap {
    /// Its id and label.
    pub map: Ref,
    /// The later maps that go by the same name, as the rooms of a town do.
    pub namesakes: Vec<Ref>,
}

/// What a map is called. It is displayed in square brackets unless it is the game's own name.
pub(crate) enum MapLabel {
    Own(String),
    /// What a broken name was meant to be.
    Mended(String),
    /// It has no name, and an exit leads to the map that has this one.
    Near(String),
    /// It has neither.
    Number(u16),
}

impl fmt::Display for MapLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own(name) => f.write_str(name),
            Self::Mended(name) => write!(f, "[{name}]"),
            Self::Near(other) => write!(f, "[near {other}]"),
            Self::Number(id) => write!(f, "[map {id}]"),
        }
    }
}

impl Lufia2 {
    /// Every map's id and label: its name, or in square brackets one of ours where that is empty or broken.
    pub fn map_labels(&self) -> Vec<Ref> {
        (0..).zip(self.labels_of_maps()).map(|(id, label)| Ref::new(id, label.to_string())).collect()
    }

    /// The same labels, in the order of the ids.
    pub(crate) fn labels_of_maps(&self) -> Vec<MapLabel> {
        let names = Directory::of(self).into_iter().flat_map(Directory::names);
        let names: Vec<StoredName> = names.map(Result::unwrap_or_default).collect();
        let label = |(id, name): (u16, &StoredName)| match (self.mended_name(name), name.shown()) {
            (Some(mended), _) => MapLabel::Mended(mended),
            (None, shown) if !shown.trim().is_empty() => MapLabel::Own(shown),
            _ => self.neighbour(id, &names).map_or(MapLabel::Number(id), MapLabel::Near),
        };
        (0..).zip(&names).map(label).collect()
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
        let bare = |text: &str| text.trim().trim_matches(['[', ']']).to_owned();
        let mut choices = Vec::new();
        for (label, name) in labels.iter().zip(shown) {
            choices.extend([bare(&label.name), bare(&name)].map(|name| Ref::new(label.id, name)));
        }
        choices.dedup();
        let mut ids: Vec<u16> =
            finder::search("map", &choices, &bare(wanted), Spelling::Strict)?.rows.iter().map(|map| map.id).collect();
        ids.dedup();
        let mut maps: Vec<Ref> = ids.into_iter().map(|id| labels[usize::from(id)].clone()).collect();
        Ok(FoundMap { map: maps.remove(0), namesakes: maps })
    }
}
