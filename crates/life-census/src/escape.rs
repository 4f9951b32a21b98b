//! Taking ships off the plane once nothing can catch them.
//!
//! A rule limits how fast any pattern can spread into empty space. Under B3/S23, the greatest
//! `x + y` of the live cells grows by at most 1 in two generations. The same limit holds along
//! the other diagonals. A glider moves just that fast, and so does a spaceship of speed c/2. So once
//! such a ship is ahead of all other cells along a diagonal, it stays ahead for ever.

use life_core::{Result, Rule};
use life_fast::{PlaneSummary, ScratchPlane};

use crate::cell::{Cell, NEAR};
use crate::cluster::Classifier;
use crate::near::NearCells;
use crate::orientation::neighborhood;
use crate::track::{Track, next_meeting};

/// Along a diagonal, cells that are near each other are at most this far apart.
const NEAR_DIAGONALLY: i64 = 2 * NEAR;
/// How far any rule can spread along a diagonal in one generation.
const SPREAD_IN_ONE: i64 = 2;

/// For each of the [diagonals](PlaneSummary::DIAGONALS), how far a pattern can spread in two
/// generations.
#[derive(Clone, Copy)]
pub(crate) struct SpeedLimit([i64; 4]);

impl SpeedLimit {
    pub fn of(rule: Rule) -> Self {
        let limit = |diagonal| {
            let spreads = |&distance: &i64| can_spread(rule, diagonal, distance);
            (1..=2 * SPREAD_IN_ONE).rev().find(spreads).unwrap_or(0)
        };
        Self(PlaneSummary::DIAGONALS.map(limit))
    }

    /// Removes the ships that have escaped from the plane, which is at `generation`.
    ///
    /// It looks only along the diagonals in which the pattern has spread at the limit since it had
    /// the summary `before`, an even `interval` ago. Ships do that, and hardly anything else does.
    pub fn remove_ships(
        self,
        plane: &mut ScratchPlane,
        (before, interval): (PlaneSummary, u64),
        generation: u64,
        classifier: &mut Classifier,
        removed: &mut Vec<Track>,
    ) -> Result<PlaneSummary> {
        /// After this many there may be a stream of ships, so it pays to look behind each for another.
        const FEW_SHIPS: usize = 8;
        let mut now = plane.summary();
        for (index, limit) in self.0.into_iter().enumerate() {
            let spread = now.reach[index].saturating_sub(before.reach[index]);
            if limit == 0 || spread != limit * interval as i64 / 2 {
                continue;
            }
            let front = Front { diagonal: PlaneSummary::DIAGONALS[index], limit, generation };
            while let Some(ships) = front.escaped_ships(plane, now.reach[index], classifier) {
                for cell in ships.iter().flat_map(|ship| ship.cells_at(generation)) {
                    plane.set(cell.x, cell.y, false)?;
                }
                removed.extend(ships);
                now = plane.summary();
                if removed.len() <= FEW_SHIPS {
                    break;
                }
            }
        }
        Ok(now)
    }
}

/// Whether any cells that are at least `distance` behind (0, 0) can bring it to life in two steps.
fn can_spread(rule: Rule, diagonal: (i64, i64), distance: i64) -> bool {
    let square = (0..25).map(|i| Cell::new(i % 5 - 2, i / 5 - 2));
    let behind: Vec<_> = square.filter(|cell| cell.along(diagonal) <= -distance).collect();
    let next = |middle: Cell, is_alive: &dyn Fn(Cell) -> bool| {
        let alive = neighborhood().into_iter().filter(|&(offset, _)| is_alive(middle + offset));
        rule.next_from_3x3(alive.map(|(_, bit)| bit).sum())
    };
    (0..1 << behind.len()).any(|chosen: u32| {
        let is_alive =
            |cell| behind.iter().position(|&c| c == cell).is_some_and(|i| chosen >> i & 1 == 1);
        next(Cell::ZERO, &|middle| next(middle, &is_alive))
    })
}

/// The leading edge of a pattern along one diagonal.
struct Front {
    diagonal: (i64, i64),
    limit: i64,
    generation: u64,
}

impl Front {
    /// The cells that lead, if they are all ships which have escaped. The first is at `reach`.
    fn escaped_ships(
        &self,
        plane: &mut ScratchPlane,
        reach: i64,
        classifier: &mut Classifier,
    ) -> Option<Vec<Track>> {
        /// No smaller lead over the other cells is enough.
        const LEAD: u32 = (NEAR_DIAGONALLY + SPREAD_IN_ONE) as u32;
        /// Only cells this close to the front are read. To be safe, a cell is assumed at this depth.
        const DEPTH: u32 = 28;
        const LONGEST_PERIOD: u64 = 16;
        // A bit for each distance behind the front at which there is a cell.
        let (mut cells, mut occupied) = (Vec::with_capacity(32), 1_u64 << DEPTH);
        plane.for_each_leading_cell(self.diagonal, DEPTH - 1, |x, y| {
            cells.push(Cell::new(x, y));
            occupied |= 1 << (reach - Cell::new(x, y).along(self.diagonal));
        });
        if cells.is_empty() {
            return None;
        }
        let gap = (1..DEPTH).find(|gap| (occupied >> gap).trailing_zeros() >= LEAD)?;
        let others = reach - i64::from(gap + (occupied >> gap).trailing_zeros());
        cells.retain(|cell| cell.along(self.diagonal) > others);

        let ships = NearCells::of(&cells)
            .map_groups(|group| Track::of(group, self.generation, LONGEST_PERIOD, classifier))?;
        let are_safe = ships.iter().all(|ship| self.stays_ahead(ship, others))
            && (ships.len() == 1 || next_meeting(&ships, self.generation, 0).is_none());
        are_safe.then_some(ships)
    }

    /// Whether the ship can never be near a pattern that now reaches as far as `others`.
    fn stays_ahead(&self, ship: &Track, others: i64) -> bool {
        let phases = &ship.cluster.phases;
        let (period, gain) = (phases.period(), phases.displacement.along(self.diagonal));
        // The limit is for two generations, so an odd period must be checked twice over.
        2 * gain == self.limit * period as i64
            && (0..period << (period % 2)).all(|time| {
                let spread = self.limit * (time / 2) as i64 + SPREAD_IN_ONE * (time % 2) as i64;
                let mut cells = ship.cells_at(self.generation + time);
                cells.all(|cell| cell.along(self.diagonal) > others + spread + NEAR_DIAGONALLY)
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The fastest diagonal ships are c/4 under Life, c/3 with S4 or S5, and c/2 with B2.
    #[test]
    fn the_limit_is_the_known_one_rounded_up() {
        for (rule, limit) in [("B/S23", 0), ("B3/S23", 1), ("B3/S45", 2), ("B2/S", 2), ("B1/S", 4)]
        {
            assert_eq!(SpeedLimit::of(rule.parse().unwrap()).0, [limit; 4], "{rule}");
        }
    }
}
