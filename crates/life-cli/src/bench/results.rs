//! From runs to figures: medians, spreads and ratios.

use std::fmt;

use life_core::{Edges, Rule};

use super::course::Course;

/// One checked run. Times are in seconds.
#[derive(Clone, Default)]
pub struct Sample {
    pub generations: u64,
    /// From the request to the reply.
    pub elapsed: f64,
    /// By the engine's own clock.
    pub stepping: Option<f64>,
    /// For an outside program, the `elapsed` of a request for no generations.
    pub transfer: Option<f64>,
    /// All that the run took, with making its input and checking its answer.
    pub cost: f64,
    pub peak_bytes: Option<u64>,
    pub threads: Option<u64>,
    pub backend: Option<String>,
}

impl Sample {
    /// The stepping time as we can measure it. Noise can make it negative.
    pub fn difference(&self) -> Option<f64> {
        self.transfer.map(|transfer| self.elapsed - transfer)
    }

    /// Whether most of the request plainly went on stepping that its own time leaves out, as with
    /// a GPU that is not waited for.
    fn is_understated(&self) -> bool {
        const PLAIN_SECONDS: f64 = 0.02;
        self.stepping.zip(self.difference()).is_some_and(|(own, measured)| {
            measured > PLAIN_SECONDS.max(4.0 * own).max(self.elapsed / 2.0)
        })
    }
}

/// Why there is no time.
#[derive(Clone)]
pub enum Miss {
    Skipped(String),
    TimedOut(String),
    Failed(String),
    Wrong(String),
}

impl Miss {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Skipped(_) => "skipped",
            Self::TimedOut(_) => "timed-out",
            Self::Failed(_) => "failed",
            Self::Wrong(_) => "wrong",
        }
    }
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Skipped(why) => write!(f, "skipped: {why}"),
            Self::TimedOut(what) | Self::Failed(what) | Self::Wrong(what) => f.write_str(what),
        }
    }
}

/// Where a stepping time comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// The engine tells it.
    Own,
    /// The request, less one for no generations.
    Difference,
    /// The same, since the engine tells a time that is far too short.
    Overruled,
    /// The whole request, since the stepping cannot be told from the rest.
    Whole,
}

/// An engine's figures on a workload. Times are of stepping, in seconds.
pub struct Timing {
    pub generations: u64,
    pub clock: Clock,
    /// In the order of the runs.
    pub times: Vec<f64>,
    pub median: f64,
    pub least: f64,
    pub most: f64,
    /// The rest of a request: transfer, loading and, for `bgolly`, starting.
    pub overhead: Option<f64>,
    pub peak_bytes: Option<u64>,
    pub threads: Option<u64>,
    pub backend: Option<String>,
}

impl Timing {
    /// There is at least one sample.
    pub fn of(samples: &[Sample]) -> Self {
        /// A difference below this share of the request is within its noise.
        const TELLING_SHARE: f64 = 0.2;
        let is_telling = |run: &Sample| run.difference() > Some(TELLING_SHARE * run.elapsed);
        let clock = if samples.iter().all(Sample::is_understated) {
            Clock::Overruled
        } else if samples.iter().all(|run| run.stepping.is_some()) {
            Clock::Own
        } else if samples.iter().all(is_telling) {
            Clock::Difference
        } else {
            Clock::Whole
        };
        let time = |run: &Sample| {
            let told = match clock {
                Clock::Own => run.stepping,
                Clock::Difference | Clock::Overruled => run.difference(),
                Clock::Whole => None,
            };
            told.unwrap_or(run.elapsed)
        };
        let times: Vec<_> = samples.iter().map(time).collect();
        let rests = samples.iter().map(|run| run.elapsed - time(run));
        let last = &samples[samples.len() - 1];
        Self {
            generations: last.generations,
            clock,
            median: median(times.clone()),
            least: times.iter().copied().fold(f64::INFINITY, f64::min),
            most: times.iter().copied().fold(0.0, f64::max),
            times,
            overhead: (clock != Clock::Whole).then(|| median(rests.collect())),
            peak_bytes: samples.iter().filter_map(|run| run.peak_bytes).max(),
            threads: samples.iter().filter_map(|run| run.threads).max(),
            backend: last.backend.clone(),
        }
    }

    fn per_generation(&self) -> f64 {
        self.median / self.generations as f64
    }
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    (figures[(figures.len() - 1) / 2] + figures[figures.len() / 2]) / 2.0
}

