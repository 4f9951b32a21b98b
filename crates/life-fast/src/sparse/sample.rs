//! Estimating how full and how active a board is, from tile-sized patches of it.

use life_core::{Board, Rect, Result, View};

use super::cells::{HEIGHT, WIDTH};
use crate::circuit::{CompiledRule, RuleTask, Sides, Stepper, as_column};
use crate::vector::{Backend, MAX_LANES, Vector};

/// Patches are sampled in horizontal groups, because the dense engine reads whole rows at a time.
const PATCHES_PER_GROUP: u64 = 16;
const MAX_GROUPS: u64 = 64;

/// One tile in this many is sampled.
const ONE_TILE_IN: u64 = 48;

/// The halo that a patch needs to be stepped twice.
const SAMPLE_HALO: usize = 2;

const ROWS: usize = HEIGHT + 2 * SAMPLE_HALO;

/// Shares of the sampled patches, from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    /// Those with a live cell.
    pub occupied: f64,
    /// Those that differ two generations later.
    pub changing: f64,
}

impl Sample {
    /// Samples `area`, reading a bounded number of patches however large it is.
    pub fn of(board: View, area: Rect, backend: Backend) -> Result<Self> {
        let now = read_patches(board, area)?;
        let (mut later, generation) = (now.clone(), board.generation());
        let rule = CompiledRule::new(board.rule(), board.b0(), Sides::InWord, backend);
        rule.run(StepTwice { patches: &mut later, parity: (generation % 2) as usize });
        let changing = share(now.iter().zip(&later).map(|(now, later)| differ(now, later)));
        Ok(Self { occupied: share_occupied(&now), changing })
    }
}

/// The rows of a tile and its halo.
type Patch = [u64; ROWS];

fn read_patches(board: View, area: Rect) -> Result<Vec<Patch>> {
    if area.is_empty() {
        return Ok(Vec::new());
    }
    let per_group = area.width.div_ceil(WIDTH as u64).min(PATCHES_PER_GROUP);
    let groups = (tiles_in(area) as u64 / ONE_TILE_IN / per_group).clamp(2, MAX_GROUPS);
    // Each generation samples different positions.
    let (first, mut patches) = (board.generation().wrapping_mul(groups), Vec::new());
    for group in 1..=groups {
        let group = nth_group(area, per_group, first.wrapping_add(group));
        let window = board.window(group.intersection(Rect::PLANE))?;
        for x in group.columns().step_by(WIDTH).take(per_group as usize) {
            let mut patch = [0; ROWS];
            for (y, row) in group.rows().zip(&mut patch) {
                window.read_row(x, y, std::slice::from_mut(row));
            }
            patches.push(patch);
        }
    }
    Ok(patches)
}

fn share(outcomes: impl ExactSizeIterator<Item = bool>) -> f64 {
    let count = outcomes.len().max(1);
    outcomes.filter(|&outcome| outcome).count() as f64 / count as f64
}

fn share_occupied(patches: &[Patch]) -> f64 {
    share(patches.iter().map(|patch| differ(patch, &[0; ROWS])))
}

/// If most tiles of the board's extent have live cells, a low estimate of how many do.
pub(crate) fn tiles_if_crowded(board: &Board) -> Result<Option<f64>> {
    let occupied = share_occupied(&read_patches(board.into(), board.extent())?);
    // Halve the estimate, as the sample may be off.
    Ok((occupied >= 0.5).then(|| tiles_in(board.extent()) * occupied / 2.0))
}

/// The number of tiles that cover an area.
pub(crate) fn tiles_in(area: Rect) -> f64 {
    area.width.div_ceil(WIDTH as u64) as f64 * area.height.div_ceil(HEIGHT as u64) as f64
}

/// The `n`th group of patches in `area`, with its halo.
fn nth_group(area: Rect, patches: u64, n: u64) -> Rect {
    // A low-discrepancy sequence, which spreads evenly and does not line up with regular patterns.
    const ACROSS: u64 = 0xc13f_a9a9_02a6_328f;
    const DOWN: u64 = 0x91e1_0da5_c79e_7b1c;
    let offset = |room: u64, step: u64| {
        ((u128::from(n.wrapping_mul(step)) * u128::from(room + 1)) >> 64) as i64
            - SAMPLE_HALO as i64
    };
    let width = patches * WIDTH as u64;
    let x = area.x + offset(area.width.saturating_sub(width), ACROSS);
    let y = area.y + offset(area.height.saturating_sub(HEIGHT as u64), DOWN);
    Rect::new(x, y, width + 2 * SAMPLE_HALO as u64, ROWS as u64)
}

struct StepTwice<'a> {
    patches: &'a mut [Patch],
    parity: usize,
}

impl RuleTask for StepTwice<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu, stepper: &impl Stepper<V>) {
        // Each lane has a patch. Its first and last rows are not stepped, but are in the halo.
        let dead = V::splat(cpu, 0);
        for patches in self.patches.chunks_mut(V::LANES) {
            let mut rows = [dead; ROWS];
            for (y, row) in rows.iter_mut().enumerate() {
                let mut lanes = [0; MAX_LANES];
                lanes.iter_mut().zip(&*patches).for_each(|(lane, patch)| *lane = patch[y]);
                *row = V::from_lanes(cpu, &lanes);
            }
            for parity in [self.parity, 1 - self.parity] {
                let rows = as_column(&mut rows);
                stepper.step_column(parity, rows, &rows[1..ROWS - 1]);
            }
            for (lane, patch) in patches.iter_mut().enumerate() {
                patch.iter_mut().zip(&rows).for_each(|(word, row)| *word = row.lanes()[lane]);
            }
        }
    }
}

/// Whether two patches differ, ignoring their halos.
fn differ(a: &Patch, b: &Patch) -> bool {
    let inside = ((1 << WIDTH) - 1) << SAMPLE_HALO;
    (SAMPLE_HALO..ROWS - SAMPLE_HALO).any(|y| (a[y] ^ b[y]) & inside != 0)
}
