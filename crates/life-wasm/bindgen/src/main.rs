//! Runs wasm-bindgen: `life-wasm-bindgen MODULE.wasm FOLDER`.
//!
//! The tool must have exactly the version of the `wasm-bindgen` library. As a member of the
//! workspace it gets that from `Cargo.lock`, and it builds much faster than `wasm-bindgen-cli`.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [module, folder] = &std::env::args_os().skip(1).collect::<Vec<_>>()[..] else {
        bail!("usage: life-wasm-bindgen MODULE.wasm FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .out_name("native")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)
}
