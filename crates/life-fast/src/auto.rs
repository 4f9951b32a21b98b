use life_core::{Board, Engine, LoadOptions, Result, Simulation};

use crate::Dense;

/// The best engine for the board and the CPU. Use this one unless you are measuring another.
///
/// Which engine that is may change from one release to the next; the cells will not.
/// It is now always [`Dense`] on the widest back end.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Auto;

impl Auto {
    /// The engine that chooses for you.
    pub fn new() -> Self {
        Self
    }
}

impl Engine for Auto {
    fn name(&self) -> &str {
        "auto"
    }

    fn load_with(&self, board: Board, options: &LoadOptions) -> Result<Box<dyn Simulation>> {
        Dense::new().load_with(board, options)
    }
}
