use life_core::{Board, Edges, Engine, Error, Rect, Result, Rule, Simulation};

use crate::auto::Auto;
use crate::vector::Backend;

/// What all the boards of a batch share, once it has been checked.
#[derive(Clone, Copy)]
pub(super) struct Setup {
    pub width: usize,
    pub height: usize,
    pub rule: Rule,
    pub wrap: bool,
    pub backend: Backend,
}

impl Setup {
    pub fn new(area: Rect, rule: Rule, edges: Edges, backend: Backend) -> Result<Self> {
        area.check_sides()?;
        let wrap = match edges {
            Edges::Dead => false,
            Edges::Wrap => true,
            _ => return Err(Error::Unsupported(format!("a batch does not take {edges} edges"))),
        };
        Ok(Self { width: area.width as usize, height: area.height as usize, rule, wrap, backend })
    }

    pub fn area(&self) -> Rect {
        Rect::new(0, 0, self.width as u64, self.height as u64)
    }

    /// The cells of one board. It saturates at a length that no buffer has.
    pub fn cells(&self) -> usize {
        self.width.saturating_mul(self.height)
    }

    pub fn engine(&self) -> Auto {
        Auto::on(self.backend)
    }

    /// One board of the batch, for an engine.
    pub fn board(&self, bytes: &[u8]) -> Result<Board> {
        let board = Board::from_bytes(self.width as u64, self.height as u64, bytes)?;
        Ok(board.with_rule(self.rule).with_edges(if self.wrap { Edges::Wrap } else { Edges::Dead }))
    }

    pub fn load(&self, bytes: &[u8]) -> Result<Box<dyn Simulation>> {
        self.engine().load(self.board(bytes)?)
    }
}
