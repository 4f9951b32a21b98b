//! Runs the built `life` in a temporary folder.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use life_core::{Board, Engine, Reference, Simulation};
use serde_json::Value;
use tempfile::TempDir;

pub const LIFE: &str = env!("CARGO_BIN_EXE_life");
pub const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";
pub const DIEHARD: &str = "6bo$2o$bo3b3o!";
/// A run that never ends, so any error from it must have come before the stepping.
pub const ENDLESS: &str = "run --soup 0.5 --size 64x64 --engine dense -n 1e18";

/// A shell command that implements the protocol of `life verify` correctly.
pub const RIGHT_ENGINE: &str = "$LIFE internal-worker --threads 1";

pub fn reference_at(board: &Board, generation: u64) -> Box<dyn Simulation> {
    let mut sim = Reference::new().load(board.clone()).unwrap();
    sim.advance(generation - board.generation()).unwrap();
    sim
}

pub struct Folder {
    root: TempDir,
    /// The `TMPDIR` of the commands, where a board goes if it cannot be saved in `root`.
    scratch: TempDir,
}

/// A process that is killed on a drop.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self { root: TempDir::new().unwrap(), scratch: TempDir::new().unwrap() }
    }

    /// A folder that holds one file.
    pub fn with(name: &str, text: &str) -> Self {
        let folder = Self::new();
        folder.write(name, text);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.root.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Runs `life` with these space-separated arguments and this standard input.
    pub fn life(&self, args: &str, stdin: &str) -> Outcome {
        self.run(Command::new(LIFE).args(args.split(' ')), stdin)
    }

    /// Starts `program` and does not wait for it. All three of its standard streams are pipes.
    pub fn spawn(&self, program: &[&str], args: &str) -> Running {
        let mut command = Command::new(program[0]);
        command.args(&program[1..]).args(args.split(' ')).current_dir(&self.root);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Running(command.spawn().unwrap())
    }

    pub fn info(&self, file: &str) -> Value {
        self.life(&format!("info {file} --json"), "").summary()
    }

    /// The coordinates of the live cells in a file.
    pub fn cells(&self, file: &str) -> String {
        self.life(&format!("run {file} -n 0 --to life106"), "").success()
    }

    /// A saved board's generation, bounds, rule, edges and cells, under the keys of `life info`.
    pub fn state(&self, file: &str) -> Value {
        let info = self.life(&format!("info {file} --json --no-digest"), "").summary();
        let keys = ["generation", "x", "y", "width", "height", "rule", "edges"];
        let fields = keys.into_iter().map(|key| (key, info[key].clone()));
        fields.chain([("cells", self.cells(file).into())]).collect()
    }

    /// Runs a shell script, in which `$LIFE` is the binary.
    pub fn shell(&self, script: &str) -> Outcome {
        self.run(Command::new("sh").args(["-c", script]).env("LIFE", LIFE), "")
    }

    /// Starts a shell command in a pseudo-terminal. `$LIFE` is the binary.
    #[cfg(target_os = "linux")]
    pub fn terminal(&self, command: &str) -> life_testing::Terminal {
        life_testing::Terminal::run(LIFE.as_ref(), self.root.path(), command)
    }

    fn run(&self, command: &mut Command, stdin: &str) -> Outcome {
        let input = tempfile::NamedTempFile::new().unwrap();
        fs::write(&input, stdin).unwrap();
        command.env("TMPDIR", self.scratch.path());
        let output =
            command.current_dir(&self.root).stdin(input.reopen().unwrap()).output().unwrap();
        Outcome {
            status: output.status.code().expect("killed by a signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

pub fn life(args: &str, stdin: &str) -> Outcome {
    Folder::new().life(args, stdin)
}

impl Outcome {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, 0, "{self:?}");
        self.stdout
    }

    #[track_caller]
    pub fn summary(self) -> Value {
        serde_json::from_str(&self.success()).unwrap()
    }

    /// The JSON on standard output, whatever the status.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    #[track_caller]
    pub fn assert_stdout(&self, status: i32, words: &str) {
        assert!(self.status == status && self.stdout.contains(words), "{words:?}: {self:?}");
    }

    #[track_caller]
    pub fn assert_stderr(&self, status: i32, words: &str) {
        assert!(self.status == status && self.stderr.contains(words), "{words:?}: {self:?}");
    }

    /// Checks for this status, no output, and one line of error that holds `words`.
    #[track_caller]
    pub fn assert_refused(&self, status: i32, words: &str) {
        let line = self.stderr.strip_suffix('\n').unwrap_or("no line end");
        assert_eq!((self.status, self.stdout.as_str()), (status, ""), "{self:?}");
        assert!(line.starts_with("error: ") && !line.contains(char::is_control), "{self:?}");
        assert!(line.contains(words), "{words:?} is not in {line:?}");
    }
}
