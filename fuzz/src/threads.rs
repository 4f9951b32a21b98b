use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

pub const MAX_THREADS: usize = 5;

/// A pool of 1 to [`MAX_THREADS`] threads, which is kept from one input to the next.
pub fn pool(threads: usize) -> &'static ThreadPool {
    static POOLS: LazyLock<Vec<ThreadPool>> = LazyLock::new(|| {
        let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        (1..=MAX_THREADS).map(pool).collect()
    });
    &POOLS[threads - 1]
}
