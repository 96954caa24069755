//! The floor in a save state and those below it, and what a battery save tells.

use romdelve::Error;
use romdelve::games::lufia2::cave::{BatterySave, Cave, EnemyNow, Plan, RamDump, Steering};
use serde_json::json;
use wasm_bindgen::JsError;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::opened::Opened;
use crate::{Result, json};

#[wasm_bindgen]
impl Opened {
    /// The floor as it stands, and what is doubtful about the state.
    pub fn now(&self, state: Vec<u8>) -> Result<String> {
        let (cave, ram) = (Cave::new(self.lufia2()?), RamDump::from_bytes(state)?);
        let now = cave.now(&ram)?;
        cave.check_cartridge(&ram)?;
        let warnings: Vec<&str> = now.warning.as_deref().into_iter().chain(now.state.warning()).collect();
        let enemies = Vec::from_iter(now.enemies.iter().map(EnemyNow::state));
        json(&json!({"now": now, "heading": now.heading(), "enemy_states": enemies, "warnings": warnings}))
    }

    /// That floor as a PNG file.
    #[wasm_bindgen(js_name = nowPicture)]
    pub fn now_picture(&self, state: Vec<u8>) -> Result<Vec<u8>> {
        let cave = Cave::new(self.lufia2()?);
        Ok(cave.picture_now(&cave.now(&RamDump::from_bytes(state)?)?)?.to_png()?)
    }

    /// The floors that can follow, and plans for one that has what is `wanted`.
    pub fn next(&self, state: Vec<u8>, wanted: &str, bushes: u8) -> Result<String> {
        let cave = Cave::new(self.lufia2()?);
        let mut steering = Steering::default();
        (steering.wanted, steering.bushes) = (cave.features(wanted)?, bushes);
        let next = cave.next(&RamDump::from_bytes(state)?, &steering)?;
        let timings = Vec::from_iter(next.plans.iter().flatten().map(Plan::exact_timing));
        json(&json!({"heading": next.heading(), "why_no_plan": next.why_no_plan(), "timings": timings, "next": next}))
    }

    /// What was typed as a list of wishes, or else why it is none, with what may have been meant.
    pub fn wishes(&self, typed: &str) -> Result<String> {
        json(&match Cave::new(self.lufia2()?).wishes(typed) {
            Ok(wishes) => json!({"wishes": wishes}),
            Err(Error::Name { name, candidates, shared, .. }) => {
                json!({"unknown": name, "is_shared": shared, "candidates": candidates})
            }
            Err(error) => json!({"problem": error.to_string()}),
        })
    }

    /// The slots of a battery save that hold a game, and the one that is meant.
    pub fn saved(&self, save: Vec<u8>, slot: Option<u8>) -> Result<String> {
        let save = BatterySave::from_bytes(save)?;
        json(&json!({"slots": save.used_slots(), "game": save.slot(slot)?}))
    }

    /// The first floors that can follow that slot, and have what is `wanted`.
    pub fn arrivals(&self, save: Vec<u8>, slot: Option<u8>, wanted: &str) -> Result<String> {
        let cave = Cave::new(self.lufia2()?);
        json(&cave.arrivals(&BatterySave::from_bytes(save)?.slot(slot)?, &cave.features(wanted)?)?)
    }

    /// One of those floors as a PNG file.
    #[wasm_bindgen(js_name = nextPicture)]
    pub fn next_picture(&self, state: Vec<u8>, index: usize) -> Result<Vec<u8>> {
        let cave = Cave::new(self.lufia2()?);
        let next = cave.next(&RamDump::from_bytes(state)?, &Steering::default())?;
        let candidate = next.candidates.get(index).ok_or_else(|| JsError::new("there is no such floor"))?;
        Ok(cave.picture(&candidate.contents)?.to_png()?)
    }
}
