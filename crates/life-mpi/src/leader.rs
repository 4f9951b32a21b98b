//! Rank 0: it gives the orders, does its own part of each, and gathers the answers.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, Weak};

use anyhow::{Context, Result, anyhow};
use life_core::{Board, Rect, Simulation};
use life_formats::Format;
use life_run::{Cluster, Origin};
use serde::de::DeserializeOwned;

use crate::band::{Band, Loader};
use crate::comm::Comm;
use crate::identity::BoardIdentity;
use crate::request::{self, Area, Request, Response};
use crate::simulation::DistributedSim;
use crate::split::Split;

pub struct Leader {
    followers: Followers,
    loader: Loader,
    fewest_threads: usize,
    is_launched: bool,
    /// This rank's band of the board that was loaded last, and how that board is split.
    loaded: Mutex<Option<(Weak<RwLock<Band>>, Split)>>,
}

/// The way to the other ranks.
#[derive(Clone)]
pub struct Followers(Arc<Mutex<Comm>>);

impl Followers {
    /// With the leader, and those that have no band.
    pub fn ranks(&self) -> usize {
        lock(&self.0).ranks()
    }

    /// Gives an order to the first `ranks`, of which the leader does `own_part`. The answers are in
    /// the order of the ranks, and the error is that of the first to have one.
    pub fn ask<T: DeserializeOwned>(
        &self,
        ranks: usize,
        request: &Request,
        own_part: impl FnOnce(&mut Comm) -> Result<T>,
    ) -> Result<Vec<T>> {
        let comm = &mut *lock(&self.0);
        (1..ranks).for_each(|rank| request::send(comm, rank, request));
        let mut answers: Vec<Response<T>> = vec![request::answer(own_part(comm))];
        answers.extend((1..ranks).map(|rank| request::receive(comm, rank)));
        answers.into_iter().map(|answer| answer.map_err(|error| anyhow!(error))).collect()
    }

    /// Some cells of one rank's band, as packed rows.
    pub fn read(&self, rank: usize, area: Rect) -> Vec<u64> {
        let comm = &mut *lock(&self.0);
        request::send(comm, rank, &Request::Read(Area(area)));
        comm.receive(rank)
    }
}

impl Leader {
    pub fn new(comm: Comm, loader: Loader, fewest_threads: usize, is_launched: bool) -> Self {
        let followers = Followers(Arc::new(Mutex::new(comm)));
        Self { followers, loader, fewest_threads, is_launched, loaded: Mutex::default() }
    }

    pub fn stop_followers(&self) {
        let comm = &mut *lock(&self.followers.0);
        (1..comm.ranks()).for_each(|rank| request::send(comm, rank, &Request::Exit));
    }
}

impl Cluster for Leader {
    fn ranks(&self) -> usize {
        self.loader.ranks
    }

    fn threads(&self) -> usize {
        self.fewest_threads
    }

    fn is_relayed(&self) -> bool {
        self.is_launched
    }

    fn fingerprint(&self, board: &Board, file: Option<&Path>) -> Result<u64> {
        if !can_be_opened_by_each(board) {
            return Ok(life_run::fingerprint(board)?);
        }
        let (split, request) =
            (Split::of(board, self.ranks()), Request::Fingerprint(BoardIdentity::of(board, file)?));
        let own_part = |_: &mut Comm| Ok(life_run::fingerprint(&split.cut(board, 0))?);
        Ok(self
            .followers
            .ask(split.bands, &request, own_part)?
            .into_iter()
            .fold(0, u64::wrapping_add))
    }

    fn load(
        &self,
        board: Board,
        origin: Origin,
        file: Option<&Path>,
    ) -> Result<Box<dyn Simulation>> {
        let (split, identity) = (Split::of(&board, self.ranks()), BoardIdentity::of(&board, file)?);
        let (request, enclosed) = if can_be_opened_by_each(&board) {
            (Request::Open(identity, origin), Vec::new())
        } else {
            let bands = (1..split.bands).map(|rank| as_rle(&split.cut(&board, rank)));
            (Request::Take(identity), bands.collect::<Result<_>>()?)
        };
        let mut own = None;
        self.followers.ask(split.bands, &request, |comm| {
            (1..).zip(enclosed).for_each(|(rank, rle)| comm.send(rank, &rle));
            own = Some(self.loader.load(split.cut(&board, 0), split)?);
            Ok(())
        })?;
        let own = Arc::new(RwLock::new(own.context("rank 0 has no band")?));
        *lock(&self.loaded) = Some((Arc::downgrade(&own), split));
        Ok(Box::new(DistributedSim::new(self.followers.clone(), own, split, board.bounds())))
    }

    fn check_shared(&self, file: &Path, width: u64, height: u64) -> Result<()> {
        let split = Split::new(width, height, self.ranks());
        self.followers
            .ask(split.bands, &Request::CheckWritable(file.into()), |_| {
                request::check_writable(file)
            })
            .map(drop)
    }

    fn write_rows(&self, file: &Path, start: u64) -> Result<()> {
        let loaded = lock(&self.loaded).clone();
        let loaded = loaded.and_then(|(own, split)| Some((own.upgrade()?, split)));
        let (own, split) = loaded.context("no board is loaded")?;
        let own = own.read().unwrap_or_else(PoisonError::into_inner);
        let request = Request::Write(file.into(), start);
        self.followers.ask(split.bands, &request, |_| own.write(file, start)).map(drop)
    }
}

/// Whether it is a soup or a large bitmap, of which a rank can make or read its own rows alone.
fn can_be_opened_by_each(board: &Board) -> bool {
    board.memory_used() == 0 && !board.extent().is_empty()
}

fn as_rle(rows: &Board) -> Result<Vec<u8>> {
    let mut rle = Vec::new();
    life_formats::write(&mut rle, rows, Format::Rle)?;
    Ok(rle)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
