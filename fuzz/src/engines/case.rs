//! What an input means to an engine's target.

use arbitrary::{Result, Unstructured};
use life_core::{Edges, MemoryBudget, Rect, Rule};
use life_fast::Backend;

use super::Target;
use super::oracle::Stamina;
use super::wallpaper::Wallpaper;
use crate::choose;
use crate::spec::{BoardSpec, Patch, Sizes};

pub const MAX_THREADS: usize = 5;

#[derive(Debug)]
pub struct Case {
    pub target: Target,
    pub backend: Backend,
    pub threads: usize,
    pub memory: MemoryBudget,
    /// The cells that the reference may step.
    pub ration: u64,
    pub spec: BoardSpec,
    pub wallpaper: Wallpaper,
    pub calls: Vec<Call>,
}

#[derive(Debug)]
pub enum Call {
    /// This many generations, or as many as can be afforded.
    Advance(u64),
    Edit(Patch),
    /// Goes on from a snapshot.
    Reload,
}

impl Case {
    pub fn choose(input: &mut Unstructured, target: Target) -> Result<Self> {
        // Always one byte, so that the rest of an input means the same on every CPU.
        let backends: Vec<Backend> = Backend::available().collect();
        let backend = backends[usize::from(input.arbitrary::<u8>()?) % backends.len()];
        let threads = input.int_in_range(1..=MAX_THREADS)?;
        let ration = if choose::one_in(input, 16)? { 1 << 20 } else { 1 << 16 };

        // Two threads share a dense board from 2^20 cells on.
        let finite_area = if choose::one_in(input, 128)? { 21 } else { 14 };
        let sizes = Sizes { finite_area, open_side: target.open_side() };
        let mut spec = BoardSpec::choose(input, sizes)?;
        if !target.takes_b0(spec.edges) {
            spec.rule = without_b0(spec.rule);
        }

        let wallpaper = Wallpaper::choose(input, &spec)?;
        // An edit of wallpaper is many calls, which could fail half way.
        let memory = match choose::one_in(input, 8)? && wallpaper.is_single() {
            true => MemoryBudget::bytes(choose::number(input, 12)? << 10),
            false => MemoryBudget::UNLIMITED,
        };

        let mut calls = Vec::new();
        while calls.len() < most_calls(&wallpaper, spec.edges) && !input.is_empty() {
            calls.push(match input.int_in_range(0..=7_u8)? {
                0..=3 => Call::Advance(choose::number(input, 8)?),
                4 => Call::Advance(choose::number(input, 64)?),
                5 | 6 if !spec.bounds.is_empty() => Call::Edit(Patch::choose(input, spec.bounds)?),
                _ => Call::Reload,
            });
        }
        Ok(Self { target, backend, threads, memory, ration, spec, wallpaper, calls })
    }

    pub fn has_budget(&self) -> bool {
        self.memory != MemoryBudget::UNLIMITED
    }

    /// What the engine can do in one call, in some milliseconds.
    pub fn stamina(&self) -> Stamina {
        const MAX_STEPS: u64 = 6000;
        // Enough to use up the deepest margins of a dense board.
        const LEAST_STEPS: u64 = 70;
        const MAX_CELLS_TO_PROVE: u64 = 1 << 16;

        let bounds = self.wallpaper.bounds();
        let cells = match (self.spec.edges, self.target) {
            (Edges::Open, Target::Dense) => (bounds.width + 256) * (bounds.height + 256),
            (Edges::Open, _) => 0,
            _ => bounds.width.next_multiple_of(64) * bounds.height,
        };
        let steps = (self.target.cells_per_call() / cells.max(1)).clamp(LEAST_STEPS, MAX_STEPS);
        // Proving a period takes thousands of steps, and room for a copy.
        let can_prove = cells <= MAX_CELLS_TO_PROVE && !self.has_budget();
        Stamina { steps, longest_jump: if can_prove { self.target.longest_jump() } else { 0 } }
    }
}

/// Each call is followed by a look at every row, which on a large board is most of the work.
fn most_calls(wallpaper: &Wallpaper, edges: Edges) -> usize {
    const WORDS: u64 = 1 << 14;
    let Rect { width, height, .. } = wallpaper.bounds();
    let words = if edges == Edges::Open { 0 } else { (width / 64 + 4) * height };
    (WORDS / words.max(1)).clamp(3, 12) as usize
}

fn without_b0(rule: Rule) -> Rule {
    Rule::from_fn(|alive, neighbors| (alive || neighbors > 0) && rule.next_state(alive, neighbors))
}
