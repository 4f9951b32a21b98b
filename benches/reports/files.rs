//! Reading and writing large files, compared with `cp` and `bgolly`.
//!
//! It needs Debian's `golly` package, and 2 GiB of disk.

use std::fs;
use std::process::Command;

use life_core::{Board, Run};

use crate::plain;
use crate::programs::{Bench, peak_bytes, shell, timed};

pub fn report(bench: &Bench) {
    bitmap(bench);
    rle(bench);
}

/// Reads a PBM file, steps it once and writes it.
fn bitmap(bench: &Bench) {
    let side = bench.scaled(65_536, 20);
    bench.life(&format!("run --soup 0.5 --size {side}x{side} -n 0 -o start.pbm"));
    let step = "run start.pbm -o end.pbm";
    let mut life = Command::new(&bench.life);
    let peak = peak_bytes(life.args(step.split(' ')).arg("--json"), |id| vec![id]);
    let expected = plain::digest_after(&Board::soup(side, side, 0.5, 0).unwrap(), 1);
    assert_eq!(digest_of("end.pbm"), expected);

    let [life, copy, ratio] = bench.medians(7, || {
        shell("rm end.pbm && sync");
        let life = bench.life(step).1;
        shell("rm end.pbm && sync");
        (life, shell("cp start.pbm end.pbm && sync"))
    });
    shell("rm start.pbm end.pbm");
    let boards = peak / (side * side / 8) as f64;
    println!("\n| PBM | `cp` and `sync`, s | `life`, s | Ratio | Peak memory, boards |");
    println!("|---|--:|--:|--:|--:|");
    println!("| {side}x{side} | {copy:.2} | {life:.2} | {ratio:.2} | {boards:.2} |");
}

/// Reads and writes three kinds of pattern, each of about 10 MB.
fn rle(bench: &Bench) {
    println!("\n| RLE | MB | `bgolly`, s | `life`, s | Ratio |\n|---|--:|--:|--:|--:|");
    for (name, density, side, generations) in
        [("soup", 0.5, 3650, 0), ("ash", 0.35, 10_500, 3000), ("dust", 0.001, 43_500, 0)]
    {
        let soup = format!("--soup {density} --size {0}x{0}", bench.scaled(side, 20));
        bench.life(&format!("run {soup} -n {generations} -o finite.pbm"));
        bench.life("run finite.pbm -n 0 --edges open -o start.rle");
        let [golly, life, ratio] = bench.medians(7, || {
            let golly =
                timed(Command::new("bgolly").args("-m 0 -o golly.rle start.rle".split(' ')));
            let life = bench.life("run start.rle -n 0 -o life.rle");
            assert!(shape_of("life.rle") == shape_of("golly.rle"), "{name}");
            (golly.1, life.1)
        });
        let size = megabytes("start.rle");
        println!("| {name} | {size:.1} | {golly:.2} | {life:.3} | {ratio:.1} |");
    }
}

fn digest_of(file: &str) -> String {
    life_formats::digest(&life_formats::open(file).unwrap().board).unwrap()
}

/// The cells of a file without their position, which Golly's RLE does not keep.
fn shape_of(file: &str) -> Vec<Run> {
    let board = life_formats::open(file).unwrap().board;
    board.with_position(0, 0).unwrap().runs().map(Result::unwrap).collect()
}

fn megabytes(file: &str) -> f64 {
    fs::metadata(file).unwrap().len() as f64 / 1e6
}
