//! Other rules beside B3/S23, and other rules and grids beside Golly, all on one thread.
//!
//! It needs Debian's `golly` package.

use std::process::{Command, Stdio};
use std::time::Duration;

use life_core::Run;
use life_fast::Backend;

use crate::programs::{Bench, PATTERNS, geometric_mean, timed};

const ROUNDS: usize = 5;

const RULES: [&str; 15] = [
    "HighLife",
    "Day&Night",
    "B3578/S24678",
    "B2467/S01358",
    "B13568/S0247",
    "B2/S34H",
    "B135/S0246H",
    "B245/S136H",
    "B2/S013V",
    "tlife",
    "LeapLife",
    "JustFriends",
    "Snowflakes",
    "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8",
    "MAPcDKL3lZvwaji5NFfSSABGn3ERcDKx3lZ8wajQ5NF0SSzBGn+ERmpqo7vR2Lk9sTbU4hYcA1eWd6XfJiGz0OnHg",
];

const SETTLING_RULES: [&str; 5] = ["tlife", "LeapLife", "JustFriends", "Salad", "B2/S34H"];

const GRIDS: [&str; 5] = ["T2048+5,2048", "K2048*,2048", "K2048,2048*+1", "C2048,2048", "S2048"];

pub fn report(bench: &Bench) {
    shares_of_life(bench);

    println!(
        "\n| Board | Generations | `bgolly`, ms | `life`, ms | Times as fast |\n|---|--:|--:|--:|--:|"
    );
    let soups = SETTLING_RULES.map(|rule| {
        let side = bench.scaled(1024, 8);
        save_soup(bench, &format!("--size {side}x{side} --edges open --rule {rule}"));
        beside_golly(bench, &format!("A soup under {rule}"), "soup.rle", bench.scaled(1 << 13, 64))
    });
    println!("| Geometric mean | | | | {:.1} |", geometric_mean(soups.into_iter()));

    let find = format!("find {PATTERNS}/Non-Totalistic -name '*.rle' | sort");
    let files = timed(Command::new("sh").args(["-c", &find])).0;
    let patterns: Vec<_> = (files.lines().take(if bench.is_timing { usize::MAX } else { 1 }))
        .map(|file| {
            let name = file.rsplit('/').next().unwrap().trim_end_matches(".rle");
            beside_golly(bench, &format!("`{name}`"), file, bench.scaled(1 << 16, 64))
        })
        .collect();
    println!("| Geometric mean | | | | {:.1} |", geometric_mean(patterns.into_iter()));

    for grid in GRIDS {
        let grid = grid.replace("2048", &bench.scaled(2048, 16).to_string());
        save_soup(bench, &format!("--edges {grid}"));
        beside_golly(bench, &format!("A soup on `{grid}`"), "soup.rle", bench.scaled(256, 8));
    }
}

/// The rate of `dense` on a hot soup under each rule, as a share of its rate under B3/S23.
fn shares_of_life(bench: &Bench) {
    let backends = Backend::available().map(Backend::name);
    let backends: Vec<_> = backends.filter(|&name| name != "portable").collect();
    println!("\n| Rule | {} |\n|---|{}", backends.join(" | "), "--:|".repeat(backends.len()));
    for rule in RULES {
        let run = |rule: &str, engine: &str, side: u64, flags: &str| {
            let soup = format!("--soup 0.5 --size {side}x{side} --edges wrap --rule {rule}");
            bench.life(&format!("run {soup} --engine {engine} --threads 1 {flags}")).0
        };
        let checked = format!("-n {} -o", bench.scaled(300, 100));
        run(rule, "reference", 512, &format!("{checked} expected.rle"));
        let share = |backend: &&str| {
            let engine = format!("dense:{backend}");
            run(rule, &engine, 512, &format!("{checked} found.rle"));
            assert!(shape("found.rle") == shape("expected.rle"), "{rule} on {engine}");
            // Without generated code, the slowest rules would take minutes.
            let generations = if backend.starts_with("avx") { 4000 } else { 400 };
            let flags = format!("-n {}", bench.scaled(generations, generations));
            let seconds = |rule| run(rule, &engine, 4096, &flags)["seconds"].as_f64().unwrap();
            format!("{:.2}", bench.medians(3, || (seconds("Life"), seconds(rule)))[2])
        };
        println!("| {rule:.30} | {} |", backends.iter().map(share).collect::<Vec<_>>().join(" | "));
    }
}

fn save_soup(bench: &Bench, flags: &str) {
    bench.life(&format!("run --soup 0.5 {flags} -n 0 -o soup.rle"));
}

/// Prints a row for the default engine and the faster of Golly's algorithms, and returns its ratio.
fn beside_golly(bench: &Bench, name: &str, file: &str, generations: u64) -> f64 {
    let golly = |algorithm: &str, flags: &str| {
        let steps = format!("-m {generations} -i {generations}");
        let mut command = Command::new("bgolly");
        command.args(
            format!("-a {algorithm} -q -q -M 3500 {steps} {flags} {file}").split_whitespace(),
        );
        command
    };
    let algorithms = ["QuickLife", "HashLife"];
    let algorithm = algorithms[first_to_end(algorithms.map(|algorithm| golly(algorithm, "")))];

    let ours = format!("run {file} -n {generations} --threads 1");
    timed(&mut golly(algorithm, "-o golly.rle"));
    bench.life(&format!("{ours} -o life.rle"));
    assert!(shape("life.rle") == shape("golly.rle"), "{name}");

    let [gollys, ours, ratio] =
        bench.medians(ROUNDS, || (timed(&mut golly(algorithm, "")).1, bench.life(&ours).1));
    println!("| {name} | {generations} | {:.0} | {:.0} | {ratio:.1} |", gollys * 1e3, ours * 1e3);
    ratio
}

/// Starts both commands, and stops the slower. Returns the index of the faster.
fn first_to_end(commands: [Command; 2]) -> usize {
    let mut children = commands
        .map(|mut command| command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    loop {
        if let Some(first) = children.iter_mut().position(|it| it.try_wait().unwrap().is_some()) {
            children[1 - first].kill().and_then(|()| children[1 - first].wait()).unwrap();
            return first;
        }
        std::thread::sleep(Duration::from_micros(200));
    }
}

/// The live cells of a file, moved to the origin, since Golly's RLE has no position.
fn shape(file: &str) -> Vec<Run> {
    let board = life_formats::open(file).unwrap().board;
    let origin = board.live_bounds().unwrap();
    let moved = |run: Run| Run { x: run.x - origin.x, y: run.y - origin.y, ..run };
    board.runs().map(|run| moved(run.unwrap())).collect()
}
