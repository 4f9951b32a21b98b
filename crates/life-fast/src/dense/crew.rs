//! Sharing tiles among threads so that each keeps its own.
//!
//! A thread that fills a tile has its pages put in the nearest memory, and one that has just stepped
//! a small tile has it in cache. Rayon hands work to whoever is free, which would lose both. So each
//! thread has a *home* stretch of the tiles. It does those first, and only then helps the others,
//! from the far end of theirs.

use std::slice::IterMut;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// Cuts a slice that has an item for each tile into the stretches of this many threads.
pub(super) fn homes<T>(
    threads: usize,
    mut items: &mut [T],
) -> impl Iterator<Item = IterMut<'_, T>> {
    (1..=threads.min(items.len())).rev().map(move |homes| {
        let home = items.split_off_mut(..items.len().div_ceil(homes));
        home.unwrap_or_default().iter_mut()
    })
}

/// Does `work` on every item of every home. A single home stays on the calling thread.
pub(super) fn share<H>(homes: impl Iterator<Item = H>, work: impl Fn(H::Item) + Sync)
where
    H: DoubleEndedIterator + Send,
{
    let mut homes = homes.peekable();
    let Some(first) = homes.next() else { return };
    if homes.peek().is_none() {
        return first.for_each(work);
    }
    let homes: Vec<Mutex<H>> = [first].into_iter().chain(homes).map(Mutex::new).collect();
    // Once one thread has been round every home, the others need not.
    let all_taken = AtomicBool::new(false);
    (0..homes.len()).into_par_iter().with_max_len(1).for_each(|_| {
        let own = rayon::current_thread_index().unwrap_or(0);
        for distance in (0..homes.len()).take_while(|_| !all_taken.load(Ordering::Relaxed)) {
            let next = || {
                let home = homes[(own + distance) % homes.len()].lock();
                let mut home = home.unwrap_or_else(PoisonError::into_inner);
                if distance == 0 { home.next() } else { home.next_back() }
            };
            std::iter::from_fn(next).for_each(&work);
        }
        all_taken.store(true, Ordering::Relaxed);
    });
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn threads_that_keep_pace_do_their_own_stretches() {
        const THREADS: usize = 5;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(THREADS).build().unwrap();
        let (mut done_by, in_step) = ([None; 3 * THREADS], Barrier::new(THREADS));
        pool.install(|| {
            share(homes(THREADS, &mut done_by), |item| {
                *item = rayon::current_thread_index();
                in_step.wait();
            });
        });
        assert_eq!(done_by, std::array::from_fn(|index| Some(index / 3)));
    }

    #[test]
    fn every_item_is_done_once_on_a_pool_of_any_size() {
        for size in [1, 2, 9] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(size).build().unwrap();
            for (threads, items) in [(1, 4), (4, 0), (4, 3), (4, 4), (4, 23), (64, 100)] {
                let mut counts = vec![0; items];
                pool.install(|| share(homes(threads, &mut counts), |count| *count += 1));
                assert_eq!(counts, vec![1; items]);
            }
        }
    }
}
