//! The thread that owns the board: it handles requests, steps at the chosen speed and makes frames.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::time::{Duration, Instant};

use anyhow::Result;
use life_core::{Edges, Rect, Simulation};
use life_render::Canvas;
use life_run::Motion;

use crate::commands::play::game::{Game, Saved};

const FRAME_TIME: Duration = Duration::from_millis(33);

/// Generations a second: 1, 2, 5, 10 and so on to a million, and from there doubling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(u32);

impl Speed {
    pub const DEFAULT: Self = Self(3);
    const MILLION: Self = Self(18);
    /// At this speed, the generation count overflows in a quarter of a minute.
    const FASTEST: Self = Self(Self::MILLION.0 + 40);

    pub fn faster(self) -> Self {
        Self((self.0 + 1).min(Self::FASTEST.0))
    }

    pub fn slower(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    pub fn rate(self) -> f64 {
        let decimal = self.0.min(Self::MILLION.0);
        let rate = [1, 2, 5][decimal as usize % 3] * 10_u64.pow(decimal / 3);
        (rate << (self.0 - decimal)) as f64
    }
}

#[derive(Debug, PartialEq)]
pub enum Request {
    /// The canvas is where it would be if the view had never followed a ship.
    Show(Canvas),
    Follow(bool),
    Run(Speed),
    Pause,
    Step,
    Toggle(i64, i64),
    Save(PathBuf),
}

pub enum Update {
    Frame(BoardFrame),
    /// The message to show and, if the file is a board, how many edits were saved in it.
    Saved(String, Option<u64>),
    NotSaved(String),
    /// There is no ship to follow, for this reason.
    NoShip(&'static str),
    /// Stepping has stopped because of this error.
    Stopped(String),
}

/// A generation as the viewer shows it.
pub struct BoardFrame {
    pub generation: u64,
    pub population: u128,
    pub live_bounds: Rect,
    /// Recent generations a second; `None` until the board has run long enough to measure that.
    pub rate: Option<f64>,
    pub canvas: Canvas,
    /// How far the view has moved in all by following ships.
    pub offset: (i64, i64),
    /// The shade of each block of the canvas, row by row.
    pub shades: Vec<u8>,
}

impl BoardFrame {
    /// A frame that shows no cells.
    pub fn blank(board: &dyn Simulation) -> Self {
        Self {
            generation: board.generation(),
            population: board.exact_population(),
            live_bounds: board.live_bounds(),
            rate: None,
            canvas: Canvas { area: Rect::EMPTY, block: 1 },
            offset: (0, 0),
            shades: Vec::new(),
        }
    }
}

pub struct Worker<'a> {
    game: &'a mut Game,
    updates: Sender<Update>,
    canvas: Option<Canvas>,
    /// How far the view has moved with the ships that it no longer follows.
    past_offset: (i64, i64),
    ship: Option<Motion>,
    clock: Option<Clock>,
    /// How many [`Request::Toggle`]s have been handled.
    edits: u64,
}

impl<'a> Worker<'a> {
    pub fn new(game: &'a mut Game, updates: Sender<Update>) -> Self {
        Self { game, updates, canvas: None, past_offset: (0, 0), ship: None, clock: None, edits: 0 }
    }

