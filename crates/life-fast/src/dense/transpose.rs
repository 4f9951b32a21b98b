//! Converting between plain rows and interleaved ones.
//!
//! One lane of a tile's row, a *segment*, is 64 places in each of `W` columns. As plain bits, it is
//! 64 *fields* of `W` cells. Going from one to the other transposes that 64 × `W` matrix of bits,
//! for as many segments at once as a vector has lanes.
//!
//! First each field is padded to `P` bits, a power of two. In binary, a cell's index (word, bit)
//! then has the same digits as its (place, column). Interleaving only has to reorder those digits.
//! With `P = 4`, places `fedcba` and columns `yx`:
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
pub(super) struct Transpose {
    /// The vectors in a row, `W`.
    columns: usize,
    /// The binary digits of a column: `P` is two to this power.
    digits: u32,
}

impl Transpose {
    pub fn new(columns: usize) -> Self {
        Self { columns, digits: columns.next_power_of_two().ilog2() }
    }

    /// `P`, the number of vectors that the interleaved form needs as working space.
    #[inline(always)]
    pub fn padded(self) -> usize {
        1 << self.digits
    }

    /// Makes the first `W` vectors of `interleaved` from those of `plain`.
    #[inline(always)]
    pub fn interleave<V: Vector>(self, cpu: V::Cpu, plain: &[V], interleaved: &mut [V]) {
        let interleaved = &mut interleaved[..self.padded()];
        for index in 0..interleaved.len() {
            let (word, bit, spills) = self.fields(index);
            let mut fields = plain[word].shift_down(bit);
            if spills {
                fields = fields | plain[word + 1].shift_up(64 - bit);
            }
            interleaved[self.start_index(index)] = fields;
        }
        // The padding gets arbitrary bits, which end up in columns that do not exist.
        for digit in self.padding_steps().rev() {
            let (stay, gap) = (V::splat(cpu, LOW_HALVES[digit as usize]), self.gap(digit));
            for fields in &mut *interleaved {
                *fields = stay.select(*fields, fields.shift_up(gap));
            }
        }
        for digit in (0..6).rev() {
            self.exchange(cpu, interleaved, digit);
        }
    }

    /// Makes the first `W` vectors of `plain` from those of `interleaved`, which it overwrites.
    #[inline(always)]
    pub fn deinterleave<V: Vector>(self, cpu: V::Cpu, interleaved: &mut [V], plain: &mut [V]) {
        let interleaved = &mut interleaved[..self.padded()];
        for digit in 0..6 {
            self.exchange(cpu, interleaved, digit);
        }
        for digit in self.padding_steps() {
            let (low, gap) = (LOW_HALVES[digit as usize], self.gap(digit));
            let stay = V::splat(cpu, low & low >> gap);
            for fields in &mut *interleaved {
                *fields = stay.select(*fields, fields.shift_down(gap));
            }
        }
        let used = V::splat(cpu, u64::MAX >> (64 - self.bits_per_word()));
        for index in 0..interleaved.len() {
            let ((word, bit, spills), fields) =
                (self.fields(index), interleaved[self.start_index(index)] & used);
            plain[word] = if bit == 0 { fields } else { plain[word] | fields.shift_up(bit) };
            if spills {
                plain[word + 1] = fields.shift_down(64 - bit);
            }
        }
    }

    /// The plain bits that make one padded word.
    #[inline(always)]
    fn bits_per_word(self) -> usize {
        self.columns << (6 - self.digits)
    }

    /// For padded word `index`: the plain word and bit where its fields begin, and whether they
    /// continue in the next plain word.
    #[inline(always)]
    fn fields(self, index: usize) -> (usize, u32, bool) {
        let start = index * self.bits_per_word();
        (start / 64, start as u32 % 64, start % 64 + self.bits_per_word() > 64)
    }

    /// Where a padded word must start out, for the exchanges to leave the columns in order.
    #[inline(always)]
    fn start_index(self, index: usize) -> usize {
        let turn = [0, 0, 0, 0, 2, 1, 0][self.digits as usize]; // 6 modulo the digits
        (index << turn | index >> (self.digits - turn)) & (self.padded() - 1)
    }

    /// Padding moves the upper half of a word's fields, then the upper half of each half, and so
    /// on.
    #[inline(always)]
    fn padding_steps(self) -> std::ops::Range<u32> {
        if self.columns == self.padded() { 0..0 } else { self.digits..6 }
    }

    /// The padding in `2^digit` bits.
    #[inline(always)]
    fn gap(self, digit: u32) -> u32 {
        ((self.padded() - self.columns) as u32) << (digit - self.digits)
    }

    /// Exchanges a `digit` of the bit with one of the word, taking those of the word in turn.
    #[inline(always)]
    fn exchange<V: Vector>(self, cpu: V::Cpu, words: &mut [V], digit: u32) {
        let Some(word_digit) = digit.checked_rem(self.digits) else { return };
        let (low, bits) = (V::splat(cpu, LOW_HALVES[digit as usize]), 1 << digit);
        for group in words.chunks_exact_mut(2 << word_digit) {
            let (first, second) = group.split_at_mut(1 << word_digit);
            for (first, second) in first.iter_mut().zip(second) {
                (*first, *second) = (
                    low.select(*first, second.shift_up(bits)),
                    low.select(first.shift_down(bits), *second),
                );
            }
        }
    }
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
