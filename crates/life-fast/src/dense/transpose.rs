//! Converting between plain rows and interleaved ones.
//!
//! One lane of a tile's row, a *segment*, is 64 places in each of `W` columns. As plain bits, it is
//! 64 *fields* of `W` cells. Going from one to the other transposes that 64 × `W` matrix of bits,
//! for as many segments at once as a vector has lanes.
//!
//! First each field is padded to `P` bits, a power of two from 4 up. In binary, a cell's index
//! (word, bit) then has the same digits as its (place, column). Interleaving only has to reorder
//! those digits. With `P = 4`, places `fedcba` and columns `yx`:
//!
//! ```text
//!                 word   bit
//!   padded        f e    d c b a y x
//!   interleaved   y x    f e d c b a
//! ```
//!
//! That takes six swaps of a digit of the bit with a digit of the word, at two gates a vector each.

use crate::vector::Vector;

/// A field must fit in a word.
pub(super) const MAX_COLUMNS: usize = 64;

/// Room for the longest row. Taking an index modulo [`MAX_COLUMNS`] removes its bounds check.
pub(super) type Vectors<V> = [V; MAX_COLUMNS];

/// For each binary digit of a bit's index, the bits whose index has a 0 there.
const LOW_HALVES: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

#[derive(Clone, Copy)]
pub(crate) struct Transpose {
    /// The vectors in a row, `W`.
    columns: usize,
    /// The binary digits of a column: `P` is two to this power.
    digits: u32,
}

impl Transpose {
    #[inline(always)]
    pub fn new(columns: usize) -> Self {
        // Swaps come in pairs, which need two digits of the word.
        Self { columns, digits: columns.next_power_of_two().ilog2().max(2) }
    }

    /// Transposes the 64 × 64 bits in each lane: bit `i` of vector `j` becomes bit `j` of vector
    /// `i`.
    #[inline(always)]
    pub fn square<V: Vector>(cpu: V::Cpu, words: &mut Vectors<V>) {
        Self::new(MAX_COLUMNS).swap_forward(cpu, words);
    }

    /// `P`, the number of vectors that the interleaved form needs as working space.
    #[inline(always)]
    fn padded(self) -> usize {
        1 << self.digits
    }

    /// Makes the first `W` vectors of `interleaved` from those of `plain`.
    #[inline(always)]
    pub fn interleave<V: Vector>(
        self,
        cpu: V::Cpu,
        plain: &Vectors<V>,
        interleaved: &mut Vectors<V>,
    ) {
        if self.has_padding() {
            self.pad(cpu, plain, interleaved);
        } else {
            for (index, &fields) in plain[..self.columns].iter().enumerate() {
                interleaved[self.start_index(index)] = fields;
            }
        }
        self.swap_forward(cpu, interleaved);
    }

    /// Makes the first `W` vectors of `plain` from those of `interleaved`, which it overwrites.
    #[inline(always)]
    pub fn deinterleave<V: Vector>(
        self,
        cpu: V::Cpu,
        interleaved: &mut Vectors<V>,
        plain: &mut Vectors<V>,
    ) {
        self.swap_two::<V, 0, 1>(cpu, interleaved);
        self.swap_two::<V, 2, 3>(cpu, interleaved);
        self.swap_two::<V, 4, 5>(cpu, interleaved);
        if self.has_padding() {
            self.unpad(cpu, interleaved, plain);
        } else {
            for (index, fields) in plain[..self.columns].iter_mut().enumerate() {
                *fields = interleaved[self.start_index(index)];
            }
        }
    }

    #[inline(always)]
    fn has_padding(self) -> bool {
        self.columns < self.padded()
    }

    /// Pads each field. The padding gets arbitrary bits, which end up in columns that do not exist.
    #[inline(always)]
    fn pad<V: Vector>(self, cpu: V::Cpu, plain: &Vectors<V>, padded: &mut Vectors<V>) {
        for index in 0..self.padded() {
            let (word, bit) = self.fields(index);
            let mut fields = plain[word].shift_down(bit);
            if bit as usize + self.bits_per_word() > 64 {
                fields = fields | plain[word + 1].shift_up(64 - bit);
            }
            padded[self.start_index(index)] = fields;
        }
        // Move the upper half of a word's fields, then the upper half of each half, and so on.
        for digit in (self.digits..6).rev() {
            let (stay, gap) = (V::splat(cpu, LOW_HALVES[digit as usize]), self.gap(digit));
            for fields in &mut padded[..self.padded()] {
                *fields = stay.select(*fields, fields.shift_up(gap));
            }
        }
    }

