//! What the engines ask of a rule: one generation of some vectors, in either of two layouts.

use std::cell::Cell;

use crate::vector::Vector;

/// The most that any [`Stepper::SAVED`] is.
pub(crate) const MAX_SAVED: usize = 3;

/// Where an engine keeps the cells to the left and the right of a cell.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Sides {
    /// In the same bit of two other columns. This is for [`Stepper::step_group`].
    InColumns,
    /// In the next lower and the next higher bit of the word. This is for the other methods
    /// of a [`Stepper`].
    InWord,
}

/// A rule, ready to run on vectors.
///
/// Under Golly's B0, even and odd generations may have different rules. So each method takes the
/// `parity` of the generation that it steps from.
pub(crate) trait Stepper<V: Vector> {
    /// The vectors that it saves for each column.
    const SAVED: usize;

    /// Whether its gates are compiled into the caller, so that the vectors can stay in registers.
    const IS_INLINED: bool;

    /// Steps every row of a group but the first and the last.
    ///
    /// That overwrites the row which the rows below need as their row above. So unless `saved` is
    /// empty, what is needed of that row is left there. A call that `resumes` takes it from there,
    /// and does not read its own first row.
    fn step_group<const N: usize>(
        &self,
        parity: usize,
        group: &impl ColumnGroup<V, N>,
        saved: &mut [V],
        resumes: bool,
    );

    /// Steps a column in which each lane has its own rows, one word wide. `cells` has one more row
    /// above and below than `next`, whose number of rows is even. `next` may be the rows of `cells`
    /// that it replaces.
    fn step_column(&self, parity: usize, cells: Column<V>, next: Column<V>);

    /// Steps an even number of vectors in place. A row is one lane, each lane has consecutive rows
    /// in consecutive vectors, and the next lane has the rows that follow.
    ///
    /// `others` are the first and the last vector of the rows that come below the last lane and
    /// above the first.
    fn step_rows<const N: usize>(&self, parity: usize, cells: &mut [V; N], others: [V; 2]);

    /// Like [`step_rows`](Self::step_rows), but a row is half a lane. The cells at the ends of each
    /// row, and those of the first and the last row, get wrong neighbours.
    fn step_square<const N: usize>(&self, parity: usize, cells: &mut [V; N]);
}

/// Consecutive rows of a column. They are `Cell`s because a step writes columns that it also reads.
pub(crate) type Column<'a, V> = &'a [Cell<V>];

/// `N` columns, in which a cell's neighbours are the same bit of the vectors around it. It has the
/// rows to step, with one more above and below.
pub(crate) trait ColumnGroup<V, const N: usize> {
    fn rows(&self) -> usize;

    /// The group without its first `rows` rows. All its columns are cut to one length, so that
    /// checking [`rows`](Self::rows) is the only bounds check.
    fn skip(&self, rows: usize) -> Self;

    /// The cells of row `y`, between the vectors on either side. They are from left to right,
    /// unless the group is a [shifted](Self::as_shifted) one that says otherwise.
    fn read(&self, y: usize) -> (V, [V; N], V);

    /// Stores the next generation of some cells. This may overwrite them, or the column before.
    fn write(&self, column: usize, y: usize, cells: V);

    /// The group itself, if all its columns are in memory.
    #[inline(always)]
    fn as_shifted(&self) -> Option<&ShiftedGroup<'_, V, N>> {
        None
    }
}

/// A group between two other columns, whose results are written one column back.
pub(crate) struct ShiftedGroup<'a, V, const N: usize> {
    pub behind: Column<'a, V>,
    pub columns: [Column<'a, V>; N],
    pub ahead: Column<'a, V>,
    /// Whether `behind` is to the left, and `ahead` to the right.
    pub goes_right: bool,
}

impl<'a, V: Vector, const N: usize> ColumnGroup<V, N> for ShiftedGroup<'a, V, N> {
    #[inline(always)]
    fn rows(&self) -> usize {
        self.behind.len()
    }

    #[inline(always)]
    fn skip(&self, rows: usize) -> Self {
        let skip = |column: Column<'a, V>| &column[rows..self.rows()];
        let (behind, columns, ahead) =
            (skip(self.behind), self.columns.map(skip), skip(self.ahead));
        Self { behind, columns, ahead, ..*self }
    }

    #[inline(always)]
    fn read(&self, y: usize) -> (V, [V; N], V) {
        (self.behind[y].get(), self.columns.map(|column| column[y].get()), self.ahead[y].get())
    }

    #[inline(always)]
    fn write(&self, column: usize, y: usize, cells: V) {
        let target = if column == 0 { self.behind } else { self.columns[column - 1] };
        target[y].set(cells);
    }

    #[inline(always)]
    fn as_shifted(&self) -> Option<&ShiftedGroup<'_, V, N>> {
        Some(self)
    }
}

#[inline(always)]
pub(crate) fn as_column<V>(vectors: &mut [V]) -> Column<'_, V> {
    Cell::from_mut(vectors).as_slice_of_cells()
}
