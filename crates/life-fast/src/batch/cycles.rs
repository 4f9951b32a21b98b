//! Finding the cycle of every board of a group at once.

use life_core::Result;

use super::board_set::BoardSet;
use super::cost::Costs;
use super::group::Group;
use crate::cycle::Cycle;
use crate::vector::MAX_LANES;

/// What the search found out about one board.
#[derive(Clone, Copy)]
pub(super) enum Finding {
    Cycle(Cycle),
    NoCycleWithinLimit,
    /// So few boards were left that it is faster to search them one by one.
    Unfinished,
}

/// Searches the first `boards` of `group`, and leaves it at an unspecified generation.
pub(super) fn find_cycles(
    group: &mut Group,
    boards: usize,
    limit: u64,
    costs: &Costs,
) -> Result<Vec<Finding>> {
    let mut findings = find_periods(group.try_clone()?, boards, limit, costs)?;
    find_beginnings(group, &mut findings, limit)?;
    Ok(findings)
}

/// Brent's algorithm: compare each generation with a snapshot, which is replaced at each power of
/// two. The last snapshot is at the limit, where every cycle that counts has begun.
fn find_periods(
    mut group: Group,
    boards: usize,
    limit: u64,
    costs: &Costs,
) -> Result<Vec<Finding>> {
    let mut findings = vec![Finding::NoCycleWithinLimit; boards];
    let mut pending = BoardSet::of(0..boards, group.lanes);
    let (mut snapshot, mut taken_at) = (group.try_clone()?, 0);
    loop {
        let generations =
            if taken_at == limit { limit } else { taken_at.clamp(1, limit - taken_at) };
        for period in 1..=generations {
            group.setup.check_stop()?;
            group.step(1);
            let found = Finding::Cycle(Cycle { stable_since: taken_at, period });
            pending.retain(group.differences(&snapshot), |board| findings[board] = found);
            if !costs.is_group_faster_to_search(pending.len(), taken_at.saturating_add(period)) {
                pending.retain([0; MAX_LANES], |board| findings[board] = Finding::Unfinished);
                return Ok(findings);
            }
        }
        if taken_at == limit {
            return Ok(findings);
        }
        snapshot.copy_from(&group);
        taken_at += generations;
    }
}

/// Corrects each cycle's `stable_since`. A cycle begins where a board first equals a copy of
/// itself that is one period ahead.
fn find_beginnings(group: &mut Group, findings: &mut [Finding], limit: u64) -> Result<()> {
    let period = |finding: &Finding| match finding {
        Finding::Cycle(cycle) => cycle.period,
        _ => 0,
    };
    let periods: Vec<u64> = findings.iter().map(period).collect();
    let mut pending = BoardSet::of((0..periods.len()).filter(|&i| periods[i] > 0), group.lanes);
    let mut ahead = group.try_clone()?;
    ahead.step_each(&periods)?;
    for stable_since in 0.. {
        pending.retain(group.differences(&ahead), |board| {
            findings[board] = match periods[board] {
                period if period > limit - stable_since => Finding::NoCycleWithinLimit,
                period => Finding::Cycle(Cycle { stable_since, period }),
            };
        });
        if pending.is_empty() {
            break;
        }
        group.setup.check_stop()?;
        group.step(1);
        ahead.step(1);
    }
    Ok(())
}
