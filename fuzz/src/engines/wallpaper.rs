//! Large boards for the price of small ones: the reference steps one copy, while the engine has
//! enough cells for panels, blocks and threads.
//!
//! ```text
//!    a torus        dead edges
//!     b b b          b │ d │ b
//!     b b b          ──┼───┼──
//!                    p │ q │ p
//! ```
//!
//! Copies of a torus, side by side on a larger one, each go on as the small one does. So do mirror
//! images of a board with dead edges, if there is a dead line between them. A cell of that line has
//! an even number of neighbours, so it stays dead under a rule with no even births, such as Life.

use arbitrary::{Result, Unstructured};
use life_core::{Board, BoardBuilder, Edges, Rect, Window};

use crate::choose;
use crate::spec::{BoardSpec, MAX_ROWS};

/// It takes three million for the sparse engine to use threads, or the dense one blocks.
const MAX_CELLS: u64 = 1 << 22;
const MAX_COPIES: u64 = 1 << 12;
const MAX_CELLS_IN_A_COPY: u64 = 1 << 14;

#[derive(Clone, Copy, Debug)]
pub struct Wallpaper {
    across: Axis,
    down: Axis,
}

impl Wallpaper {
    pub fn choose(input: &mut Unstructured, spec: &BoardSpec) -> Result<Self> {
        let Rect { x, y, width, height } = spec.bounds;
        let is_mirrored = spec.edges == Edges::Dead;
        let paper = |across, down| Self {
            across: Axis { start: x, side: width, copies: across, is_mirrored },
            down: Axis { start: y, side: height, copies: down, is_mirrored },
        };
        let has_even_births = [0, 2, 4, 6].iter().any(|&n| spec.rule.next_state(false, n));
        let can_be_copied = (spec.edges == Edges::Wrap || is_mirrored && !has_even_births)
            && (1..=MAX_CELLS_IN_A_COPY).contains(&(width * height));
        if !(choose::one_in(input, 16)? && can_be_copied) {
            return Ok(paper(1, 1));
        }

        let most = (MAX_CELLS / (width * height)).min(MAX_COPIES);
        let across = choose::number(input, MAX_COPIES.ilog2())?.clamp(1, most);
        let most_down = (most / across).min(MAX_ROWS / height);
        // Mostly as large as may be, since other inputs give the small boards.
        let fewer = choose::number(input, MAX_COPIES.ilog2())? % most_down;
        let many = paper(across, most_down - fewer);
        Ok(if Rect::PLANE.covers(many.bounds()) { many } else { paper(1, 1) })
    }

    pub fn is_single(&self) -> bool {
        self.across.copies * self.down.copies == 1
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(self.across.start, self.down.start, self.across.length(), self.down.length())
    }

    /// The large board that is made of copies of `small`.
    pub fn of(&self, small: &Board) -> Board {
        if self.is_single() {
            return small.clone();
        }
        let Rect { x, y, width, height } = small.bounds();
        let mut first = Window::new(small.bounds()).unwrap();
        small.read_window(&mut first).unwrap();

        let faces = both_faces(&first);
        let mut band = Window::new(Rect { height, ..self.bounds() }).unwrap();
        for (left, is_flipped) in self.across.images(x, width) {
            let face = &faces[usize::from(is_flipped)];
            band.area().rows().for_each(|y| band.write_row(left, y, face.row(y), ..width));
        }
        let mut cells = BoardBuilder::new();
        for (top, is_flipped) in self.down.images(y, height) {
            (top..)
                .zip(rows(&band, is_flipped))
                .for_each(|(y, row)| cells.add_row(x, y, row).unwrap());
        }
        let large = cells.finish().unwrap().with_bounds(self.bounds()).unwrap();
        large.with_edges(small.edges()).with_rule(small.rule()).with_generation(small.generation())
    }

    /// An edit of the first copy, as it is in each copy.
    pub fn copies(&self, edit: &Window) -> Vec<Window> {
        let Rect { x, y, width, height } = edit.area();
        let (faces, mut copies) = (both_faces(edit), Vec::new());
        for (top, is_upside_down) in self.down.images(y, height) {
            for (left, is_flipped) in self.across.images(x, width) {
                let mut copy = Window::new(Rect::new(left, top, width, height)).unwrap();
                let rows = rows(&faces[usize::from(is_flipped)], is_upside_down);
                (top..).zip(rows).for_each(|(y, row)| copy.write_row(left, y, row, ..));
                copies.push(copy);
            }
        }
        copies
    }
}

#[derive(Clone, Copy, Debug)]
struct Axis {
    start: i64,
    /// The cells of one copy.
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

    /// For a stretch of the first copy: where it begins in each copy, and whether it is flipped.
    fn images(self, from: i64, length: u64) -> impl Iterator<Item = (i64, bool)> {
        let before = from.abs_diff(self.start);
        (0..self.copies).map(move |index| {
            let is_flipped = self.is_mirrored && index % 2 == 1;
            let offset = if is_flipped { self.side - before - length } else { before };
            (self.start + (index * self.pitch() + offset) as i64, is_flipped)
        })
    }
}

/// A window as it is, and with left and right changed over.
fn both_faces(window: &Window) -> [Window; 2] {
    let (area, mut flipped) = (window.area(), window.clone());
    for y in area.rows() {
        for (to, from) in area.columns().zip(area.columns().rev()) {
            flipped.set(to, y, window.get(from, y));
        }
    }
    [window.clone(), flipped]
}

fn rows(window: &Window, is_upside_down: bool) -> impl Iterator<Item = &[u64]> {
    let rows = window.area().rows();
    let both_ways = rows.clone().zip(rows.rev());
    both_ways.map(move |(down, up)| window.row(if is_upside_down { up } else { down }))
}
