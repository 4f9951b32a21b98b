//! The best program so far for each rule that this process has used.
//!
//! A rule's search goes on whenever the time spent stepping that rule has become many times that of
//! the search. So a short run does not wait, and a long one soon has a small circuit.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use life_core::Rule;

use super::gate::Arity;
use super::jit;
use super::program::Program;
use super::search::Search;
use super::stepper::Sides;
use super::table::Table;
use crate::vector::Backend;

/// A program that tries rule after rule must not keep them all.
const MAX_RULES: usize = 256;

/// How many times as long as the search the stepping has to take.
const STEPPING_PER_SEARCH: u64 = 16;

/// The cell updates that a Life-like rule does on the built-in circuit before it gets a program.
/// They take a few milliseconds.
pub(crate) const BUILT_IN_UPDATES: u64 = 1 << 26;

/// A rule on one back end. Every simulation of that rule shares it.
#[derive(Clone)]
pub(super) struct CachedRule(Arc<Mutex<Entry>>);

struct Entry {
    rule: Rule,
    backend: Backend,
    /// Until generating code has failed, the arity of its gates.
    jit_arity: Option<Arity>,
    cell_updates: u64,
    search: Option<Search>,
    /// The last one that was made for each kind of [`Sides`].
    programs: [Option<Arc<Program>>; 2],
}

impl CachedRule {
    pub fn find(rule: Rule, backend: Backend) -> Self {
        // The key includes the process id. After a `fork`, an entry that another thread had locked
        // would stay locked for ever in the child.
        type Key = (Rule, Backend, u32);
        static RULES: LazyLock<Mutex<HashMap<Key, CachedRule>>> = LazyLock::new(Mutex::default);
        let process = if cfg!(unix) { std::process::id() } else { 0 };
        let mut rules = lock(&RULES);
        if rules.len() >= MAX_RULES {
            rules.clear();
        }
        let cached = rules.entry((rule, backend, process)).or_insert_with(|| {
            let jit_arity = jit::arity(backend);
            let entry = Entry {
                rule,
                backend,
                jit_arity,
                cell_updates: 0,
                search: None,
                programs: [None, None],
            };
            Self(Arc::new(Mutex::new(entry)))
        });
        cached.clone()
    }

    pub fn add_work(&self, cell_updates: u64) {
        let mut entry = lock(&self.0);
        entry.cell_updates = entry.cell_updates.saturating_add(cell_updates);
    }

    /// The program, after as much searching as the work so far pays for.
    pub fn program(&self, sides: Sides) -> Arc<Program> {
        lock(&self.0).program(sides)
    }

    /// Like [`program`](Self::program), but `None` while a built-in circuit is the better choice.
    pub fn program_unless_built_in(&self, sides: Sides) -> Option<Arc<Program>> {
        let mut entry = lock(&self.0);
        if !entry.rule.is_life_like() {
            return Some(entry.program(sides));
        }
        // The interpreter is no faster than the built-in circuit.
        let is_due = entry.jit_arity.is_some() && entry.cell_updates >= BUILT_IN_UPDATES;
        is_due.then(|| entry.program(sides)).filter(|program| program.is_generated())
    }
}

impl Entry {
    fn program(&mut self, sides: Sides) -> Arc<Program> {
        let (rule, arity) = (self.rule, self.jit_arity.unwrap_or(Arity::Two));
        let mut search =
            self.search.take().unwrap_or_else(|| Search::new(Table::of_rule(rule), arity));
        while (search.time_with_next_round())
            .is_some_and(|time| time * STEPPING_PER_SEARCH <= self.stepping_time(search.cost()))
        {
            search.do_round();
        }
        let kept = self.programs[sides as usize].take().filter(|kept| kept.cost == search.cost());
        let Some(program) = kept.or_else(|| self.compile(&search, sides).map(Arc::new)) else {
            // The interpreter needs a search for gates of two inputs.
            (self.jit_arity, self.programs) = (None, [None, None]);
            return self.program(sides);
        };
        self.search = Some(search);
        self.programs[sides as usize].insert(program).clone()
    }

    /// `None` if generating code has failed, as it does where the system forbids that.
    fn compile(&self, search: &Search, sides: Sides) -> Option<Program> {
        let rule = Table::of_rule(self.rule);
        let Some(arity) = self.jit_arity else {
            let program = Program::interpreted(search.best(), sides);
            assert!(program.is_right(&rule, self.backend), "a wrong circuit for {}", self.rule);
            return Some(program);
        };
        let program = Program::generated(search.best(), arity, sides, self.backend)?;
        let is_right = program.is_right(&rule, self.backend);
        debug_assert!(is_right, "wrong machine code for {}", self.rule);
        is_right.then_some(program)
    }

    /// About how many nanoseconds the work so far takes, at this many instructions for two vectors.
    fn stepping_time(&self, cost: usize) -> u64 {
        let per_nanosecond = if self.jit_arity.is_some() { 10 } else { 3 };
        let pairs = self.cell_updates / (2 * 64 * self.backend.lanes() as u64);
        (pairs / per_nanosecond).saturating_mul(cost as u64)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