/// What holds of an engine on all workloads.
#[derive(Default)]
pub struct Entry {
    pub name: String,
    pub is_outside: bool,
    /// The seconds to its first reply, which is to a request for no generations.
    pub start_up: Option<f64>,
    pub has_taken_a_soup: bool,
    pub fault: Option<Miss>,
    /// The end of it, after a fault.
    pub stderr: String,
}

impl Entry {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// One workload, and each engine's outcome on it.
pub struct Heat {
    pub name: String,
    pub about: String,
    pub size: (u64, u64),
    pub rule: Rule,
    pub edges: Edges,
    pub generations: u64,
    pub is_recorded: bool,
    pub outcomes: Vec<Result<Timing, Miss>>,
}

impl Heat {
    pub fn new(course: &Course, outcomes: Vec<Result<Timing, Miss>>) -> Self {
        let board = &course.board;
        Self {
            name: course.name.clone(),
            about: course.about.clone(),
            size: (board.bounds().width, board.bounds().height),
            rule: board.rule(),
            edges: board.edges(),
            generations: course.stops.last().copied().unwrap_or(0),
            is_recorded: course.is_recorded,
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
    pub entries: Vec<Entry>,
    pub heats: Vec<Heat>,
}

impl Results {
    /// An engine that was ever wrong loses all its times. One that declined everything has failed.
    pub fn new(mut entries: Vec<Entry>, mut heats: Vec<Heat>) -> Self {
        for (index, entry) in entries.iter_mut().enumerate() {
            let is_skipped = |heat: &Heat| matches!(heat.outcomes[index], Err(Miss::Skipped(_)));
            if let Some(wrong @ Miss::Wrong(_)) = &entry.fault {
                heats.iter_mut().for_each(|heat| heat.outcomes[index] = Err(wrong.clone()));
            } else if entry.is_outside && !entry.has_taken_a_soup && heats.iter().all(is_skipped) {
                entry.fault.get_or_insert(Miss::Failed("declined every board".into()));
            }
        }
        Self { cpu: life_run::cpu_name(), cpus: life_run::cpu_count(), entries, heats }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(runs: &[(f64, Option<f64>, Option<f64>)]) -> Timing {
        let sample = |&(elapsed, stepping, transfer)| Sample {
            generations: 4,
            elapsed,
            stepping,
            transfer,
            ..Sample::default()
        };
        Timing::of(&runs.iter().map(sample).collect::<Vec<_>>())
    }

    #[test]
    fn stepping_is_told_apart_where_it_can_be() {
        let figures = |timing: Timing| {
            (timing.clock, timing.least, timing.median, timing.most, timing.overhead)
        };
        let own = timing(&[(9.0, Some(8.0), None), (3.0, Some(1.0), None), (5.0, Some(2.0), None)]);
        assert_eq!(figures(own), (Clock::Own, 1.0, 2.0, 8.0, Some(2.0)));
        let difference = timing(&[(5.0, None, Some(1.0)), (4.0, None, Some(2.0))]);
        assert_eq!(figures(difference), (Clock::Difference, 2.0, 3.0, 4.0, Some(1.5)));
        let boast = timing(&[(5.0, Some(0.001), Some(1.0)), (4.0, Some(0.001), Some(1.0))]);
        assert_eq!(figures(boast), (Clock::Overruled, 3.0, 3.5, 4.0, Some(1.0)));
        assert_eq!(timing(&[(5.0, Some(0.001), Some(4.0))]).clock, Clock::Own);
        let lost_in_noise = timing(&[(5.0, None, Some(1.0)), (4.0, None, Some(4.5))]);
        assert_eq!(figures(lost_in_noise), (Clock::Whole, 4.0, 4.5, 5.0, None));
    }

    #[test]
    fn ratios_are_for_each_generation_and_to_a_whole_run() {
        let run = |generations, seconds| {
            Ok(Timing { generations, ..timing(&[(99.0, Some(seconds), None)]) })
        };
        let outcomes = vec![run(64, 32.0), run(64, 16.0), run(1, 2.0), run(4, 0.5)];
        let heat = Heat::new(&Course::small_soup(8, Rule::LIFE, Edges::Dead).unwrap(), outcomes);
        let ratios: Vec<_> =
            heat.outcomes.iter().flatten().map(|timing| heat.ratio(timing)).collect();
        assert_eq!(ratios, [Some(2.0), Some(1.0), Some(8.0), None]);
        assert_eq!(
            heat.outcomes[1].as_ref().ok().and_then(|timing| heat.rate(timing)),
            Some(256.0)
        );
    }
}
