//! Builds a large board from copies of a small one. The reference then steps only one copy, while
//! the engine has enough cells to use its tiles and threads.
//!
//! ```text
//!    a torus        dead edges
//!     b b b          b │ d │ b
//!     b b b          ──┼───┼──
//!                    p │ q │ p
//! ```
//!
//! Copies of a torus, side by side on a larger one, each evolve as the small one does. So do mirror
//! images of a board with dead edges, if there is a dead line between them. A cell of that line has
//! an even number of neighbours, so it stays dead under a rule with no even births, such as Life.

use life_core::{Board, BoardBuilder, Edges, Error, MAX_SIDE, Rect, Result, View, Window};

use super::call::Call;

#[derive(Clone, Copy)]
pub(super) struct Copies {
    across: Axis,
    down: Axis,
}

impl Copies {
    pub fn new(board: &Board, (across, down): (u64, u64)) -> Result<Self> {
        let (Rect { x, y, width, height }, rule) = (board.bounds(), board.rule());
        let is_mirrored = board.edges() == Edges::Dead;
        let has_even_births = [0, 2, 4, 6].iter().any(|&count| rule.next_state(false, count));
        let can_be_copied = (board.edges() == Edges::Wrap
            || is_mirrored && rule.is_life_like() && !has_even_births)
            && [across, down, width, height].iter().all(|count| (1..=MAX_SIDE).contains(count));
        if (across, down) != (1, 1) && !can_be_copied {
            let why = format!("cannot make {across}x{down} copies of {board:?}");
            return Err(Error::Unsupported(why));
        }
        Ok(Self {
            across: Axis { start: x, side: width, copies: across, is_mirrored },
            down: Axis { start: y, side: height, copies: down, is_mirrored },
        })
    }

    fn is_single(self) -> bool {
        self.across.copies * self.down.copies == 1
    }

    /// The large board that is made of copies of `small`.
    pub fn of_board(self, small: &Board) -> Result<Board> {
        if self.is_single() {
            return Ok(small.clone());
        }
        let Rect { x, y, width, height } = small.bounds();
        let bounds = Rect::new(x, y, self.across.length(), self.down.length());
        Board::blank(bounds)?.validate()?;

        let versions = plain_and_flipped(View::from(small).window(small.bounds())?);
        let mut first_row = Window::new(Rect { height, ..bounds })?;
        for (left, is_flipped) in self.across.images(x, width) {
            let copy = &versions[usize::from(is_flipped)];
            copy.area().rows().for_each(|y| first_row.write_row(left, y, copy.row(y), ..width));
        }
        let mut cells = BoardBuilder::new();
        for (top, is_flipped) in self.down.images(y, height) {
            let mut rows = (top..).zip(rows(&first_row, is_flipped));
            rows.try_for_each(|(y, row)| cells.add_row(x, y, row))?;
        }
        let large = cells.finish()?.with_bounds(bounds)?.with_edges(small.edges());
        Ok(large.with_rule(small.rule()).with_b0(small.b0()).with_generation(small.generation()))
    }

    /// The calls that do to the large board what `call` does to the small one.
    pub fn of_call(self, call: &Call) -> Result<Vec<Call>> {
        match (call, call.written()) {
            (&Call::Set(x, y, alive), _) if !self.is_single() => {
                let images = self.images(Rect::new(x, y, 1, 1));
                Ok(images.map(|((x, _), (y, _))| Call::Set(x, y, alive)).collect())
            }
            (_, Some(edit)) if !self.is_single() && !edit.area().is_empty() => {
                let versions = plain_and_flipped(edit.clone());
                let images = self.images(edit.area());
                images
                    .map(|((x, is_flipped), (y, is_upside_down))| {
                        let mut copy = Window::new(Rect { x, y, ..edit.area() })?;
                        let rows = rows(&versions[usize::from(is_flipped)], is_upside_down);
                        (y..).zip(rows).for_each(|(y, row)| copy.write_row(x, y, row, ..));
                        Ok(call.writing(copy))
                    })
                    .collect()
            }
            _ => Ok(vec![call.clone()]),
        }
    }

    /// [`Axis::images`] across and down, for each copy.
    fn images(self, area: Rect) -> impl Iterator<Item = ((i64, bool), (i64, bool))> {
        let across = move |down| self.across.images(area.x, area.width).map(move |x| (x, down));
        self.down.images(area.y, area.height).flat_map(across)
    }
}

#[derive(Clone, Copy)]
struct Axis {
    start: i64,
    /// The length of one copy.
    side: u64,
    copies: u64,
    is_mirrored: bool,
}

impl Axis {
    fn length(self) -> u64 {
        self.side + (self.copies - 1) * self.pitch()
    }

    fn pitch(self) -> u64 {
        self.side + u64::from(self.is_mirrored)
    }

    /// For a range of the first copy: where it begins in each copy, and whether it is flipped.
    fn images(self, from: i64, length: u64) -> impl Iterator<Item = (i64, bool)> {
        let before = from.abs_diff(self.start);
        (0..self.copies).map(move |index| {
            let is_flipped = self.is_mirrored && index % 2 == 1;
            let offset = if is_flipped { self.side - before - length } else { before };
            (self.start + (index * self.pitch() + offset) as i64, is_flipped)
        })
    }
}

/// A window as it is, and flipped left to right.
fn plain_and_flipped(window: Window) -> [Window; 2] {
    let (area, mut flipped) = (window.area(), window.clone());
    for y in area.rows() {
        for (to, from) in area.columns().zip(area.columns().rev()) {
            flipped.set(to, y, window.get(from, y));
        }
    }
    [window, flipped]
}

fn rows(window: &Window, is_upside_down: bool) -> impl Iterator<Item = &[u64]> {
    let rows = window.area().rows();
    let both_ways = rows.clone().zip(rows.rev());
    both_ways.map(move |(down, up)| window.row(if is_upside_down { up } else { down }))
}
