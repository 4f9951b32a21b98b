//! Runs the built `life-mpi`, and `life` to compare it with, in a folder of their own.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;

use life_testing::mpi::{MPIRUN, off_the_network};
use serde_json::Value;
use tempfile::TempDir;

static LIFE: LazyLock<PathBuf> = LazyLock::new(|| life_testing::built("life-cli", "life"));

pub struct Site {
    folder: TempDir,
    /// Two launchers that start at once trip over each other's temporary files.
    scratch: TempDir,
}

impl Site {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), scratch: TempDir::new().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The names in the folder, hidden ones too, with spaces between.
    pub fn listing(&self) -> String {
        let entries = fs::read_dir(&self.folder).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        names.join(" ".as_ref()).into_string().unwrap()
    }

    /// The standard output of plain `life`, which must succeed.
    #[track_caller]
    pub fn life(&self, arguments: &str) -> String {
        let mut life = Command::new("sh");
        life.args(["-c", &format!("\"$0\" {arguments}")]).arg(&*LIFE).current_dir(&self.folder);
        success(life.output().unwrap())
    }

    /// Starts a shell command in which `$JOB` is `life-mpi run`.
    pub fn start(&self, command: &str) -> Child {
        let mut job = off_the_network(command);
        job.env("JOB", concat!(env!("CARGO_BIN_EXE_life-mpi"), " run"));
        job.env("TMPDIR", self.scratch.path()).current_dir(&self.folder);
        job.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run(&self, command: &str) -> Output {
        self.start(command).wait_with_output().unwrap()
    }

    /// `life-mpi run` on this many ranks.
    pub fn mpi(&self, ranks: usize, flags: &str) -> Output {
        self.run(&format!("{MPIRUN} -n {ranks} $JOB {flags}"))
    }

    /// What `life info` says of a file.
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

/// Checks for this status, no output, and one line of error that holds `words`.
#[track_caller]
pub fn assert_fails(output: Output, status: i32, words: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{output:?}");
    assert!(said.starts_with("error: ") && said.lines().count() == 1, "{said}");
    assert!(said.contains(words), "{words:?} is not in {said:?}");
}
