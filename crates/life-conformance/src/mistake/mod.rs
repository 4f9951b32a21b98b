//! Naming what is wrong. Each known mistake is a small faulty engine, and one is named only if it
//! gives the very answers that were seen, on the failing boards and on a few fresh soups.

mod models;

use std::fmt;

use life_core::Edges;
use models::{MODELS, SWAPPED_AXES};

use crate::answer::Subject;
use crate::failure::{Exhibit, size};
use crate::plan::Recipe;
use crate::{Options, Refusal};

/// A well-known way to get Life wrong. `Display` describes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    name: &'static str,
    description: &'static str,
}

impl Mistake {
    /// A name for programs, such as `wrapped-edges`, `step-too-many` or `swapped-axes`.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.description)
    }
}

pub(crate) fn diagnose(
    subject: &mut Subject,
    options: &Options,
    failures: [&Exhibit; 2],
) -> Option<Mistake> {
    if options.edges == Edges::Open {
        return None;
    }
    let probes = probes(subject, options, failures[0])?;
    let evidence = || failures[..1].iter().copied().chain(&probes).chain([failures[1]]);
    let fits = |model: &&models::Model| {
        evidence().all(|exhibit| {
            exhibit.answer.as_ref().is_ok_and(|found| *found == model.answer(&exhibit.case))
        })
    };
    // Mixing up the sides has many forms, some of which crash. All are right on squares alone.
    let is_square = |exhibit: &Exhibit| exhibit.case.grid().width() == exhibit.case.grid().height();
    let needs_squares = probes.iter().any(is_square)
        && probes.iter().any(|probe| !is_square(probe))
        && evidence().all(|exhibit| exhibit.is_right() == is_square(exhibit));
    MODELS.iter().find(fits).map(|model| model.mistake).or(needs_squares.then_some(SWAPPED_AXES))
}

/// The engine's answers to some soups. A shrunk board is too small to tell mistakes apart.
fn probes(subject: &mut Subject, options: &Options, smallest: &Exhibit) -> Option<Vec<Exhibit>> {
    let (width, height) = size(smallest.case.grid());
    let own = (width as u64, height as u64);
    // An engine for large squares alone will take the size that it has failed on.
    let sizes = match options.size {
        Some(_) => vec![own],
        None => {
            vec![(13, 10), (10, 13), if width == height && width > 16 { own } else { (16, 16) }]
        }
    };
    let mut probes = Vec::new();
    for (seed, size) in (0..).zip(sizes) {
        for generations in [1, 3] {
            let case = Recipe::soup("probe", size, generations, seed).cook(options);
            match (Exhibit { answer: subject.ask(&case), case }) {
                Exhibit { answer: Err(Refusal::Unsupported(_)), .. } => {}
                probe if probe.is_quick_to_repeat() => probes.push(probe),
                _ => return None,
            }
        }
    }
    Some(probes)
}
