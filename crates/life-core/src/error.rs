use crate::{Rect, Rule};

/// A result that fails with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a board could not be made, loaded, edited or stepped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The rows of a board differ in length.
    #[error("row {row} has length {found}, but row 0 has length {expected}")]
    RaggedRows {
        /// The first row that differs, counted from 0.
        row: usize,
        /// The length of row 0.
        expected: usize,
        /// The length of the row that differs.
        found: usize,
    },

    /// A buffer does not have exactly one byte or pixel for each cell.
    #[error("the buffer has length {found}, but there are {expected} cells")]
    WrongLength {
        /// The number of cells, saturating at `u64::MAX`.
        expected: u64,
        /// The length of the buffer.
        found: u64,
    },

    /// A buffer for any number of boards ends in the middle of one.
    #[error(
        "the buffer has length {found}, which is not a multiple of a board's {cells_per_board} cells"
    )]
    PartialBoard {
        /// The number of cells in a board.
        cells_per_board: u64,
        /// The length of the buffer.
        found: u64,
    },

    /// The text is not a rule that can be run.
    #[error("cannot run the rule {rule:?}: {reason}")]
    #[non_exhaustive]
    InvalidRule {
        /// The rule as written, truncated if it is very long.
        rule: String,
        /// What is wrong with it, for people to read.
        reason: &'static str,
    },

    /// The text is not the name of any [`Edges`](crate::Edges). A very long text is truncated.
    #[error("edges must be dead, wrap, open or a grid such as K40*,30, not {0:?}")]
    InvalidEdges(String),

    /// The text is not a grid in Golly's notation, or a board does not have its grid's size.
    #[error("cannot run the grid {grid:?}: {reason}")]
    #[non_exhaustive]
    InvalidGrid {
        /// The grid as written, truncated if it is very long.
        grid: String,
        /// What is wrong with it, for people to read.
        reason: &'static str,
    },

    /// A soup's density is not between 0 and 1.
    #[error("a density is a number from 0 to 1, not {0}")]
    InvalidDensity(f64),

    /// A side of a finite board is longer than [`MAX_SIDE`](crate::MAX_SIDE).
    #[error("a {width}x{height} board is too large: a side is at most {}", crate::MAX_SIDE)]
    SideTooLong {
        /// The width asked for.
        width: u64,
        /// The height asked for.
        height: u64,
    },

    /// The work needs more memory than the budget allows or the system can allocate.
    #[error("the board is too large: {}", shortfall(*.needed, *.budget))]
    OutOfMemory {
        /// The bytes needed, saturating at `u64::MAX`.
        needed: u64,
        /// The budget in bytes, or `None` if the system refused the allocation.
        budget: Option<u64>,
    },

    /// Cells lie outside the rectangle that should hold them.
    #[error("cells in {cells} lie outside the board, which is {bounds}")]
    OutOfBounds {
        /// The bounding box of the cells.
        cells: Rect,
        /// The rectangle that they had to be in.
        bounds: Rect,
    },

    /// Cells would lie outside [`Rect::PLANE`].
    #[error("a coordinate is too large: the plane ends 2^62 cells from the origin")]
    BeyondPlane,

    /// A [`QuadtreeBuilder`](crate::QuadtreeBuilder) was given a node that it has not made, or a
    /// level that a branch cannot have.
    #[error("the tree has no such node of level {level}")]
    NoSuchNode {
        /// The level of the node.
        level: u32,
    },

    /// A rule with B0 was to be stepped [literally](crate::B0::Literal) on a board with no end.
    #[error("{0} has B0, which would fill the open plane in one step")]
    B0OnOpenPlane(Rule),

    /// A rule with B0 was to be stepped on a board whose meaning is [unknown](crate::B0::Unknown).
    #[error(
        "{0} has B0, and the file does not say whether its cells are literal or as Golly stores them"
    )]
    AmbiguousB0(Rule),

    /// The generation would pass `u64::MAX`.
    #[error("the generation count is too large: the maximum is {}", u64::MAX)]
    GenerationOverflow,

    /// The caller stopped [`Simulation::advance_with`](crate::Simulation::advance_with).
    #[error("cancelled at generation {generation}")]
    Cancelled {
        /// The generation that the simulation now holds.
        generation: u64,
    },

    /// A [`StopFlag`](crate::StopFlag) was set.
    #[error("stopped before the end")]
    Stopped,

    /// An engine does not support this kind of board. The text says why.
    #[error("{0}")]
    Unsupported(String),

    /// An engine or a [`RowSource`](crate::RowSource) failed with its own error type.
    #[error(transparent)]
    Other(Box<dyn std::error::Error + Send + Sync>),
}

/// The sort of an [`Error`], for a caller that turns errors into codes or exceptions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument or a file is wrong, or asks for something that is not supported.
    InvalidInput,
    /// Cells lie outside a finite board.
    OutOfBounds,
    /// A coordinate or a generation would pass its maximum.
    Overflow,
    /// The board is too large for the memory, or for a limit on its size.
    TooLarge,
    /// The caller stopped the work.
    Cancelled,
    /// Anything else, such as a failure to read a file.
    Other,
}

impl Error {
    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::RaggedRows { .. }
            | Self::WrongLength { .. }
            | Self::PartialBoard { .. }
            | Self::InvalidRule { .. }
            | Self::InvalidEdges(_)
            | Self::InvalidGrid { .. }
            | Self::InvalidDensity(_)
            | Self::NoSuchNode { .. }
            | Self::B0OnOpenPlane(_)
            | Self::AmbiguousB0(_)
            | Self::Unsupported(_) => ErrorKind::InvalidInput,
            Self::OutOfBounds { .. } => ErrorKind::OutOfBounds,
            Self::BeyondPlane | Self::GenerationOverflow => ErrorKind::Overflow,
            Self::SideTooLong { .. } | Self::OutOfMemory { .. } => ErrorKind::TooLarge,
            Self::Cancelled { .. } | Self::Stopped => ErrorKind::Cancelled,
            Self::Other(_) => ErrorKind::Other,
        }
    }
}

fn shortfall(needed: u64, budget: Option<u64>) -> String {
    let needed = format_bytes(needed);
    match budget {
        Some(budget) => format!("it needs {needed} of memory and may use {}", format_bytes(budget)),
        None => format!("it needs {needed} of memory, more than the system will give"),
    }
}

fn format_bytes(bytes: u64) -> String {
    const UNITS: [&str; 7] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    match bytes.max(1).ilog(1024) as usize {
        0 => format!("{bytes} B"),
        power => format!("{:.1} {}", bytes as f64 / 1024_f64.powi(power as i32), UNITS[power]),
    }
}
