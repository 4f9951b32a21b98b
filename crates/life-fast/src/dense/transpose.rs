//! The change between plain rows and dealt ones.
//!
//! One lane of a tile's row, a *segment*, is 64 places in each of `W` columns. As plain bits, it
//! is 64 fields of `W` cells. Going from one to the other transposes that 64 × `W` matrix of bits.
//! A batch does so for as many segments at once as a vector has lanes.

use crate::vector::{MAX_LANES, Task, Vector};

/// A field must fit in a word.
pub(super) const MAX_COLUMNS: usize = 64;

/// Segments in both forms. Word `i` of segment `s` is at `i * lanes + s`.
#[repr(C, align(64))]
pub(super) struct Batch {
    pub plain: [u64; MAX_COLUMNS * MAX_LANES],
    pub dealt: [u64; MAX_COLUMNS * MAX_LANES],
    columns: usize,
}

impl Batch {
    pub fn new(columns: usize) -> Self {
        Self { plain: [0; _], dealt: [0; _], columns }
    }
}

/// Makes a batch's `dealt` from its `plain`.
pub(super) struct Deal<'a>(pub &'a mut Batch);

impl Task for Deal<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) {
        let Batch { plain, dealt, columns } = self.0;
        let plain = V::cast(cpu, plain);
        let squares = &mut V::cast(cpu, dealt)[..columns.next_power_of_two()];
        let field_mask = V::splat(cpu, u64::MAX >> (64 - *columns));

        squares.fill(V::splat(cpu, 0));
        for place in 0..64 {
            let at = Field::of(place, *columns, squares.len());
            let mut field = plain[at.word].shift_down(at.bit);
            if at.spills {
                field = field | plain[at.word + 1].shift_up(64 - at.bit);
            }
            squares[at.row] = squares[at.row] | (field & field_mask).shift_up(at.square);
        }
        transpose_squares(cpu, squares);
    }
}

/// Makes a batch's `plain` from its `dealt`, which it spoils.
pub(super) struct Collect<'a>(pub &'a mut Batch);

impl Task for Collect<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) {
        let Batch { plain, dealt, columns } = self.0;
        let plain = &mut V::cast(cpu, plain)[..*columns];
        let squares = &mut V::cast(cpu, dealt)[..columns.next_power_of_two()];
        let field_mask = V::splat(cpu, u64::MAX >> (64 - *columns));

        transpose_squares(cpu, squares);
        plain.fill(V::splat(cpu, 0));
        for place in 0..64 {
            let at = Field::of(place, *columns, squares.len());
            let field = squares[at.row].shift_down(at.square) & field_mask;
            plain[at.word] = plain[at.word] | field.shift_up(at.bit);
            if at.spills {
                plain[at.word + 1] = field.shift_down(64 - at.bit);
            }
        }
    }
}

/// Where the cells of one place are. Between the two forms, each field is a row of one of several
/// square matrices that lie side by side, and whose side is a power of two.
struct Field {
    /// Its start among the plain words.
    word: usize,
    bit: u32,
    /// Whether it ends in the next word.
    spills: bool,
    /// Its row, and the first bit of its square.
    row: usize,
    square: u32,
}

impl Field {
    #[inline(always)]
    fn of(place: usize, columns: usize, side: usize) -> Self {
        let (word, bit, row) = (place * columns / 64, place * columns % 64, place & (side - 1));
        Self {
            word,
            bit: bit as u32,
            spills: bit + columns > 64,
            row,
            square: (place - row) as u32,
        }
    }
}

/// Swaps each square's top-right quarter with its bottom-left, then does so within the quarters.
#[inline(always)]
fn transpose_squares<V: Vector>(cpu: V::Cpu, rows: &mut [V]) {
    const LEFT_HALVES: [u64; 6] = [
        0x5555_5555_5555_5555,
        0x3333_3333_3333_3333,
        0x0f0f_0f0f_0f0f_0f0f,
        0x00ff_00ff_00ff_00ff,
        0x0000_ffff_0000_ffff,
        0x0000_0000_ffff_ffff,
    ];
    for power in (0..rows.len().ilog2()).rev() {
        let (half, left) = (1 << power, V::splat(cpu, LEFT_HALVES[power as usize]));
        for square in rows.chunks_mut(2 * half as usize) {
            let (top, bottom) = square.split_at_mut(half as usize);
            for (top, bottom) in top.iter_mut().zip(bottom) {
                (*top, *bottom) = (
                    left.select(*top, bottom.shift_up(half)),
                    left.select(top.shift_down(half), *bottom),
                );
            }
        }
    }
}
