//! Moving cells between JavaScript's arrays and the module's own memory.
//!
//! A failed allocation would trap and leave the module broken, so each large one is checked first.

use std::io::{self, Write};

use bytemuck::Pod;
use js_sys::Uint8Array;
use life_core::{Error, MemoryBudget, Rect, Result};

/// A module has 4 GiB of addresses, and no allocation can be over half of that.
pub const MEMORY: MemoryBudget = MemoryBudget::bytes(i32::MAX as u64);

pub fn copy_in(array: &Uint8Array) -> Result<Vec<u8>> {
    MEMORY.check(length_of(array))?;
    Ok(array.to_vec())
}

/// Unlike `length`, this is right for an array of 4 GiB or more.
fn length_of(array: &Uint8Array) -> u64 {
    let length = js_sys::Reflect::get(array, &"length".into());
    length.ok().and_then(|length| length.as_f64()).unwrap_or(0.0) as u64
}

/// Fills `array` with an item for each cell of `area`. They pass through a buffer that stays in the
/// cache, which `read` fills with one part after another.
pub fn copy_out<T: Pod>(
    area: Rect,
    array: &Uint8Array,
    read: impl Fn(Rect, &mut [T]) -> Result<()>,
) -> Result<()> {
    const WORDS_PER_PART: u64 = 1 << 10;
    let (expected, bytes) = (area.width.saturating_mul(area.height), length_of(array));
    if bytes != expected.saturating_mul(size_of::<T>() as u64) {
        return Err(Error::WrongLength { expected, found: bytes.div_ceil(size_of::<T>() as u64) });
    } else if bytes > MEMORY.limit() {
        return Err(Error::OutOfMemory { needed: bytes, budget: Some(MEMORY.limit()) });
    }
    let (mut items, mut start) = (Vec::new(), 0);
    for part in area.strips_or_row_parts(WORDS_PER_PART) {
        items.resize((part.width * part.height) as usize, T::zeroed());
        read(part, &mut items)?;
        let bytes = bytemuck::cast_slice(&items);
        let end = start + bytes.len() as u32;
        array.subarray(start, end).copy_from(bytes);
        start = end;
    }
    Ok(())
}

/// A file in memory, which fails to grow where a `Vec` would trap.
#[derive(Default)]
pub struct File(pub Vec<u8>);

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
