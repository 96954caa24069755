//! Whether a floor has everything that is wanted, asked at each stage of making it.

use std::collections::BTreeMap;

use super::layout::{Content, Layout};
use super::{Feature, Floor};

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
