use std::ops::ControlFlow;

use life_core::{Board, Edges, Engine, Error, Grid, Rect, Result, Rule, Simulation, StopFlag};

use crate::auto::Auto;
use crate::bulk::Pack;
use crate::vector::Backend;

/// What all the boards of a batch share, once it has been checked.
#[derive(Clone)]
pub(super) struct Setup {
    pub width: usize,
    pub height: usize,
    pub rule: Rule,
    pub edges: Edges,
    pub backend: Backend,
    pub stop: Option<StopFlag>,
}

impl Setup {
    pub fn new(area: Rect, rule: Rule, edges: Edges, backend: Backend) -> Result<Self> {
        area.check_sides()?;
        if !matches!(edges, Edges::Dead | Edges::Wrap) {
            if !edges.is_finite() {
                let why =
                    format!("with {edges} edges a board can outgrow its array; use a simulation");
                return Err(Error::Unsupported(why));
            }
            edges.check_bounds(area)?;
        }
        let (width, height) = (area.width as usize, area.height as usize);
        Ok(Self { width, height, rule, edges, backend, stop: None })
    }

    pub fn area(&self) -> Rect {
        Rect::new(0, 0, self.width as u64, self.height as u64)
    }

    /// The cells of one board. It saturates at a length that no buffer has.
    pub fn cells(&self) -> usize {
        self.width.saturating_mul(self.height)
    }

    #[inline(always)]
    pub fn wraps(&self) -> bool {
        matches!(self.edges, Edges::Wrap)
    }

    pub fn check_stop(&self) -> Result<()> {
        self.stop.as_ref().map_or(Ok(()), StopFlag::check)
    }

    /// The answer to an engine's report of progress.
    pub fn flow(&self) -> ControlFlow<()> {
        self.stop.as_ref().map_or(ControlFlow::Continue(()), StopFlag::flow)
    }

    pub fn engine(&self) -> Auto {
        Auto::on(self.backend)
    }

    /// One board of the batch, for an engine.
    pub fn board(&self, bytes: &[u8]) -> Result<Board> {
        let grid =
            Grid::packed_with(self.width as u64, self.height as u64, bytes, |bytes, words| {
                self.backend.run(Pack { rows: [(0, bytes)], words, stride: 1 });
            })?;
        Ok(Board::from(grid).with_rule(self.rule).with_edges(self.edges))
    }

    pub fn load(&self, bytes: &[u8]) -> Result<Box<dyn Simulation>> {
        self.engine().load(self.board(bytes)?)
    }
}
