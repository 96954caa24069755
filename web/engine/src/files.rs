//! Looking at a file before anything is done with it.

use std::path::Path;

use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::cave::RamDump;
use romdelve::snes::Patch;
use romdelve::{Dump, Reason};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Result, json};

/// Refuses a file that is too large, before the page reads it.
#[wasm_bindgen(js_name = checkSize)]
pub fn check_size(size: f64) -> Result<()> {
    Ok(Dump::check_size(size as u64)?)
}

/// What a dropped file seems to be meant as: `dump`, `patch`, `state`, `picture` or `edits`.
#[wasm_bindgen(js_name = kindOf)]
pub fn kind_of(name: &str, file: Vec<u8>) -> Option<String> {
    let found = Dump::from_bytes(file.clone()).map(|dump| dump.verification().clone());
    let ending = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
    let kind = match (found, ending.to_str()) {
        (_, Some("yaml" | "yml" | "json" | "csv" | "tsv" | "xlsx" | "xlsm" | "xls" | "ods")) => "edits",
        (_, Some("png")) => "picture",
        (Ok(found), _) if found.is_patch => "patch",
        (Ok(found), _) if found.game.is_some() => "dump",
        // Part of a state can look like some other game's header.
        _ if RamDump::from_bytes(file.clone()).is_ok() => "state",
        (Ok(found), _) if found.reason != Some(Reason::NotARom) => "dump",
        _ if Patch::unpack(file).is_ok() => "patch",
        _ => return None,
    };
    Some(kind.to_owned())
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
