//! Going over a large area through small windows.

use life_core::Rect;

/// Cuts an area into pieces that stay in cache, in reading order.
pub(crate) fn pieces(area: Rect) -> impl Iterator<Item = Rect> {
    const CELLS: u64 = 1 << 21;
    const LEAST_HEIGHT: u64 = 32;
    let width = area.width.clamp(1, CELLS / LEAST_HEIGHT);
    let height = CELLS / width.next_multiple_of(64) / LEAST_HEIGHT * LEAST_HEIGHT;
    area.rows().step_by(height as usize).flat_map(move |y| {
        let piece = move |x| Rect::new(x, y, width, height).intersection(area);
        area.columns().step_by(width as usize).map(piece)
    })
}
