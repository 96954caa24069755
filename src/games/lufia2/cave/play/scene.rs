//! Where the party is and what has happened there, in the game's own numbers.

use serde::Serialize;

use crate::Result;
use crate::games::lufia2::cave::layout::Layout;
use crate::games::lufia2::cave::{RamDump, Spot, ram};
use crate::snes::state::unusable;

/// Where the party is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Place {
    /// On one of the cave's generated floors.
    Floor,
    /// In the hall from which the first floor is entered.
    Lobby,
    /// On the last floor, which is a fixed map.
    Final,
    /// Outside the cave.
    Elsewhere,
}

/// A generated floor with the party on it.
pub(super) struct Scene {
    pub layout: Layout,
    pub player: Spot,
    /// In the order of the layout's enemies.
    pub actors: Vec<Actor>,
    /// In the order of its chests.
    pub opened: Vec<bool>,
    /// The index of the enemy that is being fought.
    pub foe: Option<usize>,
}

/// What has become of an enemy.
pub(super) struct Actor {
    pub spot: Spot,
    pub lineup: Vec<u8>,
    pub beaten: bool,
    pub awake: bool,
}

impl RamDump {
    /// Where the party is.
    pub fn place(&self) -> Place {
        match self.stored().byte(ram::MAP) {
            ram::CAVE_MAP if self.stored().is_generated_map() => Place::Floor,
            ram::CAVE_MAP => Place::Lobby,
            ram::FINAL_MAP => Place::Final,
            _ => Place::Elsewhere,
        }
    }

    /// Whether the screen is blank in the cave, so that the floor may be half built.
    pub fn is_loading(&self) -> bool {
        self.place() != Place::Elsewhere && self.stored().byte(ram::SCREEN) & ram::SCREEN_IS_BLANK != 0
    }

    /// Whether this is the game's RAM at a moment when it can be believed.
    pub(crate) fn is_in_play(&self) -> bool {
        self.check_playing().is_ok()
    }

    /// Fails unless this is the game's RAM, taken while no floor is being built.
    pub(crate) fn check_playing(&self) -> Result<()> {
        if !self.is_of_the_game() {
            return Err(unusable("this is not the work RAM of Lufia II; take it while that game is running"));
        }
        if self.is_loading() {
            let cure = "take the RAM again when the floor can be seen";
            return Err(unusable(format!("the screen is blank, so the floor may be only half built; {cure}")));
        }
        Ok(())
    }

    /// The number of the floor that the party is on, if it is on one.
    pub(super) fn floor(&self) -> Result<Option<u8>> {
        let counter = self.stored().byte(ram::FLOOR);
        match self.place() {
            Place::Lobby | Place::Elsewhere => Ok(None),
            Place::Final => Ok(Some(counter)),
            // The game counts on as soon as it has generated a floor.
            Place::Floor => match counter.checked_sub(1) {
                Some(floor @ 1..) => Ok(Some(floor)),
                _ => Err(unusable(format!("this RAM is damaged (its floor counter is {counter}); take it again"))),
            },
        }
    }

    /// The generated floor that the party is on, if it is on one.
    pub(super) fn scene(&self) -> Option<Scene> {
        let stored = self.stored();
        let layout = (self.place() == Place::Floor).then(|| stored.layout())?;
        let spot = |actor| stored.spot_in(ram::ACTOR_X, ram::ACTOR_Y, actor);
        let actor = |enemy: usize| {
            let actor = ram::FIRST_ENEMY_ACTOR + enemy;
            let beaten = stored.at(ram::ACTOR_FLAGS)[actor] & ram::ACTOR_IS_GONE != 0;
            let awake = !beaten && stored.at(ram::ACTOR_MOTION)[actor] & ram::ACTOR_IS_DORMANT == 0;
            Actor { spot: spot(actor), lineup: stored.monsters_of(enemy), beaten, awake }
        };
        let in_battle = stored.byte(ram::MODE) & ram::MODE_IS_NOT_BATTLE == 0;
        Some(Scene {
            player: spot(0),
            actors: (0..layout.enemies.len()).map(actor).collect(),
            opened: (0..layout.chests.len()).map(|chest| stored.byte(ram::CHESTS_OPENED) >> chest & 1 == 1).collect(),
            foe: Some(stored.byte(ram::ENCOUNTER_NUMBER).into()).filter(|&foe| in_battle && foe < layout.enemies.len()),
            layout,
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// Naming what the real game's RAM holds takes its image, so the numbers are checked here.
    #[test]
    fn each_recorded_floor_is_read_as_the_emulator_had_it() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/vectors/lufia2/play");
        let expected: Value =
            serde_json::from_slice(&std::fs::read(format!("{folder}/expected.json")).unwrap()).unwrap();
        let on_floors: Vec<_> = expected.as_object().unwrap().iter().filter(|(_, it)| it["on_floor"] == true).collect();
        assert_eq!(on_floors.len(), 5);
        for (file, expected) in on_floors {
            let ram = RamDump::read(format!("{folder}/{file}")).unwrap();
            let Scene { layout, player, actors, opened, foe } = ram.scene().unwrap();
            let pair = |spot: Spot| [spot.x, spot.y];
            let chests = layout.chests.iter().zip(opened);
            let chests =
                chests.map(|((at, word), opened)| json!({"x": at.x, "y": at.y, "word": word.0, "opened": opened}));
            let enemies = layout.enemies.iter().zip(actors).map(|((_, formation), actor)| {
                let Actor { spot: Spot { x, y }, lineup, beaten, awake } = actor;
                let dormant = !awake && !beaten;
                json!({"x": x, "y": y, "formation": formation, "lineup": lineup, "beaten": beaten, "dormant": dormant})
            });
            let found = json!({
                "floor": ram.floor().unwrap(), "player": pair(player), "start": pair(layout.start),
                "stairs": layout.stairs.map(pair), "healing_tile": layout.healing_tile.map(pair),
                "grid": hex::encode(layout.grid.0), "chests": chests.collect::<Value>(), "enemies": enemies.collect::<Value>(),
            });
            for (key, value) in found.as_object().unwrap() {
                assert_eq!(value, &expected[key], "{key} of {file}");
            }
            assert_eq!(foe, (file == "battle.ram.gz").then_some(4));
        }
    }
}
