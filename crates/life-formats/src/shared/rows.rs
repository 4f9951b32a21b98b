//! Every cell of a rectangle, in reading order, through windows that stay in cache.

use life_core::{Rect, View, Window};

use crate::Result;

/// Large enough for an engine to fill on several threads.
const WORDS_PER_WINDOW: u64 = 1 << 18;

/// Shows `visit` windows that cover `area`: several whole rows, or a part of one very long row.
pub(crate) fn for_each_window(
    board: View,
    area: Rect,
    mut visit: impl FnMut(&Window) -> Result<()>,
) -> Result<()> {
    if area.is_empty() {
        return Ok(());
    }
    let words = area.width.div_ceil(64).min(WORDS_PER_WINDOW);
    let (width, height) = (words * 64, WORDS_PER_WINDOW / words);
    for y in area.rows().step_by(height as usize) {
        for x in area.columns().step_by(width as usize) {
            let mut window = Window::new(Rect::new(x, y, width, height).intersection(area))?;
            board.read_window(&mut window)?;
            visit(&window)?;
        }
    }
    Ok(())
}
