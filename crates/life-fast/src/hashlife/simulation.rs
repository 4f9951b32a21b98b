use std::ops::ControlFlow;

use life_core::{
    B0, Edges, Error, Progress, Quadtree, Rect, Result, Rule, Run, Simulation, Square, Window,
};

use super::node::Id;
use super::stepping::HashLifeSim;
use crate::bulk;

impl HashLifeSim {
    /// Calls `visit` for each leaf that has live cells and overlaps `area`.
    fn visit_leaves(&self, area: Rect, mut visit: impl FnMut(Square, Id)) {
        let quarters = |_, id| self.store.quarters(id);
        self.root.square.visit_nodes(
            self.root.id,
            (Quadtree::LEAF_LEVEL, area),
            &quarters,
            &mut visit,
        );
    }
}

impl Simulation for HashLifeSim {
    fn engine_name(&self) -> &str {
        &self.name
    }

    fn rule(&self) -> Rule {
        self.rule.rule()
    }

    fn b0(&self) -> B0 {
        self.rule.b0()
    }

    fn edges(&self) -> Edges {
        if self.torus.is_some() { Edges::Wrap } else { Edges::Open }
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn bounds(&self) -> Rect {
        self.torus.unwrap_or_else(|| self.live_bounds())
    }

    fn advance(&mut self, generations: u64) -> Result<()> {
        self.advance_with(generations, &mut |_| ControlFlow::Continue(()))
    }

    fn advance_with(
        &mut self,
        generations: u64,
        report: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        let end = self.generation.checked_add(generations).ok_or(Error::GenerationOverflow)?;
        loop {
            let generation = self.generation;
            if generation < end {
                let span = self.next_span(end - generation, u64::MAX);
                self.work_on_step(span, u64::MAX, &mut || poll(report, generation, end))?;
            }
            poll(report, self.generation, end)?;
            if self.generation == end {
                return Ok(());
            }
        }
    }

    fn generations_per_report(&self, remaining: u64) -> u64 {
        self.next_span(remaining.max(1), u64::MAX)
    }

    fn prefers_one_advance(&self, _: u64) -> bool {
        true
    }

    fn generations_skipped(&self) -> u64 {
        self.generation - self.first_generation
    }

    fn read_window(&self, window: &mut Window) {
        window.clear();
        self.visit_leaves(window.area(), |Square { x, y, .. }, leaf| {
            window.write_block(x as i64, y as i64, &self.store.leaf(leaf).map(u64::from), 32);
        });
    }

    fn write_window(&mut self, window: &Window) -> Result<()> {
        if let Some(bounds) = self.torus.filter(|torus| !torus.covers(window.area())) {
            return Err(Error::OutOfBounds { cells: window.area(), bounds });
        }
        self.edit(|editor, root| editor.write(root, window))
    }

    fn read_bytes(&self, area: Rect, bytes: &mut [u8]) -> Result<()> {
        bulk::read_bytes(self, self.backend, area, bytes)
    }

    fn read_pixels(&self, area: Rect, pixels: &mut [u32], dead: u32, alive: u32) -> Result<()> {
        bulk::read_pixels(self, self.backend, area, pixels, [dead, alive])
    }

    fn write_bytes(&mut self, area: Rect, bytes: &[u8]) -> Result<()> {
        self.write_window(&bulk::window_of_bytes(self.backend, area, bytes)?)
    }

    fn get(&self, x: i64, y: i64) -> bool {
        let mut is_alive = false;
        self.visit_leaves(Rect::new(x, y, 1, 1), |square, leaf| {
            let row = self.store.leaf(leaf)[(i128::from(y) - square.y) as usize];
            is_alive = row >> (i128::from(x) - square.x) & 1 == 1;
        });
        is_alive
    }

    fn population(&self) -> u64 {
        self.exact_population().try_into().unwrap_or(u64::MAX)
    }

    fn exact_population(&self) -> u128 {
        self.tree().exact_population()
    }

    fn live_bounds(&self) -> Rect {
        self.tree().live_bounds()
    }

    fn runs(&self) -> Box<dyn Iterator<Item = Run> + '_> {
        Box::new(self.tree().runs())
    }

    fn quadtree(&self) -> Option<Quadtree> {
        Some(self.tree().clone())
    }
}

/// Reports the progress toward generation `end`, and fails if the caller cancels before it.
pub(crate) fn poll(
    report: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    generation: u64,
    end: u64,
) -> Result<()> {
    let is_cancelled = report(Progress::new(generation, end - generation)).is_break();
    if is_cancelled && generation < end { Err(Error::Cancelled { generation }) } else { Ok(()) }
}
