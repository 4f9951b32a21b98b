//! Runs the built `life-mpi`, and `life` to compare it with, in a folder of their own.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;

use life_testing::mpi::{MPIRUN, in_private_network};
use serde_json::Value;
use tempfile::TempDir;

static LIFE: LazyLock<PathBuf> = LazyLock::new(|| life_testing::built("life-cli", "life"));

/// A temporary folder to run commands in.
pub struct TestDir {
    root: TempDir,
    /// The job's `TMPDIR`. Launchers that start at the same time clash if they share one.
    scratch: TempDir,
}

impl TestDir {
    pub fn new() -> Self {
        Self { root: TempDir::new().unwrap(), scratch: TempDir::new().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    /// The sorted names in the folder, hidden ones included, separated by spaces.
    pub fn listing(&self) -> String {
        let entries = fs::read_dir(&self.root).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        names.join(" ".as_ref()).into_string().unwrap()
    }

    /// The standard output of plain `life`, which must succeed.
    #[track_caller]
    pub fn life(&self, arguments: &str) -> String {
        let mut life = Command::new("sh");
        life.args(["-c", &format!("\"$0\" {arguments}")]).arg(&*LIFE).current_dir(&self.root);
        success(life.output().unwrap())
    }

    /// Starts a shell command in which `$JOB` is `life-mpi run`.
    pub fn start(&self, command: &str) -> Child {
        let mut job = in_private_network(command);
        job.env("JOB", concat!(env!("CARGO_BIN_EXE_life-mpi"), " run"));
        job.env("TMPDIR", self.scratch.path()).current_dir(&self.root);
        job.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run(&self, command: &str) -> Output {
        self.start(command).wait_with_output().unwrap()
    }

    /// `life-mpi run` on this many ranks.
    pub fn mpi(&self, ranks: usize, flags: &str) -> Output {
        self.run(&format!("{MPIRUN} -n {ranks} $JOB {flags}"))
    }

    /// The JSON of `life info` for a file.
    pub fn info(&self, name: &str) -> Value {
        serde_json::from_str(&self.life(&format!("info {name} --json"))).unwrap()
    }

    #[track_caller]
    pub fn assert_same(&self, a: &str, b: &str, case: &str) {
        let [a, b] = [a, b].map(|name| fs::read(self.path(name)).unwrap());
        assert!(a == b, "{case}");
    }
}

#[track_caller]
pub fn success(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Checks for this status, no output, and one line of error that contains `words`.
#[track_caller]
pub fn assert_fails(output: Output, status: i32, words: &str) {
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{output:?}");
    assert!(stderr.starts_with("error: ") && stderr.lines().count() == 1, "{stderr}");
    assert!(stderr.contains(words), "{words:?} is not in {stderr:?}");
}
