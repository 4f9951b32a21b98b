use std::ops::ControlFlow;

use life_core::{
    B0, Board, Edges, Error, MemoryBudget, Progress, Quadtree, Rect, Result, Rule, Run, Simulation,
    Window,
};

use super::active::Active;
use super::period::PeriodSearch;
use super::trial::Allowance;
use super::tuning::Tuning;
use super::usage::Usage;
use crate::bulk;
use crate::hashlife::{HashLife, poll};
use crate::vector::Backend;

pub(super) struct AutoSim {
    pub tuning: Tuning,
    pub memory: MemoryBudget,
    pub active: Active,
    pub period: PeriodSearch,
    /// The generations jumped over, which the active engine's own count leaves out.
    jumped: u64,
    /// The generations that earlier engines skipped by themselves.
    skipped_before: u64,
    /// The generations until the next engine check.
    until_check: u64,
    usage: Usage,
    /// The generations stepped since the cells were loaded into the active engine.
    pub since_loading: u64,
    /// `None` if HashLife does not take the board.
    pub allowance: Option<Allowance>,
}

impl AutoSim {
    pub fn load(
        tuning: Tuning,
        backend: Backend,
        board: Board,
        memory: MemoryBudget,
    ) -> Result<Self> {
        let period = PeriodSearch::unknown(board.generation(), tuning.hash_interval);
        let allowance = HashLife::takes((&board).into()).then(Allowance::default);
        let active = Active::load(&tuning, backend, board, memory)?;
        let until_check = active.check_interval(&tuning);
        Ok(Self {
            tuning,
            memory,
            active,
            period,
            jumped: 0,
            skipped_before: 0,
            until_check,
            usage: Usage::default(),
            since_loading: 0,
            allowance,
        })
    }

    /// Advances, with a `report` after each step. Unless `is_watched`, a step may take long.
    fn run(
        &mut self,
        generations: u64,
        is_watched: bool,
        report: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        let end = self.generation().checked_add(generations).ok_or(Error::GenerationOverflow)?;
        if self.period.jumpable(generations) == generations {
            self.count_call_without_steps();
        }
        loop {
            self.jumped += self.period.jumpable(end - self.generation());
            let (generation, remaining) = (self.generation(), end - self.generation());
            if remaining > 0 && matches!(self.active, Active::HashLife(..)) {
                self.step_hashlife(remaining, &mut || poll(report, generation, end))?;
            } else if remaining > 0 && !self.begin_trial_if_due(remaining) {
                let most =
                    if is_watched { self.generations_per_report(remaining) } else { remaining };
                self.step_tiles(most.clamp(1, remaining))?;
            }
            poll(report, self.generation(), end)?;
            if self.generation() == end {
                return Ok(());
            }
        }
    }

    /// Steps some or all of the `wanted` generations, up to the next engine check or hash.
    fn step_tiles(&mut self, wanted: u64) -> Result<()> {
        let start = self.active.sim().generation();
        let batch = match &self.active {
            Active::Sparse(sparse) if sparse.awake_count() == 0 => {
                self.period = PeriodSearch::Known(2);
                wanted
            }
            _ => wanted.min(self.until_check).min(self.period.next_due() - start),
        };
        let end = start + batch;
        self.on_either_engine(|sim| sim.advance(end - sim.generation()))?;

        if end == self.period.next_due() {
            self.period.observe(&self.active, self.memory);
        } else if end > self.period.next_due() {
            // The period search was restarted during the batch, and its first hash is overdue.
            self.forget_period();
        }
        if let (Some(allowance), PeriodSearch::Hashing { .. }) = (&mut self.allowance, &self.period)
        {
            allowance.add_time_on_tiles(
                batch as f64 * self.active.generation_time(),
                self.active.is_dense(),
            );
        }
        self.usage.add_step(batch);
        self.since_loading += batch;
        self.count_down(batch);
        Ok(())
    }

    /// Brings the next engine check closer while the caller copies cells but steps nothing, since
    /// dense copies faster. Such calls never cause a switch to sparse, because a board that is
    /// being edited may be empty only for a moment.
    fn count_call_without_steps(&mut self) {
        if matches!(self.active, Active::Sparse(_)) && self.usage.has_copies() {
            self.count_down(1);
        }
    }

    fn count_down(&mut self, generations: u64) {
        self.until_check = self.until_check.saturating_sub(generations);
        if self.until_check == 0 {
            self.check_engine();
        }
    }

    /// The active engine, to read `area` from.
    fn for_reading(&self, area: Rect) -> &dyn Simulation {
        self.usage.add_copy(self.active.cells_to_copy(area));
        self.active.sim()
    }

