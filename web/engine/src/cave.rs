//! The floor in a save state, and those below it.

use romdelve::games::lufia2::cave::{Cave, Feature, RamDump, Steering};
use serde_json::json;
use wasm_bindgen::JsError;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::opened::Opened;
use crate::{Result, json};

#[wasm_bindgen]
impl Opened {
    /// The floor as it stands, and what is doubtful about the state.
    pub fn now(&self, state: Vec<u8>) -> Result<String> {
        let now = Cave::new(self.lufia2()?).now(&RamDump::from_bytes(state)?)?;
        let warnings: Vec<&str> = now.warning.as_deref().into_iter().chain(now.state.warning()).collect();
        json(&json!({"now": now, "warnings": warnings}))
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
        (steering.wanted, steering.bushes) = (features(&cave, wanted)?, bushes);
        json(&cave.next(&RamDump::from_bytes(state)?, &steering)?)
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

/// The terms of a list such as `blue, item:Gades blade`.
pub(crate) fn features(cave: &Cave, list: &str) -> romdelve::Result<Vec<Feature>> {
    list.split(',').map(str::trim).filter(|term| !term.is_empty()).map(|term| cave.feature(term)).collect()
}
