//! `life play`: a board to watch in a terminal, or to step line by line.

mod game;
mod text;
mod viewer;

use std::io::{self, IsTerminal};

use anyhow::Result;
use clap::Args;
use game::Game;
use life_run::{BoardArgs, EngineArgs};

/// The flags of `life play`.
#[derive(Args)]
pub struct PlayArgs {
    /// Play the text game: print the board, then read a line. A number steps that many generations,
    /// `quit` ends the game, and anything else steps one [default if input or output is redirected]
    #[arg(long)]
    plain: bool,

    /// Start the viewer paused
    #[arg(long)]
    paused: bool,

    /// Start the viewer following the ship that is on the screen
    #[arg(long, conflicts_with = "plain")]
    follow: bool,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    board: BoardArgs,
}

pub fn play(PlayArgs { plain, paused, follow, engine, board }: PlayArgs) -> Result<()> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    let has_screen = io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb;
    let (board, engine) = (board.or_a_glider().check()?, engine.options());
    life_run::on_pool(engine.threads, || {
        // The process is about to end, which frees a large board faster than dropping it would.
        let game = Box::leak(Box::new(Game::load(&board, &engine)?));
        if has_screen && !plain { viewer::play(game, paused, follow) } else { text::play(game) }
    })
}
