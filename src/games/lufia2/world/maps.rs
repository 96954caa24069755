//! The table of maps, and what people call them. The game leaves some without a name, and shows others broken.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::write;
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::graphics::overworld::Overworld;
use crate::games::lufia2::maps::{Directory, Header, MAPS, StoredExit, StoredName};
use crate::io::yaml;
use crate::table::finder::{self, Spelling};
use crate::table::{Names, Ref, Row, Rule, WriteBack};

/// A town, a room or a floor of a dungeon, the overworld or the sea floor. Edits can change its `name`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Map {
    /// The map's number.
    pub id: u16,
    /// Its name as the game shows it, which may be empty or broken.
    pub name: String,
    /// What to call it: its name, or in square brackets one of ours where that is empty or broken.
    pub label: String,
    /// Tiles across. A tile has 16 pixels.
    pub width: u16,
    /// Tiles down.
    pub height: u16,
    /// The doors, stairs and edges that lead elsewhere; null if the image has changed the code that takes them.
    #[serde(serialize_with = "inline_exits")]
    pub exits: Option<Vec<Exit>>,
}

fn inline_exits<S: Serializer>(exits: &Option<Vec<Exit>>, serializer: S) -> Result<S::Ok, S::Error> {
    match exits {
        Some(exits) => yaml::inline_rows(exits, serializer),
        None => serializer.serialize_none(),
    }
}

/// A way out of a map, or to another part of it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Exit {
    /// The number by which the map's scripts take it.
    pub number: u8,
    /// Its left edge; null if only a script takes it.
    pub x: Option<u8>,
    /// Its top edge, or null.
    pub y: Option<u8>,
    /// Tiles across, or null.
    pub width: Option<u8>,
    /// Tiles down, or null.
    pub height: Option<u8>,
    /// The map that it leads to.
    #[schemars(transform = Rule::RefTo(MAPS))]
    pub map: Ref,
    /// Where the party arrives there; null if a script decides that.
    pub arrival: Option<Tile>,
}

/// A place on a fixed map.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Tile {
    /// Tiles from the left.
    pub x: u8,
    /// Tiles from the top.
    pub y: u8,
}

impl Exit {
    pub(super) fn of(stored: StoredExit, own_map: u16, names: &Names) -> Result<Self, String> {
        Ok(Self {
            number: stored.number,
            x: stored.area.map(|area| area.left),
            y: stored.area.map(|area| area.top),
            width: stored.area.map(|area| area.size()[0]),
            height: stored.area.map(|area| area.size()[1]),
            map: names.refer(MAPS, stored.map.map_or(own_map, u16::from))?,
            arrival: stored.arrival.map(|(x, y)| Tile { x, y }),
        })
    }
}

impl Lufia2 {
    /// One map's exits, whatever is wrong with other maps.
    pub(crate) fn exits_of(&self, map: u16, names: &Names) -> Result<Vec<Exit>> {
        self.prove(Derivation::Exits)?;
        let header = Header::of(self, map)?;
        let exit =
            |stored| Exit::of(stored, map, names).map_err(|problem| header.damaged(format!("in an exit, {problem}")));
        header.exits()?.into_iter().map(exit).collect()
    }
}

impl Row for Map {
    type Game = Lufia2;
    const TABLE: &'static str = MAPS;
    const OPTIONAL: bool = true;
    const WRITE_BACK: WriteBack<Lufia2> = WriteBack { keys: &["name"], write: write::map_names, ..WriteBack::NONE };

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        let names = game.names();
        let has_known_exits = game.prove(Derivation::Exits).is_ok();
        let mut maps = Vec::new();
        for (name, Ref { id, name: label }) in Directory::of(game)?.names().zip(game.map_labels()) {
            let [width, height] = game.map_size(id)?.map(|tiles| tiles as u16);
            let name = name?.shown();
            let exits = has_known_exits.then(|| game.exits_of(id, &names)).transpose()?;
            maps.push(Self { id, name, label, width, height, exits });
        }
        Ok(maps)
    }

    fn warnings(game: &Lufia2) -> Vec<String> {
        Vec::from_iter(game.warning_unless_proved(Derivation::Exits, "`exits` is null"))
    }

    fn names(game: &Lufia2) -> Vec<Ref> {
        let names = Directory::of(game).into_iter().flat_map(Directory::names);
        (0..).zip(names).map(|(id, name)| Ref::new(id, name.map(|name| name.shown()).unwrap_or_default())).collect()
    }
}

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
