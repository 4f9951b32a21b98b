//! Cell updates a second for each engine on one thread. Run with
//! `cargo bench -p life-benches --bench engines`.

use criterion::{BenchmarkId, Criterion, Throughput};
use life_core::{Board, Edges, Engine, Grid, Reference, Rule};
use life_fast::{Backend, Dense};

struct Workload {
    name: &'static str,
    size: (u64, u64),
    edges: Edges,
    rule: &'static str,
}

const WORKLOADS: [Workload; 4] = [
    Workload { name: "256x256", size: (256, 256), edges: Edges::Dead, rule: "B3/S23" },
    Workload { name: "4096x4096", size: (4096, 4096), edges: Edges::Dead, rule: "B3/S23" },
    Workload { name: "odd torus", size: (6007, 2999), edges: Edges::Wrap, rule: "B3/S23" },
    Workload { name: "other rule", size: (4096, 4096), edges: Edges::Dead, rule: "B3578/S24678" },
];

/// The generations in one timed call.
const GENERATIONS: u64 = 64;

/// The reference is timed only on boards of up to this many cells.
const REFERENCE_CELLS: u64 = 1 << 16;

impl Workload {
    fn board(&self) -> Board {
        let rule: Rule = self.rule.parse().unwrap();
        let soup = Board::soup(self.size.0, self.size.1, 0.5, 0).unwrap();
        soup.with_edges(self.edges).with_rule(rule)
    }
}

fn after_two_generations(engine: &dyn Engine, board: Board) -> Grid {
    let mut sim = engine.load(board).unwrap();
    sim.advance(2).unwrap();
    sim.snapshot().unwrap().to_grid().unwrap()
}

fn bench(criterion: &mut Criterion, workload: &Workload) {
    let cells = workload.size.0 * workload.size.1;
    let mut engines: Vec<Box<dyn Engine>> = Vec::new();
    for backend in Backend::available() {
        engines.push(Box::new(Dense::new().with_backend(backend)));
    }
    if cells <= REFERENCE_CELLS {
        engines.push(Box::new(Reference::new()));
    }

    let expected = after_two_generations(&Reference::new(), workload.board());
    let mut group = criterion.benchmark_group(workload.name);
    group.throughput(Throughput::Elements(cells * GENERATIONS)).sample_size(20);
    for engine in engines {
        let is_right = after_two_generations(&*engine, workload.board()) == expected;
        assert!(is_right, "{} is wrong on {}, so it gets no time", engine.name(), workload.name);

        // These engines do the same work whatever is alive, so one board can be stepped on and on.
        let mut sim = engine.load(workload.board()).unwrap();
        group.bench_function(BenchmarkId::from_parameter(engine.name()), |bencher| {
            bencher.iter(|| sim.advance(GENERATIONS).unwrap());
        });
    }
    group.finish();
}

fn main() {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    one_thread.install(|| {
        let mut criterion = Criterion::default().configure_from_args();
        WORKLOADS.iter().for_each(|workload| bench(&mut criterion, workload));
        criterion.final_summary();
    });
}
