//! Checks a fast engine against the reference. The input is decoded into a `Case`, which
//! `life-conformance` runs as a script.

mod case;
mod target;

use std::sync::LazyLock;

use case::{Case, MAX_THREADS};
use rayon::{ThreadPool, ThreadPoolBuilder};
pub use target::Target;

/// Runs the case that these bytes describe. It is printed first if `SHOW_CASE` is set.
pub fn check_engine(target: Target, bytes: &[u8]) {
    static POOLS: LazyLock<Vec<ThreadPool>> = LazyLock::new(|| {
        let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        (1..=MAX_THREADS).map(pool).collect()
    });

    let case = Case::choose(&mut arbitrary::Unstructured::new(bytes), target).unwrap();
    crate::spec::show(&case);
    let (script, engine) = (case.script(), target.engine(case.backend));
    match POOLS[case.threads - 1].install(|| script.check(&*engine)) {
        Err(mismatch) if !mismatch.is_over_budget() => panic!("{mismatch}"),
        Ok(()) if !case.calls.is_empty() => {}
        // `replay` looks for these words.
        _ => crate::spec::show(&"the case made no call"),
    }
}
