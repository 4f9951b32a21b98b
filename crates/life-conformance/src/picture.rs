//! Draws the expected cells and an engine's cells side by side.

use std::iter::once;
use std::ops::Range;

use life_core::Grid;

use crate::grids::differences;

/// Four panels of this width fit in 100 columns.
const MAX_COLUMNS: usize = 22;
pub(crate) const MAX_ROWS: usize = 20;

/// Draws a panel for each grid, and one that marks the wrong cells. Large grids are cropped around
/// the first wrong cell. `origin` is the position of the grids' top-left cell.
pub(crate) fn draw(
    start: Option<&Grid>,
    expected: &Grid,
    actual: Option<&Grid>,
    origin: (i64, i64),
) -> String {
    let titled = [("start", start), ("expected", Some(expected)), ("actual", actual)];
    let grids = || titled.into_iter().filter_map(|(title, grid)| Some((title, grid?)));
    let width = grids().map(|(_, grid)| grid.width()).max().unwrap_or(0);
    let height = grids().map(|(_, grid)| grid.height()).max().unwrap_or(0);
    let first_wrong = actual.and_then(|actual| differences(expected, actual).next());
    let focus = first_wrong.or_else(|| start?.live_cells().next()).unwrap_or_default();
    let (columns, rows) = (crop(width, focus.0, MAX_COLUMNS), crop(height, focus.1, MAX_ROWS));

    let mut lines = vec![String::new(); 1 + rows.len()];
    let mut add_panel = |title: &str, grid: &Grid, symbol: &dyn Fn(usize, usize) -> char| {
        let row = |y| {
            let inside = columns.clone().filter(|&x| x < grid.width() && y < grid.height());
            inside.map(|x| symbol(x, y)).collect::<String>()
        };
        for (line, text) in lines.iter_mut().zip(once(title.into()).chain(rows.clone().map(row))) {
            *line += &format!("  {text:0$} ", columns.len().max(title.len()));
        }
    };
    for (title, grid) in grids() {
        add_panel(title, grid, &|x, y| if grid.get(x, y) { 'O' } else { '.' });
    }
    if let (Some(actual), Some(_)) = (actual, first_wrong) {
        let mark = |x, y| match (expected.get(x, y), actual.get(x, y)) {
            (false, true) => '+',
            (true, false) => '-',
            _ => '.',
        };
        add_panel("+ extra, - missing", actual, &mark);
    }
    if origin != (0, 0) || (columns.len(), rows.len()) != (width, height) {
        let span = |range: Range<usize>, first: i64| {
            format!("{} to {}", first + range.start as i64, first + range.end as i64 - 1)
        };
        let (columns, rows) = (span(columns, origin.0), span(rows, origin.1));
        lines.push(format!("  (columns {columns}, rows {rows})"));
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// At most `max` positions of a side of `length`, with `focus` near their middle.
fn crop(length: usize, focus: usize, max: usize) -> Range<usize> {
    let start = focus.saturating_sub(max / 2).min(length.saturating_sub(max));
    start..length.min(start + max)
}
