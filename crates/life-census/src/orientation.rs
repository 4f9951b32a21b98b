//! The rotations and reflections that a rule does not notice.

use life_core::Rule;

use crate::cell::Cell;

/// A rotation or a reflection, as the images of one step right and of one step down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Orientation([Cell; 2]);

impl Orientation {
    const IDENTITY: Self = Self([Cell::new(1, 0), Cell::new(0, 1)]);
    const TRANSPOSE: Self = Self([Cell::new(0, 1), Cell::new(1, 0)]);
    const QUARTER_TURN: Self = Self([Cell::new(0, 1), Cell::new(-1, 0)]);
    /// On a hexagonal grid, the cells to the north-east and the south-west are not neighbours.
    const SIXTH_TURN: Self = Self([Cell::new(1, 1), Cell::new(-1, 0)]);

    /// Those under which every pattern behaves the same: 8 for Life, and 12 for a hexagonal rule.
    pub fn all_of(rule: Rule) -> Vec<Self> {
        let [square, hexagonal] =
            [(Self::QUARTER_TURN, 4), (Self::SIXTH_TURN, 6)].map(|(turn, n)| {
                let turns =
                    std::iter::successors(Some(Self::IDENTITY), |last| Some(last.then(turn)));
                let all = turns.take(n).flat_map(|turned| [turned, turned.then(Self::TRANSPOSE)]);
                all.filter(|orientation| orientation.preserves(rule)).collect::<Vec<_>>()
            });
        if square.len() == 8 || square.len() >= hexagonal.len() { square } else { hexagonal }
    }

    fn then(self, next: Self) -> Self {
        Self(self.0.map(|step| next.of(step)))
    }

    fn of(self, cell: Cell) -> Cell {
        self.0[0] * cell.x + self.0[1] * cell.y
    }

    /// The image of a pattern, at no particular position.
    pub fn apply(self, cells: &[Cell]) -> Vec<Cell> {
        let mut image: Vec<_> = cells.iter().map(|&cell| self.of(cell - cells[0])).collect();
        image.sort_unstable();
        image
    }

    fn preserves(self, rule: Rule) -> bool {
        // A neighbour whose image is no neighbour is dropped, so the rule must ignore it.
        let images = neighborhood().map(|(offset, bit)| {
            let image = neighborhood().into_iter().find(|&(other, _)| other == self.of(offset));
            (bit, image.map_or(0, |(_, bit)| bit))
        });
        (0..512).all(|cells| {
            let image = images.iter().filter(|(bit, _)| cells & bit != 0).map(|(_, image)| image);
            rule.next_from_3x3(image.sum()) == rule.next_from_3x3(cells)
        })
    }
}

/// Whether a pattern and its mirror image can behave differently.
pub(crate) fn tells_left_from_right(rule: Rule) -> bool {
    !Orientation([Cell::new(-1, 0), Cell::new(0, 1)]).preserves(rule)
}

/// The offsets of 3×3 cells from the middle one, each with its bit in [`Rule::next_from_3x3`].
pub(crate) fn neighborhood() -> [(Cell, u16); 9] {
    std::array::from_fn(|i| (Cell::new(i as i64 % 3 - 1, i as i64 / 3 - 1), 0x100 >> i))
}
