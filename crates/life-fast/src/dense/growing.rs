//! The open plane, as a finite board that is resized before the pattern can reach its edge.
//!
//! A pattern spreads by at most one cell a generation. So if the nearest live cell is `n` cells
//! from the edge, the next `n` generations are the same as on the plane. That `n` is the *room*.
//!
//! A tube or a strip is the same along its one endless axis.

use life_core::{Edges, Error, Rect, Result};

/// Finding the live bounds costs about this many generations, so with less room the board is
/// resized.
pub(super) const MIN_ROOM: u64 = 64;

/// The room of a pattern with no live cells.
pub(super) const ENDLESS: u64 = u64::MAX;

/// The distance from `live` to the nearest side of `bounds` along an endless axis.
pub(super) fn room_between(edges: Edges, live: Rect, bounds: Rect) -> u64 {
    if live.is_empty() {
        return ENDLESS;
    }
    let across = live.x.abs_diff(bounds.x).min(live.columns().end.abs_diff(bounds.columns().end));
    let down = live.y.abs_diff(bounds.y).min(live.rows().end.abs_diff(bounds.rows().end));
    let rooms = [across, down].into_iter().zip(edges.is_bounded());
    rooms
        .fold(ENDLESS, |least, (room, is_bounded)| if is_bounded { least } else { least.min(room) })
}

/// The bounds for a pattern, padded in proportion to its size so that resizing stays rare. Along a
/// bounded axis they are those of `board`.
pub(crate) fn padded_bounds(edges: Edges, board: Rect, live: Rect) -> Result<Rect> {
    let padding = |side: u64| 2 * MIN_ROOM + side / 16;
    let (across, down) = (padding(live.width), padding(live.height));
    let (x, y) = (live.x - across as i64, live.y - down as i64);
    let bounds =
        edges.limit(board, Rect::new(x, y, live.width + 2 * across, live.height + 2 * down));
    if bounds.check_sides().is_err() {
        let Rect { width, height, .. } = live;
        let why =
            format!("a pattern that spans {width}x{height} is too large for the dense engine");
        return Err(Error::Unsupported(why));
    }
    Ok(bounds.intersection(Rect::PLANE))
}
