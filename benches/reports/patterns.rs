//! Sparse and settling boards: `life bench` on Golly's patterns, and on two soups.
//!
//! It needs Debian's `golly` package.

use life_core::{Board, Edges, Engine, Rect};
use life_fast::Auto;
use life_formats::Format;

use crate::programs::{Bench, MIB, peak_bytes_so_far};

/// Files in `/usr/share/golly/Patterns/Life`, each with its number of generations.
const PATTERNS: [(&str, u64); 15] = [
    ("Methuselahs/acorn.lif", 1_000_000),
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

pub fn report(bench: &Bench) {
    println!("\n| Pattern | Generations | QuickLife, s | `auto`, s | Ratio |");
    println!("|---|--:|--:|--:|--:|");
    let mut product = compare(bench, "soup", "--soup 0.5 --size 1024x1024 --edges open", 30_000);
    for (file, generations) in PATTERNS {
        product *=
            compare(bench, file, &format!("/usr/share/golly/Patterns/Life/{file}"), generations);
    }
    println!("| Geometric mean | | | | {:.1} |", product.powf(1.0 / (PATTERNS.len() + 1) as f64));

    println!("\n| Soup | Generations | `dense`, s | `auto`, s | Ratio |\n|---|--:|--:|--:|--:|");
    for (side, edges, generations) in [(4096, "wrap", 100_000), (16_384, "dead", 1000)] {
        let soup = format!("--size {0}x{0} --edges {edges}", bench.scaled(side, 50));
        let flags = format!("--soup 0.5 {soup} --engine dense --no-bgolly");
        compare(bench, &soup, &flags, generations);
    }
}

/// Times `auto` and the one other engine that `flags` leave in. Prints a row, and returns how many
/// times as fast `auto` is.
fn compare(bench: &Bench, name: &str, flags: &str, generations: u64) -> f64 {
    let (generations, repeats) = (bench.scaled(generations, 50), bench.scaled(5, 5));
    let command = format!("bench --engine auto --threads 1 --time 9h --repeats {repeats}");
    let (report, _) = bench.life(&format!("{command} {flags} -n {generations}"));
    let [auto, other] = [0, 1].map(|engine| {
        let row = &report["results"][engine];
        assert_eq!(row["generations"], generations, "{report}");
        row["median_seconds"].as_f64().unwrap()
    });
    println!("| {name} | {generations} | {other:.2} | {auto:.3} | {:.2} |", other / auto);
    other / auto
}

pub fn lone_glider(_: &Bench) {
    let glider = Board::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).unwrap();
    let board = glider.with_bounds(Rect::new(0, 0, 1_000_000, 1_000_000)).unwrap();
    let (mut sim, mut rle) = (Auto::new().load(board.with_edges(Edges::Dead)).unwrap(), Vec::new());
    sim.advance(100_000).unwrap();
    life_formats::write(&mut rle, &sim, Format::Rle).unwrap();
    assert!(rle.ends_with(b"\n25000$25001bo$25002bo$25000b3o!\n"));
    let peak = peak_bytes_so_far(std::process::id()).unwrap_or(f64::NAN) / MIB;
    println!("Peak MiB for a glider on a 1000000x1000000 board: {peak:.1}");
}
