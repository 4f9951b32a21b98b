//! Prints the figures of `docs/measurements.md` for sparse and settling boards:
//! `cargo bench -p life-benches --bench patterns`.
//!
//! It needs Debian's `golly` package, and takes about five minutes. Whole boards are compared
//! before any time counts, and populations in every timed run.

mod machine;
mod programs;

use life_core::{Board, Edges, Engine, Rect};
use life_fast::Auto;
use life_formats::Format;
use programs::{Bench, Timed, bgolly, cells_in, medians, scratch};

const GOLLY_PATTERNS: &str = "/usr/share/golly/Patterns/Life";

/// Stands for a 1024×1024 soup on the open plane.
const SOUP: &str = "soup";

/// Each file, and its generations.
const PATTERNS: [(&str, u64); 16] = [
    ("Methuselahs/acorn.lif", 1_000_000),
    (SOUP, 30_000),
    ("Breeders/breeder.lif", 10_000),
    ("Guns/period-52-glider-gun.rle", 100_000),
    ("Methuselahs/lidka-predecessor.rle", 100_000),
    ("Methuselahs/ark1.rle", 50_000),
    ("Puffers/puffer-train.rle", 30_000),
    ("Puffers/line-puffer-unstable.rle", 8000),
    ("Rakes/c4-sideways-rake.rle", 20_000),
    ("Rakes/basic-rakes.rle", 20_000),
    ("Breeders/switch-engine-breeder.rle", 15_000),
    ("Breeders/spacefiller.rle", 4000),
    ("Signal-Circuitry/Turing-Machine-3-state.rle", 20_000),
    ("Miscellaneous/twinprimes.rle", 15_000),
    ("Oscillators/DRH-oscillators.rle", 20_000),
    ("Guns/Cordership-gun-p784.rle", 30_000),
];

/// Soups on which `auto` is timed against `dense`: the side, the edges and the generations.
const SOUPS: [(u64, &str, u64); 2] = [(4096, "wrap", 100_000), (16_384, "dead", 1000)];

fn main() {
    println!("{}", machine::description());
    print_memory_of_a_lone_glider();
    let bench = Bench::new(5, 50);
    bench.print_patterns();
    bench.print_soups();
}

/// Comes first, because the system knows only the peak of the whole process.
fn print_memory_of_a_lone_glider() {
    let glider = Board::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).unwrap();
    let board = glider.with_bounds(Rect::new(0, 0, 1_000_000, 1_000_000)).unwrap();
    let (mut sim, mut rle) = (Auto::new().load(board.with_edges(Edges::Dead)).unwrap(), Vec::new());
    sim.advance(100_000).unwrap();
    life_formats::write(&mut rle, &sim, Format::Rle).unwrap();
    assert!(rle.ends_with(b"\n25000$25001bo$25002bo$25000b3o!\n"));
    let peak = machine::peak_bytes_of(std::process::id())
        .map_or("unknown".into(), |peak| format!("{:.1}", peak / 1048576.0));
    println!("Peak MiB for a glider on a 1000000x1000000 board: {peak}");
}

impl Bench {
    fn print_patterns(&self) {
        println!(
            "\n| Pattern | Generations | QuickLife, s | `life`, s | Ratio |\n|---|--:|--:|--:|--:|"
        );
        let logarithms = PATTERNS.map(|(pattern, generations)| {
            let (file, generations) = (self.as_rle(pattern), generations / self.shrink);
            let count = generations.to_string();
            let (theirs, ours) = (scratch("theirs.rle"), scratch("ours.rle"));
            bgolly(&file, generations, &["-o", &theirs]);
            self.life.run(&[&file, "-n", &count, "-o", &ours]);
            assert!(cells_in(&ours) == cells_in(&theirs), "{pattern} is wrong, so it gets no time");

            let name = pattern.split(['/', '.']).nth(1).unwrap_or(pattern);
            let life = || self.life.run(&[&file, "-n", &count]);
            self.race(name, generations, || bgolly(&file, generations, &[]), life).ln()
        });
        let mean = logarithms.iter().sum::<f64>() / PATTERNS.len() as f64;
        println!("| Geometric mean | | | | {:.1} |", mean.exp());
    }

    fn print_soups(&self) {
        println!(
            "\n| Soup | Generations | `dense`, s | `auto`, s | Ratio |\n|---|--:|--:|--:|--:|"
        );
        for (side, edges, generations) in SOUPS {
            let (side, generations) = (side / self.shrink, generations / self.shrink);
            let (size, count) = (format!("{side}x{side}"), generations.to_string());
            let run = |engine, output: &[&str]| {
                let soup = ["--soup", "0.5", "--size", &size, "--edges", edges, "-n", &count];
                self.life.run(&[&soup[..], &["--engine", engine], output].concat())
            };
            let (dense, auto) = (scratch("dense.rle"), scratch("auto.rle"));
            run("dense", &["-o", &dense]);
            run("auto", &["-o", &auto]);
            assert!(cells_in(&auto) == cells_in(&dense), "{size} is wrong, so it gets no time");
            let name = format!("{size} {edges}");
            self.race(&name, generations, || run("dense", &[]), || run("auto", &[]));
        }
    }

    fn as_rle(&self, pattern: &str) -> String {
        let file = scratch("start.rle");
        if pattern == SOUP {
            let soup = ["--soup", "0.5", "--size", "1024x1024", "--edges", "open"];
            self.life.run(&[&soup[..], &["-n", "0", "-o", &file]].concat());
        } else {
            bgolly(&format!("{GOLLY_PATTERNS}/{pattern}"), 0, &["-o", &file]);
        }
        file
    }

    /// Runs the two in turns, prints a row of medians, and returns how many times faster ours is.
    fn race(
        &self,
        name: &str,
        generations: u64,
        rival: impl Fn() -> Timed,
        ours: impl Fn() -> Timed,
    ) -> f64 {
        let [rival, ours, ratio] = medians(self.rounds, || {
            let (rival, ours) = (rival(), ours());
            assert_eq!(rival.population, ours.population, "{name}");
            (rival.seconds, ours.seconds)
        });
        println!("| {name} | {generations} | {rival:.2} | {ours:.3} | {ratio:.2} |");
        ratio
    }
}
