//! Rank 0: it gives the orders, does its own part of each, and gathers the answers.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, Weak};

use anyhow::{Context, Result, anyhow};
use life_core::{Board, Rect, Simulation};
use life_formats::Format;
use life_run::{Cluster, Origin};
use serde::de::DeserializeOwned;

use crate::band::{Band, Loader};
use crate::order::{self, Answer, Area, Order};
use crate::outline::Outline;
use crate::split::Split;
use crate::spread::Spread;
use crate::wire::Wire;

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
pub struct Followers(Arc<Mutex<Wire>>);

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
        order: &Order,
        own_part: impl FnOnce(&mut Wire) -> Result<T>,
    ) -> Result<Vec<T>> {
        let wire = &mut *lock(&self.0);
        (1..ranks).for_each(|rank| order::tell(wire, rank, order));
        let mut answers: Vec<Answer<T>> = vec![order::answer(own_part(wire))];
        answers.extend((1..ranks).map(|rank| order::hear(wire, rank)));
        answers.into_iter().map(|answer| answer.map_err(|error| anyhow!(error))).collect()
    }

    /// Some cells of one rank's band, as packed rows.
    pub fn read(&self, rank: usize, area: Rect) -> Vec<u64> {
        let wire = &mut *lock(&self.0);
        order::tell(wire, rank, &Order::Read(Area(area)));
        wire.receive(rank)
    }
}

impl Leader {
    pub fn new(wire: Wire, loader: Loader, fewest_threads: usize, is_launched: bool) -> Self {
        let followers = Followers(Arc::new(Mutex::new(wire)));
        Self { followers, loader, fewest_threads, is_launched, loaded: Mutex::default() }
    }

    pub fn dismiss(&self) {
        let wire = &mut *lock(&self.followers.0);
        (1..wire.ranks()).for_each(|rank| order::tell(wire, rank, &Order::Leave));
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
        let (split, order) =
            (Split::of(board, self.ranks()), Order::Fingerprint(Outline::of(board, file)?));
        let own_part = |_: &mut Wire| Ok(life_run::fingerprint(&split.cut(board, 0))?);
        Ok(self
            .followers
            .ask(split.bands, &order, own_part)?
            .into_iter()
            .fold(0, u64::wrapping_add))
    }

    fn load(
        &self,
        board: Board,
        origin: Origin,
        file: Option<&Path>,
    ) -> Result<Box<dyn Simulation>> {
        let (split, outline) = (Split::of(&board, self.ranks()), Outline::of(&board, file)?);
        let (order, enclosed) = if can_be_opened_by_each(&board) {
            (Order::Open(outline, origin), Vec::new())
        } else {
            let bands = (1..split.bands).map(|rank| as_rle(&split.cut(&board, rank)));
            (Order::Take(outline), bands.collect::<Result<_>>()?)
        };
        let mut own = None;
        self.followers.ask(split.bands, &order, |wire| {
            (1..).zip(enclosed).for_each(|(rank, rle)| wire.send(rank, &rle));
            own = Some(self.loader.load(split.cut(&board, 0), split)?);
            Ok(())
        })?;
        let own = Arc::new(RwLock::new(own.context("rank 0 has no band")?));
        *lock(&self.loaded) = Some((Arc::downgrade(&own), split));
        Ok(Box::new(Spread::new(self.followers.clone(), own, split, board.bounds())))
    }

    fn check_shared(&self, file: &Path, width: u64, height: u64) -> Result<()> {
        let split = Split::new(width, height, self.ranks());
        self.followers
            .ask(split.bands, &Order::Reach(file.into()), |_| order::reach(file))
            .map(drop)
    }

    fn write_rows(&self, file: &Path, start: u64) -> Result<()> {
        let loaded = lock(&self.loaded).clone();
        let loaded = loaded.and_then(|(own, split)| Some((own.upgrade()?, split)));
        let (own, split) = loaded.context("no board is loaded")?;
        let own = own.read().unwrap_or_else(PoisonError::into_inner);
        let order = Order::Write(file.into(), start);
        self.followers.ask(split.bands, &order, |_| own.write(file, start)).map(drop)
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
