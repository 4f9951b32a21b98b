//! What a board is like, judged from small patches of it.

use life_core::{Rect, Result, Rule, View, Window};

use crate::gates::{AnyRule, Circuit, Sum};
use crate::sparse::{TILE_HEIGHT, TILE_WIDTH};

/// The patches in a sample of a small board, and of a large one.
const FEWEST_PATCHES: u64 = 4;
const MOST_PATCHES: u64 = 64;

/// Two generations spoil this many cells on each side of a patch.
const MARGIN: usize = 2;

const ROWS: usize = TILE_HEIGHT + 2 * MARGIN;

/// Shares, from 0 to 1, of patches that are the size of a sparse tile.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    /// Those with a live cell.
    pub occupied: f64,
    /// Those that are not the same two generations on.
    pub changing: f64,
}

impl Sample {
    /// Looks at a small share of `area`, and never at much.
    pub fn of(board: View, area: Rect) -> Result<Self> {
        let (mut sample, count) =
            (Self::default(), (tiles_in(area) as u64 / 16).clamp(FEWEST_PATCHES, MOST_PATCHES));
        if area.is_empty() {
            return Ok(sample);
        }
        for index in 0..count {
            // These steps spread points evenly, and fall in with no lattice. Each generation
            // has points of its own.
            let point = index.wrapping_add(board.generation().wrapping_mul(count)).wrapping_add(1);
            let along = |length: u64, tile: usize, step: u64| {
                let room = length.saturating_sub(tile as u64) + 1;
                ((u128::from(point.wrapping_mul(step)) * u128::from(room)) >> 64) as i64
            };
            let x = area.x + along(area.width, TILE_WIDTH, 0xc13f_a9a9_02a6_328f);
            let y = area.y + along(area.height, TILE_HEIGHT, 0x91e1_0da5_c79e_7b1c);
            let now = read_patch(board, x, y)?;
            let later = step(&step(&now, board.rule()), board.rule());
            let share = |found: bool| f64::from(u8::from(found)) / count as f64;
            sample.occupied += share(differ(&now, &[0; ROWS]));
            sample.changing += share(differ(&now, &later));
        }
        Ok(sample)
    }
}

/// The sparse tiles that it takes to fill an area.
pub(crate) fn tiles_in(area: Rect) -> f64 {
    area.width.div_ceil(TILE_WIDTH as u64) as f64 * area.height.div_ceil(TILE_HEIGHT as u64) as f64
}

/// The tile-sized patch at (`x`, `y`), with its margins.
fn read_patch(board: View, x: i64, y: i64) -> Result<[u64; ROWS]> {
    let patch = Rect::new(x - MARGIN as i64, y - MARGIN as i64, 64, ROWS as u64);
    let mut window = Window::new(patch.intersection(Rect::PLANE))?;
    board.read_window(&mut window)?;
    let mut rows = [0; ROWS];
    for (y, row) in patch.rows().zip(&mut rows) {
        window.read_row(patch.x, y, std::slice::from_mut(row));
    }
    Ok(rows)
}

fn step(rows: &[u64; ROWS], rule: Rule) -> [u64; ROWS] {
    let (circuit, mut next) = (AnyRule::new((), rule), [0; ROWS]);
    let sums = rows.map(|row| Sum::of(row << 1, row, row >> 1));
    for y in 1..ROWS - 1 {
        next[y] = circuit.next(circuit.share(sums[y], sums[y + 1]), sums[y - 1], rows[y]);
    }
    next
}

/// Whether two patches differ inside their margins.
fn differ(a: &[u64; ROWS], b: &[u64; ROWS]) -> bool {
    let inside = ((1 << TILE_WIDTH) - 1) << MARGIN;
    (MARGIN..ROWS - MARGIN).any(|y| (a[y] ^ b[y]) & inside != 0)
}
