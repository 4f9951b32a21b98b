//! What each method of a batch does to a group of boards, and to one board alone.

use life_core::Result;
use rayon::prelude::*;

use super::cost::Costs;
use super::jobs::Work;
use super::plain::PlainBoard;
use super::settle::{Finding, settle};
use super::setup::Setup;
use super::slicer::Slicer;
use crate::cycle::{Cycle, CycleSearch};

/// Steps each board by its count of generations. The boards must be sorted by their counts.
pub(super) struct Step<'a>(pub &'a Setup, pub &'a Costs);

impl Work<(&mut [u8], u64)> for Step<'_> {
    fn is_group_faster(&self, boards: &[(&mut [u8], u64)]) -> bool {
        let (median, most) = (boards[boards.len() / 2].1, boards[boards.len() - 1].1);
        self.1.is_group_faster_to_step(boards.len(), median, most)
    }

    fn in_group(&self, slicer: &mut Slicer, boards: &mut [(&mut [u8], u64)]) -> Result<()> {
        slicer.write(boards.iter().map(|(bytes, _)| &**bytes));
        match (boards[0].1, boards[boards.len() - 1].1) {
            (fewest, most) if fewest == most => slicer.group.step(most),
            _ => slicer.group.step_each(&boards.iter().map(|board| board.1).collect::<Vec<_>>())?,
        }
        slicer.read(boards.iter_mut().map(|(bytes, _)| &mut **bytes));
        Ok(())
    }

    fn alone(&self, (bytes, generations): &mut (&mut [u8], u64)) -> Result<()> {
        let Self(setup, costs) = *self;
        if costs.is_plain_faster(*generations) {
            return PlainBoard::with(setup, |board| step_plain(board, setup, bytes, *generations));
        }
        let mut sim = setup.load(bytes)?;
        sim.advance(*generations)?;
        sim.read_bytes(setup.area(), bytes)
    }
}

/// Converting is most of the time that plain rows take, so from this size on, threads share it.
pub(super) const BYTES_FOR_THREADS: usize = 1 << 21;

pub(super) fn step_plain(mut board: PlainBoard, setup: &Setup, bytes: &mut [u8], generations: u64) {
    const BYTES_PER_JOB: usize = BYTES_FOR_THREADS / 4;
    if bytes.len() < BYTES_FOR_THREADS {
        board.rows().write(bytes.chunks(setup.width));
        board.step(generations);
        return board.rows().read(bytes);
    }
    let wanted_rows = BYTES_PER_JOB.div_ceil(setup.width);
    let (rows, parts) = board.parts(wanted_rows);
    let jobs = parts.zip(bytes.chunks(rows * setup.width)).par_bridge();
    jobs.for_each(|(mut part, bytes)| part.write(bytes.chunks(setup.width)));
    board.step(generations);
    let (rows, parts) = board.parts(wanted_rows);
    let jobs = parts.zip(bytes.chunks_mut(rows * setup.width)).par_bridge();
    jobs.for_each(|(part, bytes)| part.read(bytes));
}

/// Fills each board's list with its population in generation 0, 1, 2 and so on.
pub(super) struct Populations<'a>(pub &'a Setup, pub &'a Costs);

impl Work<(&[u8], &mut [u64])> for Populations<'_> {
    fn is_group_faster(&self, boards: &[(&[u8], &mut [u64])]) -> bool {
        self.1.is_group_faster_to_watch(boards.len(), boards[0].1.len() as u64)
    }

    fn in_group(&self, slicer: &mut Slicer, boards: &mut [(&[u8], &mut [u64])]) -> Result<()> {
        slicer.write(boards.iter().map(|&(bytes, _)| bytes));
        for generation in 0..boards[0].1.len() {
            slicer.group.step(u64::from(generation > 0));
            for ((_, list), &population) in boards.iter_mut().zip(slicer.populations()) {
                list[generation] = population;
            }
        }
        Ok(())
    }

    fn alone(&self, (bytes, list): &mut (&[u8], &mut [u64])) -> Result<()> {
        let mut sim = self.0.load(bytes)?;
        for (generation, population) in list.iter_mut().enumerate() {
            sim.advance(u64::from(generation > 0))?;
            *population = sim.population();
        }
        Ok(())
    }
}

/// Finds each board's cycle, within a limit of generations.
pub(super) struct Settle<'a>(pub &'a Setup, pub &'a Costs, pub u64);

impl Work<(&[u8], &mut Option<Cycle>)> for Settle<'_> {
    fn is_group_faster(&self, boards: &[(&[u8], &mut Option<Cycle>)]) -> bool {
        self.1.is_searching_on_faster(boards.len(), self.2.min(TYPICAL_LIFESPAN))
    }

    fn in_group(
        &self,
        slicer: &mut Slicer,
        boards: &mut [(&[u8], &mut Option<Cycle>)],
    ) -> Result<()> {
        let Self(_, costs, limit) = *self;
        slicer.write(boards.iter().map(|&(bytes, _)| bytes));
        for (finding, board) in
            settle(&mut slicer.group, boards.len(), limit, costs)?.iter().zip(boards)
        {
            match *finding {
                Finding::Cycle(cycle) => *board.1 = Some(cycle),
                Finding::NoCycleWithinLimit => *board.1 = None,
                Finding::Unfinished => self.alone(board)?,
            }
        }
        Ok(())
    }

    fn alone(&self, (bytes, cycle): &mut (&[u8], &mut Option<Cycle>)) -> Result<()> {
        let Self(setup, _, limit) = *self;
        **cycle =
            CycleSearch::new(&setup.engine(), setup.board(bytes)?)?.with_limit(limit).run()?.cycle;
        Ok(())
    }
}

/// About the generation at which a small soup settles.
pub(super) const TYPICAL_LIFESPAN: u64 = 1000;
