/// The result of writing a picture.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a picture could not be written.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The board could not be read.
    #[error(transparent)]
    Board(#[from] life_core::Error),
    /// The picture could not be encoded, or its writer failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
