//! Makes a failing case smaller: fewer generations, fewer rows and columns, fewer live cells.
//!
//! Each pass tries its largest change first, and keeps any change after which the engine still
//! fails in the same way.

use std::mem::discriminant;
use std::ops::Range;
use std::time::{Duration, Instant};

use life_core::{Edges, Grid};

use crate::answer::{Attempt, EngineUnderTest};
use crate::grids::{grid_from_fn, size};

/// After this long, shrinking stops at the smallest case so far.
const TIME_LIMIT: Duration = Duration::from_secs(20);

pub(crate) fn shrink(engine: &mut EngineUnderTest, first: Attempt) -> Attempt {
    let mut shrinker = Shrinker { engine, best: first, deadline: Instant::now() + TIME_LIMIT };
    loop {
        let before = shrinker.measure();
        shrinker.end_sooner();
        shrinker.start_later();
        shrinker.clear_far_cells();
        if !shrinker.engine.keeps_sizes && !matches!(shrinker.best.case.edges(), Edges::Surface(_))
        {
            shrinker.cut_down();
        }
        shrinker.clear_cells();
        if shrinker.measure() == before {
            return shrinker.best;
        }
    }
}

struct Shrinker<'a, 'b> {
    engine: &'a mut EngineUnderTest<'b>,
    best: Attempt,
    deadline: Instant,
}

impl Shrinker<'_, '_> {
    fn grid(&self) -> &Grid {
        self.best.case.grid()
    }

    fn generations(&self) -> u64 {
        self.best.case.generations()
    }

    /// Every accepted change makes this tuple smaller, so shrinking ends.
    fn measure(&self) -> (u64, (usize, usize), u64) {
        (self.generations(), size(self.grid()), self.grid().population())
    }

    /// Whether the engine fails on these cells too. If so, they become the best case.
    fn fails_on(&mut self, generations: u64, cells: impl FnOnce(&Attempt) -> Grid) -> bool {
        if Instant::now() > self.deadline {
            return false;
        }
        let case = self.best.case.with_start(cells(&self.best), generations);
        let attempt = Attempt { answer: self.engine.ask(&case), case };
        let failure_kind = |attempt: &Attempt| attempt.answer.as_ref().err().map(discriminant);
        let fails = failure_kind(&attempt) == failure_kind(&self.best) && !attempt.is_right();
        if fails {
            self.best = attempt;
        }
        fails
    }

    fn end_sooner(&mut self) {
        for fewer in powers_of_two_below(self.generations() as usize).map(|fewer| fewer as u64) {
            while fewer < self.generations()
                && self.fails_on(self.generations() - fewer, |best| best.case.grid().clone())
            {
            }
        }
    }

    /// Starts from the reference's board at a later generation.
    fn start_later(&mut self) {
        let generations = self.generations();
        for left in powers_of_two_below(generations as usize).rev().map(|left| left as u64) {
            let later = |best: &Attempt| {
                let head = best.case.with_start(best.case.grid().clone(), generations - left);
                // On the open plane this drops the cells that have left the board.
                let ((width, height), (left, top)) = (size(head.grid()), head.margins());
                grid_from_fn(width, height, |x, y| head.expected().get(x + left, y + top))
            };
            if self.fails_on(left, later) {
                return;
            }
        }
    }

    /// Cuts stripes out of the board. Their thickness is a power of two, so that the cells that are
    /// left keep their places in the engine's words.
    fn cut_down(&mut self) {
        while self.cut_to_a_quarter() {}
        let (width, height) = size(self.grid());
        for thickness in powers_of_two_below(width.max(height)) {
            while self.cut_a_stripe(thickness) {}
        }
    }

    /// Halves both sides, which is the only cut that keeps a square board square.
    fn cut_to_a_quarter(&mut self) -> bool {
        let (width, height) = size(self.grid());
        let halves = |length: usize| stripes(length, length / 2);
        halves(width).any(|columns| halves(height).any(|rows| self.fails_without(&columns, &rows)))
    }

    fn cut_a_stripe(&mut self, thickness: usize) -> bool {
        let (width, height) = size(self.grid());
        stripes(width, thickness).any(|columns| self.fails_without(&columns, &(0..0)))
            || stripes(height, thickness).any(|rows| self.fails_without(&(0..0), &rows))
    }

    fn fails_without(&mut self, columns: &Range<usize>, rows: &Range<usize>) -> bool {
        let past =
            |index, gap: &Range<usize>| if index < gap.start { index } else { index + gap.len() };
        self.fails_on(self.generations(), |best| {
            let grid = best.case.grid();
            let (width, height) = (grid.width() - columns.len(), grid.height() - rows.len());
            grid_from_fn(width, height, |x, y| grid.get(past(x, columns), past(y, rows)))
        })
    }

    /// Keeps only the cells that are near enough to affect the first wrong one.
    fn clear_far_cells(&mut self) {
        let Some((x, y)) = self.best.wrong_cells().next() else { return };
        let reach = self.generations() as usize;
        let (left, top) = self.best.case.margins();
        let is_far = |&(cell_x, cell_y): &(usize, usize)| {
            x.abs_diff(cell_x + left).max(y.abs_diff(cell_y + top)) > reach
        };
        let far: Vec<_> = self.grid().live_cells().filter(is_far).collect();
        if !far.is_empty() {
            self.fails_with_dead(&far);
        }
    }

    fn clear_cells(&mut self) {
        for count in powers_of_two_below(2 * self.grid().population() as usize) {
            let live: Vec<_> = self.grid().live_cells().collect();
            for cells in live.chunks(count) {
                self.fails_with_dead(cells);
            }
        }
    }

    fn fails_with_dead(&mut self, cells: &[(usize, usize)]) -> bool {
        self.fails_on(self.generations(), |best| {
            let mut grid = best.case.grid().clone();
            cells.iter().for_each(|&(x, y)| grid.set(x, y, false).expect("a cell of the grid"));
            grid
        })
    }
}

/// Largest first.
fn powers_of_two_below(limit: usize) -> impl DoubleEndedIterator<Item = usize> {
    (0..usize::BITS).rev().map(|bits| 1 << bits).filter(move |&power| power < limit)
}

/// The stripes at the end, the start and the middle of a side, if any of the side would be left.
fn stripes(length: usize, thickness: usize) -> impl Iterator<Item = Range<usize>> {
    let rest = length.saturating_sub(thickness);
    let mut starts = if thickness == 0 || rest == 0 { vec![] } else { vec![rest, 0, rest / 2] };
    starts.dedup();
    starts.into_iter().map(move |start| start..start + thickness)
}
