//! Stepping awake tiles through a few generations, and noting where they change.

use std::slice;

use super::cells::{CENTRE, HEIGHT, Phase, columns};
use super::history::{History, SCRATCH_TILES};
use super::memo::Memo;
use super::outcome::{Outcome, Step};
use super::patch::{HALO_ROWS, Patch, vectors};
use super::tiles::{Id, Tiles};
use super::tiling::Shape;
use crate::circuit::{RuleTask, Stepper, as_column};
use crate::vector::{MAX_LANES, Vector, prefetch};

/// A visit to each of the tiles `ids`. Tiles are only read, so several of these can run at once.
pub(super) struct Visits<'a> {
    pub tiles: &'a Tiles,
    pub ids: &'a [Id],
    pub outcomes: &'a mut [Outcome],
    pub step: Step,
    pub memo: Option<&'a Memo>,
    /// Whether the round has too many tiles to stay in cache.
    pub outgrows_cache: bool,
}

impl Visits<'_> {
    #[inline(always)]
    fn run_as<V: Vector, const OWN: usize, const OUTER: usize>(
        self,
        cpu: V::Cpu,
        stepper: &impl Stepper<V>,
    ) {
        let Self { tiles, ids, outcomes, step, memo, outgrows_cache } = self;
        let Step { phase, generations } = step;
        let mut scratch = [[V::splat(cpu, 0); OWN]; SCRATCH_TILES];
        let scratch = as_column(scratch.as_flattened_mut());
        for (index, (&id, outcome)) in ids.iter().zip(outcomes).enumerate() {
            let tile = &tiles[id];
            if tile.is_whole
                && let Some(memo) = memo
                && let Some(summary) = memo.get(tiles, id, step)
            {
                outcome.summary = summary;
                continue;
            }
            if let Some(&coming) = ids.get(index + 1) {
                prefetch_ahead(tiles, coming, phase, outgrows_cache.then_some(&*outcome));
            }
            let mut around = [&Phase::DEAD; 9];
            for (cells, neighbor) in around.iter_mut().zip(tile.around) {
                *cells = &tiles.phases(neighbor)[phase & 1];
            }
            let before = vectors(cpu, &tiles.phases(id)[!phase & 1]);
            let last_phase = (phase + generations) & 1;
            if tile.is_whole {
                let now = Patch::<V, OWN, OUTER>::gather(cpu, &around);
                let owned = [V::splat(cpu, columns(Shape::WHOLE.across.own)); OWN];
                let history = History::of(cpu, stepper, scratch, before, now, None, step);
                history.record(&owned, Shape::WHOLE, last_phase, outcome);
            } else {
                let shape = tiles.tiling.shape(tile.coord);
                let now = Patch::<V, OWN, OUTER>::gather_by_rows(cpu, &around, shape);
                let board = Patch::on_the_board(cpu, shape);
                let owned = Patch::<V, OWN, OUTER>::owned(cpu, shape);
                let history = History::of(cpu, stepper, scratch, before, now, Some(&board), step);
                history.record(&owned, shape, last_phase, outcome);
            }
        }
    }
}

impl RuleTask for Visits<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu, stepper: &impl Stepper<V>) {
        // Stable Rust cannot compute an array length from a type parameter.
        if const { V::LANES == 8 } {
            self.run_as::<V, { HEIGHT / 8 }, { HALO_ROWS / 8 }>(cpu, stepper);
        } else if const { V::LANES == 4 } {
            self.run_as::<V, { HEIGHT / 4 }, { HALO_ROWS / 4 }>(cpu, stepper);
        } else if const { V::LANES == 2 } {
            self.run_as::<V, { HEIGHT / 2 }, { HALO_ROWS / 2 }>(cpu, stepper);
        } else {
            self.run_as::<V, HEIGHT, HALO_ROWS>(cpu, stepper);
        }
    }
}

/// Prefetches the tile of the `coming` visit. In a large round, also prefetches its neighbours and
/// the present visit's outcome.
#[inline(always)]
fn prefetch_ahead(tiles: &Tiles, coming: Id, phase: usize, in_large_round: Option<&Outcome>) {
    fetch(tiles.phases(coming));
    if let Some(outcome) = in_large_round {
        // The neighbours before it in reading order have just been read.
        for &neighbor in &tiles[coming].around[CENTRE + 1..] {
            fetch(slice::from_ref(&tiles.phases(neighbor)[phase & 1]));
        }
        fetch(&*outcome.phases);
    }
}

#[inline(always)]
fn fetch(phases: &[Phase]) {
    for phase in phases {
        phase.0.as_chunks::<MAX_LANES>().0.iter().for_each(prefetch);
    }
}
