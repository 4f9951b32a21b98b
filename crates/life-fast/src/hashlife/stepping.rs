//! The engine's state, and stepping it in slices of work.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;
use life_core::{
    Error, MemoryBudget, NodeId, Quadtree, QuadtreeBuilder, Rect, Result, Square, View,
};

use super::collect::Poll;
use super::node::{Id, LOWEST_BRANCH};
use super::root::{Editor, Root};
use super::solver::{Settings, Solver, Stop};
use super::step_size::StepSizer;
use super::store::{Room, Store};
use super::tables::OutOfRoom;
use super::tuning::Tuning;
use super::worker::Work;
use crate::circuit::{CompiledRule, Sides};
use crate::vector::Backend;

/// A step that has needed this many collections may not be getting anywhere, and is shortened.
const MAX_COLLECTIONS_PER_STEP: u32 = 256;

/// A copy of the tree with more nodes than the budget over this needs the memory of the indexes.
const BUDGET_PER_COPIED_NODE: u64 = 2048;

pub(super) struct Setup {
    pub name: String,
    pub backend: Backend,
    pub tuning: Tuning,
}

pub(crate) struct HashLifeSim {
    pub(super) name: String,
    pub(super) backend: Backend,
    tuning: Tuning,
    pub rule: CompiledRule,
    /// The board's rectangle, unless it is the open plane.
    pub(super) torus: Option<Rect>,
    pub(super) generation: u64,
    pub(super) first_generation: u64,
    pub(super) store: Store,
    pub(super) root: Root,
    /// The root's nodes, copied out when they are first needed.
    tree: OnceLock<Quadtree>,
    pub(super) sizer: StepSizer,
    /// What the unfinished step has taken so far.
    step_work: Work,
    step_collections: u32,
    /// It is atomic, since copying the tree takes `&self`.
    total_work: AtomicU64,
}

impl HashLifeSim {
    /// `torus` is the board's rectangle if its edges wrap.
    pub(super) fn new(
        Setup { name, backend, tuning }: Setup,
        board: View,
        torus: Option<Rect>,
        memory: MemoryBudget,
    ) -> Result<Self> {
        let tree = board.to_quadtree(first_square(board, torus), memory.divided_by(2))?;
        let mut sim = Self {
            name,
            backend,
            tuning,
            rule: CompiledRule::new(board.rule(), board.b0(), Sides::InWord, backend),
            torus,
            generation: board.generation(),
            first_generation: board.generation(),
            store: Store::new(memory.minus(tree.memory_used()), tuning.nodes_per_poll)?,
            root: Root { id: 0, square: tree.square() },
            tree: OnceLock::new(),
            sizer: StepSizer::new(),
            step_work: Work::default(),
            step_collections: 0,
            total_work: AtomicU64::new(0),
        };
        sim.edit(|editor, _| editor.import(&tree))?;
        Ok(sim)
    }

    pub fn backend(&self) -> Backend {
        self.backend
    }

    pub fn bytes(&self) -> u64 {
        self.store.bytes()
    }

    pub fn set_memory(&mut self, memory: MemoryBudget) {
        self.store.memory = memory;
    }

    /// Forgets every answer, to leave memory for another engine.
    pub fn shrink(&mut self) -> Result<()> {
        self.store.shrink_to(&mut self.root.id)
    }

    /// An estimate of all the time spent stepping and copying the tree, in nanoseconds on one
    /// thread.
    pub fn work(&self) -> u64 {
        self.total_work.load(Relaxed)
    }

    /// Replaces the root with what `change` makes of it. On failure, no cell has changed.
    pub(super) fn edit(
        &mut self,
        change: impl Fn(&mut Editor, Root) -> Result<Root, OutOfRoom>,
    ) -> Result<()> {
        let (poll, mut has_collected) = (&mut || Ok(()), false);
        loop {
            let outcome = self.store.with_tables(1, poll, |tables, worker, _| {
                change(&mut Editor { tables, worker }, self.root)
            })?;
            if let Ok(root) = outcome {
                (self.root, self.tree) = (root, OnceLock::new());
                return Ok(());
            }
            if self.store.make_room(&mut self.root.id, false, poll)? != Room::Grown
                && std::mem::replace(&mut has_collected, true)
            {
                return Err(self.store.out_of_memory());
            }
        }
    }

    /// The next step toward `remaining` generations, which must not be 0. `max` is a power of two,
    /// or `u64::MAX` for no limit.
    pub fn next_span(&self, remaining: u64, max: u64) -> u64 {
        // Under an alternating rule, a step is either one generation, or an even number of them from
        // an even generation. All the questions of a step then begin at the same parity.
        let generations = match self.rule.alternates() {
            true if self.is_odd_phase() || remaining == 1 => 1,
            true => remaining & !1,
            false => remaining,
        };
        self.sizer.next((generations - 1) % max + 1)
    }

    fn is_odd_phase(&self) -> bool {
        self.rule.b0().is_odd_phase(self.rule.rule(), self.generation)
    }

