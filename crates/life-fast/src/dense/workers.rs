//! Sharing tiles among threads.
//!
//! A thread that fills a tile gets its pages in the nearest memory, and a thread that has just
//! stepped a small tile has it in cache. Rayon's work stealing would lose both benefits. So each
//! worker owns a range of the tiles, and helps a busy worker only when none of its own is ready.
//!
//! Work comes in passes, with no barrier between them. A tile is ready for a pass as soon as its
//! neighbours have finished the previous one, so a slow thread delays few others.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use rayon::prelude::*;

use super::layout::{Layout, Split};

/// One pass of one tile.
#[derive(Clone, Copy)]
pub(super) struct Job {
    pub tile: usize,
    pub pass: usize,
    /// The index of the worker that runs the job, from 0.
    pub worker: usize,
}

/// Does `work` on every tile in every pass. With one thread, it runs on the calling thread.
///
/// With several passes, `work` must not wait for anything else on the pool.
pub(super) fn for_each_tile(
    layout: &Layout,
    threads: usize,
    passes: usize,
    work: impl Fn(Job) + Sync,
) {
    let tiles = layout.tiles();
    let ranges = Split { length: tiles, parts: threads.min(tiles) };
    if ranges.parts == 1 {
        for pass in 0..passes {
            (0..tiles).for_each(|tile| work(Job { tile, pass, worker: 0 }));
        }
        return;
    }
    let workers = Workers {
        layout,
        ranges,
        passes,
        progress: (0..tiles).map(|_| AtomicUsize::new(0)).collect(),
        is_claimed: (0..ranges.parts).map(|_| AtomicBool::new(false)).collect(),
        is_idle: (0..ranges.parts).map(|_| AtomicBool::new(false)).collect(),
        unfinished: AtomicUsize::new(tiles),
    };
    (0..ranges.parts).into_par_iter().with_max_len(1).for_each(|_| workers.join(&work));
}

struct Workers<'a> {
    layout: &'a Layout,
    ranges: Split,
    passes: usize,
    /// For each tile, twice the number of finished passes, plus one while a pass is running.
    progress: Vec<AtomicUsize>,
    /// For each range, whether a thread has taken it yet.
    is_claimed: Vec<AtomicBool>,
    /// For each range, whether its worker is looking for work, and so needs no help.
    is_idle: Vec<AtomicBool>,
    /// The number of tiles whose last pass has not begun.
    unfinished: AtomicUsize,
}

impl Workers<'_> {
    /// Claims a range, and runs jobs until all have begun.
    fn join(&self, work: &impl Fn(Job)) {
        let usual = rayon::current_thread_index().unwrap_or(0) % self.ranges.parts;
        let claim = |&worker: &usize| !self.is_claimed[worker].swap(true, Relaxed);
        let Some(worker) = starting_at(0..self.ranges.parts, usual).find(claim) else { return };
        let needs_help = |&tile: &usize| !self.is_idle[self.ranges.part_of(tile)].load(Relaxed);

        let own = self.ranges.part(worker);
        let (mut next_own, mut next_other, mut misses) = (own.start, own.end, 0);
        while self.unfinished.load(Relaxed) > 0 {
            let others = starting_at(0..self.ranges.length, next_other).filter(needs_help);
            let guard =
                starting_at(own.clone(), next_own).chain(others).find_map(|tile| self.begin(tile));
            self.is_idle[worker].store(guard.is_none(), Relaxed);
            let Some(PassGuard { tile, pass, .. }) = guard else {
                misses += 1;
                pause(misses);
                continue;
            };
            work(Job { tile, pass, worker });
            self.is_idle[worker].store(true, Relaxed);
            drop(guard);

            let next = if own.contains(&tile) { &mut next_own } else { &mut next_other };
            (*next, misses) = (tile + 1, 0);
        }
    }

    /// Claims a tile for its next pass, if the tile is ready.
    fn begin(&self, tile: usize) -> Option<PassGuard<'_>> {
        let progress = &self.progress[tile];
        let seen = progress.load(Relaxed);
        let pass = seen / 2;
        let has_caught_up = |neighbor: usize| self.progress[neighbor].load(Acquire) >= seen;
        let is_ready = seen.is_multiple_of(2)
            && pass < self.passes
            && self.layout.neighbors(tile).all(has_caught_up);
        if !is_ready || progress.compare_exchange(seen, seen + 1, Acquire, Relaxed).is_err() {
            return None;
        }
        if pass + 1 == self.passes {
            self.unfinished.fetch_sub(1, Relaxed);
        }
        Some(PassGuard { tile, pass, progress })
    }
}

