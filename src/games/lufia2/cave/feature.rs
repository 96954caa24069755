//! The things that a search looks for and statistics count, and whether a floor has them.

use std::collections::BTreeMap;

use super::layout::{Content, Layout};
use super::{ChestKind, Floor, Spot, Target};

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
    /// The monster that has this id, in any enemy's line-up.
    Monster(u16),
    /// The start, on this tile.
    Start(Spot),
    /// The stairs, on this tile.
    Stairs(Spot),
    /// Exactly this many chests.
    Chests(u8),
    /// Exactly this many enemies on the map.
    Enemies(u8),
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
    /// Whether it is something that a chest holds.
    pub(super) fn is_content(self) -> bool {
        matches!(self, Self::Iris | Self::Blue | Self::Providence | Self::Item(_) | Self::Spell(_))
    }

    /// Whether a chest with this content has it.
    pub(super) fn is_in(self, content: Content) -> bool {
        match self {
            Self::Iris => content.kind() == ChestKind::Iris,
            Self::Blue => content.kind() == ChestKind::Blue,
            Self::Providence => content.kind() == ChestKind::Providence,
            Self::Item(id) => content.id() == id && content.kind() != ChestKind::Spell,
            Self::Spell(id) => content.id() == id && content.kind() == ChestKind::Spell,
            _ => false,
        }
    }

    /// How often a layout has it. `None` for a monster, since line-ups are rolled later.
    pub(super) fn count_in(self, layout: &Layout) -> Option<usize> {
        Some(match self {
            Self::Iris | Self::Blue | Self::Providence | Self::Item(_) | Self::Spell(_) => {
                layout.chests.iter().filter(|&&(_, content)| self.is_in(content)).count()
            }
            Self::Formation(id) => layout.enemies.iter().filter(|&&(_, formation)| formation == id).count(),
            Self::HealingTile => layout.healing_tile.is_some().into(),
            Self::UnreachableStairs => (layout.stairs_reachable() == Some(false)).into(),
            Self::Start(spot) => (layout.start == spot).into(),
            Self::Stairs(spot) => (layout.stairs == Some(spot)).into(),
            Self::Chests(count) => (layout.chests.len() == usize::from(count)).into(),
            Self::Enemies(count) => (layout.enemies.len() == usize::from(count)).into(),
            Self::Monster(_) => return None,
        })
    }
}

impl From<Target> for Feature {
    fn from(target: Target) -> Self {
        match target {
            Target::Monster(monster) => Self::Monster(monster.id),
            Target::Item(item) => Self::Item(item.id),
            Target::Spell(spell) => Self::Spell(spell.id),
        }
    }
}

/// Each feature that is wanted, with how often it must occur.
#[derive(Default)]
pub(super) struct Wanted(pub Vec<(Feature, usize)>);

impl Wanted {
    pub fn new(features: &[Feature]) -> Self {
        let mut times = BTreeMap::new();
        for &feature in features {
            *times.entry(feature).or_insert(0) += 1;
        }
        Self(times.into_iter().collect())
    }

    /// One of the things that a chest must hold. Items and spells, which are rarer than kinds, come first.
    pub fn some_content(&self) -> Option<Feature> {
        self.0.iter().map(|&(feature, _)| feature).rfind(|feature| feature.is_content())
    }

    /// Whether these contents would do, if each of them were given a chest.
    pub fn fits_contents(&self, contents: &[Content]) -> bool {
        let count = |feature: Feature| contents.iter().filter(|&&content| feature.is_in(content)).count();
        self.0.iter().all(|&(feature, times)| !feature.is_content() || count(feature) >= times)
    }

    /// Whether this layout would do, if the line-ups turned out well.
    pub fn fits_layout(&self, layout: &Layout) -> bool {
        self.0.iter().all(|&(feature, times)| feature.count_in(layout).is_none_or(|count| count >= times))
    }

    pub fn fits_floor(&self, floor: &Floor) -> bool {
        self.0.iter().all(|&(feature, times)| floor.count(feature) >= times)
    }
}

impl Floor {
    /// How often the floor has `feature`. Each monster of each line-up counts.
    pub fn count(&self, feature: Feature) -> usize {
        feature.count_in(&self.layout).unwrap_or_else(|| {
            let monsters = self.enemies.iter().flat_map(|enemy| &enemy.lineup);
            monsters.filter(|monster| feature == Feature::Monster(monster.id)).count()
        })
    }
}
