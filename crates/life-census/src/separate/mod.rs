//! Splitting a periodic pattern into *strict objects*.
//!
//! Live cells that touch, in one generation or in two consecutive ones, form an *island*. Islands
//! may need each other, as the two halves of an aircraft carrier do, or may only be close, as the
//! blocks of a bi-block are. A strict object is a set of islands that cannot be divided into groups
//! of which each, run alone, does just what it did among the others.

mod islands;
mod partition;

use islands::Islands;
use life_core::Rule;

use crate::phases::Phases;

/// The strict objects, where they are in the pattern. `None` if there are too many ways to try.
pub(crate) fn strict_objects(whole: &Phases, rule: Rule) -> Option<Vec<Phases>> {
    let islands = Islands::new(whole, rule);
    if islands.count == 1 {
        return Some(vec![whole.clone()]);
    }
    let groups = partition::finest(islands.count, islands.contacts(whole), rule)?;
    let mut group_of = vec![0; islands.count];
    for (index, group) in groups.iter().enumerate() {
        group.iter().for_each(|&island| group_of[island] = index);
    }

    let mut objects = vec![vec![Vec::new(); whole.cells.len()]; groups.len()];
    let mut labels = islands.labels.iter();
    for (generation, phase) in whole.cells.iter().enumerate() {
        for (&cell, &island) in phase.iter().zip(&mut labels) {
            objects[group_of[island as usize]][generation].push(cell);
        }
    }
    Some(objects.into_iter().map(|cells| Phases::new(cells, whole.displacement)).collect())
}
