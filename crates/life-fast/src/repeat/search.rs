//! The exact generation at which a board enters its cycle, and the cycle's length.

use std::fmt;
use std::hash::BuildHasher;
use std::ops::ControlFlow;

use foldhash::quality::RandomState;
use life_core::{Board, Engine, Error, LoadOptions, MemoryBudget, Result, Simulation};

use super::evidence::{copy, fingerprint, glance, is_same};
use super::{STRIDE, Watch};

/// How a board repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cycle {
    /// The first generation whose board comes again. It is never before the one that was loaded.
    pub stable_since: u64,
    /// The fewest generations after which it does: 1 for a still or empty board.
    pub period: u64,
}

/// How a [`CycleSearch`] ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct Settled {
    /// `None` if the limit came before generation `stable_since + period`.
    pub cycle: Option<Cycle>,
    /// The board at that generation, or else at the limit.
    pub simulation: Box<dyn Simulation>,
}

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
/// let settled = CycleSearch::new(&Auto::new(), glider)?.with_limit(1_000).run()?;
/// assert_eq!((settled.cycle, settled.simulation.generation()), (None, 1_000));
/// # Ok::<(), life_core::Error>(())
/// ```
///
/// The search steps past the answer and then goes back for it, so it takes a few times as long as
/// stepping that far. It holds on to the board that it was given. It makes no copy until a hash
/// has matched or the limit is reached, and never holds more than three.
pub struct CycleSearch<'a> {
    engine: &'a dyn Engine,
    start: Board,
    sim: Box<dyn Simulation>,
    options: LoadOptions,
    limit: Option<u64>,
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
        let options = options.clone().with_memory(share_of(options.memory, 2));
        let sim = engine.load_with(board.clone(), &options)?;
        Ok(Self { engine, start: board, sim, options, limit: None })
    }

    /// The search, giving up this many generations after the one that was loaded.
    #[must_use]
    pub fn with_limit(self, generations: u64) -> Self {
        Self { limit: Some(generations), ..self }
    }

    /// The board as it was loaded.
    pub fn simulation(&self) -> &dyn Simulation {
        &*self.sim
    }

    /// Searches. With no limit, that never ends for a board that never repeats.
    ///
    /// # Errors
    /// Those of [`Simulation::advance`], and [`Error::OutOfMemory`] if the copies do not fit.
    pub fn run(self) -> Result<Settled> {
        self.run_with(&mut |_| ControlFlow::Continue(()))
    }

    /// [`run`](Self::run), showing `report` the board now and then, and once more if stepping
    /// fails. The generations that it is shown go back as well as forth, and may pass the limit.
    ///
    /// # Errors
    /// Those of `run`, and [`Error::Cancelled`] if `report` breaks.
    pub fn run_with(
        self,
        report: &mut dyn FnMut(&dyn Simulation) -> ControlFlow<()>,
    ) -> Result<Settled> {
        self.run_hashing(report, STRIDE, RandomState::default)
    }

    pub(super) fn run_hashing<H: BuildHasher>(
        self,
        report: &mut dyn FnMut(&dyn Simulation) -> ControlFlow<()>,
        stride: u64,
        mut new_hasher: impl FnMut() -> H,
    ) -> Result<Settled> {
        let Self { engine, start, mut sim, options, limit } = self;
        let end = limit.map(|limit| start.generation().checked_add(limit));
        let end = end.map(|end| end.ok_or(Error::GenerationOverflow)).transpose()?;
        let mut search = Search { engine, options, report, end };
        loop {
            let mut lookout = Lookout::new(start.generation(), stride, limit, new_hasher());
            let gap = match search.find_gap(&mut *sim, &mut lookout)? {
                Found::Gap(gap) => gap,
                Found::Nothing { at_the_end } => {
                    drop(sim);
                    return search.give_up(at_the_end.unwrap_or(start));
                }
            };
            let (in_cycle, period) = (sim.generation(), search.least_period(&mut *sim, gap)?);
            drop(sim);
            match period {
                Some(period) => return search.find_beginning(start, in_cycle, period),
                // Two boards shared a hash. Only a new search, with other hashes, can miss nothing.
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

fn share_of(memory: MemoryBudget, parts: u64) -> MemoryBudget {
    if memory == MemoryBudget::UNLIMITED {
        memory
    } else {
        MemoryBudget::bytes(memory.limit() / parts)
    }
}

/// The hashes that a search keeps.
struct Lookout<H> {
    hasher: H,
    fingerprints: Watch,
    /// Kept only under a limit, to rule out cheaply that the board has only just repeated.
    glances: Option<Watch>,
    has_glimpsed: bool,
}

impl<H: BuildHasher> Lookout<H> {
    fn new(origin: u64, stride: u64, limit: Option<u64>, hasher: H) -> Self {
        // At this stride, the looks on the way and the burst at the end cost the same.
        let glances = limit.map(|limit| Watch::new(origin, limit.isqrt().max(1)).without_bursts());
        Self { hasher, fingerprints: Watch::new(origin, stride), glances, has_glimpsed: false }
    }

    fn next_look(&self) -> u64 {
        self.glances.iter().map(Watch::next_look).fold(self.fingerprints.next_look(), u64::min)
    }

    /// If the board's fingerprint has come before, how many generations ago.
    fn look(&mut self, sim: &dyn Simulation) -> Result<Option<u64>> {
        let now = sim.generation();
        if let Some(glances) = self.glances.as_mut().filter(|watch| watch.next_look() == now) {
            self.has_glimpsed |= glances.see(now, glance(sim, &self.hasher)?).is_some();
        }
        if self.fingerprints.next_look() != now {
            return Ok(None);
        }
        Ok(self.fingerprints.see(now, fingerprint(sim, &self.hasher)?))
    }
}

enum Found {
    /// The present board seems to have been there this many generations ago.
    Gap(u64),
    /// No board came twice within the limit. Here is the last, if there was room to keep it.
    Nothing { at_the_end: Option<Board> },
}

/// A search under way.
struct Search<'a> {
    engine: &'a dyn Engine,
    options: LoadOptions,
    report: &'a mut dyn FnMut(&dyn Simulation) -> ControlFlow<()>,
    /// The generation of the limit.
    end: Option<u64>,
}

impl Search<'_> {
    fn find_gap(
        &mut self,
        sim: &mut dyn Simulation,
        lookout: &mut Lookout<impl BuildHasher>,
    ) -> Result<Found> {
        let first = sim.generation();
        if let Some(gap) = self.watch_until(sim, lookout, self.end.unwrap_or(u64::MAX))? {
            return Ok(Found::Gap(gap));
        }
        // A watch notices a cycle late, so bursts must tell whether one has just been gone round.
        let Some(glances) = &mut lookout.glances else { return Err(Error::GenerationOverflow) };
        let (at_the_end, longest) = (self.copy(sim).ok(), sim.generation() - first);
        let last = glances.burst(sim.generation(), longest);
        lookout.has_glimpsed = false;
        let mut gap = self.watch_until(sim, lookout, last)?;
        if gap.is_none() && lookout.has_glimpsed {
            let last = lookout.fingerprints.burst(sim.generation(), longest);
            gap = self.watch_until(sim, lookout, last)?;
        }
        Ok(gap.map_or(Found::Nothing { at_the_end }, Found::Gap))
    }

    fn watch_until(
        &mut self,
        sim: &mut dyn Simulation,
        lookout: &mut Lookout<impl BuildHasher>,
        last: u64,
    ) -> Result<Option<u64>> {
        loop {
            let gap = lookout.look(sim)?;
            if gap.is_some() || sim.generation() == last {
                return Ok(gap);
            }
            self.advance_to(sim, lookout.next_look().min(last))?;
        }
    }

    /// The least period of the present board, if it really comes again after `gap` generations.
    fn least_period(&mut self, sim: &mut dyn Simulation, gap: u64) -> Result<Option<u64>> {
        let first = self.copy(sim)?;
        let small = || (1..=gap.isqrt()).filter(|&divisor| gap % divisor == 0);
        for period in small().chain(small().rev().map(|divisor| gap / divisor)) {
            self.advance_to(sim, first.generation().saturating_add(period))?;
            if sim.generation() - first.generation() == period && is_same(sim, &first) {
                return Ok(Some(period));
            }
        }
        Ok(None)
    }

    /// Finds by halving the first generation that is the same as the one a period later.
    fn find_beginning(&mut self, start: Board, in_cycle: u64, period: u64) -> Result<Settled> {
        let latest = self.end.map_or(Some(u64::MAX), |end| end.checked_sub(period));
        let Some(latest) = latest.filter(|&latest| latest >= start.generation()) else {
            return self.give_up(start);
        };
        let mut sim = self.replay(start.clone(), 0)?;
        let early = self.copy(&*sim)?;
        drop(start);
        self.advance_to(&mut *sim, early.generation() + period)?;
        if is_same(&*sim, &early) {
            let cycle = Cycle { stable_since: early.generation(), period };
            return Ok(Settled { cycle: Some(cycle), simulation: sim });
        }

        // `early` and `late` are a period apart and differ. From `since` on, no such pair matters.
        let (mut early, mut late) = (early, self.copy(&*sim)?);
        let mut since = in_cycle.min(latest.saturating_add(1));
        while since - early.generation() > 1 {
            let half = (since - early.generation()) / 2;
            drop(sim);
            sim = self.replay(early.clone(), half)?;
            let middle = self.copy(&*sim)?;
            if period > half {
                drop(sim);
                sim = self.replay(late.clone(), 0)?;
            }
            self.advance_to(&mut *sim, middle.generation() + period)?;
            if is_same(&*sim, &middle) {
                since = middle.generation();
            } else {
                early = middle;
                late = self.copy(&*sim)?;
            }
        }
        drop(sim);
        if since > latest {
            return self.give_up(late);
        }
        let cycle = Cycle { stable_since: since, period };
        Ok(Settled { cycle: Some(cycle), simulation: self.replay(late, 1)? })
    }

    /// Ends at the limit, given any generation up to it.
    fn give_up(&mut self, board: Board) -> Result<Settled> {
        let generations = self.end.map_or(0, |end| end - board.generation());
        Ok(Settled { cycle: None, simulation: self.replay(board, generations)? })
    }

    fn replay(&mut self, board: Board, generations: u64) -> Result<Box<dyn Simulation>> {
        let generation = board.generation() + generations;
        let mut sim = self.engine.load_with(board, &self.options)?;
        self.advance_to(&mut *sim, generation)?;
        Ok(sim)
    }

    fn advance_to(&mut self, sim: &mut dyn Simulation, generation: u64) -> Result<()> {
        while sim.generation() < generation {
            let remaining = generation - sim.generation();
            let outcome = sim.advance(sim.generations_per_report(remaining).clamp(1, remaining));
            let wish = (self.report)(sim);
            outcome?;
            if wish.is_break() {
                return Err(Error::Cancelled { generation: sim.generation() });
            }
        }
        Ok(())
    }

    fn copy(&self, sim: &dyn Simulation) -> Result<Board> {
        copy(sim, share_of(self.options.memory, 3))
    }
}
