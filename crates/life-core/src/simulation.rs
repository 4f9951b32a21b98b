use std::fmt;
use std::ops::ControlFlow;

use crate::{
    B0, Board, BoardBuilder, Edges, Error, Grid, Quadtree, Rect, Result, Rule, Run, Window, buffer,
    packing, scan,
};

/// A board inside an [`Engine`](crate::Engine), ready to be stepped, read and edited.
///
/// Cells keep the coordinates that the loaded [`Board`] gave them. The provided methods work
/// through [`Window`]s; an engine overrides those that it can do faster.
pub trait Simulation: Send + Sync {
    /// The name of the engine that is doing the stepping.
    fn engine_name(&self) -> &str;

    /// The rule.
    fn rule(&self) -> Rule;

    /// The edges.
    fn edges(&self) -> Edges;

    /// What the cells mean if the rule has B0. An engine that takes
    /// [`Features::GOLLY_B0`](crate::Features::GOLLY_B0) must override this.
    fn b0(&self) -> B0 {
        B0::Literal
    }

    /// The current generation number.
    fn generation(&self) -> u64;

    /// The board's rectangle; on the open plane, the smallest one that holds the live cells. For a
    /// tube or a strip, it reaches from side to side, and lengthwise just holds the live cells.
    fn bounds(&self) -> Rect;

    /// Steps exactly this many generations.
    ///
    /// # Errors
    /// If the pattern outgrows the memory budget or the plane, or the generation count overflows.
    /// The simulation stays valid: its cells are those of [`generation`](Self::generation).
    fn advance(&mut self, generations: u64) -> Result<()>;

    /// Overwrites `window` with the cells that it covers. Those outside the board are dead.
    fn read_window(&self, window: &mut Window);

    /// Overwrites the cells that `window` covers, dead ones too.
    ///
    /// # Errors
    /// [`Error::OutOfBounds`] if the window is not entirely inside a finite board, or
    /// [`Error::OutOfMemory`] if an open-plane board cannot grow to cover it. No cell is changed.
    fn write_window(&mut self, window: &Window) -> Result<()>;

    /// Like [`advance`](Self::advance), but calls `report` periodically and once at the end. An
    /// engine that takes long steps may report the same generation more than once.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use life_core::{Board, Engine, Error, Reference};
    ///
    /// let mut sim = Reference::new().load(Board::soup(32, 32, 0.5, 0)?)?;
    /// let outcome = sim.advance_with(u64::MAX, &mut |progress| {
    ///     let is_done = progress.generation >= 100;
    ///     if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    /// });
    /// assert!(matches!(outcome, Err(Error::Cancelled { generation }) if generation >= 100));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of `advance`, and [`Error::Cancelled`] if `report` returns `Break` before the end.
    fn advance_with(
        &mut self,
        generations: u64,
        report: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        self.generation().checked_add(generations).ok_or(Error::GenerationOverflow)?;
        let mut remaining = generations;
        loop {
            let batch = self.generations_per_report(remaining).max(1).min(remaining);
            self.advance(batch)?;
            remaining -= batch;
            let generation = self.generation();
            let flow = report(Progress::new(generation, remaining));
            if remaining == 0 {
                return Ok(());
            } else if flow.is_break() {
                return Err(Error::Cancelled { generation });
            }
        }
    }

    /// How many generations [`advance_with`](Self::advance_with) steps before it next reports,
    /// with `remaining` to go: enough for the engine to reach full speed, and few enough to cancel
    /// promptly. More than `remaining` means all of them.
    fn generations_per_report(&self, remaining: u64) -> u64 {
        let _ = remaining;
        1
    }

    /// Whether the `remaining` generations are best given to one call of
    /// [`advance_with`](Self::advance_with), even by a caller that otherwise steps in batches of
    /// its own. Such an engine is faster the more it is asked for, and the time of one batch says
    /// little about the next.
    fn prefers_one_advance(&self, remaining: u64) -> bool {
        let _ = remaining;
        false
    }

    /// How many generations since loading were not stepped one by one, because the board or its
    /// parts were known to repeat. Generations per second is a measure of stepping speed only when
    /// this is 0.
    fn generations_skipped(&self) -> u64 {
        0
    }

    /// The number of live cells, saturating at `u64::MAX`.
    fn population(&self) -> u64 {
        windows(self).map(|window| window.population()).sum()
    }

    /// The number of live cells. An engine that can hold 2⁶⁴ or more must override this.
    fn exact_population(&self) -> u128 {
        self.population().into()
    }

    /// The cells as a tree, if the engine holds them as one. Like a [`snapshot`](Self::snapshot),
    /// the tree does not count against the memory budget.
    fn quadtree(&self) -> Option<Quadtree> {
        None
    }

    /// The smallest rectangle that holds the live cells, or [`Rect::EMPTY`].
    fn live_bounds(&self) -> Rect {
        windows(self).map(|window| window.live_bounds()).fold(Rect::EMPTY, Rect::union)
    }

