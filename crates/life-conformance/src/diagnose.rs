//! Finds the known mistake behind a failure. A mistake is named only if its model gives exactly the
//! engine's answers, on the failing boards and on a few new soups.

use std::cmp::Ordering;

use life_core::Edges;

use crate::answer::{Attempt, EngineUnderTest};
use crate::mistake::{MODELS, Mistake, Model, SWAPPED_AXES};
use crate::spec::{CaseSpec, Fill, SOUP_DENSITY};
use crate::{Case, Refusal};

pub(crate) fn diagnose(
    engine: &mut EngineUnderTest,
    [smallest, first]: [&Attempt; 2],
) -> Option<Mistake> {
    if !matches!(smallest.case.edges(), Edges::Dead | Edges::Wrap) {
        return None;
    }
    let probes = probes(engine, &smallest.case)?;
    // The soups come first, since they rule out a wrong model soonest.
    let evidence = || probes.iter().chain([smallest, first]);
    let explains = |model: &Model, attempt: &Attempt| {
        attempt.answer.as_ref().is_ok_and(|found| model.gives(&attempt.case, found))
    };
    let fits = |model: &&Model| evidence().all(|attempt| explains(model, attempt));
    // Swapping width and height has many forms, some of which crash. All are right on squares,
    // and wrong on every wide board or on every tall one.
    let shape = |attempt: &Attempt| attempt.case.grid().width().cmp(&attempt.case.grid().height());
    let all_are = |wanted: Ordering, is_right: bool| {
        let mut shaped = probes.iter().filter(|probe| shape(probe) == wanted).peekable();
        shaped.peek().is_some() && shaped.all(|probe| probe.is_right() == is_right)
    };
    let needs_squares = shape(smallest).is_ne()
        && all_are(Ordering::Equal, true)
        && (all_are(Ordering::Greater, false) || all_are(Ordering::Less, false));
    // Many programs take only squares and also wrap, and the wrapping is what fails first.
    let squares = || probes.iter().chain([first]).filter(|attempt| shape(attempt).is_eq());
    let wraps_squares = |model: &&Model| {
        model.mistake.name() == "wrapped-edges"
            && shape(first).is_eq()
            && squares().count() > 1
            && squares().all(|attempt| explains(model, attempt))
    };
    let model = MODELS.iter().find(fits).or_else(|| MODELS.iter().find(wraps_squares));
    model.map(|model| model.mistake).or(needs_squares.then_some(SWAPPED_AXES))
}

/// The engine's answers to some soups. A shrunk board is too small to tell mistakes apart.
fn probes(engine: &mut EngineUnderTest, failing: &Case) -> Option<Vec<Attempt>> {
    /// Wide, tall and square, at odd sizes and at powers of two.
    const SIZES: [(u64, u64); 6] = [(13, 10), (10, 13), (13, 13), (32, 16), (16, 32), (16, 16)];
    let (width, height) = failing.size();
    let mut sizes = if engine.keeps_sizes { vec![(width, height)] } else { SIZES.to_vec() };
    // The failing width may be the only one that shows the fault, or that the engine takes.
    if !engine.keeps_sizes && width > 16 {
        sizes.push((width, height.max(12)));
    }
    sizes.retain(|&size| engine.options.allows_size(size));
    if sizes.is_empty() {
        sizes.extend(engine.options.max_size);
    }
    let mut probes = Vec::new();
    for (seed, size) in (0..).zip(sizes) {
        for generations in [1, 3] {
            let fill = Fill::Soup { density: SOUP_DENSITY, seed };
            let case =
                CaseSpec { kind: "probe", size, generations, fill }.to_case(failing.settings());
            match (Attempt { answer: engine.ask(&case), case }) {
                Attempt { answer: Err(Refusal::Unsupported(_)), .. } => {}
                probe if probe.is_quick_to_repeat() => probes.push(probe),
                _ => return None,
            }
        }
    }
    Some(probes)
}
