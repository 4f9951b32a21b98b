//! Runs programs as a user would, and measures the time and memory of the whole process.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

pub const MIB: f64 = (1 << 20) as f64;

/// Where Debian's `golly` package has its patterns.
pub const PATTERNS: &str = "/usr/share/golly/Patterns";

pub struct Bench {
    /// True under `cargo bench`, and false under `cargo test`, which only checks the results.
    pub is_timing: bool,
    pub life: PathBuf,
}

impl Bench {
    /// `amount` when timing, and `amount / divisor` when only checking.
    pub fn scaled(&self, amount: u64, divisor: u64) -> u64 {
        if self.is_timing { amount } else { amount / divisor }
    }

    /// Runs `life` with these arguments and `--json`. Returns its JSON, and the seconds it took.
    pub fn life(&self, arguments: &str) -> (Value, f64) {
        let (json, seconds) =
            timed(Command::new(&self.life).args(arguments.split(' ')).arg("--json"));
        (serde_json::from_str(&json).unwrap(), seconds)
    }

    /// Calls `round` this many times, or once when only checking. Returns the medians of its first
    /// figure, of its second, and of the first divided by the second.
    pub fn medians(&self, rounds: usize, round: impl Fn() -> (f64, f64)) -> [f64; 3] {
        let count = if self.is_timing { rounds } else { 1 };
        let rounds: Vec<_> = (0..count).map(|_| round()).map(|(a, b)| [a, b, a / b]).collect();
        std::array::from_fn(|index| {
            let mut figures: Vec<_> = rounds.iter().map(|figures| figures[index]).collect();
            figures.sort_by(f64::total_cmp);
            figures[count / 2]
        })
    }
}

pub fn geometric_mean(ratios: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = ratios.len() as f64;
    (ratios.map(f64::ln).sum::<f64>() / count).exp()
}

/// Runs a command, which must succeed. Returns its standard output, and the seconds it took.
pub fn timed(command: &mut Command) -> (String, f64) {
    let start = Instant::now();
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let seconds = start.elapsed().as_secs_f64();
    assert!(output.status.success(), "{command:?}: {output:?}");
    (String::from_utf8(output.stdout).unwrap(), seconds)
}

/// Runs a shell script, which must succeed. Returns the seconds it took.
pub fn shell(script: &str) -> f64 {
    timed(Command::new("sh").args(["-c", script])).1
}

/// Runs a command, and returns the highest peak memory, in bytes, of the processes that `watched`
/// lists. `watched` is given the command's own process id.
pub fn peak_bytes(command: &mut Command, watched: impl Fn(u32) -> Vec<u32>) -> f64 {
    let (mut child, mut peak) = (command.stdout(Stdio::null()).spawn().unwrap(), 0.0);
    while child.try_wait().unwrap().is_none() {
        peak = watched(child.id()).into_iter().filter_map(peak_bytes_so_far).fold(peak, f64::max);
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(child.wait().unwrap().success());
    peak
}

fn peak_bytes_so_far(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(kib.trim_end_matches("kB").trim().parse::<f64>().ok()? * 1024.0)
}
