//! Running `life` and `bgolly` as a user would, and timing the whole process.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use life_core::Run;
use serde_json::Value;

/// What a run printed, and how long it took.
pub struct Timed {
    pub population: u64,
    pub seconds: f64,
}

pub struct Life(PathBuf);

impl Life {
    /// Builds the binary beside this one, as a release or as the tests have it.
    pub fn build(release: bool) -> Self {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "-p", "life-cli"]).args(release.then_some("--release"));
        assert!(cargo.status().unwrap().success());
        Self(std::env::current_exe().unwrap().parent().unwrap().with_file_name("life"))
    }

    /// `life run` on one thread.
    pub fn run(&self, flags: &[&str]) -> Timed {
        let (text, seconds) =
            timed(Command::new(&self.0).args(["run", "--threads", "1", "--json"]).args(flags));
        let summary: Value = serde_json::from_str(&text).unwrap();
        Timed { population: summary["population"].as_u64().unwrap(), seconds }
    }
}

/// QuickLife, in one stride.
pub fn bgolly(file: &str, generations: u64, flags: &[&str]) -> Timed {
    let (most, stride) = (generations.to_string(), generations.max(1).to_string());
    let (text, seconds) =
        timed(Command::new("bgolly").args(["-m", &most, "-i", &stride]).args(flags).arg(file));
    let population = text.split_whitespace().last().unwrap().replace(',', "").parse().unwrap();
    Timed { population, seconds }
}

fn timed(command: &mut Command) -> (String, f64) {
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
    let board = life_formats::read(File::open(file).unwrap()).unwrap().board;
    board.with_position(0, 0).unwrap().runs().map(Result::unwrap).collect()
}
