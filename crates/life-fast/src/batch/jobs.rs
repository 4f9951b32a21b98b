//! Dividing the boards of a batch into groups, and sharing those among threads.

use std::iter;

use life_core::Result;
use rayon::prelude::*;

use super::group::Group;
use super::setup::Setup;
use super::slicer::Slicer;

/// Something to do to every board of a batch, either in a group or alone. A `Board` has the bytes
/// of one board, and whatever else the work reads or writes for it.
pub(super) trait Work<Board>: Sync {
    /// Whether these boards, which fit in a group, are done faster in one.
    fn is_group_faster(&self, boards: &[Board]) -> bool;

    fn in_group(&self, slicer: &mut Slicer, boards: &mut [Board]) -> Result<()>;

    fn alone(&self, board: &mut Board) -> Result<()>;
}

enum Job<Board> {
    InGroup(Vec<Board>),
    Alone(Board),
}

/// Does the work on every board, until one fails.
pub(super) fn run<Board: Send>(
    work: &impl Work<Board>,
    setup: &Setup,
    use_threads: bool,
    mut boards: impl Iterator<Item = Board> + Send,
) -> Result<()> {
    let mut left_alone = Vec::new().into_iter();
    let mut jobs = iter::from_fn(|| {
        if left_alone.len() == 0 {
            let next: Vec<_> = boards.by_ref().take(Group::capacity(setup)).collect();
            if !next.is_empty() && work.is_group_faster(&next) {
                return Some(Job::InGroup(next));
            }
            left_alone = next.into_iter();
        }
        left_alone.next().map(Job::Alone)
    });
    // Each thread allocates a slicer when it first needs one, and uses it for all its groups.
    let run_job = |slicer: &mut Option<Slicer>, job| match job {
        Job::Alone(mut board) => work.alone(&mut board),
        Job::InGroup(mut boards) => {
            let kept = slicer.take().map_or_else(|| Slicer::new(setup), Ok)?;
            work.in_group(slicer.insert(kept), &mut boards)
        }
    };
    if use_threads {
        jobs.par_bridge().try_for_each_init(|| None, run_job)
    } else {
        let mut slicer = None;
        jobs.try_for_each(|job| run_job(&mut slicer, job))
    }
}
