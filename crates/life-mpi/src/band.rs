//! One rank's rows, and stepping them while their borders are on the way.
//!
//! ```text
//!                  ┌ ─ ─ ─ ─ ─ ─ ─ ─ ┐ ┐
//!    from above  →   k rows            │
//!                  ┌─────────────────┐ │  the seam
//!    sent up     ← │ k rows          │ │
//!                  │ k rows          │ ┘
//!                  │    the body     │
//!                  ╵                 ╵
//! ```
//!
//! The *body* steps k generations without waiting for anyone, which spoils the k rows at each end.
//! Meanwhile its neighbours' rows arrive. A *seam* is a small simulation of the 3k rows round an
//! end, as they were before. After k generations its middle third is right, and mends the body.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use life_core::{Board, LoadOptions, MemoryBudget, Rect, Result, Simulation, Window};
use life_fast::Dense;
use life_run::SharedEngine;

use crate::comm::{Comm, HaloBuffers, Side};
use crate::split::Split;

/// What a rank makes its band with.
pub struct Loader {
    engine: SharedEngine,
    memory: MemoryBudget,
    rank: usize,
    pub ranks: usize,
}

/// Its top-left is at (0, 0), wherever it lies in the board.
pub struct Band {
    body: Box<dyn Simulation>,
    borders: Vec<BorderSim>,
    /// One for each seam.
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
    pub fn new(engine: &SharedEngine, memory: MemoryBudget, comm: &Comm) -> Self {
        let engine = if engine.name() == "auto" { Arc::new(Dense::new()) } else { engine.clone() };
        Self { engine, memory, rank: comm.rank(), ranks: comm.ranks() }
    }

    /// Loads this rank's `rows` of a board.
    pub fn load(&self, rows: Board, split: Split) -> Result<Band> {
        /// For each row of depth: three in the seam, two of halos, and the engine's overhead.
        const ROWS_FOR_A_SEAM: u64 = 6;
        let rows = rows.with_position(0, 0)?;
        let (body, rule, edges, depth) = (rows.bounds(), rows.rule(), rows.edges(), split.depth());
        let neighbors =
            [Side::Top, Side::Bottom].into_iter().zip(split.neighbors(self.rank, edges));
        let halos: Vec<_> =
            neighbors.filter_map(|(side, rank)| Some(HaloBuffers::new(side, rank?))).collect();

        let set_aside = halos.len() as u64 * ROWS_FOR_A_SEAM * depth * body.width.div_ceil(8);
        let memory = MemoryBudget::bytes(self.memory.limit().saturating_sub(set_aside));
        let body_cells =
            self.engine.load_with(rows, &LoadOptions::default().with_memory(memory))?;
        let borders = halos.iter().map(|&HaloBuffers { side, .. }| {
            let (end, depth) = (End { side, body }, depth as i64);
            let blank = Board::from_cells([])?.with_bounds(end.rows(-depth..2 * depth))?;
            Ok(BorderSim { end, cells: self.engine.load(blank.with_rule(rule).with_edges(edges))? })
        });
        let (borders, rows_above) = (borders.collect::<Result<_>>()?, split.rows(self.rank).start);
        Ok(Band { body: body_cells, borders, halos, depth, rows_above })
    }
}

impl Band {
    pub fn cells(&self) -> &dyn Simulation {
        &*self.body
    }

    /// Writes its part of a bitmap whose first row begins at byte `start`.
    pub fn write(&self, file: &Path, start: u64) -> anyhow::Result<()> {
        let start = start + self.rows_above * self.body.bounds().width.div_ceil(8);
        life_run::write_band(file, start, self.cells().into())
    }

    /// The generations that it best steps at a time.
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
        for (BorderSim { end, cells }, halos) in borders.iter_mut().zip(&mut *halos) {
            pack(&**body, end.rows(0..k), &mut halos.outgoing)?;
            copy(&**body, end.rows(0..2 * k), &mut **cells)?;
        }
        comm.swap_during(halos, || body.advance(generations))?;
        for (BorderSim { end, cells }, halos) in borders.iter_mut().zip(&*halos) {
            unpack(&halos.incoming, end.rows(-k..0), &mut **cells)?;
            cells.advance(generations)?;
            copy(&**cells, end.rows(0..k), &mut **body)?;
        }
        Ok(())
    }
}

impl End {
    /// The rows that lie this far inside the body. Those at a negative distance are a neighbour's.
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
    strips(area).try_for_each(|strip| {
        let mut window = Window::new(strip)?;
        from.read_window(&mut window);
        strip.rows().for_each(|y| words.extend_from_slice(window.row(y)));
        Ok(())
    })
}

fn unpack(words: &[u64], area: Rect, to: &mut dyn Simulation) -> Result<()> {
    let mut rows = words.chunks(area.width.div_ceil(64) as usize);
    strips(area).try_for_each(|strip| {
        let mut window = Window::new(strip)?;
        strip.rows().zip(&mut rows).for_each(|(y, row)| window.write_row(area.x, y, row, ..));
        to.write_window(&window)
    })
}

fn copy(from: &dyn Simulation, area: Rect, to: &mut dyn Simulation) -> Result<()> {
    strips(area).try_for_each(|strip| {
        let mut window = Window::new(strip)?;
        from.read_window(&mut window);
        to.write_window(&window)
    })
}

/// Cuts an area into strips of whole rows: small beside a band, and worth an engine's threads.
pub fn strips(area: Rect) -> impl Iterator<Item = Rect> {
    strips_of(1 << 20, area)
}

/// The same with about this many words in each.
pub fn strips_of(words: u64, area: Rect) -> impl Iterator<Item = Rect> {
    let height = (words / area.width.div_ceil(64).max(1)).max(1);
    area.rows().step_by(height as usize).map(move |y| Rect { y, height, ..area }.intersection(area))
}
