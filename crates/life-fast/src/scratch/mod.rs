//! An open plane for millions of short runs of small patterns.
//!
//! It works as the [sparse](crate::sparse) engine does, but is tuned for a few dozen [`tiles`] that
//! live for a few hundred generations. The tiles are smaller, at 28×28 cells, so that less dead space
//! is stepped. Each of the [`rounds`] visits the tiles that are awake. A visit adds a border of 2
//! cells to a tile's [`rows`], steps that square twice in registers, and wakes each tile whose square
//! has changed. So still lifes and oscillators of period 2 cost nothing.

mod reader;
mod rounds;
mod rows;
mod summary;
#[cfg(test)]
mod tests;
mod tiles;

use std::fmt;

use life_core::{B0, Error, MemoryBudget, Rect, Result, Rule};
use reader::{FoundCell, Reader};
use rounds::{Rounds, Workspace};
use rows::{Changes, HALO, Rows, SIDE, SQUARE};
pub use summary::PlaneSummary;
use summary::Summarize;
use tiles::{GROUP, Tiles, tiles_in};

use crate::circuit::{CompiledRule, Sides};
use crate::vector::Backend;

/// Empty tiles are kept until there are this many tiles.
const FEW_TILES: usize = 512;

/// An open plane that is cleared and used again, for searches that try many small patterns.
///
/// It runs on the calling thread, and keeps its memory from one pattern to the next. For one large
/// board or one long run, an [`Engine`](life_core::Engine) is faster.
///
/// **This type has no stable API.** It is for `life-census`, and changes without notice.
pub struct ScratchPlane {
    rule: CompiledRule,
    backend: Backend,
    lanes: usize,
    memory: MemoryBudget,
    tiles: Tiles,
    workspace: Workspace,
    summaries: Vec<PlaneSummary>,
    reader: Reader,
    /// For each tile, the cells of a trace's marked generation, and those of all its generations.
    marked: Vec<Rows>,
    envelope: Vec<Rows>,
    /// Whether the last round was of two generations, and `None` before the first. A tile sleeps if
    /// that round has not changed its square, which says nothing about a round of the other length.
    was_double: Option<bool>,
    /// The number of tiles at which the empty ones are next dropped.
    drop_at: usize,
}

impl ScratchPlane {
    /// An empty plane.
    ///
    /// # Errors
    /// [`Error::B0OnOpenPlane`].
    pub fn new(rule: Rule) -> Result<Self> {
        Self::on_backend(rule, Backend::widest())
    }

    fn on_backend(rule: Rule, backend: Backend) -> Result<Self> {
        if rule.has_b0() {
            return Err(Error::B0OnOpenPlane(rule));
        }
        let mut plane = Self {
            rule: CompiledRule::new(rule, B0::Literal, Sides::InWord, backend),
            backend,
            lanes: backend.lanes(),
            memory: MemoryBudget::default(),
            tiles: Tiles::default(),
            workspace: Workspace::default(),
            summaries: Vec::new(),
            reader: Reader::new(backend.lanes()),
            marked: Vec::new(),
            envelope: Vec::new(),
            was_double: None,
            drop_at: FEW_TILES,
        };
        plane.clear();
        Ok(plane)
    }

    /// The plane with a limit on its memory.
    #[must_use]
    pub fn with_memory(self, memory: MemoryBudget) -> Self {
        Self { memory, ..self }
    }

    /// Kills every cell, and sets the [`work`](Self::work) to 0.
    pub fn clear(&mut self) {
        self.tiles.clear();
        self.summaries.clear();
        (self.workspace.total_visits, self.was_double, self.drop_at) = (0, None, FEW_TILES);
    }

    /// Makes the cell alive or dead.
    ///
    /// # Errors
    /// [`Error::BeyondPlane`] or [`Error::OutOfMemory`].
    #[inline]
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<()> {
        if !Rect::PLANE.contains(x, y) {
            return Err(Error::BeyondPlane);
        }
        let position = (x.div_euclid(SIDE as i64), y.div_euclid(SIDE as i64));
        let tile = match self.tiles.find(position) {
            Some(tile) => tile,
            None => self.check_memory().map(|()| self.tiles.add(position))?,
        };
        let [x, y] = [x, y].map(|at| HALO + at.rem_euclid(SIDE as i64) as usize);
        let rows = &mut self.tiles.cells[tile];
        let flipped = (rows.get(y, self.lanes) ^ u32::from(alive) << x) & 1 << x;
        rows.flip(y, self.lanes, flipped);
        self.tiles.stale[tile / GROUP] |= 1 << (tile % GROUP);
        match self.was_double {
            Some(_) => self.tiles.wake(tile, Changes::in_row(y, flipped)),
            // The first round wakes the tiles around, which is quicker than doing so for each cell.
            None => self.tiles.awake[tile] = 1,
        }
        Ok(())
    }

