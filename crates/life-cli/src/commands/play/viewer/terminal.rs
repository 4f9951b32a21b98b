//! Taking over the terminal, and giving it back however the viewer ends.

use std::io::{self, BufWriter, Stdout, StdoutLock};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, terminal};
use ratatui::backend::CrosstermBackend;

/// Changed only with standard output locked, so that no frame is drawn on a screen given back.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static HAS_GONE_ON: AtomicBool = AtomicBool::new(false);

type Surface = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

pub struct Terminal(Surface);

impl Terminal {
    /// It is given back on a drop, on a panic in any thread, and on a signal that ends or suspends
    /// the process.
    pub fn take() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            drop(give_back());
            report(panic);
        }));
        #[cfg(unix)]
        give_back_on_signals()?;
        enter().map(Self).inspect_err(|_| drop(give_back()))
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut ratatui::Frame)) -> io::Result<()> {
        let _lock = io::stdout().lock();
        if IS_TAKEN.load(SeqCst) { self.0.draw(draw).map(drop) } else { Ok(()) }
    }

    /// Takes the terminal again if the job has been suspended and has gone on. Says whether it has.
    pub fn resume(&mut self) -> io::Result<bool> {
        let has_gone_on = HAS_GONE_ON.swap(false, SeqCst);
        if has_gone_on {
            self.0 = enter()?;
        }
        Ok(has_gone_on)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        drop(give_back());
    }
}

fn enter() -> io::Result<Surface> {
    const A_FRAME: usize = 1 << 18;
    let mut out = io::stdout().lock();
    IS_TAKEN.store(true, SeqCst);
    terminal::enable_raw_mode()?;
    execute!(out, EnterAlternateScreen, terminal::Clear(terminal::ClearType::All))?;
    // This marks pasted text, so that it is not taken for keys. It fails on old Windows consoles.
    let _ = execute!(out, EnableBracketedPaste);
    Surface::new(CrosstermBackend::new(BufWriter::with_capacity(A_FRAME, io::stdout())))
}

/// No other thread can take the terminal again while the lock is kept.
fn give_back() -> StdoutLock<'static> {
    let mut out = io::stdout().lock();
    if IS_TAKEN.swap(false, SeqCst) {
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
    if has_a_shell() {
        // The shell may take the terminal as soon as any process of the job has stopped.
        drop(give_back());
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
    }
    Ok(())
}

/// Whether something has made this a job of its own, and so can let it go on after a stop.
#[cfg(unix)]
fn has_a_shell() -> bool {
    rustix::process::getsid(None).is_ok_and(|session| session != rustix::process::getpgrp())
}

#[cfg(unix)]
fn give_back_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGQUIT, SIGSTOP, SIGTSTP};
    let caught = [life_run::stop_signals(), life_run::not_ignored(&[SIGQUIT, SIGTSTP])];
    let mut signals = signal_hook::iterator::Signals::new(caught.concat())?;
    let watch = move || {
        for signal in signals.forever() {
            let _lock = give_back();
            if signal != SIGTSTP {
                life_run::exit_by_signal(signal);
            } else if has_a_shell() {
                let _ = signal_hook::low_level::raise(SIGSTOP);
            }
            HAS_GONE_ON.store(true, SeqCst);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}
