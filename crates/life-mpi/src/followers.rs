use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, anyhow};
use life_core::Rect;
use serde::de::DeserializeOwned;

use crate::comm::{Comm, with_rank};
use crate::request::{self, Area, Request};

/// The leader's connection to the other ranks.
#[derive(Clone)]
pub struct Followers(Arc<Mutex<Comm>>);

impl Followers {
    pub fn new(comm: Comm) -> Self {
        Self(Arc::new(Mutex::new(comm)))
    }

    /// The number of ranks, counting the leader and any that have no band.
    pub fn ranks(&self) -> usize {
        self.comm().ranks()
    }

    /// Has the first `ranks` ranks do a request; `own_part` is the leader's share of it. Returns
    /// their responses in the order of the ranks, or the first error among them.
    pub fn ask<T: DeserializeOwned>(
        &self,
        ranks: usize,
        request: &Request,
        own_part: impl FnOnce(&mut Comm) -> Result<T>,
    ) -> Result<Vec<T>> {
        let comm = &mut *self.comm();
        (1..ranks).for_each(|rank| request::send(comm, rank, request));
        let mut responses = vec![own_part(comm).map_err(with_rank)];
        responses.extend((1..ranks).map(|rank| request::receive(comm, rank)));
        responses.into_iter().map(|response| response.map_err(|error| anyhow!(error))).collect()
    }

    /// Some cells of one rank's band, as packed rows.
    pub fn read(&self, rank: usize, area: Rect) -> Vec<u64> {
        let comm = &mut *self.comm();
        request::send(comm, rank, &Request::Read(Area(area)));
        comm.receive(rank)
    }

    pub fn stop(&self) {
        let comm = &mut *self.comm();
        (1..comm.ranks()).for_each(|rank| request::send(comm, rank, &Request::Exit));
    }

    fn comm(&self) -> MutexGuard<'_, Comm> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
