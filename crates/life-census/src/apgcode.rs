//! The apgcode of a periodic pattern: the name that Catagolue and apgsearch give it.
//!
//! It is a prefix, `_`, and a picture in *extended Wechsler format*. The pattern is cut into strips
//! of five rows, joined by `z`. Each column of a strip is a digit in base 32, whose lowest bit is
//! the top cell. `w` is two blank columns, `x` three, and `y` with a digit from 4 to 39.

use crate::cell::{Cell, bounds};
use crate::orientation::Orientation;
use crate::phases::Phases;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP_HEIGHT: u64 = 5;

/// Catagolue's limits on a picture: its area with a margin of one cell, and its length.
const LARGEST_AREA: u64 = 40_000;
const LONGEST_PICTURE: usize = 1280;

/// The code has the shortest picture of any phase in any orientation, and of those the first in
/// ASCII order. A pattern that is too large for any picture gets a code such as `ov_p177`.
pub(crate) fn apgcode(phases: &Phases, orientations: &[Orientation]) -> String {
    let prefix = match (phases.is_ship(), phases.period()) {
        (true, period) => format!("q{period}"),
        (false, 1) => format!("s{}", phases.cell_count()),
        (false, period) => format!("p{period}"),
    };
    let small_enough = phases.cells.iter().filter(|phase| {
        let area = bounds(phase);
        (area.width + 2).saturating_mul(area.height + 2) <= LARGEST_AREA
    });
    let pictures = small_enough
        .flat_map(|phase| orientations.iter().map(|orientation| picture(&orientation.apply(phase))))
        .filter(|picture| picture.len() <= LONGEST_PICTURE);
    match pictures.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))) {
        Some(picture) if picture.is_empty() => format!("x{prefix}_0"),
        Some(picture) => format!("x{prefix}_{picture}"),
        None => format!("ov_{prefix}"),
    }
}

fn picture(cells: &[Cell]) -> String {
    let area = bounds(cells);
    let mut columns = vec![0_u8; (area.width * area.height.div_ceil(STRIP_HEIGHT)) as usize];
    for cell in cells {
        let (x, y) = (cell.x.abs_diff(area.x), cell.y.abs_diff(area.y));
        columns[(y / STRIP_HEIGHT * area.width + x) as usize] |= 1 << (y % STRIP_HEIGHT);
    }
    let mut text = String::new();
    for (index, strip) in columns.chunks(area.width.max(1) as usize).enumerate() {
        if index > 0 {
            text.push('z');
        }
        // Blank columns at the end of a strip are left out.
        for group in strip.split_inclusive(|&column| column != 0) {
            if let [blanks @ .., column @ (1..)] = group {
                push_blanks(&mut text, blanks.len());
                text.push(DIGITS[usize::from(*column)].into());
            }
        }
    }
    text
}

fn push_blanks(text: &mut String, mut count: usize) {
    while count >= 4 {
        let taken = count.min(39);
        text.extend(['y', DIGITS[taken - 4].into()]);
        count -= taken;
    }
    text.push_str(["", "0", "w", "x"][count]);
}
