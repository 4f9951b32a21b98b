//! The inner loop: the generations of one visit, and the cells that change in them.

use super::cells::Touched;
use super::interner::UNTAGGED;
use super::outcome::{Outcome, Step, Summary};
use super::patch::Patch;
use super::tiling::Shape;
use crate::circuit::Stepper;
use crate::vector::Vector;

/// The results of a visit. Bits outside the tile's own cells are arbitrary.
pub(super) struct History<V, const OWN: usize> {
    /// The last three generations, oldest first.
    last: [[V; OWN]; 3],
    /// The cells that changed in any generation but the last.
    changed: [V; OWN],
}

impl<V: Vector, const OWN: usize> History<V, OWN> {
    /// Steps a patch. `before` is the tile's generation before `now`.
    #[inline(always)]
    pub fn of<const OUTER: usize>(
        cpu: V::Cpu,
        stepper: &impl Stepper<V>,
        mut before: [V; OWN],
        mut now: Patch<V, OWN, OUTER>,
        board: Option<&Patch<V, OWN, OUTER>>,
        Step { phase, generations }: Step,
    ) -> Self {
        let mut changed = [V::splat(cpu, 0); OWN];
        for done in 0..generations - 1 {
            let next = now.next(stepper, (phase + done) % 2, board);
            for index in 0..OWN {
                changed[index] = changed[index] | (next.own[index] ^ before[index]);
            }
            (before, now) = (now.own, next);
        }
        let last = now.next(stepper, (phase + generations - 1) % 2, board);
        Self { last: [before, now.own, last.own], changed }
    }

    /// Keeps the cells that the tile owns, and notes which tiles their changes touch.
    #[inline(always)]
    pub fn record(&self, owned: &[V; OWN], shape: Shape, last_phase: usize, outcome: &mut Outcome) {
        let [oldest, before, last] = &self.last;
        let mut changed_last = *last;
        for index in 0..OWN {
            changed_last[index] = last[index] ^ oldest[index];
            (last[index] & owned[index]).store(&mut outcome.phases[last_phase].0, index);
            (before[index] & owned[index]).store(&mut outcome.phases[last_phase ^ 1].0, index);
        }
        let (during, after) =
            (touched(&self.changed, owned, shape), touched(&changed_last, owned, shape));
        outcome.summary = Summary { tag: UNTAGGED, during, after };
    }
}

#[inline(always)]
fn touched<V: Vector, const OWN: usize>(
    cells: &[V; OWN],
    owned: &[V; OWN],
    shape: Shape,
) -> Touched {
    let mut any = cells[0] & owned[0];
    for index in 1..OWN {
        any = any | (cells[index] & owned[index]);
    }
    let any = any.lanes().iter().fold(0, |any, lane| any | lane);
    let row = |y: usize| cells[y % OWN].lanes()[y / OWN];
    Touched::by([row(0), any, row(shape.down.own - 1)], shape.across.own)
}
