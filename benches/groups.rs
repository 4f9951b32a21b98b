//! Criterion groups for stepping, loading and the formats, on the workloads of `life bench`:
//! `cargo bench -p life-benches --bench groups`. A filter such as `-- step/acorn` picks some.
//!
//! They run on one thread. A board that does not have the workload's digest causes a panic.

use std::cell::LazyCell;
use std::time::{Duration, Instant};

use criterion::{BatchSize, Bencher, Criterion, SamplingMode, Throughput};
use life_conformance::{Stop, Workload, extra_workloads, workloads};
use life_core::{Board, Edges, Engine, Error, Simulation, View, Window};
use life_fast::{Auto, Dense, Sparse};
use life_formats::Format;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Criterion repeats a run many times, so all groups but `large` keep to these limits.
const MAX_CELLS: u64 = 2048 * 2048;
const MAX_GENERATIONS: u64 = 1024;

fn main() {
    // `cargo test` runs each benchmark once to check its result, and needs no large board for that.
    let is_timing = std::env::args().any(|argument| argument == "--bench");
    let large = if is_timing { "long-16384" } else { "soup-2048" };
    pool(1).install(|| {
        let mut criterion = Criterion::default().sample_size(20).configure_from_args();
        for workload in &[workloads(), extra_workloads()].concat() {
            let is_short = |stop: &&Stop| stop.generations <= MAX_GENERATIONS;
            let Some(stop) = workload.stops.iter().rfind(is_short) else { continue };
            let case = Case { workload, stop };
            if case.cells() <= MAX_CELLS {
                case.step(&mut criterion);
                case.load(&mut criterion);
            }
            if ["soup-2048", "open-soup"].contains(&workload.name.as_str()) {
                case.formats(&mut criterion);
            }
            if workload.name == large {
                case.large(&mut criterion);
            }
        }
        criterion.final_summary();
    });
}

/// A workload, and the stop to run it to.
struct Case<'a> {
    workload: &'a Workload,
    stop: &'a Stop,
}

