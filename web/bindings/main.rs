//! `bindings MODULE FOLDER` does what the `wasm-bindgen` command does, with the version that Cargo.lock names. It also
//! writes a light copy of the module, which is enough to open a dump and make its guide.

mod light;

use std::path::Path;

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut words = std::env::args_os().skip(1);
    let (module, folder) = words.next().zip(words.next()).context("give the module and a folder")?;
    let folder = Path::new(&folder);
    let mut output = Bindgen::new().input_path(module).web(true)?.typescript(true).generate_output()?;
    let named = output.wasm_mut().emit_wasm();
    output.emit(folder)?;

    let mut nameless = walrus::ModuleConfig::new();
    nameless.generate_name_section(false);
    let mut light = walrus::Module::from_buffer(&named)?;
    light::lighten(&mut light);
    let light = light.emit_wasm();
    // In the place of `light.wasm`, this one shows which function has trapped.
    std::fs::write(folder.join("light-named.wasm"), &light)?;
    nameless.parse(&light)?.emit_wasm_file(folder.join("light.wasm"))?;
    nameless.parse(&named)?.emit_wasm_file(folder.join("whole.wasm"))
}
