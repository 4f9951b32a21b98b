//! The line that `life run` prints when a signal stops it.
//!
//! The run keeps the facts up to date here, because another thread may have to print them.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::print::print_stderr;
use super::progress;

static GENERATION: AtomicU64 = AtomicU64::new(0);

struct Facts {
    has_started: bool,
    is_drawing_gif: bool,
    /// What has been saved, and how to resume from it.
    advice: Option<String>,
}

fn facts() -> MutexGuard<'static, Facts> {
    static FACTS: Mutex<Facts> =
        Mutex::new(Facts { has_started: false, is_drawing_gif: false, advice: None });
    FACTS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn set_started(is_drawing_gif: bool) {
    let mut facts = facts();
    (facts.has_started, facts.is_drawing_gif) = (true, is_drawing_gif);
}

pub fn set_generation(generation: u64) {
    GENERATION.store(generation, Relaxed);
}

pub fn set_advice(advice: String) {
    facts().advice = Some(advice);
}

pub fn print() {
    const NO_CHECKPOINT: &str =
        "the board was not saved; with --checkpoint FILE --resume, a stopped run can go on";
    progress::hide();
    let (facts, generation) = (facts(), GENERATION.load(Relaxed));
    if facts.has_started {
        let of_gif = if facts.is_drawing_gif { " of the GIF" } else { "" };
        let advice = facts.advice.as_deref().unwrap_or(NO_CHECKPOINT);
        print_stderr(format_args!("interrupted at generation {generation}{of_gif}: {advice}"));
    } else {
        print_stderr("interrupted before the stepping began");
    }
}
