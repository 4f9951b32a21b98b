//! The screen: the board, the status line under it, and a last line for hints and questions.

use indicatif::HumanCount;
use life_run::{escape_control, si_suffix};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Wrap};

use super::pixels;
use super::state::{KEYS, Mode, State};

pub fn draw(screen: &mut Frame, state: &mut State, has_colour: bool) {
    let rows = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
    let [board, status, last] = Layout::vertical(rows).areas(screen.area());
    state.camera.resize(board.width.into(), 2 * u64::from(board.height));
    if let Some(cursor) = pixels::draw(screen.buffer_mut(), board, state, has_colour) {
        screen.set_cursor_position(cursor);
    }
    screen.render_widget(status_line(state, status.width).reversed(), status);

    let question = match &state.mode {
        Mode::Normal | Mode::Help => None,
        Mode::SaveAs(name) => Some(format!("save as [{}]: {name}", state.default_name())),
        Mode::ConfirmReplace(path) => Some(format!("replace {}? [y/n] ", path.display())),
        Mode::ConfirmQuit => Some("quit and lose your unsaved edits? [y/n] ".into()),
    };
    match question {
        Some(question) => draw_prompt(screen, question, last),
        None => screen.render_widget(hints(state, last.width), last),
    }
    if matches!(state.mode, Mode::Help) {
        draw_keys(screen, board);
    }
    if let Some(message) = &state.message {
        draw_message(screen, &escape_control(message), board);
    }
}

fn status_line(state: &State, width: u16) -> Line<'static> {
    let State { frame, rule, speed, is_running, .. } = state;
    let pace = match frame.rate.unwrap_or(speed.rate()) {
        rate if *is_running => format!("{} gen/s", si_suffix(rate)),
        _ => "paused".into(),
    };
    let generation = HumanCount(frame.generation);
    let population = u64::try_from(frame.population)
        .map_or_else(|_| frame.population.to_string(), |count| HumanCount(count).to_string());
    let [short_generation, short_population] =
        [frame.generation as f64, frame.population as f64].map(si_suffix);
    let versions = [
        format!(" generation {generation}   population {population}   {rule}   {pace}"),
        format!(" gen {generation}  pop {population}  {rule}  {pace}"),
        format!("gen {short_generation} pop {short_population} {rule} {pace}"),
    ];
    first_that_fits(versions, width)
}

fn hints(state: &State, width: u16) -> Line<'static> {
    let State { camera, cursor, speed, is_running, is_following, .. } = state;
    let following = if *is_following { "   following" } else { "" };
    let speed = si_suffix(speed.rate());
    let cursor = cursor.map(|(x, y)| format!("   cursor {x},{y}")).unwrap_or_default();
    let settings = format!(" speed {speed}   zoom {}{following}{cursor}", camera.ratio());
    let space = if *is_running { "pause" } else { "run" };
    let versions = [
        format!("{settings}   │   space {space}   ? keys   q quit"),
        format!("{settings}   ? keys"),
        format!("? keys {settings}"),
    ];
    first_that_fits(versions, width)
}

/// The shortest version is used even if it does not fit.
fn first_that_fits([long, short, shortest]: [String; 3], width: u16) -> Line<'static> {
    let fitting =
        [long, short].map(Line::from).into_iter().find(|line| line.width() <= width.into());
    fitting.unwrap_or(shortest.into())
}

fn draw_keys(screen: &mut Frame, board: Rect) {
    let lines =
        KEYS.map(|(keys, purpose)| Line::from_iter([format!("{keys:9}").bold(), purpose.into()]));
    let width = lines.iter().map(Line::width).max().unwrap_or(0);
    let frame = Block::bordered().title(" Keys ").padding(Padding::horizontal(1));
    let area = board
        .centered(Constraint::Length(width as u16 + 4), Constraint::Length(lines.len() as u16 + 2));
    screen.render_widget(Clear, area);
    screen.render_widget(Paragraph::new(lines.to_vec()).block(frame), area);
}

/// Draws a message over the bottom lines of the board.
fn draw_message(screen: &mut Frame, message: &str, board: Rect) {
    let lines = Line::from(message).width().div_ceil(board.width.max(1).into());
    // Wrapping at word boundaries can need one more line.
    let height = (lines + usize::from(lines > 1)).min(board.height.into()) as u16;
    let area = Rect { y: board.bottom() - height, height, ..board };
    screen.render_widget(Clear, area);
    screen.render_widget(Paragraph::new(message).wrap(Wrap { trim: true }).bold(), area);
}

/// Draws a question with the cursor after it. A long one is scrolled so that its end is visible.
fn draw_prompt(screen: &mut Frame, question: String, last: Rect) {
    let line = Line::from(escape_control(question));
    let width = u16::try_from(line.width()).unwrap_or(u16::MAX);
    let hidden = width.saturating_sub(last.width.saturating_sub(1));
    screen.render_widget(Paragraph::new(line).scroll((0, hidden)), last);
    screen.set_cursor_position((width - hidden, last.y));
}
