//! Runs the built `life-mpi`, in a folder where `life` can be run to compare it with.

use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::sync::LazyLock;

use life_testing::mpi::{MPIRUN, in_private_network};
use life_testing::{Outcome, TestDir};

pub fn new_dir() -> TestDir {
    static LIFE: LazyLock<PathBuf> = LazyLock::new(|| life_testing::built("life-cli", "life"));
    TestDir::new(&*LIFE)
}

/// Starts a shell command in which `$JOB` is `life-mpi run`.
pub fn start_job(dir: &TestDir, command: &str) -> Child {
    let mut job = in_private_network(command);
    dir.prepare(&mut job).env("JOB", concat!(env!("CARGO_BIN_EXE_life-mpi"), " run"));
    job.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn run_job(dir: &TestDir, command: &str) -> Outcome {
    start_job(dir, command).wait_with_output().unwrap().into()
}

/// `life-mpi run` on this many ranks.
pub fn mpi(dir: &TestDir, ranks: usize, flags: &str) -> Outcome {
    run_job(dir, &format!("{MPIRUN} -n {ranks} $JOB {flags}"))
}
