//! Running a pattern until it is nothing but *ash*: periodic clusters that will never meet.
//!
//! A *look* is an attempt to prove that. It traces some generations, and groups the cells that come
//! near each other in them. Each group must recur when it is run alone, and no two may ever come near
//! each other again. There is a look when the plane is at rest, when its population repeats, and
//! each time that its age doubles.

use std::collections::VecDeque;

use life_core::{MemoryBudget, Result, Rule, StopFlag};
use life_fast::{PlaneSummary, ScratchPlane};

use crate::cell::{Cell, NEAR, load};
use crate::cluster::Classifier;
use crate::escape::SpeedLimit;
use crate::near::NearCells;
use crate::track::{Track, next_meeting, population_at};

/// The generations between two samples of the population and the extent.
const INTERVAL: u64 = 48;
/// The age from which there is a look each time that it doubles.
const FIRST_LONG_LOOK: u64 = 8192;
/// A larger trace would take over half a gigabyte.
const MOST_TRACED: usize = 1 << 24;
/// Every pair of ships has to be compared, so the run ends if there are more than this many.
const MOST_SHIPS: usize = 1 << 14;

/// How far [`Settler::run`] goes.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub generation: u64,
    /// See [`ScratchPlane::work`].
    pub work: u64,
    /// No look is for a longer period than this.
    pub period: u64,
}

/// How [`Settler::run`] has ended.
pub(crate) enum Outcome {
    Ash(Vec<Track>),
    /// The run can go on under a higher limit on work.
    OutOfWork,
    /// The pattern has reached the last generation, or is too large.
    Unsettled,
}

/// Runs one pattern after another.
pub(crate) struct Settler {
    pub classifier: Classifier,
    pub plane: ScratchPlane,
    /// Once this is set, a run ends as unsettled.
    pub stop_flag: StopFlag,
    speed_limit: SpeedLimit,
    pub generation: u64,
    /// The ships that have been taken off the plane.
    pub escaped: Vec<Track>,
    summary: PlaneSummary,
    traced: NearCells,
    /// The latest samples, from the newest.
    populations: VecDeque<u64>,
    /// After a look has failed, a repeating population is ignored until this generation.
    ignore_population_until: u64,
    next_long_look: u64,
    /// An estimate of the work besides stepping, which is most of it if most cells are at rest.
    other_work: u64,
}

impl Settler {
    pub fn new(rule: Rule, memory: MemoryBudget) -> Result<Self> {
        let mut plane = ScratchPlane::new(rule)?.with_memory(memory);
        Ok(Self {
            classifier: Classifier::new(rule)?,
            summary: plane.summary(),
            plane,
            stop_flag: StopFlag::new(),
            speed_limit: SpeedLimit::of(rule),
            generation: 0,
            escaped: Vec::new(),
            traced: NearCells::default(),
            populations: VecDeque::new(),
            ignore_population_until: 0,
            next_long_look: FIRST_LONG_LOOK,
            other_work: 0,
        })
    }

    /// Starts again from these cells, as generation 0.
    pub fn start(&mut self, cells: &[Cell]) -> Result<()> {
        load(&mut self.plane, cells)?;
        self.summary = self.plane.summary();
        self.escaped.clear();
        self.populations.clear();
        (self.generation, self.ignore_population_until, self.other_work) = (0, 0, 0);
        self.next_long_look = FIRST_LONG_LOOK;
        Ok(())
    }

    pub fn run(&mut self, limits: Limits) -> Outcome {
        // An error means that the plane has outgrown its memory, or that the stop flag is set.
        self.try_to_run(limits).unwrap_or(Outcome::Unsettled)
    }

    fn try_to_run(&mut self, limits: Limits) -> Result<Outcome> {
        while self.work() < limits.work {
            self.stop_flag.check()?;
            self.advance()?;
            let is_at_rest = self.plane.is_settled();
            let is_last = is_at_rest || self.generation >= limits.generation;
            let ash = if is_at_rest {
                self.look_at_rest()?
            } else if let Some(longest_period) = self.period_to_look_for(is_last) {
                self.look_for_periods_up_to(longest_period.min(limits.period))?
            } else {
                None
            };
            if let Some(mut ash) = ash {
                ash.append(&mut self.escaped);
                return Ok(Outcome::Ash(ash));
            } else if is_last || self.escaped.len() > MOST_SHIPS {
                return Ok(Outcome::Unsettled);
            }
        }
        Ok(Outcome::OutOfWork)
    }

    fn work(&self) -> u64 {
        self.plane.work() + self.other_work
    }

