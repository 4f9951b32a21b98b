//! Noticing that a hash has recurred, with few hashes and bounded memory.
//!
//! The board is hashed once in each *interval*, and those hashes are kept. That finds the common
//! periods at once, since they divide the interval, but another period `p` may take `p` intervals.
//! So now and then there is a *scan*, which hashes every generation for one interval. If the board
//! has completed a cycle by then, one of those generations repeats a kept hash.

use foldhash::HashMap;
use life_core::{Error, Result};

/// Long enough that hashing costs almost nothing, and a multiple of most periods found in ash.
pub(crate) const HASH_INTERVAL: u64 = 960;

/// Past this many hashes, every other one is dropped and the interval doubles.
const MAX_KEPT: usize = 4096;

/// A scan costs as much as stepping dozens of intervals, so the first waits for this many.
const INTERVALS_BEFORE_SCAN: u64 = 1024;

pub(crate) struct HashHistory {
    /// The generation of the first hash.
    origin: u64,
    interval: u64,
    /// A hash for each interval so far.
    kept: Vec<u64>,
    /// The first generation that each of them was seen in.
    first_seen: HashMap<u64, u64>,
    scan: Option<Scan>,
    /// How long after `origin` the next scan begins.
    next_scan: u64,
    next_due: u64,
}

struct Scan {
    first: u64,
    last: u64,
    /// The hash of generation `first`, to catch periods that are shorter than the scan.
    hash: Option<u64>,
}

impl HashHistory {
    pub fn new(origin: u64, interval: u64) -> Self {
        let (kept, first_seen) = Default::default();
        let next_scan = interval.saturating_mul(INTERVALS_BEFORE_SCAN);
        Self { origin, interval, kept, first_seen, scan: None, next_scan, next_due: origin }
    }

    /// Turns off scans, other than those begun by [`scan`](Self::scan).
    pub fn without_scans(self) -> Self {
        Self { next_scan: u64::MAX, ..self }
    }

    pub fn interval(&self) -> u64 {
        self.interval
    }

    /// The generation whose hash must be passed to [`record`](Self::record) next.
    pub fn next_due(&self) -> u64 {
        self.next_due
    }

    /// Begins a scan, and returns its last generation. The scan is sure to find a period of up to
    /// `longest` if a whole cycle has passed since `origin`.
    pub fn scan(&mut self, generation: u64, longest: u64) -> Result<u64> {
        let last =
            generation.checked_add(self.interval.min(longest)).ok_or(Error::GenerationOverflow)?;
        self.scan = Some(Scan { first: generation, last, hash: None });
        self.next_due = generation;
        Ok(last)
    }

    /// Records a hash. If it has been seen before, returns how many generations ago: the *gap*.
    pub fn record(&mut self, generation: u64, hash: u64) -> Option<u64> {
        let elapsed = generation - self.origin;
        if elapsed >= self.next_scan && self.scan.is_none() {
            self.next_scan = elapsed.saturating_mul(2);
            // This fails only if the generation count is about to overflow, when no scan is needed.
            self.scan(generation, u64::MAX).ok();
        }
        let mut before = self.first_seen.get(&hash).copied();
        if let Some(scan) = &mut self.scan {
            if *scan.hash.get_or_insert(hash) == hash {
                before = before.or(Some(scan.first));
            }
            self.scan.take_if(|scan| generation >= scan.last);
        }
        if elapsed / self.interval == self.kept.len() as u64 {
            self.keep(hash);
        }
        if self.kept.len() > MAX_KEPT && self.scan.is_none() {
            self.interval *= 2;
            self.first_seen.clear();
            std::mem::take(&mut self.kept).into_iter().step_by(2).for_each(|hash| self.keep(hash));
        }
        self.next_due =
            if self.scan.is_some() { generation.saturating_add(1) } else { self.next_sample() };
        before.map(|before| generation - before).filter(|&gap| gap > 0)
    }

    fn keep(&mut self, hash: u64) {
        let generation = self.next_sample();
        self.first_seen.entry(hash).or_insert(generation);
        self.kept.push(hash);
    }

    fn next_sample(&self) -> u64 {
        self.origin.saturating_add(self.interval.saturating_mul(self.kept.len() as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first gap reported, up to `end`, for a run that enters a cycle at `since`.
    fn first_gap(history: &mut HashHistory, (since, period): (u64, u64), end: u64) -> Option<u64> {
        while history.next_due() <= end {
            let generation = history.next_due();
            let state = generation.checked_sub(since).map_or(generation, |n| since + n % period);
            if let Some(gap) = history.record(generation, state) {
                return Some(gap);
            }
        }
        None
    }

    #[test]
    fn a_scan_finds_every_completed_cycle() {
        for (interval, end) in [(1, 20), (7, 40), (7, 42), (60, 25)] {
            for cycle in (3..=end).flat_map(|since| (1..=end - since).map(move |p| (since, p))) {
                let history = &mut HashHistory::new(3, interval);
                let gap = first_gap(history, cycle, end).or_else(|| {
                    let last = history.scan(end, end - 3).unwrap();
                    first_gap(history, cycle, last)
                });
                assert_eq!(gap.map(|gap| gap % cycle.1), Some(0), "{cycle:?}, interval {interval}");
            }
        }
    }

    #[test]
    fn a_long_period_is_found_soon_and_in_fixed_memory() {
        let (mut history, prime) = (HashHistory::new(0, HASH_INTERVAL), 100_000_007);
        let gap = first_gap(&mut history, (12_345, prime), 3 * prime);
        assert_eq!(gap.map(|gap| gap % prime), Some(0));
        assert!(history.first_seen.len() <= MAX_KEPT + 1);
    }
}
