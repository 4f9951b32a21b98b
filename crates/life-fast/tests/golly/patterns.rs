//! Long runs of the patterns that come with Golly, on each engine.

use std::fs;
use std::path::{Path, PathBuf};

use life_core::{Engine, LoadOptions, MemoryBudget};
use life_fast::{Auto, Backend, HashLife, Sparse};
use life_formats::Format;

use crate::bgolly::{PATTERNS, golly, save};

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

fn in_life_folder(path: &str) -> PathBuf {
    Path::new(PATTERNS).join("Life").join(path)
}

fn patterns() -> Vec<PathBuf> {
    let files = |folder| fs::read_dir(in_life_folder(folder)).expect("no Golly patterns");
    let is_wanted = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension == "rle" || extension == "lif")
            && path.metadata().unwrap().len() <= MOST_BYTES
    };
    FOLDERS.into_iter().flat_map(files).map(|file| file.unwrap().path()).filter(is_wanted).collect()
}

#[test]
#[ignore = "needs Golly"]
fn gollys_patterns_end_on_the_same_boards_as_in_golly() {
    let mut engines: Vec<Box<dyn Engine>> = vec![Box::new(Auto::new()), Box::new(HashLife::new())];
    engines.extend(Backend::available().map(|b| Box::new(Sparse::new().with_backend(b)) as _));

    let patterns = patterns();
    assert_eq!(patterns.len(), 84, "{patterns:#?}");
    let others = OTHER_RUNS.map(|(file, generations)| (in_life_folder(file), generations));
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

/// Golly's macrocell files are compared as trees, since many of these boards are too large to list.
#[test]
#[ignore = "needs Golly"]
fn gollys_hashlife_patterns_end_on_the_same_trees_as_in_golly() {
    let folder = fs::read_dir(Path::new(PATTERNS).join("HashLife")).unwrap();
    let files: Vec<_> = folder.map(|file| file.unwrap().path()).collect();
    assert_eq!(files.len(), 26);
    let small = LoadOptions::default().with_memory(MemoryBudget::bytes(24 << 20));
    for file in files {
        let name = file.file_name().unwrap().to_str().unwrap();
        let is_slow = [
            "demonoid",
            "hexadecimal",
            "metapixel",
            "totalperiodic",
            "unlimited",
            "triple",
            "jagged",
            "loafer",
            "puzzle",
        ]
        .iter()
        .any(|start| name.starts_with(start));
        let generations = if is_slow { 6_001 } else { 200_001 };
        let (start, expected) = (golly(&file, 0), golly(&file, generations));
        let expected =
            life_formats::tree_digest(&expected).map(|digest| (expected.bounds(), digest)).unwrap();
        let runs: [(&dyn Engine, _); 2] =
            [(&Auto::new(), &LoadOptions::default()), (&HashLife::new(), &small)];
        for (engine, options) in runs {
            let mut sim = engine.load_with(start.clone(), options).unwrap();
            sim.advance(generations).unwrap();
            let found = (sim.bounds(), life_formats::tree_digest(&sim).unwrap());
            assert_eq!(found, expected, "{} on {name}", engine.name());
        }
    }
}

#[test]
#[ignore = "needs Golly"]
fn the_far_workloads_have_the_digests_of_gollys_boards() {
    for workload in life_conformance::far_workloads() {
        let file = save(&workload.board, Format::Macrocell);
        for stop in workload.stops {
            let board = golly(&file, stop.generations);
            let is_tree = stop.digest.starts_with("tree:");
            let digest = if is_tree {
                life_formats::tree_digest(&board)
            } else {
                life_formats::digest(&board)
            };
            assert_eq!(digest.unwrap(), stop.digest, "{} at {}", workload.name, stop.generations);
        }
    }
}
