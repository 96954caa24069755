//! The releases in `specs/lufia2/`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::io::yaml;
use crate::snes::Cartridge;
use crate::table::Anchor;

/// The layouts that can be read. The first is the one that a refusal asks for.
pub(crate) static LAYOUTS: LazyLock<[Layout; 2]> = LazyLock::new(|| {
    [
        yaml::spec(include_str!("../../../specs/lufia2/usa.yaml")),
        yaml::spec(include_str!("../../../specs/lufia2/demo.yaml")),
    ]
});

/// Retail releases that are known by their hash but whose tables are not mapped.
pub(crate) static UNSUPPORTED: LazyLock<Vec<Release>> =
    LazyLock::new(|| yaml::spec(include_str!("../../../specs/lufia2/unsupported.yaml")));

/// One part of the specs, in the version of each layout. Each is parsed when it is first needed.
pub(crate) struct PerLayout<T> {
    pub usa: LazyLock<T>,
    pub demo: LazyLock<T>,
}

impl<T> PerLayout<T> {
    pub fn of(&self, layout: &Layout) -> &T {
        if layout.is_demo() { &self.demo } else { &self.usa }
    }
}

/// The [`PerLayout`] of the files `usa-PART.yaml` and `demo-PART.yaml`.
macro_rules! per_layout {
    ($part:literal) => {
        PerLayout { usa: per_layout!("usa", $part), demo: per_layout!("demo", $part) }
    };
    ($layout:literal, $part:literal) => {
        std::sync::LazyLock::new(|| {
            crate::io::yaml::spec(include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/specs/lufia2/",
                $layout,
                "-",
                $part,
                ".yaml"
            )))
        })
    };
}

pub(crate) use per_layout;

/// A release together with the hacks made from it, which share its anchors.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Layout {
    /// How the header's title begins.
    pub title: String,
    pub game_code: String,
    pub region: u8,
    /// The resource that holds battle sprite 1.
    pub first_sprite_resource: usize,
    pub release: Release,
    #[serde(default)]
    pub hacks: Vec<Release>,
    anchors: BTreeMap<String, Anchor>,
}

/// One exact image.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Release {
    pub id: String,
    pub name: String,
    pub size: usize,
    pub md5: String,
    /// The checksum in its header, where that has been seen.
    pub checksum: Option<u16>,
    /// By their offsets, the CRC-32 of some blocks that a hack has, and the images that it was made from have not.
    #[serde(default)]
    marks: BTreeMap<usize, u32>,
}

impl Release {
    const MARK_SIZE: usize = 64;

    fn has_left_its_marks_on(&self, image: &[u8]) -> bool {
        let crc_at = |offset: usize| image.get(offset..offset + Self::MARK_SIZE).map(crc32fast::hash);
        2 * self.marks.iter().filter(|&(&offset, &crc)| crc_at(offset) == Some(crc)).count() > self.marks.len()
    }
}

impl Layout {
    pub fn is_demo(&self) -> bool {
        self.release.id == "demo"
    }

    pub fn releases(&self) -> impl Iterator<Item = &Release> {
        std::iter::once(&self.release).chain(&self.hacks)
    }

    /// The known image that a modified one was made from. A hack comes after those that it builds on.
    pub fn nearest(&self, image: &[u8]) -> &Release {
        self.hacks.iter().rfind(|hack| hack.has_left_its_marks_on(image)).unwrap_or(&self.release)
    }

    pub fn has_anchor(&self, name: &str) -> bool {
        self.anchors.contains_key(name)
    }

    /// Every layout has every anchor that the code names; a test holds them to it.
    pub fn anchor(&self, name: &str) -> &Anchor {
        &self.anchors[name]
    }

    pub fn broken_anchors(&self, cartridge: &Cartridge) -> Vec<String> {
        let is_broken =
            |(name, anchor): &(&String, &Anchor)| !anchor.optional && anchor.resolve(name, cartridge).is_err();
        self.anchors.iter().filter(is_broken).map(|(name, _)| name.clone()).collect()
    }

    /// Whether this is the layout's code, whatever the header says.
    pub fn mostly_holds(&self, cartridge: &Cartridge) -> bool {
        self.broken_anchors(cartridge).len() * 2 < self.anchors.values().filter(|anchor| !anchor.optional).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_has_the_same_anchors() {
        let [usa, demo] = &*LAYOUTS;
        let not_in_demo = ["field_sprites", "first_cravings", "map_puzzles", "scenario_items"];
        assert!(usa.anchors.keys().filter(|name| !not_in_demo.contains(&name.as_str())).eq(demo.anchors.keys()));
    }
}
