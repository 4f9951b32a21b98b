//! Boards that come again.
//!
//! A [`watch`] keeps hashes of some past generations and says when one recurs. That only suggests
//! a period. It is proved by taking a [`copy`], stepping on and comparing every cell.
//! [`Auto`](crate::Auto) then jumps; a [`search`] goes on to find where the cycle began.

mod evidence;
mod lookout;
mod search;
mod stages;
#[cfg(test)]
mod tests;
mod watch;

pub(crate) use evidence::{copy, fingerprint, glance, is_same};
pub use search::{Cycle, CycleSearch, SearchOutcome};
pub(crate) use watch::{STRIDE, Watch};
