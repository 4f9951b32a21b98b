//! What each method of a batch does to a group of boards, and to one board alone.

use life_core::Result;
use rayon::prelude::*;

use super::cost::{Costs, TYPICAL_LIFESPAN};
use super::cycles::{Finding, find_cycles};
use super::jobs::Work;
use super::plain::PlainBoard;
use super::setup::Setup;
use super::slicer::Slicer;
use crate::cycle::{Cycle, CycleSearch};

/// A board to step. The boards of a batch must be sorted by their generations.
pub(super) struct ToStep<'a> {
    /// The cells to start from, unless they are in `bytes`.
    pub source: Option<&'a [u8]>,
    /// Where the result goes.
    pub bytes: &'a mut [u8],
    pub generations: u64,
}

impl Work for ToStep<'_> {
    fn is_group_faster(boards: &[Self], costs: &Costs) -> bool {
        let (median, last) = (&boards[boards.len() / 2], &boards[boards.len() - 1]);
        costs.is_group_faster_to_step(boards.len(), median.generations, last.generations)
    }

    fn in_group(boards: &mut [Self], slicer: &mut Slicer, _: &Costs) -> Result<()> {
        slicer.write(boards.iter().map(Self::start));
        if boards[0].generations == boards[boards.len() - 1].generations {
            slicer.group.step(boards[0].generations);
        } else {
            let counts: Vec<u64> = boards.iter().map(|board| board.generations).collect();
            slicer.group.step_each(&counts)?;
        }
        slicer.read(boards.iter_mut().map(|board| &mut *board.bytes));
        Ok(())
    }

    fn alone(&mut self, setup: &Setup, costs: &Costs) -> Result<()> {
        if costs.is_plain_faster(self.generations) {
            return self.as_plain_rows(setup);
        }
        let mut sim = setup.load(self.start())?;
        let outcome = sim.advance_with(self.generations, &mut |_| setup.flow());
        // A batch fails with `Stopped`, where the engine says `Cancelled`.
        setup.check_stop().and(outcome)?;
        sim.read_bytes(setup.area(), self.bytes)
    }
}

/// Converting is most of the time that plain rows take, so from this size on, threads share it.
pub(super) const BYTES_FOR_THREADS: usize = 1 << 21;

impl<'a> ToStep<'a> {
    pub fn in_place(bytes: &'a mut [u8], generations: u64) -> Self {
        Self { source: None, bytes, generations }
    }

    fn start(&self) -> &[u8] {
        self.source.unwrap_or(self.bytes)
    }

    pub fn as_plain_rows(&mut self, setup: &Setup) -> Result<()> {
        const BYTES_PER_JOB: usize = BYTES_FOR_THREADS / 4;
        let width = setup.width;
        PlainBoard::with(setup, |mut board| {
            if self.bytes.len() < BYTES_FOR_THREADS || crate::threads::available() == 1 {
                board.rows().write(self.start().chunks(width));
                board.step(self.generations);
                return board.rows().read(self.bytes);
            }
            let (rows, parts) = board.parts(BYTES_PER_JOB.div_ceil(width));
            let jobs = parts.zip(self.start().chunks(rows * width)).par_bridge();
            jobs.for_each(|(mut part, bytes)| part.write(bytes.chunks(width)));
            board.step(self.generations);
            let (rows, parts) = board.parts(rows);
            let jobs = parts.zip(self.bytes.chunks_mut(rows * width)).par_bridge();
            jobs.for_each(|(part, bytes)| part.read(bytes));
        })
    }
}

/// A board to count in generation 0, 1, 2 and so on. All the lists of a batch are equally long.
pub(super) struct ToCount<'a> {
    pub bytes: &'a [u8],
    pub populations: &'a mut [u64],
}

impl Work for ToCount<'_> {
    fn is_group_faster(boards: &[Self], costs: &Costs) -> bool {
        costs.is_group_faster_to_count(boards.len(), boards[0].populations.len() as u64)
    }

    fn in_group(boards: &mut [Self], slicer: &mut Slicer, _: &Costs) -> Result<()> {
        slicer.write(boards.iter().map(|board| board.bytes));
        for generation in 0..boards[0].populations.len() {
            slicer.group.setup.check_stop()?;
            slicer.group.step(u64::from(generation > 0));
            for (board, &population) in boards.iter_mut().zip(slicer.populations()) {
                board.populations[generation] = population;
            }
        }
        Ok(())
    }

    fn alone(&mut self, setup: &Setup, _: &Costs) -> Result<()> {
        let mut sim = setup.load(self.bytes)?;
        for (generation, population) in self.populations.iter_mut().enumerate() {
            setup.check_stop()?;
            sim.advance(u64::from(generation > 0))?;
            *population = sim.population();
        }
        Ok(())
    }
}

/// A board to find the cycle of. All the boards of a batch have the same limit.
pub(super) struct ToSearch<'a> {
    pub bytes: &'a [u8],
    pub limit: u64,
    pub cycle: &'a mut Option<Cycle>,
}

impl Work for ToSearch<'_> {
    fn is_group_faster(boards: &[Self], costs: &Costs) -> bool {
        costs.is_group_faster_to_search(boards.len(), boards[0].limit.min(TYPICAL_LIFESPAN))
    }

    fn in_group(boards: &mut [Self], slicer: &mut Slicer, costs: &Costs) -> Result<()> {
        slicer.write(boards.iter().map(|board| board.bytes));
        let findings = find_cycles(&mut slicer.group, boards.len(), boards[0].limit, costs)?;
        for (board, finding) in boards.iter_mut().zip(findings) {
            match finding {
                Finding::Cycle(cycle) => *board.cycle = Some(cycle),
                Finding::NoCycleWithinLimit => *board.cycle = None,
                Finding::Unfinished => board.alone(&slicer.group.setup, costs)?,
            }
        }
        Ok(())
    }

    fn alone(&mut self, setup: &Setup, _: &Costs) -> Result<()> {
        let (engine, board) = (setup.engine(), setup.board(self.bytes)?);
        let search = CycleSearch::new(&engine, board)?.with_limit(self.limit);
        let outcome = search.run_with(&mut |_| setup.flow());
        *self.cycle = setup.check_stop().and(outcome)?.cycle;
        Ok(())
    }
}
