//! Two quick questions about the ships in a pattern.

use life_core::{MemoryBudget, Result, View};

use crate::lifespan::lifespan;
use crate::near::NearCells;
use crate::object::Object;
use crate::pattern::pattern_of;
use crate::settle::{Limits, Outcome, Settler};
use crate::track::Track;

const MEMORY: MemoryBudget = MemoryBudget::bytes(1 << 30);

/// Whether the pattern is proved to be a spaceship or to send one out, so that it never repeats in
/// place. The proof gets about as much time as stepping `cell_updates` cells would take.
///
/// # Errors
/// Those of [`identify`](crate::identify()).
pub fn has_escaping_ship<'a>(board: impl Into<View<'a>>, cell_updates: u64) -> Result<bool> {
    /// One unit of work steps 32×32 cells twice.
    const UPDATES_PER_WORK: u64 = 2048;
    let board = board.into();
    let mut settler = Settler::new(board.rule(), MEMORY)?;
    settler.start(&pattern_of(board)?.0)?;
    let work = cell_updates / UPDATES_PER_WORK;
    Ok(match settler.run(Limits { generation: u64::MAX, work, period: 1 << 12 }) {
        Outcome::Ash(ash) => ash.iter().any(Track::is_ship),
        Outcome::OutOfWork | Outcome::Unsettled => !settler.escaped.is_empty(),
    })
}

/// The spaceships that the pattern has now, whether or not they will hit something later.
///
/// In a pattern that has not settled, it finds only those whose cells are all close together.
///
/// # Errors
/// Those of [`identify`](crate::identify()).
pub fn ships_in<'a>(board: impl Into<View<'a>>) -> Result<Vec<Object>> {
    let board = board.into();
    let (mut settler, (cells, origin)) = (Settler::new(board.rule(), MEMORY)?, pattern_of(board)?);
    settler.start(&cells)?;
    let tracks = match settler.run(Limits { generation: 0, work: u64::MAX, period: 1 << 10 }) {
        Outcome::Ash(ash) if lifespan(&mut settler, &cells, &ash)? == 0 => ash,
        _ => {
            // A group that does not recur is skipped, and does not stop the others.
            let track_of = |group: &mut _| Some(Track::of(group, 0, 64, &mut settler.classifier));
            NearCells::of(&cells).map_groups(track_of).into_iter().flatten().flatten().collect()
        }
    };
    let ships = tracks.iter().filter(|track| track.is_ship());
    Ok(ships
        .filter_map(|ship| Object::parts_of(ship, 0, origin, &settler.classifier))
        .flatten()
        .collect())
}
