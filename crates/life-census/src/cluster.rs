//! A *cluster* is a group of cells that are near each other, and far from all others.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use life_core::{Result, Rule};
use life_fast::ScratchPlane;

use crate::apgcode::apgcode;
use crate::cell::Cell;
use crate::orientation::Orientation;
use crate::phases::Phases;
use crate::separate::strict_objects;

/// A cluster that is periodic. Its first cell is at (0, 0).
pub(crate) struct Cluster {
    pub phases: Phases,
    parts: OnceCell<Option<Vec<Arc<Shape>>>>,
}

/// A periodic pattern with its apgcode.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub phases: Phases,
    pub apgcode: String,
}

/// Finds out what clusters do, and remembers it, since the same few come up again and again.
///
/// No answer depends on what is remembered.
pub(crate) struct Classifier {
    rule: Rule,
    pub orientations: Arc<[Orientation]>,
    plane: ScratchPlane,
    known: HashMap<Vec<Cell>, Rc<Cluster>>,
    /// The live cells in all the phases of those clusters.
    known_cells: usize,
}

impl Classifier {
    pub fn new(rule: Rule) -> Result<Self> {
        Ok(Self {
            rule,
            orientations: Orientation::all_of(rule).into(),
            plane: ScratchPlane::new(rule)?,
            known: HashMap::default(),
            known_cells: 0,
        })
    }

    /// The cluster of these cells, the first of which is at (0, 0). `None` unless they recur within
    /// `longest_period` generations.
    pub fn classify(&mut self, cells: &[Cell], longest_period: u64) -> Option<Rc<Cluster>> {
        /// With this limit, the memory of a search soon stops growing.
        const MOST_KNOWN_CELLS: usize = 1 << 13;
        if let Some(cluster) = self.known.get(cells) {
            return (cluster.phases.period() <= longest_period).then(|| Rc::clone(cluster));
        }
        let phases = Phases::find(&mut self.plane, cells, longest_period)?;
        if self.known_cells > MOST_KNOWN_CELLS {
            self.known.clear();
            self.known_cells = 0;
        }
        self.known_cells += phases.cell_count();
        let cluster = Rc::new(Cluster { phases, parts: OnceCell::new() });
        self.known.insert(cells.to_vec(), Rc::clone(&cluster));
        Some(cluster)
    }

    /// The strict objects of a cluster, or `None` if it will not separate.
    pub fn parts<'a>(&self, cluster: &'a Cluster) -> Option<&'a [Arc<Shape>]> {
        let separate = || {
            let objects = strict_objects(&cluster.phases, self.rule)?;
            Some(objects.into_iter().map(|phases| self.shape(phases)).collect())
        };
        cluster.parts.get_or_init(separate).as_deref()
    }

    pub fn shape(&self, phases: Phases) -> Arc<Shape> {
        Arc::new(Shape { apgcode: apgcode(&phases, &self.orientations), phases })
    }
}