impl Case<'_> {
    fn step(&self, criterion: &mut Criterion) {
        let mut group = criterion.benchmark_group(format!("step/{}", self.workload.name));
        if self.workload.board.edges() != Edges::Open {
            group.throughput(Throughput::Elements(self.cells() * self.stop.generations));
        }
        for engine in life_fast::engines().into_iter().map(|info| info.engine) {
            if let Err(Error::Unsupported(_)) = engine.load(self.workload.board.clone()) {
                continue;
            }
            group.bench_function(engine.name(), |bencher| {
                iter_timed(bencher, || self.advance_and_check(&mut *self.loaded(&*engine)));
            });
        }
    }

    /// Loads cells that are already in memory, so that generating a soup is not timed.
    fn load(&self, criterion: &mut Criterion) {
        let mut group = criterion.benchmark_group(format!("load/{}", self.workload.name));
        group.throughput(Throughput::Elements(self.cells()));
        let board = &self.workload.board;
        let cells =
            LazyCell::new(|| Board::from(board.to_grid().unwrap()).with_edges(board.edges()));
        for engine in [&Dense::new() as &dyn Engine, &Sparse::new(), &Auto::new()] {
            let load = || engine.load(cells.clone()).unwrap();
            let checked = LazyCell::new(|| self.advance_and_check(&mut *load()));
            group.bench_function(engine.name(), |bencher| {
                LazyCell::force(&checked);
                bencher.iter_with_large_drop(load);
            });
        }
    }

    /// Writes and reads the final board.
    fn formats(&self, criterion: &mut Criterion) {
        let mut group = criterion.benchmark_group(format!("formats/{}", self.workload.name));
        let sim = LazyCell::new(|| self.finished(&Auto::new()));
        let write = |format| {
            let mut file = Vec::new();
            life_formats::write(&mut file, &*sim, format).unwrap();
            file
        };
        let read = |file: &[u8]| life_formats::read(file).unwrap().board;
        for &format in Format::ALL {
            let file = LazyCell::new(|| {
                let file = write(format);
                // Not every format keeps a finite board's size, so compare only the live cells.
                let again = read(&file).with_edges(Edges::Open);
                let saved = sim.snapshot().unwrap().with_edges(Edges::Open);
                assert_eq!(digest(&again), digest(&saved), "{format}");
                file
            });
            group.bench_function(format!("write/{format}"), |bencher| {
                LazyCell::force(&file);
                bencher.iter(|| write(format));
            });
            group.bench_function(format!("read/{format}"), |bencher| {
                let file = &*file;
                bencher.iter(|| read(file));
            });
        }
    }

    /// What limits `dense` on many cores, and the cost of getting cells in and out of it.
    fn large(&self, criterion: &mut Criterion) {
        let mut group = criterion.benchmark_group(format!("large/{}", self.workload.name));
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        group.throughput(Throughput::Elements(self.cells() * self.stop.generations));
        let load = || self.loaded(&Dense::new());
        // Loading cuts the board into tiles for the pool that it runs on. Stepping those tiles on
        // one thread shows what their extra borders cost.
        for threads in [1, 2, 16, 64] {
            group.bench_function(format!("cut-for-{threads}"), |bencher| {
                iter_timed(bencher, || self.advance_and_check(&mut *pool(threads).install(load)));
            });
        }
        group.bench_function("two-runs-at-once", |bencher| {
            let run = |mut sim: Box<dyn Simulation>| {
                pool(1).install(|| self.advance_and_check(&mut *sim))
            };
            iter_timed(bencher, || {
                let (first, second) = (load(), load());
                let (first, second) = std::thread::scope(|scope| {
                    let other = scope.spawn(|| run(first));
                    (run(second), other.join().unwrap())
                });
                // The time at which one run would have the sum of their rates.
                first.mul_f64(second.div_duration_f64(first + second))
            });
        });

        group.throughput(Throughput::Elements(self.cells()));
        let bounds = self.workload.board.bounds();
        let sim = LazyCell::new(|| {
            let sim = self.finished(&Dense::new());
            let (board, window) =
                (sim.snapshot().unwrap(), View::from(&sim).window(bounds).unwrap());
            assert_eq!(digest(&board), self.stop.digest);
            assert!(window == View::from(&board).window(bounds).unwrap());
            assert_eq!(sim.population(), window.runs().map(|run| run.length).sum::<u64>());
            sim
        });
        group.bench_function("make-and-load", |bencher| {
            LazyCell::force(&sim);
            bencher.iter_batched(|| (), |()| load(), BatchSize::PerIteration);
        });
        group.bench_function("population", |bencher| {
            let sim = &*sim;
            bencher.iter(|| sim.population());
        });
        group.bench_function("read-window", |bencher| {
            let (sim, blank) = (&*sim, || Window::new(bounds).unwrap());
            let read = |window: &mut Window| sim.read_window(window);
            bencher.iter_batched_ref(blank, read, BatchSize::PerIteration);
        });
    }

    fn cells(&self) -> u64 {
        self.workload.board.bounds().width * self.workload.board.bounds().height
    }

    fn loaded(&self, engine: &dyn Engine) -> Box<dyn Simulation> {
        engine.load(self.workload.board.clone()).unwrap()
    }

    fn finished(&self, engine: &dyn Engine) -> Box<dyn Simulation> {
        let mut sim = self.loaded(engine);
        self.advance_and_check(&mut *sim);
        sim
    }

    /// Returns the time of the stepping alone.
    fn advance_and_check(&self, sim: &mut dyn Simulation) -> Duration {
        let start = Instant::now();
        sim.advance(self.stop.generations).unwrap();
        let time = start.elapsed();
        let (engine, workload) = (sim.engine_name(), &self.workload.name);
        assert_eq!(digest(&*sim), self.stop.digest, "{engine} on {workload}");
        time
    }
}

/// Benchmarks a function that returns the time of the part that counts.
fn iter_timed(bencher: &mut Bencher, run: impl Fn() -> Duration) {
    bencher.iter_custom(|iterations| (0..iterations).map(|_| run()).sum());
}

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

fn digest<'a>(board: impl Into<View<'a>>) -> String {
    life_formats::digest(board).unwrap()
}
