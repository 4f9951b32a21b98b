//! Reading cells into a caller's buffer: an item for each cell, row after row with no gap.

use crate::packing::{unpack, unpack_pixels, unpack_row};
use crate::{Rect, Result, Window};

/// Enough for a frame of 3840×2160. The dense engine reads a whole board faster in one window than
/// in several.
const WORDS_PER_WINDOW: u64 = 1 << 17;

/// Fills `cells` from windows that cover `area`, each filled by `read`.
pub(crate) fn fill<T>(
    area: Rect,
    mut cells: &mut [T],
    read: impl Fn(&mut Window) -> Result<()>,
    mut unpack_row: impl FnMut(&[u64], &mut [T]),
) -> Result<()> {
    area.check_buffer(cells.len())?;
    for part in area.strips_or_row_parts(WORDS_PER_WINDOW) {
        let mut window = Window::new(part)?;
        read(&mut window)?;
        for y in part.rows() {
            let row;
            (row, cells) = cells.split_at_mut(part.width as usize);
            unpack_row(window.row(y), row);
        }
    }
    Ok(())
}

pub(crate) fn unpack_byte_row(words: &[u64], bytes: &mut [u8]) {
    unpack_row(words, bytes, |word| unpack(word).map(u8::from));
}

pub(crate) fn pixel_row_unpacker(dead: u32, alive: u32) -> impl Fn(&[u64], &mut [u32]) {
    move |words, pixels| unpack_row(words, pixels, |word| unpack_pixels(word, dead, alive))
}
