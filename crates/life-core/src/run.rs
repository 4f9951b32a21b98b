use crate::Rect;

/// Live cells side by side in one row.
///
/// Runs come in reading order, left to right and then top to bottom, and two never touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// The column of the first cell.
    pub x: i64,
    /// The row.
    pub y: i64,
    /// The number of cells.
    pub length: u64,
}

impl Run {
    /// The rectangle that the run fills.
    pub const fn area(self) -> Rect {
        Rect::new(self.x, self.y, self.length, 1)
    }

    /// The column just past the last cell.
    pub const fn end(self) -> i64 {
        self.area().columns().end
    }
}

/// Joins runs that touch.
pub(crate) fn joined<E>(
    runs: impl Iterator<Item = Result<Run, E>>,
) -> impl Iterator<Item = Result<Run, E>> {
    let mut runs = runs.peekable();
    std::iter::from_fn(move || {
        Some(runs.next()?.map(|mut run| {
            while let Some(&Ok(next)) = runs.peek()
                && (next.x, next.y) == (run.end(), run.y)
            {
                run.length += next.length;
                runs.next();
            }
            run
        }))
    })
}
