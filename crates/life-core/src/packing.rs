//! Converting 64 cells between a word, lowest bit first, and a byte or a pixel for each cell.
//!
//! These functions are portable. They are for engines; to move a rectangle of cells, use
//! [`Simulation::read_bytes`](crate::Simulation::read_bytes) and the methods beside it.
//!
//! ```
//! use life_core::packing;
//!
//! let mut bytes = [0; 64];
//! (bytes[0], bytes[2]) = (1, 255);
//! assert_eq!(packing::pack(&bytes), 0b101);
//! assert_eq!(packing::unpack(0b101)[..4], [true, false, true, false]);
//! ```

/// A word with a bit set for each byte that is not 0.
#[inline(always)]
pub fn pack(bytes: &[u8; 64]) -> u64 {
    // Multiplying by this moves the lowest bit of each of eight bytes into the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut zeros_and_ones = *bytes;
    for byte in &mut zeros_and_ones {
        *byte = (*byte).min(1);
    }
    let mut packed = [0; 8];
    for (packed, &eight) in packed.iter_mut().zip(zeros_and_ones.as_chunks().0) {
        *packed = (u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56) as u8;
    }
    u64::from_le_bytes(packed)
}

/// The bits of a word.
#[inline(always)]
pub fn unpack(word: u64) -> [bool; 64] {
    static BITS_OF_BYTE: [[bool; 8]; 256] = {
        let (mut table, mut index) = ([[false; 8]; 256], 0);
        while index < 256 * 8 {
            table[index / 8][index % 8] = (index / 8) >> (index % 8) & 1 == 1;
            index += 1;
        }
        table
    };
    let mut cells = [false; 64];
    for (eight, byte) in cells.as_chunks_mut().0.iter_mut().zip(word.to_le_bytes()) {
        *eight = BITS_OF_BYTE[usize::from(byte)];
    }
    cells
}

/// A pixel for each bit of a word: `dead` for a 0, and `alive` for a 1.
#[inline(always)]
pub fn unpack_pixels(word: u64, dead: u32, alive: u32) -> [u32; 64] {
    // For four cells, all ones in the pixel of each live one.
    static MASKS: [[u32; 4]; 16] = {
        let (mut table, mut index) = ([[0; 4]; 16], 0);
        while index < 16 * 4 {
            table[index / 4][index % 4] = (((index / 4) >> (index % 4) & 1) as u32).wrapping_neg();
            index += 1;
        }
        table
    };
    let mut pixels = [0; 64];
    for (index, four) in pixels.as_chunks_mut().0.iter_mut().enumerate() {
        *four = MASKS[(word >> (4 * index)) as usize % 16].map(|mask| dead ^ (dead ^ alive) & mask);
    }
    pixels
}

/// Packs bytes or bools into as many `words` as they need.
pub(crate) fn pack_row<T: Copy + Into<u8>>(cells: &[T], words: &mut [u64]) {
    let (whole, rest) = cells.as_chunks::<64>();
    for (word, cells) in words.iter_mut().zip(whole) {
        *word = pack(&cells.map(T::into));
    }
    if !rest.is_empty() {
        words[whole.len()] =
            rest.iter().rfold(0, |word, &cell| word << 1 | u64::from(cell.into() != 0));
    }
}

/// Fills `cells` with what `unpack` makes of each of the first `words`.
#[inline(always)]
pub(crate) fn unpack_row<T: Copy>(words: &[u64], cells: &mut [T], unpack: impl Fn(u64) -> [T; 64]) {
    let (whole, rest) = cells.as_chunks_mut();
    for (cells, &word) in whole.iter_mut().zip(words) {
        *cells = unpack(word);
    }
    if !rest.is_empty() {
        rest.copy_from_slice(&unpack(words[whole.len()])[..rest.len()]);
    }
}
