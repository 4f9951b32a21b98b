//! From an engine's runs on one workload to its figures, and which clock to believe.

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

    /// The median, for one generation.
    pub fn per_generation(&self) -> f64 {
        self.median / self.generations as f64
    }
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    (figures[(figures.len() - 1) / 2] + figures[figures.len() / 2]) / 2.0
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
}
