//! The open plane, as a finite board that is moved and regrown before the pattern can touch it.
//!
//! Life spreads by at most one cell a generation. So while the nearest live cell is `n` cells from
//! the frame, `n` generations are the same as on the plane.

use life_core::{Board, Edges, Error, MemoryBudget, Rect, Result, Rule, Run, Simulation, Window};

use super::simulation::Finite;
use super::{Framed, Setup};
use crate::stepper::Stepper;

/// Finding the live cells costs about as much as this many generations, so a frame that leaves
/// less room is not worth keeping.
const LEAST_ROOM: u64 = 64;

pub(super) struct Plane {
    frame: Finite,
    /// The generations that are known to be safe.
    room: u64,
    /// The generations that passed with no live cells.
    skipped: u64,
}

impl Plane {
    pub fn load(board: Board, setup: Setup) -> Result<Self> {
        let extent = board.extent();
        let bounds = frame_round(extent)?;
        let frame = Finite::load(board.with_bounds(bounds)?.with_edges(Edges::Dead), setup, 0)?;
        Ok(Self { frame, room: room_between(extent, bounds), skipped: 0 })
    }

    fn make_room(&mut self) -> Result<()> {
        let live = self.frame.live_bounds();
        if room_between(live, self.frame.bounds()) < LEAST_ROOM {
            self.frame = self.frame.reframed(frame_round(live)?, live)?;
        }
        self.room = room_between(live, self.frame.bounds());
        if self.room == 0 { Err(Error::BeyondPlane) } else { Ok(()) }
    }
}

/// Stands for the room of a pattern with no live cells.
const ENDLESS: u64 = u64::MAX;

/// The dead cells between `live` and the nearest side of a `frame` that covers it.
fn room_between(live: Rect, frame: Rect) -> u64 {
    if live.is_empty() {
        return ENDLESS;
    }
    let across = live.x.abs_diff(frame.x).min(live.columns().end.abs_diff(frame.columns().end));
    let down = live.y.abs_diff(frame.y).min(live.rows().end.abs_diff(frame.rows().end));
    across.min(down)
}

/// A frame with room in proportion to the pattern, so that regrowing stays a small share of the work.
pub(crate) fn frame_round(live: Rect) -> Result<Rect> {
    let room = |side: u64| 2 * LEAST_ROOM + side / 16;
    let (across, down) = (room(live.width), room(live.height));
    let (x, y) = (live.x - across as i64, live.y - down as i64);
    let frame = Rect::new(x, y, live.width + 2 * across, live.height + 2 * down);
    if frame.check_sides().is_err() {
        let Rect { width, height, .. } = live;
        let why =
            format!("a pattern that spans {width}x{height} is too large for the dense engine");
        return Err(Error::Unsupported(why));
    }
    Ok(frame.intersection(Rect::PLANE))
}

impl Simulation for Plane {
    fn engine_name(&self) -> &str {
        self.frame.engine_name()
    }

    fn rule(&self) -> Rule {
        self.frame.rule()
    }

    fn edges(&self) -> Edges {
        Edges::Open
    }

    fn generation(&self) -> u64 {
        self.frame.generation()
    }

    fn bounds(&self) -> Rect {
        self.frame.live_bounds()
    }

    fn advance(&mut self, generations: u64) -> Result<()> {
        let end = self.generation().checked_add(generations).ok_or(Error::GenerationOverflow)?;
        while self.generation() < end {
            let remaining = end - self.generation();
            match self.room {
                0 => self.make_room()?,
                ENDLESS => {
                    self.frame.skip(remaining);
                    self.skipped += remaining;
                }
                room => {
                    self.frame.advance(room.min(remaining))?;
                    self.room -= room.min(remaining);
                }
            }
        }
        Ok(())
    }

    fn generations_per_report(&self, remaining: u64) -> u64 {
        match self.room {
            ENDLESS => u64::MAX,
            // Past the present room the frame may grow, and its generations get dearer.
            room => self.frame.generations_per_report(remaining).min(room.max(LEAST_ROOM)),
        }
    }

    fn generations_skipped(&self) -> u64 {
        self.skipped
    }

    fn read_window(&self, window: &mut Window) {
        self.frame.read_window(window);
    }

    fn write_window(&mut self, window: &Window) -> Result<()> {
        let added = window.live_bounds();
        if !self.frame.bounds().covers(added) {
            let live = self.frame.live_bounds();
            self.frame = self.frame.reframed(frame_round(live.union(added))?, live)?;
            self.room = room_between(live, self.frame.bounds());
        }
        self.frame.write_inside(window);
        self.room = self.room.min(room_between(added, self.frame.bounds()));
        Ok(())
    }

    fn population(&self) -> u64 {
        self.frame.population()
    }

    fn live_bounds(&self) -> Rect {
        self.frame.live_bounds()
    }

    fn runs(&self) -> Box<dyn Iterator<Item = Run> + '_> {
        self.frame.runs()
    }
}

impl Stepper for Plane {
    fn bytes(&self) -> u64 {
        self.frame.bytes()
    }

    fn set_memory(&mut self, memory: MemoryBudget) {
        self.frame.set_memory(memory);
    }
}

impl Framed for Plane {
    fn frame(&self) -> Rect {
        self.frame.bounds()
    }
}
