//! Taking over the terminal, and giving it back however the viewer ends.

use std::io::{self, BufWriter, Stdout, StdoutLock};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, terminal};
use ratatui::backend::CrosstermBackend;

/// Changed only with standard output locked, so that no frame is drawn on a screen given back.
static IS_ACTIVE: AtomicBool = AtomicBool::new(false);
static WAS_CONTINUED: AtomicBool = AtomicBool::new(false);

type Surface = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

pub struct Terminal(Surface);

impl Terminal {
    /// It is given back on a drop, on a panic in any thread, and on a signal that ends or suspends
    /// the process.
    pub fn new() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            drop(restore());
            report(panic);
        }));
        #[cfg(unix)]
        give_back_on_signals()?;
        enter().map(Self).inspect_err(|_| drop(restore()))
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut ratatui::Frame)) -> io::Result<()> {
        let _lock = io::stdout().lock();
        if IS_ACTIVE.load(SeqCst) { self.0.draw(draw).map(drop) } else { Ok(()) }
    }

    /// Takes the terminal again if the job has been suspended and has gone on. Says whether it has.
    pub fn resume(&mut self) -> io::Result<bool> {
        let was_continued = WAS_CONTINUED.swap(false, SeqCst);
        if was_continued {
            self.0 = enter()?;
        }
        Ok(was_continued)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        drop(restore());
    }
}

fn enter() -> io::Result<Surface> {
    const FRAME_BYTES: usize = 1 << 18;
    let mut out = io::stdout().lock();
    IS_ACTIVE.store(true, SeqCst);
    terminal::enable_raw_mode()?;
    execute!(out, EnterAlternateScreen, terminal::Clear(terminal::ClearType::All))?;
    // This marks pasted text, so that it is not taken for keys. It fails on old Windows consoles.
    let _ = execute!(out, EnableBracketedPaste);
    Surface::new(CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, io::stdout())))
}

/// No other thread can take the terminal again while the lock is kept.
fn restore() -> StdoutLock<'static> {
    let mut out = io::stdout().lock();
    if IS_ACTIVE.swap(false, SeqCst) {
        // A terminal that has gone needs nothing.
        let _ = terminal::disable_raw_mode();
        let _ = execute!(out, DisableBracketedPaste);
        let _ = execute!(out, LeaveAlternateScreen, cursor::Show);
    }
    out
}

/// Does what Ctrl-Z would, to the whole job.
pub fn suspend() -> io::Result<()> {
    #[cfg(unix)]
    if has_job_control() {
        // The shell may take the terminal as soon as any process of the job has stopped.
        drop(restore());
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
    }
    Ok(())
}

/// Whether something has made this a job of its own, and so can let it go on after a stop.
#[cfg(unix)]
fn has_job_control() -> bool {
    rustix::process::getsid(None).is_ok_and(|session| session != rustix::process::getpgrp())
}

#[cfg(unix)]
fn give_back_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGQUIT, SIGSTOP, SIGTSTP};
    let caught = [life_run::stop_signals(), life_run::not_ignored(&[SIGQUIT, SIGTSTP])];
    let mut signals = signal_hook::iterator::Signals::new(caught.concat())?;
    let watch = move || {
        for signal in signals.forever() {
            let _lock = restore();
            if signal != SIGTSTP {
                life_run::exit_by_signal(signal);
            } else if has_job_control() {
                let _ = signal_hook::low_level::raise(SIGSTOP);
            }
            WAS_CONTINUED.store(true, SeqCst);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}
