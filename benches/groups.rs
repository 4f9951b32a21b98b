//! Criterion groups for stepping, loading and the formats, on one thread and on the workloads of
//! `life bench`: `cargo bench -p life-benches --bench groups`. A filter such as `-- step/acorn`
//! picks some. What does not end on the workload's digest gets no time.

use std::cell::LazyCell;

use criterion::{BatchSize, Criterion, Throughput};
use life_conformance::{Stop, Workload, workloads};
use life_core::{Board, Edges, Engine, Simulation, View};
use life_fast::{Auto, Backend, Dense, Sparse};
use life_formats::Format;

/// Criterion repeats a run many times, so each is kept short.
const MOST_CELLS: u64 = 2048 * 2048;
const MOST_GENERATIONS: u64 = 1024;

fn main() {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    one_thread.install(|| {
        let mut criterion = Criterion::default().sample_size(20).configure_from_args();
        for workload in workloads().iter().filter(|workload| cells(workload) <= MOST_CELLS) {
            let is_short = |stop: &&Stop| stop.generations <= MOST_GENERATIONS;
            let work = Work { workload, stop: workload.stops.iter().rfind(is_short).unwrap() };
            work.step(&mut criterion);
            work.load(&mut criterion);
            if ["soup-2048", "open-soup"].contains(&workload.name.as_str()) {
                work.formats(&mut criterion);
            }
        }
        criterion.final_summary();
    });
}

fn cells(workload: &Workload) -> u64 {
    workload.board.bounds().width * workload.board.bounds().height
}

fn engines() -> Vec<Box<dyn Engine>> {
    let on = |backend| -> [Box<dyn Engine>; 2] {
        [
            Box::new(Dense::new().with_backend(backend)),
            Box::new(Sparse::new().with_backend(backend)),
        ]
    };
    Backend::available().flat_map(on).chain([Box::new(Auto::new()) as _]).collect()
}

struct Work<'a> {
    workload: &'a Workload,
    stop: &'a Stop,
}

impl Work<'_> {
    fn step(&self, criterion: &mut Criterion) {
        let mut group = criterion.benchmark_group(format!("step/{}", self.workload.name));
        if self.workload.board.edges() != Edges::Open {
            group.throughput(Throughput::Elements(cells(self.workload) * self.stop.generations));
        }
        for engine in engines() {
            let checked = LazyCell::new(|| self.checked_run(&*engine, self.workload.board.clone()));
            group.bench_function(engine.name(), |bencher| {
                LazyCell::force(&checked);
                bencher.iter_batched_ref(
                    || engine.load(self.workload.board.clone()).unwrap(),
                    |sim| sim.advance(self.stop.generations).unwrap(),
                    BatchSize::PerIteration,
                );
            });
        }
    }

    /// From cells in memory, so that the making of a soup is no part of it.
    fn load(&self, criterion: &mut Criterion) {
        let mut group = criterion.benchmark_group(format!("load/{}", self.workload.name));
        group.throughput(Throughput::Elements(cells(self.workload)));
        let board = &self.workload.board;
        let made =
            LazyCell::new(|| Board::from(board.to_grid().unwrap()).with_edges(board.edges()));
        for engine in [&Dense::new() as &dyn Engine, &Sparse::new(), &Auto::new()] {
            let checked = LazyCell::new(|| self.checked_run(engine, made.clone()));
            group.bench_function(engine.name(), |bencher| {
                LazyCell::force(&checked);
                bencher.iter_with_large_drop(|| engine.load(made.clone()).unwrap());
            });
        }
    }

    /// On the board at the end of the run.
    fn formats(&self, criterion: &mut Criterion) {
        let mut group = criterion.benchmark_group(format!("formats/{}", self.workload.name));
        let sim = LazyCell::new(|| self.checked_run(&Auto::new(), self.workload.board.clone()));
        let write = |format| {
            let mut file = Vec::new();
            life_formats::write(&mut file, &*sim, format).unwrap();
            file
        };
        let read = |file: &[u8]| life_formats::read(file).unwrap().board;
        for &format in Format::ALL {
            let file = LazyCell::new(|| {
                let file = write(format);
                // Not every format keeps the edges, and with them the dead border.
                let again = read(&file).with_edges(Edges::Open);
                let saved = sim.snapshot().unwrap().with_edges(Edges::Open);
                assert_eq!(digest(&again), digest(&saved), "{format} gets no time");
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

    fn checked_run(&self, engine: &dyn Engine, board: Board) -> Box<dyn Simulation> {
        let mut sim = engine.load(board).unwrap();
        sim.advance(self.stop.generations).unwrap();
        let (engine, workload) = (engine.name(), &self.workload.name);
        assert_eq!(digest(&sim), self.stop.digest, "{engine} gets no time on {workload}");
        sim
    }
}

fn digest<'a>(board: impl Into<View<'a>>) -> String {
    life_formats::digest(board).unwrap()
}
