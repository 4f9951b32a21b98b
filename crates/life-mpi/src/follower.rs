//! Every rank but the first: it holds a band, and does as the leader says.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use life_core::Board;
use life_run::{Origin, RunArgs, SMALL_FILE};
use serde::Serialize;

use crate::band::{self, Band, Loader};
use crate::comm::{self, Comm};
use crate::identity::BoardIdentity;
use crate::request::{self, Area, Request};

const LEADER: usize = 0;

struct Follower<'a> {
    comm: Comm,
    loader: &'a Loader,
    args: &'a RunArgs,
    /// The signal that has come, or 0. A rank must outlive it, to write its part of the checkpoint.
    signal: Arc<AtomicUsize>,
}

/// Obeys orders until the last.
pub fn serve(comm: Comm, loader: &Loader, args: &RunArgs) {
    let mut follower = Follower { comm, loader, args, signal: Arc::default() };
    args.engine.on_pool(|| follower.serve()).unwrap_or_else(|error| comm::abort(error));
}

impl Follower<'_> {
    /// An error that is not an answer ends the job.
    fn serve(&mut self) -> Result<()> {
        for signal in life_run::stop_signals() {
            signal_hook::flag::register_usize(signal, Arc::clone(&self.signal), signal as usize)?;
        }
        let mut band = None;
        loop {
            match (request::receive(&mut self.comm, LEADER), &mut band) {
                (Request::Exit, _) => return Ok(()),
                (Request::CheckWritable(file), _) => {
                    self.answer(request::check_writable(file.as_ref()))
                }
                (Request::Fingerprint(identity), _) => {
                    let rows = self.open(&identity, Origin::Input);
                    self.answer(rows.and_then(|rows| Ok(life_run::fingerprint(&rows)?)));
                }
                (Request::Open(identity, origin), band) => {
                    self.load(self.open(&identity, origin), &identity, band);
                }
                (Request::Take(identity), band) => {
                    let rows = life_formats::read(&self.comm.receive::<u8>(LEADER)[..]);
                    self.load(rows.map(|rows| rows.board).map_err(Into::into), &identity, band);
                }
                (Request::Advance(generations), band) => {
                    if let Some(band) = band {
                        band.advance(generations, &mut self.comm)?;
                    }
                    self.answer(Ok(Some(self.signal.load(Relaxed)).filter(|&signal| signal != 0)));
                }
                (_, None) => anyhow::bail!("an order came before the board"),
                (Request::Population, Some(band)) => self.answer(Ok(band.cells().population())),
                (Request::LiveBounds, Some(band)) => {
                    self.answer(Ok(Area(band.cells().live_bounds())))
                }
                (Request::Read(Area(area)), Some(band)) => {
                    let mut words = Vec::new();
                    band::pack(band.cells(), area, &mut words)?;
                    self.comm.send(LEADER, &words);
                }
                (Request::Write(file, start), Some(band)) => {
                    self.answer(band.write(file.as_ref(), start));
                }
            }
        }
    }

    fn answer(&mut self, outcome: Result<impl Serialize>) {
        request::send(&mut self.comm, LEADER, &request::answer(outcome));
    }

    /// This rank's rows of the board that the leader has.
    fn open(&self, identity: &BoardIdentity, origin: Origin) -> Result<Board> {
        let board = self.args.board_from(origin, SMALL_FILE)?;
        BoardIdentity::of(&board, self.args.file_of(origin))?.check_against(identity)?;
        Ok(identity.split(self.comm.ranks()).cut(&board, self.comm.rank()))
    }

    fn load(&mut self, rows: Result<Board>, identity: &BoardIdentity, band: &mut Option<Band>) {
        *band = None;
        let loaded =
            rows.and_then(|rows| Ok(self.loader.load(rows, identity.split(self.comm.ranks()))?));
        self.answer(loaded.map(|loaded| *band = Some(loaded)));
    }
}
