//! A hash of a board's cells. It is a sum over the rows, so any number of threads or machines can
//! compute it together. Checkpoints record it, so it must never change.
//!
//! Mark each cell that differs from the one on its left, and pack the marks of a row into words
//! that begin at multiples of 64. Each word that has a mark adds [`hash`] to a wrapping sum. A run
//! of any length has two marks, so the sum is as quick for a far-flung pattern as for a bitmap.

use life_core::{Board, Rect, Result, View};
use rayon::prelude::*;

/// A hash of the board's live cells and their positions.
pub fn fingerprint(board: &Board) -> Result<u64> {
    let Rect { width, height, .. } = board.extent();
    let (held, packed) = (board.memory_used(), width.div_ceil(8).saturating_mul(height));
    // A board that takes far less memory than its bitmap would is sparse, and has few runs.
    if held == 0 || packed / 4 <= held { by_windows(board) } else { by_runs(board) }
}

fn by_windows(board: &Board) -> Result<u64> {
    const WORDS_PER_WINDOW: u64 = 1 << 14;
    let extent = board.extent();
    let first_word = extent.x.div_euclid(64);
    let width = extent.columns().end.abs_diff(first_word * 64);
    let area = Rect { x: first_word * 64, width, ..extent };
    let strips: Vec<_> = area.strips(WORDS_PER_WINDOW).collect();
    let sums = strips.into_par_iter().map(|strip| {
        let window = View::from(board).window(strip)?;
        let mut sum = 0_u64;
        for y in window.area().rows() {
            let mut left = 0;
            for (word, &cells) in (first_word..).zip(window.row(y).iter().chain(&[0])) {
                sum = sum.wrapping_add(hash(y, word, cells ^ (cells << 1 | left)));
                left = cells >> 63;
            }
        }
        Ok(sum)
    });
    sums.try_reduce(|| 0, |a, b| Ok(a.wrapping_add(b)))
}

fn by_runs(board: &Board) -> Result<u64> {
    let (mut sum, mut place, mut marks) = (0_u64, (0, 0), 0);
    for run in board.runs() {
        let run = run?;
        for x in [run.x, run.end()] {
            if place != (run.y, x.div_euclid(64)) {
                sum = sum.wrapping_add(hash(place.0, place.1, marks));
                (place, marks) = ((run.y, x.div_euclid(64)), 0);
            }
            marks |= 1 << x.rem_euclid(64);
        }
    }
    Ok(sum.wrapping_add(hash(place.0, place.1, marks)))
}

#[inline]
fn hash(y: i64, word: i64, marks: u64) -> u64 {
    if marks == 0 { 0 } else { mix(mix(mix(y as u64) ^ word as u64) ^ marks) }
}

/// The first output of the SplitMix64 generator started at `seed`.
#[inline]
fn mix(seed: u64) -> u64 {
    let z = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_runs_and_bands_give_one_sum() {
        let last = Rect::PLANE.columns().end;
        for (width, height, x) in [(1, 9, 63), (64, 5, -64), (9001, 300, -7), (128, 3, last - 128)]
        {
            for density in [0.02, 0.5, 1.0] {
                let soup = Board::soup(width, height, density, 1).unwrap();
                let mut board = soup.with_position(x, -2).unwrap();
                let whole = by_runs(&board).unwrap();
                assert_eq!(by_windows(&board).unwrap(), whole, "{width}x{height}");
                let bands = [board.take_rows(2), board].map(|band| fingerprint(&band).unwrap());
                assert_eq!(bands[0].wrapping_add(bands[1]), whole, "{width}x{height}");
            }
        }
    }
}