/// Marks a tile's pass as finished when dropped, so that a panic leaves no thread waiting.
struct PassGuard<'a> {
    tile: usize,
    pass: usize,
    progress: &'a AtomicUsize,
}

impl Drop for PassGuard<'_> {
    fn drop(&mut self) {
        self.progress.fetch_add(1, Release);
    }
}

/// All of `range`, beginning at `start` and wrapping around.
fn starting_at(range: Range<usize>, start: usize) -> impl Iterator<Item = usize> {
    (start..range.end).chain(range.start..start)
}

/// Yields at first and sleeps later, since most waits are shorter than waking a thread takes.
fn pause(misses: u64) {
    if misses < 1000 {
        std::thread::yield_now();
    } else {
        std::thread::sleep(Duration::from_micros(50));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Barrier, Mutex};

    use super::*;
    use crate::dense::plan::{Plan, Tuning};

    /// A torus of this many panels and bands.
    fn layout(panels: usize, bands: usize) -> Layout {
        let plan =
            Plan { width: 1, height: 1, wrap: true, lanes: 1, threads: 1, tuning: Tuning::DEFAULT };
        let split = |parts| Split { length: 1000, parts };
        Layout { panels: split(panels), slabs: split(bands), ..plan.best() }
    }

    fn on_pool(threads: usize, work: impl FnOnce() + Send) {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work);
    }

    #[test]
    fn threads_that_keep_pace_do_their_own_ranges() {
        const THREADS: usize = 5;
        let (done_by, in_step) = (Mutex::new([None; 3 * THREADS]), Barrier::new(THREADS));
        on_pool(THREADS, || {
            for_each_tile(&layout(1, 3 * THREADS), THREADS, 1, |Job { tile, .. }| {
                done_by.lock().unwrap()[tile] = rayon::current_thread_index();
                in_step.wait();
            });
        });
        assert_eq!(done_by.into_inner().unwrap(), std::array::from_fn(|tile| Some(tile / 3)));
    }

    #[test]
    fn a_tile_does_each_pass_once_and_never_gets_ahead_of_its_neighbours() {
        const PASSES: usize = 30;
        for pool in [1, 2, 9] {
            for (threads, panels, bands) in
                [(1, 2, 2), (4, 1, 3), (4, 4, 1), (4, 5, 4), (64, 9, 11)]
            {
                let layout = layout(panels, bands);
                let finished = Mutex::new(vec![0; layout.tiles()]);
                let work = |Job { tile, pass, .. }| {
                    let before = finished.lock().unwrap().clone();
                    assert_eq!(before[tile], pass);
                    for (x, y) in (0..9)
                        .map(|i| (tile + panels - 1 + i % 3, tile / panels + bands - 1 + i / 3))
                    {
                        assert!(before[y % bands * panels + x % panels] >= pass);
                    }
                    // Some tiles are slow, for the others to try to run ahead.
                    std::thread::sleep(Duration::from_micros(if tile % 7 == 0 { 200 } else { 0 }));
                    finished.lock().unwrap()[tile] += 1;
                };
                on_pool(pool, || for_each_tile(&layout, threads, PASSES, work));
                assert_eq!(finished.into_inner().unwrap(), vec![PASSES; layout.tiles()]);
            }
        }
    }

    #[test]
    #[should_panic = "a fault"]
    fn a_panic_reaches_the_caller() {
        let work = |Job { tile, pass, .. }| assert!((tile, pass) != (2, 3), "a fault");
        on_pool(4, || for_each_tile(&layout(1, 4), 4, 9, work));
    }
}
