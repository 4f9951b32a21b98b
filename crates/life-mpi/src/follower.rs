//! Every rank but the first: it holds a band, and serves the leader's requests.

use std::path::Path;

use anyhow::{Result, bail};
use life_core::Board;
use life_run::{BoardOptions, Input, shutdown};
use serde::Serialize;

use crate::band::{self, Band, Loader};
use crate::comm::{self, Comm};
use crate::identity::BoardIdentity;
use crate::limits::SMALL_FILE;
use crate::request::{self, Area, Request};
use crate::shared_file;

const LEADER: usize = 0;

struct Follower<'a> {
    comm: Comm,
    loader: &'a Loader,
    input: &'a BoardOptions,
}

/// Serves requests until the leader sends [`Request::Exit`].
pub fn serve(comm: Comm, loader: &Loader, input: &BoardOptions, threads: usize) {
    let mut follower = Follower { comm, loader, input };
    life_run::on_pool(Some(threads), || follower.serve())
        .unwrap_or_else(|error| comm::abort(error));
}

impl Follower<'_> {
    /// An error that cannot be sent as a response is returned, and ends the job.
    fn serve(&mut self) -> Result<()> {
        // After a signal, this rank still has to write its part of the checkpoint.
        shutdown::only_record_signals()?;
        let mut band = None;
        loop {
            match (request::receive(&mut self.comm, LEADER), &mut band) {
                (Request::Exit, _) => return Ok(()),
                (Request::CheckWritable(path), _) => {
                    self.respond(shared_file::check_writable(path.as_ref()));
                }
                (Request::Fingerprint(identity), _) => {
                    let rows = self.open(&identity, None);
                    self.respond(rows.and_then(|rows| Ok(life_run::fingerprint(&rows)?)));
                }
                (Request::Open { identity, checkpoint }, band) => {
                    let rows = self.open(&identity, checkpoint.as_deref().map(Path::new));
                    self.load(rows, &identity, band);
                }
                (Request::Receive(identity), band) => {
                    let rows = life_formats::read(&self.comm.receive::<u8>(LEADER)[..]);
                    self.load(rows.map(|rows| rows.board).map_err(Into::into), &identity, band);
                }
                (Request::Advance(generations), band) => {
                    if let Some(band) = band {
                        band.advance(generations, &mut self.comm)?;
                    }
                    self.respond(Ok(shutdown::signal()));
                }
                (_, None) => bail!("a request came before the board"),
                (Request::Population, Some(band)) => self.respond(Ok(band.cells().population())),
                (Request::LiveBounds, Some(band)) => {
                    self.respond(Ok(Area(band.cells().live_bounds())));
                }
                (Request::Read(Area(area)), Some(band)) => {
                    let mut words = Vec::new();
                    band::pack(band.cells(), area, &mut words)?;
                    self.comm.send(LEADER, &words);
                }
                (Request::Write { path, first_row }, Some(band)) => {
                    self.respond(band.write(path.as_ref(), first_row));
                }
            }
        }
    }

    fn respond(&mut self, outcome: Result<impl Serialize>) {
        request::send(&mut self.comm, LEADER, &outcome.map_err(comm::with_rank));
    }

    /// This rank's rows of the checkpoint, or else of the input, if it is the leader's board.
    fn open(&self, leaders: &BoardIdentity, checkpoint: Option<&Path>) -> Result<Board> {
        let board = match checkpoint {
            Some(path) => Input::read(Some(path), None, SMALL_FILE)?.board,
            None => self.input.arrange(self.input.open_any_size(SMALL_FILE)?, SMALL_FILE)?,
        };
        // The leader may have taken the meaning of B0 from elsewhere than this file.
        let board = board.with_b0(leaders.b0());
        BoardIdentity::of(&board, checkpoint.or(self.input.path()))?.check_against(leaders)?;
        Ok(leaders.split(self.comm.ranks()).cut(&board, self.comm.rank()))
    }

    fn load(&mut self, rows: Result<Board>, identity: &BoardIdentity, band: &mut Option<Band>) {
        // Free the old band before loading the new one.
        *band = None;
        let split = identity.split(self.comm.ranks());
        let loaded = rows.and_then(|rows| Ok(self.loader.load(rows, split)?));
        self.respond(loaded.map(|loaded| *band = Some(loaded)));
    }
}
