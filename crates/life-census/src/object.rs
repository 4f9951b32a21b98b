use std::fmt;
use std::sync::Arc;

use num_integer::gcd;

use crate::cell::{Cell, offset_between};
use crate::cluster::{Classifier, Shape};
use crate::names::common_name;
use crate::orientation::Orientation;
use crate::track::Track;

/// A still life, an oscillator or a spaceship, in one phase and at one place.
#[derive(Clone)]
pub struct Object {
    pub(crate) shape: Arc<Shape>,
    pub(crate) orientations: Arc<[Orientation]>,
    /// Where the shape's own (0, 0) is.
    pub(crate) origin: Cell,
    /// The generation of the shape that the object is in.
    pub(crate) age: i64,
}

impl Object {
    /// The strict objects of a track in some generation, moved by `offset`.
    pub(crate) fn parts_of(
        track: &Track,
        generation: u64,
        offset: Cell,
        classifier: &Classifier,
    ) -> Option<Vec<Self>> {
        let object = |shape| Self {
            shape: Arc::clone(shape),
            orientations: Arc::clone(&classifier.orientations),
            origin: track.origin + offset,
            age: generation as i64 - track.since as i64,
        };
        Some(classifier.parts(&track.cluster)?.iter().map(object).collect())
    }

    /// Its code on Catagolue, such as `xq4_153`, which is the same in any phase and orientation.
    /// An object that is too large for that has a code with no picture, such as `ov_p177`.
    pub fn apgcode(&self) -> &str {
        &self.shape.apgcode
    }

    /// Its common name, such as `glider`, if it is a well-known object.
    pub fn name(&self) -> Option<&'static str> {
        common_name(self.apgcode())
    }

    /// The fewest generations after which it recurs.
    pub fn period(&self) -> u64 {
        self.shape.phases.period()
    }

    /// How far it moves to the right and down in one period.
    pub fn displacement(&self) -> (i64, i64) {
        let Cell { x, y } = self.shape.phases.displacement;
        (x, y)
    }

    /// Whether both move at the same speed in the same direction, or both stay in place.
    pub fn has_velocity_of(&self, other: &Self) -> bool {
        self.shape.phases.has_velocity_of(&other.shape.phases)
    }

    /// The speed of a spaceship, such as `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6 oblique`.
    pub fn speed(&self) -> Option<String> {
        let (dx, dy) = (self.displacement().0.unsigned_abs(), self.displacement().1.unsigned_abs());
        let divisor = gcd(gcd(dx, dy), self.period());
        let [long, short, period] = [dx.max(dy), dx.min(dy), self.period()].map(|n| n / divisor);
        let factor = if long == 1 { String::new() } else { long.to_string() };
        let (factor, direction) = match (long, short) {
            (0, _) => return None,
            (_, 0) => (factor, "orthogonal"),
            _ if long == short => (factor, "diagonal"),
            _ => (format!("({long},{short})"), "oblique"),
        };
        let period = if period == 1 { String::new() } else { format!("/{period}") };
        Some(format!("{factor}c{period} {direction}"))
    }

    /// The births and deaths in a generation, averaged over a period.
    pub fn heat(&self) -> f64 {
        let phases = &self.shape.phases;
        let changes = (0..).zip(&phases.cells).map(|(generation, now)| {
            let next: Vec<_> = phases.cells_at(generation + 1).collect();
            let survivors = next.iter().filter(|cell| now.binary_search(cell).is_ok()).count();
            now.len() + next.len() - 2 * survivors
        });
        changes.sum::<usize>() as f64 / self.period() as f64
    }

    /// Its *mod*: the fewest generations after which it recurs, if it may be rotated or reflected.
    pub fn modulus(&self) -> u64 {
        let phases = &self.shape.phases.cells;
        let images: Vec<_> = self.orientations.iter().map(|turn| turn.apply(&phases[0])).collect();
        let recurs = |&generation: &usize| {
            images.iter().any(|image| offset_between(image, &phases[generation]).is_some())
        };
        (1..phases.len()).find(recurs).unwrap_or(phases.len()) as u64
    }

    /// The `x` and `y` of its live cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64)> {
        let cells = self.shape.phases.cells_at(self.age).map(|cell| cell + self.origin);
        cells.map(|cell| (cell.x, cell.y))
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Object")
            .field("apgcode", &self.apgcode())
            .field("first_cell", &self.cells().next())
            .finish_non_exhaustive()
    }
}
