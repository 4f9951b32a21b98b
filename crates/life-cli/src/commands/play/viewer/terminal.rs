//! Putting the terminal in full-screen raw mode, and restoring it however the viewer ends.

use std::io::{self, BufWriter, Stdout, StdoutLock};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, terminal};
use ratatui::backend::CrosstermBackend;

/// Changed only with standard output locked, so that no frame is drawn on a restored terminal.
static IS_ACTIVE: AtomicBool = AtomicBool::new(false);
/// Set when the process continues after Ctrl-Z.
static WAS_CONTINUED: AtomicBool = AtomicBool::new(false);

type Surface = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

pub struct Terminal(Surface);

impl Terminal {
    /// Enters full-screen mode. The terminal is restored on a drop, on a panic in any thread, and
    /// on a signal that ends or suspends the process.
    pub fn new() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            drop(restore());
            report(panic);
        }));
        #[cfg(unix)]
        {
            let restore_for_good = || std::mem::forget(restore());
            life_run::shutdown::catch_signals(&[signal_hook::consts::SIGQUIT], restore_for_good)
                .map_err(io::Error::other)?;
            handle_suspension()?;
        }
        enter().map(Self).inspect_err(|_| drop(restore()))
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut ratatui::Frame)) -> io::Result<()> {
        let _lock = io::stdout().lock();
        if IS_ACTIVE.load(SeqCst) { self.0.draw(draw).map(drop) } else { Ok(()) }
    }

    /// Enters full-screen mode again if the process has continued after Ctrl-Z, and says if it has.
    pub fn resume(&mut self) -> io::Result<bool> {
        let was_continued = WAS_CONTINUED.swap(false, SeqCst);
        if was_continued {
            // `kill %1` continues a stopped job only to end it, and leaves it in the background.
            life_run::shutdown::exit_if_signalled();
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
    // This keeps pasted text from being read as keys. It fails on old Windows consoles.
    let _ = execute!(out, EnableBracketedPaste);
    Surface::new(CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, io::stdout())))
}

/// No thread can enter full-screen mode again until the returned lock is dropped.
fn restore() -> StdoutLock<'static> {
    let mut out = io::stdout().lock();
    if IS_ACTIVE.swap(false, SeqCst) {
        // These fail only if the terminal has closed, and then there is nothing to restore.
        let _ = terminal::disable_raw_mode();
        let _ = execute!(out, DisableBracketedPaste);
        let _ = execute!(out, LeaveAlternateScreen, cursor::Show);
    }
    out
}

/// Suspends the whole process group, as Ctrl-Z would if the terminal were not in raw mode.
pub fn suspend() -> io::Result<()> {
    #[cfg(unix)]
    if has_job_control() {
        // Restore first: the shell takes the terminal as soon as any process of the job stops.
        drop(restore());
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
    }
    Ok(())
}

/// Whether a shell runs us as a job, and so can continue the process after it has stopped.
#[cfg(unix)]
fn has_job_control() -> bool {
    rustix::process::getsid(None).is_ok_and(|session| session != rustix::process::getpgrp())
}

/// Restores the terminal before SIGTSTP suspends the process.
#[cfg(unix)]
fn handle_suspension() -> io::Result<()> {
    use signal_hook::consts::{SIGSTOP, SIGTSTP};
    if life_run::is_signal_ignored(SIGTSTP) {
        return Ok(());
    }
    let mut signals = signal_hook::iterator::Signals::new([SIGTSTP])?;
    let watch = move || {
        for _ in signals.forever() {
            let _lock = restore();
            if has_job_control() {
                let _ = signal_hook::low_level::raise(SIGSTOP);
            }
            WAS_CONTINUED.store(true, SeqCst);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}
