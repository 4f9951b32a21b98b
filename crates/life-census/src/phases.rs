//! Every phase of a periodic pattern.

use life_fast::{PlaneSummary, ScratchPlane};

use crate::cell::{Cell, cells_of_plane, load, offset_between};

/// The most live cells that the phases of one pattern may have in all.
pub(crate) const MOST_CELLS: u64 = 1 << 22;

/// A still life, an oscillator or a spaceship, over its least period.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Phases {
    /// The cells of each generation from 0, where they are in that generation.
    pub cells: Vec<Vec<Cell>>,
    /// How far it moves in a period.
    pub displacement: Cell,
}

impl Phases {
    /// Takes the phases of any whole number of periods, and the displacement over all of them.
    pub fn new(mut cells: Vec<Vec<Cell>>, displacement: Cell) -> Self {
        let repeat = (1..=cells.len() / 2)
            .find_map(|period| Some((period, offset_between(&cells[0], &cells[period])?)));
        let (period, displacement) = repeat.unwrap_or((cells.len(), displacement));
        cells.truncate(period);
        Self { cells, displacement }
    }

    /// Runs the cells alone on `plane`. `None` unless they recur within `longest_period`.
    pub fn find(plane: &mut ScratchPlane, first: &[Cell], longest_period: u64) -> Option<Self> {
        // This is far quicker to get than the cells are, and does not change if they move.
        let outline = |PlaneSummary { population, reach: [a, b, c, d], .. }| {
            (population, a.wrapping_add(b), c.wrapping_add(d))
        };
        load(plane, first).ok()?;
        let (first_outline, mut cells_in_all) = (outline(plane.summary()), 0);
        for period in 1..=longest_period {
            plane.advance(1).ok()?;
            let summary = plane.summary();
            cells_in_all += summary.population;
            if outline(summary) == first_outline
                && let Some(displacement) = offset_between(first, &cells_of_plane(plane))
            {
                return Self::record(plane, first, period, displacement);
            } else if cells_in_all > MOST_CELLS || plane.is_settled() {
                break;
            }
        }
        None
    }

    fn record(
        plane: &mut ScratchPlane,
        first: &[Cell],
        period: u64,
        displacement: Cell,
    ) -> Option<Self> {
        let mut cells = vec![first.to_vec()];
        for _ in 1..period {
            plane.advance(1).ok()?;
            cells.push(cells_of_plane(plane).iter().map(|&cell| cell - displacement).collect());
        }
        Some(Self { cells, displacement })
    }

    pub fn period(&self) -> u64 {
        self.cells.len() as u64
    }

    pub fn is_ship(&self) -> bool {
        self.displacement != Cell::ZERO
    }

    pub fn has_velocity_of(&self, other: &Self) -> bool {
        self.displacement * other.period() as i64 == other.displacement * self.period() as i64
    }

    /// The live cells of all the phases together.
    pub fn cell_count(&self) -> usize {
        self.cells.iter().map(Vec::len).sum()
    }

    /// The phase of any generation, even one before 0, and how far it has moved by then.
    pub fn phase_at(&self, generation: i64) -> (&[Cell], Cell) {
        let period = self.period() as i64;
        let phase = &self.cells[generation.rem_euclid(period) as usize];
        (phase, self.displacement * generation.div_euclid(period))
    }

    pub fn cells_at(&self, generation: i64) -> impl Iterator<Item = Cell> {
        let (phase, offset) = self.phase_at(generation);
        phase.iter().map(move |&cell| cell + offset)
    }
}