    /// The inverse of [`pad`](Self::pad). It overwrites `padded`.
    #[inline(always)]
    fn unpad<V: Vector>(self, cpu: V::Cpu, padded: &mut Vectors<V>, plain: &mut Vectors<V>) {
        for digit in self.digits..6 {
            let (low, gap) = (LOW_HALVES[digit as usize], self.gap(digit));
            let stay = V::splat(cpu, low & low >> gap);
            for fields in &mut padded[..self.padded()] {
                *fields = stay.select(*fields, fields.shift_down(gap));
            }
        }
        let used = V::splat(cpu, u64::MAX >> (64 - self.bits_per_word()));
        let mut unfinished = V::splat(cpu, 0);
        for index in 0..self.padded() {
            let ((word, bit), fields) =
                (self.fields(index), padded[self.start_index(index)] & used);
            unfinished = unfinished | fields.shift_up(bit);
            plain[word] = unfinished;
            if bit as usize + self.bits_per_word() >= 64 {
                // There is padding, so `bit` is not 0 here.
                unfinished = fields.shift_down(64 - bit);
            }
        }
    }

    /// The plain bits that make one padded word.
    #[inline(always)]
    fn bits_per_word(self) -> usize {
        self.columns << (6 - self.digits)
    }

    /// For padded word `index`: the plain word and bit where its fields begin.
    #[inline(always)]
    fn fields(self, index: usize) -> (usize, u32) {
        let start = index * self.bits_per_word();
        (start / 64 % MAX_COLUMNS, start as u32 % 64)
    }

    /// Where a padded word must start out, for the swaps to leave the columns in order.
    #[inline(always)]
    fn start_index(self, index: usize) -> usize {
        // Rotating the digits is the same as reading them from two copies side by side.
        let (twice, turn) = (index * (self.padded() + 1), 6 % self.digits);
        (twice >> (self.digits - turn) & (self.padded() - 1)) % MAX_COLUMNS
    }

    /// The padding in `2^digit` bits.
    #[inline(always)]
    fn gap(self, digit: u32) -> u32 {
        ((self.padded() - self.columns) as u32) << (digit - self.digits)
    }

    /// The six swaps of interleaving.
    #[inline(always)]
    fn swap_forward<V: Vector>(self, cpu: V::Cpu, words: &mut Vectors<V>) {
        self.swap_two::<V, 5, 4>(cpu, words);
        self.swap_two::<V, 3, 2>(cpu, words);
        self.swap_two::<V, 1, 0>(cpu, words);
    }

    /// Swaps digits `FIRST` and `SECOND` of the bit with two of the word, which are taken in turn.
    /// Doing two in one pass halves the loads and stores.
    #[inline(always)]
    fn swap_two<V: Vector, const FIRST: u32, const SECOND: u32>(
        self,
        cpu: V::Cpu,
        words: &mut Vectors<V>,
    ) {
        let (first, second) = (1 << (FIRST % self.digits), 1 << (SECOND % self.digits));
        let mut index = 0;
        while index < self.padded() {
            let at =
                [0, first, second, first | second].map(|digits| (index | digits) % MAX_COLUMNS);
            let (a, b) = swap(cpu, FIRST, words[at[0]], words[at[1]]);
            let (c, d) = swap(cpu, FIRST, words[at[2]], words[at[3]]);
            (words[at[0]], words[at[2]]) = swap(cpu, SECOND, a, c);
            (words[at[1]], words[at[3]]) = swap(cpu, SECOND, b, d);
            // The next index that has a 0 in both digits.
            index = (at[3] + 1) & !(first | second);
        }
    }
}

/// Swaps the bits of `first` whose index has a 1 in `digit` with those of `second` that have a 0.
#[inline(always)]
fn swap<V: Vector>(cpu: V::Cpu, digit: u32, first: V, second: V) -> (V, V) {
    let (low, bits) = (V::splat(cpu, LOW_HALVES[digit as usize]), 1 << digit);
    (low.select(first, second.shift_up(bits)), low.select(first.shift_down(bits), second))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_of_every_width_goes_to_its_column_and_place_and_back() {
        for columns in 1..=MAX_COLUMNS {
            let transpose = Transpose::new(columns);
            for cell in 0..64 * columns {
                // The words past the columns hold arbitrary bits, as they do in a transfer.
                let only = |word: usize, bit: usize| -> [u64; MAX_COLUMNS] {
                    std::array::from_fn(
                        |i| if i < columns { u64::from(i == word) << bit } else { !0 },
                    )
                };
                let (plain, interleaved) =
                    (only(cell / 64, cell % 64), only(cell % columns, cell / columns));
                let mut found = [!0; MAX_COLUMNS];
                transpose.interleave((), &plain, &mut found);
                assert_eq!(
                    found[..columns],
                    interleaved[..columns],
                    "cell {cell} of {columns} columns"
                );
                transpose.deinterleave((), &mut interleaved.clone(), &mut found);
                assert_eq!(found[..columns], plain[..columns], "cell {cell} of {columns} columns");
            }
        }
    }
}
