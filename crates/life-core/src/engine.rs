use crate::{Board, Features, MemoryBudget, Result, Simulation};

/// A stepping algorithm, which turns a [`Board`] into a [`Simulation`].
///
/// The crate's `custom_engine` example implements this trait and [`Simulation`].
pub trait Engine: Send + Sync {
    /// The engine's name, such as `reference` or `dense:avx2`.
    fn name(&self) -> &str;

    /// Converts the board to the engine's own layout, within the limits of `options`.
    ///
    /// An implementation calls [`Board::validate`], or [`Board::validate_for`] with its
    /// [`features`](Self::features), and checks the memory budget first. It then consumes the cells
    /// with [`Board::take_rows`], so that a large board is not in memory twice.
    ///
    /// # Errors
    /// If the board is not valid, cannot be read, is too large, or is unsupported by this engine.
    fn load_with(&self, board: Board, options: &LoadOptions) -> Result<Box<dyn Simulation>>;

    /// Calls [`load_with`](Self::load_with) with the default options.
    fn load(&self, board: Board) -> Result<Box<dyn Simulation>> {
        self.load_with(board, &LoadOptions::default())
    }

    /// The further kinds of board that the engine is written for. It may still refuse some boards.
    fn features(&self) -> Features {
        Features::NONE
    }

    /// How the engine stores cells, which decides the boards that it suits.
    fn cell_storage(&self) -> CellStorage {
        CellStorage::Unspecified
    }
}

/// How an [`Engine`] stores cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CellStorage {
    /// Every cell of a rectangle, packed. Memory and time depend on the area alone.
    Dense,
    /// Only the regions that have live cells. A crowded board takes more memory than when dense.
    Sparse,
    /// A tree in which equal squares are stored once. Memory depends on how regular the board is.
    Tree,
    /// Whichever of those suits the board as it evolves.
    Adaptive,
    /// The engine does not say.
    Unspecified,
}

/// The limits that an engine works within.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LoadOptions {
    /// The memory that the simulation may take, when it loads and as it grows.
    pub memory: MemoryBudget,
}

impl LoadOptions {
    /// These options with another memory budget.
    #[must_use]
    pub fn with_memory(mut self, memory: MemoryBudget) -> Self {
        self.memory = memory;
        self
    }
}
