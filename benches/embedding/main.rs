//! Criterion groups for what a program that embeds the engine does: one generation of rows, a
//! batch, a frame, and loading. `cargo bench -p life-benches --bench embedding`; a filter such as
//! `-- batch-` picks some.
//!
//! They run on one thread, each beside a baseline such as copying the cells. Results are first
//! compared with the reference. `cargo test` makes only those checks, on smaller boards.

mod batch;
mod boards;
mod frame;
mod pairs;
mod process;
mod rows;

use pairs::Pairs;

fn main() {
    // On the main thread the allocator behaves as it does for most callers.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let mut pairs = Pairs::new();
    rows::groups(&mut pairs);
    batch::groups(&mut pairs);
    frame::groups(&mut pairs);
    process::groups(&mut pairs);
    pairs.print_ratios();
}
