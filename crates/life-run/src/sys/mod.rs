//! The operating system: CPUs, memory, signals, and shutting down after one.

mod cpu;
mod libc_calls;
mod memory;
pub mod shutdown;
mod signals;

pub use cpu::{cpu_count, cpu_name};
pub use libc_calls::is_signal_ignored;
pub use memory::{free_memory, room_under_ulimit, share_heap_if_limited};
