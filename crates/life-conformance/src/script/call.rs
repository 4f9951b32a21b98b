use std::ops::ControlFlow;

use life_core::{Board, Engine, LoadOptions, MemoryBudget, Rect, Result, Simulation, Window};

use crate::compare::cells_in;

/// One call that a [`Script`](crate::Script) makes on a simulation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Call {
    /// Advances this many generations, or fewer if the plane or the generation count ends first.
    Advance(u64),
    /// Like `Advance`, but cancels [`Simulation::advance_with`] at its report number `reports`,
    /// counted from 0. The generation that it has stopped at is checked, and the rest are advanced.
    Cancel {
        /// The generations to advance in all.
        generations: u64,
        /// The reports to let pass.
        reports: u64,
    },
    /// Writes this window, or the part of it that is inside a finite board.
    Write(Window),
    /// Like `Write`, but through [`Simulation::write_bytes`], with every value of a live byte.
    WriteBytes(Window),
    /// Makes the cell at (`x`, `y`) alive or dead.
    Set(i64, i64, bool),
    /// Reads this area into a window, into bytes and into pixels.
    Read(Rect),
    /// Replaces the simulation with a new one, loaded from its snapshot.
    Reload,
}

impl Call {
    /// The cells that the call writes, if it is one of the two that write a rectangle.
    pub(super) fn written(&self) -> Option<&Window> {
        match self {
            Self::Write(window) | Self::WriteBytes(window) => Some(window),
            _ => None,
        }
    }

    /// The same kind of write, of other cells.
    pub(super) fn writing(&self, window: Window) -> Self {
        match self {
            Self::WriteBytes(_) => Self::WriteBytes(window),
            _ => Self::Write(window),
        }
    }

    /// The call, without the cells of a window.
    pub(super) fn summary(&self) -> String {
        match self {
            Self::Write(window) => format!("Write({})", window.area()),
            Self::WriteBytes(window) => format!("WriteBytes({})", window.area()),
            _ => format!("{self:?}"),
        }
    }

    pub(super) fn clipped_to(self, board: &Board) -> Result<Self> {
        match self.written() {
            Some(window) if board.edges().is_bounded() != [false; 2] => {
                let world = board.edges().limit(board.bounds(), Rect::PLANE);
                let (area, left) = (window.area().intersection(world), window.area().x);
                let mut part = Window::new(area)?;
                area.rows().for_each(|y| part.write_row(left, y, window.row(y), ..));
                Ok(self.writing(part))
            }
            _ => Ok(self),
        }
    }

    pub(super) fn apply(
        &self,
        sim: &mut Box<dyn Simulation>,
        engine: &dyn Engine,
        options: &LoadOptions,
    ) -> Result<()> {
        match *self {
            Self::Advance(generations) => sim.advance(generations),
            Self::Cancel { generations, mut reports } => sim.advance_with(generations, &mut |_| {
                let flow =
                    if reports > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
                reports = reports.saturating_sub(1);
                flow
            }),
            Self::Write(ref window) => sim.write_window(window),
            Self::WriteBytes(ref window) => {
                let cells = cells_in(window, window.area()).zip((1..=u8::MAX).cycle());
                let bytes: Vec<u8> =
                    cells.map(|(alive, byte)| if alive { byte } else { 0 }).collect();
                sim.write_bytes(window.area(), &bytes)
            }
            Self::Set(x, y, alive) => sim.set(x, y, alive),
            Self::Read(_) => Ok(()),
            Self::Reload => engine.load_with(sim.snapshot()?, options).map(|new| *sim = new),
        }
    }
}

/// Settings for a [`Script`](crate::Script). The default has one copy of the board and no limits.
///
/// The three limits shorten each [`Call::Advance`], so that random scripts stay quick.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ScriptOptions {
    /// The engine's memory budget. With one, a call may fail with `OutOfMemory`. The engine must
    /// then hold a correct generation, from which the script continues.
    pub memory: MemoryBudget,
    /// How many copies of the board the engine gets, across and down. The reference steps only one,
    /// which makes a large board cheap to check. Each edit is made in every copy. This needs a
    /// torus, or dead edges and a Life-like rule without B0, B2, B4 or B6.
    pub copies: (u64, u64),
    /// About how many cell updates the reference may do in all. After that, each advance is of one
    /// generation.
    pub max_reference_updates: u64,
    /// The most generations in one advance, unless the engine can skip them.
    pub max_generations: u64,
    /// The longest period that the engine can skip. An advance that reaches such a cycle is not
    /// shortened.
    pub max_skipped_period: u64,
}

impl Default for ScriptOptions {
    fn default() -> Self {
        Self {
            memory: MemoryBudget::UNLIMITED,
            copies: (1, 1),
            max_reference_updates: u64::MAX,
            max_generations: u64::MAX,
            max_skipped_period: 0,
        }
    }
}
