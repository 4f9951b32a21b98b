//! Estimating how full and how active a board is, from tile-sized patches of it.

use life_core::{Board, Rect, Result, View};

use super::cells::{HEIGHT, WIDTH};
use crate::circuit::{AnyRule, Circuit, Sum};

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
    pub fn of(board: View, area: Rect) -> Result<Self> {
        let mut sample = Self::default();
        if area.is_empty() {
            return Ok(sample);
        }
        let patches = area.width.div_ceil(WIDTH as u64).min(PATCHES_PER_GROUP);
        let groups = (tiles_in(area) as u64 / ONE_TILE_IN / patches).clamp(2, MAX_GROUPS);
        let share = |found: bool| f64::from(u8::from(found)) / (groups * patches) as f64;
        let circuit = AnyRule::new((), board.rule());
        // Each generation samples different positions.
        let first = board.generation().wrapping_mul(groups);
        for group in 1..=groups {
            let group = nth_group(area, patches, first.wrapping_add(group));
            let window = board.window(group.intersection(Rect::PLANE))?;
            for x in group.columns().step_by(WIDTH).take(patches as usize) {
                let mut now = [0; ROWS];
                for (y, row) in group.rows().zip(&mut now) {
                    window.read_row(x, y, std::slice::from_mut(row));
                }
                sample.occupied += share(differ(&now, &[0; ROWS]));
                sample.changing += share(differ(&now, &step(&step(&now, &circuit), &circuit)));
            }
        }
        Ok(sample)
    }
}

/// If most tiles of the board's extent have live cells, a low estimate of how many do.
pub(crate) fn tiles_if_crowded(board: &Board) -> Result<Option<f64>> {
    let Sample { occupied, .. } = Sample::of(board.into(), board.extent())?;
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

fn step(rows: &[u64; ROWS], circuit: &AnyRule<u64>) -> [u64; ROWS] {
    let mut next = [0; ROWS];
    let sums = rows.map(Sum::across);
    for y in 1..ROWS - 1 {
        next[y] = circuit.next(circuit.share(sums[y], sums[y + 1]), sums[y - 1], rows[y]);
    }
    next
}

/// Whether two patches differ, ignoring their halos.
fn differ(a: &[u64; ROWS], b: &[u64; ROWS]) -> bool {
    let inside = ((1 << WIDTH) - 1) << SAMPLE_HALO;
    (SAMPLE_HALO..ROWS - SAMPLE_HALO).any(|y| (a[y] ^ b[y]) & inside != 0)
}
