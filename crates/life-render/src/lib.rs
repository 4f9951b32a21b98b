//! Draws a board as a PNG, or a series of boards as a GIF.
//!
//! A [`Layout`] chooses the cells to show and their scale. Its [`Canvas`] cuts those cells into
//! square blocks and gives each block a shade, and a palette gives each shade a colour.
//!
//! **This crate has no stable API.** It is for this project's programs, and changes without notice.

#![forbid(unsafe_code)]

mod canvas;
mod gif;
mod layout;
mod palette;
mod png;
mod tree_counter;

pub use canvas::Canvas;
pub use gif::GifWriter;
pub use layout::{Framing, Layout, PictureFormat, Scale, TooLarge};
pub use png::write_png;
