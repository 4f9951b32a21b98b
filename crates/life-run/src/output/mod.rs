//! Writing a board, as a pattern file or as a picture.

mod apgcode;
mod board;
mod file;
mod picture;
mod rescue;

pub(crate) use board::format_for_any_size;
pub use board::{BoardWriter, save_board};
pub use file::{OutputFile, OutputFormat, PICTURE_FORMATS};
pub use picture::{PictureOptions, PictureWriter};
pub use rescue::rescue;
