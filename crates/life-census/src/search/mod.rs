//! Counting what many soups leave.

mod census;
mod soup;

use std::ops::{ControlFlow, Range};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

pub use census::Census;
use census::Tally;
use life_core::{MemoryBudget, Result, Rule};
pub use soup::Symmetry;

use crate::orientation::tells_left_from_right;
use crate::settle::{Limits, Outcome, Settler};

/// A soup that has not settled within these limits is unresolved. The longest-lived soups
/// that are known under B3/S23 take well under half of the generations.
const LIMITS: Limits = Limits { generation: 1 << 17, work: 1 << 23, period: 1 << 12 };
/// The memory for one soup, which is enough for some 2,500×2,500 cells.
const MEMORY: MemoryBudget = MemoryBudget::bytes(8 << 20);

/// A search of apgsearch's soups. Soup number `i` has as its seed the prefix, followed by `i`.
///
/// It runs on the threads of the current `rayon` pool, and its result does not depend on them.
#[derive(Clone, Debug)]
pub struct SoupSearch {
    prefix: String,
    rule: Rule,
    symmetry: Symmetry,
}

impl SoupSearch {
    /// A search of soups with no symmetry, under B3/S23.
    pub fn new(prefix: impl Into<String>) -> Self {
        Self { prefix: prefix.into(), rule: Rule::LIFE, symmetry: Symmetry::C1 }
    }

    /// The search under another rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The search with another kind of soup.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Runs the soups with these numbers.
    ///
    /// # Errors
    /// If the rule has B0.
    pub fn run(&self, soups: Range<u64>) -> Result<Census> {
        self.run_with(soups, &mut |_| ControlFlow::Continue(()))
    }

    /// Like [`run`](Self::run), but often tells `report` how many soups have been begun, on the
    /// calling thread. If that returns `Break`, the census is of just the soups begun by then.
    ///
    /// # Errors
    /// Those of `run`.
    pub fn run_with(
        &self,
        soups: Range<u64>,
        report: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Census> {
        let next = AtomicU64::new(soups.start);
        let take = || next.fetch_update(Relaxed, Relaxed, |i| (i < soups.end).then(|| i + 1)).ok();
        let threads =
            (rayon::current_num_threads() as u64).min(soups.end.saturating_sub(soups.start));
        // The calling thread is one of them, and keeps its own share.
        let mut shares: Vec<_> = (1..threads).map(|_| Ok(Tally::default())).collect();
        let own = rayon::in_place_scope(|scope| {
            for share in &mut shares {
                scope.spawn(|_| *share = self.count(std::iter::from_fn(&take)));
            }
            self.count(std::iter::from_fn(&take).inspect(|soup| {
                if report(soup - soups.start + 1).is_break() {
                    next.store(soups.end, Relaxed);
                }
            }))
        });
        let shares = shares.into_iter().chain([own]).collect::<Result<_>>()?;
        Ok(Tally::into_census(shares, |soup| self.seed(soup)))
    }

    fn seed(&self, soup: u64) -> String {
        format!("{}{soup}", self.prefix)
    }

    fn count(&self, soups: impl Iterator<Item = u64>) -> Result<Tally> {
        let (mut settler, mut tally) = (Settler::new(self.rule, MEMORY)?, Tally::default());
        let is_mirrored = tells_left_from_right(self.rule);
        for soup in soups {
            tally.soups += 1;
            settler.start(&self.symmetry.cells(&self.seed(soup), is_mirrored))?;
            let outcome = settler.run(LIMITS);
            let parts: Option<Vec<_>> = match &outcome {
                Outcome::Ash(ash) => {
                    ash.iter().map(|track| settler.classifier.parts(&track.cluster)).collect()
                }
                Outcome::OutOfWork | Outcome::Unsettled => None,
            };
            match parts {
                Some(parts) => {
                    parts.into_iter().flatten().for_each(|part| tally.add(&part.apgcode, soup));
                }
                None => tally.unresolved.push(soup),
            }
        }
        Ok(tally)
    }
}