    fn advance(&mut self) -> Result<()> {
        self.plane.advance(INTERVAL)?;
        self.generation += INTERVAL;
        self.other_work += 16 + self.summary.population / 64;
        self.summary = self.speed_limit.remove_ships(
            &mut self.plane,
            (self.summary, INTERVAL),
            self.generation,
            &mut self.classifier,
            &mut self.escaped,
        )?;
        Ok(())
    }

    /// The longest period to look for, if this is a time to look.
    fn period_to_look_for(&mut self, is_last: bool) -> Option<u64> {
        if is_last {
            Some(u64::MAX)
        } else if self.generation >= self.next_long_look {
            self.next_long_look = 2 * self.generation;
            Some(self.generation / 8)
        } else {
            // An object may repeat its population four times in a period, as it turns.
            Some(4 * self.period_of_population()?)
        }
    }

    /// Adds a sample. Returns the period of the latest samples in generations, if they have one.
    fn period_of_population(&mut self) -> Option<u64> {
        /// This many samples must repeat. Most gliders escape in that time, which saves a look.
        const REPEATS: usize = 8;
        const LONGEST_LAG: usize = 16;
        let samples = &mut self.populations;
        samples.truncate(REPEATS + LONGEST_LAG - 1);
        samples.push_front(self.summary.population);
        let mut lags = 1..=samples.len().saturating_sub(REPEATS);
        let lag = lags.find(|lag| (0..REPEATS).all(|age| samples[age] == samples[age + lag]))?;
        (self.generation >= self.ignore_population_until).then_some(lag as u64 * INTERVAL)
    }

    /// The clusters of a plane that is known to have period 1 or 2.
    ///
    /// Nearly always, each group of cells that touch can do without the others. Such groups have far
    /// fewer shapes than whole clusters have, so they are tried first.
    fn look_at_rest(&mut self) -> Result<Option<Vec<Track>>> {
        let first = self.trace(0, 2, 1)?;
        let islands = self.tracks(first, 2);
        // On its own, a group could differ only by further births, and those would add to this.
        let population = self.plane.summary().population;
        match islands.filter(|islands| population_at(islands, self.generation) == population) {
            None => self.look(2, 2),
            islands => Ok(islands),
        }
    }

    /// Looks with longer and longer traces. The parts of an object may take long to come near each
    /// other. But in a long trace the trails of ships in one lane overlap, and they become one cluster
    /// whose period may be far too long.
    fn look_for_periods_up_to(&mut self, longest_period: u64) -> Result<Option<Vec<Track>>> {
        const LEAST_WORK_ALLOWED: u64 = 1 << 20;
        let (most_work, mut length) = (self.work() * 3 / 2 + LEAST_WORK_ALLOWED, 16);
        loop {
            self.stop_flag.check()?;
            let ash = self.look(length.min(longest_period), longest_period)?;
            if ash.is_some() || length >= longest_period || self.work() > most_work {
                return Ok(ash);
            }
            length *= 4;
        }
    }

    /// The clusters, if a trace of `length` generations shows the plane to be ash.
    fn look(&mut self, length: u64, longest_period: u64) -> Result<Option<Vec<Track>>> {
        // The sparks behind a ship touch nothing again, so only their past links them to it.
        let lead_in = length;
        let first = self.trace(lead_in, length, NEAR)?;
        let tracks = self.tracks(first, longest_period);
        self.summary = self.plane.summary();
        self.other_work += 4 * self.summary.population;
        self.populations.clear();
        self.ignore_population_until = self.generation + self.generation / 8;
        Ok(tracks.filter(|tracks| next_meeting(tracks, first, length).is_none()))
    }

    /// Steps `lead_in` generations, keeps those cells, and goes on until `length` generations have
    /// been seen from there. Two cells are in one group if their trails come within `distance` of each
    /// other in all that time. Returns the generation that is kept.
    fn trace(&mut self, lead_in: u64, length: u64, distance: i64) -> Result<u64> {
        let (kept, generations) = (self.generation + lead_in, lead_in + length - 1);
        let cells = &mut self.traced;
        cells.restart(distance);
        self.plane.advance_and_trace(generations, lead_in, |x, y, is_alive| {
            if cells.len() < MOST_TRACED {
                cells.add(Cell::new(x, y), is_alive);
            }
        })?;
        self.generation += generations;
        Ok(kept)
    }

    /// The groups of the latest trace. `None` unless each recurs within `longest_period`.
    fn tracks(&mut self, generation: u64, longest_period: u64) -> Option<Vec<Track>> {
        if self.traced.len() >= MOST_TRACED {
            return None;
        }
        let classifier = &mut self.classifier;
        self.traced.map_groups(|group| Track::of(group, generation, longest_period, classifier))
    }
}
