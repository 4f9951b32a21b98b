//! Memory for vectors.

use std::ops::{Deref, DerefMut, Range};

use life_core::{Error, Result};

use crate::vector::{Lanes, MAX_LANES};

/// Words that are aligned for any vector.
#[derive(Default)]
pub(super) struct Words {
    padded: Vec<u64>,
    aligned: Range<usize>,
}

impl Words {
    /// The system supplies large blocks page by page, as they are first written. So a tile takes
    /// memory only as fast as the board that fills it lets go, and near the thread that fills it.
    pub fn zeros(length: usize) -> Result<Self> {
        if length == 0 {
            return Ok(Self::default());
        }
        let padded: Vec<u64> = bytemuck::try_zeroed_vec(length + MAX_LANES - 1)
            .map_err(|()| Error::OutOfMemory { needed: length as u64 * 8, budget: None })?;
        let start = padded.as_ptr().addr().wrapping_neg() % size_of::<Lanes>() / 8;
        Ok(Self { padded, aligned: start..start + length })
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        &self.padded[self.aligned.clone()]
    }
}

impl DerefMut for Words {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.padded[self.aligned.clone()]
    }
}
