use std::ops::{Deref, DerefMut, Range};

use life_core::{Error, Result};

use crate::vector::{Lanes, MAX_LANES};

/// Words that are aligned for any vector.
pub(crate) enum Words {
    Heap {
        padded: Vec<u64>,
        aligned: Range<usize>,
    },
    #[cfg(target_os = "linux")]
    Mapped(memmap2::MmapMut),
}

/// The page size for a large allocation. A page gets memory when it is first written, near the
/// thread that writes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pages {
    /// A tile gains memory gradually, as the board that fills it is freed.
    Small,
    /// All of a tile's memory is committed at once, but it is twice as fast to fill.
    Huge,
}

impl Words {
    pub fn zeros_on(pages: Pages, length: usize) -> Result<Self> {
        const WORTH_HUGE_PAGES: usize = 1 << 20;
        if pages == Pages::Huge
            && length >= WORTH_HUGE_PAGES
            && let Some(words) = Self::on_huge_pages(length)
        {
            return Ok(words);
        }
        Self::zeros(length)
    }

    /// Words that will be read all over, for which huge pages save misses in the TLB.
    pub fn zeros_for_random_access(length: usize) -> Result<Self> {
        const HUGE_PAGE: usize = (2 << 20) / 8;
        let mapped = (length >= HUGE_PAGE).then(|| Self::on_huge_pages(length)).flatten();
        mapped.map_or_else(|| Self::zeros(length), Ok)
    }

    pub fn zeros(length: usize) -> Result<Self> {
        if length == 0 {
            return Ok(Self::Heap { padded: Vec::new(), aligned: 0..0 });
        }
        let padded: Vec<u64> = bytemuck::try_zeroed_vec(length + MAX_LANES - 1)
            .map_err(|()| Error::OutOfMemory { needed: length as u64 * 8, budget: None })?;
        let start = padded.as_ptr().addr().wrapping_neg() % size_of::<Lanes>() / 8;
        Ok(Self::Heap { padded, aligned: start..start + length })
    }

    #[cfg(target_os = "linux")]
    fn on_huge_pages(length: usize) -> Option<Self> {
        let map = memmap2::MmapMut::map_anon(length.checked_mul(8)?).ok()?;
        map.advise(memmap2::Advice::HugePage).ok().map(|()| Self::Mapped(map))
    }

    #[cfg(not(target_os = "linux"))]
    fn on_huge_pages(_: usize) -> Option<Self> {
        None
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        match self {
            Self::Heap { padded, aligned } => &padded[aligned.clone()],
            #[cfg(target_os = "linux")]
            Self::Mapped(map) => bytemuck::cast_slice(map),
        }
    }
}

impl DerefMut for Words {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        match self {
            Self::Heap { padded, aligned } => &mut padded[aligned.clone()],
            #[cfg(target_os = "linux")]
            Self::Mapped(map) => bytemuck::cast_slice_mut(map),
        }
    }
}
