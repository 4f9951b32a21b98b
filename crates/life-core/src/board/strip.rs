//! A board's cells are a stack of strips, each in one of four forms.

use std::sync::Arc;

use super::sparse::SparseRows;
use crate::quadtree::TreeRuns;
use crate::run::{RunBatch, batched};
use crate::{Grid, Quadtree, Rect, Result, Run, Window, scan};

/// Cells that are generated or read only when they are needed, such as a soup or a large file.
///
/// See [`Board::from_source`](crate::Board::from_source).
pub trait RowSource: Send + Sync {
    /// Fills `window`, which is all dead and lies inside the source. The source's top-left cell
    /// is (0, 0). Windows may be requested in any order, from any thread, perhaps more than once.
    ///
    /// # Errors
    /// Any failure of the source, wrapped in [`Other`](crate::Error::Other).
    fn read(&self, window: &mut Window) -> Result<()>;
}

type BatchFiller<'a> = Box<dyn FnMut(&mut RunBatch) -> Option<Result<()>> + 'a>;

pub(super) enum Storage {
    Dense(Grid),
    Sparse(SparseRows),
    Tree(Quadtree),
    Source(Box<dyn RowSource>),
}

#[derive(Clone)]
pub(super) struct Strip {
    /// The part of the plane that this strip shows. Its storage may hold more.
    pub area: Rect,
    /// Where on the plane the storage's cell (0, 0) lies.
    origin: (i64, i64),
    storage: Arc<Storage>,
}

impl Strip {
    pub fn new(area: Rect, storage: Storage) -> Self {
        Self { area, origin: (0, 0), storage: Arc::new(storage) }
    }

    pub fn move_by(&mut self, shift: (i64, i64)) {
        self.area = self.area.moved_by(shift);
        self.origin = (self.origin.0.wrapping_add(shift.0), self.origin.1.wrapping_add(shift.1));
    }

    /// The part of the strip that is inside `bounds`, if any is.
    pub fn within(&self, bounds: Rect) -> Option<Self> {
        let area = self.area.intersection(bounds);
        (!area.is_empty()).then(|| Self { area, ..self.clone() })
    }

    /// Fills the part of `window` that the strip covers, which must be all dead.
    pub fn copy_to(&self, window: &mut Window) -> Result<()> {
        let common = self.area.intersection(window.area());
        if common.is_empty() {
            Ok(())
        } else if common == window.area() {
            self.fill(window)
        } else {
            scan::windows(common, |part| self.fill(part))
                .try_for_each(|part| part.map(|part| window.paste(&part)))
        }
    }

    /// Returns a function that adds the strip's next few runs to a batch, or returns `None`.
    pub fn batch_filler(&self) -> BatchFiller<'_> {
        if let Storage::Sparse(rows) = &*self.storage {
            let mut add = rows.batch_filler(self.in_storage(self.area).rows(), self.origin);
            return Box::new(move |batch| add(batch).then_some(Ok(())));
        } else if let Storage::Tree(tree) = &*self.storage {
            let mut runs = TreeRuns::new(tree, self.in_storage(self.area).rows(), self.origin);
            return Box::new(move |batch| runs.fill(batch).then_some(Ok(())));
        }
        let mut windows = self.windows();
        Box::new(move |batch| Some(windows.next()?.map(|window| window.add_runs_to(batch))))
    }

    pub fn bytes(&self) -> u64 {
        match &*self.storage {
            Storage::Dense(grid) => grid.width() as u64 * grid.height() as u64 / 8,
            Storage::Sparse(rows) => rows.bytes(),
            Storage::Tree(tree) => tree.memory_used(),
            Storage::Source(_) => 0,
        }
    }

    /// The strip's tree in its place on the plane, if the strip shows all of it.
    pub fn whole_tree(&self) -> Option<Quadtree> {
        match &*self.storage {
            Storage::Tree(tree) if tree.live_bounds() == self.in_storage(self.area) => {
                Some(tree.moved_to(self.area))
            }
            _ => None,
        }
    }

    pub fn population(&self) -> Result<u128> {
        if let Some(tree) = self.whole_tree() {
            return Ok(tree.exact_population());
        }
        match &*self.storage {
            Storage::Sparse(rows) => Ok(rows.population(self.in_storage(self.area).rows())),
            Storage::Tree(_) => self.runs().map(|run| Ok(u128::from(run?.length))).sum(),
            _ => self.windows().map(|window| Ok(u128::from(window?.population()))).sum(),
        }
    }

    pub fn live_bounds(&self) -> Result<Rect> {
        match &*self.storage {
            Storage::Sparse(rows) if rows.live_bounds == self.in_storage(self.area) => {
                Ok(self.area)
            }
            Storage::Tree(_) if self.whole_tree().is_some() => Ok(self.area),
            Storage::Sparse(_) | Storage::Tree(_) => union(self.runs().map(|run| Ok(run?.area()))),
            _ => union(self.windows().map(|window| Ok(window?.live_bounds()))),
        }
    }

    fn runs(&self) -> impl Iterator<Item = Result<Run>> {
        batched(self.batch_filler())
    }

    fn windows(&self) -> impl Iterator<Item = Result<Window>> {
        scan::windows(self.area, |window| self.fill(window))
    }

    /// Fills a dead window that lies inside the strip.
    fn fill(&self, window: &mut Window) -> Result<()> {
        let (area, local) = (window.area(), self.in_storage(window.area()));
        window.move_to(local.x, local.y);
        let mut outcome = Ok(());
        match &*self.storage {
            Storage::Dense(grid) => grid.copy_to((0, 0), window),
            Storage::Sparse(rows) => rows.copy_to(window),
            Storage::Tree(tree) => tree.copy_to(window),
            Storage::Source(source) => outcome = source.read(window),
        }
        window.move_to(area.x, area.y);
        outcome
    }

    fn in_storage(&self, area: Rect) -> Rect {
        area.moved_by((self.origin.0.wrapping_neg(), self.origin.1.wrapping_neg()))
    }
}

pub(super) fn union(mut areas: impl Iterator<Item = Result<Rect>>) -> Result<Rect> {
    areas.try_fold(Rect::EMPTY, |all, area| Ok(all.union(area?)))
}
