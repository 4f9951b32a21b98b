//! One generation as a PNG.

use std::io::Write;

use anyhow::Result;
use life_core::View;
use png::{BitDepth, ColorType, Encoder};

use super::layout::Layout;
use super::palette::Palette;

/// Draws in bands, so that a large picture is never held whole.
pub(super) fn write(out: &mut dyn Write, board: View, layout: Layout) -> Result<()> {
    const BLOCKS_PER_BAND: usize = 1 << 22;
    let (palette, depth) = if layout.is_sharp() {
        (Palette::TWO, BitDepth::One)
    } else {
        (Palette::FULL, BitDepth::Eight)
    };
    let mut encoder = Encoder::new(out, layout.width() as u32, layout.height() as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(palette.to_rgb());
    let mut png = encoder.write_header()?;
    let mut lines = png.stream_writer_with_size(1 << 16)?;

    let (canvas, mut line) = (layout.canvas, Vec::new());
    let rows_per_band = BLOCKS_PER_BAND / canvas.columns();
    for top in (0..canvas.rows()).step_by(rows_per_band) {
        for shades in canvas.band(top..top + rows_per_band).shade(board)?.chunks(canvas.columns()) {
            line.clear();
            line.extend(layout.widened(shades));
            if layout.is_sharp() {
                line = line.chunks(8).map(packed).collect();
            }
            (0..layout.zoom).try_for_each(|_| lines.write_all(&line))?;
        }
    }
    lines.finish()?;
    Ok(png.finish()?)
}

/// Up to eight pixels, the first in the highest bit.
fn packed(shades: &[u8]) -> u8 {
    (0..).zip(shades).fold(0, |byte, (bit, shade)| byte | (shade & 0x80) >> bit)
}
