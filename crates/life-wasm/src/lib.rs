//! The WebAssembly module of the npm package.
//!
//! The package's own modules, in the `js` folder, hold the documentation and check the types of the
//! arguments. This crate passes those to the libraries, and turns errors into exceptions.

#![forbid(unsafe_code)]

mod buffers;
mod error;
mod simulation;

use js_sys::Uint8Array;
use life_fast::{Backend, Batch};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::error::Result;

/// Steps the boards in `cells`, in place.
#[wasm_bindgen]
pub fn step(
    cells: &Uint8Array,
    width: u64,
    height: u64,
    generations: u64,
    rule: &str,
    edges: &str,
) -> Result<()> {
    let batch = Batch::new(width, height).with_rule(rule.parse()?).with_edges(edges.parse()?);
    let mut bytes = buffers::copy_in(cells)?;
    batch.step(&mut bytes, generations)?;
    cells.copy_from(&bytes);
    Ok(())
}

/// The name of the back end in use.
#[wasm_bindgen]
pub fn backend() -> String {
    Backend::widest().name().into()
}
