//! A finite board as tiles: loading it, stepping it, and finding the tiles under a window.

use std::ops::Range;

use life_core::{Board, Edges, Error, Rect, Result, Rule, Simulation, Window};
use rayon::prelude::*;

use super::layout::Layout;
use super::sweep::Sweep;
use super::tile::{Population, Tile};
use super::transfer::Transfer;
use super::{Setup, margins};
use crate::Backend;

pub(super) struct Finite {
    setup: Setup,
    bounds: Rect,
    rule: Rule,
    generation: u64,
    layout: Layout,
    /// The tiles of each band, left to right. None if the board has no cells.
    bands: Vec<Vec<Tile>>,
    /// The generations that the upper and lower margins are still good for.
    good_rows: usize,
    /// The generations that the left and right margins are still good for.
    good_columns: usize,
}

impl Finite {
    /// Loads a board with dead or wrapped edges, while `held` bytes of the budget are in use.
    pub fn load(mut board: Board, setup: Setup, held: u64) -> Result<Self> {
        board.validate()?;
        let (bounds, backend) = (board.bounds(), setup.backend);
        let (width, height) = if bounds.is_empty() {
            (1, 1)
        } else {
            (bounds.width as usize, bounds.height as usize)
        };
        let wrap = board.edges() == Edges::Wrap;
        let layout = Layout::plan(width, height, wrap, backend.lanes(), setup.tuning);
        setup.memory.check(bytes(&layout).saturating_add(held))?;

        let (rule, generation) = (board.rule(), board.generation());
        let count = if bounds.is_empty() { 0 } else { layout.bands() };
        let parts: Vec<Board> =
            (0..count).map(|band| board.take_rows(layout.band_rows(band).len() as u64)).collect();
        drop(board);
        let load = |(band, part)| load_band(&layout, backend, bounds, band, part);
        let bands = if layout.parallel {
            parts.into_par_iter().enumerate().map(load).collect::<Result<_>>()?
        } else {
            parts.into_iter().enumerate().map(load).collect::<Result<_>>()?
        };
        Ok(Self { setup, bounds, rule, generation, layout, bands, good_rows: 0, good_columns: 0 })
    }

    /// A dead-edged board at `bounds` that has this one's cells in `keep`, and no others.
    pub fn reframed(&self, bounds: Rect, keep: Rect) -> Result<Self> {
        let blank = Board::from_cells([])?.with_bounds(bounds)?.with_edges(Edges::Dead);
        let blank = blank.with_rule(self.rule).with_generation(self.generation);
        let mut copy = Self::load(blank, self.setup.clone(), bytes(&self.layout))?;
        let height = rows_per_window(keep.width);
        for y in keep.rows().step_by(height as usize) {
            let mut window = Window::new(Rect { y, height, ..keep }.intersection(keep))?;
            self.read_window(&mut window);
            copy.write_inside(&window);
        }
        Ok(copy)
    }

    /// Overwrites the cells of the board that `window` covers, and ignores the rest of it.
    pub fn write_inside(&mut self, window: &Window) {
        let (bands, panels) = self.tiles_under(window.area());
        let mut transfer = Transfer::new(&self.layout, self.setup.backend, self.bounds);
        for tile in self.bands[bands].iter_mut().flat_map(|band| &mut band[panels.clone()]) {
            transfer.write(tile, window);
        }
        (self.good_rows, self.good_columns) = (0, 0);
    }

    /// Counts generations in which nothing can happen.
    pub fn skip(&mut self, generations: u64) {
        self.generation += generations;
    }

    /// The bands and the panels that own cells of `area`.
    fn tiles_under(&self, area: Rect) -> (Range<usize>, Range<usize>) {
        let common = area.intersection(self.bounds);
        if common.is_empty() {
            return (0..0, 0..0);
        }
        let (x, y) = ((common.x - self.bounds.x) as usize, (common.y - self.bounds.y) as usize);
        let slabs = self.layout.slabs.parts_of(y..y + common.height as usize);
        let folds = self.layout.folds();
        let panels = self.layout.panels.parts_of(x..x + common.width as usize);
        (slabs.start / folds..slabs.end.div_ceil(folds), panels)
    }

    /// Refreshes the margins that are spoilt, and says how many generations they are all good for.
    fn refresh_margins(&mut self) -> usize {
        let layout = &self.layout;
        if layout.panels.parts == 1 {
            self.good_columns = usize::MAX;
        } else if self.good_columns == 0 {
            margins::refresh_columns(layout, &mut self.bands);
            (self.good_rows, self.good_columns) = (0, layout.margin_cells());
        }
        if !layout.has_row_seams() {
            self.good_rows = usize::MAX;
        } else if self.good_rows == 0 {
            margins::refresh_rows(layout, &mut self.bands);
            self.good_rows = layout.margin_rows;
        }
        self.good_rows.min(self.good_columns)
    }

