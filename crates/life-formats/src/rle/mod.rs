//! Run-length encoded patterns, as LifeWiki and Golly write them.
//!
//! ```text
//! #CXRLE Pos=-4,-3 Gen=12             where the data goes, and its generation
//! #C Other lines like this are comments
//! x = 3, y = 3, rule = B3/S23:T8,6    its size, its rule, and here an 8x6 torus
//! bo$2bo$3o!                          b dead, o alive, $ next row, ! end
//! ```

mod header;
mod pasted;
mod reader;
mod token;
mod writer;

pub(crate) use reader::{has_damaged_header, is_in_prose, read, recognizes};
pub(crate) use writer::write;
