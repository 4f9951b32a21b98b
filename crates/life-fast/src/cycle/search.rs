use std::fmt;
use std::hash::BuildHasher;
use std::ops::ControlFlow;

use foldhash::quality::RandomState;
use life_core::{Board, Engine, LoadOptions, Result, Simulation};

use super::detector::CycleDetector;
use super::history::HASH_INTERVAL;
use super::outcome::SearchOutcome;
use super::stages::{Found, NextStop, Search};

/// Steps a board, on any engine, until it repeats cell for cell and in place.
///
/// ```
/// use life_core::{Board, Edges, Rect};
/// use life_fast::{Auto, CycleSearch};
///
/// let glider = Board::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])?;
/// let torus = glider.clone().with_bounds(Rect::new(0, 0, 8, 8))?.with_edges(Edges::Wrap);
/// let cycle = CycleSearch::new(&Auto::new(), torus)?.run()?.cycle.unwrap();
/// assert_eq!((cycle.stable_since, cycle.period), (0, 32));
///
/// // On the open plane it never comes back, and only a limit ends the search.
/// let outcome = CycleSearch::new(&Auto::new(), glider)?.with_limit(1_000).run()?;
/// assert_eq!((outcome.cycle, outcome.simulation.generation()), (None, 1_000));
/// # Ok::<(), life_core::Error>(())
/// ```
///
/// The search steps past the answer and then goes back for it, so it takes a few times as long as
/// stepping that far. It keeps the board that it was given, and at most three copies. It makes no
/// copy until a hash has matched, unless it reaches the limit on a small or mostly settled board.
pub struct CycleSearch<'a> {
    engine: &'a dyn Engine,
    start: Board,
    sim: Box<dyn Simulation>,
    options: LoadOptions,
    limit: Option<u64>,
    next_stop: Option<NextStop<'a>>,
}

impl<'a> CycleSearch<'a> {
    /// Loads the board with the default options.
    ///
    /// # Errors
    /// Those of [`Engine::load`].
    pub fn new(engine: &'a dyn Engine, board: Board) -> Result<Self> {
        Self::new_with(engine, board, &LoadOptions::default())
    }

    /// Loads the board. The engine gets half of the memory budget, and the copies the rest.
    ///
    /// # Errors
    /// Those of [`Engine::load_with`].
    pub fn new_with(engine: &'a dyn Engine, board: Board, options: &LoadOptions) -> Result<Self> {
        let options = options.clone().with_memory(options.memory.divided_by(2));
        let sim = engine.load_with(board.clone(), &options)?;
        Ok(Self { engine, start: board, sim, options, limit: None, next_stop: None })
    }

    /// Gives up this many generations after the one that was loaded.
    #[must_use]
    pub fn with_limit(self, generations: u64) -> Self {
        Self { limit: Some(generations), ..self }
    }

    /// Stops at each generation that `next_stop` picks, so that [`run_with`](Self::run_with)
    /// reports it when the search first gets there.
    ///
    /// `next_stop` gives the first such generation after the one that it is given.
    #[must_use]
    pub fn with_stops(self, next_stop: impl Fn(u64) -> u64 + Send + Sync + 'a) -> Self {
        Self { next_stop: Some(Box::new(next_stop)), ..self }
    }

    /// The board as it was loaded.
    pub fn simulation(&self) -> &dyn Simulation {
        &*self.sim
    }

    /// Runs the search. With no limit, it never returns for a board that never repeats.
    ///
    /// # Errors
    /// Those of [`Simulation::advance`], and [`OutOfMemory`](life_core::Error::OutOfMemory) if
    /// the copies do not fit.
    pub fn run(self) -> Result<SearchOutcome> {
        self.run_with(&mut |_| ControlFlow::Continue(()))
    }

    /// Like [`run`](Self::run), but calls `report` with the board now and then, and once more if
    /// stepping fails. The reported generations can go backward, and can pass the limit.
    ///
    /// # Errors
    /// Those of `run`, and [`Cancelled`](life_core::Error::Cancelled) if `report` breaks.
    pub fn run_with(
        self,
        report: &mut dyn FnMut(&dyn Simulation) -> ControlFlow<()>,
    ) -> Result<SearchOutcome> {
        self.run_hashing(report, HASH_INTERVAL, RandomState::default)
    }

    pub(super) fn run_hashing<H: BuildHasher>(
        self,
        report: &mut dyn FnMut(&dyn Simulation) -> ControlFlow<()>,
        interval: u64,
        mut new_hasher: impl FnMut() -> H,
    ) -> Result<SearchOutcome> {
        let Self { engine, start, mut sim, options, limit, next_stop } = self;
        let end = limit.map(|limit| start.generation().saturating_add(limit));
        let mut search =
            Search { engine, options, report, end, next_stop, furthest: start.generation() };
        loop {
            let mut detector = CycleDetector::new(&start, interval, limit, new_hasher());
            let gap = match search.find_gap(&mut *sim, &mut detector)? {
                Found::Gap(gap) => gap,
                Found::Nothing => return Ok(SearchOutcome { cycle: None, simulation: sim }),
                Found::NothingButOvershot(at_the_limit) => {
                    drop(sim);
                    return search.give_up(at_the_limit.unwrap_or(start));
                }
            };
            let (in_cycle, period) = (sim.generation(), search.least_period(&mut *sim, gap)?);
            drop(sim);
            match period {
                Some(period) => return search.find_beginning(start, in_cycle, period),
                // A hash collision may have hidden a real match, so start again with a new hasher.
                None => sim = search.replay(start.clone(), 0)?,
            }
        }
    }
}

impl fmt::Debug for CycleSearch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CycleSearch")
            .field("simulation", &self.sim)
            .field("limit", &self.limit)
            .finish_non_exhaustive()
    }
}
