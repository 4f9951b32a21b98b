//! Filling the tiles from a board.

use std::iter::zip;
use std::sync::OnceLock;

use life_core::{Board, Rect, Result, Window};

use super::crew::{homes, share};
use super::layout::Layout;
use super::margins::Outbox;
use super::scratch::Scratch;
use super::tile::Tile;
use super::transfer::Write;
use crate::Backend;

/// The memory that a board takes.
pub(super) fn bytes(layout: &Layout) -> u64 {
    const BOOKKEEPING: u64 = 1024;
    let tile = Tile::bytes(layout) + 2 * Outbox::bytes(layout) + BOOKKEEPING;
    tile.saturating_mul(layout.tiles() as u64).saturating_add(Scratch::bytes(layout))
}

/// The tiles of a board that has cells, each made and filled by the thread that will step it.
///
/// The board is taken some rows at a time, and lets go of them before the next. So it is not held
/// twice, unless it has too few rows for that.
pub(super) fn tiles(mut board: Board, layout: &Layout, backend: Backend) -> Result<Vec<Tile>> {
    const PIECES_OF_A_BAND: u64 = 8;
    let bounds = board.bounds();
    let mut tiles = make(layout, |index| Tile::new(layout, index))?;
    let heights = (0..layout.bands()).map(|band| layout.band_rows(band).len() as u64);
    let mut bands: Vec<Board> = heights.map(|height| board.take_rows(height)).collect();
    drop(board);

    let rows = bounds.height.div_ceil(PIECES_OF_A_BAND * bands.len() as u64);
    let rows = rows.max(rows_per_window(layout.panels.longest() as u64));
    // A wave has one band from each thread's home.
    let waves = bands.len().div_ceil(layout.threads);
    for wave in 0..waves {
        while bands[wave..].iter().step_by(waves).any(|band| !band.bounds().is_empty()) {
            let pieces = bands[wave..].iter_mut().step_by(waves).map(|band| band.take_rows(rows));
            let (pieces, failure) = (pieces.collect::<Vec<_>>(), OnceLock::new());
            share(homes(layout.threads, &mut tiles), |tile| {
                let band = tile.shape.index / layout.panels.parts;
                if band % waves == wave
                    && failure.get().is_none()
                    && let Err(error) = fill(tile, &pieces[band / waves], layout, bounds, backend)
                {
                    failure.get_or_init(|| error);
                }
            });
            failure.into_inner().map_or(Ok(()), Err)?;
        }
    }
    Ok(tiles)
}

/// An outbox for each tile.
pub(super) fn outboxes(layout: &Layout) -> Result<Vec<Outbox>> {
    make(layout, |_| Outbox::new(layout))
}

/// Makes something for each tile, on the tile's own thread.
fn make<T: Send>(layout: &Layout, new: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
    let mut slots: Vec<_> = zip(0..layout.tiles(), std::iter::repeat_with(|| None)).collect();
    share(homes(layout.threads, &mut slots), |(index, slot)| *slot = Some(new(*index)));
    slots.into_iter().filter_map(|(_, slot)| slot).collect()
}

fn fill(
    tile: &mut Tile,
    piece: &Board,
    layout: &Layout,
    bounds: Rect,
    backend: Backend,
) -> Result<()> {
    let Rect { x, y, height, .. } = piece.bounds();
    let own = Rect::new(x + tile.shape.xs.start as i64, y, tile.shape.xs.len() as u64, height);
    // A new tile is dead already, so leave out the rows that are known to be.
    let live = own.intersection(piece.extent());
    for area in windows(Rect { y: live.y, height: live.height, ..own }) {
        let mut window = Window::new(area)?;
        piece.read_window(&mut window)?;
        backend.run(Write { tile, layout, bounds, window: &window });
    }
    Ok(())
}

/// Cuts an area into strips of whole rows that stay in cache.
pub(super) fn windows(area: Rect) -> impl Iterator<Item = Rect> {
    let height = rows_per_window(area.width);
    area.rows().step_by(height as usize).map(move |y| Rect { y, height, ..area }.intersection(area))
}

pub(super) fn rows_per_window(width: u64) -> u64 {
    const WORDS: u64 = 1 << 14;
    (WORDS / width.div_ceil(64).max(1)).max(1)
}
