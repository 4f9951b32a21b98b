//! Running `life` and `bgolly` as a user would, and timing the whole process.

#![allow(dead_code, reason = "each benchmark uses some of these")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use life_core::Run;
use serde_json::Value;

pub use life_testing::built;

/// What a run printed, and how long it took.
pub struct Timed {
    pub population: u64,
    pub seconds: f64,
}

/// The binary to time, and how much work to give it.
pub struct Bench {
    pub life: Life,
    pub rounds: usize,
    /// The size of the work is divided by this.
    pub shrink: u64,
}

impl Bench {
    /// `cargo bench` times the whole work for `rounds`. `cargo test` checks it once, shrunk.
    pub fn new(rounds: usize, shrink_in_tests: u64) -> Self {
        let is_timing = std::env::args().any(|argument| argument == "--bench");
        let (rounds, shrink) = if is_timing { (rounds, 1) } else { (1, shrink_in_tests) };
        Self { life: Life(built("life-cli", "life")), rounds, shrink }
    }
}

pub struct Life(PathBuf);

impl Life {
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// `life run` on one thread.
    pub fn run(&self, flags: &[&str]) -> Timed {
        self.run_on_all_threads(&[&["--threads", "1"], flags].concat())
    }

    pub fn run_on_all_threads(&self, flags: &[&str]) -> Timed {
        let (text, seconds) = timed(Command::new(&self.0).args(["run", "--json"]).args(flags));
        let summary: Value = serde_json::from_str(&text).unwrap();
        Timed { population: summary["population"].as_u64().unwrap(), seconds }
    }

    /// The most memory that a run has held, as it was last seen before the end.
    pub fn peak_bytes(&self, flags: &[&str]) -> f64 {
        let mut command = Command::new(&self.0);
        let mut run = command.arg("run").args(flags).stderr(Stdio::null()).spawn().unwrap();
        let mut peak = 0.0;
        while run.try_wait().unwrap().is_none() {
            peak = crate::machine::peak_bytes_of(run.id()).unwrap_or(peak);
            std::thread::sleep(Duration::from_millis(1));
        }
        assert!(run.wait().unwrap().success());
        peak
    }
}

/// The medians of two times that `round` takes in turn, and of the first over the second.
pub fn medians(rounds: usize, round: impl Fn() -> (f64, f64)) -> [f64; 3] {
    let rounds: Vec<_> = (0..rounds).map(|_| round()).map(|(a, b)| [a, b, a / b]).collect();
    std::array::from_fn(|index| {
        let mut figures: Vec<_> = rounds.iter().map(|figures| figures[index]).collect();
        figures.sort_by(f64::total_cmp);
        figures[figures.len() / 2]
    })
}

/// QuickLife, in one stride.
pub fn bgolly(file: &str, generations: u64, flags: &[&str]) -> Timed {
    let (most, stride) = (generations.to_string(), generations.max(1).to_string());
    let (text, seconds) =
        timed(Command::new("bgolly").args(["-m", &most, "-i", &stride]).args(flags).arg(file));
    let population = text.split_whitespace().last().unwrap().replace(',', "").parse().unwrap();
    Timed { population, seconds }
}

pub fn timed(command: &mut Command) -> (String, f64) {
    let start = Instant::now();
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let seconds = start.elapsed().as_secs_f64();
    assert!(output.status.success(), "{command:?}: {output:?}");
    (String::from_utf8(output.stdout).unwrap(), seconds)
}

/// A path for a scratch file, which does not yet exist.
pub fn scratch(name: &str) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_file(&path);
    path.to_str().unwrap().to_owned()
}

/// The cells of a file, wherever they lie: Golly's RLE forgets that.
pub fn cells_in(file: &str) -> Vec<Run> {
    let board = life_formats::open(file).unwrap().board;
    board.with_position(0, 0).unwrap().runs().map(Result::unwrap).collect()
}
