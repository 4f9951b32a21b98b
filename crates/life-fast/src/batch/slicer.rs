//! Moving boards into and out of a [`Group`], and counting their cells.
//!
//! Each board is packed as one run of bytes, whatever its width. The same word of every board then
//! makes a *square* of 64 vectors, and transposing that gives a vector for each of its 64 cells.

use life_core::Result;

use super::group::Group;
use super::setup::Setup;
use crate::bulk::{Pack, Unpack};
use crate::circuit::Sum;
use crate::dense::Transpose;
use crate::vector::{Task, Vector};
use crate::words::Words;

/// The vectors from one square to the next. With 64, a board's words would share one cache set.
const SQUARE_STRIDE: usize = 65;

/// A group, with the working memory to convert its boards.
pub(super) struct Slicer {
    pub group: Group,
    squares: Words,
}

impl Slicer {
    pub fn new(setup: &Setup) -> Result<Self> {
        let group = Group::new(setup)?;
        let squares = Words::zeros(setup.cells().div_ceil(64) * SQUARE_STRIDE * group.lanes)?;
        Ok(Self { group, squares })
    }

    /// Overwrites the first boards of the group. The others become unspecified.
    pub fn write<'a>(&mut self, boards: impl Iterator<Item = &'a [u8]>) {
        let (backend, stride) = (self.group.setup.backend, SQUARE_STRIDE * self.group.lanes);
        backend.run(Pack { rows: boards.enumerate(), words: &mut self.squares, stride });
        backend.run(Slice(self));
    }

    /// Copies out the first boards of the group.
    pub fn read<'a>(&mut self, boards: impl Iterator<Item = &'a mut [u8]>) {
        let (backend, stride) = (self.group.setup.backend, SQUARE_STRIDE * self.group.lanes);
        backend.run(Unslice(self));
        backend.run(Unpack { words: &self.squares, stride, rows: boards.enumerate() });
    }

    /// The population of each board of the group.
    pub fn populations(&mut self) -> &[u64] {
        self.group.setup.backend.run(Count(self));
        &self.squares[..64 * self.group.lanes]
    }
}

/// The vector of the squares that holds a cell, by its number in reading order.
#[inline(always)]
fn vector_of(cell: usize) -> usize {
    cell / 64 * SQUARE_STRIDE + cell % 64
}

#[inline(always)]
fn transpose_each<V: Vector>(cpu: V::Cpu, squares: &mut [V]) {
    for square in squares.chunks_mut(SQUARE_STRIDE).filter_map(<[V]>::first_chunk_mut) {
        Transpose::square(cpu, square);
    }
}

struct Slice<'a>(&'a mut Slicer);

impl Task for Slice<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) {
        let (group, squares) = (&mut self.0.group, V::view_mut(cpu, &mut self.0.squares));
        transpose_each(cpu, squares);
        let width = group.setup.width;
        for x in 0..width {
            for (y, cell) in group.column_mut(cpu, x).iter_mut().enumerate() {
                *cell = squares[vector_of(y * width + x)];
            }
        }
    }
}

struct Unslice<'a>(&'a mut Slicer);

impl Task for Unslice<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) {
        let (group, squares) = (&self.0.group, V::view_mut(cpu, &mut self.0.squares));
        let width = group.setup.width;
        for x in 0..width {
            for (y, &cell) in group.column(cpu, x).iter().enumerate() {
                squares[vector_of(y * width + x)] = cell;
            }
        }
        transpose_each(cpu, squares);
    }
}

/// Leaves each board's population in its word of the first square.
struct Count<'a>(&'a mut Slicer);

impl Task for Count<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) {
        let (group, terms) = (&self.0.group, V::view_mut(cpu, &mut self.0.squares));
        let (&Setup { width, height, .. }, zero) = (&group.setup, V::splat(cpu, 0));
        for (x, terms) in terms.chunks_exact_mut(height).take(width).enumerate() {
            terms.copy_from_slice(group.column(cpu, x));
        }
        // Adding up the terms gives one binary digit, and half as many carries for the next.
        let (mut digits, mut count) = ([zero; 64], width * height);
        for digit in &mut digits[..=count.ilog2() as usize] {
            let mut ones = if count % 2 == 1 { terms[count - 1] } else { zero };
            count /= 2;
            for pair in 0..count {
                Sum { ones, twos: terms[pair] } =
                    Sum::of(terms[2 * pair], terms[2 * pair + 1], ones);
            }
            *digit = ones;
        }
        Transpose::square(cpu, &mut digits);
        terms[..64].copy_from_slice(&digits);
    }
}
