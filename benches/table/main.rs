//! Prints the figures of `docs/measurements.md`: `cargo bench -p life-benches --bench table`.
//!
//! It takes a few minutes and 2.5 GiB. Each run's whole board is checked before its time counts.

mod digest;
#[path = "../reports/machine.rs"]
mod machine;
#[path = "../reports/plain.rs"]
mod plain;
mod rows;
mod workloads;

use std::process::ExitCode;

use life_conformance::Stop;
use life_core::{Board, Edges, Engine, Reference};
use rayon::prelude::*;
use rows::{Row, Way};
use workloads::{LARGEST, SHAPES, Workload};

const ROUNDS: usize = 5;

fn main() -> ExitCode {
    let has = |flag: &str| std::env::args().any(|argument| argument == flag);
    if has("--digests") {
        return check_digests();
    } else if has("--bench") {
        print_peak_memory();
        print_rates();
    } else {
        try_every_row();
    }
    ExitCode::SUCCESS
}

/// Comes first, because the system knows only the peak of the whole process.
fn print_peak_memory() {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let row = Row { workload: LARGEST, way: Way::Threads(threads), baseline: 0 };
    row.run(LARGEST.digest);
    let share = machine::peak_bytes_of(std::process::id())
        .map(|peak| format!("{:.3}", peak * 8.0 / LARGEST.cells()));
    let share = share.unwrap_or_else(|| "unknown".into());
    println!("{}", machine::description());
    println!("Peak memory of {}, as a share of the packed board: {share}\n", row.name());
}

/// The rows take turns, and a ratio is of two runs in the same round.
fn print_rates() {
    let rows = rows::all();
    let rounds: [Vec<f64>; ROUNDS] = std::array::from_fn(|round| {
        eprintln!("round {} of {ROUNDS}", round + 1);
        // Every ratio leans on the first row, so it must not be the one that finds the CPU cold.
        rows[0].run(rows[0].workload.digest);
        rows.iter().map(|row| row.run(row.workload.digest) / 1e9).collect()
    });
    let sorted = |figure: &dyn Fn(&[f64]) -> f64| {
        let mut figures = rounds.each_ref().map(|rates| figure(rates));
        figures.sort_by(f64::total_cmp);
        figures
    };
    println!("| Work | Billion cells a second | Range | Ratio | To |\n|---|--:|--:|--:|---|");
    for (index, row) in rows.iter().enumerate() {
        let rates = sorted(&|rates| rates[index]);
        let (least, median, most) = (rates[0], rates[ROUNDS / 2], rates[ROUNDS - 1]);
        let ratio = sorted(&|rates| rates[index] / rates[row.baseline])[ROUNDS / 2];
        let (name, baseline) = (row.name(), rows[row.baseline].name());
        println!("| {name} | {median:.0} | {least:.0}–{most:.0} | {ratio:.2} | {baseline} |");
    }
}

/// Works out every recorded digest again, those of `life bench` too, which takes several minutes.
fn check_digests() -> ExitCode {
    let of_table = SHAPES.iter().chain([&LARGEST]).map(|workload| {
        (workload.name(), workload.board(), workload.generations, workload.digest.to_owned())
    });
    let of_bench = life_conformance::workloads().into_iter().flat_map(|workload| {
        let (name, board) = (workload.name, workload.board);
        let record = move |stop: Stop| (name.clone(), board.clone(), stop.generations, stop.digest);
        workload.stops.into_iter().map(record)
    });
    let records: Vec<_> = of_bench.chain(of_table).collect();
    let wrong = records.par_iter().filter(|(name, board, generations, recorded)| {
        let digest = match board.edges() {
            Edges::Open => reference_digest(board, *generations),
            _ => plain::digest_after(board, *generations),
        };
        let verdict = if digest == *recorded { "as recorded" } else { "NOT AS RECORDED" };
        println!("{digest}  {name} at {generations}: {verdict}");
        digest != *recorded
    });
    if wrong.count() == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn reference_digest(board: &Board, generations: u64) -> String {
    let mut reference = Reference::new().load(board.clone()).unwrap();
    reference.advance(generations).unwrap();
    life_formats::digest(&reference).unwrap()
}

/// What `cargo test` does: each row on a shrunk board, and the plain stepper, against the
/// reference.
fn try_every_row() {
    for row in rows::all() {
        let shrunk = |side: u64| if side > 300 { 150 + side % 173 } else { side };
        let (width, height) = (shrunk(row.workload.width), shrunk(row.workload.height));
        let workload = Workload { width, height, generations: 9, ..row.workload };

        let expected = reference_digest(&workload.board(), workload.generations);
        let plain = plain::digest_after(&workload.board(), workload.generations);
        assert_eq!(plain, expected, "the plain stepper is wrong on {}", workload.name());
        Row { workload, ..row }.run(&expected);
    }
    println!("every row of the table is right on a small board");
}
