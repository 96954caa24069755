//! The library's calls that the site makes, as a WebAssembly module.
//!
//! Like the command line, it only passes questions on. Files cross to JavaScript as bytes, and all else as JSON,
//! whose types are in `web/site/answers.ts`.

mod cave;
mod downloads;
mod files;
mod opened;
mod search;

use serde::Serialize;
use wasm_bindgen::JsError;

/// An error reaches the page as its message.
type Result<T> = std::result::Result<T, JsError>;

fn json(answer: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(answer)?)
}
