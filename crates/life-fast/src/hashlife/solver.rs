//! Answering a list of questions: finding the new ones, and dividing those among the threads.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crossbeam_utils::CachePadded;

use super::memo::{Ask, is_used_at};
use super::node::{Id, LOWEST_BRANCH};
use super::tables::{OutOfRoom, Tables};
use super::tuning::Tuning;
use super::worker::{Work, Worker};
use crate::circuit::CompiledRule;

/// The [`Work`] for a new question above the lowest level, and for one of the kernel.
const BRANCH_WORK: u64 = 250;
const KERNEL_WORK: f64 = 400.0;

/// Why a step has not finished. It can be tried again, and then finds the answers so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stop {
    /// It has done the work that it was allowed, or another thread has stopped.
    Paused,
    OutOfRoom,
}

impl From<OutOfRoom> for Stop {
    fn from(_: OutOfRoom) -> Self {
        Self::OutOfRoom
    }
}

#[derive(Clone, Copy)]
pub(super) struct Settings<'a> {
    pub rule: &'a CompiledRule,
    /// 1 if the rule alternates and the step is from an odd generation. Its span is then 1.
    pub parity: usize,
    pub tuning: Tuning,
    pub threads: usize,
    pub max_work: u64,
}

pub(super) struct Solver<'a> {
    pub tables: &'a Tables<'a>,
    pub settings: Settings<'a>,
    kernel_work: u64,
    /// The workers of the other threads, while those have nothing to do.
    spare_workers: CachePadded<Mutex<Vec<Worker>>>,
    idle_threads: CachePadded<AtomicUsize>,
    work: CachePadded<AtomicU64>,
    is_stopping: AtomicBool,
}

impl<'a> Solver<'a> {
    pub fn new(tables: &'a Tables, settings: Settings<'a>, spare_workers: Vec<Worker>) -> Self {
        Self {
            tables,
            settings,
            kernel_work: (KERNEL_WORK * settings.rule.relative_cost()) as u64,
            spare_workers: Mutex::new(spare_workers).into(),
            idle_threads: AtomicUsize::new(settings.threads - 1).into(),
            work: AtomicU64::new(0).into(),
            is_stopping: AtomicBool::new(false),
        }
    }

    pub fn ask(&self, level: u32, span: u64) -> Ask {
        Ask::new(level, span, self.settings.parity)
    }

    pub fn into_spare_workers(self) -> Vec<Worker> {
        std::mem::take(&mut self.spare_workers())
    }

    /// Fills `answers`, which is empty, with the middle of each branch after the span.
    pub fn answer(
        &self,
        worker: &mut Worker,
        ask: Ask,
        questions: &[Id],
        answers: &mut Vec<Id>,
    ) -> Result<(), Stop> {
        let (tables, now) = (self.tables, self.tables.now());
        let outcome = worker.with_lists(|worker, [unanswered, new]| {
            // Most questions have been answered, and lately. Find the others, without branching.
            answers.resize(questions.len(), 0);
            unanswered.resize(questions.len(), 0);
            let mut count = 0;
            for (position, (&id, answer)) in (0..).zip(questions.iter().zip(&mut *answers)) {
                let branch = tables.branch(id);
                let (found, is_answered) = ask.read(branch);
                (*answer, unanswered[count]) = (found, position);
                count += usize::from((id != 0) & !(is_answered & is_used_at(branch, now)));
            }
            unanswered.truncate(count);

            let question = |&position: &u32| questions[position as usize];
            for id in unanswered.iter().map(question) {
                if ask.claim(tables.branch(id), now) {
                    new.push(id);
                }
            }
            while !unanswered.is_empty() {
                let release = |_: &Stop| new.iter().for_each(|&id| ask.release(tables.branch(id)));
                self.solve_all(worker, ask, new).inspect_err(release)?;
                unanswered.retain(|position| {
                    let (answer, is_answered) = ask.read(tables.branch(question(position)));
                    answers[*position as usize] = answer;
                    !is_answered
                });
                // What is left has been claimed by another thread. Waiting for that could deadlock,
                // since its job may lie below this one on the same stack. So help, from the end.
                new.clear();
                new.extend(
                    unanswered[unanswered.len() - unanswered.len().div_ceil(8)..]
                        .iter()
                        .map(question),
                );
                new.sort_unstable();
                new.dedup();
            }
            Ok(())
        });
        outcome.inspect_err(|_| worker.pinned.extend(questions))
    }

