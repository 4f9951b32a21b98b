//! Boards that come again.
//!
//! A [`history`] keeps hashes of some past generations and says when one recurs. That only suggests
//! a period. It is proved by taking a [`copy`], stepping on and comparing every cell.
//! [`Auto`](crate::Auto) then jumps; a [`search`] goes on to find where the cycle began.

mod compare;
mod detector;
mod history;
mod outcome;
mod search;
mod stages;
#[cfg(test)]
mod tests;

pub(crate) use compare::{divisors, full_hash, is_same, summary_hash};
pub(crate) use history::{HASH_INTERVAL, HashHistory};
pub use outcome::{Cycle, SearchOutcome};
pub use search::CycleSearch;
