//! Deciding when to try HashLife, and when to give it up.
//!
//! Nothing but running HashLife tells whether it will be faster. Staying on tiles by mistake can
//! cost any amount of time, so a [`Trial`] is begun whenever its loss can be afforded: the
//! [`Allowance`] is a share of the time that tiles take. A trial lasts for as long as what it saves
//! keeps it within that.
//!
//! Times are in nanoseconds, and are estimated from counts rather than read from a clock.

use super::tuning::Tuning;

/// The time to set up HashLife, and the time for each sparse tile to move into it.
const SETUP_TIME: f64 = 1e5;
const ENTRY_TIME_PER_TILE: f64 = 2e3;

/// About the least time in which HashLife can show that it will win.
const SHORT_TRIAL: f64 = 4e6;

/// The time to move a live cell back into tiles.
const EXIT_TIME_PER_CELL: f64 = 20.0;

/// The least time spent on short advances before they are reviewed.
const SHORT_ADVANCES_TIME: f64 = 1e6;

/// A trial's steps are at least this long, if the advance is.
const MIN_SPAN: u64 = 64;

/// What is known of the board while it is on tiles.
#[derive(Clone, Copy)]
pub(super) struct TileCosts {
    pub tiles: f64,
    pub generation_time: f64,
    /// The generations that are left of the advance.
    pub remaining: u64,
}

/// The time that may be lost on trials.
#[derive(Default)]
pub(super) struct Allowance {
    time_on_tiles: f64,
    lost: f64,
    /// A board that has been busy all over is likely to be a soup. That cools, so its forecast is
    /// far too high, and it is HashLife's worst case.
    pub has_been_dense: bool,
}

impl Allowance {
    pub fn add_time_on_tiles(&mut self, time: f64, is_dense: bool) {
        self.time_on_tiles += time;
        self.has_been_dense |= is_dense;
    }

    pub fn add_loss(&mut self, time: f64) {
        self.lost += time;
    }

    /// What a trial may lose, if that is enough to begin one.
    pub fn balance_for_trial(&self, tuning: &Tuning, costs: TileCosts) -> Option<f64> {
        let least = SETUP_TIME
            + costs.tiles * ENTRY_TIME_PER_TILE
            + MIN_SPAN as f64 * costs.generation_time;
        let share = tuning.share_for_trials;
        let forecast =
            if self.has_been_dense { 0.0 } else { costs.generation_time * costs.remaining as f64 };
        // Any pattern may soon settle, so the forecast pays only for one short trial.
        let balance =
            share * self.time_on_tiles + (share * forecast).min(least + SHORT_TRIAL) - self.lost;
        // A trial must be able to lose as much as all the earlier ones, so that it gets further.
        (balance >= least.max(self.lost)).then_some(balance)
    }
}

/// What the trial of a board that comes as a tree of this many nodes may lose. Such a board is
/// usually meant for HashLife, and the first steps have to learn each of its nodes.
pub(super) fn balance_for_tree(nodes: usize) -> f64 {
    const TIME_PER_NODE: f64 = 1e4;
    SHORT_TRIAL + nodes as f64 * TIME_PER_NODE
}

/// What is known of the board at a review.
pub(super) struct BoardNow {
    /// The generations of the present step, and those that are left of the advance.
    pub span: u64,
    pub remaining: u64,
    pub population: f64,
    /// The dense engine's time for a generation.
    pub dense_time: f64,
    /// See [`Allowance::has_been_dense`].
    pub has_been_dense: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Stay,
    Leave,
}

/// The account of a stay in HashLife.
pub(super) struct Trial {
    /// The time that tiles would take for a generation, and the population that it was for.
    generation_time: f64,
    population: f64,
    /// The generations stepped since that estimate.
    generations: f64,
    /// The time that may still be lost, apart from the unfinished step.
    balance: f64,
    /// All that has been added to the balance, other than savings.
    granted: f64,
    step_time: f64,
    total_time: f64,
    /// The total time at which a run of short advances began, and at which to review it next.
    short_since: f64,
    short_until: f64,
    /// Whether the last step was so much faster than tiles that the next may be of any length.
    is_far_ahead: bool,
}

