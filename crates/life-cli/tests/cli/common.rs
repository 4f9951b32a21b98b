//! Runs the built `life` in a temporary folder.

use std::ops::Deref;
use std::process::{Child, Command, Stdio};

use life_core::{Board, Engine, Reference, Simulation};
use life_testing::{Outcome, TestDir};
use serde_json::Value;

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

/// A process that is killed on a drop.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A [`TestDir`], with the helpers that only these tests need.
pub struct Folder(TestDir);

impl Deref for Folder {
    type Target = TestDir;

    fn deref(&self) -> &TestDir {
        &self.0
    }
}

impl Folder {
    pub fn new() -> Self {
        Self(TestDir::new(LIFE))
    }

    /// A folder that holds one file.
    pub fn with(name: &str, text: &str) -> Self {
        let folder = Self::new();
        folder.write(name, text);
        folder
    }

    /// Starts `program` and does not wait for it. All three of its standard streams are pipes.
    pub fn spawn(&self, program: &[&str], args: &str) -> Running {
        let mut command = Command::new(program[0]);
        self.prepare(&mut command).args(&program[1..]).args(args.split(' '));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Running(command.spawn().unwrap())
    }

    /// The coordinates of the live cells in a file.
    pub fn cells(&self, file: &str) -> String {
        self.run(&format!("{file} -n 0 --to life106")).success()
    }

    /// A saved board's generation, bounds, rule, edges and cells, under the keys of `life info`.
    pub fn state(&self, file: &str) -> Value {
        let info = self.life(&format!("info {file} --json --no-digest"), "").summary();
        let keys = ["generation", "x", "y", "width", "height", "rule", "edges"];
        let fields = keys.into_iter().map(|key| (key, info[key].clone()));
        fields.chain([("cells", self.cells(file).into())]).collect()
    }

    /// Starts a shell command in a pseudo-terminal. `$LIFE` is the binary.
    #[cfg(target_os = "linux")]
    pub fn terminal(&self, command: &str) -> life_testing::Terminal {
        life_testing::Terminal::run(LIFE.as_ref(), &self.path(""), command)
    }
}

pub fn life(args: &str, stdin: &str) -> Outcome {
    Folder::new().life(args, stdin)
}

pub fn run(flags: &str) -> Outcome {
    Folder::new().run(flags)
}
