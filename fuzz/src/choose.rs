//! Decodes values from the fuzzer's bytes. Once the bytes run out, every choice is the simplest.

use arbitrary::{Result, Unstructured};
use life_core::{Edges, Rect, Rule};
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

/// Life, which has a circuit of its own, or a rule of any family.
pub fn rule(input: &mut Unstructured) -> Result<Rule> {
    let family = input.arbitrary::<u8>()?;
    if family % 2 == 0 {
        return Ok(Rule::LIFE);
    } else if family >= 224 {
        let table: [u8; 64] = input.arbitrary()?;
        return Ok(Rule::from_3x3_fn(|cells| {
            table[usize::from(cells / 8)] >> (cells % 8) & 1 == 1
        }));
    }
    let counts = input.int_in_range(0..=(1_u32 << 18) - 1)?;
    let neighbors: u16 = match family {
        192.. => 0b110_101_011,
        176.. => 0b010_101_010,
        _ => 0b111_101_111,
    };
    // These cells count as another class, which makes a rule that is isotropic and not totalistic.
    let is_exception = |cells: u16| (144..176).contains(&family) && cells & 0b010_101_010 == 0;
    Ok(Rule::from_3x3_fn(|cells| {
        let entry = 9 * u32::from(cells >> 4 & 1) + (cells & neighbors).count_ones();
        (counts >> entry & 1 == 1) != (is_exception(cells) && (cells & neighbors).count_ones() == 2)
    }))
}

/// A surface of this size, or else a plain torus.
pub fn surface(input: &mut Unstructured, width: u64, height: u64) -> Result<Edges> {
    let (w, h, shift) = (width, height, input.arbitrary::<i8>()?);
    let grids = [
        format!("T0,{h}"),
        format!("T{w},0"),
        format!("P0,{h}"),
        format!("P{w},0"),
        format!("T{w}{shift:+},{h}"),
        format!("T{w},{h}{shift:+}"),
        format!("K{w}*{shift:+},{h}"),
        format!("K{w},{h}*{shift:+}"),
        format!("C{w},{h}"),
        format!("S{w}"),
    ];
    let edges = input.choose(&grids)?.parse().ok().and_then(|edges: Edges| edges.resized(w, h));
    Ok(edges.unwrap_or(Edges::Wrap))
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
