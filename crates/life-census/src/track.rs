//! Periodic clusters at their places, and whether they will ever meet.

use std::rc::Rc;

use num_integer::lcm;

use crate::cell::{Cell, NEAR, bounds, move_to_origin};
use crate::cluster::{Classifier, Cluster};
use crate::phases::MOST_CELLS;

/// A cluster at its place. It gives the cells that the cluster would have in any generation, if
/// nothing disturbed the cluster.
pub(crate) struct Track {
    pub cluster: Rc<Cluster>,
    /// Where the cluster's own (0, 0) is.
    pub origin: Cell,
    /// The generation at which the cluster is in its first phase there.
    pub since: u64,
}

impl Track {
    /// The track of a group of cells that is seen in `generation`. `None` unless the group recurs
    /// within `longest_period`. The cells are left moved to the origin.
    pub fn of(
        group: &mut [Cell],
        generation: u64,
        longest_period: u64,
        classifier: &mut Classifier,
    ) -> Option<Self> {
        let origin = move_to_origin(group);
        Some(Self {
            cluster: classifier.classify(group, longest_period)?,
            origin,
            since: generation,
        })
    }

    pub fn is_ship(&self) -> bool {
        self.cluster.phases.is_ship()
    }

    /// The phase of a generation, and the offset that puts it in its place.
    pub fn phase_at(&self, generation: u64) -> (&[Cell], Cell) {
        let (phase, offset) = self.cluster.phases.phase_at(generation as i64 - self.since as i64);
        (phase, self.origin + offset)
    }

    pub fn cells_at(&self, generation: u64) -> impl Iterator<Item = Cell> {
        let (phase, offset) = self.phase_at(generation);
        phase.iter().map(move |&cell| cell + offset)
    }

    fn is_near(&self, other: &Self, generation: u64) -> bool {
        let (others, offset) = other.phase_at(generation);
        self.cells_at(generation).map(|cell| cell - offset).any(|cell| {
            (cell.y - NEAR..=cell.y + NEAR).any(|y| {
                let first = others.partition_point(|&other| other < Cell::new(cell.x - NEAR, y));
                others.get(first).is_some_and(|&other| other <= Cell::new(cell.x + NEAR, y))
            })
        })
    }
}

pub(crate) fn population_at(tracks: &[Track], generation: u64) -> u64 {
    tracks.iter().map(|track| track.phase_at(generation).0.len() as u64).sum()
}

/// The cells of all the tracks, in reading order.
pub(crate) fn cells_at(tracks: &[Track], generation: u64) -> Vec<Cell> {
    let mut cells: Vec<_> = tracks.iter().flat_map(|track| track.cells_at(generation)).collect();
    cells.sort_unstable();
    cells
}

/// A generation, not before `from`, in which two of the tracks may be near each other. `None` proves
/// that this never happens.
///
/// The tracks are known to stay apart for `known` generations. So two that stay in place, and whose
/// periods are no longer than that, are not compared.
pub(crate) fn next_meeting(tracks: &[Track], from: u64, known: u64) -> Option<u64> {
    let is_known = |track: &Track| !track.is_ship() && track.cluster.phases.period() <= known;
    if tracks.iter().all(is_known) {
        return None;
    }
    let boxes: Vec<_> = tracks.iter().map(|track| MovingBox::new(track, from)).collect();
    let (known, unknown): (Vec<_>, Vec<_>) = boxes.iter().partition(|at| is_known(at.track));
    (0..unknown.len()).find_map(|index| {
        let mut others = unknown[..index].iter().chain(&known);
        others.find_map(|other| unknown[index].meeting(other, from))
    })
}

/// A box that holds a track in every generation, and moves at a constant velocity.
struct MovingBox<'a> {
    track: &'a Track,
    /// Along x and along y, the ends of the box in the first generation, from the track's origin.
    ends: [[f64; 2]; 2],
    velocity: [f64; 2],
}

impl<'a> MovingBox<'a> {
    fn new(track: &'a Track, first_generation: u64) -> Self {
        let phases = &track.cluster.phases;
        let Cell { x, y } = phases.displacement;
        let velocity = [x, y].map(|cells| cells as f64 / phases.period() as f64);
        let mut ends = [[f64::INFINITY, f64::NEG_INFINITY]; 2];
        for (generation, phase) in (track.since..).zip(&phases.cells) {
            let (area, time) = (bounds(phase), first_generation as f64 - generation as f64);
            for (axis, cells) in [area.columns(), area.rows()].into_iter().enumerate() {
                let [low, high] =
                    [cells.start, cells.end].map(|at| at as f64 + velocity[axis] * time);
                ends[axis] = [ends[axis][0].min(low), ends[axis][1].max(high)];
            }
        }
        Self { track, ends, velocity }
    }

    /// Compares the cells in each generation in which the two boxes are near each other.
    fn meeting(&self, other: &Self, from: u64) -> Option<u64> {
        /// Past this many generations, rounding errors could hide a meeting.
        const FARTHEST: f64 = (1_u64 << 44) as f64;
        let (ours, theirs) = (&self.track.cluster.phases, &other.track.cluster.phases);
        let (offset, mut first, mut last) = (other.track.origin - self.track.origin, 0.0, f64::MAX);
        for (axis, offset) in [offset.x as f64, offset.y as f64].into_iter().enumerate() {
            // The boxes are near while this one has gained between `low` and `high` on the other.
            let margin = NEAR as f64 + offset.abs() / FARTHEST;
            let low = offset + other.ends[axis][0] - self.ends[axis][1] - margin;
            let high = offset + other.ends[axis][1] - self.ends[axis][0] + margin;
            let speed = self.velocity[axis] - other.velocity[axis];
            if speed != 0.0 {
                let [a, b] = [low / speed, high / speed];
                (first, last) = (a.min(b).max(first), a.max(b).min(last));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        if first > last {
            return None;
        } else if ours.has_velocity_of(theirs) {
            last = lcm(ours.period(), theirs.period()) as f64;
        }
        let cells_to_compare = (last - first) * ours.cells[0].len() as f64;
        if last > FARTHEST || cells_to_compare > MOST_CELLS as f64 {
            return Some(from);
        }
        (from + first as u64..=from + last as u64).find(|&at| self.track.is_near(other.track, at))
    }
}
