//! The start, the expected answer and the engine's, side by side.

use std::fmt;
use std::ops::Range;

use life_core::Grid;

use crate::attempt::Attempt;

/// Four panels of this width fit in 100 columns.
const MAX_COLUMNS: usize = 22;
const MAX_ROWS: usize = 20;

struct Panel<'a> {
    title: &'a str,
    size: (usize, usize),
    cell: Box<dyn Fn(usize, usize) -> char + 'a>,
}

/// Of a large board it draws the part round the first wrong cell.
pub(crate) fn draw(
    f: &mut fmt::Formatter<'_>,
    attempt: &Attempt,
    wrong: &[(usize, usize)],
) -> fmt::Result {
    let (case, expected) = (&attempt.case, attempt.case.expected());
    if case.grid().width() == 0 {
        let rows = vec!["[]"; case.grid().height().min(MAX_ROWS)];
        return writeln!(f, "  [{}]", rows.join(","));
    }
    let margin = case.margin();
    let (width, height) = (expected.width(), expected.height());
    let start = Panel { size: (width, height), ..panel("start", case.grid(), margin) };
    let mut panels = vec![start, panel("expected", expected, 0)];
    panels.extend(attempt.answer.as_ref().map(|found| panel("came", found, 0)));
    if let (Ok(found), [_, ..]) = (&attempt.answer, wrong) {
        let mark = |x, y| match (expected.get(x, y), found.get(x, y)) {
            (false, true) => '+',
            (true, false) => '-',
            _ => '.',
        };
        panels.push(Panel {
            title: "+ extra, - missing",
            size: (width, height),
            cell: Box::new(mark),
        });
    }

    let first_alive = case.grid().live_cells().next().map(|(x, y)| (x + margin, y + margin));
    let focus = wrong.first().copied().or(first_alive).unwrap_or_default();
    let widest = panels.iter().map(|panel| panel.size.0).max().unwrap_or(0);
    let tallest = panels.iter().map(|panel| panel.size.1).max().unwrap_or(0);
    let (columns, rows) = (part(widest, focus.0, MAX_COLUMNS), part(tallest, focus.1, MAX_ROWS));
    let mut line = |text: &dyn Fn(&Panel) -> String| {
        let padded = |panel| format!("  {:1$} ", text(panel), columns.len().max(panel.title.len()));
        writeln!(f, "{}", panels.iter().map(padded).collect::<String>().trim_end())
    };
    line(&|panel| panel.title.into())?;
    for y in rows.clone() {
        line(&|panel| {
            let inside = columns.clone().filter(|&x| x < panel.size.0 && y < panel.size.1);
            inside.map(|x| (panel.cell)(x, y)).collect()
        })?;
    }
    if margin > 0 || (columns.len(), rows.len()) != (widest, tallest) {
        let span = |range: Range<usize>| {
            let coordinate = |index| index as i64 - margin as i64;
            format!("{} to {}", coordinate(range.start), coordinate(range.end) - 1)
        };
        writeln!(f, "  (columns {}, rows {})", span(columns), span(rows))?;
    }
    Ok(())
}

/// A grid that begins `margin` cells in from the top-left.
fn panel<'a>(title: &'a str, grid: &'a Grid, margin: usize) -> Panel<'a> {
    let cell = move |x: usize, y: usize| {
        let is_alive = x.min(y) >= margin && grid.get(x - margin, y - margin);
        if is_alive { 'O' } else { '.' }
    };
    Panel { title, size: (grid.width(), grid.height()), cell: Box::new(cell) }
}

/// At most `most` of the positions along a side, with `focus` near their middle.
fn part(length: usize, focus: usize, most: usize) -> Range<usize> {
    let start = focus.saturating_sub(most / 2).min(length.saturating_sub(most));
    start..length.min(start + most)
}
