//! Code that several formats use. Nothing here imports a format's module.

pub(crate) mod b0_mark;
pub(crate) mod blocks;
pub(crate) mod comments;
pub(crate) mod context;
pub(crate) mod golly_grid;
pub(crate) mod gzip;
pub(crate) mod life_comment;
pub(crate) mod limits;
pub(crate) mod metadata;
pub(crate) mod pasted;
pub(crate) mod raster;
pub(crate) mod scanner;
pub(crate) mod text_rows;

/// The size of the windows that writers read a board through: large enough for an engine to fill
/// on several threads, and small enough to stay in cache.
pub(crate) const WINDOW_WORDS: u64 = 1 << 18;
