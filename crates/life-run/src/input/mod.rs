//! The board that a run starts from: a file, a named pattern or a soup, and what is added to it.

mod addition;
mod checkpoint_note;
mod fingerprint;
mod options;
mod patterns;
mod placement;
mod read;
mod transform;

pub use addition::Addition;
pub use checkpoint_note::CheckpointNote;
pub use fingerprint::fingerprint;
pub use options::{BoardOptions, Soup, Source};
pub use patterns::{GLIDER, NamedPattern, PATTERNS};
pub use placement::{Placement, trimmed};
pub use read::{Input, InputInfo, read_board};
pub use transform::Transform;
