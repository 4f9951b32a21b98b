//! What the leader asks of a follower, and what comes back. Both travel as JSON.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use life_core::Rect;
use life_run::Origin;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::comm::{self, Comm};
use crate::identity::BoardIdentity;

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Open the board, and answer with the fingerprint of your band.
    Fingerprint(BoardIdentity),
    /// Open the board, and load your band.
    Open(BoardIdentity, #[serde(with = "OriginFields")] Origin),
    /// Load the band that follows this order, as RLE.
    Take(BoardIdentity),
    /// Step if you have a band, and answer with any signal that has come.
    Advance(u64),
    Population,
    LiveBounds,
    /// Send these cells of your band as packed rows, in place of an answer.
    Read(Area),
    /// Check that you could write to this file.
    CheckWritable(OsString),
    /// Write your band of the bitmap in this file, whose first row begins at this byte.
    Write(OsString, u64),
    Exit,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Area(#[serde(with = "RectFields")] pub Rect);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Rect")]
struct RectFields {
    x: i64,
    y: i64,
    width: u64,
    height: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Origin")]
enum OriginFields {
    Input,
    Checkpoint,
}

/// What a rank has to say to an order, or why it failed.
pub type Response<T> = Result<T, String>;

pub fn answer<T>(outcome: Result<T>) -> Response<T> {
    outcome.map_err(comm::with_rank)
}

pub fn check_writable(file: &Path) -> Result<()> {
    let opened = File::options().write(true).open(file);
    opened.map(drop).context("the folder must be on a file system that all ranks share")
}

pub fn send(comm: &mut Comm, to: usize, message: &impl Serialize) {
    comm.send(to, &serde_json::to_vec(message).unwrap_or_else(|error| comm::abort(error)));
}

pub fn receive<T: DeserializeOwned>(comm: &mut Comm, from: usize) -> T {
    serde_json::from_slice(&comm.receive(from)).unwrap_or_else(|error| comm::abort(error))
}
