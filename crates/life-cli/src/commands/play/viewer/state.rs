//! The state of the viewer, and how keys change it.

use std::path::PathBuf;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use life_core::{Rect, Rule, Simulation};
use life_render::Canvas;

use super::camera::{Camera, Cell};
use super::worker::{BoardFrame, Request, Speed, Update};

/// What `?` shows.
pub const KEYS: [(&str, &str); 12] = [
    ("space", "run or pause"),
    ("n", "step one generation"),
    ("+ -", "faster, slower"),
    ("arrows", "pan"),
    ("i o", "zoom in, zoom out"),
    ("f", "fit to the pattern"),
    ("c", "follow the ship on the screen, or stop"),
    ("h j k l", "move the cursor; Esc hides it"),
    ("t Enter", "toggle the cell at the cursor"),
    ("s", "save a pattern file or a PNG"),
    ("?", "show or hide these keys"),
    ("q", "quit"),
];

/// A key's effect that the event loop must carry out.
#[derive(Debug, PartialEq, Eq)]
pub enum Action {
    Quit,
    Interrupt,
    Suspend,
}

/// What is shown besides the board and the status line.
pub enum Mode {
    Normal,
    Help,
    /// Asking for a name to save under.
    SaveAs(String),
    /// Asking whether to replace this file.
    ConfirmReplace(PathBuf),
    /// Asking whether to quit with edits that are not saved.
    ConfirmQuit,
}

pub struct State {
    pub rule: Rule,
    pub frame: BoardFrame,
    pub camera: Camera,
    /// `None` while it is hidden.
    pub cursor: Option<Cell>,
    pub speed: Speed,
    pub is_running: bool,
    pub is_following: bool,
    pub mode: Mode,
    /// Shown until the next command.
    pub message: Option<String>,
    requests: Vec<Request>,
    requested_canvas: Option<Canvas>,
    /// How many times a cell has been toggled.
    edits: u64,
    /// How many of those edits are in the last saved board.
    saved_edits: u64,
}

impl State {
    pub fn new(board: &dyn Simulation, is_paused: bool) -> Self {
        let is_endless = !board.edges().is_finite();
        let mut camera = Camera::new(board.edges().limit(board.bounds(), Rect::PLANE));
        // A pattern on the plane needs room to grow.
        camera.fit(board.bounds(), if is_endless { 1 } else { 4 });
        let mut state = Self {
            rule: board.rule(),
            frame: BoardFrame::blank(board),
            camera,
            cursor: None,
            speed: Speed::DEFAULT,
            is_running: false,
            is_following: false,
            mode: Mode::Normal,
            message: None,
            requests: Vec::new(),
            requested_canvas: None,
            edits: 0,
            saved_edits: 0,
        };
        state.set_running(!is_paused);
        state
    }

    /// The requests that have not yet been sent to the worker.
    pub fn take_requests(&mut self) -> Vec<Request> {
        let (right, down) = self.frame.offset;
        let canvas = self.camera.canvas().moved_by((-right, -down));
        if self.requested_canvas.replace(canvas) != Some(canvas) {
            // This comes first, since the ship to follow is looked for on the canvas.
            self.requests.insert(0, Request::Show(canvas));
        }
        std::mem::take(&mut self.requests)
    }

    pub fn apply(&mut self, update: Update) {
        match update {
            Update::Frame(frame) => {
                let ((old_x, old_y), (x, y)) = (self.frame.offset, frame.offset);
                self.camera.shift((x - old_x, y - old_y));
                self.cursor = self.cursor.map(|cursor| self.camera.nearest_shown(cursor));
                self.frame = frame;
            }
            Update::NoShip(why) => (self.is_following, self.message) = (false, Some(why.into())),
            Update::Saved(message, edits) => {
                self.message = Some(message);
                self.saved_edits = edits.unwrap_or(self.saved_edits);
            }
            Update::NotSaved(message) => self.message = Some(message),
            Update::Stopped(why) => {
                self.set_running(false);
                self.message = Some(why);
            }
        }
    }

    /// Whether `q` was pressed during a save, and that save has now stored all the edits.
    pub fn is_ready_to_quit(&self) -> bool {
        matches!(self.mode, Mode::ConfirmQuit) && self.edits == self.saved_edits
    }

    /// Pasted text is accepted only as a file name, so that it cannot run commands.
    pub fn paste(&mut self, text: &str) {
        if let Mode::SaveAs(name) = &mut self.mode {
            name.extend(text.trim().chars().take_while(|c| !c.is_control()));
        } else {
            self.message = Some("pasted text is ignored; life play FILE opens a pattern".into());
        }
    }