    /// Runs until the channel of requests is closed.
    pub fn run(mut self, requests: Receiver<Request>) {
        // The request that has interrupted a long step.
        let mut pending = None;
        loop {
            let wait = self.clock.as_ref().map_or(Duration::MAX, Clock::time_to_tick);
            match pending.take().map_or_else(|| requests.recv_timeout(wait), Ok) {
                Ok(first) => {
                    self.handle_all(std::iter::once(first).chain(requests.try_iter()).collect())
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            let outcome = self.step_if_due(&mut || {
                pending.is_some()
                    || match requests.try_recv() {
                        Ok(request) => {
                            pending = Some(request);
                            true
                        }
                        Err(error) => error == TryRecvError::Disconnected,
                    }
            });
            self.stop_if_failed(outcome);
        }
    }

    /// Carries out the requests, and then sends one frame.
    pub fn handle_all(&mut self, requests: Vec<Request>) {
        for request in requests {
            let outcome = self.handle(request);
            self.stop_if_failed(outcome);
        }
        let outcome = self.show();
        self.stop_if_failed(outcome);
    }

    fn handle(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Show(canvas) => self.canvas = Some(canvas),
            Request::Follow(follows) => {
                (self.past_offset, self.ship) = (self.offset(), None);
                if follows {
                    self.find_ship();
                }
            }
            Request::Run(speed) => {
                self.clock = Some(Clock::start(speed, self.game.board().generation()))
            }
            Request::Pause => self.clock = None,
            Request::Step => self.game.advance(1)?,
            Request::Toggle(x, y) => {
                self.edits += 1;
                self.game.toggle(x, y)?;
            }
            Request::Save(path) => self.send(self.save(&path)),
        }
        Ok(())
    }

    fn find_ship(&mut self) {
        let board = self.game.board();
        if board.edges() != Edges::Open {
            return self.send(Update::NoShip("only a ship on the open plane can be followed"));
        }
        let screen = self.canvas.map_or(Rect::PLANE, |canvas| canvas.moved_by(self.offset()).area);
        self.ship = Motion::of_ship(board.into(), screen);
        if self.ship.is_none() {
            self.send(Update::NoShip("no ship to follow: pan or zoom until just one is in view"));
        }
    }

    fn offset(&self) -> (i64, i64) {
        let generation = self.game.board().generation();
        let (right, down) = self.ship.map_or((0, 0), |ship| ship.offset_at(generation));
        (self.past_offset.0.saturating_add(right), self.past_offset.1.saturating_add(down))
    }

    fn save(&self, path: &Path) -> Update {
        let saved = format!("saved {}", path.display());
        match self.game.save(path) {
            Ok(Saved::Picture) => Update::Saved(saved, None),
            Ok(Saved::Board { caveat }) => {
                let message = caveat.map_or(saved, |caveat| format!("saved, but {caveat}"));
                Update::Saved(message, Some(self.edits))
            }
            Err(error) => Update::NotSaved(format!("{error:#}")),
        }
    }

    /// Steps the generations that are due, or as many of them as fit in a frame's time.
    fn step_if_due(&mut self, is_interrupted: &mut dyn FnMut() -> bool) -> Result<()> {
        let Some(clock) = &mut self.clock else { return Ok(()) };
        let Some(due @ 1..) = clock.tick() else { return Ok(()) };
        let end = self.game.board().generation().saturating_add(due);
        loop {
            self.game
                .advance_briefly((end - self.game.board().generation()).max(1), is_interrupted)?;
            if self.game.board().generation() == end || clock.time_to_tick().is_zero() {
                break;
            }
        }
        clock.measure(self.game.board().generation());
        self.show()
    }

    fn show(&self) -> Result<()> {
        let Some(canvas) = self.canvas else { return Ok(()) };
        let (board, rate) = (self.game.board(), self.clock.as_ref().and_then(|clock| clock.rate));
        let (blank, offset) = (BoardFrame::blank(board), self.offset());
        let canvas = canvas.moved_by(offset);
        let shades = canvas.shade_quickly(board.into(), blank.population)?;
        self.send(Update::Frame(BoardFrame { rate, canvas, offset, shades, ..blank }));
        Ok(())
    }

    fn stop_if_failed(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.clock = None;
            // A step that failed may still have advanced the board.
            let _ = self.show();
            self.send(Update::Stopped(format!("{error:#}")));
        }
    }

    fn send(&self, update: Update) {
        // The viewer may have closed.
        let _ = self.updates.send(update);
    }
}

/// Says how many generations are due in each frame, and measures how many are done.
struct Clock {
    speed: Speed,
    last_tick: Instant,
    /// The generations that the last tick rounded off.
    left_over: f64,
    /// The time and generation from which the next rate is measured.
    last_measured: (Instant, u64),
    rate: Option<f64>,
}

impl Clock {
    fn start(speed: Speed, generation: u64) -> Self {
        let now = Instant::now();
        Self { speed, last_tick: now, left_over: 0.0, last_measured: (now, generation), rate: None }
    }

    fn time_to_tick(&self) -> Duration {
        FRAME_TIME.saturating_sub(self.last_tick.elapsed())
    }

    /// The generations that are due, or `None` if it is too soon. Generations that did not fit in
    /// the last frame are not carried over.
    fn tick(&mut self) -> Option<u64> {
        /// From this many on, a frame gets a power of two, so that HashLife can reuse its steps.
        const MANY: u64 = 1 << 12;
        if !self.time_to_tick().is_zero() {
            return None;
        }
        let elapsed = std::mem::replace(&mut self.last_tick, Instant::now()).elapsed();
        // Count at most a second, so that the board does not rush to catch up after a suspension.
        let due = self.left_over + self.speed.rate() * elapsed.as_secs_f64().min(1.0);
        let generations = if due as u64 >= MANY { 1 << (due as u64).ilog2() } else { due as u64 };
        self.left_over = due - generations as f64;
        Some(generations)
    }

    fn measure(&mut self, generation: u64) {
        const MIN_SECONDS: f64 = 0.9;
        let (since, first) = self.last_measured;
        let seconds = since.elapsed().as_secs_f64();
        if seconds >= MIN_SECONDS {
            self.rate = Some((generation - first) as f64 / seconds);
            self.last_measured = (Instant::now(), generation);
        }
    }
}
