//! Choosing how many generations to take in one step.
//!
//! A step gives no board until it ends, so progress and checkpoints want short ones. But each step
//! works on every node that could have been stepped further, so speed wants long ones. Steps grow
//! for as long as they are quick or that overhead matters.

use super::memo::SPAN_BITS;
use super::worker::Work;

/// A step that takes less work than this is quick, and one that takes more than that is slow.
const QUICK: u64 = 200_000_000;
const SLOW: u64 = 4_000_000_000;

const FIRST_LIMIT: u64 = 256;
const MAX_LIMIT: u64 = 1 << 62;

/// After a step has had to be shortened, this many are taken before the limit rises again.
const STEPS_AFTER_SHORTENING: u32 = 8;

pub(super) struct StepSizer {
    /// A power of two.
    limit: u64,
    steps_to_hold: u32,
}

impl StepSizer {
    pub fn new() -> Self {
        Self { limit: FIRST_LIMIT, steps_to_hold: 0 }
    }

    /// The next step, with `remaining` generations to go, which must not be 0.
    ///
    /// The odd part comes first, while the pattern is smallest. Then every step begins a multiple
    /// of its length before the end, so that steps of all lengths ask the same questions.
    pub fn next(&self, remaining: u64) -> u64 {
        let span = (remaining - 1) % self.limit + 1;
        span & ((1 << SPAN_BITS) - 1) << span.trailing_zeros()
    }

    pub fn record(&mut self, span: u64, work: Work) {
        let span = span.next_power_of_two();
        if self.steps_to_hold > 0 {
            self.steps_to_hold -= 1;
        } else if work.all < QUICK || work.on_short_spans > work.all / 8 {
            let factor = if work.all < QUICK { 4 } else { 2 };
            self.limit = self.limit.max(span.saturating_mul(factor).min(MAX_LIMIT));
        } else if work.all > SLOW && work.on_short_spans < work.all / 32 {
            self.limit = span.div_ceil(2);
        }
    }

    /// Makes the next steps shorter than one of `span` that failed. False if none can be.
    pub fn shorten(&mut self, span: u64) -> bool {
        (self.limit, self.steps_to_hold) =
            (span.next_power_of_two().div_ceil(2), STEPS_AFTER_SHORTENING);
        span > 1
    }
}
