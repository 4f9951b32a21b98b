//! The islands of a periodic pattern, and the dead cells at which they meet.

use std::collections::{BTreeMap, BTreeSet};

use life_core::Rule;

use super::partition::Contact;
use crate::cell::Cell;
use crate::orientation::neighborhood;
use crate::phases::Phases;
use crate::sets::DisjointSets;

pub(super) struct Islands {
    /// The island of each live cell, phase after phase.
    pub labels: Vec<u32>,
    pub count: usize,
    /// The offset and the bit of each cell that touches a cell.
    touching: Vec<(Cell, u16)>,
}

impl Islands {
    pub fn new(phases: &Phases, rule: Rule) -> Self {
        const MIDDLE: u16 = 0b000_010_000;
        let touching = touching_cells(rule);
        let total = phases.cell_count();
        let (mut sets, mut first) = (DisjointSets::new(total), 0);
        for (generation, phase) in (0..).zip(&phases.cells) {
            let (next, offset) = phases.phase_at(generation + 1);
            for around in neighbors(phase, &touching).chunk_by(|a, b| a.of == b.of) {
                let now = around.iter().find(|neighbor| neighbor.bit == MIDDLE);
                let then = next.binary_search(&(around[0].of - offset)).ok();
                let now = now.map(|middle| first + middle.index);
                let then = then.map(|index| (first + phase.len() + index) % total);
                if let Some(middle) = then.or(now) {
                    for neighbor in around {
                        sets.join(middle, first + neighbor.index);
                    }
                }
            }
            first += phase.len();
        }
        let (labels, count) = sets.into_labels();
        Self { labels, count, touching }
    }

    /// Each different way in which two or more islands surround a cell. Such a cell is dead and stays
    /// dead, or else it would join them.
    pub fn contacts(&self, phases: &Phases) -> Vec<Contact> {
        let (mut contacts, mut first) = (BTreeSet::new(), 0);
        for phase in &phases.cells {
            for around in neighbors(phase, &self.touching).chunk_by(|a, b| a.of == b.of) {
                let island = |neighbor: &Neighbor| self.labels[first + neighbor.index] as usize;
                if around.iter().any(|neighbor| island(neighbor) != island(&around[0])) {
                    let mut bits = BTreeMap::new();
                    for neighbor in around {
                        *bits.entry(island(neighbor)).or_insert(0) |= neighbor.bit;
                    }
                    contacts.insert(Vec::from_iter(bits));
                }
            }
            first += phase.len();
        }
        contacts.into_iter().collect()
    }
}

/// The 3×3 cells, except that on a hexagonal grid two of the corners do not touch the middle.
fn touching_cells(rule: Rule) -> Vec<(Cell, u16)> {
    const RISING_CORNERS: u16 = 0b001_000_100;
    const FALLING_CORNERS: u16 = 0b100_000_001;
    let ignores =
        |bits: u16| (0..512).all(|c| rule.next_from_3x3(c) == rule.next_from_3x3(c & !bits));
    let apart =
        if ignores(RISING_CORNERS) && !ignores(FALLING_CORNERS) { RISING_CORNERS } else { 0 };
    neighborhood().into_iter().filter(|(_, bit)| bit & apart == 0).collect()
}

/// A live cell, as one of the 3×3 cells around a position.
struct Neighbor {
    of: Cell,
    /// Its bit in [`Rule::next_from_3x3`].
    bit: u16,
    /// Its place in the list of live cells.
    index: usize,
}

/// The live neighbours of each position that has any, sorted by that position.
fn neighbors(cells: &[Cell], touching: &[(Cell, u16)]) -> Vec<Neighbor> {
    let at = |&(offset, bit): &(Cell, u16)| {
        (0..).zip(cells).map(move |(index, &cell)| Neighbor { of: cell - offset, bit, index })
    };
    let mut neighbors: Vec<_> = touching.iter().flat_map(at).collect();
    // The list is a few sorted lists, which a stable sort only has to merge.
    neighbors.sort_by_key(|neighbor| neighbor.of);
    neighbors
}
