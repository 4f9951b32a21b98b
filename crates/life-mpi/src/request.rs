//! What the leader asks of a follower, and the `Result` that comes back. Both travel as JSON.

use std::ffi::OsString;

use life_core::Rect;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::comm::{self, Comm};
use crate::identity::BoardIdentity;

/// Paths are `OsString`s, which serde can send even if they are not UTF-8.
#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Open the input, and respond with the fingerprint of your band.
    Fingerprint(BoardIdentity),
    /// Open this checkpoint, or else the input, and load your band.
    Open {
        identity: BoardIdentity,
        checkpoint: Option<OsString>,
    },
    /// Load the band that follows this request, as RLE.
    Receive(BoardIdentity),
    /// Step if you have a band, and respond with any signal that you have received.
    Advance(u64),
    Population,
    LiveBounds,
    /// Send these cells of your band as packed rows, in place of a response.
    Read(Area),
    CheckWritable(OsString),
    /// Write your band into this bitmap, whose first row is at this offset.
    Write {
        path: OsString,
        first_row: u64,
    },
    Exit,
}

/// A [`Rect`] that serde can send.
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

pub fn send(comm: &mut Comm, to: usize, message: &impl Serialize) {
    comm.send(to, &serde_json::to_vec(message).unwrap_or_else(|error| comm::abort(error)));
}

pub fn receive<T: DeserializeOwned>(comm: &mut Comm, from: usize) -> T {
    serde_json::from_slice(&comm.receive(from)).unwrap_or_else(|error| comm::abort(error))
}
