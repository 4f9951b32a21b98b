//! Decodes an input into a board, the calls to make on it, and the engine's settings.

use arbitrary::{Result, Unstructured};
use life_conformance::{Call, Script, ScriptOptions};
use life_core::{B0, Edges, MemoryBudget, Rect};
use life_fast::Backend;

use super::target::Target;
use crate::choose;
use crate::spec::{BoardSpec, MAX_ROWS, Patch, Sizes};
use crate::threads::MAX_THREADS;

#[derive(Debug)]
pub struct Case {
    pub backend: Backend,
    pub threads: usize,
    options: ScriptOptions,
    spec: BoardSpec,
    pub calls: Vec<Call>,
}

impl Case {
    pub fn choose(input: &mut Unstructured, target: Target) -> Result<Self> {
        let backend = choose::backend(input)?;
        let threads = input.int_in_range(1..=MAX_THREADS)?;
        let mut options = ScriptOptions::default();
        options.max_reference_updates = if choose::one_in(input, 16)? { 1 << 20 } else { 1 << 16 };

        // The dense engine uses a second thread from 2^20 cells up.
        let finite_area = if choose::one_in(input, 128)? { 21 } else { 14 };
        let sizes = Sizes {
            finite_area,
            open_side: target.open_side(),
            suits_hashlife: target.has_hashlife(),
        };
        let mut spec = BoardSpec::choose(input, sizes)?;
        if !target.takes_any_board() {
            spec.b0 = B0::Golly;
            spec.edges = if spec.edges.along_axes().is_some() { spec.edges } else { Edges::Wrap };
        }

        options.copies = choose_copies(input, &spec)?;
        if target.has_hashlife() {
            options.copies = (1 << options.copies.0.ilog2(), 1 << options.copies.1.ilog2());
        }
        // With copies an edit is many writes, and a budget could stop them half way.
        if target == Target::HashLife && choose::one_in(input, 2)? && options.copies == (1, 1) {
            // With so little, it collects all the time.
            options.memory = MemoryBudget::bytes(input.int_in_range(8..=64)? << 10);
        } else if choose::one_in(input, 8)? && options.copies == (1, 1) {
            options.memory = MemoryBudget::bytes(choose::number(input, 12)? << 10);
        }
        let bounds = bounds_of_copies(&spec, options.copies);
        target.limit_advances(&mut options, bounds, spec.edges);

        let mut calls = Vec::new();
        while calls.len() < max_calls(bounds, spec.edges) && !input.is_empty() {
            calls.push(match input.int_in_range(0..=7_u8)? {
                0..=2 => Call::Advance(choose::number(input, 8)?),
                3 => {
                    let generations = choose::number(input, 8)?;
                    Call::Cancel { generations, reports: generations % 5 }
                }
                4 => Call::Advance(choose::number(input, 64)?),
                kind @ (5 | 6) if !spec.bounds.is_empty() => {
                    let write = if kind == 5 { Call::Write } else { Call::WriteBytes };
                    write(Patch::choose(input, spec.bounds)?.window())
                }
                _ => Call::Reload,
            });
        }
        Ok(Self { backend, threads, options, spec, calls })
    }

    pub fn script(&self) -> Script {
        Script::with_options(self.spec.board(), self.calls.clone(), &self.options).unwrap()
    }
}

/// Chooses [`ScriptOptions::copies`].
fn choose_copies(input: &mut Unstructured, spec: &BoardSpec) -> Result<(u64, u64)> {
    // The sparse engine needs three million cells to use threads, and the dense one to use blocks.
    const MAX_CELLS: u64 = 1 << 22;
    const MAX_COPIES: u64 = 1 << 12;
    const MAX_CELLS_IN_A_COPY: u64 = 1 << 14;

    let Rect { width, height, .. } = spec.bounds;
    let has_even_births = [0, 2, 4, 6].iter().any(|&count| spec.rule.next_state(false, count));
    let can_be_copied = (spec.edges == Edges::Wrap
        || spec.edges == Edges::Dead && spec.rule.is_life_like() && !has_even_births)
        && (1..=MAX_CELLS_IN_A_COPY).contains(&(width * height));
    if !(choose::one_in(input, 16)? && can_be_copied) {
        return Ok((1, 1));
    }
    let max = (MAX_CELLS / (width * height)).min(MAX_COPIES);
    let across = choose::number(input, MAX_COPIES.ilog2())?.clamp(1, max);
    let max_down = (max / across).min(MAX_ROWS / height);
    // Usually close to the maximum, since other inputs cover the small boards.
    let copies = (across, max_down - choose::number(input, MAX_COPIES.ilog2())? % max_down);
    Ok(if Rect::PLANE.covers(bounds_of_copies(spec, copies)) { copies } else { (1, 1) })
}

fn bounds_of_copies(spec: &BoardSpec, (across, down): (u64, u64)) -> Rect {
    // Copies with dead edges have a dead line between them.
    let length = |side, copies| side * copies + u64::from(spec.edges == Edges::Dead) * (copies - 1);
    let Rect { x, y, width, height } = spec.bounds;
    Rect::new(x, y, length(width, across), length(height, down))
}

/// Every row is compared after each call, which on a large board is most of the work.
fn max_calls(Rect { width, height, .. }: Rect, edges: Edges) -> usize {
    const WORDS: u64 = 1 << 14;
    let words = if edges == Edges::Open { 0 } else { (width / 64 + 4) * height };
    (WORDS / words.max(1)).clamp(3, 12) as usize
}
