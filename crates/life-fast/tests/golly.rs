//! Whole boards against Golly, an independent engine, on the patterns that come with it.
//!
//! It needs Debian's `golly` package: `cargo test -p life-fast --test golly -- --ignored`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use life_core::{Board, Engine};
use life_fast::{Auto, Backend, Sparse};

const PATTERNS: &str = "/usr/share/golly/Patterns/Life";
const FOLDERS: [&str; 8] = [
    "Breeders",
    "Guns",
    "Methuselahs",
    "Oscillators",
    "Puffers",
    "Rakes",
    "Signal-Circuitry",
    "Spaceships",
];

/// The files in those folders are stepped 1,000 generations, unless they are larger than this.
const MOST_BYTES: u64 = 40_000;

/// Some of the larger files, and some longer runs.
const OTHER_RUNS: [(&str, u64); 8] = [
    ("Guns/Cordership-gun-p784.rle", 600),
    ("Miscellaneous/twinprimes.rle", 300),
    ("Oscillators/DRH-oscillators.rle", 400),
    ("Rakes/c4-sideways-rake.rle", 400),
    ("Signal-Circuitry/Turing-Machine-3-state.rle", 400),
    ("Guns/period-52-glider-gun.rle", 2000),
    ("Methuselahs/acorn.lif", 20_000),
    ("Methuselahs/lidka-predecessor.rle", 2000),
];

fn patterns() -> Vec<PathBuf> {
    let files = |folder| fs::read_dir(Path::new(PATTERNS).join(folder)).expect("no Golly patterns");
    let is_wanted = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension == "rle" || extension == "lif")
            && path.metadata().unwrap().len() <= MOST_BYTES
    };
    FOLDERS.into_iter().flat_map(files).map(|file| file.unwrap().path()).filter(is_wanted).collect()
}

/// Golly's board after `generations`. It is saved as macrocell, since Golly's RLE has no position.
fn golly(pattern: &Path, generations: u64) -> Board {
    let saved = Path::new(env!("CARGO_TARGET_TMPDIR")).join("golly.mc");
    let _ = fs::remove_file(&saved);
    let mut command = Command::new("bgolly");
    command.args(["-a", "HashLife", "-m", &generations.to_string()]);
    command.args(["-i", &generations.max(1).to_string(), "-o"]).arg(&saved).arg(pattern);
    command.output().expect("no bgolly");

    life_formats::open(saved).unwrap_or_else(|error| panic!("{}: {error}", pattern.display())).board
}

#[test]
#[ignore = "needs Golly"]
fn gollys_patterns_end_on_the_same_boards_as_in_golly() {
    let mut engines: Vec<Box<dyn Engine>> = vec![Box::new(Auto::new())];
    engines.extend(Backend::available().map(|b| Box::new(Sparse::new().with_backend(b)) as _));

    let patterns = patterns();
    assert_eq!(patterns.len(), 84, "{patterns:#?}");
    let others =
        OTHER_RUNS.map(|(file, generations)| (Path::new(PATTERNS).join(file), generations));
    for (pattern, generations) in patterns.into_iter().map(|file| (file, 1000)).chain(others) {
        let (start, expected) = (golly(&pattern, 0), golly(&pattern, generations));
        for engine in &engines {
            let mut sim = engine.load(start.clone()).unwrap();
            assert!(sim.population() > 0, "{}", pattern.display());
            sim.advance(generations).unwrap();
            let is_same = sim.runs().eq(expected.runs().flatten());
            assert!(is_same, "{} on {}", engine.name(), pattern.display());
        }
    }
}
