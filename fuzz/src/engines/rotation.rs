use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use life_core::{Board, CellStorage, Engine, Features, LoadOptions, Result, Simulation};

/// Loads each board into the next of its engines.
pub(super) struct Rotation {
    engines: [Box<dyn Engine>; 3],
    loads: AtomicUsize,
}

impl Rotation {
    pub fn new(engines: [Box<dyn Engine>; 3]) -> Self {
        Self { engines, loads: AtomicUsize::new(0) }
    }
}

impl Engine for Rotation {
    fn name(&self) -> &str {
        "each engine in turn"
    }

    fn features(&self) -> Features {
        Features::TWO_STATE_RULES | Features::GOLLY_B0
    }

    /// A script then allows the errors of the dense engine.
    fn cell_storage(&self) -> CellStorage {
        CellStorage::Dense
    }

    fn load_with(&self, board: Board, options: &LoadOptions) -> Result<Box<dyn Simulation>> {
        self.engines[self.loads.fetch_add(1, Relaxed) % self.engines.len()]
            .load_with(board, options)
    }
}
