//! The rows of the table, and one checked run of each.

use std::sync::Barrier;
use std::time::Instant;

use life_core::{Engine, Simulation, Window};
use life_fast::{Backend, Dense};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::digest;
use crate::workloads::{SHAPES, SQUARE_512, SQUARE_4096, SQUARE_16384, Workload};

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    /// Steps on this many threads.
    Threads(usize),
    /// Steps on one thread with a narrower back end.
    Pinned(Backend),
    /// Steps two boards at once, on a thread each, and adds their rates.
    TwoRuns,
    /// Cuts the board up for this many threads, and steps it on one. What that loses is what the
    /// extra borders cost.
    CutFor(usize),
    /// Makes the soup and changes its layout, on one thread.
    Load,
    Population,
    /// Reads the whole board into a window, on one thread.
    Read,
}

#[derive(Clone, Copy)]
pub struct Row {
    pub workload: Workload,
    pub way: Way,
    /// The earlier row that this one is compared with.
    pub baseline: usize,
}

pub fn all() -> Vec<Row> {
    let mut rows = Vec::new();
    let mut add = |workload, way, baseline| {
        rows.push(Row { workload, way, baseline });
        rows.len() - 1
    };
    let [square_4096, square_512, _, square_16384, ..] =
        SHAPES.map(|shape| add(shape, Way::Threads(1), 0));
    for backend in Backend::available().skip(1) {
        add(SQUARE_4096, Way::Pinned(backend), square_4096);
    }
    add(SQUARE_512, Way::Threads(2), square_512);
    add(SQUARE_4096, Way::Threads(2), square_4096);
    let two_runs = add(SQUARE_16384, Way::TwoRuns, square_16384);
    add(SQUARE_16384, Way::Threads(2), two_runs);
    let cpus = std::thread::available_parallelism().map_or(1, usize::from);
    let all_cpus = (cpus > 2).then_some(Way::Threads(cpus));
    let cuts = [2, 16, 64].map(Way::CutFor);
    for way in all_cpus.into_iter().chain(cuts).chain([Way::Load, Way::Population, Way::Read]) {
        add(SQUARE_16384, way, square_16384);
    }
    rows
}

impl Row {
    pub fn name(&self) -> String {
        let way = match self.way {
            Way::Threads(1) => return self.workload.name(),
            Way::Threads(threads) => format!("{threads} threads"),
            Way::Pinned(backend) => format!("dense:{}", backend.name()),
            Way::TwoRuns => "two runs at once".into(),
            Way::CutFor(threads) => format!("cut for {threads} threads"),
            Way::Load => "making and loading".into(),
            Way::Population => "population".into(),
            Way::Read => "reading out".into(),
        };
        format!("{}, {way}", self.workload.name())
    }

    /// Cells a second in one run. Panics unless the board ends on the `expected` digest.
    pub fn run(&self, expected: &str) -> f64 {
        if self.way != Way::TwoRuns {
            return self.run_when_ready(expected, &Barrier::new(1));
        }
        let ready = Barrier::new(2);
        std::thread::scope(|scope| {
            let other = scope.spawn(|| self.run_when_ready(expected, &ready));
            self.run_when_ready(expected, &ready) + other.join().unwrap()
        })
    }

    fn run_when_ready(&self, expected: &str, ready: &Barrier) -> f64 {
        let Self { workload, way, .. } = *self;
        let engine = if let Way::Pinned(backend) = way {
            Dense::new().with_backend(backend)
        } else {
            Dense::new()
        };
        let stepping = pool(if let Way::Threads(threads) = way { threads } else { 1 });
        let loading = if let Way::CutFor(threads) = way { &pool(threads) } else { &stepping };

        let (mut sim, load_time) =
            loading.install(|| timed(|| engine.load(workload.board()).unwrap()));
        ready.wait();
        stepping.install(|| {
            let ((), step_time) = timed(|| sim.advance(workload.generations).unwrap());
            let found = life_formats::digest(&*sim).unwrap();
            assert!(
                found == expected,
                "{} ends on the wrong board, so it gets no time",
                self.name()
            );
            workload.cells()
                / match way {
                    Way::Load => load_time,
                    Way::Population => time_reading(&*sim, expected).0,
                    Way::Read => time_reading(&*sim, expected).1,
                    _ => step_time / workload.generations as f64,
                }
        })
    }
}

/// The seconds that it takes to count a board, and to read it.
fn time_reading(sim: &dyn Simulation, expected: &str) -> (f64, f64) {
    let bounds = sim.bounds();
    let (population, count_time) = timed(|| sim.population());
    let mut window = Window::new(bounds).unwrap();
    let ((), read_time) = timed(|| sim.read_window(&mut window));

    let mut hasher = digest::Hasher::new(bounds.width, bounds.height);
    bounds.rows().for_each(|y| hasher.add_row(window.row(y)));
    assert!(hasher.finish() == expected, "the window is wrong, so it gets no time");
    let ones = bounds.rows().flat_map(|y| window.row(y)).map(|word| u64::from(word.count_ones()));
    assert!(population == ones.sum::<u64>(), "the population is wrong, so it gets no time");
    (count_time, read_time)
}

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}
