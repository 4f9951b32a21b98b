//! One rank's rows, and how it steps them while its neighbours' rows are still in transit.
//!
//! ```text
//!                  ┌ ─ ─ ─ ─ ─ ─ ─ ─ ┐ ┐
//!    from above  →   k rows: the halo  │
//!                  ┌─────────────────┐ │  the border simulation
//!    sent up     ← │ k rows          │ │
//!                  │ k rows          │ ┘
//!                  │    the body     │
//!                  ╵                 ╵
//! ```
//!
//! The *body* steps k generations without its neighbours, which leaves the k rows at each end
//! wrong. Meanwhile the *halos* arrive. Each end has a small *border simulation* of 3k rows: the
//! halo, and 2k rows of the body from before it was stepped. After k generations the middle k rows
//! of that are right, and replace the wrong rows of the body.

use std::ops::Range;
use std::path::Path;

use life_core::{Board, LoadOptions, MemoryBudget, Rect, Result, Simulation, View, Window};
use life_run::SharedEngine;

use crate::comm::{Comm, HaloBuffers, Side};
use crate::shared_file;
use crate::split::Split;

/// Rows are copied in strips that are small beside a band, yet large enough to share among threads.
pub const WORDS_PER_STRIP: u64 = 1 << 20;

/// The engine and the memory that a rank loads its band with.
pub struct Loader {
    engine: SharedEngine,
    memory: MemoryBudget,
    rank: usize,
}

/// A rank's rows. Their top-left is at (0, 0), wherever they lie in the board.
pub struct Band {
    body: Box<dyn Simulation>,
    borders: Vec<BorderSim>,
    /// One for each border simulation.
    halos: Vec<HaloBuffers>,
    depth: u64,
    /// The rows of the board that lie above it.
    rows_above: u64,
}

struct BorderSim {
    end: End,
    cells: Box<dyn Simulation>,
}

/// The top or the bottom of a body of this size.
#[derive(Clone, Copy)]
struct End {
    side: Side,
    body: Rect,
}

impl Loader {
    pub fn new(engine: SharedEngine, memory: MemoryBudget, comm: &Comm) -> Self {
        Self { engine, memory, rank: comm.rank() }
    }

    /// Loads this rank's `rows` of a board.
    pub fn load(&self, rows: Board, split: Split) -> Result<Band> {
        /// A border takes three rows in its simulation, two in its buffers, and one of overhead.
        const ROWS_PER_DEPTH: u64 = 6;
        let rows = rows.with_position(0, 0)?;
        let (body, edges, depth) = (rows.bounds(), rows.edges(), split.depth());
        let neighbors =
            [Side::Top, Side::Bottom].into_iter().zip(split.neighbors(self.rank, edges));
        let halos: Vec<_> =
            neighbors.filter_map(|(side, rank)| Some(HaloBuffers::new(side, rank?))).collect();

        let for_borders = halos.len() as u64 * ROWS_PER_DEPTH * depth * body.width.div_ceil(8);
        let options = LoadOptions::default().with_memory(self.memory.minus(for_borders));
        let body_cells = self.engine.load_with(rows, &options)?;
        let borders = halos.iter().map(|&HaloBuffers { side, .. }| {
            let (end, depth) = (End { side, body }, depth as i64);
            let blank = Board::blank(end.rows(-depth..2 * depth))?.with_settings_of(&*body_cells);
            Ok(BorderSim { end, cells: self.engine.load(blank)? })
        });
        let (borders, rows_above) = (borders.collect::<Result<_>>()?, split.rows(self.rank).start);
        Ok(Band { body: body_cells, borders, halos, depth, rows_above })
    }
}

impl Band {
    pub fn cells(&self) -> &dyn Simulation {
        &*self.body
    }

    /// Writes the band's rows into a bitmap whose first row is at the offset `start`.
    pub fn write(&self, file: &Path, start: u64) -> anyhow::Result<()> {
        let start = start + self.rows_above * self.body.bounds().width.div_ceil(8);
        shared_file::write_rows(file, start, self.cells().into())
    }

    /// The number of generations that it is best to step at a time.
    pub fn stride(&self) -> u64 {
        if self.borders.is_empty() {
            self.body.generations_per_report(u64::MAX)
        } else {
            self.depth
        }
    }

    /// All the ranks that have a band call this together.
    pub fn advance(&mut self, mut generations: u64, comm: &mut Comm) -> Result<()> {
        if self.borders.is_empty() {
            return self.body.advance(generations);
        }
        while generations > 0 {
            let round = generations.min(self.depth);
            self.step(round, comm)?;
            generations -= round;
        }
        Ok(())
    }

    fn step(&mut self, generations: u64, comm: &mut Comm) -> Result<()> {
        let (Self { body, borders, halos, .. }, k) = (self, generations as i64);
        let strips = |area: Rect| area.strips(WORDS_PER_STRIP);
        for (BorderSim { end, cells }, halo) in borders.iter_mut().zip(&mut *halos) {
            pack(&**body, end.rows(0..k), &mut halo.outgoing)?;
            View::from(&*body).copy_to(&mut **cells, strips(end.rows(0..2 * k)))?;
        }
        comm.exchange_during(halos, || body.advance(generations))?;
        for (BorderSim { end, cells }, halo) in borders.iter_mut().zip(&*halos) {
            let area = end.rows(-k..0);
            for strip in strips(area) {
                let start = strip.y.abs_diff(area.y) * area.width.div_ceil(64);
                let mut window = Window::new(strip)?;
                unpack(&halo.incoming[start as usize..], strip, &mut window);
                cells.write_window(&window)?;
            }
            cells.advance(generations)?;
            View::from(&*cells).copy_to(&mut **body, strips(end.rows(0..k)))?;
        }
        Ok(())
    }
}

impl End {
    /// The rows at this distance from the end of the body. Those at a negative distance are a neighbour's.
    fn rows(self, Range { start, end }: Range<i64>) -> Rect {
        let y = match self.side {
            Side::Top => start,
            Side::Bottom => self.body.height as i64 - end,
        };
        Rect { y, height: end.abs_diff(start), ..self.body }
    }
}

/// Replaces `words` with the rows of `area`, one after the other.
pub fn pack(from: &dyn Simulation, area: Rect, words: &mut Vec<u64>) -> Result<()> {
    words.clear();
    area.strips(WORDS_PER_STRIP).try_for_each(|strip| {
        let window = View::from(from).window(strip)?;
        strip.rows().for_each(|y| words.extend_from_slice(window.row(y)));
        Ok(())
    })
}

/// Writes the rows that [`pack`] gave for `area` into `window`, which must cover that area.
pub fn unpack(words: &[u64], area: Rect, window: &mut Window) {
    for (y, row) in area.rows().zip(words.chunks(area.width.div_ceil(64) as usize)) {
        window.write_row(area.x, y, row, 0..area.width);
    }
}
