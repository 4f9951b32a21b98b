//! Noticing that a hash has come before, in few looks and fixed memory.
//!
//! A board is looked at once a *stride*, and those hashes are kept. That finds the common periods
//! at once, since they divide the stride, but a long one only after as many strides. So now and
//! then comes a *burst*, a look at every generation for one stride. If the board has been round its
//! cycle by then, one of these generations is a period after one that was kept.

use foldhash::HashMap;
use life_core::{Error, Result};

/// Long enough that looking costs next to nothing, and a multiple of most periods found in ash.
pub(crate) const STRIDE: u64 = 960;

/// Past this many hashes, every other one is dropped and the stride doubles.
const MOST_KEPT: usize = 4096;

/// A burst costs as much as dozens of strides, so the first waits for this many.
const STRIDES_TO_A_BURST: u64 = 1024;

pub(crate) struct Watch {
    /// The generation of the first look.
    origin: u64,
    stride: u64,
    /// A hash for each stride so far.
    kept: Vec<u64>,
    /// The first generation that each of them was seen in.
    first_seen: HashMap<u64, u64>,
    burst: Option<Burst>,
    /// How long after `origin` the next burst begins.
    next_burst: u64,
    next_look: u64,
}

struct Burst {
    first: u64,
    last: u64,
    /// That of generation `first`, for periods that are shorter than the burst.
    hash: Option<u64>,
}

impl Watch {
    pub fn new(origin: u64, stride: u64) -> Self {
        let (kept, first_seen) = Default::default();
        let next_burst = stride.saturating_mul(STRIDES_TO_A_BURST);
        Self { origin, stride, kept, first_seen, burst: None, next_burst, next_look: origin }
    }

    /// The watch, with no bursts but those that are asked for.
    pub fn without_bursts(self) -> Self {
        Self { next_burst: u64::MAX, ..self }
    }

    pub fn stride(&self) -> u64 {
        self.stride
    }

    /// The generation that must be shown to [`see`](Self::see) next.
    pub fn next_look(&self) -> u64 {
        self.next_look
    }

    /// Begins a burst, which is sure to find a period of up to `longest` if the board has been
    /// round it since the watch began. Returns the burst's last generation.
    pub fn burst(&mut self, generation: u64, longest: u64) -> Result<u64> {
        let last =
            generation.checked_add(self.stride.min(longest)).ok_or(Error::GenerationOverflow)?;
        self.burst = Some(Burst { first: generation, last, hash: None });
        self.next_look = generation;
        Ok(last)
    }

    /// If the hash has come before, how many generations ago.
    pub fn see(&mut self, generation: u64, hash: u64) -> Option<u64> {
        let elapsed = generation - self.origin;
        if elapsed >= self.next_burst && self.burst.is_none() {
            self.next_burst = elapsed.saturating_mul(2);
            // So near the end of the count, there is nothing left to gain from one.
            self.burst(generation, u64::MAX).ok();
        }
        let mut before = self.first_seen.get(&hash).copied();
        if let Some(burst) = &mut self.burst {
            if *burst.hash.get_or_insert(hash) == hash {
                before = before.or(Some(burst.first));
            }
            self.burst.take_if(|burst| generation >= burst.last);
        }
        if elapsed / self.stride == self.kept.len() as u64 {
            self.keep(hash);
        }
        if self.kept.len() > MOST_KEPT && self.burst.is_none() {
            self.stride *= 2;
            self.first_seen.clear();
            std::mem::take(&mut self.kept).into_iter().step_by(2).for_each(|hash| self.keep(hash));
        }
        self.next_look =
            if self.burst.is_some() { generation.saturating_add(1) } else { self.next_stride() };
        before.map(|before| generation - before).filter(|&gap| gap > 0)
    }

    fn keep(&mut self, hash: u64) {
        let generation = self.next_stride();
        self.first_seen.entry(hash).or_insert(generation);
        self.kept.push(hash);
    }

    fn next_stride(&self) -> u64 {
        self.origin.saturating_add(self.stride.saturating_mul(self.kept.len() as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Watches up to `end` a run that enters a cycle at `since`, and gives the first gap reported.
    fn first_gap(watch: &mut Watch, (since, period): (u64, u64), end: u64) -> Option<u64> {
        while watch.next_look() <= end {
            let generation = watch.next_look();
            let state = generation.checked_sub(since).map_or(generation, |n| since + n % period);
            if let Some(gap) = watch.see(generation, state) {
                return Some(gap);
            }
        }
        None
    }

    #[test]
    fn a_burst_finds_every_cycle_that_has_been_gone_round() {
        for (stride, end) in [(1, 20), (7, 40), (7, 42), (60, 25)] {
            for cycle in (3..=end).flat_map(|since| (1..=end - since).map(move |p| (since, p))) {
                let watch = &mut Watch::new(3, stride);
                let gap = first_gap(watch, cycle, end).or_else(|| {
                    let last = watch.burst(end, end - 3).unwrap();
                    first_gap(watch, cycle, last)
                });
                assert_eq!(gap.map(|gap| gap % cycle.1), Some(0), "{cycle:?}, stride {stride}");
            }
        }
    }

    #[test]
    fn a_long_period_is_found_soon_and_in_fixed_memory() {
        let (mut watch, prime) = (Watch::new(0, STRIDE), 100_000_007);
        let gap = first_gap(&mut watch, (12_345, prime), 3 * prime);
        assert_eq!(gap.map(|gap| gap % prime), Some(0));
        assert!(watch.first_seen.len() <= MOST_KEPT + 1);
    }
}
