//! Dividing islands into groups that do not need each other.
//!
//! Taking away some islands can change the others in only one way: a cell that was too crowded may
//! be born. So a division is *sound* if, at each cell between islands, no group alone gives a birth.

use std::collections::BTreeMap;

use life_core::Rule;

use crate::sets::DisjointSets;

/// The islands around a cell that must stay dead, each with the neighbours that it supplies.
pub(super) type Contact = Vec<(usize, u16)>;

/// The most choices to try for one pattern, which take some tenths of a second.
const MOST_STEPS: u64 = 1 << 23;

/// Divides the islands, and then each group again, until no group has a sound division.
pub(super) fn finest(count: usize, contacts: Vec<Contact>, rule: Rule) -> Option<Vec<Vec<usize>>> {
    let members = (0..count).map(|island| vec![island]).collect();
    let (mut to_divide, mut finished) = (vec![Group { members, contacts, rule }], Vec::new());
    let mut steps_left = MOST_STEPS;
    while let Some(mut group) = to_divide.pop() {
        steps_left = steps_left.checked_sub(group.contacts.len() as u64)?;
        group.simplify();
        let (labels, count) = group.divide(&mut steps_left)?;
        if count == 1 {
            finished.push(group.members.concat());
        } else {
            to_divide.extend(group.split(&labels, count));
        }
    }
    Some(finished)
}

struct Group {
    /// Each member is one island, or several that cannot be parted.
    members: Vec<Vec<usize>>,
    /// These refer to members, and not to islands.
    contacts: Vec<Contact>,
    rule: Rule,
}

impl Group {
    /// Drops the contacts that no division can spoil, and joins the members that must stay together.
    fn simplify(&mut self) {
        let is_born = |cells| self.rule.next_from_3x3(cells);
        loop {
            self.contacts.retain(|contact| {
                let cells_of = |subset: usize| {
                    let chosen = contact.iter().enumerate().filter(|(i, _)| subset >> i & 1 == 1);
                    chosen.map(|(_, (_, cells))| cells).sum()
                };
                (1..1 << contact.len()).map(cells_of).any(is_born)
            });
            let mut sets = DisjointSets::new(self.members.len());
            for contact in &self.contacts {
                if let [(a, _), (b, _)] = contact[..] {
                    sets.join(a, b);
                }
            }
            let (labels, count) = sets.into_labels();
            if count == self.members.len() {
                return;
            }
            let old = std::mem::replace(&mut self.members, vec![Vec::new(); count]);
            for (islands, &label) in old.into_iter().zip(&labels) {
                self.members[label as usize].extend(islands);
            }
            for contact in &mut self.contacts {
                *contact = merged(contact, &labels).collect();
            }
        }
    }

    /// A sound division, as a label for each member and the number of labels. That number is 1 if
    /// there is no division. `None` if the steps run out.
    fn divide(&self, steps_left: &mut u64) -> Option<(Vec<u32>, usize)> {
        let mut connected = DisjointSets::new(self.members.len());
        for pair in self.contacts.iter().flat_map(|contact| contact.windows(2)) {
            connected.join(pair[0].0, pair[1].0);
        }
        let mut division = connected.into_labels();
        // Two groups are tried first, as apgsearch does. Some patterns need three or four.
        for most_labels in [2, u32::MAX] {
            if division.1 == 1 {
                division = self.search(most_labels, steps_left)?;
            }
        }
        Some(division)
    }

    /// Tries the labels of each member in turn, and backtracks when a contact is spoilt.
    fn search(&self, most_labels: u32, steps_left: &mut u64) -> Option<(Vec<u32>, usize)> {
        let count = self.members.len();
        let mut completed_by = vec![Vec::new(); count];
        for contact in &self.contacts {
            completed_by[contact[contact.len() - 1].0].push(contact);
        }
        // `used[m]` counts the labels of the members before `m`. Since new labels come in order,
        // no division is tried twice under other labels.
        let (mut labels, mut used, mut member) = (vec![0; count], vec![1; count + 1], 1);
        while (1..count).contains(&member) {
            *steps_left = steps_left.checked_sub(1)?;
            if labels[member] > used[member].min(most_labels - 1) {
                labels[member] = 0;
                member -= 1;
            } else if completed_by[member].iter().all(|contact| self.stays_dead(contact, &labels)) {
                used[member + 1] = used[member].max(labels[member] + 1);
                if member + 1 < count {
                    member += 1;
                    continue;
                } else if used[count] > 1 {
                    return Some((labels, used[count] as usize));
                }
            }
            labels[member] += 1;
        }
        Some((vec![0; count], 1))
    }

    fn stays_dead(&self, contact: &Contact, labels: &[u32]) -> bool {
        contact.iter().all(|&(member, _)| {
            let with_it = contact.iter().filter(|&&(other, _)| labels[other] == labels[member]);
            !self.rule.next_from_3x3(with_it.map(|(_, cells)| cells).sum())
        })
    }

    /// A group for each label.
    fn split(self, labels: &[u32], count: usize) -> Vec<Self> {
        let empty = |_| Self { members: Vec::new(), contacts: Vec::new(), rule: self.rule };
        let (mut groups, mut places): (Vec<_>, _) = ((0..count).map(empty).collect(), Vec::new());
        for (islands, &label) in self.members.into_iter().zip(labels) {
            places.push(groups[label as usize].members.len());
            groups[label as usize].members.push(islands);
        }
        for contact in &self.contacts {
            for (label, _) in merged(contact, labels) {
                let own = contact.iter().filter(|&&(member, _)| labels[member] as usize == label);
                groups[label].contacts.push(own.map(|&(m, cells)| (places[m], cells)).collect());
            }
        }
        groups
    }
}

/// The contact between the labels of its members, in ascending order.
fn merged(contact: &Contact, labels: &[u32]) -> impl Iterator<Item = (usize, u16)> + use<> {
    let mut by_label = BTreeMap::new();
    for &(member, cells) in contact {
        *by_label.entry(labels[member] as usize).or_insert(0) |= cells;
    }
    by_label.into_iter()
}
