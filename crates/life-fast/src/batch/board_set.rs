use crate::vector::{Lanes, MAX_LANES};

/// Some of the boards of a [`Group`](super::group::Group): a vector with the bit of each one set.
#[derive(Clone, Copy)]
pub(super) struct BoardSet {
    pub bits: Lanes,
    lanes: usize,
}

impl BoardSet {
    /// The boards with these numbers, on a back end with this many lanes.
    pub fn of(boards: impl IntoIterator<Item = usize>, lanes: usize) -> Self {
        let mut bits = [0; MAX_LANES];
        boards.into_iter().for_each(|board| bits[board % lanes] |= 1 << (board / lanes));
        Self { bits, lanes }
    }

    pub fn len(self) -> usize {
        self.bits.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(self) -> bool {
        self.bits == [0; MAX_LANES]
    }

    /// Keeps only the boards whose bits are set in `kept`, and calls `removed` with the others.
    pub fn retain(&mut self, kept: Lanes, mut removed: impl FnMut(usize)) {
        for (lane, (bits, kept)) in self.bits.iter_mut().zip(kept).enumerate() {
            while *bits & !kept != 0 {
                let bit = (*bits & !kept).trailing_zeros();
                removed(bit as usize * self.lanes + lane);
                *bits ^= 1 << bit;
            }
        }
    }
}