impl Trial {
    pub fn new(generation_time: f64, population: f64, balance: f64) -> Self {
        Self {
            generation_time,
            population: population.max(1.0),
            generations: 0.0,
            balance,
            granted: balance,
            step_time: 0.0,
            total_time: 0.0,
            short_since: 0.0,
            short_until: SHORT_ADVANCES_TIME,
            is_far_ahead: false,
        }
    }

    /// The longest step to take, as a power of two. A step that is abandoned is all lost, so it
    /// must be worth well under the balance.
    pub fn max_span(&self) -> u64 {
        let affordable = (self.balance / 2.0 / self.generation_time) as u64;
        1 << if self.is_far_ahead { u64::MAX } else { affordable.max(MIN_SPAN) }.ilog2()
    }

    /// The time left for a step of this span. Once that is negative, it is time for a review.
    pub fn time_left(&self, span: u64) -> f64 {
        self.balance + span as f64 * self.generation_time - self.step_time
    }

    /// Records HashLife's time so far, and the generations of a step if one has just ended.
    pub fn record(&mut self, total_time: f64, generations: u64) {
        // Savings from long ago must not keep a board in HashLife once it is slower there.
        const MAX_SAVINGS: f64 = 1e9;
        self.step_time += total_time - self.total_time;
        self.total_time = total_time;
        if generations > 0 {
            let saved = generations as f64 * self.generation_time;
            self.is_far_ahead = saved > 8.0 * self.step_time;
            self.generations += generations as f64;
            self.balance = (self.balance + saved - self.step_time).min(MAX_SAVINGS + total_time);
            self.step_time = 0.0;
        }
    }

    /// Records that the work so far has been for a long advance.
    pub fn record_long_advance(&mut self) {
        (self.short_since, self.short_until) =
            (self.total_time, self.total_time + SHORT_ADVANCES_TIME);
    }

    pub fn needs_review(&self, span: u64) -> bool {
        self.has_lost(span) || self.total_time > self.short_until
    }

    fn has_lost(&self, span: u64) -> bool {
        self.balance < 0.0 || self.time_left(span) < 0.0
    }

    /// Whether short advances have gone on long enough to pay for leaving. Tiles suit those, and
    /// the estimate of their time may be far too high by now. A large board stays, in case it is
    /// not.
    fn should_leave_for_short_advances(&mut self) -> bool {
        const MAX_EXIT_TIME: f64 = 5e7;
        let (time, is_due) =
            (self.total_time - self.short_since, self.total_time > self.short_until);
        self.short_until = self.total_time + time.max(SHORT_ADVANCES_TIME);
        is_due && self.exit_time() < time.min(MAX_EXIT_TIME)
    }

    /// Updates the estimate for tiles, since the pattern may have grown, and decides whether to go
    /// back to them.
    pub fn review(&mut self, tuning: &Tuning, board: BoardNow) -> Verdict {
        const MAX_GRANT: f64 = 5e8;
        let BoardNow { span, remaining, population, dense_time, has_been_dense } = board;
        let estimate = (self.generation_time * population / self.population).min(dense_time);
        let increase = (estimate - self.generation_time).max(0.0);
        self.balance += increase * self.generations / 2.0;
        self.generation_time += increase;
        // HashLife may still be learning a machine, whose population holds or grows. Unlike a
        // soup's, its forecast is safe to go by.
        if population > self.population * if has_been_dense { 1.25 } else { 0.95 } {
            let forecast = self.generation_time * remaining as f64;
            let grant =
                ((tuning.share_for_trials * forecast).min(MAX_GRANT) - self.granted).max(0.0);
            (self.balance, self.granted) = (self.balance + grant, self.granted + grant);
        }
        (self.population, self.generations) = (population.max(1.0), 0.0);
        if self.should_leave_for_short_advances() {
            return Verdict::Leave;
        } else if !self.has_lost(span) {
            return Verdict::Stay;
        }
        // In case the board stays after all, allow as much time again, so that reviews are few.
        self.balance = self.step_time + self.total_time + SETUP_TIME;
        if self.total_time > self.exit_time() { Verdict::Leave } else { Verdict::Stay }
    }

    fn exit_time(&self) -> f64 {
        self.population * EXIT_TIME_PER_CELL
    }

    /// About how much time the trial has lost, if it ends after a review.
    pub fn loss(&self) -> f64 {
        self.granted + self.step_time + self.exit_time()
    }
}
