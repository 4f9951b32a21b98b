//! Every rank but the first: it holds a band, and does as the leader says.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use life_core::Board;
use life_run::{Origin, RunArgs, SMALL_FILE};
use serde::Serialize;

use crate::band::{self, Band, Loader};
use crate::order::{self, Area, Order};
use crate::outline::Outline;
use crate::wire::{self, Wire};

const LEADER: usize = 0;

struct Follower<'a> {
    wire: Wire,
    loader: &'a Loader,
    args: &'a RunArgs,
    /// The signal that has come, or 0. A rank must outlive it, to write its part of the checkpoint.
    signal: Arc<AtomicUsize>,
}

/// Obeys orders until the last.
pub fn serve(wire: Wire, loader: &Loader, args: &RunArgs) {
    let mut follower = Follower { wire, loader, args, signal: Arc::default() };
    args.engine.on_pool(|| follower.serve()).unwrap_or_else(|error| wire::abort(error));
}

impl Follower<'_> {
    /// An error that is not an answer ends the job.
    fn serve(&mut self) -> Result<()> {
        for signal in life_run::stop_signals() {
            signal_hook::flag::register_usize(signal, Arc::clone(&self.signal), signal as usize)?;
        }
        let mut band = None;
        loop {
            match (order::hear(&mut self.wire, LEADER), &mut band) {
                (Order::Leave, _) => return Ok(()),
                (Order::Reach(file), _) => self.answer(order::reach(file.as_ref())),
                (Order::Fingerprint(outline), _) => {
                    let rows = self.open(&outline, Origin::Input);
                    self.answer(rows.and_then(|rows| Ok(life_run::fingerprint(&rows)?)));
                }
                (Order::Open(outline, origin), band) => {
                    self.load(self.open(&outline, origin), &outline, band);
                }
                (Order::Take(outline), band) => {
                    let rows = life_formats::read(&self.wire.receive::<u8>(LEADER)[..]);
                    self.load(rows.map(|rows| rows.board).map_err(Into::into), &outline, band);
                }
                (Order::Advance(generations), band) => {
                    if let Some(band) = band {
                        band.advance(generations, &mut self.wire)?;
                    }
                    self.answer(Ok(Some(self.signal.load(Relaxed)).filter(|&signal| signal != 0)));
                }
                (_, None) => anyhow::bail!("an order came before the board"),
                (Order::Population, Some(band)) => self.answer(Ok(band.cells().population())),
                (Order::LiveBounds, Some(band)) => {
                    self.answer(Ok(Area(band.cells().live_bounds())))
                }
                (Order::Read(Area(area)), Some(band)) => {
                    let mut words = Vec::new();
                    band::pack(band.cells(), area, &mut words)?;
                    self.wire.send(LEADER, &words);
                }
                (Order::Write(file, start), Some(band)) => {
                    self.answer(band.write(file.as_ref(), start));
                }
            }
        }
    }

    fn answer(&mut self, outcome: Result<impl Serialize>) {
        order::tell(&mut self.wire, LEADER, &order::answer(outcome));
    }

    /// This rank's rows of the board that the leader has.
    fn open(&self, outline: &Outline, origin: Origin) -> Result<Board> {
        let board = self.args.board_from(origin, SMALL_FILE)?;
        Outline::of(&board, self.args.file_of(origin))?.check_against(outline)?;
        Ok(outline.split(self.wire.ranks()).cut(&board, self.wire.rank()))
    }

    fn load(&mut self, rows: Result<Board>, outline: &Outline, band: &mut Option<Band>) {
        *band = None;
        let loaded =
            rows.and_then(|rows| Ok(self.loader.load(rows, outline.split(self.wire.ranks()))?));
        self.answer(loaded.map(|loaded| *band = Some(loaded)));
    }
}
