//! Checks `Batch` and `step_board` against the reference. A batch repeats a few different boards in
//! turn, so that the reference has little to step however many there are.

use std::collections::HashMap;

use arbitrary::{Result, Unstructured};
use life_core::{Board, Edges, Engine, Grid, Reference, Rule};
use life_fast::{Backend, Batch};

use crate::threads::{MAX_THREADS, pool};
use crate::{choose, spec};

/// Runs the case that these bytes describe. It is printed first if `SHOW_CASE` is set.
pub fn check_batch(bytes: &[u8]) {
    let case = Case::choose(&mut Unstructured::new(bytes)).unwrap();
    spec::show(&case);
    pool(case.threads).install(|| case.check());
}

#[derive(Debug)]
struct Case {
    backend: Backend,
    threads: usize,
    size: (u64, u64),
    rule: Rule,
    edges: Edges,
    boards: usize,
    /// The seeds of the different boards.
    seeds: Vec<u8>,
    generations: u64,
    /// The counts for `step_each`, in turn.
    counts: [u64; 5],
}

impl Case {
    fn choose(input: &mut Unstructured) -> Result<Self> {
        const MAX_CELLS: u64 = 1 << 22;
        const MAX_REFERENCE_UPDATES: u64 = 1 << 22;
        let (backend, threads) = (choose::backend(input)?, input.int_in_range(1..=MAX_THREADS)?);
        let (rule, edges) = (choose::rule(input)?, *input.choose(&[Edges::Dead, Edges::Wrap])?);
        // Threads convert one board from 2^21 cells up.
        let area = if choose::one_in(input, 128)? { 22 } else { 14 };
        let size = spec::shape(input, area)?;
        let cells = (size.0 * size.1).max(1);

        // A group is 64 boards for each lane, so count from one under a multiple of that.
        let many = (64 * choose::number(input, 5)? + choose::number(input, 6)?).saturating_sub(1);
        let wanted = if choose::one_in(input, 4)? { 1 } else { many };
        let boards = wanted.min(MAX_CELLS.checked_div(size.0 * size.1).unwrap_or(0)) as usize;
        let first_seed: u8 = input.arbitrary()?;
        let seeds: Vec<u8> =
            (0..boards.clamp(1, 7) as u8).map(|next| first_seed.wrapping_add(next)).collect();

        let affordable = MAX_REFERENCE_UPDATES / (cells + 256) / seeds.len() as u64;
        let generations = choose::number(input, 11)?.min(affordable);
        let mut counts = [0; 5];
        for count in &mut counts {
            *count = generations - input.int_in_range(0..=generations)?;
        }
        Ok(Self { backend, threads, size, rule, edges, boards, seeds, generations, counts })
    }

    fn check(&self) {
        let Self { size: (width, height), boards, generations, counts, .. } = *self;
        let batch = Batch::new(width, height).with_rule(self.rule).with_edges(self.edges);
        let batch = batch.with_backend(self.backend);
        let histories: Vec<_> = self.seeds.iter().map(|&seed| self.history(seed)).collect();
        let each_history = || histories.iter().cycle().take(boards);
        let after = |counts: &[u64]| -> Vec<u8> {
            let boards =
                each_history().zip(counts).map(|(history, &count)| &history[count as usize][..]);
            boards.collect::<Vec<_>>().concat()
        };
        let mut input = after(&vec![0; boards]);
        input.iter_mut().zip((1..=u8::MAX).cycle()).for_each(|(cell, byte)| *cell *= byte);

        let mut bytes = input.clone();
        batch.step(&mut bytes, generations).unwrap();
        assert!(bytes == after(&vec![generations; boards]), "step");

        let (mut bytes, counts) =
            (input.clone(), counts.into_iter().cycle().take(boards).collect::<Vec<_>>());
        batch.step_each(&mut bytes, &counts).unwrap();
        assert!(bytes == after(&counts), "step_each");

        let population = |cells: &Vec<u8>| cells.iter().copied().map(u64::from).sum::<u64>();
        let populations: Vec<Vec<_>> =
            histories.iter().map(|all| all.iter().map(population).collect()).collect();
        let expected = populations.iter().cycle().take(boards).flatten();
        assert!(expected.eq(&batch.populations(&input, generations).unwrap()), "populations");

        let cycles: Vec<_> = histories.iter().map(|history| first_cycle(history)).collect();
        let found = batch.find_cycles(&input, generations).unwrap().into_iter();
        let found = found.map(|cycle| cycle.map(|cycle| (cycle.stable_since, cycle.period)));
        assert!(found.eq(cycles.into_iter().cycle().take(boards)), "find_cycles");

        if (self.rule, self.edges) == (Rule::LIFE, Edges::Dead) {
            let rows = self.soup(self.seeds[0]).to_grid().unwrap().to_rows().unwrap();
            let stepped =
                Grid::from_rows(&life_fast::step_board(&rows, generations).unwrap()).unwrap();
            assert_eq!(stepped.height(), rows.len());
            assert!(bytes_of(&stepped) == histories[0][generations as usize], "step_board");
        }
    }

    fn soup(&self, seed: u8) -> Board {
        let soup = Board::soup(self.size.0, self.size.1, 0.5, seed.into()).unwrap();
        soup.with_rule(self.rule).with_edges(self.edges)
    }

    /// The reference's cells in every generation of the case.
    fn history(&self, seed: u8) -> Vec<Vec<u8>> {
        let mut sim = Reference::new().load(self.soup(seed)).unwrap();
        let next = |generation| {
            sim.advance(u64::from(generation > 0)).unwrap();
            bytes_of(&sim.snapshot().unwrap().to_grid().unwrap())
        };
        (0..=self.generations).map(next).collect()
    }
}

fn bytes_of(grid: &Grid) -> Vec<u8> {
    grid.rows().flatten().map(u8::from).collect()
}

/// The first generation and the period of the cycle, if the history has gone around it.
fn first_cycle(history: &[Vec<u8>]) -> Option<(u64, u64)> {
    let mut seen = HashMap::new();
    (0..)
        .zip(history)
        .find_map(|(now, cells)| seen.insert(cells, now).map(|then| (then, now - then)))
}
