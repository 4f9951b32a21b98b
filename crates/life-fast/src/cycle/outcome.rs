use life_core::Simulation;

/// How a board repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cycle {
    /// The first generation of the cycle. It is never before the one that was loaded.
    pub stable_since: u64,
    /// The length of the cycle: 1 for a still or empty board.
    pub period: u64,
}

/// How a [`CycleSearch`](crate::CycleSearch) ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct SearchOutcome {
    /// `None` if the limit came before generation `stable_since + period`.
    pub cycle: Option<Cycle>,
    /// The board at that generation, or else at the limit.
    pub simulation: Box<dyn Simulation>,
}
