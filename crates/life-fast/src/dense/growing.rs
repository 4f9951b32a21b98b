//! The open plane, as a finite board that is resized before the pattern can reach its edge.
//!
//! A pattern spreads by at most one cell a generation. So if the nearest live cell is `n` cells
//! from the edge, the next `n` generations are the same as on the plane. That `n` is the *room*.

use life_core::{Board, Edges, Error, MemoryBudget, Rect, Result, Rule, Run, Simulation, Window};

use super::simulation::{DenseBacked, DenseSim, Setup};

/// Finding the live bounds costs about this many generations, so with less room the board is
/// resized.
const MIN_ROOM: u64 = 64;

pub(super) struct GrowingSim {
    inner: DenseSim,
    /// The generations that can be stepped before the live bounds must be found again.
    room: u64,
    /// The generations that passed with no live cells.
    skipped: u64,
}

impl GrowingSim {
    pub fn load(board: Board, setup: Setup) -> Result<Self> {
        let extent = board.extent();
        let bounds = padded_bounds(extent)?;
        let inner = DenseSim::load(board.with_bounds(bounds)?.with_edges(Edges::Dead), setup, 0)?;
        Ok(Self { inner, room: room_between(extent, bounds), skipped: 0 })
    }

    fn make_room(&mut self) -> Result<()> {
        let live = self.inner.live_bounds();
        if room_between(live, self.inner.bounds()) < MIN_ROOM {
            self.inner = self.inner.resized(padded_bounds(live)?, live)?;
        }
        self.room = room_between(live, self.inner.bounds());
        if self.room == 0 { Err(Error::BeyondPlane) } else { Ok(()) }
    }
}

/// The room of a pattern with no live cells.
const ENDLESS: u64 = u64::MAX;

/// The distance from `live` to the nearest side of `bounds`, which covers it.
fn room_between(live: Rect, bounds: Rect) -> u64 {
    if live.is_empty() {
        return ENDLESS;
    }
    let across = live.x.abs_diff(bounds.x).min(live.columns().end.abs_diff(bounds.columns().end));
    let down = live.y.abs_diff(bounds.y).min(live.rows().end.abs_diff(bounds.rows().end));
    across.min(down)
}

/// The bounds for a pattern, padded in proportion to its size so that resizing stays rare.
pub(crate) fn padded_bounds(live: Rect) -> Result<Rect> {
    let room = |side: u64| 2 * MIN_ROOM + side / 16;
    let (across, down) = (room(live.width), room(live.height));
    let (x, y) = (live.x - across as i64, live.y - down as i64);
    let bounds = Rect::new(x, y, live.width + 2 * across, live.height + 2 * down);
    if bounds.check_sides().is_err() {
        let Rect { width, height, .. } = live;
        let why =
            format!("a pattern that spans {width}x{height} is too large for the dense engine");
        return Err(Error::Unsupported(why));
    }
    Ok(bounds.intersection(Rect::PLANE))
}

impl Simulation for GrowingSim {
    fn engine_name(&self) -> &str {
        self.inner.engine_name()
    }

    fn rule(&self) -> Rule {
        self.inner.rule()
    }

    fn edges(&self) -> Edges {
        Edges::Open
    }

    fn generation(&self) -> u64 {
        self.inner.generation()
    }

    fn bounds(&self) -> Rect {
        self.inner.live_bounds()
    }

    fn advance(&mut self, generations: u64) -> Result<()> {
        let end = self.generation().checked_add(generations).ok_or(Error::GenerationOverflow)?;
        while self.generation() < end {
            let remaining = end - self.generation();
            match self.room {
                0 => self.make_room()?,
                ENDLESS => {
                    self.inner.skip(remaining);
                    self.skipped += remaining;
                }
                room => {
                    self.inner.advance(room.min(remaining))?;
                    self.room -= room.min(remaining);
                }
            }
        }
        Ok(())
    }

    fn generations_per_report(&self, remaining: u64) -> u64 {
        match self.room {
            ENDLESS => u64::MAX,
            // Beyond the present room the board may grow, and generations take longer.
            room => self.inner.generations_per_report(remaining).min(room.max(MIN_ROOM)),
        }
    }

    fn generations_skipped(&self) -> u64 {
        self.skipped
    }

    fn read_window(&self, window: &mut Window) {
        self.inner.read_window(window);
    }

    fn write_window(&mut self, window: &Window) -> Result<()> {
        let added = window.live_bounds();
        if !self.inner.bounds().covers(added) {
            let live = self.inner.live_bounds();
            self.inner = self.inner.resized(padded_bounds(live.union(added))?, live)?;
            self.room = room_between(live, self.inner.bounds());
        }
        self.inner.write_inside(window);
        self.room = self.room.min(room_between(added, self.inner.bounds()));
        Ok(())
    }

    fn population(&self) -> u64 {
        self.inner.population()
    }

    fn live_bounds(&self) -> Rect {
        self.inner.live_bounds()
    }

    fn runs(&self) -> Box<dyn Iterator<Item = Run> + '_> {
        self.inner.runs()
    }
}

impl DenseBacked for GrowingSim {
    fn bytes(&self) -> u64 {
        self.inner.bytes()
    }

    fn set_memory(&mut self, memory: MemoryBudget) {
        self.inner.set_memory(memory);
    }

    fn stepped_area(&self) -> Rect {
        self.inner.bounds()
    }
}
