//! The motion of a ship, for a view that follows it.

use life_census::ships_in;
use life_core::{BoardBuilder, Rect, View};

/// A constant velocity, from some generation on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    displacement: (i64, i64),
    period: u64,
    /// The generation at which the offset is 0.
    pub(crate) since: u64,
}

impl Motion {
    /// The motion of the ships among the cells in `area`, if there are any and they move as one.
    pub fn of_ship(board: View, area: Rect) -> Option<Self> {
        let ships = match area.covers(board.bounds()) {
            true => ships_in(board),
            false => ships_in(&cells_in(board, area)?.finish().ok()?.with_rule(board.rule())),
        };
        let ships = ships.ok()?;
        let first =
            ships.first().filter(|first| ships.iter().all(|ship| ship.has_velocity_of(first)))?;
        Some(Self {
            displacement: first.displacement(),
            period: first.period(),
            since: board.generation(),
        })
    }

    /// How far the ship has moved by this generation, in whole cells.
    pub fn offset_at(self, generation: u64) -> (i64, i64) {
        let time = i128::from(generation.saturating_sub(self.since));
        let moved = |cells: i64| (i128::from(cells) * time).div_euclid(self.period.into()) as i64;
        (moved(self.displacement.0), moved(self.displacement.1))
    }
}

/// `None` if the area is too large to read.
fn cells_in(board: View, area: Rect) -> Option<BoardBuilder> {
    const MOST_CELLS: u64 = 1 << 28;
    let area = area.intersection(board.bounds());
    area.width.max(64).checked_mul(area.height).filter(|&cells| cells <= MOST_CELLS)?;
    let mut cells = BoardBuilder::new();
    board.window(area).ok()?.runs().try_for_each(|run| cells.add(run)).ok()?;
    Some(cells)
}
