//! Writing files safely.

pub mod atomic_file;
pub mod background_writer;
pub mod destination;
pub mod permissions;
