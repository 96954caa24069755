//! The things that a search looks for, and statistics count.

use crate::games::lufia2::cave::layout::Layout;
use crate::games::lufia2::cave::{Cave, ChestKind};
use crate::{Error, Result, number, table};

/// Something that a floor may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Feature {
    /// A chest with an Iris treasure.
    Iris,
    /// A blue chest.
    Blue,
    /// A chest with Providence.
    Providence,
    /// A healing tile.
    HealingTile,
    /// Stairs that no way leads to.
    UnreachableStairs,
    /// A chest of any kind with the item that has this id.
    Item(u16),
    /// A chest with the spell that has this id.
    Spell(u16),
    /// An enemy of the formation that has this id.
    Formation(u8),
}

/// The features that take no argument, by name.
pub(super) const PLAIN: [(&str, Feature); 5] = [
    ("iris", Feature::Iris),
    ("blue", Feature::Blue),
    ("providence", Feature::Providence),
    ("healing-tile", Feature::HealingTile),
    ("unreachable-stairs", Feature::UnreachableStairs),
];

impl Feature {
    pub(super) fn is_in(self, layout: &Layout) -> bool {
        match self {
            Self::UnreachableStairs => layout.stairs_reachable() == Some(false),
            _ => Self::in_sight(layout).any(|feature| feature == self),
        }
    }

    /// All of a layout's features but unreachable stairs, which take a walk to find. Some may repeat.
    pub(super) fn in_sight(layout: &Layout) -> impl Iterator<Item = Self> {
        let chests = layout.chests.iter().flat_map(|&(_, content)| {
            let item = Self::Item(content.id());
            match content.kind() {
                ChestKind::Item => [Some(item), None],
                ChestKind::Spell => [Some(Self::Spell(content.id())), None],
                ChestKind::Blue => [Some(item), Some(Self::Blue)],
                ChestKind::Iris => [Some(item), Some(Self::Iris)],
                ChestKind::Providence => [Some(item), Some(Self::Providence)],
            }
        });
        let enemies = layout.enemies.iter().map(|&(_, formation)| Self::Formation(formation));
        chests.flatten().chain(enemies).chain(layout.healing_tile.map(|_| Self::HealingTile))
    }
}

impl Cave<'_> {
    /// Reads `iris`, `blue`, `providence`, `healing-tile`, `unreachable-stairs`, `item:NAME`,
    /// `spell:NAME` or `formation:ID`.
    pub fn feature(&self, text: &str) -> Result<Feature> {
        let (word, argument) = text.split_once(':').map_or((text, None), |(word, rest)| (word, Some(rest)));
        let word = word.trim().to_lowercase().replace('_', "-");
        match (word.as_str(), argument, PLAIN.iter().find(|(name, _)| *name == word)) {
            (_, None, Some(&(_, feature))) => Ok(feature),
            ("item", Some(name), _) => Ok(Feature::Item(table::find("item", self.items(), name)?.id)),
            ("spell", Some(name), _) => Ok(Feature::Spell(table::find("spell", self.spells(), name)?.id)),
            ("formation", Some(id), _) => {
                let id = number::parse(id)?;
                self.check_formation(id).map(|()| Feature::Formation(id))
            }
            _ => {
                let forms = PLAIN.iter().map(|(name, _)| *name).chain(["item:NAME", "spell:NAME", "formation:ID"]);
                let candidates = forms.map(str::to_owned).collect();
                Err(Error::Name { kind: "feature".into(), name: text.into(), shared: false, candidates })
            }
        }
    }
}
