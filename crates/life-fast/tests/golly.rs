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
const GENERATIONS: u64 = 1000;

/// The largest files take long, and show nothing that the others do not.
const MOST_BYTES: u64 = 40_000;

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
    for pattern in patterns {
        let (start, expected) = (golly(&pattern, 0), golly(&pattern, GENERATIONS));
        for engine in &engines {
            let mut sim = engine.load(start.clone()).unwrap();
            assert!(sim.population() > 0, "{}", pattern.display());
            sim.advance(GENERATIONS).unwrap();
            let is_same = sim.runs().eq(expected.runs().flatten());
            assert!(is_same, "{} on {}", engine.name(), pattern.display());
        }
    }
}
