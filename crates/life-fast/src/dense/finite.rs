//! A finite board as tiles: stepping it, and finding the tiles under a window.

use std::iter::zip;

use life_core::{Board, Edges, Error, Rect, Result, RowsMut, Rule, Simulation, Window};
use rayon::prelude::*;

use super::census::{LiveBounds, Population};
use super::crew::{homes, share};
use super::layout::Layout;
use super::margins::{Inbox, Outbox, Post};
use super::plan::Plan;
use super::scratch::Scratch;
use super::sweep::Sweep;
use super::tile::Tile;
use super::transfer::{Read, Write};
use super::{Setup, load};

pub(super) struct Finite {
    setup: Setup,
    bounds: Rect,
    rule: Rule,
    generation: u64,
    layout: Layout,
    /// In reading order. None if the board has no cells.
    tiles: Vec<Tile>,
    /// What each tile posted last.
    posted: Vec<Outbox>,
    /// Where each tile will post next.
    outboxes: Vec<Outbox>,
    margins: Margins,
    scratch: Scratch,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Margins {
    /// The cells have been loaded or edited since anything was posted.
    Stale,
    /// Fresh ones are waiting to be taken.
    Posted,
    GoodFor(usize),
}

impl Finite {
    /// Loads a board with dead or wrapped edges, while `held` bytes of the budget are in use.
    pub fn load(board: Board, setup: Setup, held: u64) -> Result<Self> {
        board.validate()?;
        let (bounds, rule, generation) = (board.bounds(), board.rule(), board.generation());
        // A board that cannot be held may have more tiles than a small CPU can count.
        setup.memory.check((bounds.width * bounds.height / 8).saturating_add(held))?;
        let (width, height) = if bounds.is_empty() {
            (1, 1)
        } else {
            (bounds.width as usize, bounds.height as usize)
        };
        let (wrap, lanes) = (board.edges() == Edges::Wrap, setup.backend.lanes());
        let threads = setup.tuning.threads_for(bounds.width * bounds.height);
        let layout = Plan { width, height, wrap, lanes, threads, tuning: setup.tuning }.best();
        setup.memory.check(load::bytes(&layout).saturating_add(held))?;

        let (posted, outboxes) = (load::outboxes(&layout)?, load::outboxes(&layout)?);
        let tiles = if bounds.is_empty() {
            Vec::new()
        } else {
            load::tiles(board, &layout, setup.backend)?
        };
        let (margins, scratch) = (Margins::Stale, Scratch::new(&layout)?);
        Ok(Self {
            setup,
            bounds,
            rule,
            generation,
            layout,
            tiles,
            posted,
            outboxes,
            margins,
            scratch,
        })
    }

    /// A dead-edged board at `bounds` that has this one's cells in `keep`, and no others.
    pub fn reframed(&self, bounds: Rect, keep: Rect) -> Result<Self> {
        let blank = Board::from_cells([])?.with_bounds(bounds)?.with_edges(Edges::Dead);
        let blank = blank.with_rule(self.rule).with_generation(self.generation);
        let mut copy = Self::load(blank, self.setup.clone(), load::bytes(&self.layout))?;
        for area in load::windows(keep) {
            let mut window = Window::new(area)?;
            self.read_window(&mut window);
            copy.write_inside(&window);
        }
        Ok(copy)
    }

    /// Overwrites the cells of the board that `window` covers, and ignores the rest of it.
    pub fn write_inside(&mut self, window: &Window) {
        let (layout, bounds, backend) = (&self.layout, self.bounds, self.setup.backend);
        let write = |tile: &mut Tile| backend.run(Write { tile, layout, bounds, window });
        if self.threads_to_copy(window.area()) > 1 {
            share(homes(layout.threads, &mut self.tiles), write);
        } else {
            self.tiles_under(window.area()).for_each(|index| write(&mut self.tiles[index]));
        }
        self.margins = Margins::Stale;
    }

    /// Counts generations in which nothing can happen.
    pub fn skip(&mut self, generations: u64) {
        self.generation += generations;
    }

    /// All of the board's threads, or one if this many cell updates are not worth waking them for.
    fn threads_worth(&self, updates: u64) -> usize {
        const GENERATIONS: u64 = 8;
        if updates / GENERATIONS > self.setup.tuning.cells_per_thread {
            self.layout.threads
        } else {
            1
        }
    }

