use std::fmt;

use life_core::{Edges, Grid, Rule};

use crate::Case;
use crate::grids::{grid_from_fn, positions, size};

/// A well-known way to get Life wrong. `Display` describes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    name: &'static str,
    description: &'static str,
}

impl Mistake {
    /// A machine-readable name, such as `wrapped-edges`, `step-too-many` or `swapped-axes`.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.description)
    }
}

pub(crate) const SWAPPED_AXES: Mistake = Mistake {
    name: "swapped-axes",
    description: "swapped axes; it mixes up x and y, or width and height",
};

pub(crate) struct Model {
    pub mistake: Mistake,
    bug: Bug,
}

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    /// How the model treats the left and right edges, and the top and bottom.
    Boundaries(Boundary, Boundary),
    /// Cells are one flat array, in which the end of a row touches the start of the next.
    RowsRunOn,
    BorderKept,
    BorderCleared,
    /// A cell's block is the slice `a[y-1:y+2, x-1:x+2]`, in which -1 means the last row or column.
    SliceFromEnd,
    InPlace,
    StepTooMany,
    StepTooFew,
    OneStep,
    NoStep,
    Transposed,
    CountsItself,
    CountInTwoBits,
    AlwaysLife,
    /// Neighbours across a multiple of this many columns are not counted.
    CarryLost(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Boundary {
    Dead,
    Wrap,
    /// Only index -1 wraps, as it does in Python and Ruby.
    WrapBack,
    Clamp,
}

const fn model(bug: Bug, name: &'static str, description: &'static str) -> Model {
    Model { mistake: Mistake { name, description }, bug }
}

const fn carry(bits: usize, description: &'static str) -> Model {
    model(Bug::CarryLost(bits), "lost-carry", description)
}

#[rustfmt::skip]
pub(crate) const MODELS: [Model; 25] = {
    use Boundary::{Clamp, Dead, Wrap, WrapBack};
    use Bug::*;
    [
        model(Boundaries(Wrap, Wrap), "wrapped-edges", "wrapped edges; the board is a torus, where cells outside should be dead"),
        model(Boundaries(Dead, Dead), "dead-edges", "dead edges, where the board should wrap around"),
        model(Boundaries(Wrap, Dead), "only-sides-wrap", "the left and right edges wrap, but not the top and bottom"),
        model(Boundaries(Dead, Wrap), "only-top-wraps", "the top and bottom edges wrap, but not the left and right"),
        model(Boundaries(WrapBack, WrapBack), "negative-index", "wrapped edges at the top and left; index -1 reads the far side"),
        model(Boundaries(Clamp, Clamp), "clamped-edges", "clamped edges; a cell outside reads as the nearest one inside"),
        model(RowsRunOn, "rows-run-on", "the end of each row touches the start of the next"),
        model(NoStep, "no-step", "it gives the board back unchanged"),
        model(BorderKept, "border-kept", "the outermost cells are never updated"),
        model(BorderCleared, "border-cleared", "the outermost cells are always dead"),
        model(SliceFromEnd, "empty-slice", "a slice such as a[r-1:r+2] is empty at row or column 0, so the top and left borders die; start it at max(r-1, 0)"),
        model(InPlace, "in-place", "updating in place; it counts neighbours that it has already changed"),
        model(StepTooMany, "step-too-many", "a step too many"),
        model(StepTooFew, "step-too-few", "a step too few"),
        model(OneStep, "one-step", "it steps once, however many generations are asked for"),
        Model { mistake: SWAPPED_AXES, bug: Transposed },
        model(CountsItself, "counts-itself", "a cell is counted as its own neighbour"),
        model(CountInTwoBits, "count-overflow", "the count of neighbours overflows, so 4 reads as 0"),
        model(AlwaysLife, "rule-ignored", "it runs B3/S23, whatever rule is asked for"),
        carry(8, "a lost carry; cells do not see across a multiple of 8 columns"),
        carry(32, "a lost carry; cells do not see across a multiple of 32 columns"),
        carry(64, "a lost carry; cells do not see across a multiple of 64 columns"),
        carry(128, "a lost carry; cells do not see across a multiple of 128 columns"),
        carry(256, "a lost carry; cells do not see across a multiple of 256 columns"),
        carry(512, "a lost carry; cells do not see across a multiple of 512 columns"),
    ]
};

impl Model {
    /// Whether the model gives exactly this answer to the case.
    pub fn gives(&self, case: &Case, answer: &Grid) -> bool {
        let generations = match self.bug {
            Bug::StepTooMany => case.generations() + 1,
            Bug::StepTooFew => case.generations().saturating_sub(1),
            Bug::OneStep => 1,
            Bug::NoStep => 0,
            _ => case.generations(),
        };
        let mut grid = case.grid().clone();
        if self.bug == Bug::Transposed {
            grid = grid_from_fn(grid.height(), grid.width(), |x, y| grid.get(y, x));
        }
        let (width, height) = size(&grid);
        // The models count neighbours, so under any other rule only the one that ignores it fits.
        if case.to_board().validate().is_err() && self.bug != Bug::AlwaysLife {
            return false;
        } else if generations == 0 || size(answer) != (width, height) {
            return grid == *answer;
        }
        for _ in 1..generations {
            grid = grid_from_fn(width, height, |x, y| self.next_cell(&mut grid, (x, y), case));
        }
        // Most models are ruled out within a few cells, so stop at the first that differs.
        positions(width, height)
            .all(|(x, y)| self.next_cell(&mut grid, (x, y), case) == answer.get(x, y))
    }

    /// The cell's next state. Only [`Bug::InPlace`] changes `grid`.
    fn next_cell(&self, grid: &mut Grid, (x, y): (usize, usize), case: &Case) -> bool {
        let rule = if self.bug == Bug::AlwaysLife { Rule::LIFE } else { case.rule() };
        let (alive, count) = (grid.get(x, y), self.count(grid, (x, y), case.edges()));
        let is_border = x == 0 || y == 0 || x + 1 == grid.width() || y + 1 == grid.height();
        let next = match self.bug {
            Bug::BorderKept if is_border => alive,
            Bug::BorderCleared if is_border => false,
            Bug::SliceFromEnd => sum_of_slice(grid, (x, y))
                .checked_sub(alive.into())
                .is_some_and(|count| rule.next_state(alive, count)),
            Bug::CountsItself => rule.next_state(alive, (count + u8::from(alive)).min(8)),
            Bug::CountInTwoBits => rule.next_state(alive, count % 4),
            _ => rule.next_state(alive, count),
        };
        if self.bug == Bug::InPlace {
            grid.set(x, y, next).expect("a cell of the grid");
        }
        next
    }

    fn count(&self, grid: &Grid, (x, y): (usize, usize), edges: Edges) -> u8 {
        let (width, height) = (grid.width(), grid.height());
        let usual = if edges == Edges::Wrap { Boundary::Wrap } else { Boundary::Dead };
        let neighbor = |(dx, dy): (isize, isize)| match self.bug {
            Bug::Boundaries(sides, ends) => sides.step(x, dx, width).zip(ends.step(y, dy, height)),
            Bug::RowsRunOn => (y * width + x)
                .checked_add_signed(dy * width as isize + dx)
                .map(|index| (index % width, index / width)),
            Bug::CarryLost(bits) if (x + bits).wrapping_add_signed(dx) / bits != x / bits + 1 => {
                None
            }
            _ => usual.step(x, dx, width).zip(usual.step(y, dy, height)),
        };
        let around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)));
        let neighbors = around.filter(|&step| step != (0, 0)).filter_map(neighbor);
        neighbors.filter(|&(x, y)| grid.get(x, y)).count() as u8
    }
}

/// The live cells in `grid[y-1:y+2, x-1:x+2]`, as Python reads that.
fn sum_of_slice(grid: &Grid, (x, y): (usize, usize)) -> u8 {
    let slice =
        |at: usize, length: usize| at.checked_sub(1).unwrap_or(length - 1)..length.min(at + 2);
    let cells = slice(y, grid.height()).flat_map(|y| slice(x, grid.width()).map(move |x| (x, y)));
    cells.filter(|&(x, y)| grid.get(x, y)).count() as u8
}

impl Boundary {
    fn step(self, position: usize, step: isize, length: usize) -> Option<usize> {
        match (position.checked_add_signed(step), self) {
            (Some(next), _) if next < length => Some(next),
            (None, Self::Wrap | Self::WrapBack) => Some(length - 1),
            (Some(_), Self::Wrap) => Some(0),
            (_, Self::Clamp) => Some(position),
            _ => None,
        }
    }
}
