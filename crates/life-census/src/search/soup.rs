//! apgsearch's soups. The 256 bits of a seed's SHA-256 hash are the cells of a 16×16 square, which a
//! symmetry then copies or folds.

use std::fmt;

use life_core::{Board, Result, Rule};
use sha2::{Digest, Sha256};

use crate::cell::Cell;
use crate::orientation::tells_left_from_right;

/// The shape and the symmetry of a soup, as apgsearch names them.
///
/// In a name, `C` is a rotation and `D` has reflections, in the axes for `+` and the diagonals for
/// `x`. The last digit says whether the centre is a cell (1), an edge (2) or a corner (4).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    name: &'static str,
    layout: Layout,
    /// Reflections take `x` to `-gap.x - x`, and `y` to `-gap.y - y`.
    gap: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Layout {
    /// The bits, in rows of this width.
    Rows(i64),
    /// The square, mirrored in its diagonal.
    Diagonal,
    /// The square, and its reflection above it.
    Mirrored,
    /// The square, and its image after a half turn.
    HalfTurn,
    /// The first part is in two opposite quarters, and the second is reflected in the other two.
    Quarters(Part, Part),
}

/// A form of the square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Part {
    Whole,
    Transposed,
    /// The cells on and above the diagonal, mirrored in it.
    Upper,
    /// The cells on and below the diagonal, mirrored in it.
    Lower,
}

impl Symmetry {
    /// No symmetry: a square of 16×16 random cells. The default.
    pub const C1: Self = Self::new("C1", Layout::Rows(16), 0, 0);

    /// Every symmetry.
    pub const ALL: &[Self] = {
        use Layout::*;
        use Part::*;
        &[
            Self::C1,
            Self::new("8x32", Rows(32), 0, 0),
            Self::new("4x64", Rows(64), 0, 0),
            Self::new("2x128", Rows(128), 0, 0),
            Self::new("1x256", Rows(256), 0, 0),
            Self::new("C2_1", HalfTurn, 0, 0),
            Self::new("C2_2", HalfTurn, 0, 1),
            Self::new("C2_4", HalfTurn, 1, 1),
            Self::new("C4_1", Quarters(Whole, Transposed), 0, 0),
            Self::new("C4_4", Quarters(Whole, Transposed), 1, 1),
            Self::new("D2_+1", Mirrored, 0, 0),
            Self::new("D2_+2", Mirrored, 0, 1),
            Self::new("D2_x", Diagonal, 0, 0),
            Self::new("D4_+1", Quarters(Whole, Whole), 0, 0),
            Self::new("D4_+2", Quarters(Whole, Whole), 1, 0),
            Self::new("D4_+4", Quarters(Whole, Whole), 1, 1),
            Self::new("D4_x1", Quarters(Upper, Lower), 0, 0),
            Self::new("D4_x4", Quarters(Upper, Lower), 1, 1),
            Self::new("D8_1", Quarters(Upper, Upper), 0, 0),
            Self::new("D8_4", Quarters(Upper, Upper), 1, 1),
        ]
    };

    const fn new(name: &'static str, layout: Layout, x_gap: i64, y_gap: i64) -> Self {
        Self { name, layout, gap: Cell::new(x_gap, y_gap) }
    }

    /// Its name, such as `C1` or `D4_+2`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The symmetry with this name, in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|symmetry| symmetry.name.eq_ignore_ascii_case(name))
    }

    /// The soup of this seed, on the open plane.
    ///
    /// apgsearch holds a soup as the mirror image of what Catagolue shows. That matters only under a
    /// rule that tells left from right, such as a hexagonal one, and the soup is then mirrored too.
    ///
    /// ```
    /// let soup = life_census::Symmetry::C1.soup("k_test0", life_core::Rule::LIFE)?;
    /// assert_eq!(soup.population()?, 131);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// Only if there is no memory for a few hundred cells.
    pub fn soup(self, seed: &str, rule: Rule) -> Result<Board> {
        let cells = self.cells(seed, tells_left_from_right(rule));
        Ok(Board::from_cells(cells.into_iter().map(|cell| (cell.x, cell.y)))?.with_rule(rule))
    }

    /// The live cells, in no order. Some may be there twice.
    pub(super) fn cells(self, seed: &str, is_mirrored: bool) -> Vec<Cell> {
        let mut cells = self.unmirrored_cells(seed);
        if is_mirrored {
            cells.iter_mut().for_each(|cell| cell.x = -cell.x);
        }
        cells
    }

    fn unmirrored_cells(self, seed: &str) -> Vec<Cell> {
        let hash = Sha256::digest(seed);
        let width = if let Layout::Rows(width) = self.layout { width } else { 16 };
        let mut square = Vec::with_capacity(256);
        for (first, bytes) in (0..).step_by(64).zip(hash.as_chunks().0) {
            let mut bits = u64::from_be_bytes(*bytes).reverse_bits();
            while bits != 0 {
                let index = first + i64::from(bits.trailing_zeros());
                square.push(Cell::new(index & (width - 1), index >> width.ilog2()));
                bits &= bits - 1;
            }
        }

        // apgsearch has kept an older form of this one symmetry for the seeds that start with `l_`.
        let gap =
            if self.name == "C2_2" && seed.starts_with("l_") { Cell::new(1, 0) } else { self.gap };
        let flip_x = |cell: Cell| Cell { x: -gap.x - cell.x, ..cell };
        let flip_y = |cell: Cell| Cell { y: -gap.y - cell.y, ..cell };
        let with_opposite = |cell: Cell| [cell, flip_x(flip_y(cell))];
        match self.layout {
            Layout::Rows(_) => square,
            Layout::Diagonal => Part::Upper.of(&square),
            Layout::Mirrored => square.into_iter().flat_map(|cell| [cell, flip_y(cell)]).collect(),
            Layout::HalfTurn => square.into_iter().flat_map(with_opposite).collect(),
            Layout::Quarters(first, second) => {
                let reflected = second.of(&square).into_iter().map(flip_x);
                first.of(&square).into_iter().chain(reflected).flat_map(with_opposite).collect()
            }
        }
    }
}

impl Part {
    fn of(self, square: &[Cell]) -> Vec<Cell> {
        let (cells, transposed) = (square.iter().copied(), |cell: Cell| Cell::new(cell.y, cell.x));
        let mirrored = |cell| [cell, transposed(cell)];
        match self {
            Self::Whole => square.to_vec(),
            Self::Transposed => cells.map(transposed).collect(),
            Self::Upper => cells.filter(|cell| cell.x >= cell.y).flat_map(mirrored).collect(),
            Self::Lower => cells.filter(|cell| cell.x <= cell.y).flat_map(mirrored).collect(),
        }
    }
}

impl Default for Symmetry {
    fn default() -> Self {
        Self::C1
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
