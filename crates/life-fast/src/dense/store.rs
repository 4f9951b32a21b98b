//! Allocating the tiles of a finite board, and loading cells into them.

use std::sync::OnceLock;

use life_core::{Board, Rect, Result, View};

use super::halo::{Borders, SaveBorders};
use super::layout::Layout;
use super::locked::Locked;
use super::sweep::scratch_words;
use super::tile::Tile;
use super::transfer::Write;
use super::workers::{Job, for_each_tile};
use crate::vector::Backend;
use crate::words::{Pages, Words};

/// Cells are copied in and out through windows of this size, which fit in cache.
pub(super) const WINDOW_WORDS: u64 = 1 << 14;

#[derive(Default)]
pub(super) struct Store {
    /// In reading order.
    pub tiles: Vec<Tile>,
    /// Two sets, each with a buffer for every tile.
    pub borders: [Vec<Locked<Borders>>; 2],
    /// One for each thread.
    pub scratch: Vec<Locked<Words>>,
}

impl Store {
    /// The memory that a board takes.
    pub fn bytes(layout: &Layout) -> u64 {
        const BOOKKEEPING: u64 = 1024;
        let tile = Tile::bytes(layout) + 2 * Borders::bytes(layout) + BOOKKEEPING;
        let scratch = layout.threads as u64 * scratch_words(layout) as u64 * 8;
        tile.saturating_mul(layout.tiles() as u64).saturating_add(scratch)
    }

    /// Loads a board that is not empty, and saves its borders to set 0. Each tile is allocated and
    /// filled by the thread that will step it.
    ///
    /// The board is consumed a few rows at a time, each freed before the next. So its cells are not
    /// held twice, unless it has very few rows.
    pub fn load(mut board: Board, layout: &Layout, backend: Backend) -> Result<Self> {
        const PIECES_OF_A_BAND: u64 = 8;
        let is_light = board.memory_used() < Self::bytes(layout) / 16;
        let pages = if is_light { Pages::Huge } else { Pages::Small };
        let (mut store, bounds) = (Self::new(layout, pages)?, board.bounds());
        let tiles = Locked::each(&mut store.tiles);
        let heights = (0..layout.bands()).map(|band| layout.band_rows(band).len() as u64);
        let mut bands: Vec<Board> = heights.map(|height| board.take_rows(height)).collect();
        drop(board);

        let rows = bounds.height.div_ceil(PIECES_OF_A_BAND * bands.len() as u64);
        let rows = rows.max(rows_per_window(layout.panels.longest() as u64));
        // Each pass loads one band from each worker's range.
        let passes = bands.len().div_ceil(layout.threads);
        for pass in 0..passes {
            while bands[pass..].iter().step_by(passes).any(|band| !band.bounds().is_empty()) {
                let pieces =
                    bands[pass..].iter_mut().step_by(passes).map(|band| band.take_rows(rows));
                let (pieces, failure) = (pieces.collect::<Vec<_>>(), OnceLock::new());
                for_each_tile(layout, layout.threads, 1, |Job { tile, .. }| {
                    let band = tile / layout.panels.parts;
                    if band % passes != pass || failure.get().is_some() {
                        return;
                    }
                    let (mut cells, mut borders) =
                        (tiles[tile].write(), store.borders[0][tile].write());
                    let piece = &pieces[band / passes];
                    if let Err(error) =
                        fill(&mut cells, &mut borders, piece, layout, bounds, backend)
                    {
                        failure.get_or_init(|| error);
                    }
                });
                failure.into_inner().map_or(Ok(()), Err)?;
            }
        }
        Ok(store)
    }

    fn new(layout: &Layout, pages: Pages) -> Result<Self> {
        let made: Vec<_> = (0..layout.tiles()).map(|_| OnceLock::new()).collect();
        for_each_tile(layout, layout.threads, 1, |Job { tile, .. }| {
            made[tile].get_or_init(|| {
                (Tile::new(layout, tile, pages), [(); 2].map(|()| Borders::new(layout)))
            });
        });
        let mut store = Self::default();
        for (tile, [first, second]) in made.into_iter().filter_map(OnceLock::into_inner) {
            store.tiles.push(tile?);
            store.borders[0].push(Locked::new(first?));
            store.borders[1].push(Locked::new(second?));
        }
        for _ in 0..layout.threads {
            store.scratch.push(Locked::new(Words::zeros(scratch_words(layout))?));
        }
        Ok(store)
    }
}

/// Copies a tile's cells from a `piece` of its band.
fn fill(
    tile: &mut Tile,
    own_borders: &mut Borders,
    piece: &Board,
    layout: &Layout,
    bounds: Rect,
    backend: Backend,
) -> Result<()> {
    let Rect { x, width, .. } = tile.shape.area_of(tile.shape.first_slab(), bounds);
    // A new tile is all dead, so skip the rows outside the piece's extent.
    let live = Rect { x, width, ..piece.bounds() }.intersection(piece.extent());
    for area in (Rect { x, width, ..live }).strips(WINDOW_WORDS) {
        let window = View::from(piece).window(area)?;
        backend.run(Write { tile, layout, bounds, window: &window });
        let top = (area.y - bounds.y) as usize;
        backend.run(SaveBorders { tile, layout, own_borders, ys: top..top + area.height as usize });
    }
    Ok(())
}

pub(super) fn rows_per_window(width: u64) -> u64 {
    (WINDOW_WORDS / width.div_ceil(64).max(1)).max(1)
}
