//! Grouping the cells that are near each other.

use std::ops::Range;

use crate::cell::{Cell, NEAR};
use crate::sets::DisjointSets;

/// Cells that are added in reading order, and are then grouped by short steps between them.
#[derive(Default)]
pub(crate) struct NearCells {
    /// The longest step along each axis, which is at most [`NEAR`].
    distance: i64,
    cells: Vec<Cell>,
    spans: Vec<Span>,
}

/// Cells of one row, each near the one before.
struct Span {
    first: Cell,
    last_x: i64,
    /// Where the kept ones are in [`NearCells::cells`].
    cells: Range<usize>,
}

impl NearCells {
    /// These cells, to be grouped by steps of at most [`NEAR`].
    pub fn of(cells: &[Cell]) -> Self {
        let mut near = Self { distance: NEAR, ..Self::default() };
        cells.iter().for_each(|&cell| near.add(cell, true));
        near
    }

    /// Removes the cells. Those that come next are grouped by steps of at most `distance`.
    pub fn restart(&mut self, distance: i64) {
        self.distance = distance;
        self.cells.clear();
        self.spans.clear();
    }

    /// The size of what has been added, in cells.
    pub fn len(&self) -> usize {
        self.cells.len() + self.spans.len()
    }

    /// A cell that is not `kept` can link others, but is in no group.
    #[inline]
    pub fn add(&mut self, cell: Cell, is_kept: bool) {
        let start = self.cells.len();
        self.cells.push(cell);
        self.cells.truncate(start + usize::from(is_kept));
        match self.spans.last_mut() {
            Some(span) if span.first.y == cell.y && cell.x - span.last_x <= self.distance => {
                (span.last_x, span.cells.end) = (cell.x, self.cells.len());
            }
            _ => self.spans.push(Span {
                first: cell,
                last_x: cell.x,
                cells: start..self.cells.len(),
            }),
        }
    }

    /// Converts each group, whose cells are in reading order. Stops at the first `None`.
    pub fn map_groups<T>(
        &self,
        mut convert: impl FnMut(&mut [Cell]) -> Option<T>,
    ) -> Option<Vec<T>> {
        // Each group's spans are made into a linked list.
        let (labels, count) = self.join_spans().into_labels();
        let (mut firsts, mut nexts) = (vec![usize::MAX; count], vec![usize::MAX; labels.len()]);
        for (span, &label) in labels.iter().enumerate().rev() {
            nexts[span] = std::mem::replace(&mut firsts[label as usize], span);
        }
        let (mut groups, mut cells) = (Vec::with_capacity(count), Vec::with_capacity(32));
        for mut index in firsts {
            cells.clear();
            while let Some(span) = self.spans.get(index) {
                cells.extend_from_slice(&self.cells[span.cells.clone()]);
                index = nexts[index];
            }
            if !cells.is_empty() {
                groups.push(convert(&mut cells)?);
            }
        }
        Some(groups)
    }

    fn join_spans(&self) -> DisjointSets {
        let (spans, mut sets) = (&self.spans, DisjointSets::new(self.spans.len()));
        // For each row that is near and above a span, the first span that is not too far left.
        let mut starts = [0; NEAR as usize];
        for (index, span) in spans.iter().enumerate() {
            for (start, y) in starts.iter_mut().zip(span.first.y - self.distance..span.first.y) {
                let (left, right) = (span.first.x - self.distance, span.last_x + self.distance);
                while (spans[*start].first.y, spans[*start].last_x) < (y, left) {
                    *start += 1;
                }
                for other in (*start..).take_while(|&i| spans[i].first <= Cell::new(right, y)) {
                    sets.join(index, other);
                }
            }
        }
        sets
    }
}
