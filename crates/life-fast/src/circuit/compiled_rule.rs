//! Choosing how to run a rule.

use std::sync::Arc;

use life_core::{B0, Rule};

use super::built_in::{Circuit, CircuitTask};
use super::cache::CachedRule;
use super::program::Program;
use super::program_stepper::ProgramStepper;
use super::stepper::{Sides, Stepper};
use super::walk::Inlined;
use crate::vector::{Backend, Task, Vector};

/// Work that can be done with any kind of vector and any rule.
pub(crate) trait RuleTask {
    fn run<V: Vector>(self, cpu: V::Cpu, stepper: &impl Stepper<V>);
}

/// A board's rule, as the gates that step its stored cells on one back end.
pub(crate) struct CompiledRule {
    rule: Rule,
    b0: B0,
    sides: Sides,
    backend: Backend,
    /// What steps the stored cells from an even generation. Under Golly's B0 it has no B0.
    stored_rule: Rule,
    /// The stored rule, then that of the odd generations if it differs. Empty for B3/S23.
    cached: Vec<CachedRule>,
    /// For even and odd generations. `None` if a built-in circuit runs the stored rule.
    programs: Option<[Arc<Program>; 2]>,
    /// The cell updates that the cache has not been told of.
    unreported: u64,
}

impl CompiledRule {
    pub fn new(rule: Rule, b0: B0, sides: Sides, backend: Backend) -> Self {
        let stored = |generation| {
            let [before, after] = [generation, generation + 1].map(|at| b0.background(rule, at));
            if !before && !after {
                return rule;
            }
            let mask = if before { u16::MAX } else { 0 };
            Rule::from_3x3_fn(|cells| rule.next_from_3x3(cells ^ mask) != after)
        };
        let stored_rule = stored(0);
        let cached = match b0.alternates(rule) {
            true => [stored_rule, stored(1)].map(|rule| CachedRule::find(rule, backend)).into(),
            false if stored_rule == Rule::LIFE => Vec::new(),
            false => vec![CachedRule::find(stored_rule, backend)],
        };
        let mut compiled =
            Self { rule, b0, sides, backend, stored_rule, cached, programs: None, unreported: 0 };
        compiled.update_programs();
        compiled
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn b0(&self) -> B0 {
        self.b0
    }

    /// See [`B0::alternates`].
    pub fn alternates(&self) -> bool {
        self.cached.len() == 2
    }

    /// About how many times as long a generation takes as one of B3/S23 on the same back end.
    pub fn cost_over_life(&self) -> f64 {
        const OF_BUILT_IN: f64 = 2.5;
        const OF_CALLING: f64 = 0.3;
        const OF_INTERPRETING: f64 = 2.5;
        let Some([program, _]) = &self.programs else {
            return if self.stored_rule == Rule::LIFE { 1.0 } else { OF_BUILT_IN };
        };
        // Life's instructions for a pair of cells.
        let of_life = if self.backend.lanes() == 8 { 15.0 } else { 32.0 };
        let gates = program.cost as f64 / of_life;
        OF_CALLING + if program.is_generated() { gates } else { gates * OF_INTERPRETING }
    }

    /// The same, compared with B3/S23 on AVX-512.
    pub fn relative_cost(&self) -> f64 {
        // Narrower vectors also lack gates of three inputs, but a CPU runs more of them at once.
        let lanes = self.backend.lanes();
        self.cost_over_life() * if lanes == 8 { 1.0 } else { 9.0 / lanes as f64 }
    }

    /// Counts work on the board. As it adds up, the circuit gets smaller.
    #[inline]
    pub fn add_work(&mut self, cell_updates: u64) {
        const WORTH_REPORTING: u64 = 1 << 22;
        self.unreported = self.unreported.saturating_add(cell_updates);
        if self.unreported >= WORTH_REPORTING {
            self.report_work();
            self.update_programs();
        }
    }

    fn report_work(&mut self) {
        let updates = std::mem::take(&mut self.unreported);
        self.cached.iter().for_each(|cached| cached.add_work(updates / self.cached.len() as u64));
    }

    fn update_programs(&mut self) {
        self.programs = match &self.cached[..] {
            [only] => {
                only.program_unless_built_in(self.sides).map(|program| [program.clone(), program])
            }
            [even, odd] => Some([even.program(self.sides), odd.program(self.sides)]),
            _ => None,
        };
    }

    pub fn run(&self, task: impl RuleTask) {
        match &self.programs {
            None => WithBuiltIn(task).run_under(self.stored_rule, self.backend),
            Some([even, odd]) => self.backend.run(WithPrograms(task, [even, odd])),
        }
    }
}

/// Many short simulations add up to a run that is worth a search.
impl Drop for CompiledRule {
    fn drop(&mut self) {
        self.report_work();
    }
}

struct WithBuiltIn<T>(T);

impl<T: RuleTask> CircuitTask for WithBuiltIn<T> {
    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu, circuit: &impl Circuit<V>) {
        self.0.run::<V>(cpu, &Inlined(circuit));
    }
}

struct WithPrograms<'a, T>(T, [&'a Program; 2]);

impl<T: RuleTask> Task for WithPrograms<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) {
        self.0.run::<V>(cpu, &ProgramStepper::new(cpu, self.1));
    }
}
