//! Where the Python and C bindings do their work: on the calling thread if it is short, and
//! otherwise on a [`Pool`].
//!
//! They never use `rayon`'s global pool. After a `fork` that pool has no threads, and anything
//! that is given to it waits for ever.

#![forbid(unsafe_code)]

mod pool;
mod timed;
mod work_time;

pub use pool::Pool;
pub use timed::TimedSimulation;
pub use work_time::WorkTime;
