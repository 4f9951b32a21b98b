//! Taking over the terminal, and giving it back however the viewer ends.

use std::io::{self, BufWriter, Stdout, StdoutLock};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, terminal};
use ratatui::backend::CrosstermBackend;

/// Changed only with standard output locked, so that no frame is drawn on a screen given back.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

type Surface = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

pub struct Terminal(Surface);

impl Terminal {
    /// It is given back on a drop, on a panic in any thread, and on a signal that ends the process.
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

    /// Does what Ctrl-Z would, and takes the terminal again when the shell goes on with the job.
    pub fn suspend(&mut self) -> io::Result<()> {
        drop(give_back());
        #[cfg(unix)]
        signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        self.0 = enter()?;
        Ok(())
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
    Surface::new(CrosstermBackend::new(BufWriter::with_capacity(A_FRAME, io::stdout())))
}

/// No other thread can take the terminal again while the lock is kept.
fn give_back() -> StdoutLock<'static> {
    let mut out = io::stdout().lock();
    if IS_TAKEN.swap(false, SeqCst) {
        // A terminal that has gone needs nothing.
        let _ = terminal::disable_raw_mode();
        let _ = execute!(out, LeaveAlternateScreen, cursor::Show);
    }
    out
}

#[cfg(unix)]
fn give_back_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let watch = move || {
        if let Some(signal) = signals.forever().next() {
            let _lock = give_back();
            std::process::exit(life_run::status_after(signal));
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}
