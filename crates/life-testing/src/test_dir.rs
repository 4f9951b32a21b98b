//! A temporary folder to run `life` in.

use std::path::PathBuf;
use std::process::Command;
use std::{fs, io};

use serde_json::Value;
use tempfile::{NamedTempFile, TempDir};

use crate::outcome::Outcome;

pub struct TestDir {
    life: PathBuf,
    root: TempDir,
    /// The commands' `TMPDIR`. A board goes there if it cannot be saved in `root`, and MPI
    /// launchers clash if they share one.
    scratch: TempDir,
}

impl TestDir {
    /// An empty folder. `life` is the path of the binary.
    pub fn new(life: impl Into<PathBuf>) -> Self {
        Self { life: life.into(), root: TempDir::new().unwrap(), scratch: TempDir::new().unwrap() }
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

    /// The sorted names in the folder, hidden ones included.
    pub fn names(&self) -> Vec<String> {
        let name =
            |entry: io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
        let mut names: Vec<_> = fs::read_dir(&self.root).unwrap().map(name).collect();
        names.sort();
        names
    }

    /// Makes a command run in this folder, with `$LIFE` set to the binary.
    pub fn prepare<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.current_dir(&self.root).env("TMPDIR", self.scratch.path()).env("LIFE", &self.life)
    }

    /// Runs `life` with these space-separated arguments and this standard input.
    pub fn life(&self, args: &str, stdin: &str) -> Outcome {
        let input = NamedTempFile::new().unwrap();
        fs::write(&input, stdin).unwrap();
        let mut life = Command::new(&self.life);
        life.args(args.split(' ')).stdin(input.reopen().unwrap());
        self.prepare(&mut life).output().unwrap().into()
    }

    /// Runs `life run` with these flags and no input.
    pub fn run(&self, flags: &str) -> Outcome {
        self.life(&format!("run {flags}"), "")
    }

    pub fn info(&self, file: &str) -> Value {
        self.life(&format!("info {file} --json"), "").summary()
    }

    pub fn shell(&self, script: &str) -> Outcome {
        self.prepare(Command::new("sh").args(["-c", script])).output().unwrap().into()
    }
}
