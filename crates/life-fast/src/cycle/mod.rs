//! Detecting that a board has entered a cycle.
//!
//! A [`history`] keeps the hashes of some past generations, and reports when one recurs. That only
//! suggests a period, which is then proved by taking a snapshot, stepping on and comparing every
//! cell. [`Auto`](crate::Auto) uses the period to jump; a [`search`] also finds where the cycle
//! began.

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
