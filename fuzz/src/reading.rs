//! Any input must give a consistent board, or an error message with no control characters.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use life_core::{Board, MemoryBudget, Rect, Run};
use life_formats::{Format, Pattern, ReadOptions, WriteOptions};

use crate::round_trip::{assert_round_trip, runs};

const BUDGET: u64 = 256 << 10;

/// A few bytes can describe more cells than can be checked quickly.
const MAX_CELLS: u64 = 1 << 14;

/// Reads the bytes as a file of this format.
pub fn check_reader(format: Format, bytes: &[u8]) {
    if let Some(pattern) = read(bytes, ReadOptions::default().with_format(format)) {
        check_pattern(&pattern);
    }
}

/// Reads the bytes as a file of unknown format, and then again gzipped.
pub fn check_any_file(bytes: &[u8]) {
    let pattern = read(bytes, ReadOptions::default());
    pattern.iter().for_each(check_pattern);

    // Random bytes seldom have a valid checksum, so this is how most inputs reach the gzip reader.
    if !bytes.starts_with(b"\x1f\x8b") {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(bytes).unwrap();
        let unpacked = read(&encoder.finish().unwrap(), ReadOptions::default());
        assert_eq!(unpacked.map(summary), pattern.map(summary), "gzip changes the result");
    }
}

fn read(bytes: &[u8], options: ReadOptions) -> Option<Pattern> {
    life_formats::read_with(bytes, &options.with_memory(MemoryBudget::bytes(BUDGET)))
        .inspect_err(|error| assert!(!error.to_string().contains(char::is_control), "{error:?}"))
        .ok()
}

fn summary(Pattern { board, format, metadata, .. }: Pattern) -> (String, Vec<Run>) {
    let runs = board.runs().take(MAX_CELLS as usize).map(Result::unwrap).collect();
    (format!("{format} {board:?} {metadata:?}"), runs)
}

fn check_pattern(pattern: &Pattern) {
    let board = &pattern.board;
    assert!(board.memory_used() <= BUDGET, "{} bytes", board.memory_used());
    assert!(Rect::PLANE.covers(board.bounds()) && board.bounds().covers(board.extent()));
    assert!(board.extent().covers(board.live_bounds().unwrap()));
    board.edges().check_bounds(board.bounds()).unwrap();
    if board.population().unwrap() <= MAX_CELLS {
        assert_runs_agree(board);
        assert_round_trip(board, &WriteOptions::like(pattern));
    }
}

fn assert_runs_agree(board: &Board) {
    let runs = runs(board);
    assert!(runs.iter().all(|run| run.length > 0));
    assert!(
        runs.is_sorted_by(|a, b| (a.y, a.end()) < (b.y, b.x)),
        "runs touch or are out of order"
    );
    assert_eq!(runs.iter().map(|run| run.length).sum::<u64>(), board.population().unwrap());
    let live = runs.iter().map(|run| run.area()).fold(Rect::EMPTY, Rect::union);
    assert_eq!(live, board.live_bounds().unwrap());
}
