use crate::{Board, MemoryBudget, Result, Simulation};

/// A way of stepping boards.
///
/// The crate's `custom_engine` example implements this trait and [`Simulation`].
pub trait Engine: Send + Sync {
    /// The engine's name, such as `reference` or `dense:avx2`.
    fn name(&self) -> &str;

    /// Takes the board into the engine's own layout, within the limits of `options`.
    ///
    /// An implementation calls [`Board::validate`] and checks the memory budget first. It then
    /// pulls the cells in with [`Board::take_rows`], so that a large board is never held twice.
    ///
    /// # Errors
    /// If the board is not valid, cannot be read, is too large, or is not one that this engine takes.
    fn load_with(&self, board: Board, options: &LoadOptions) -> Result<Box<dyn Simulation>>;

    /// [`load_with`](Self::load_with) the default options.
    fn load(&self, board: Board) -> Result<Box<dyn Simulation>> {
        self.load_with(board, &LoadOptions::default())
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
    /// Whichever of these suits the board as it evolves.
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
