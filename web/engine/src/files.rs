//! Looking at a file before anything is done with it.

use romdelve::Dump;
use romdelve::games::FileKind;
use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::cave::RamDump;
use serde_json::json;
use wasm_bindgen::JsError;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Result, json};

/// Refuses a file that is too large, before the page reads it.
#[wasm_bindgen(js_name = checkSize)]
pub fn check_size(size: f64) -> Result<()> {
    Ok(Dump::check_size(size as u64)?)
}

/// What a dropped file is. One that is nothing known, or of use only in a project, is an error that says what to do.
#[wasm_bindgen(js_name = kindOf)]
pub fn kind_of(name: &str, file: &[u8]) -> Result<String> {
    let kind = FileKind::of(name, file)?;
    match kind.way_into_a_project() {
        Some(cure) => Err(JsError::new(&format!("this is {}; {cure}", kind.noun()))),
        None => json(&json!({"kind": kind, "noun": kind.noun()})),
    }
}

/// The verdict on a dump.
#[wasm_bindgen]
pub fn verify(file: Vec<u8>) -> Result<String> {
    json(Dump::from_bytes(file)?.verification())
}

/// The demo cartridge's image.
#[wasm_bindgen(js_name = demoDump)]
pub fn demo_dump() -> Result<Vec<u8>> {
    Ok(Lufia2::demo()?.image().to_vec())
}

/// The demo cartridge's work RAM.
#[wasm_bindgen(js_name = demoState)]
pub fn demo_state() -> Result<Vec<u8>> {
    Ok(RamDump::demo()?.bytes().to_vec())
}
