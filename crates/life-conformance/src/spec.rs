//! Descriptions of generated cases, from which a case can be built at any size.

use life_core::{Board, Grid};

use crate::Case;
use crate::case::Settings;
use crate::grids::grid_from_fn;

/// Soups of this density stay active for longest.
pub(crate) const SOUP_DENSITY: f64 = 0.4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct CaseSpec {
    pub kind: &'static str,
    pub size: (u64, u64),
    pub generations: u64,
    pub fill: Fill,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Fill {
    Soup {
        density: f64,
        seed: u64,
    },
    /// Blocks of 3x3 cells that count up in binary, with a dead line between them.
    Neighborhoods,
    /// One ship with this heading, about to cross into a part of the board that has been empty.
    Ship(i8, i8),
}

impl CaseSpec {
    pub fn to_case(self, settings: Settings) -> Case {
        let (width, height) = (self.size.0 as usize, self.size.1 as usize);
        let (what, grid) = match self.fill {
            Fill::Soup { density, seed } => {
                let soup = Board::soup(self.size.0, self.size.1, density, seed);
                ("soup", soup.and_then(|soup| soup.to_grid()).expect("the size has been checked"))
            }
            Fill::Neighborhoods => ("board of neighborhoods", neighborhoods(width, height)),
            Fill::Ship(across, down) => ("board with a ship", ship(width, height, (across, down))),
        };
        let name = format!("{width}x{height} {what}");
        Case::from_grid(name, self.kind, grid, settings, self.generations)
    }

    /// This spec at twice the side, for an engine that may have declined the square as too small.
    pub fn doubled(self) -> Option<Self> {
        const LARGEST_SIDE: u64 = 2048;
        let (side, height) = self.size;
        let can_grow = side == height && side.is_power_of_two() && side < LARGEST_SIDE;
        can_grow.then(|| self.at_size((2 * side, 2 * side)))
    }

    /// This spec at another size. A large board gets fewer generations, for the sake of speed.
    pub fn at_size(self, size: (u64, u64)) -> Self {
        const MAX_UPDATES: u64 = 80 << 20;
        let most = (MAX_UPDATES / (size.0 * size.1).max(1)).max(2);
        Self { size, generations: self.generations.min(most), ..self }
    }

    pub fn work(self) -> u64 {
        self.size.0 * self.size.1 * self.generations.max(1)
    }
}

fn neighborhoods(width: usize, height: usize) -> Grid {
    grid_from_fn(width, height, |x, y| {
        let number = y / 4 * width.div_ceil(4) + x / 4;
        x % 4 < 3 && y % 4 < 3 && number >> (y % 4 * 3 + x % 4) & 1 == 1
    })
}

/// A ship that starts two cells before the largest power of two that leaves it room on both sides.
/// That coordinate is a tile boundary for every power-of-two tile size up to it.
fn ship(width: usize, height: usize, heading: (i8, i8)) -> Grid {
    // The spaceship heads left, and the glider up and left.
    const GLIDER: [&str; 3] = ["OOO", "O..", ".O."];
    const SPACESHIP: [&str; 4] = [".O..O", "O....", "O...O", "OOOO."];
    let from_front = |position: usize, length: usize, heading: i8| {
        let border = 1_usize << length.saturating_sub(8).max(1).ilog2();
        match heading {
            0 => position.checked_sub(2),
            1.. => border.checked_sub(position + 3),
            _ => position.checked_sub(border + 2),
        }
    };
    grid_from_fn(width, height, |x, y| {
        let place = from_front(x, width, heading.0).zip(from_front(y, height, heading.1));
        place.is_some_and(|(x, y)| {
            let (picture, column, row) = match heading {
                (_, 0) => (&SPACESHIP[..], x, y),
                (0, _) => (&SPACESHIP[..], y, x),
                _ => (&GLIDER[..], x, y),
            };
            picture.get(row).and_then(|row| row.as_bytes().get(column)) == Some(&b'O')
        })
    })
}
