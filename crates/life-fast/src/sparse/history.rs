//! The inner loop: the generations of one visit, and the cells that change in them.

use super::cells::Touched;
use super::interner::UNTAGGED;
use super::outcome::{Outcome, Step, Summary};
use super::patch::Patch;
use super::tiling::Shape;
use crate::circuit::{Column, Stepper};
use crate::vector::Vector;

/// The scratch memory of a visit, in tiles: ten generations and a halo, with their spare vectors.
pub(super) const SCRATCH_TILES: usize = 16;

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
    pub fn of<const OUTER: usize, S: Stepper<V>>(
        cpu: V::Cpu,
        stepper: &S,
        scratch: Column<V>,
        mut before: [V; OWN],
        mut now: Patch<V, OWN, OUTER>,
        board: Option<&Patch<V, OWN, OUTER>>,
        step @ Step { phase, generations }: Step,
    ) -> Self {
        if !S::IS_INLINED && board.is_none() {
            return Self::in_memory(cpu, stepper, scratch, before, now, step);
        }
        let mut changed = [V::splat(cpu, 0); OWN];
        for done in 0..generations - 1 {
            let next = now.next(stepper, (phase + done) % 2, board);
            for index in 0..OWN {
                changed[index] = changed[index] | (next.own[index] ^ before[index]);
            }
            (before, now) = (now.own, next);
        }
        let last = now.next_own(stepper, (phase + generations - 1) % 2);
        Self { last: [before, now.own, last], changed }
    }

    /// The same for a stepper that is not inlined. Every generation has its own place in `scratch`, so
    /// that no vector is copied, or kept in a register across a call.
    #[inline(always)]
    fn in_memory<const OUTER: usize>(
        cpu: V::Cpu,
        stepper: &impl Stepper<V>,
        scratch: Column<V>,
        before: [V; OWN],
        now: Patch<V, OWN, OUTER>,
        Step { phase, generations }: Step,
    ) -> Self {
        // Each column has a spare vector at either end.
        let halo = &scratch[..OUTER + 2];
        let own = |index: usize| &scratch[OUTER + 2 + index * (OWN + 2)..][..OWN + 2];
        (0..OWN).for_each(|y| own(0)[1 + y].set(before[y]));
        (0..OWN).for_each(|y| own(1)[1 + y].set(now.own[y]));
        (0..OUTER).for_each(|y| halo[1 + y].set(now.halo[y]));
        for done in 0..generations {
            let (now, next, parity) = (own(done + 1), own(done + 2), (phase + done) % 2);
            for (column, other) in [(now, halo), (halo, now)] {
                let (last, others_last) = (column.len() - 2, other.len() - 2);
                column[0].set(column[last].get().slide_up(other[others_last].get()));
                column[last + 1].set(column[1].get().slide_down(other[1].get()));
            }
            stepper.step_column(parity, now, &next[1..=OWN]);
            if done + 1 < generations {
                stepper.step_column(parity, halo, &halo[1..=OUTER]);
            }
        }
        let mut history = Self { last: [before; 3], changed: [V::splat(cpu, 0); OWN] };
        for done in 0..generations - 1 {
            for y in 0..OWN {
                history.changed[y] =
                    history.changed[y] | (own(done + 2)[1 + y].get() ^ own(done)[1 + y].get());
            }
        }
        for (index, last) in history.last.iter_mut().enumerate() {
            (0..OWN).for_each(|y| last[y] = own(generations - 1 + index)[1 + y].get());
        }
        history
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
