//! Golly's algorithms, through `bgolly`, which is started for each run and reports its own time.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use life_conformance::Refusal;
use life_core::{B0, Board, Edges};
use life_run::escape_control;

use crate::external::{ChildScope, Files, Process, Reply, read_board};

/// The variants have Golly's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    QuickLife,
    HashLife,
}

pub fn is_installed() -> bool {
    // With no file, bgolly only prints its usage.
    Command::new("bgolly").stdin(Stdio::null()).output().is_ok()
}

/// Returns the reply and the peak memory in bytes, and leaves the last lines of stderr in
/// `stderr_tail`. The cells come back without their position, which Golly's RLE does not keep.
pub fn run(
    scope: &ChildScope,
    algorithm: Algorithm,
    board: &Board,
    generations: u64,
    limit: Duration,
    stderr_tail: &mut String,
) -> Result<(Reply, Option<u64>)> {
    if board.rule().has_b0() && board.b0() != B0::Golly {
        bail!(Refusal::Unsupported("Golly gives B0 another meaning".into()));
    } else if algorithm == Algorithm::HashLife && board.b0().alternates(board.rule()) {
        bail!(Refusal::Unsupported("Golly's HashLife does not take this B0 rule".into()));
    } else if board.bounds().width.max(board.bounds().height) > 1_000_000_000 {
        bail!(Refusal::Unsupported("Golly cannot save a pattern this large".into()));
    }
    let (is_hashlife, name) = (algorithm == Algorithm::HashLife, format!("{algorithm:?}"));
    let files = Files::new(scope, if is_hashlife { "mc" } else { "rle" });
    files.write_input(board)?;

    let mut command = Command::new("bgolly");
    command.args(["-a", &name, "-b", "-q", "-m", &generations.to_string()]);
    if is_hashlife {
        // bgolly's default memory limit would slow HashLife down.
        const MAX_MIB: u64 = 3500;
        command.args(["-M", &(life_run::free_memory().limit() >> 21).min(MAX_MIB).to_string()]);
    }
    // After it has read a macrocell file, Golly 3.3 steps upside down unless it is given the rule.
    if is_hashlife && board.edges() == Edges::Open {
        command.args(["-r", &board.rule().to_string()]);
    }
    // Given `-i N`, HashLife takes steps of the largest power of two that divides N. Unless that is
    // N itself, leaving the flag out is faster.
    if !is_hashlife || generations.is_power_of_two() {
        // On a finite board, bgolly steps one generation at a time whatever `-i` says.
        let stride = if board.edges() == Edges::Open { generations.max(1) } else { 1 };
        command.args(["-i", &stride.to_string()]);
    }
    command.arg("-o");
    command.args([&files.output, &files.input]);
    let start = Instant::now();
    let mut process = Process::start(&mut command).context("cannot start bgolly")?;

    let mut time_at = |generation: u64| loop {
        let line = process.read_line(start, limit, 1 << 20)?;
        // bgolly prints its errors on stdout.
        if line.trim_ascii().ends_with(b"exceeded user-specified memory limit") {
            return Err(Refusal::Unsupported("over bgolly's own memory limit".into()));
        } else if line.starts_with(b"Fatal error") {
            return Err(Refusal::Error(escape_control(String::from_utf8_lossy(line.trim_ascii()))));
        } else if let Some((seconds, _)) = timestamp(&line).filter(|&(_, at)| at == generation) {
            return Ok(seconds);
        }
    };
    let stepping = time_at(0)
        .and_then(|first| Ok(if generations == 0 { 0.0 } else { time_at(generations)? - first }));
    let peak_bytes = process.peak_bytes();
    let outcome =
        stepping.and_then(|seconds| match process.finish(limit.saturating_sub(start.elapsed())) {
            Some(status) if status.success() => Ok(seconds),
            Some(status) => Err(Refusal::Crashed(status.to_string())),
            None => Err(Refusal::TimedOut(format!("no answer in {:.1} s", limit.as_secs_f64()))),
        });
    let elapsed = start.elapsed();
    *stderr_tail = process.kill_and_read_stderr();

    let seconds = Some(outcome?).filter(|&seconds| seconds > 0.0);
    let (board, backend) = (read_board(&files.output)?, Some(name));
    Ok((
        Reply { board, elapsed, seconds, threads: Some(1), backend, is_in_place: false },
        peak_bytes,
    ))
}

/// Parses a line such as `0.0690949 30,000`: the seconds since bgolly started, and the generation.
fn timestamp(line: &[u8]) -> Option<(f64, u64)> {
    let (seconds, generation) = str::from_utf8(line).ok()?.trim().split_once(' ')?;
    Some((seconds.parse().ok()?, generation.replace(',', "").parse().ok()?))
}