    /// Stores an answer in each of these branches. Whenever a thread is idle, it gets half.
    fn solve_all(&self, worker: &mut Worker, ask: Ask, mut new: &[Id]) -> Result<(), Stop> {
        // A question stands for about twice as much work as one of the level below.
        let worth_sharing =
            self.settings.tuning.questions_for_threads >> (ask.level - LOWEST_BRANCH).min(16);
        while !new.is_empty() {
            if new.len() >= worth_sharing.max(2) && self.take_idle_thread() {
                return self.solve_halves(worker, ask, new.split_at(new.len() / 2));
            }
            let chunk;
            (chunk, new) = new.split_at(new.len().min(self.settings.tuning.chunk));
            self.solve(worker, ask, chunk)
                .inspect_err(|_| self.is_stopping.store(true, Relaxed))?;
        }
        Ok(())
    }

    fn take_idle_thread(&self) -> bool {
        self.idle_threads.load(Relaxed) > 0
            && self.work.load(Relaxed) >= self.settings.tuning.work_for_threads
            && self.idle_threads.fetch_update(Relaxed, Relaxed, |idle| idle.checked_sub(1)).is_ok()
    }

    fn solve_halves(
        &self,
        worker: &mut Worker,
        ask: Ask,
        (ours, theirs): (&[Id], &[Id]),
    ) -> Result<(), Stop> {
        let has_one_finished = AtomicBool::new(false);
        let solve = |worker: &mut Worker, half| {
            let outcome = self.solve_all(worker, ask, half);
            // The thread that finishes first is free to help the other.
            if !has_one_finished.swap(true, Relaxed) {
                self.idle_threads.fetch_add(1, Relaxed);
            }
            outcome.err()
        };
        let (a, b) = rayon::join(
            || solve(worker, ours),
            || {
                let mut worker = self.spare_workers().pop().unwrap_or_default();
                let stop = solve(&mut worker, theirs);
                self.spare_workers().push(worker);
                stop
            },
        );
        a.max(b).map_or(Ok(()), Err)
    }

    fn spare_workers(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.spare_workers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn solve(&self, worker: &mut Worker, ask: Ask, new: &[Id]) -> Result<(), Stop> {
        if self.is_stopping.load(Relaxed) {
            return Err(Stop::Paused);
        }
        worker.with_lists(|worker, [answers]| {
            self.work_out(worker, ask, new, answers)?;
            for (&id, &answer) in new.iter().zip(&*answers) {
                ask.write(self.tables.branch(id), answer);
            }
            Ok::<_, Stop>(())
        })?;
        self.count_work(worker, ask, new.len() as u64);
        Ok(())
    }

    fn count_work(&self, worker: &mut Worker, ask: Ask, questions: u64) {
        // Adding to the shared total each time would make the threads fight over it.
        const WORTH_ADDING: u64 = 1 << 16;
        let all =
            questions * if ask.level == LOWEST_BRANCH { self.kernel_work } else { BRANCH_WORK };
        let before = worker.work.all;
        worker.work += Work { all, on_short_spans: if ask.is_short() { all } else { 0 } };
        let unit = WORTH_ADDING.min(self.settings.max_work).ilog2();
        let added = (worker.work.all >> unit << unit) - (before >> unit << unit);
        if added > 0 && self.work.fetch_add(added, Relaxed) + added >= self.settings.max_work {
            self.is_stopping.store(true, Relaxed);
        }
    }
}
