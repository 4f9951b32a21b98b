use super::cells::{Phases, Touched};
use super::interner::Tag;

/// The result of a visit. A cell *changes* if it differs from two generations before.
pub(super) struct Outcome {
    pub summary: Summary,
    /// The new cells, unless they have a tag.
    pub phases: Box<Phases>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    pub tag: Tag,
    /// The changes before the last generation, which may spread within this round.
    pub during: Touched,
    /// The changes in the last generation, which may spread in the next round.
    pub after: Touched,
}

/// The parameters that all the visits of a round share.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// Which phase the tiles are in.
    pub phase: usize,
    /// From 1 to the depth of the halo.
    pub generations: usize,
}
