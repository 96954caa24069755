//! `bindings MODULE FOLDER` does what the `wasm-bindgen` command does, with the version that Cargo.lock names.

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut words = std::env::args_os().skip(1);
    let (module, folder) = words.next().zip(words.next()).context("give the module and a folder")?;
    Bindgen::new().input_path(module).web(true)?.typescript(true).remove_name_section(true).generate(folder)
}
