//! What the caller has done since the last engine check.
//!
//! The engine that is faster over one long run can be the slower in a game loop, which steps one
//! generation at a time and reads every cell after each.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::circuit::CompiledRule;
use crate::sparse::{TILE_HEIGHT, TILE_WIDTH, TILES_IN_CACHE};

#[derive(Default)]
pub(super) struct Usage {
    generations: u64,
    /// The calls that stepped those generations.
    calls: u64,
    /// The cells of the rectangles that were read or written. It is atomic, since reading takes
    /// `&self`.
    copied_cells: AtomicU64,
}

impl Usage {
    pub fn add_step(&mut self, generations: u64) {
        self.generations = self.generations.saturating_add(generations);
        self.calls += 1;
    }

    pub fn add_copy(&self, cells: u64) {
        self.copied_cells.fetch_add(cells, Relaxed);
    }

    pub fn has_copies(&self) -> bool {
        self.copied_cells.load(Relaxed) > 0
    }

    /// The average use in one generation, on a board whose area is this many tiles.
    pub fn per_generation(&self, tiles: f64) -> Rates {
        let generations = self.generations.max(1) as f64;
        let cells = tiles.max(1.0) * (TILE_WIDTH * TILE_HEIGHT) as f64;
        let copies = self.copied_cells.load(Relaxed) as f64 / cells / generations;
        Rates { calls: self.calls as f64 / generations, copies }
    }
}

/// The use of a simulation in each generation. The default is one long run.
///
/// Times are in units of the dense engine's time to step the area of one sparse tile.
#[derive(Clone, Copy, Default)]
pub(super) struct Rates {
    calls: f64,
    /// How many times the whole board is read or written.
    copies: f64,
}

impl Rates {
    /// The dense engine's time for a generation of this many tiles.
    pub fn dense_time(self, tiles: f64) -> f64 {
        const COPY: f64 = 6.0;
        tiles * (1.0 + self.copies * COPY)
    }

    /// The sparse engine's time for a generation, if it holds `occupied` tiles and steps
    /// `changing`.
    pub fn sparse_time(self, changing: f64, occupied: f64) -> f64 {
        const COPY: f64 = 24.0;
        // However few generations a visit steps, it takes as long as about this many.
        const MIN_VISIT: f64 = 4.5;
        let stepping = sparse_stepping_time(changing) * (self.calls * MIN_VISIT).max(1.0);
        stepping + occupied * self.copies * COPY
    }
}

/// The nanoseconds that this many units of time take, when shared among the threads.
pub(super) fn nanoseconds(units: f64, rule: &CompiledRule) -> f64 {
    const UNIT: f64 = 7.0;
    const LEAST: f64 = 20.0;
    const UNITS_FOR_THREADS: f64 = 1000.0;
    // HashLife, which this is compared with, also gains from threads, though less.
    let threads = if units < UNITS_FOR_THREADS { 1 } else { crate::threads::available() };
    LEAST + units * UNIT * rule.relative_cost() / (threads as f64).sqrt()
}

/// The sparse engine's time for a tile that is in the cache.
pub(super) const CACHED_TILE: f64 = 4.5;

fn sparse_stepping_time(tiles: f64) -> f64 {
    const FETCHED: f64 = 9.0;
    let beyond_cache = tiles - TILES_IN_CACHE as f64;
    if beyond_cache <= 0.0 {
        return tiles * CACHED_TILE;
    }
    // Threads help the dense engine more, because part of each sparse round is serial.
    let handicap = 1.0 + (crate::threads::available() - 1) as f64 / 5.0;
    (tiles * CACHED_TILE + beyond_cache * (FETCHED - CACHED_TILE)) * handicap
}
