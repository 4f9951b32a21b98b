//! The first generation from which a pattern is just its ash.
//!
//! The ash is periodic, so it can be run backwards. The pattern is run again, and compared with it.

use life_core::Result;
use life_fast::ScratchPlane;

use crate::cell::{Cell, cells_of_plane, load};
use crate::settle::Settler;
use crate::track::{Track, cells_at, next_meeting, population_at};

/// The lifespan of the pattern `first`, which `settler` has just run until it was this `ash`.
pub(crate) fn lifespan(settler: &mut Settler, first: &[Cell], ash: &[Track]) -> Result<u64> {
    let Settler { ref mut plane, ref stop_flag, generation: latest, .. } = *settler;
    // Long strides find a late generation that is not yet ash.
    let stride = (latest / 64).next_multiple_of(2).max(32);
    let (mut start, mut cells) = (0, first.to_vec());
    load(plane, first)?;
    for generation in (1..=latest / stride).map(|strides| strides * stride) {
        stop_flag.check()?;
        plane.advance(stride)?;
        if !is_ash(plane, ash, generation) {
            (start, cells) = (generation, cells_of_plane(plane));
        }
    }

    // A ship that passes close to something may yet cause a spark, and so a later lifespan.
    let (mut lifespan, mut meeting) = (start, None);
    load(plane, &cells)?;
    for generation in start..latest {
        if !is_ash(plane, ash, generation) {
            lifespan = generation + 1;
        } else if meeting.is_none_or(|meeting| generation > meeting) {
            // Tracks that stay in place are periodic and known to be apart, so they always were.
            meeting = next_meeting(ash, generation, u64::MAX);
            if meeting.is_none() {
                break;
            }
        }
        stop_flag.check()?;
        plane.advance(1)?;
    }
    Ok(lifespan)
}

fn is_ash(plane: &mut ScratchPlane, ash: &[Track], generation: u64) -> bool {
    plane.summary().population == population_at(ash, generation)
        && cells_of_plane(plane) == cells_at(ash, generation)
}
