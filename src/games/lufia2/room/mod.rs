//! Making room in this game: which banks can be cleared, and the code that must follow a table that moves.

mod readers;
mod resources;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Lufia2;
use crate::space::Space;
use crate::yaml;
use readers::Reader;

/// A file `specs/lufia2/*-room.yaml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Spec {
    /// The CRC-32 of each bank that holds only resources.
    resource_banks: BTreeMap<u8, u32>,
    readers: BTreeMap<String, Vec<Reader>>,
}

impl Spec {
    fn of(game: &Lufia2) -> &'static Self {
        static USA: LazyLock<Spec> =
            LazyLock::new(|| yaml::spec(include_str!("../../../../specs/lufia2/usa-room.yaml")));
        static DEMO: LazyLock<Spec> =
            LazyLock::new(|| yaml::spec(include_str!("../../../../specs/lufia2/demo-room.yaml")));
        if game.layout.release.id == "demo" { &DEMO } else { &USA }
    }
}

impl Lufia2 {
    /// A copy of the image in which room can be taken.
    pub(crate) fn space(&self) -> Space<'_> {
        Space::new(self.image(), self.layout.release.size, Some(self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_all_readers_are_known(game: &Lufia2) {
        for table in Spec::of(game).readers.keys() {
            assert_eq!(game.readers(table).err(), None, "{:?}", game.verification().name);
        }
    }

    #[test]
    fn the_demos_readers_are_known_and_the_real_game_has_readers_for_the_same_tables() {
        let mut game = Lufia2::demo().unwrap();
        assert_all_readers_are_known(&game);
        let demo = Spec::of(&game);
        game.layout = &crate::games::lufia2::release::LAYOUTS[0];
        assert!(Spec::of(&game).readers.keys().eq(demo.readers.keys()));
    }

    #[test]
    #[ignore = "needs the game and its hacks in ROMDELVE_INPUTS"]
    fn the_readers_of_each_real_image_are_known() {
        let hacks =
            ["fixxxer", "frue", "spekkio", "kureji", "kureji-joke", "foomy"].map(|hack| format!("hacks/{hack}"));
        for image in hacks.iter().map(String::as_str).chain(["lufia2"]) {
            let path = format!("{}/{image}.sfc", std::env::var("ROMDELVE_INPUTS").unwrap());
            assert_all_readers_are_known(&Lufia2::open(path).unwrap());
        }
    }
}
