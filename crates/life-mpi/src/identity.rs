//! A short description of a board: enough to split it, and to notice that a rank has opened a
//! different file from the leader.

use std::path::Path;
use std::time::UNIX_EPOCH;

use anyhow::{Result, ensure};
use life_core::{B0, Board, Rect};
use serde::{Deserialize, Serialize};

use crate::split::Split;

#[derive(Clone, Serialize, Deserialize)]
pub struct BoardIdentity {
    width: u64,
    height: u64,
    description: String,
    b0: String,
    /// When its file was written, in whole seconds, since some shared file systems keep no more.
    modified: Option<u64>,
    /// The fingerprints of a few rows.
    samples: Vec<u64>,
}

impl BoardIdentity {
    pub fn of(board: &Board, file: Option<&Path>) -> Result<Self> {
        const SAMPLES: usize = 4;
        let Rect { width, height, .. } = board.bounds();
        let (rule, edges, generation) = (board.rule(), board.edges(), board.generation());
        let description =
            format!("generation {generation} of {rule} on {width}x{height} with {edges} edges");
        let parts = Split::of(board, SAMPLES);
        let samples = (0..parts.bands)
            .map(|part| life_run::fingerprint(&parts.cut(board, part).take_rows(1)))
            .collect::<Result<_, _>>()?;
        let (b0, modified) = (board.b0().to_string(), file.and_then(modified));
        Ok(Self { width, height, description, b0, modified, samples })
    }

    pub fn b0(&self) -> B0 {
        B0::from_name(&self.b0).unwrap_or(B0::Unknown)
    }

    pub fn split(&self, ranks: usize) -> Split {
        Split::new(self.width, self.height, ranks)
    }

    pub fn check_against(&self, leader: &Self) -> Result<()> {
        ensure!(
            self.description == leader.description,
            "it finds {}, and rank 0 {}",
            self.description,
            leader.description
        );
        ensure!(
            (self.modified, &self.samples) == (leader.modified, &leader.samples),
            "it finds another file than rank 0; the folder must be one that all ranks share"
        );
        Ok(())
    }
}

fn modified(file: &Path) -> Option<u64> {
    Some(file.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_secs())
}
