use crate::{B0, Board, Edges, Quadtree, Rect, Result, Rule, Run, Simulation, Window, buffer};

/// A borrowed [`Board`] or [`Simulation`], so that code which only reads cells can take either
/// without a copy.
///
/// Reading can fail only where a board comes from a [`RowSource`](crate::RowSource).
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    viewed: Viewed<'a>,
    b0: Option<B0>,
}

#[derive(Clone, Copy, Debug)]
enum Viewed<'a> {
    Board(&'a Board),
    Simulation(&'a dyn Simulation),
}

impl<'a> View<'a> {
    /// The rule.
    pub fn rule(self) -> Rule {
        match self.viewed {
            Viewed::Board(board) => board.rule(),
            Viewed::Simulation(sim) => sim.rule(),
        }
    }

    /// The edges.
    pub fn edges(self) -> Edges {
        match self.viewed {
            Viewed::Board(board) => board.edges(),
            Viewed::Simulation(sim) => sim.edges(),
        }
    }

    /// What the cells mean if the rule has B0.
    pub fn b0(self) -> B0 {
        self.b0.unwrap_or_else(|| match self.viewed {
            Viewed::Board(board) => board.b0(),
            Viewed::Simulation(sim) => sim.b0(),
        })
    }

    /// The same cells, with another meaning of B0.
    #[must_use]
    pub fn with_b0(self, b0: B0) -> Self {
        Self { b0: Some(b0), ..self }
    }

    /// The generation.
    pub fn generation(self) -> u64 {
        match self.viewed {
            Viewed::Board(board) => board.generation(),
            Viewed::Simulation(sim) => sim.generation(),
        }
    }

    /// [`Board::bounds`] or [`Simulation::bounds`].
    pub fn bounds(self) -> Rect {
        match self.viewed {
            Viewed::Board(board) => board.bounds(),
            Viewed::Simulation(sim) => sim.bounds(),
        }
    }

    /// The smallest rectangle that holds the live cells, or [`Rect::EMPTY`].
    pub fn live_bounds(self) -> Result<Rect> {
        match self.viewed {
            Viewed::Board(board) => board.live_bounds(),
            Viewed::Simulation(sim) => Ok(sim.live_bounds()),
        }
    }

    /// The bounds of a finite board, or the [live bounds](Self::live_bounds) along an axis that has
    /// no end.
    pub fn trimmed_bounds(self) -> Result<Rect> {
        match self.edges() {
            edges if edges.is_finite() => Ok(self.bounds()),
            edges => Ok(edges.limit(self.bounds(), self.live_bounds()?)),
        }
    }

    /// The number of live cells, saturating at `u64::MAX`.
    pub fn population(self) -> Result<u64> {
        match self.viewed {
            Viewed::Board(board) => board.population(),
            Viewed::Simulation(sim) => Ok(sim.population()),
        }
    }

    /// The number of live cells.
    pub fn exact_population(self) -> Result<u128> {
        match self.viewed {
            Viewed::Board(board) => board.exact_population(),
            Viewed::Simulation(sim) => Ok(sim.exact_population()),
        }
    }

    /// The cells as a tree, if they are held as one. Such a board may have far too many cells to
    /// read them all.
    pub fn quadtree(self) -> Option<Quadtree> {
        match self.viewed {
            Viewed::Board(board) => board.quadtree(),
            Viewed::Simulation(sim) => sim.quadtree(),
        }
    }

    /// Overwrites `window` with the cells that it covers. Those outside the board are dead.
    pub fn read_window(self, window: &mut Window) -> Result<()> {
        match self.viewed {
            Viewed::Board(board) => board.read_window(window)?,
            Viewed::Simulation(sim) => sim.read_window(window),
        }
        Ok(())
    }

    /// A new window with the cells of `area`. Those outside the board are dead.
    ///
    /// # Errors
    /// Those of [`Window::new`] and [`read_window`](Self::read_window).
    pub fn window(self, area: Rect) -> Result<Window> {
        let mut window = Window::new(area)?;
        match self.viewed {
            Viewed::Board(board) => board.copy_to(&mut window)?,
            Viewed::Simulation(sim) => sim.read_window(&mut window),
        }
        Ok(window)
    }

    /// Overwrites `cells` with an item for each cell of `area`, row after row. This is
    /// [`Simulation::read_bytes`] for items of any type.
    ///
    /// `unpack_row` converts the words of a row, or of a part of a long row, to its items.
    ///
    /// ```
    /// use life_core::{Board, View};
    ///
    /// let (board, mut floats) = (Board::from_bytes(2, 2, &[1, 0, 0, 1])?, [0.0; 4]);
    /// View::from(&board).unpack_with(board.bounds(), &mut floats, |words, row| {
    ///     for (x, value) in row.iter_mut().enumerate() {
    ///         *value = (words[x / 64] >> (x % 64) & 1) as f32;
    ///     }
    /// })?;
    /// assert_eq!(floats, [1.0, 0.0, 0.0, 1.0]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of `read_bytes` and [`read_window`](Self::read_window).
    pub fn unpack_with<T>(
        self,
        area: Rect,
        cells: &mut [T],
        unpack_row: impl FnMut(&[u64], &mut [T]),
    ) -> Result<()> {
        buffer::fill(area, cells, |window| self.read_window(window), unpack_row)
    }

    /// Overwrites these areas of `target` with this view's cells. Each area is held in memory
    /// whole, so split a large one first, for example with [`Rect::strips`].
    ///
    /// # Errors
    /// Those of [`window`](Self::window) and [`Simulation::write_window`]. Earlier areas stay
    /// copied.
    pub fn copy_to(
        self,
        target: &mut dyn Simulation,
        areas: impl IntoIterator<Item = Rect>,
    ) -> Result<()> {
        areas.into_iter().try_for_each(|area| target.write_window(&self.window(area)?))
    }

    /// The runs of live cells, in reading order.
    pub fn runs(self) -> Box<dyn Iterator<Item = Result<Run>> + 'a> {
        match self.viewed {
            Viewed::Board(board) => Box::new(board.runs()),
            Viewed::Simulation(sim) => Box::new(sim.runs().map(Ok)),
        }
    }
}

impl<'a> From<&'a Board> for View<'a> {
    fn from(board: &'a Board) -> Self {
        Self { viewed: Viewed::Board(board), b0: None }
    }
}

impl<'a> From<&'a (dyn Simulation + '_)> for View<'a> {
    fn from(sim: &'a (dyn Simulation + '_)) -> Self {
        Self { viewed: Viewed::Simulation(sim), b0: None }
    }
}

impl<'a> From<&'a Box<dyn Simulation>> for View<'a> {
    fn from(sim: &'a Box<dyn Simulation>) -> Self {
        Self::from(sim.as_ref())
    }
}
