//! The text game: print the board, read a line, step.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use anyhow::{Context, Result};
use life_core::{Rect, Simulation};
use life_formats::Format;
use life_run::print_stderr;
use life_run::values::count;

use super::game::Game;

pub fn play(game: &mut Game) -> Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout());
    loop {
        print_board(game.board(), &mut output).context("cannot print the board")?;
        let Some(generations) = read_generations(&mut input, game.board())? else { return Ok(()) };
        game.advance(generations)?;
        writeln!(output).context("cannot print the board")?;
    }
}

fn print_board(board: &dyn Simulation, output: &mut io::Stdout) -> Result<()> {
    const MAX_IN_TERMINAL: (u64, u64) = (200, 100);
    let bounds @ Rect { width, height, .. } = board.bounds();
    if output.is_terminal() && (width > MAX_IN_TERMINAL.0 || height > MAX_IN_TERMINAL.1) {
        print_stderr(format_args!(
            "population {}; at {width}x{height} the board is too large to print in a terminal",
            board.exact_population()
        ));
    } else if !board.edges().is_finite() || !bounds.is_empty() {
        life_formats::write(&mut *output, board, Format::Text)?;
    }
    Ok(output.flush()?)
}

/// The generations to step, or `None` at the end of the game.
fn read_generations(input: &mut io::StdinLock, board: &dyn Simulation) -> Result<Option<u64>> {
    loop {
        if input.is_terminal() {
            let generation = board.generation();
            let _ = write!(io::stderr(), "generation {generation}; Enter, a number or quit: ");
        }
        let Some(line) = read_line(input).context("cannot read standard input")? else {
            if input.is_terminal() {
                // Ctrl-D has left the cursor after the prompt.
                print_stderr("");
            }
            return Ok(None);
        };
        // A number that overflows a `u64` is a typing mistake, so do not treat it as one step.
        let is_too_large =
            line.parse().is_ok_and(|number: f64| number.is_finite() && number > 1e19);
        match count(&line) {
            Ok(generations) => return Ok(Some(generations)),
            Err(problem) if is_too_large => print_stderr(format_args!("{line} is {problem}")),
            Err(_) => return Ok((!line.eq_ignore_ascii_case("quit")).then_some(1)),
        }
    }
}

/// Reads a line and trims it. A line that is too long to be a command is returned as empty.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    const MAX_LENGTH: usize = 256;
    let mut line = Vec::new();
    if input.take(MAX_LENGTH as u64).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    } else if line.len() == MAX_LENGTH && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        line.clear();
    }
    // PowerShell begins what it pipes with a byte order mark.
    Ok(Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().into()))
}
