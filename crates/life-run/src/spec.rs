use std::path::PathBuf;

use anyhow::{Context, Result};
use life_core::{B0, Board, Edges, MemoryBudget};

use crate::goal::{End, Goal, Stability};
use crate::input::{BoardOptions, Input};

/// A whole run, or what is left of one that is resumed.
#[derive(Clone)]
pub struct RunSpec {
    /// What to call the board in a message.
    pub name: String,
    pub board: Board,
    /// The checkpoint that the board comes from. `None` if it comes from the input.
    pub resumed_from: Option<PathBuf>,
    /// The generation that the run began at, before any resuming.
    pub start: u64,
    pub end: End,
    /// The result of `--until stable`, if the checkpoint has it already.
    pub stability: Stability,
    /// The run's first board, if it is resumed and a search or a GIF needs the earlier generations.
    pub first_board: Option<Board>,
    /// See [`InputInfo::is_size_deliberate`](crate::InputInfo::is_size_deliberate).
    pub is_size_deliberate: bool,
}

impl RunSpec {
    pub fn new(
        input: Input,
        options: &BoardOptions,
        goal: Goal,
        memory: MemoryBudget,
    ) -> Result<Self> {
        let (name, is_size_deliberate) = (input.info.name.clone(), input.info.is_size_deliberate);
        let board = options.arrange(input, memory)?;
        Ok(Self {
            start: board.generation(),
            end: goal.end(board.generation()).with_context(|| name.clone())?,
            name,
            board,
            resumed_from: None,
            stability: Stability::Unknown,
            first_board: None,
            is_size_deliberate,
        })
    }

    /// Whether the board's meaning of B0 is unknown, but both meanings give the same last board.
    /// They do so on a torus with an alternating background, in its even generations.
    pub fn suits_either_b0(&self) -> bool {
        let (board, generation) = (&self.board, self.board.generation());
        board.b0() == B0::Unknown
            && board.edges() == Edges::Wrap
            && B0::Golly.alternates(board.rule())
            && matches!(self.end, End::At(last) if last > generation && (generation | last) % 2 == 0)
    }

    /// Whether this is a resumed run on the open plane, whose board may have grown past a limit on
    /// outputs. It is not refused for that at its start, since the uninterrupted run was not.
    pub fn may_have_grown(&self) -> bool {
        self.resumed_from.is_some() && !self.board.edges().is_finite()
    }

    /// The same run from its first board, if it has kept that board.
    pub fn rewound(&self) -> Option<Self> {
        let board = self.first_board.clone()?;
        Some(Self { board, resumed_from: None, first_board: None, ..self.clone() })
    }
}