    fn check_engine(&mut self) {
        let usage = std::mem::take(&mut self.usage);
        // Do not switch while a period is being proved, since its snapshot is using the spare
        // memory.
        if !matches!(self.period, PeriodSearch::Proving { .. })
            && self.active.should_switch(&self.tuning, &usage, self.memory).unwrap_or(false)
        {
            let has_switched = self.switch_engine();
            let tuning = &mut self.tuning;
            let slowed = match self.active {
                Active::Dense(_) => Some(&mut tuning.dense_check_interval),
                _ => (!has_switched).then_some(&mut tuning.sparse_check_interval),
            };
            if let Some(interval) = slowed {
                *interval = interval.saturating_mul(tuning.backoff);
            }
        }
        self.until_check = self.active.check_interval(&self.tuning);
    }

    /// Switches to another tile engine if there is room, and returns whether there was.
    pub fn switch_engine(&mut self) -> bool {
        let other = self.active.switched(&self.tuning, self.memory);
        other.map(|other| self.replace_engine(other)).is_ok()
    }

    pub fn replace_engine(&mut self, new: Active) {
        self.skipped_before += self.active.sim().generations_skipped();
        (self.until_check, self.since_loading) = (new.check_interval(&self.tuning), 0);
        if let Active::HashLife(_, trial) = std::mem::replace(&mut self.active, new) {
            self.add_loss(trial.loss());
            self.forget_period();
        }
    }

    /// Does `work`. If it fails for lack of room, tries again on another engine.
    fn on_either_engine(&mut self, work: impl Fn(&mut dyn Simulation) -> Result<()>) -> Result<()> {
        match work(self.active.sim_mut()) {
            Err(Error::OutOfMemory { .. } | Error::Unsupported(_) | Error::BeyondPlane) => {}
            outcome => return outcome,
        }
        if matches!(self.period, PeriodSearch::Proving { .. }) {
            self.forget_period();
        }
        if !self.switch_engine() {
            // The switch failed, so release the memory that was reserved for it.
            self.active.set_memory(self.memory, false);
        }
        work(self.active.sim_mut())
    }

    fn forget_period(&mut self) {
        self.period =
            PeriodSearch::unknown(self.active.sim().generation(), self.tuning.hash_interval);
    }
}

impl Simulation for AutoSim {
    fn engine_name(&self) -> &str {
        self.active.sim().engine_name()
    }

    fn rule(&self) -> Rule {
        self.active.sim().rule()
    }

    fn b0(&self) -> B0 {
        self.active.sim().b0()
    }

    fn edges(&self) -> Edges {
        self.active.sim().edges()
    }

    fn generation(&self) -> u64 {
        self.active.sim().generation() + self.jumped
    }

    fn bounds(&self) -> Rect {
        self.active.sim().bounds()
    }

    fn advance(&mut self, generations: u64) -> Result<()> {
        self.run(generations, false, &mut |_| ControlFlow::Continue(()))
    }

    fn advance_with(
        &mut self,
        generations: u64,
        report: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        self.run(generations, true, report)
    }

    fn prefers_one_advance(&self, remaining: u64) -> bool {
        self.active.sim().prefers_one_advance(remaining)
            || self.balance_for_trial(remaining).is_some()
    }

    fn generations_per_report(&self, remaining: u64) -> u64 {
        match self.period.jumpable(remaining) {
            0 => self.active.sim().generations_per_report(remaining),
            jump => jump,
        }
    }

    fn generations_skipped(&self) -> u64 {
        self.jumped + self.skipped_before + self.active.sim().generations_skipped()
    }

    fn read_window(&self, window: &mut Window) {
        self.for_reading(window.area()).read_window(window);
    }

    fn write_window(&mut self, window: &Window) -> Result<()> {
        self.forget_period();
        self.usage.add_copy(self.active.cells_to_copy(window.area()));
        if self.active.is_far_from(window) {
            self.switch_engine();
        }
        self.on_either_engine(|sim| sim.write_window(window))?;
        self.count_call_without_steps();
        Ok(())
    }

    fn read_bytes(&self, area: Rect, bytes: &mut [u8]) -> Result<()> {
        self.for_reading(area).read_bytes(area, bytes)
    }

    fn read_pixels(&self, area: Rect, pixels: &mut [u32], dead: u32, alive: u32) -> Result<()> {
        self.for_reading(area).read_pixels(area, pixels, dead, alive)
    }

    fn write_bytes(&mut self, area: Rect, bytes: &[u8]) -> Result<()> {
        self.write_window(&bulk::window_of_bytes(self.active.backend(), area, bytes)?)
    }

    fn get(&self, x: i64, y: i64) -> bool {
        self.active.sim().get(x, y)
    }

    fn population(&self) -> u64 {
        self.active.sim().population()
    }

    fn exact_population(&self) -> u128 {
        self.active.sim().exact_population()
    }

    fn quadtree(&self) -> Option<Quadtree> {
        self.active.sim().quadtree()
    }

    fn live_bounds(&self) -> Rect {
        self.active.sim().live_bounds()
    }

    fn runs(&self) -> Box<dyn Iterator<Item = Run> + '_> {
        self.active.sim().runs()
    }

    fn snapshot(&self) -> Result<Board> {
        Ok(self.active.sim().snapshot()?.with_generation(self.generation()))
    }
}
