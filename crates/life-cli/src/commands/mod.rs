pub mod bench;
pub mod completions;
pub mod engines;
pub mod info;
pub mod man;
pub mod play;
pub mod verify;
