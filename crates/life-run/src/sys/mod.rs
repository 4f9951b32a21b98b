//! The operating system.

pub mod cpu;
pub mod libc_calls;
pub mod memory;
pub mod shutdown;
pub mod signals;
