//! Running `bgolly`, Golly's command-line program, and comparing its boards with ours.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use life_core::{Board, Run, View};
use life_formats::Format;

pub const PATTERNS: &str = "/usr/share/golly/Patterns";

/// A path that no other test uses.
fn temporary(name: &str) -> PathBuf {
    let test = std::thread::current().name().unwrap().replace(':', "-");
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{test}-{name}"))
}

/// Saves a board for Golly to read.
pub fn save<'a>(board: impl Into<View<'a>>, format: Format) -> PathBuf {
    let path = temporary("ours");
    life_formats::write(File::create(&path).unwrap(), board.into(), format).unwrap();
    path
}

/// The file that Golly saves at `generation`. The `extension` chooses its format.
pub fn run(algorithm: &str, pattern: &Path, generation: u64, extension: &str) -> PathBuf {
    let saved = temporary("gollys").with_extension(extension);
    let _ = fs::remove_file(&saved);
    let mut command = Command::new("bgolly");
    command.args(["-a", algorithm, "-s", "/usr/share/golly/Rules/", "-q", "-q", "-M", "2000"]);
    command.args(["-m", &generation.to_string(), "-o"]).arg(&saved).arg(pattern);
    let output = command.output().expect("no bgolly");
    assert!(saved.exists(), "{}: {output:?}", pattern.display());
    saved
}

pub fn open(file: &Path) -> Board {
    life_formats::open(file).unwrap_or_else(|error| panic!("{}: {error}", file.display())).board
}

/// Golly's board at `generation`. It is saved as macrocell, since Golly's RLE has no position.
pub fn golly(pattern: &Path, generation: u64) -> Board {
    open(&run("HashLife", pattern, generation, "mc"))
}

/// The live cells, moved to the origin.
pub fn shape(board: &Board) -> Vec<Run> {
    let origin = board.live_bounds().unwrap();
    let moved = |run: Run| Run { x: run.x - origin.x, y: run.y - origin.y, ..run };
    board.runs().map(|run| moved(run.unwrap())).collect()
}

/// Checks that Golly steps the file to this board.
#[track_caller]
pub fn assert_golly_reaches(algorithm: &str, pattern: &Path, ours: &Board, case: &str) {
    // Only QuickLife takes a background that alternates, and it saves only RLE.
    if ours.b0().alternates(ours.rule()) {
        let gollys = open(&run("QuickLife", pattern, ours.generation(), "rle"));
        return assert!(shape(&gollys) == shape(ours), "{case}");
    }
    let gollys = open(&run(algorithm, pattern, ours.generation(), "mc"));
    let [gollys, ours] = [&gollys, ours].map(|board| {
        let cells = life_formats::tree_digest(board).unwrap();
        (board.rule(), board.edges(), board.generation(), board.live_bounds().unwrap(), cells)
    });
    assert_eq!(ours, gollys, "{case}");
}
