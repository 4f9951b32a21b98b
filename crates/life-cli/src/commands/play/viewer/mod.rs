//! The viewer.
//!
//! ```text
//!  keys ─▶ controls ── orders ─▶ stepper, which has the board
//!             │     ◀─ reports ──
//!             ▼
//!          screen
//! ```
//!
//! The stepper has a thread to itself, so a key is answered at once however slow a generation is.
//! Until a new frame comes, the screen shows the last one, moved and scaled to suit the camera.

mod camera;
mod pixels;
mod screen;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod worker;

use std::io;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use crossterm::event::{self, Event};
use life_run::{Game, exit_by_signal};
use signal_hook::consts::SIGINT;
use state::{Controls, Wish};
use terminal::Terminal;
use worker::{Order, Report, Stepper};

pub fn play(game: &mut Game, is_paused: bool) -> Result<()> {
    let (orders, orders_given) = mpsc::channel();
    let (reports, reports_made) = mpsc::channel();
    let controls = Controls::new(game.board(), is_paused);
    let (wish, reports_made) = thread::scope(|scope| -> Result<_> {
        let front = thread::Builder::new()
            .spawn_scoped(scope, move || (attend(controls, orders, &reports_made), reports_made))?;
        Stepper::new(game, reports).serve(orders_given);
        Ok(front.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;

    // A save can still be under way when the viewer closes.
    for report in reports_made {
        if let Report::NotSaved(why) = report {
            bail!(why);
        }
    }
    if wish.context("cannot use the terminal")? == Wish::Interrupt {
        exit_by_signal(SIGINT);
    }
    Ok(())
}

/// Answers keys and draws, until the viewer is closed.
fn attend(
    mut controls: Controls,
    orders: Sender<Order>,
    reports: &Receiver<Report>,
) -> Result<Wish> {
    const GLANCE: Duration = Duration::from_millis(10);
    let has_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let pass_on = |controls: &mut Controls| {
        // The stepper has gone only if it has panicked, and its reports will show that.
        let _ = controls.take_orders().into_iter().try_for_each(|order| orders.send(order));
    };
    let mut terminal = Terminal::take()?;
    let events = listen()?;
    let mut is_stale = true;
    loop {
        if terminal.resume()? | std::mem::take(&mut is_stale) {
            terminal.draw(|frame| screen::draw(frame, &mut controls, has_colour))?;
            pass_on(&mut controls);
        }

        for event in events.recv_timeout(GLANCE).into_iter().chain(events.try_iter()) {
            is_stale = true;
            let wish = match event? {
                Event::Key(key) => controls.press(key),
                Event::Paste(text) => {
                    controls.paste(&text);
                    None
                }
                _ => None,
            };
            match wish {
                None => {}
                Some(Wish::Suspend) => terminal::suspend()?,
                Some(wish) => {
                    pass_on(&mut controls);
                    return Ok(wish);
                }
            }
        }
        loop {
            match reports.try_recv() {
                Ok(report) => controls.hear(report),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return Ok(Wish::Quit),
            }
            is_stale = true;
        }
        if controls.is_ready_to_quit() {
            return Ok(Wish::Quit);
        }
    }
}

/// Keys and resizes. They are awaited on a thread, since a short `poll` spins for its last millisecond.
fn listen() -> io::Result<Receiver<io::Result<Event>>> {
    // Resizes are noticed from the first call on, so it must come before the first frame.
    event::poll(Duration::ZERO)?;
    let (sender, events) = mpsc::sync_channel(64);
    thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
    Ok(events)
}
