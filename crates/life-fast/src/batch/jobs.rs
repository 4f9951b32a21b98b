//! Dividing the boards of a batch into groups, and sharing those among threads.

use std::iter;

use life_core::Result;
use rayon::prelude::*;

use super::cost::Costs;
use super::group::Group;
use super::setup::Setup;
use super::slicer::Slicer;

/// One board of a batch with something to do to it, either in a group or alone.
pub(super) trait Work: Send + Sized {
    /// Whether these boards, which fit in a group, are done faster in one. There is at least one.
    fn is_group_faster(boards: &[Self], costs: &Costs) -> bool;

    fn in_group(boards: &mut [Self], slicer: &mut Slicer, costs: &Costs) -> Result<()>;

    fn alone(&mut self, setup: &Setup, costs: &Costs) -> Result<()>;
}

enum Job<W> {
    InGroup(Vec<W>),
    Alone(W),
}

/// Does the work on every board, until one fails.
pub(super) fn run<W: Work>(
    mut boards: impl Iterator<Item = W> + Send,
    setup: &Setup,
    costs: &Costs,
    use_threads: bool,
) -> Result<()> {
    let mut left_alone = Vec::new().into_iter();
    let mut jobs = iter::from_fn(|| {
        if left_alone.len() == 0 {
            let next: Vec<_> = boards.by_ref().take(Group::capacity(setup)).collect();
            if !next.is_empty() && W::is_group_faster(&next, costs) {
                return Some(Job::InGroup(next));
            }
            left_alone = next.into_iter();
        }
        left_alone.next().map(Job::Alone)
    });
    // Each thread allocates a slicer when it first needs one, and uses it for all its groups.
    let run_job = |slicer: &mut Option<Slicer>, job: Job<W>| {
        setup.check_stop()?;
        match job {
            Job::Alone(mut board) => board.alone(setup, costs),
            Job::InGroup(mut boards) => {
                let kept = slicer.take().map_or_else(|| Slicer::new(setup), Ok)?;
                W::in_group(&mut boards, slicer.insert(kept), costs)
            }
        }
    };
    if use_threads {
        jobs.par_bridge().try_for_each_init(|| None, run_job)
    } else {
        let mut slicer = None;
        jobs.try_for_each(|job| run_job(&mut slicer, job))
    }
}
