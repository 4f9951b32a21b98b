//! The node that holds the whole board: framing it for a step, and editing it.

use life_core::{Quadtree, Rect, Square, Window};

use super::memo::Ask;
use super::node::{Id, LOWEST_BRANCH, Quarters};
use super::recursion::middle_of;
use super::solver::{Solver, Stop};
use super::tables::{OutOfRoom, Tables};
use super::torus::{self, Beyond};
use super::worker::Worker;

#[derive(Clone, Copy)]
pub(super) struct Root {
    pub id: Id,
    pub square: Square,
}

/// Makes nodes one at a time.
pub(super) struct Editor<'a> {
    pub tables: &'a Tables<'a>,
    pub worker: &'a mut Worker,
}

impl Editor<'_> {
    fn branch(&mut self, quarters: Quarters) -> Result<Id, OutOfRoom> {
        self.worker.branch(self.tables, quarters)
    }

    pub fn import(&mut self, tree: &Quadtree) -> Result<Root, OutOfRoom> {
        let id = tree.fold(
            self,
            |editor, cells| editor.worker.leaf(editor.tables, cells),
            |editor, _, quarters| editor.branch(quarters),
        )?;
        Ok(Root { id, square: tree.square() })
    }

    /// The root after `span` generations on the open plane.
    pub fn step_open(&mut self, solver: &Solver, root: Root, span: u64) -> Result<Root, Stop> {
        // The answer is the middle half, and the cells may spread by `span` on every side.
        let mut root = self.padded(root).and_then(|root| self.padded(root))?;
        while root.square.side() < 8 * i128::from(span) {
            root = self.padded(root)?;
        }
        let id = self.ask(solver, root.id, solver.ask(root.square.level, span))?;
        let square = Square::centered_on(root.square.center(), root.square.level - 1);
        Ok(self.trimmed(Root { id, square })?)
    }

    /// The root after `span` generations on a torus, which is the plane covered with copies of it.
    pub fn step_torus(
        &mut self,
        solver: &Solver,
        root: Root,
        torus: Rect,
        span: u64,
    ) -> Result<Root, Stop> {
        let (own_level, mut level) = (root.square.level, root.square.level);
        let mut id = torus::reshape(self.tables, self.worker, root.id, torus, Beyond::Copies)?;
        // From two levels up, the middle begins with a whole copy.
        while level < own_level + 2 || 1 << (level - 2) < span {
            (id, level) = (self.branch([id; 4])?, level + 1);
        }
        id = self.ask(solver, id, solver.ask(level, span))?;
        (own_level + 1..level).for_each(|_| id = self.tables.quarters(id)[0]);
        Ok(Root { id: torus::reshape(self.tables, self.worker, id, torus, Beyond::Dead)?, ..root })
    }

    fn ask(&mut self, solver: &Solver, question: Id, ask: Ask) -> Result<Id, Stop> {
        self.worker.with_lists(|worker, [answers]| {
            solver.answer(worker, ask, &[question], answers)?;
            // The caller may yet run out of room.
            worker.pinned.push(question);
            Ok(answers[0])
        })
    }

    /// The root in the middle of a square twice as wide.
    fn padded(&mut self, Root { id, square }: Root) -> Result<Root, OutOfRoom> {
        let mut quarters = self.tables.quarters(id);
        for (index, quarter) in quarters.iter_mut().enumerate() {
            let mut padded = [0; 4];
            padded[3 - index] = *quarter;
            *quarter = self.branch(padded)?;
        }
        let square = Square::centered_on(square.center(), square.level + 1);
        Ok(Root { id: self.branch(quarters)?, square })
    }

    /// The smallest root with the same centre and the same live cells.
    fn trimmed(&mut self, mut root: Root) -> Result<Root, OutOfRoom> {
        let count = |ids: &[Id]| ids.iter().filter(|&&id| id != 0).count();
        while root.square.level > LOWEST_BRANCH {
            let quarters = self.tables.quarters(root.id);
            let middle = middle_of(self.tables, quarters);
            if count(quarters.map(|id| self.tables.quarters(id)).as_flattened()) > count(&middle) {
                break;
            }
            let square = Square::centered_on(root.square.center(), root.square.level - 1);
            root = Root { id: self.branch(middle)?, square };
        }
        Ok(root)
    }

    /// The root with the cells of `window`, and grown to cover them if need be.
    pub fn write(&mut self, mut root: Root, window: &Window) -> Result<Root, OutOfRoom> {
        while !root.square.covers(window.area()) {
            root = self.padded(root)?;
        }
        Ok(Root { id: self.write_node(root.id, root.square, window)?, ..root })
    }

    fn write_node(&mut self, id: Id, square: Square, window: &Window) -> Result<Id, OutOfRoom> {
        if !square.overlaps(window.area()) {
            return Ok(id);
        } else if square.level == Quadtree::LEAF_LEVEL {
            let mut rows = self.tables.leaf_rows(id).map(u64::from);
            window.read_block(square.x as i64, square.y as i64, &mut rows);
            return self.worker.leaf(self.tables, &rows.map(|row| row as u32));
        }
        let mut quarters = self.tables.quarters(id);
        for (quarter, square) in quarters.iter_mut().zip(square.quarters()) {
            *quarter = self.write_node(*quarter, square, window)?;
        }
        self.branch(quarters)
    }
}
