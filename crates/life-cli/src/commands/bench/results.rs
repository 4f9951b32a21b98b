use life_core::Rect;
use serde::Serialize;

use super::case::BenchCase;
use super::timing::Timing;

/// Why an engine has no timing on a workload.
#[derive(Clone, Debug, thiserror::Error)]
pub enum NoTiming {
    #[error("skipped: {0}")]
    Skipped(String),
    #[error("{0}")]
    TimedOut(String),
    #[error("{0}")]
    Failed(String),
    #[error("{0}")]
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

/// What is known of an engine, apart from its timings.
#[derive(Default)]
pub struct EngineStatus {
    pub name: String,
    pub is_external: bool,
    pub is_golly: bool,
    /// The time to the engine's first reply, which answers a request for 0 generations.
    pub startup_seconds: Option<f64>,
    pub passed_small_soup: bool,
    /// The failure or wrong answer that excluded the engine from further runs.
    pub fault: Option<NoTiming>,
    /// The last lines of its stderr, to show after a fault.
    pub stderr_tail: String,
}

/// One workload, and each engine's outcome on it. It serializes as an entry of `workloads`.
#[derive(Serialize)]
pub struct CaseResults {
    pub name: String,
    pub width: u64,
    pub height: u64,
    pub rule: String,
    pub edges: String,
    pub generations: u64,
    pub recorded: bool,
    #[serde(skip)]
    pub about: String,
    #[serde(skip)]
    pub is_finite: bool,
    /// In the order of [`Results::engines`].
    #[serde(skip)]
    pub outcomes: Vec<Result<Timing, NoTiming>>,
}

impl CaseResults {
    pub fn new(case: &BenchCase, outcomes: Vec<Result<Timing, NoTiming>>) -> Self {
        let (board, Rect { width, height, .. }) = (&case.board, case.board.bounds());
        Self {
            name: case.name.clone(),
            width,
            height,
            rule: board.rule().to_string(),
            edges: board.edges().to_string(),
            generations: case.stops.last().copied().unwrap_or(0),
            recorded: case.is_recorded,
            about: case.about.clone(),
            is_finite: board.edges().is_finite(),
            outcomes,
        }
    }

    /// This timing's time per generation, divided by that of the fastest engine. A pattern's early
    /// generations can be the cheap ones, so the fastest is chosen among the longest runs only, and
    /// a shorter run that would beat it has no ratio.
    pub fn ratio(&self, timing: &Timing) -> Option<f64> {
        let timings = || self.outcomes.iter().flatten();
        let longest = timings().map(|timing| timing.generations).max()?;
        let longest_runs = timings().filter(|timing| timing.generations == longest);
        let best = longest_runs.map(Timing::per_generation).fold(f64::INFINITY, f64::min);
        Some(timing.per_generation() / best).filter(|&ratio| ratio >= 1.0)
    }

    /// Cell updates a second, on a finite board.
    pub fn rate(&self, timing: &Timing) -> Option<f64> {
        self.is_finite.then(|| self.width as f64 * self.height as f64 / timing.per_generation())
    }
}

pub struct Results {
    pub cpu: String,
    pub cpus: usize,
    pub engines: Vec<EngineStatus>,
    pub cases: Vec<CaseResults>,
}

impl Results {
    /// An engine that was ever wrong loses all its timings. One that declined every board fails.
    pub fn new(mut engines: Vec<EngineStatus>, mut cases: Vec<CaseResults>) -> Self {
        for (index, status) in engines.iter_mut().enumerate() {
            let declined_all = !status.passed_small_soup
                && cases
                    .iter()
                    .all(|case| matches!(case.outcomes[index], Err(NoTiming::Skipped(_))));
            if let Some(wrong @ NoTiming::Wrong(_)) = &status.fault {
                cases.iter_mut().for_each(|case| case.outcomes[index] = Err(wrong.clone()));
            } else if status.is_external && declined_all {
                status.fault.get_or_insert(NoTiming::Failed("declined every board".into()));
            }
        }
        Self { cpu: life_run::cpu_name(), cpus: life_run::cpu_count(), engines, cases }
    }
}

#[cfg(test)]
mod tests {
    use life_core::Board;

    use super::*;
    use crate::commands::bench::timing::Sample;

    #[test]
    fn ratios_are_per_generation_and_relative_to_the_longest_runs() {
        let run = |generations, seconds| {
            Ok(Timing::of(&[Sample { generations, stepping: Some(seconds), ..Sample::default() }]))
        };
        let outcomes = vec![run(64, 32.0), run(64, 16.0), run(1, 2.0), run(4, 0.5)];
        let soup = BenchCase::users_board("soup", Board::soup(8, 8, 0.4, 1).unwrap(), 1).unwrap();
        let case = CaseResults::new(&soup, outcomes);
        let ratios: Vec<_> =
            case.outcomes.iter().flatten().map(|timing| case.ratio(timing)).collect();
        assert_eq!(ratios, [Some(2.0), Some(1.0), Some(8.0), None]);
        assert_eq!(case.rate(case.outcomes[1].as_ref().unwrap()), Some(256.0));
    }
}
