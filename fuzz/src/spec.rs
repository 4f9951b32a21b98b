//! Decodes boards from the fuzzer's bytes, into a form that is short enough to print.

use arbitrary::{Result, Unstructured};
use life_core::{B0, Board, BoardBuilder, Edges, Rect, Rule, Window};

use crate::choose;

/// Each row takes time to read, however narrow the board is.
pub const MAX_ROWS: u64 = 1 << 13;

/// The largest boards that a target can afford, as powers of two.
#[derive(Clone, Copy)]
pub struct Sizes {
    /// The cells of a finite board.
    pub finite_area: u32,
    /// The sides of the part of the open plane that has cells.
    pub open_side: u32,
    /// Whether a finite board must be a torus whose sides are powers of two.
    pub suits_hashlife: bool,
}

#[derive(Debug)]
pub struct BoardSpec {
    pub edges: Edges,
    pub rule: Rule,
    pub b0: B0,
    pub generation: u64,
    pub bounds: Rect,
    cells: Cells,
}

#[derive(Debug)]
enum Cells {
    Soup(Soup),
    Patches(Vec<Patch>),
}

impl BoardSpec {
    pub fn choose(input: &mut Unstructured, sizes: Sizes) -> Result<Self> {
        const MAX_PATCHES: u8 = 12;
        let kind = input.arbitrary::<u8>()?;
        let edges = [Edges::Dead, Edges::Wrap, Edges::Open][usize::from(kind % 3)];
        let edges = if sizes.suits_hashlife && edges == Edges::Dead { Edges::Open } else { edges };
        let (rule, generation) = (choose::rule(input)?, choose::generation(input)?);
        let (width, height) = if edges == Edges::Open {
            let mut side = || choose::number(input, sizes.open_side);
            (side()?, side()?)
        } else if sizes.suits_hashlife {
            let (width, height) = shape(input, sizes.finite_area)?;
            (1 << width.max(1).ilog2(), 1 << height.max(1).ilog2())
        } else {
            shape(input, sizes.finite_area)?
        };
        // A surface that is joined with a twist needs a cell of room around it.
        let is_surface = kind >= 176 && edges == Edges::Wrap && !sizes.suits_hashlife;
        let inside = Rect::new(-1 << 61, -1 << 61, 1 << 62, 1 << 62);
        let bounds =
            choose::place(input, width, height, if is_surface { inside } else { Rect::PLANE })?;
        let edges = if is_surface { choose::surface(input, width, height)? } else { edges };
        let b0 = if kind / 3 % 4 == 3 || !edges.is_finite() { B0::Golly } else { B0::Literal };

        let cells = match input.int_in_range(0..=MAX_PATCHES)? {
            0 if edges != Edges::Open || width.max(height) <= Patch::MAX_SIDE => {
                Cells::Soup(Soup::choose(input)?)
            }
            count => Cells::Patches(
                (0..count).map(|_| Patch::choose(input, bounds)).collect::<Result<_>>()?,
            ),
        };
        Ok(Self { edges, rule, b0, generation, bounds, cells })
    }

    pub fn board(&self) -> Board {
        let cells = match &self.cells {
            Cells::Soup(soup) => soup.board(self.bounds),
            Cells::Patches(patches) => {
                let mut cells = BoardBuilder::new();
                for window in patches.iter().map(Patch::window) {
                    for y in window.area().rows() {
                        cells.add_row(window.area().x, y, window.row(y)).unwrap();
                    }
                }
                cells.finish().unwrap().with_bounds(self.bounds).unwrap()
            }
        };
        cells
            .with_edges(self.edges)
            .with_rule(self.rule)
            .with_b0(self.b0)
            .with_generation(self.generation)
    }
}

/// A width and a height, square or very thin, that make fewer than 2^`area` cells.
pub fn shape(input: &mut Unstructured, area: u32) -> Result<(u64, u64)> {
    let first = choose::number(input, area)?;
    let second = choose::number(input, area - (u64::BITS - first.leading_zeros()))?;
    // Boards with a side of 0 are all alike, so they get few of the inputs.
    let min = u64::from(!choose::one_in(input, 64)?);
    let (first, second) = (first.max(min), second.max(min));
    let (width, height) = if choose::one_in(input, 2)? { (second, first) } else { (first, second) };
    Ok((width, height.min(MAX_ROWS)))
}

#[derive(Debug)]
struct Soup {
    density: f64,
    seed: u8,
}

impl Soup {
    fn choose(input: &mut Unstructured) -> Result<Self> {
        let density = *input.choose(&[0.5, 0.3, 0.1, 0.01, 0.0, 0.9, 1.0])?;
        Ok(Self { density, seed: input.arbitrary()? })
    }

    fn board(&self, Rect { x, y, width, height }: Rect) -> Board {
        let soup = Board::soup(width, height, self.density, self.seed.into()).unwrap();
        soup.with_position(x, y).unwrap()
    }
}

/// A small rectangle of cells: a part of a board, or an edit.
#[derive(Debug)]
pub struct Patch {
    area: Rect,
    cells: PatchCells,
}

#[derive(Debug)]
enum PatchCells {
    Soup(Soup),
    /// A byte for each row.
    Rows([u8; 8]),
}

/// Patterns that random cells seldom make: ships, and oscillators that keep a tile awake.
const PATTERNS: [[u8; 8]; 5] = [
    [0b111, 0, 0, 0, 0, 0, 0, 0],                     // blinker
    [0b010, 0b100, 0b111, 0, 0, 0, 0, 0],             // glider, going down and right
    [0b111, 0b001, 0b010, 0, 0, 0, 0, 0],             // glider, going up and left
    [0b10010, 0b00001, 0b10001, 0b01111, 0, 0, 0, 0], // spaceship, going left
    [0xff, 0b10111101, 0xff, 0, 0, 0, 0, 0],          // pentadecathlon, of period 15
];

impl Patch {
    const MAX_SIDE: u64 = 70;

    pub fn choose(input: &mut Unstructured, inside: Rect) -> Result<Self> {
        let cells = match input.int_in_range(0..=2_u8)? {
            0 => PatchCells::Rows(*input.choose(&PATTERNS)?),
            1 => PatchCells::Rows(input.arbitrary()?),
            _ => PatchCells::Soup(Soup::choose(input)?),
        };
        let mut side = || input.int_in_range(1..=Self::MAX_SIDE);
        let (width, height) =
            if matches!(cells, PatchCells::Soup(_)) { (side()?, side()?) } else { (8, 8) };
        Ok(Self { area: choose::place(input, width, height, inside)?, cells })
    }

    pub fn window(&self) -> Window {
        let mut window = Window::new(self.area).unwrap();
        match &self.cells {
            PatchCells::Soup(soup) => soup.board(self.area).read_window(&mut window).unwrap(),
            PatchCells::Rows(rows) => {
                for (y, &row) in self.area.rows().zip(rows) {
                    window.write_row(self.area.x, y, &[row.into()], ..);
                }
            }
        }
        window
    }
}

/// Prints a decoded input, if the variable `SHOW_CASE` is set.
pub fn show(case: &impl std::fmt::Debug) {
    if std::env::var_os("SHOW_CASE").is_some() {
        eprintln!("{case:?}");
    }
}
