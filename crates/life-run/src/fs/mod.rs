//! Writing to files and pipes. A file is replaced whole or not at all.

mod atomic_file;
mod background_writer;
mod destination;
mod durable;
mod paths;
mod permissions;

pub use atomic_file::{AtomicFile, private_temp_dir};
pub use background_writer::BackgroundWriter;
pub use destination::{Destination, DestinationKind, OnSignal};
pub use durable::{sync, write_and_sync};
pub use paths::{extension, folder_of, is_gzipped, names_stdout};