    /// Whether the cell is alive. Cells outside the board are dead.
    fn get(&self, x: i64, y: i64) -> bool {
        Window::new(Rect::new(x, y, 1, 1)).is_ok_and(|mut window| {
            self.read_window(&mut window);
            window.get(x, y)
        })
    }

    /// Makes the cell alive or dead.
    ///
    /// # Errors
    /// Those of [`write_window`](Self::write_window), and [`Error::BeyondPlane`].
    fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<()> {
        let mut window = Window::new(Rect::new(x, y, 1, 1))?;
        window.set(x, y, alive);
        self.write_window(&window)
    }

    /// Overwrites `bytes` with the cells of `area`, row after row with no gap: 1 for a live cell,
    /// and 0 for a dead one. Cells outside the board are dead.
    ///
    /// ```
    /// use life_core::{Board, Engine, Rect, Reference};
    ///
    /// let mut sim = Reference::new().load(Board::blank(Rect::new(0, 0, 3, 3))?)?;
    /// sim.write_bytes(Rect::new(0, 1, 3, 1), &[1, 1, 1])?;
    /// sim.advance(1)?;
    /// let mut bytes = [0; 9];
    /// sim.read_bytes(sim.bounds(), &mut bytes)?;
    /// assert_eq!(bytes, [0, 1, 0, 0, 1, 0, 0, 1, 0]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::WrongLength`] unless there is one byte for each cell, or [`Error::BeyondPlane`].
    fn read_bytes(&self, area: Rect, bytes: &mut [u8]) -> Result<()> {
        buffer::fill(area, bytes, reader(self), buffer::unpack_byte_row)
    }

    /// Like [`read_bytes`](Self::read_bytes), with the pixel `dead` or `alive` for each cell.
    ///
    /// # Errors
    /// Those of `read_bytes`.
    fn read_pixels(&self, area: Rect, pixels: &mut [u32], dead: u32, alive: u32) -> Result<()> {
        buffer::fill(area, pixels, reader(self), buffer::pixel_row_unpacker(dead, alive))
    }

    /// Overwrites the cells of `area` with `bytes`, row after row. Any byte but 0 is alive.
    ///
    /// # Errors
    /// Those of [`read_bytes`](Self::read_bytes) and [`write_window`](Self::write_window). No cell
    /// is changed.
    fn write_bytes(&mut self, area: Rect, bytes: &[u8]) -> Result<()> {
        self.write_window(&Window::packed_with(area, bytes, packing::pack_row)?)
    }

    /// The runs of live cells, in reading order.
    fn runs(&self) -> Box<dyn Iterator<Item = Run> + '_> {
        Box::new(scan::runs(self.bounds(), reader(self)).flatten())
    }

    /// A copy of the current generation, with its rule, edges and position. The copy does not
    /// count against the simulation's memory budget.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    fn snapshot(&self) -> Result<Board> {
        let board = if let Some(tree) = self.quadtree() {
            Board::from(tree).with_bounds(self.bounds())?
        } else if !self.edges().is_finite() {
            let mut cells = BoardBuilder::new();
            self.runs().try_for_each(|run| cells.add(run))?;
            cells.finish()?.with_bounds(self.bounds())?
        } else {
            let Rect { x, y, width, height } = self.bounds();
            let mut grid = Grid::new(width as usize, height as usize)?;
            windows(self).for_each(|window| grid.copy_from((x, y), &window));
            Board::from(grid).with_position(x, y)?
        };
        Ok(board.with_settings_of(self))
    }
}

impl Board {
    /// The same cells with the rule, edges and generation of `sim`. If the rule has B0, they also
    /// get the same meaning of B0.
    #[must_use]
    pub fn with_settings_of(self, sim: &(impl Simulation + ?Sized)) -> Self {
        let board = if sim.rule().has_b0() { self.with_b0(sim.b0()) } else { self };
        board.with_rule(sim.rule()).with_edges(sim.edges()).with_generation(sim.generation())
    }
}

fn reader(sim: &(impl Simulation + ?Sized)) -> impl Fn(&mut Window) -> Result<()> {
    |window| {
        sim.read_window(window);
        Ok(())
    }
}

fn windows(sim: &(impl Simulation + ?Sized)) -> impl Iterator<Item = Window> {
    scan::windows(sim.bounds(), reader(sim)).flatten()
}

impl fmt::Debug for dyn Simulation + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation")
            .field("engine", &self.engine_name())
            .field("rule", &self.rule())
            .field("edges", &self.edges())
            .field("generation", &self.generation())
            .finish_non_exhaustive()
    }
}

/// How far [`Simulation::advance_with`] has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The generation reached.
    pub generation: u64,
    /// The generations still to step.
    pub remaining: u64,
}

impl Progress {
    /// Creates a report, for an engine that overrides [`Simulation::advance_with`].
    pub const fn new(generation: u64, remaining: u64) -> Self {
        Self { generation, remaining }
    }
}