    fn threads_to_step(&self, generations: u64) -> usize {
        self.threads_worth((self.bounds.width * self.bounds.height).saturating_mul(generations))
    }

    fn threads_to_copy(&self, area: Rect) -> usize {
        let Rect { width, height, .. } = area.intersection(self.bounds);
        self.threads_worth(width * height)
    }

    /// The tiles that own cells of `area`.
    fn tiles_under(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let (layout, common) = (self.layout, area.intersection(self.bounds));
        let (mut bands, mut panels) = (0..0, 0..0);
        if !common.is_empty() {
            let (x, y) = ((common.x - self.bounds.x) as usize, (common.y - self.bounds.y) as usize);
            let slabs = layout.slabs.parts_of(y..y + common.height as usize);
            bands = slabs.start / layout.folds()..slabs.end.div_ceil(layout.folds());
            panels = layout.panels.parts_of(x..x + common.width as usize);
        }
        bands.flat_map(move |band| {
            panels.clone().map(move |panel| band * layout.panels.parts + panel)
        })
    }

    /// Steps as many of the `wanted` generations as one sweep can.
    fn sweep(&mut self, wanted: u64) {
        let (layout, rule, backend) = (&self.layout, self.rule, self.setup.backend);
        let threads = self.threads_to_step(wanted);
        if self.margins == Margins::Stale {
            let jobs = zip(homes(threads, &mut self.tiles), homes(threads, &mut self.posted));
            share(jobs.map(|(tiles, outboxes)| zip(tiles, outboxes)), |(tile, outbox)| {
                backend.run(Post(tile, layout, outbox));
            });
        }
        let (good, inbox) = match self.margins {
            Margins::GoodFor(generations) => (generations, None),
            _ => (layout.depth, Some(Inbox { layout, outboxes: &self.posted })),
        };
        let generations = wanted.min(good as u64) as usize;
        let spare_rows = good.min(layout.margin_rows) - 1;
        // Margins outlast short sweeps. But refresh them early rather than cut the next one short.
        let posts = good < 2 * generations;

        let jobs = zip(homes(threads, &mut self.tiles), homes(threads, &mut self.outboxes));
        share(jobs.map(|(tiles, outboxes)| zip(tiles, outboxes)), |(tile, outbox)| {
            let (scratch, outbox) = (&mut *self.scratch.take(), posts.then_some(outbox));
            Sweep { tile, layout, scratch, rule, generations, spare_rows, inbox, outbox }
                .run(backend);
        });
        self.generation += generations as u64;
        self.margins = if posts {
            std::mem::swap(&mut self.posted, &mut self.outboxes);
            Margins::Posted
        } else {
            Margins::GoodFor(good - generations)
        };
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
        if self.tiles.is_empty() {
            self.skip(generations);
        }
        let parallel = self.threads_to_step(generations) > 1;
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
        if self.tiles.is_empty() {
            return u64::MAX;
        }
        let depth = self.layout.depth as u64;
        (WORDS_PER_REPORT / (load::bytes(&self.layout) / 8) / depth).max(1) * depth
    }

    fn read_window(&self, window: &mut Window) {
        let (layout, bounds, area) = (&self.layout, self.bounds, window.area());
        let read = |mut window: RowsMut| {
            window.clear();
            for tile in self.tiles_under(window.area()).map(|index| &self.tiles[index]) {
                self.setup.backend.run(Read { tile, layout, bounds, window: &mut window });
            }
        };
        let parts = window.split_rows(load::rows_per_window(area.width));
        if self.threads_to_copy(area) > 1 {
            parts.par_bridge().for_each(read);
        } else {
            parts.for_each(read);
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
        if self.threads_to_step(1) > 1 {
            self.tiles.par_iter().map(count).sum()
        } else {
            self.tiles.iter().map(count).sum()
        }
    }

    fn live_bounds(&self) -> Rect {
        let find = |tile| self.setup.backend.run(LiveBounds(tile, &self.layout, self.bounds));
        if self.threads_to_step(1) > 1 {
            self.tiles.par_iter().map(find).reduce(|| Rect::EMPTY, Rect::union)
        } else {
            self.tiles.iter().map(find).fold(Rect::EMPTY, Rect::union)
        }
    }
}
