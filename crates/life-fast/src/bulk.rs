//! Converting between packed words and a byte or a pixel for each cell, with a back end's vectors.

use life_core::{Rect, Result, Simulation, View, Window};

use crate::vector::{Backend, Task, Vector, prefetch_following};

/// [`Simulation::read_bytes`], for any engine.
pub(crate) fn read_bytes(
    sim: &dyn Simulation,
    backend: Backend,
    area: Rect,
    bytes: &mut [u8],
) -> Result<()> {
    View::from(sim).unpack_with(area, bytes, |words, bytes| {
        backend.run(Unpack { words, stride: 1, rows: [(0, bytes)] })
    })
}

/// [`Simulation::read_pixels`], for any engine. `colors` has the dead pixel and then the live one.
pub(crate) fn read_pixels(
    sim: &dyn Simulation,
    backend: Backend,
    area: Rect,
    pixels: &mut [u32],
    colors: [u32; 2],
) -> Result<()> {
    View::from(sim).unpack_with(area, pixels, |words, pixels| {
        backend.run(UnpackPixels { words, pixels, colors });
    })
}

/// The window to write for [`Simulation::write_bytes`].
pub(crate) fn window_of_bytes(backend: Backend, area: Rect, bytes: &[u8]) -> Result<Window> {
    Window::packed_with(area, bytes, |bytes, words| {
        backend.run(Pack { rows: [(0, bytes)], words, stride: 1 })
    })
}

/// Packs rows of bytes. Each comes with the index of its first word, and its other words follow at
/// intervals of `stride`.
pub(crate) struct Pack<'a, I> {
    pub rows: I,
    pub words: &'a mut [u64],
    pub stride: usize,
}

impl<'b, I: IntoIterator<Item = (usize, &'b [u8])>> Task for Pack<'_, I> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) {
        let Self { rows, words, stride } = self;
        for (mut index, bytes) in rows {
            let (whole, rest) = bytes.as_chunks();
            for bytes in whole {
                prefetch_following(bytes);
                words[index] = V::pack(cpu, bytes);
                index += stride;
            }
            if !rest.is_empty() {
                words[index] = V::pack_few(cpu, rest);
            }
        }
    }
}

/// The inverse of [`Pack`].
pub(crate) struct Unpack<'a, I> {
    pub words: &'a [u64],
    pub stride: usize,
    pub rows: I,
}

impl<'b, I: IntoIterator<Item = (usize, &'b mut [u8])>> Task for Unpack<'_, I> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) {
        let Self { words, stride, rows } = self;
        for (mut index, bytes) in rows {
            let (whole, rest) = bytes.as_chunks_mut::<64>();
            for bytes in whole {
                prefetch_following(bytes);
                bytes.copy_from_slice(bytemuck::cast_slice(&V::unpack(cpu, words[index])));
                index += stride;
            }
            if !rest.is_empty() {
                V::unpack_few(cpu, words[index], rest);
            }
        }
    }
}

/// Like [`Unpack`], but makes new rows of `width` bools, whose first words are at `starts`.
pub(crate) struct UnpackBools<'a, I> {
    pub words: &'a [u64],
    pub stride: usize,
    pub starts: I,
    pub width: usize,
}

impl<I: ExactSizeIterator<Item = usize>> Task for UnpackBools<'_, I> {
    type Output = Vec<Vec<bool>>;

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) -> Vec<Vec<bool>> {
        let Self { words, stride, starts, width } = self;
        let mut rows = Vec::with_capacity(starts.len());
        for start in starts {
            if width < 64 {
                rows.push(V::unpack(cpu, words[start])[..width].to_vec());
                continue;
            }
            // Whole vectors are faster to store, and waste little on a row this long.
            let mut chunks = Vec::with_capacity(width.div_ceil(64));
            for index in 0..width.div_ceil(64) {
                // This lets the compiler drop the code that would grow the vector.
                assert!(chunks.len() < chunks.capacity());
                chunks.push(V::unpack(cpu, words[start + index * stride]));
            }
            let mut row = chunks.into_flattened();
            row.truncate(width);
            rows.push(row);
        }
        rows
    }
}

struct UnpackPixels<'a> {
    words: &'a [u64],
    pixels: &'a mut [u32],
    colors: [u32; 2],
}

impl Task for UnpackPixels<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) {
        let Self { words, pixels, colors: [dead, alive] } = self;
        let (whole, rest) = pixels.as_chunks_mut();
        for (pixels, &word) in whole.iter_mut().zip(words) {
            *pixels = V::unpack_pixels(cpu, word, dead, alive);
        }
        if !rest.is_empty() {
            let last = V::unpack_pixels(cpu, words[whole.len()], dead, alive);
            rest.copy_from_slice(&last[..rest.len()]);
        }
    }
}