    /// Steps as many of the `wanted` generations as one sweep can.
    fn sweep(&mut self, wanted: u64) {
        let generations = wanted.min(self.refresh_margins().min(self.layout.depth) as u64) as usize;
        let (layout, rule, backend) = (&self.layout, self.rule, self.setup.backend);
        let spare_rows = self.good_rows.min(layout.margin_rows) - 1;
        for_each(layout, &mut self.bands, |panels| {
            for_each(layout, panels, |tile| {
                backend.run(Sweep { tile, layout, rule, generations, spare_rows });
            });
        });
        self.good_rows -= generations;
        self.good_columns -= generations;
        self.generation += generations as u64;
    }
}

impl Simulation for Finite {
    fn engine_name(&self) -> &str {
        &self.setup.name
    }

    fn rule(&self) -> Rule {
        self.rule
    }

    fn edges(&self) -> Edges {
        if self.layout.wrap { Edges::Wrap } else { Edges::Dead }
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn advance(&mut self, generations: u64) -> Result<()> {
        let end = self.generation.checked_add(generations).ok_or(Error::GenerationOverflow)?;
        if self.bands.is_empty() {
            self.skip(generations);
        }
        let parallel = self.layout.parallel;
        let mut sweeps = || {
            while self.generation < end {
                self.sweep(end - self.generation);
            }
        };
        // Stay inside the pool between sweeps, so that its threads have no time to fall asleep.
        if parallel {
            rayon::scope(|_| sweeps())
        } else {
            sweeps()
        }
        Ok(())
    }

    fn generations_per_report(&self) -> u64 {
        // A few milliseconds of work, in whole sweeps.
        const WORDS_PER_REPORT: u64 = 1 << 24;
        if self.bands.is_empty() {
            return u64::MAX;
        }
        let depth = self.layout.depth as u64;
        (WORDS_PER_REPORT / (bytes(&self.layout) / 8) / depth).max(1) * depth
    }

    fn read_window(&self, window: &mut Window) {
        window.clear();
        let (bands, panels) = self.tiles_under(window.area());
        let mut transfer = Transfer::new(&self.layout, self.setup.backend, self.bounds);
        for tile in self.bands[bands].iter().flat_map(|band| &band[panels.clone()]) {
            transfer.read(tile, window);
        }
    }

    fn write_window(&mut self, window: &Window) -> Result<()> {
        if !self.bounds.covers(window.area()) {
            return Err(Error::OutOfBounds { cells: window.area(), bounds: self.bounds });
        }
        self.write_inside(window);
        Ok(())
    }

    fn population(&self) -> u64 {
        let count = |tile| self.setup.backend.run(Population(tile, &self.layout));
        if self.layout.parallel {
            self.bands.par_iter().flatten().map(count).sum()
        } else {
            self.bands.iter().flatten().map(count).sum()
        }
    }
}

/// The memory that a board of this layout takes.
fn bytes(layout: &Layout) -> u64 {
    Tile::bytes(layout).saturating_mul(layout.bands() as u64 * layout.panels.parts as u64)
}

/// How many rows of this width make a window that stays in cache.
fn rows_per_window(width: u64) -> u64 {
    const WORDS: u64 = 1 << 14;
    (WORDS / width.div_ceil(64).max(1)).max(1)
}

/// Makes a band's tiles and fills them from `rows`, which lets go of its cells on the way down.
fn load_band(
    layout: &Layout,
    backend: Backend,
    bounds: Rect,
    band: usize,
    mut rows: Board,
) -> Result<Vec<Tile>> {
    let tiles = (0..layout.panels.parts).map(|panel| Tile::new(layout, band, panel));
    let mut tiles = tiles.collect::<Result<Vec<_>>>()?;
    while !rows.bounds().is_empty() {
        let piece = rows.take_rows(rows_per_window(layout.panels.longest() as u64));
        let fill = |tile: &mut Tile| {
            let (x, width) = (bounds.x + tile.shape.xs.start as i64, tile.shape.xs.len() as u64);
            let area = Rect { x, width, ..piece.bounds() };
            if !area.intersection(piece.extent()).is_empty() {
                let mut window = Window::new(area)?;
                piece.read_window(&mut window)?;
                Transfer::new(layout, backend, bounds).write(tile, &window);
            }
            Ok(())
        };
        if layout.parallel {
            tiles.par_iter_mut().try_for_each(fill)?;
        } else {
            tiles.iter_mut().try_for_each(fill)?;
        }
    }
    Ok(tiles)
}

/// Does `work` on each item, on the pool if the board is large enough to gain from it.
pub(super) fn for_each<T: Send>(layout: &Layout, items: &mut [T], work: impl Fn(&mut T) + Sync) {
    if layout.parallel {
        items.par_iter_mut().with_max_len(1).for_each(&work);
    } else {
        items.iter_mut().for_each(work);
    }
}
