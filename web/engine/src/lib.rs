//! The library's calls that the site makes, as a WebAssembly module.
//!
//! Like the command line, it only passes questions on. Files cross to JavaScript as bytes, and all else as JSON,
//! whose types are in `web/site/answers.ts`.

mod battles;
mod browsing;
mod cave;
mod downloads;
mod files;
mod opened;
mod search;

use serde::Serialize;
use wasm_bindgen::JsError;
use wasm_bindgen::prelude::wasm_bindgen;

/// An error reaches the page as its message.
type Result<T> = std::result::Result<T, JsError>;

#[wasm_bindgen]
extern "C" {
    /// Tells the page how far the call that is being answered has come. `web/site/worker.ts` has it.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64, all: f64);
}

/// A file that is made for the user.
#[wasm_bindgen(getter_with_clone)]
#[derive(Clone)]
pub struct Made {
    /// Its name.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

fn json(answer: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(answer)?)
}
