//! The speed and memory of `life-mpi` on one machine.
//!
//! It needs Open MPI, 5 GiB of memory and 8 GiB of disk.

use std::fs;
use std::process::Command;

use life_testing::mpi::{MPIRUN, in_private_network};
use serde_json::Value;

use crate::programs::{Bench, MIB, peak_bytes, shell, timed};

pub fn report(bench: &Bench) {
    let life_mpi = life_testing::built("life-mpi", "life-mpi");
    // Each rank has one thread, and appends its process id to the file `pids`.
    let job = |ranks: u64, flags: &str| {
        let rank = format!("echo $$ >> pids; exec \"$LIFE_MPI\" run --json --threads 1 {flags}");
        let mut job = in_private_network(&format!("{MPIRUN} -n {ranks} sh -c '{rank}'"));
        job.env("LIFE_MPI", &life_mpi);
        job
    };
    speed(bench, job);
    memory(bench, job);
}

/// Two ranks against two threads, in billions of cell updates a second.
fn speed(bench: &Bench, job: impl Fn(u64, &str) -> Command) {
    println!("\n| Soup | Generations | `life run`, 2 threads | 2 ranks of 1 thread | Ratio |");
    println!("|---|--:|--:|--:|--:|");
    for (width, height, edges, generations, rounds) in [
        (32_768, 32_768, "dead", 256, 21),
        (32_768, 32_768, "wrap", 256, 21),
        (4096, 4096, "wrap", 2000, 21),
        (4_000_000, 8192, "wrap", 128, 3),
    ] {
        let size = format!("{}x{}", bench.scaled(width, 16), bench.scaled(height, 16));
        let flags = format!("--soup 0.5 --size {size} --edges {edges} -n {generations}");
        timed(&mut job(2, &format!("{flags} -o ranks.pbm")));
        bench.life(&format!("run --threads 2 {flags} -o threads.pbm"));
        shell("cmp ranks.pbm threads.pbm && rm ranks.pbm threads.pbm");

        let rate = |summary: Value| summary["cell_updates_per_second"].as_f64().unwrap() / 1e9;
        let [ranks, threads, ratio] = bench.medians(rounds, || {
            let ranks = serde_json::from_str(&timed(&mut job(2, &flags)).0).unwrap();
            (rate(ranks), rate(bench.life(&format!("run --threads 2 {flags}")).0))
        });
        println!("| {size}, {edges} | {generations} | {threads:.0} | {ranks:.0} | {ratio:.2} |");
    }
}

/// Each rank reads its rows of a PBM file, steps them and writes them.
fn memory(bench: &Bench, job: impl Fn(u64, &str) -> Command) {
    println!("\n| Ranks | A rank's share, MiB | Highest peak of any rank, MiB |\n|--:|--:|--:|");
    let side = bench.scaled(65_536, 16);
    bench.life(&format!("run --soup 0.5 --size {side}x{side} -o board.pbm"));
    let pids = |_| fs::read_to_string("pids").unwrap().lines().flat_map(str::parse).collect();
    for ranks in [1, 2, 3, 4, 8] {
        fs::write("pids", "").unwrap();
        let peak = peak_bytes(&mut job(ranks, "board.pbm -n 100 -o board.pbm"), pids);
        let share = (side * side / 8 / ranks) as f64;
        println!("| {ranks} | {:.0} | {:.0} |", share / MIB, peak / MIB);
    }
}
