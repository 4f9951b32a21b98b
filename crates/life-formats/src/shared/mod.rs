//! Code that several formats use. Nothing here imports a format's module.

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
pub(crate) mod rows;
pub(crate) mod scanner;
pub(crate) mod text_rows;
