//! Runs the built `life` in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use life_core::{Board, Engine, Reference, Simulation};
use serde_json::Value;
use tempfile::TempDir;

pub const LIFE: &str = env!("CARGO_BIN_EXE_life");
pub const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";
/// A run that never ends, so a refusal must have come before the stepping.
pub const ENDLESS: &str = "run --soup 0.5 --size 64x64 --engine dense -n 1e18";

/// A shell command that speaks the protocol, and is right.
pub const RIGHT_ENGINE: &str = "$LIFE internal-worker --threads 1";

pub fn reference_at(board: &Board, generation: u64) -> Box<dyn Simulation> {
    let mut sim = Reference::new().load(board.clone()).unwrap();
    sim.advance(generation - board.generation()).unwrap();
    sim
}

pub struct Folder {
    root: TempDir,
    scratch: TempDir,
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

    /// All that there is to a saved board.
    pub fn state(&self, file: &str) -> [Value; 8] {
        let info = self.life(&format!("info {file} --json --no-digest"), "").summary();
        let cells = self.life(&format!("run {file} -n 0 --to life106"), "").success();
        let [generation, x, y, width, height, rule, edges] =
            ["generation", "x", "y", "width", "height", "rule", "edges"]
                .map(|key| info[key].clone());
        [generation, cells.into(), x, y, width, height, rule, edges]
    }

    /// Runs a shell script, in which `$LIFE` is the binary.
    pub fn shell(&self, script: &str) -> Outcome {
        self.run(Command::new("sh").args(["-c", script]).env("LIFE", LIFE), "")
    }

    /// The same for one command, in a terminal.
    #[cfg(target_os = "linux")]
    pub fn terminal(&self, command: &str) -> life_testing::Terminal {
        life_testing::Terminal::run(LIFE.as_ref(), self.root.path(), command)
    }

    fn run(&self, command: &mut Command, stdin: &str) -> Outcome {
        let input = tempfile::NamedTempFile::new().unwrap();
        fs::write(&input, stdin).unwrap();
        // A board that cannot be saved in the folder goes to the temporary one.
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

    /// Checks for this status, no output, and one line of error that holds `words`.
    #[track_caller]
    pub fn assert_refused(&self, status: i32, words: &str) {
        let line = self.stderr.strip_suffix('\n').unwrap_or("no line end");
        assert_eq!((self.status, self.stdout.as_str()), (status, ""), "{self:?}");
        assert!(line.starts_with("error: ") && !line.contains(char::is_control), "{self:?}");
        assert!(line.contains(words), "{words:?} is not in {line:?}");
    }
}