    pub fn press(&mut self, key: KeyEvent) -> Option<Action> {
        let is_control = key.modifiers == KeyModifiers::CONTROL;
        let code = match key.code {
            _ if key.kind == KeyEventKind::Release => return None,
            KeyCode::Char('c') if is_control => return Some(Action::Interrupt),
            KeyCode::Char('z') if is_control => return Some(Action::Suspend),
            KeyCode::Char('h') if is_control => KeyCode::Backspace,
            KeyCode::Char('j') if is_control => KeyCode::Enter,
            KeyCode::Char(_) if is_control => return None,
            code => code,
        };
        match (std::mem::replace(&mut self.mode, Mode::Normal), code) {
            (Mode::SaveAs(name), _) => self.edit_name(name, code),
            (Mode::ConfirmReplace(path), KeyCode::Char('y' | 'Y')) => self.save(path),
            (Mode::ConfirmReplace(_), _) => self.message = Some("not saved".into()),
            (Mode::Help, KeyCode::Char('?') | KeyCode::Esc | KeyCode::Enter) => {}
            (Mode::ConfirmQuit, KeyCode::Char('y' | 'Y')) => return Some(Action::Quit),
            (Mode::ConfirmQuit, KeyCode::Char('s')) => self.command(code),
            (Mode::ConfirmQuit, _) => {}
            (_, KeyCode::Char('q' | 'Q')) if self.edits > self.saved_edits => {
                self.mode = Mode::ConfirmQuit;
            }
            (_, KeyCode::Char('q' | 'Q')) => return Some(Action::Quit),
            _ => self.command(code),
        }
        None
    }

    fn command(&mut self, code: KeyCode) {
        self.message = None;
        match code {
            KeyCode::Char(' ') => self.set_running(!self.is_running),
            KeyCode::Char('n' | '.') => self.pause_and_request(Request::Step),
            KeyCode::Char('+' | '=') => self.set_speed(self.speed.faster()),
            KeyCode::Char('-' | '_') => self.set_speed(self.speed.slower()),
            KeyCode::Left => self.camera.pan((-1, 0)),
            KeyCode::Right => self.camera.pan((1, 0)),
            KeyCode::Up => self.camera.pan((0, -1)),
            KeyCode::Down => self.camera.pan((0, 1)),
            KeyCode::Char('i') => self.camera.zoom_in(self.cursor),
            KeyCode::Char('o') => self.camera.zoom_out(),
            KeyCode::Char('f') if self.frame.population == 0 => {
                self.message = Some("no cell is alive".into());
            }
            KeyCode::Char('f') => self.camera.fit(self.frame.live_bounds, 2),
            KeyCode::Char('c') => self.toggle_following(),
            KeyCode::Char('h') => self.move_cursor((-1, 0)),
            KeyCode::Char('l') => self.move_cursor((1, 0)),
            KeyCode::Char('k') => self.move_cursor((0, -1)),
            KeyCode::Char('j') => self.move_cursor((0, 1)),
            KeyCode::Esc => self.cursor = None,
            KeyCode::Char('t') | KeyCode::Enter => {
                let (x, y) = *self.cursor.get_or_insert(self.camera.centre());
                self.edits += 1;
                self.pause_and_request(Request::Toggle(x, y));
            }
            KeyCode::Char('s') => {
                self.set_running(false);
                self.mode = Mode::SaveAs(String::new());
            }
            KeyCode::Char('?') => self.mode = Mode::Help,
            _ => {}
        }
        self.cursor = self.cursor.map(|cursor| self.camera.nearest_shown(cursor));
    }

    pub fn toggle_following(&mut self) {
        self.is_following = !self.is_following;
        self.requests.push(Request::Follow(self.is_following));
    }

    fn set_running(&mut self, is_running: bool) {
        self.is_running = is_running;
        self.requests.push(if is_running { Request::Run(self.speed) } else { Request::Pause });
    }

    fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        self.set_running(self.is_running);
    }

    fn pause_and_request(&mut self, request: Request) {
        self.set_running(false);
        self.requests.push(request);
    }

    fn move_cursor(&mut self, step: Cell) {
        let cursor =
            self.camera.offset_by_blocks(self.cursor.unwrap_or(self.camera.centre()), step);
        self.camera.reveal(cursor);
        self.cursor = Some(cursor);
    }

    /// The name to save under if none is typed.
    pub fn default_name(&self) -> String {
        format!("life-{}.rle", self.frame.generation)
    }

    fn edit_name(&mut self, mut name: String, code: KeyCode) {
        match code {
            KeyCode::Esc => return,
            KeyCode::Enter => return self.submit_name(name),
            KeyCode::Backspace => drop(name.pop()),
            KeyCode::Char(letter) => name.push(letter),
            _ => {}
        }
        self.mode = Mode::SaveAs(name);
    }

    fn submit_name(&mut self, name: String) {
        let path = expand_tilde(if name.is_empty() { self.default_name() } else { name });
        if path.is_file() { self.mode = Mode::ConfirmReplace(path) } else { self.save(path) }
    }

    fn save(&mut self, path: PathBuf) {
        self.message = Some(format!("saving {}", path.display()));
        self.requests.push(Request::Save(path));
    }
}

/// The name was not typed in a shell, so a leading `~/` has not been expanded.
fn expand_tilde(name: String) -> PathBuf {
    let at_home = || Some(std::env::home_dir()?.join(name.strip_prefix("~/")?));
    at_home().unwrap_or_else(|| name.into())
}
