//! Engines that are other programs.
//!
//! A [`Program`] speaks the protocol of `docs/verify.md` to a [`Process`], which may crash, hang
//! or flood at any moment. The [`ChildScope`] holds their files, and sees that none outlives the command.

mod adapter;
mod args;
mod child_scope;
mod process;
mod process_tree;
mod program;

pub use adapter::Language;
pub use args::ExternalArgs;
pub use child_scope::ChildScope;
pub use process::{Process, indented_lines};
pub use program::{Program, Reply, Transport, read_board, write_board};