    /// Works on a step of the [next span](Self::next_span). It returns when the step ends, or after
    /// a slice of about `max_work`, or after making room. An unfinished step leaves the board as it
    /// was.
    pub fn work_on_step(&mut self, span: u64, max_work: u64, poll: Poll) -> Result<()> {
        // About half of the work is the kernel's.
        const CELL_UPDATES_PER_WORK: u64 = 20;
        self.tree.take();
        let work_before = self.work();
        let outcome = self.try_step(span, max_work.clamp(1, self.tuning.work_per_slice), poll)?;
        self.rule.add_work((self.work() - work_before) * CELL_UPDATES_PER_WORK);
        match outcome {
            Ok(root) => match self.check_on_plane(root) {
                Ok(tree) => {
                    (self.root, self.tree) =
                        (root, tree.map_or_else(OnceLock::new, OnceLock::from));
                    self.generation += span;
                    let work = self.end_step();
                    self.sizer.record(span, work);
                }
                Err(error) => self.shorten(span, error)?,
            },
            Err(Stop::Paused) => {}
            Err(Stop::OutOfRoom) => {
                let room = self.store.make_room(&mut self.root.id, true, poll)?;
                self.step_collections += u32::from(room != Room::Grown);
                if room == Room::Cleared || self.step_collections > MAX_COLLECTIONS_PER_STEP {
                    self.shorten(span, self.store.out_of_memory())?;
                }
            }
        }
        Ok(())
    }

    fn try_step(&mut self, span: u64, max_work: u64, poll: Poll) -> Result<Result<Root, Stop>> {
        // Asking for the size of the global pool would start it, so ask only for a large pattern.
        let is_large = self.store.word_count() >= self.tuning.words_for_threads;
        let threads = if is_large { crate::threads::available() } else { 1 };
        // The lists of all the levels and threads must stay a small part of the memory.
        let chunk = (self.store.word_count() / threads / 4096).clamp(1, self.tuning.chunk);
        let (rule, tuning) = (&self.rule, Tuning { chunk, ..self.tuning });
        let parity = usize::from(self.is_odd_phase());
        let settings = Settings { rule, parity, tuning, threads, max_work };

        self.store.with_tables(threads, poll, |tables, worker, spare_workers| {
            let solver = Solver::new(tables, settings, std::mem::take(spare_workers));
            let mut editor = Editor { tables, worker };
            let outcome = match self.torus {
                None => editor.step_open(&solver, self.root, span),
                Some(torus) => editor.step_torus(&solver, self.root, torus, span),
            };
            *spare_workers = solver.into_spare_workers();
            for worker in spare_workers.iter_mut().chain([worker]) {
                *self.total_work.get_mut() += worker.work.all;
                self.step_work += std::mem::take(&mut worker.work);
            }
            outcome
        })
    }

    fn end_step(&mut self) -> Work {
        self.step_collections = 0;
        std::mem::take(&mut self.step_work)
    }

    /// Abandons a step. It fails with `error` if there can be no shorter one.
    fn shorten(&mut self, span: u64, error: Error) -> Result<()> {
        self.end_step();
        if self.sizer.shorten(span) { Ok(()) } else { Err(error) }
    }

    /// Checks the cells of a root that reaches beyond the plane, and returns its tree if so.
    fn check_on_plane(&self, root: Root) -> Result<Option<Quadtree>> {
        let Square { x, y, .. } = root.square;
        if is_on_plane((x, y))
            && is_on_plane((x + root.square.side() - 1, y + root.square.side() - 1))
        {
            Ok(None)
        } else if root.square.level > Quadtree::MAX_LEVEL {
            Err(Error::BeyondPlane)
        } else {
            self.export(root).map(Some)
        }
    }

    /// The present generation as a tree.
    pub fn tree(&self) -> &Quadtree {
        self.tree.get_or_init(|| self.export(self.root).expect("no memory for a copy of the tree"))
    }

    fn export(&self, Root { id, square }: Root) -> Result<Quadtree> {
        const WORK_PER_NODE: u64 = 100;
        let (mut nodes, mut known) =
            (QuadtreeBuilder::new(MemoryBudget::UNLIMITED), HashMap::default());
        let root = self.export_node(id, square.level, &mut nodes, &mut known)?;
        self.total_work.fetch_add(known.len() as u64 * WORK_PER_NODE, Relaxed);
        nodes.finish(square, root)
    }

    fn export_node(
        &self,
        id: Id,
        level: u32,
        nodes: &mut QuadtreeBuilder,
        known: &mut HashMap<Id, NodeId>,
    ) -> Result<NodeId> {
        if id == 0 {
            return Ok(0);
        } else if let Some(&node) = known.get(&id) {
            return Ok(node);
        }
        let node = if level == Quadtree::LEAF_LEVEL {
            nodes.leaf(self.store.leaf(id))?
        } else {
            let mut quarters = self.store.quarters(id);
            for quarter in &mut quarters {
                *quarter = self.export_node(*quarter, level - 1, nodes, known)?;
            }
            nodes.branch(level, quarters)?
        };
        known.insert(id, node);
        if known.len() as u64 == self.store.memory.limit() / BUDGET_PER_COPIED_NODE {
            self.store.free_indexes();
        }
        Ok(node)
    }
}

/// Where the root lies. On the open plane its centre never moves.
fn first_square(board: View, torus: Option<Rect>) -> Square {
    if let Some(torus) = torus {
        return Square::at_corner_of(torus);
    }
    let own_square = board.quadtree().map(|tree| tree.square());
    own_square.filter(|square| is_on_plane(square.center())).unwrap_or_else(|| {
        Square::centered_on(Square::MACROCELL_CENTER, LOWEST_BRANCH).grown_to_cover(board.bounds())
    })
}

fn is_on_plane((x, y): (i128, i128)) -> bool {
    matches!((x.try_into(), y.try_into()), (Ok(x), Ok(y)) if Rect::PLANE.contains(x, y))
}
