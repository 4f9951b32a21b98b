//! Drawing the board. Each character shows two pixels, one above the other.

use life_core::Rect;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{self, Position};
use ratatui::style::Color;

use super::state::State;
use super::worker::BoardFrame;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pixel {
    /// Beyond the edge of the board.
    Outside,
    /// From 0 for dead to 255 for alive.
    Shade(u8),
    Cursor {
        is_on_live_cell: bool,
    },
}

impl Pixel {
    fn is_lit(self) -> bool {
        matches!(self, Self::Shade(1..) | Self::Cursor { .. })
    }

    /// From the 256 colours that nearly every terminal has.
    fn colour(self) -> Color {
        const PALETTE: [u8; 12] = [61, 25, 31, 37, 73, 79, 114, 150, 151, 186, 187, 229];
        Color::Indexed(match self {
            Self::Outside => 237,
            Self::Shade(0) => 233,
            Self::Shade(shade) => PALETTE[usize::from(shade) * PALETTE.len() / 256],
            Self::Cursor { is_on_live_cell: false } => 160,
            Self::Cursor { is_on_live_cell: true } => 213,
        })
    }
}

/// Without colour the cursor cannot be drawn, so this returns where to put the terminal's cursor.
pub fn draw(
    buffer: &mut Buffer,
    area: layout::Rect,
    state: &State,
    has_colour: bool,
) -> Option<Position> {
    let State { camera, frame, cursor, .. } = state;
    let is_cell_exact = camera.canvas().block == 1;
    let mut cursor_at = None;
    for place in area.positions() {
        let [upper, lower] = [0, 1].map(|half| {
            let cells = camera.cells_at(place.x.into(), 2 * u64::from(place.y) + half);
            let shade = shade_of(frame, cells);
            let has_cursor = cursor.is_some_and(|(x, y)| cells.contains(x, y));
            if has_cursor && has_colour {
                return Pixel::Cursor { is_on_live_cell: shade > 0 };
            } else if has_cursor {
                cursor_at.get_or_insert(place);
            }
            if cells.intersection(camera.world).is_empty() {
                Pixel::Outside
            } else {
                Pixel::Shade(shade)
            }
        });
        if has_colour {
            paint(&mut buffer[place], upper, lower);
        } else {
            buffer[place].set_char(monochrome_char(upper, lower, is_cell_exact));
        }
    }
    cursor_at
}

/// If the camera has moved since the frame was made, this is approximate, and 0 outside the frame.
fn shade_of(BoardFrame { canvas, shades, .. }: &BoardFrame, cells: Rect) -> u8 {
    let seen = cells.intersection(canvas.area);
    if seen.is_empty() {
        return 0;
    }
    let column = seen.x.abs_diff(canvas.area.x) / canvas.block;
    let row = seen.y.abs_diff(canvas.area.y) / canvas.block;
    shades[row as usize * canvas.columns() + column as usize]
}

/// Live cells are the foreground, so that the pattern survives being copied as text.
fn paint(cell: &mut Cell, upper: Pixel, lower: Pixel) {
    let (symbol, foreground, background) = match (upper.is_lit(), lower.is_lit()) {
        (true, true) if upper == lower => ('█', upper, lower),
        (false, false) if upper == lower => (' ', upper, lower),
        (false, true) => ('▄', lower, upper),
        _ => ('▀', upper, lower),
    };
    cell.set_char(symbol).set_fg(foreground.colour()).set_bg(background.colour());
}

fn monochrome_char(upper: Pixel, lower: Pixel, is_cell_exact: bool) -> char {
    let shade = |pixel| if let Pixel::Shade(shade) = pixel { usize::from(shade) } else { 0 };
    match (upper.is_lit(), lower.is_lit()) {
        (false, false) if (upper, lower) == (Pixel::Outside, Pixel::Outside) => '·',
        (false, false) => ' ',
        _ if !is_cell_exact => ['░', '▒', '▓', '█'][(shade(upper) + shade(lower)) / 128],
        (true, false) => '▀',
        (false, true) => '▄',
        (true, true) => '█',
    }
}
