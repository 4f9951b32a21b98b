use std::sync::OnceLock;

use life_core::{B0, Board, Edges, Engine, Error, Grid, Rect, Reference, Rule, Simulation};

use crate::data;

/// A test case: a board with its rule and edges, and a number of generations to step it.
#[derive(Clone, Debug)]
pub struct Case {
    pub(crate) name: String,
    pub(crate) kind: String,
    grid: Grid,
    settings: Settings,
    generations: u64,
    /// Computed on first use, since an engine may decline the case.
    expected: OnceLock<Grid>,
}

/// How a board is stepped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settings {
    pub rule: Rule,
    pub edges: Edges,
    /// `None` is the default for the edges, and is the only value for a rule without B0.
    pub b0: Option<B0>,
}

impl Settings {
    pub fn apply_to(self, board: Board) -> Board {
        let board = board.with_rule(self.rule).with_edges(self.edges);
        if let Some(b0) = self.b0 { board.with_b0(b0) } else { board }
    }
}

/// Checks that the reference can step the board.
pub(crate) fn validate(board: &Board) -> Result<(), Error> {
    board.validate_for(Reference::new().features())
}

/// Cases with known answers: every neighbourhood, empty and thin boards, edges and corners, still
/// lifes, oscillators, ships and lifespans.
pub fn named_cases() -> Vec<Case> {
    let files =
        [include_str!("../data/neighborhoods.jsonl"), include_str!("../data/patterns.jsonl")];
    let case = |record: serde_json::Value| Case {
        name: data::parsed(&record["name"]),
        kind: data::parsed(&record["kind"]),
        grid: data::grid(&record["board"]),
        settings: Settings {
            rule: data::parsed(&record["rule"]),
            edges: data::parsed(&record["edges"]),
            b0: None,
        },
        generations: data::number(&record["generations"]),
        expected: data::grid(&record["expected"]).into(),
    };
    files.into_iter().flat_map(data::records).map(case).collect()
}

impl Case {
    /// A case that steps `board`, with its rule and edges. Its [kind](Self::kind) is `given`.
    ///
    /// # Errors
    /// If the board is not valid or cannot be read. [`Error::Unsupported`] if the answer is over 2²⁶
    /// cells, or takes over 2³² cell updates.
    pub fn new(name: &str, board: &Board, generations: u64) -> Result<Self, Error> {
        validate(board)?;
        if board.b0().is_odd_phase(board.rule(), board.generation()) {
            let why = "under this rule with B0, a case must begin at an even generation";
            return Err(Error::Unsupported(why.into()));
        }
        check_work(board.bounds(), 1)?;
        let (rule, edges) = (board.rule(), board.edges());
        let settings = Settings { rule, edges, b0: rule.has_b0().then(|| board.b0()) };
        let case = Self::from_grid(name, "given", board.to_grid()?, settings, generations);
        check_work(case.frame(), generations)?;
        Ok(case)
    }

    /// The case's name, such as `blinker, one period` or `1025x16 soup`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The kind of fault that the case looks for, such as `edges` or `carries`.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The cells to start from.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.settings.rule
    }

    /// The edges.
    pub fn edges(&self) -> Edges {
        self.settings.edges
    }

    /// How many generations to step, in one call if the engine can. It may be 0.
    pub fn generations(&self) -> u64 {
        self.generations
    }

    /// The cells with their rule, edges and meaning of B0, ready for [`Engine::load`].
    pub fn to_board(&self) -> Board {
        self.settings.apply_to(Board::from(self.grid.clone()))
    }

    /// The rectangle that an answer covers: the board, whose top-left is (0, 0). On the open plane
    /// it is larger by a cell on every side for each generation, which is as far as life can spread.
    /// A tube or a strip is larger at its two ends.
    pub fn frame(&self) -> Rect {
        let ((width, height), margin) = (self.size(), self.generations);
        let side = |cells: u64| cells.saturating_add(margin.saturating_mul(2));
        let corner = (margin as i64).wrapping_neg();
        let grown = Rect::new(corner, corner, side(width), side(height));
        self.edges().limit(Rect::new(0, 0, width, height), grown)
    }

    /// The right answer: the cells of the [`frame`](Self::frame) at the end.
    pub fn expected(&self) -> &Grid {
        self.expected.get_or_init(|| {
            let step = || {
                let mut sim = Reference::new().load(self.to_board())?;
                sim.advance(self.generations)?;
                self.read_frame(&*sim)
            };
            step().expect("a suite holds only cases that the reference can step")
        })
    }

    pub(crate) fn from_grid(
        name: impl Into<String>,
        kind: &str,
        grid: Grid,
        settings: Settings,
        generations: u64,
    ) -> Self {
        let (name, kind, expected) = (name.into(), kind.into(), OnceLock::new());
        Self { name, kind, grid, settings, generations, expected }
    }

    /// How many cells the frame extends beyond the left and beyond the top of the board.
    pub(crate) fn margins(&self) -> (usize, usize) {
        let Rect { x, y, .. } = self.frame();
        (x.unsigned_abs() as usize, y.unsigned_abs() as usize)
    }

    pub(crate) fn size(&self) -> (u64, u64) {
        (self.grid.width() as u64, self.grid.height() as u64)
    }

    pub(crate) fn settings(&self) -> Settings {
        self.settings
    }

    /// The same case under another rule and edges.
    pub(crate) fn with_settings(self, settings: Settings) -> Self {
        if settings == self.settings() {
            return self;
        }
        Self::from_grid(self.name, &self.kind, self.grid, settings, self.generations)
    }

    /// The same case with other starting cells and another number of generations.
    pub(crate) fn with_start(&self, grid: Grid, generations: u64) -> Self {
        Self::from_grid(&self.name, &self.kind, grid, self.settings(), generations)
    }

    pub(crate) fn read_frame(&self, sim: &dyn Simulation) -> life_core::Result<Grid> {
        match sim.snapshot()? {
            board if !self.edges().is_finite() => board.with_bounds(self.frame())?.to_grid(),
            board => board.to_grid(),
        }
    }
}

/// Refuses a case that would take the reference more than a few minutes.
pub(crate) fn check_work(Rect { width, height, .. }: Rect, generations: u64) -> Result<(), Error> {
    const MAX_CELLS: u64 = 1 << 26;
    const MAX_UPDATES: u64 = 1 << 32;
    let cells = width.max(1).saturating_mul(height.max(1));
    let problem = if height == 0 && width > 0 {
        "a board with no rows has no width".into()
    } else if cells > MAX_CELLS {
        format!("{width}x{height} is too large, at over 2^{} cells", MAX_CELLS.ilog2())
    } else if cells.saturating_mul(generations) > MAX_UPDATES {
        format!("the run is too long, at over 2^{} cell updates", MAX_UPDATES.ilog2())
    } else {
        return Ok(());
    };
    Err(Error::Unsupported(format!("cannot check against the reference: {problem}")))
}
