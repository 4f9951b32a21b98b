//! Decodes values from the fuzzer's bytes. Once the bytes run out, every choice is the simplest.

use arbitrary::{Result, Unstructured};
use life_core::{Rect, Rule};
use life_fast::Backend;

/// A number below 2^`bits`. Each bit length is equally likely, so most are small.
pub fn number(input: &mut Unstructured, bits: u32) -> Result<u64> {
    let length = input.int_in_range(0..=bits as u8)?;
    input.int_in_range(0..=u64::MAX.unbounded_shr(64 - u32::from(length)))
}

/// True for one value of a byte in `n`.
pub fn one_in(input: &mut Unstructured, n: u8) -> Result<bool> {
    Ok(input.arbitrary::<u8>()? % n == n - 1)
}

/// Always takes one byte, so that the rest of an input means the same on every CPU.
pub fn backend(input: &mut Unstructured) -> Result<Backend> {
    let backends: Vec<Backend> = Backend::available().collect();
    Ok(backends[usize::from(input.arbitrary::<u8>()?) % backends.len()])
}

/// Life, which has a circuit of its own, or any other rule.
pub fn rule(input: &mut Unstructured) -> Result<Rule> {
    if !one_in(input, 2)? {
        return Ok(Rule::LIFE);
    }
    let counts = input.int_in_range(0..=(1_u32 << 18) - 1)?;
    Ok(Rule::from_fn(|alive, neighbors| counts >> (9 * u8::from(alive) + neighbors) & 1 == 1))
}

/// A generation, sometimes close to `u64::MAX`.
pub fn generation(input: &mut Unstructured) -> Result<u64> {
    let count = number(input, 64)?;
    Ok(if one_in(input, 16)? { u64::MAX - count } else { count })
}

/// A rectangle of this size inside `outer`, most often near a side or the middle.
pub fn place(input: &mut Unstructured, width: u64, height: u64, outer: Rect) -> Result<Rect> {
    let (width, height) = (width.min(outer.width), height.min(outer.height));
    let x = outer.x.wrapping_add_unsigned(offset(input, outer.width - width)?);
    let y = outer.y.wrapping_add_unsigned(offset(input, outer.height - height)?);
    Ok(Rect::new(x, y, width, height))
}

fn offset(input: &mut Unstructured, max: u64) -> Result<u64> {
    let distance = number(input, u64::BITS - max.leading_zeros())?.min(max);
    let middle = max.div_ceil(2);
    let (before, after) = (middle.saturating_sub(distance), middle.saturating_add(distance));
    input.choose(&[after.min(max), before, distance, max - distance]).copied()
}
