//! Engines that are other programs.
//!
//! A [`Program`] speaks the protocol of `docs/verify.md` to a [`Process`], which may crash, hang
//! or flood at any moment. The [`Yard`] holds their files, and sees that none outlives the command.

mod adapter;
mod args;
mod child_scope;
mod process;
mod process_tree;
mod program;

pub use adapter::Language;
pub use args::OutsideArgs;
pub use child_scope::Yard;
pub use process::{Process, quoted};
pub use program::{Program, Reply, Transport, read_board, write_board};
