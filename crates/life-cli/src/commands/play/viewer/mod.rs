//! The full-screen viewer.
//!
//! ```text
//!  keys ─▶ State ── Request ─▶ Worker, which owns the board
//!            │   ◀─ Update ───
//!            ▼
//!          screen
//! ```
//!
//! The worker and the event loop are on different threads, so keys respond at once however slow a
//! generation is. Until a new frame arrives, the last one is moved and scaled to suit the camera.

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
use life_run::shutdown;
use signal_hook::consts::SIGINT;
use state::{Action, State};
use terminal::Terminal;
use worker::{Request, Update, Worker};

use super::game::Game;

pub fn play(game: &mut Game, is_paused: bool, follows: bool) -> Result<()> {
    let (requests, request_receiver) = mpsc::channel();
    let (updates, update_receiver) = mpsc::channel();
    let mut state = State::new(game.board(), is_paused);
    if follows {
        state.toggle_following();
    }
    let (action, update_receiver) = thread::scope(|scope| -> Result<_> {
        let ui = thread::Builder::new().spawn_scoped(scope, move || {
            (event_loop(state, requests, &update_receiver), update_receiver)
        })?;
        Worker::new(game, updates).run(request_receiver);
        Ok(ui.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;

    // A save can still be under way when the viewer closes.
    for update in update_receiver {
        if let Update::NotSaved(why) = update {
            bail!(why);
        }
    }
    if action.context("cannot use the terminal")? == Action::Interrupt {
        shutdown::exit(SIGINT);
    }
    Ok(())
}

/// Handles keys and redraws the screen, until the viewer is closed.
fn event_loop(
    mut state: State,
    requests: Sender<Request>,
    updates: &Receiver<Update>,
) -> Result<Action> {
    const POLL_INTERVAL: Duration = Duration::from_millis(10);
    let has_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let send_requests = |state: &mut State| {
        // Sending fails only if the worker has panicked, which the loop sees as a closed channel.
        let _ = state.take_requests().into_iter().try_for_each(|request| requests.send(request));
    };
    let mut terminal = Terminal::new()?;
    let events = spawn_event_reader()?;
    let mut needs_redraw = true;
    loop {
        if terminal.resume()? | std::mem::take(&mut needs_redraw) {
            terminal.draw(|frame| screen::draw(frame, &mut state, has_colour))?;
            send_requests(&mut state);
        }

        for event in events.recv_timeout(POLL_INTERVAL).into_iter().chain(events.try_iter()) {
            needs_redraw = true;
            let action = match event? {
                Event::Key(key) => state.press(key),
                Event::Paste(text) => {
                    state.paste(&text);
                    None
                }
                _ => None,
            };
            match action {
                None => {}
                Some(Action::Suspend) => terminal::suspend()?,
                Some(action) => {
                    send_requests(&mut state);
                    return Ok(action);
                }
            }
        }
        loop {
            match updates.try_recv() {
                Ok(update) => state.apply(update),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return Ok(Action::Quit),
            }
            needs_redraw = true;
        }
        if state.is_ready_to_quit() {
            return Ok(Action::Quit);
        }
    }
}

/// Reads keys and resizes on a new thread, since crossterm's `poll` busy-waits for the last
/// millisecond of each timeout.
fn spawn_event_reader() -> io::Result<Receiver<io::Result<Event>>> {
    // crossterm notices resizes only after its first `poll`, so call that before the first frame.
    event::poll(Duration::ZERO)?;
    let (sender, events) = mpsc::sync_channel(64);
    thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
    Ok(events)
}