    /// Steps this many generations. An even number is the fastest.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`]. The plane has then been stepped only part of the way.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.step(true, generations / 2)?;
        self.step(false, generations % 2)
    }

    fn step(&mut self, is_double: bool, mut count: u64) -> Result<()> {
        while count > 0 {
            self.check_memory()?;
            if self.tiles.len() > self.drop_at {
                self.tiles.drop_empty();
                self.drop_at = FEW_TILES.max(self.tiles.len() * 3 / 2);
            }
            if self.was_double.replace(is_double) != Some(is_double) {
                self.tiles.wake_near_live_cells(self.lanes);
            }
            let (tiles, workspace) = (&mut self.tiles, &mut self.workspace);
            let (before, most_tiles) = (workspace.total_visits, self.drop_at.max(tiles.len()));
            self.rule.run(Rounds { tiles, workspace, is_double, count: &mut count, most_tiles });
            self.rule
                .add_work((self.workspace.total_visits - before) * (2 * SQUARE * SQUARE) as u64);
        }
        Ok(())
    }

    fn check_memory(&self) -> Result<()> {
        self.memory.check(self.tiles.len() as u64 * Tiles::BYTES_EACH)
    }

    /// Whether stepping has shown that the cells repeat with period 1 or 2.
    pub fn is_settled(&self) -> bool {
        !self.tiles.is_any_awake()
    }

    /// A measure of the time spent on stepping since the plane was cleared, which is the same on
    /// every CPU. One unit is some 25 ns under B3/S23.
    pub fn work(&self) -> u64 {
        self.workspace.total_visits
    }

    /// The population and the extent of the live cells.
    pub fn summary(&mut self) -> PlaneSummary {
        self.backend.run(Summarize { tiles: &mut self.tiles, summaries: &mut self.summaries })
    }

    /// Calls `visit` with the `x` and `y` of each live cell, in reading order.
    pub fn for_each_cell(&mut self, mut visit: impl FnMut(i64, i64)) {
        let Self { tiles, reader, .. } = self;
        let all = 0..tiles.len();
        reader.read(&tiles.cells, &tiles.positions, all, |cell| visit(cell.x, cell.y));
    }

    /// Like [`for_each_cell`](Self::for_each_cell), but only for the cells that are at most `depth`
    /// behind the [`reach`](PlaneSummary::reach) along one of the
    /// [`DIAGONALS`](PlaneSummary::DIAGONALS). Any other direction has no such cells.
    pub fn for_each_leading_cell(
        &mut self,
        (dx, dy): (i64, i64),
        depth: u32,
        mut visit: impl FnMut(i64, i64),
    ) {
        let diagonal = PlaneSummary::DIAGONALS.iter().position(|&other| other == (dx, dy));
        let Some(diagonal) = diagonal else { return };
        let least = self.summary().reach[diagonal].saturating_sub(depth.into());
        let Self { tiles, reader, summaries, .. } = self;
        let leading = (0..tiles.len()).filter(|&tile| summaries[tile].reach[diagonal] >= least);
        reader.read(&tiles.cells, &tiles.positions, leading, |FoundCell { x, y, .. }| {
            if (dx * x).wrapping_add(dy * y) >= least {
                visit(x, y);
            }
        });
    }

    /// Steps this many generations, and calls `visit` for each cell that is alive in any of them or
    /// at the start, in reading order. It gets `x`, `y`, and whether the cell is alive after the first
    /// `marked` of those generations, or at the end if there are fewer.
    ///
    /// # Errors
    /// Those of [`advance`](Self::advance).
    pub fn advance_and_trace(
        &mut self,
        generations: u64,
        marked: u64,
        mut visit: impl FnMut(i64, i64, bool),
    ) -> Result<()> {
        // Dropping tiles would renumber the others.
        let drop_at = std::mem::replace(&mut self.drop_at, usize::MAX);
        self.marked.clone_from(&self.tiles.cells);
        self.envelope.clone_from(&self.tiles.cells);
        let outcome = (1..=generations).try_for_each(|generation| {
            self.step(false, 1)?;
            if generation == marked.min(generations) {
                self.marked.clone_from(&self.tiles.cells);
            }
            self.envelope.resize(self.tiles.len(), Rows::DEAD);
            for tile in tiles_in(&self.workspace.visited) {
                let (old, new) = (self.envelope[tile].0, self.tiles.cells[tile].0);
                self.envelope[tile].0 = std::array::from_fn(|word| old[word] | new[word]);
            }
            Ok(())
        });
        self.drop_at = drop_at;
        let Self { tiles, reader, marked, envelope, .. } = self;
        marked.resize(envelope.len(), Rows::DEAD);
        outcome.inspect(|()| {
            reader.read(envelope, &tiles.positions, 0..envelope.len(), |cell| {
                visit(cell.x, cell.y, cell.is_alive_in(marked));
            });
        })
    }
}

impl fmt::Debug for ScratchPlane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScratchPlane").field("rule", &self.rule.rule()).finish_non_exhaustive()
    }
}
