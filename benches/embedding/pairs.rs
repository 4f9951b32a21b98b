//! Benchmarks that take turns with a baseline. On a shared machine, only the ratio of two times
//! that were taken side by side means much.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

const SAMPLES: usize = 21;

pub struct Pairs {
    criterion: Criterion,
    /// True under `cargo bench`, and false under `cargo test`.
    is_timing: bool,
    /// Each benchmark's name, and the medians of its time, the baseline's time and their ratio.
    results: Vec<(String, [f64; 3])>,
}

impl Pairs {
    pub fn new() -> Self {
        let criterion = Criterion::default()
            .sample_size(SAMPLES)
            .warm_up_time(Duration::from_millis(300))
            .measurement_time(Duration::from_secs(1))
            .configure_from_args();
        let is_timing = std::env::args().any(|argument| argument == "--bench");
        Self { criterion, is_timing, results: Vec::new() }
    }

    /// `amount` when timing, and `amount / divisor` when only checking.
    pub fn scaled(&self, amount: u64, divisor: u64) -> u64 {
        if self.is_timing { amount } else { amount / divisor }
    }

    /// Benchmarks `group/name`. Unless it is filtered out, `prepare` is called once to check the
    /// result. It returns the work and its baseline, each of which times a number of its own runs.
    pub fn add<Work: Timer, Baseline: Timer>(
        &mut self,
        group: &str,
        name: &str,
        prepare: impl Fn() -> (Work, Baseline),
    ) {
        let (mut prepared, mut samples) = (None, Vec::new());
        let mut benchmarks = self.criterion.benchmark_group(group);
        benchmarks.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
            let (work, baseline) = prepared.get_or_insert_with(&prepare);
            bencher.iter_custom(|runs| {
                let time = work(runs);
                let [ours, theirs] =
                    [time, baseline(runs)].map(|time| time.as_secs_f64() / runs as f64);
                samples.push([ours, theirs, ours / theirs]);
                time
            });
        });
        // The samples before the last few are from the warm-up.
        if let Some(samples) = samples.last_chunk_mut::<SAMPLES>() {
            let median = |index: usize| {
                samples.sort_by(|a, b| a[index].total_cmp(&b[index]));
                samples[SAMPLES / 2][index]
            };
            self.results.push((format!("{group}/{name}"), std::array::from_fn(median)));
        }
    }

    pub fn print_ratios(self) {
        self.criterion.final_summary();
        println!("{:56} {:>12} {:>12} {:>7}", "", "µs", "baseline, µs", "ratio");
        for (name, [ours, theirs, ratio]) in self.results {
            println!("{name:56} {:12.2} {:12.2} {ratio:7.2}", ours * 1e6, theirs * 1e6);
        }
    }
}

/// Does something this many times, and returns how long that took.
pub trait Timer: FnMut(u64) -> Duration {}

impl<F: FnMut(u64) -> Duration> Timer for F {}

/// Times whole calls of `work`, and dropping their results.
pub fn timer<T>(mut work: impl FnMut() -> T) -> impl Timer {
    move |runs| {
        let start = Instant::now();
        (0..runs).for_each(|_| drop(black_box(work())));
        start.elapsed()
    }
}

/// Times copying this many bytes from one buffer to another.
pub fn copy_timer(length: usize) -> impl Timer {
    let (from, mut to) = (vec![1_u8; length], vec![2; length]);
    timer(move || black_box(&mut to).copy_from_slice(black_box(&from)))
}
