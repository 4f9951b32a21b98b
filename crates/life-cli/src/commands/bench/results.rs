//! Each engine's outcome on each workload, and how they compare.

use std::fmt;

use life_core::{Edges, Rule};

use super::case::BenchCase;
use super::timing::Timing;

/// Why there is no time.
#[derive(Clone)]
pub enum NoTiming {
    Skipped(String),
    TimedOut(String),
    Failed(String),
    Wrong(String),
}

impl NoTiming {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Skipped(_) => "skipped",
            Self::TimedOut(_) => "timed-out",
            Self::Failed(_) => "failed",
            Self::Wrong(_) => "wrong",
        }
    }
}

impl fmt::Display for NoTiming {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Skipped(why) => write!(f, "skipped: {why}"),
            Self::TimedOut(what) | Self::Failed(what) | Self::Wrong(what) => f.write_str(what),
        }
    }
}

/// What holds of an engine on all workloads.
#[derive(Default)]
pub struct EngineStatus {
    pub name: String,
    pub is_external: bool,
    /// The seconds to its first reply, which is to a request for no generations.
    pub startup_seconds: Option<f64>,
    pub passed_small_soup: bool,
    pub fault: Option<NoTiming>,
    /// The end of it, after a fault.
    pub stderr: String,
}

impl EngineStatus {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// One workload, and each engine's outcome on it.
pub struct CaseResults {
    pub name: String,
    pub about: String,
    pub size: (u64, u64),
    pub rule: Rule,
    pub edges: Edges,
    pub generations: u64,
    pub is_recorded: bool,
    pub outcomes: Vec<Result<Timing, NoTiming>>,
}

impl CaseResults {
    pub fn new(case: &BenchCase, outcomes: Vec<Result<Timing, NoTiming>>) -> Self {
        let board = &case.board;
        Self {
            name: case.name.clone(),
            about: case.about.clone(),
            size: (board.bounds().width, board.bounds().height),
            rule: board.rule(),
            edges: board.edges(),
            generations: case.stops.last().copied().unwrap_or(0),
            is_recorded: case.is_recorded,
            outcomes,
        }
    }

    /// Its time for a generation, over that of the fastest. The early generations of a pattern can
    /// be the cheap ones, so only the longest runs set the standard, and a short run that would beat
    /// it has no ratio.
    pub fn ratio(&self, timing: &Timing) -> Option<f64> {
        let timings = || self.outcomes.iter().flatten();
        let longest = timings().map(|timing| timing.generations).max()?;
        let finishers = timings().filter(|timing| timing.generations == longest);
        let best = finishers.map(Timing::per_generation).fold(f64::INFINITY, f64::min);
        Some(timing.per_generation() / best).filter(|&ratio| ratio >= 1.0)
    }

    /// Cell updates a second, on a finite board.
    pub fn rate(&self, timing: &Timing) -> Option<f64> {
        let cells = self.size.0 as f64 * self.size.1 as f64;
        (self.edges != Edges::Open).then(|| cells / timing.per_generation())
    }
}

pub struct Results {
    pub cpu: String,
    pub cpus: usize,
    pub engines: Vec<EngineStatus>,
    pub cases: Vec<CaseResults>,
}

impl Results {
    /// An engine that was ever wrong loses all its times. One that declined everything has failed.
    pub fn new(mut engines: Vec<EngineStatus>, mut cases: Vec<CaseResults>) -> Self {
        for (index, status) in engines.iter_mut().enumerate() {
            let is_skipped =
                |case: &CaseResults| matches!(case.outcomes[index], Err(NoTiming::Skipped(_)));
            if let Some(wrong @ NoTiming::Wrong(_)) = &status.fault {
                cases.iter_mut().for_each(|case| case.outcomes[index] = Err(wrong.clone()));
            } else if status.is_external
                && !status.passed_small_soup
                && cases.iter().all(is_skipped)
            {
                status.fault.get_or_insert(NoTiming::Failed("declined every board".into()));
            }
        }
        Self { cpu: life_run::cpu_name(), cpus: life_run::cpu_count(), engines, cases }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::bench::timing::Sample;

    #[test]
    fn ratios_are_for_each_generation_and_to_a_whole_run() {
        let run = |generations, seconds| {
            Ok(Timing::of(&[Sample { generations, stepping: Some(seconds), ..Sample::default() }]))
        };
        let outcomes = vec![run(64, 32.0), run(64, 16.0), run(1, 2.0), run(4, 0.5)];
        let case =
            CaseResults::new(&BenchCase::small_soup(8, Rule::LIFE, Edges::Dead).unwrap(), outcomes);
        let ratios: Vec<_> =
            case.outcomes.iter().flatten().map(|timing| case.ratio(timing)).collect();
        assert_eq!(ratios, [Some(2.0), Some(1.0), Some(8.0), None]);
        assert_eq!(
            case.outcomes[1].as_ref().ok().and_then(|timing| case.rate(timing)),
            Some(256.0)
        );
    }
}
