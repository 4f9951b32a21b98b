//! Saying what one pattern is.

use std::sync::Arc;
use std::time::{Duration, Instant};

use life_core::{Board, MemoryBudget, Result, StopFlag, View};
use num_integer::lcm;

use crate::cell::Cell;
use crate::growth::GrowthCheck;
use crate::identity::Identity;
use crate::lifespan::lifespan;
use crate::object::Object;
use crate::pattern::pattern_of;
use crate::phases::{MOST_CELLS, Phases};
use crate::settle::{Limits, Outcome, Settler};
use crate::track::{Track, cells_at, population_at};

/// The work after which a pattern is also checked for growth. Most methuselahs need less.
const FIRST_WORK: u64 = 1 << 20;
/// The time for the check for growth, once nothing else can succeed.
const LAST_GROWTH_TIME: Duration = Duration::from_secs(2);
const LONGEST_PERIOD: u64 = 1 << 16;
/// The work of a few seconds, after which a pattern with no cap is unknown.
const MOST_WORK: u64 = 1 << 26;

/// The limits of [`identify_with`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct IdentifyOptions {
    /// The longest lifespan to wait for. With `None`, the limit is some seconds' worth of work.
    pub cap: Option<u64>,
    /// The memory for stepping the pattern. That never gets more than 2 GiB.
    pub memory: MemoryBudget,
    /// Once this is set, the call soon fails with [`Stopped`](life_core::Error::Stopped).
    pub stop_flag: StopFlag,
}

impl IdentifyOptions {
    /// These options with a cap.
    #[must_use]
    pub fn with_cap(self, generations: u64) -> Self {
        Self { cap: Some(generations), ..self }
    }

    /// These options with another memory budget.
    #[must_use]
    pub fn with_memory(self, memory: MemoryBudget) -> Self {
        Self { memory, ..self }
    }

    /// These options with a flag that stops the call.
    #[must_use]
    pub fn with_stop_flag(self, stop_flag: StopFlag) -> Self {
        Self { stop_flag, ..self }
    }
}

/// Says what a [`Board`] or a [`Simulation`](life_core::Simulation) is, or what becomes of it.
///
/// Its live cells are run on the open plane, also if it has dead edges. Generations are counted
/// from the present one.
///
/// # Errors
/// If the rule has B0, the board's sides are joined, or it has over 2²² live cells or is over 2⁴⁰
/// cells across.
pub fn identify<'a>(board: impl Into<View<'a>>) -> Result<Identity> {
    identify_with(board, &IdentifyOptions::default())
}

/// [`identify`] with options.
pub fn identify_with<'a>(
    board: impl Into<View<'a>>,
    options: &IdentifyOptions,
) -> Result<Identity> {
    let board = board.into();
    let memory = MemoryBudget::bytes(options.memory.limit().min(2 << 30)).divided_by(2);
    let mut settler = Settler::new(board.rule(), memory)?;
    settler.stop_flag = options.stop_flag.clone();
    let (cells, origin) = pattern_of(board)?;
    settler.start(&cells)?;

    // Ships need some time to get clear before the ash can be recognised.
    let generation = options.cap.map_or(u64::MAX, |cap| cap.saturating_add(1024.max(cap / 4)));
    let (mut limits, mut growth) =
        (Limits { generation, work: FIRST_WORK, period: LONGEST_PERIOD }, None);
    loop {
        let since = Instant::now();
        let outcome = settler.run(limits);
        options.stop_flag.check()?;
        let is_over = match outcome {
            Outcome::Ash(ash) => return describe(&mut settler, &cells, origin, &ash, options.cap),
            Outcome::OutOfWork => options.cap.is_none() && limits.work >= MOST_WORK,
            Outcome::Unsettled => true,
        };
        let growth = match &mut growth {
            Some(growth) => growth,
            None => {
                let first = Board::from_cells(cells.iter().map(|cell| (cell.x, cell.y)))?;
                growth.insert(GrowthCheck::new(first.with_rule(board.rule()), memory))
            }
        };
        let time = if is_over { LAST_GROWTH_TIME } else { since.elapsed() / 2 };
        let grows = growth.run(time, &options.stop_flag);
        options.stop_flag.check()?;
        if grows {
            return Ok(Identity::Grows);
        } else if is_over {
            let generations = settler.generation.min(options.cap.unwrap_or(u64::MAX));
            return Ok(Identity::Unknown { generations });
        }
        limits.work = limits.work.saturating_mul(2);
    }
}

/// The identity of the pattern `first`, which is really at `origin` and has left this `ash`.
fn describe(
    settler: &mut Settler,
    first: &[Cell],
    origin: Cell,
    ash: &[Track],
    cap: Option<u64>,
) -> Result<Identity> {
    let lifespan = lifespan(settler, first, ash)?;
    if let Some(generations) = cap.filter(|&cap| lifespan > cap) {
        return Ok(Identity::Unknown { generations });
    }
    let classifier = &settler.classifier;
    let parts = ash.iter().map(|track| Object::parts_of(track, lifespan, origin, classifier));
    let parts = parts.collect::<Option<Vec<_>>>().map(|parts| parts.concat());
    Ok(match (lifespan == 0).then(|| as_one_object(ash)).flatten() {
        Some(phases) => {
            let orientations = Arc::clone(&classifier.orientations);
            let object = Object { shape: classifier.shape(phases), orientations, origin, age: 0 };
            Identity::Periodic { object, parts }
        }
        None => {
            Identity::Settles { lifespan, final_population: population_at(ash, lifespan), parts }
        }
    })
}

/// The phases of all the tracks together, if they have one velocity and their period is not too long.
fn as_one_object(tracks: &[Track]) -> Option<Phases> {
    let (mut period, mut displacement) = (1_u64, Cell::ZERO);
    let longest = MOST_CELLS / population_at(tracks, 0).max(1);
    for phases in tracks.iter().map(|track| &track.cluster.phases) {
        period = lcm(period, phases.period());
        if period > longest || !phases.has_velocity_of(&tracks[0].cluster.phases) {
            return None;
        }
        displacement = phases.displacement * (period / phases.period()) as i64;
    }
    Some(Phases::new((0..period).map(|at| cells_at(tracks, at)).collect(), displacement))
}
