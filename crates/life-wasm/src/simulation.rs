//! A board that stays in an engine between calls.

use js_sys::Uint8Array;
use life_core::{Board, Engine, LoadOptions, Rect};
use life_fast::Auto;
use life_formats::{Format, ReadOptions};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::buffers::{File, MEMORY, copy_in, copy_out};
use crate::error::{Error, Result};

/// The board that a simulation starts from.
#[wasm_bindgen]
pub struct Pattern(Board);

#[wasm_bindgen]
impl Pattern {
    pub fn of_cells(cells: &Uint8Array, width: u64, height: u64) -> Result<Self> {
        Ok(Self(Board::from_bytes(width, height, &copy_in(cells)?)?))
    }

    pub fn of_soup(width: u64, height: u64, density: f64, seed: u64) -> Result<Self> {
        Ok(Self(Board::soup(width, height, density, seed)?))
    }

    pub fn of_file(file: &Uint8Array) -> Result<Self> {
        let options = ReadOptions::default().with_memory(MEMORY);
        let read = life_formats::read_with(&copy_in(file)?[..], &options);
        read.map(|pattern| Self(pattern.board)).map_err(Error::of_pattern)
    }
}

/// The engine's side of the package's `Simulation`.
#[wasm_bindgen]
pub struct Simulation {
    sim: Box<dyn life_core::Simulation>,
}

#[wasm_bindgen]
impl Simulation {
    /// A setting that is not given stays as the pattern has it.
    #[wasm_bindgen(constructor)]
    pub fn new(
        Pattern(mut board): Pattern,
        rule: Option<String>,
        edges: Option<String>,
        b0: Option<String>,
    ) -> Result<Self> {
        if let Some(rule) = rule {
            board = board.with_rule(rule.parse()?);
        }
        if let Some(edges) = edges {
            board = board.with_edges(edges.parse()?).with_sides_at_origin()?;
        }
        if let Some(b0) = b0 {
            board = board.with_b0(b0.parse()?);
        }
        let sim = Auto::new().load_with(board, &LoadOptions::default().with_memory(MEMORY))?;
        Ok(Self { sim })
    }

    pub fn advance(&mut self, generations: u64) -> Result<()> {
        Ok(self.sim.advance(generations)?)
    }

    pub fn generation(&self) -> u64 {
        self.sim.generation()
    }

    pub fn population(&self) -> u128 {
        self.sim.exact_population()
    }

    /// The left and the top, and then the width and the height, which JavaScript reads as unsigned.
    pub fn bounds(&self) -> Vec<i64> {
        let Rect { x, y, width, height } = self.sim.bounds();
        vec![x, y, width as i64, height as i64]
    }

    pub fn rule(&self) -> String {
        self.sim.rule().to_string()
    }

    pub fn edges(&self) -> String {
        self.sim.edges().to_string()
    }

    pub fn get(&self, x: i64, y: i64) -> bool {
        self.sim.get(x, y)
    }

    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<()> {
        Ok(self.sim.set(x, y, alive)?)
    }

    pub fn read(&self, cells: &Uint8Array, x: i64, y: i64, width: u64, height: u64) -> Result<()> {
        let area = Rect::new(x, y, width, height);
        Ok(copy_out(area, cells, |part, bytes| self.sim.read_bytes(part, bytes))?)
    }

    pub fn write(
        &mut self,
        cells: &Uint8Array,
        x: i64,
        y: i64,
        width: u64,
        height: u64,
    ) -> Result<()> {
        Ok(self.sim.write_bytes(Rect::new(x, y, width, height), &copy_in(cells)?)?)
    }

    /// `dead` and `alive` have red in their lowest byte, since WebAssembly is little-endian.
    #[expect(clippy::too_many_arguments, reason = "numbers cross the boundary fastest")]
    pub fn draw(
        &self,
        rgba: &Uint8Array,
        x: i64,
        y: i64,
        width: u64,
        height: u64,
        dead: u32,
        alive: u32,
    ) -> Result<()> {
        let area = Rect::new(x, y, width, height);
        Ok(copy_out(area, rgba, |part, pixels| self.sim.read_pixels(part, pixels, dead, alive))?)
    }

    /// The board as a file of text.
    pub fn serialize(&self, format: &str) -> Result<String> {
        let formats = [Format::Rle, Format::Macrocell, Format::Cells];
        let Some(format) = formats.into_iter().find(|known| known.name() == format) else {
            return Err(Error::range(format!("format must be rle, mc or cells, not {format:?}")));
        };
        let mut file = File::default();
        life_formats::write(&mut file, &self.sim, format).map_err(Error::range)?;
        String::from_utf8(file.0).map_err(Error::range)
    }
}
