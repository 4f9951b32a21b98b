//! Stepping awake tiles through a few generations, and noting where they change.

use super::catalog::{Tag, UNTAGGED};
use super::cells::{HEIGHT, Phase, Phases, Touched, columns};
use super::memo::Memo;
use super::patch::{HALO_ROWS, Patch, vectors};
use super::tiles::{Id, Tiles};
use super::tiling::Shape;
use crate::gates::{Circuit, RuleTask};
use crate::vector::Vector;

/// What a visit makes of a tile. A cell *changes* if it differs from two generations before.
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

/// What all the visits of a round do.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// Which phase the tiles are in.
    pub phase: usize,
    /// From 1 to the depth of the halo.
    pub generations: usize,
}

/// A visit to each of some tiles. They are only read, so any number can go on at once.
pub(super) struct Visits<'a> {
    pub tiles: &'a Tiles,
    pub ids: &'a [Id],
    pub outcomes: &'a mut [Outcome],
    pub step: Step,
    pub memo: Option<&'a Memo>,
}

impl Visits<'_> {
    #[inline(always)]
    fn run_as<V: Vector, const OWN: usize, const RIM: usize>(
        self,
        cpu: V::Cpu,
        circuit: &impl Circuit<V>,
    ) {
        let Self { tiles, ids, outcomes, step: step @ Step { phase, generations }, memo } = self;
        for (&id, outcome) in ids.iter().zip(outcomes) {
            let tile = &tiles[id];
            if tile.is_whole
                && let Some(memo) = memo
                && let Some(summary) = memo.recall(tiles, id, step)
            {
                outcome.summary = summary;
                continue;
            }
            let mut around = [&Phase::DEAD; 9];
            for (cells, neighbor) in around.iter_mut().zip(tile.around) {
                *cells = &tiles.phases(neighbor)[phase & 1];
            }
            let before = vectors(cpu, &tiles.phases(id)[!phase & 1]);
            let last_phase = (phase + generations) & 1;
            if tile.is_whole {
                let now = Patch::<V, OWN, RIM>::gather(cpu, &around);
                let owned = [V::splat(cpu, columns(Shape::WHOLE.across.own)); OWN];
                History::of(cpu, circuit, before, now, None, generations).record(
                    &owned,
                    Shape::WHOLE,
                    last_phase,
                    outcome,
                );
            } else {
                let shape = tiles.tiling.shape(tile.place);
                let now = Patch::<V, OWN, RIM>::gather_by_rows(cpu, &around, shape);
                let board = Patch::on_the_board(cpu, shape);
                let owned = Patch::<V, OWN, RIM>::owned(cpu, shape);
                History::of(cpu, circuit, before, now, Some(&board), generations)
                    .record(&owned, shape, last_phase, outcome);
            }
        }
    }
}

impl RuleTask for Visits<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu, circuit: &impl Circuit<V>) {
        // The length of an array cannot be worked out from a type parameter.
        if const { V::LANES == 8 } {
            self.run_as::<V, { HEIGHT / 8 }, { HALO_ROWS / 8 }>(cpu, circuit);
        } else if const { V::LANES == 4 } {
            self.run_as::<V, { HEIGHT / 4 }, { HALO_ROWS / 4 }>(cpu, circuit);
        } else if const { V::LANES == 2 } {
            self.run_as::<V, { HEIGHT / 2 }, { HALO_ROWS / 2 }>(cpu, circuit);
        } else {
            self.run_as::<V, HEIGHT, HALO_ROWS>(cpu, circuit);
        }
    }
}

/// What is kept of a visit's generations. Outside the tile's own cells it is rubbish.
struct History<V, const OWN: usize> {
    /// The last three, oldest first.
    last: [[V; OWN]; 3],
    /// The cells that changed in any but the last.
    changed: [V; OWN],
}

impl<V: Vector, const OWN: usize> History<V, OWN> {
    #[inline(always)]
    fn of<const RIM: usize>(
        cpu: V::Cpu,
        circuit: &impl Circuit<V>,
        mut before: [V; OWN],
        mut now: Patch<V, OWN, RIM>,
        board: Option<&Patch<V, OWN, RIM>>,
        generations: usize,
    ) -> Self {
        let mut changed = [V::splat(cpu, 0); OWN];
        for _ in 1..generations {
            let next = now.next(circuit, board);
            for index in 0..OWN {
                changed[index] = changed[index] | (next.own[index] ^ before[index]);
            }
            (before, now) = (now.own, next);
        }
        Self { last: [before, now.own, now.next(circuit, board).own], changed }
    }

    #[inline(always)]
    fn record(&self, owned: &[V; OWN], shape: Shape, last_phase: usize, outcome: &mut Outcome) {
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
