//! Prints the figures of `docs/measurements.md` for watching and stopping a run:
//! `cargo bench -p life-benches --bench watching`. It needs Linux, and four to twelve minutes.

#[allow(dead_code, reason = "no memory is measured here")]
mod machine;
mod programs;

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use life_core::{Board, Edges, Engine};
use life_fast::{Auto, Dense};
use life_testing::Terminal;
use programs::{Bench, medians, scratch};
use rustix::process::Signal;
use serde_json::Value;

/// A rule under which a soup never settles.
const HOT: &str = "--soup 0.5 --edges wrap --rule B34/S34";

fn main() {
    println!("{}", machine::description());
    let bench = Bench::new(15, 16);
    bench.print_overhead();
    bench.print_stopping();
    bench.print_keys();
}

fn hot_soup(side: u64) -> Board {
    let soup = Board::soup(side, side, 0.5, 0).unwrap();
    soup.with_edges(Edges::Wrap).with_rule("B34/S34".parse().unwrap())
}

impl Bench {
    fn in_terminal(&self, arguments: &str) -> Terminal {
        Terminal::run(self.life.path(), Path::new("."), &format!("$LIFE {arguments}"))
    }

    /// `life run` with its bar on a terminal, against one bare call of `advance`.
    fn print_overhead(&self) {
        println!("\n| Board | Generations | One `advance`, s | `life run`, s | Ratio |");
        println!("|---|--:|--:|--:|--:|");
        let acorn = life_formats::read("bo$3bo$2o2b3o!".as_bytes()).unwrap().board;
        let hot = |side, generations| {
            (format!("{HOT} --size {side}x{side}"), hot_soup(side), generations)
        };
        for (flags, board, generations) in
            [hot(256, 3_000_000), hot(8192, 6000), ("--pattern acorn".into(), acorn, 20_000_000)]
        {
            let generations = generations / self.shrink;
            let [ours, bare, ratio] = medians(self.rounds, || {
                let mut sim = Auto::new().load(board.clone()).unwrap();
                let start = Instant::now();
                sim.advance(generations).unwrap();
                let bare = start.elapsed().as_secs_f64();

                let mut run = self.in_terminal(&format!("run {flags} -n {generations} --json"));
                assert_eq!(run.finish(), 0);
                let summary: Value = serde_json::from_str(&run.screen().contents()).unwrap();
                assert_eq!(summary["population"], sim.population());
                (summary["seconds"].as_f64().unwrap(), bare)
            });
            println!("| `{flags}` | {generations} | {bare:.2} | {ours:.2} | {ratio:.3} |");
        }
    }

    /// From Ctrl-C to the end of the process. The checkpoint must be true.
    fn print_stopping(&self) {
        println!("\n| Board | Checkpoint | Seconds to stop |\n|---|---|--:|");
        for (side, kind) in [(8192, "pbm"), (8192, "rle"), (8192, "mc"), (65_536, "pbm")] {
            let (side, file) = (side / self.shrink, scratch(&format!("stopped.{kind}")));
            let mut run = self
                .in_terminal(&format!("run {HOT} --size {side}x{side} -n 1e9 --checkpoint {file}"));
            run.wait_for("stepping");
            sleep(Duration::from_secs(1) / self.shrink as u32);
            let start = Instant::now();
            run.signal(Signal::INT);
            assert_eq!(run.finish(), -Signal::INT.as_raw());
            let seconds = start.elapsed().as_secs_f64();

            let saved = life_formats::open(&file).unwrap().board;
            let mut sim = Dense::new().load(hot_soup(side)).unwrap();
            sim.advance(saved.generation()).unwrap();
            assert_eq!(life_formats::digest(&saved).unwrap(), life_formats::digest(&sim).unwrap());
            std::fs::remove_file(file).unwrap();
            println!("| {side}x{side} | {kind} | {seconds:.2} |");
        }
    }

    /// From a key to the screen that answers it, with the board running at full speed.
    fn print_keys(&self) {
        let side = 16_384 / self.shrink;
        let mut viewer = self.in_terminal(&format!("play --soup 0.5 --size {side}x{side}"));
        viewer.wait_for("speed 10");
        viewer.resize(200, 60);
        viewer.press(&"+".repeat(20));
        viewer.wait_for("speed full");

        // A step has to wait for the engine. The rest are answered without it.
        let keys = [
            ("i", "zoom "),
            ("o", "zoom "),
            (" ", "space "),
            ("n", "generation "),
            (" ", "space "),
        ];
        let mut times = keys.map(|_| Vec::new());
        for _ in 0..2 * self.rounds {
            for ((key, label), times) in keys.iter().zip(&mut times) {
                sleep(Duration::from_millis(100));
                let read = |viewer: &Terminal| {
                    let screen = viewer.screen().contents();
                    Some(screen.split_once(label)?.1.split(' ').next()?.to_owned())
                };
                let (before, start) = (read(&viewer), Instant::now());
                viewer.press(key);
                assert!(
                    life_testing::eventually(|| read(&viewer) != before),
                    "{key:?} has no answer"
                );
                times.push(start.elapsed().as_secs_f64() * 1000.0);
            }
        }
        println!("\n| Key, on {side}x{side} | Median, ms | Slowest, ms |\n|---|--:|--:|");
        for ((key, _), mut times) in keys.into_iter().zip(times) {
            times.sort_by(f64::total_cmp);
            println!("| {key:?} | {:.0} | {:.0} |", times[times.len() / 2], times[times.len() - 1]);
        }
    }
}
