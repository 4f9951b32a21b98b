//! Reads and writes Game of Life boards: RLE, `.cells`, Life 1.05 and 1.06, macrocell, PBM, JSON
//! arrays, CSV matrices and text boards, any of them gzipped. It also reads apgcodes.
//!
//! ```
//! use life_formats::Format;
//!
//! let glider = life_formats::read("#N Glider\nx = 3, y = 3\nbo$2bo$3o!".as_bytes())?;
//! assert_eq!(glider.format, Format::Rle);
//! assert_eq!(glider.metadata.name.as_deref(), Some("Glider"));
//!
//! let mut text = Vec::new();
//! life_formats::write(&mut text, &glider.board, Format::Text)?;
//! assert_eq!(text, b"^X^\n^^X\nXXX\n");
//! # Ok::<(), life_formats::Error>(())
//! ```
//!
//! The format is detected from the content. Readers and writers stream, and do their own buffering.

#![forbid(unsafe_code)]

// One module for each format.
mod apgcode;
mod csv;
mod json;
mod life105;
mod life106;
mod macrocell;
mod pbm;
mod plaintext;
mod rle;

// The public API, format detection, and what the formats share.
mod detect;
mod error;
mod format;
mod hints;
mod read;
mod shared;
mod write;

pub use error::{Error, Place, Result};
pub use format::{Format, Separator, Style};
pub use macrocell::tree_digest;
pub use pbm::digest;
pub use read::{Pattern, ReadOptions, open, open_with, read, read_with};
pub use shared::golly_grid::GollyRule;
pub use shared::metadata::Metadata;
pub use write::{WriteOptions, write, write_pbm_header, write_pbm_rows, write_with};
