//! Tests that press keys and read the screen. They call the worker directly, so none has to wait.

use std::sync::mpsc::{self, Receiver};

use clap::Parser;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::backend::TestBackend;
use ratatui::style::Color;

use super::screen;
use super::state::{Action, KEYS, State};
use super::worker::{Request, Speed, Update, Worker};
use crate::cli::Command;
use crate::commands::play::game::Game;

struct Viewer {
    terminal: ratatui::Terminal<TestBackend>,
    state: State,
    worker: Worker<'static>,
    updates: Receiver<Update>,
    has_colour: bool,
}

impl Viewer {
    /// Opens a paused viewer without colour. The last two lines of `height` do not show the board.
    fn open(flags: &str, width: u16, height: u16) -> Self {
        let words = ["life", "play"].into_iter().chain(flags.split_whitespace());
        let Command::Play(args) = Command::parse_from(words) else { unreachable!() };
        let board = args.board.or_a_glider().check().unwrap();
        let game = Box::leak(Box::new(Game::load(&board, &args.engine.options()).unwrap()));
        let (sender, updates) = mpsc::channel();
        let mut viewer = Self {
            terminal: ratatui::Terminal::new(TestBackend::new(width, height)).unwrap(),
            state: State::new(game.board(), true),
            worker: Worker::new(game, sender),
            updates,
            has_colour: false,
        };
        viewer.sync();
        viewer
    }

    fn draw(&mut self) {
        self.terminal.draw(|frame| screen::draw(frame, &mut self.state, self.has_colour)).unwrap();
    }

    fn sync(&mut self) {
        self.draw();
        self.worker.handle_all(self.state.take_requests());
        self.updates.try_iter().for_each(|update| self.state.apply(update));
        self.draw();
    }

    /// Presses keys and redraws, but leaves the requests unsent.
    fn press_without_worker(&mut self, keys: &str) {
        for key in keys.chars() {
            let code = match key {
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '\n' => KeyCode::Enter,
                '⌫' => KeyCode::Backspace,
                '⎋' => KeyCode::Esc,
                letter => KeyCode::Char(letter),
            };
            assert_eq!(self.state.press(code.into()), None);
        }
        self.draw();
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.press_without_worker(keys);
        self.sync();
        self
    }

    fn lines(&self) -> Vec<String> {
        let buffer = self.terminal.backend().buffer();
        let rows = buffer.content.chunks(buffer.area.width.max(1).into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
    }

    fn board(&self) -> Vec<String> {
        self.lines().split_last_chunk::<2>().unwrap().0.to_vec()
    }

    #[track_caller]
    fn assert_shows(&self, words: &str) {
        let screen = self.lines().join("\n");
        assert!(screen.contains(words), "no {words:?} in\n{screen}");
    }
}

#[test]
fn the_screen_has_the_board_the_status_and_the_hints() {
    assert_eq!(
        Viewer::open("--size 8x8", 56, 8).lines(),
        [
            "························································",
            "························  ▄     ························",
            "························ ▄▄█    ························",
            "························        ························",
            "························        ························",
            "························································",
            " generation 0   population 5   B3/S23   paused          ",
            " speed 10   zoom 1:1   │   space run   ? keys   q quit  ",
        ]
    );
}

#[test]
fn single_steps_move_the_glider() {
    let mut viewer = Viewer::open("--size 6x6", 6, 5);
    assert_eq!(viewer.board(), ["  ▄   ", " ▄▄█  ", "      "]);
    assert_eq!(viewer.press("nnnn").board(), ["      ", "   ▀▄ ", "  ▀▀▀ "]);
}

#[test]
fn space_runs_and_pauses_and_the_speed_has_limits() {
    let mut viewer = Viewer::open("", 80, 24);
    viewer.press_without_worker(" + ");
    let requests =
        [Request::Run(Speed::DEFAULT), Request::Run(Speed::DEFAULT.faster()), Request::Pause];
    assert_eq!(viewer.state.take_requests(), requests);
    viewer.press(" +").assert_shows("B3/S23   50 gen/s");
    viewer.press(&"+".repeat(30)).assert_shows("speed 131G");
    viewer.press(&"+".repeat(30)).assert_shows("speed 1.1E");
    viewer.press(&"-".repeat(39)).assert_shows("speed 2M");
    viewer.press(&"-".repeat(30)).assert_shows("speed 1 ");
    viewer.press("n").assert_shows("generation 1   population 5   B3/S23   paused");
}

#[test]
fn panning_and_zooming_show_at_once_and_agree_with_the_next_frame() {
    let mut viewer = Viewer::open("--pattern glider", 8, 5);
    assert_eq!(viewer.board(), ["        ", "    ▀▄  ", "   ▀▀▀  "]);
    for (keys, board) in [
        ("→↓", ["   ▄    ", "  ▄▄█   ", "        "]),
        ("←←↑", ["        ", "     ▀▄ ", "    ▀▀▀ "]),
        ("→i", ["    ██  ", "      ██", "  ██████"]),
    ] {
        viewer.press_without_worker(keys);
        assert_eq!(viewer.board(), board, "{keys}");
        assert_eq!(viewer.press("").board(), board, "{keys}");
    }
}

#[test]
fn zoom_goes_from_single_cells_to_the_whole_board() {
    let mut viewer = Viewer::open("--soup 0.5 --size 1000x600", 60, 12);
    let whole = viewer.board();
    viewer.assert_shows("zoom 1:30");
    viewer.press("i").assert_shows("zoom 1:16");
    viewer.press("iiiiiiii").assert_shows("zoom 4:1");
    assert_eq!(viewer.press("→→↓oooooooooo").board(), whole);
}

#[test]
fn blocks_are_shaded_by_density() {
    for (density, glyph, colour) in
        [(0.0, ' ', 233), (0.01, '░', 25), (0.4, '▓', 150), (1.0, '█', 229)]
    {
        // Large enough that only some of its rows are counted.
        let mut viewer = Viewer::open(&format!("--soup {density} --size 16000x8000"), 4, 3);
        assert_eq!(viewer.board(), [glyph.to_string().repeat(4)]);
        viewer.has_colour = true;
        viewer.draw();
        assert_eq!(viewer.terminal.backend().buffer()[(0, 0)].fg, Color::Indexed(colour));
    }
}

#[test]
fn fit_finds_the_pattern_wherever_it_is() {
    let mut viewer = Viewer::open("--size 100000x100000 --at 90000,7", 8, 5);
    assert_eq!(viewer.board().concat().matches('░').count(), 1);
    assert_eq!(viewer.press("f").board(), ["    ██  ", "      ██", "  ██████"]);
    Viewer::open("--soup 0 --size 9x9", 40, 5).press("f").assert_shows("no cell is alive");
}

#[test]
fn the_cursor_toggles_cells_stops_at_the_edge_and_drags_the_view() {
    let mut viewer = Viewer::open("--soup 0 --size 6x6", 6, 5);
    assert_eq!(viewer.press("htltl\nktt").board(), ["      ", "  ▄▄▄ ", "      "]);
    viewer.terminal.backend_mut().assert_cursor_position((4, 1));
    assert_eq!(viewer.press("n").board(), ["      ", "   █  ", "   ▀  "]);

    let mut viewer = Viewer::open("--soup 0 --size 200x4", 70, 6);
    viewer.press("iiii").press(&"l".repeat(300)).press("kkkkt").assert_shows("cursor 199,0");
    assert!(viewer.board()[0].ends_with("██"));
    viewer.has_colour = true;
    viewer.draw();
    assert_eq!(viewer.terminal.backend().buffer()[(69, 0)].fg, Color::Indexed(213));
}

#[test]
fn saving_asks_for_a_name_and_before_it_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("q.txt");
    let (name, read) = (path.display(), || std::fs::read_to_string(&path).unwrap());
    let mut viewer = Viewer::open("--size 5x5", 200, 9);
    viewer.press("s").assert_shows("save as [life-0.rle]: ");
    viewer.press(&format!("no⎋s{name}z⌫\n")).assert_shows("saved ");
    let first = "^^^^^\n^^X^^\n^^^X^\n^XXX^\n^^^^^\n";
    assert_eq!(read(), first);

    viewer.press(&format!("nnnns{name}\n")).assert_shows("replace ");
    viewer.press("n").assert_shows("not saved");
    assert_eq!(read(), first);
    viewer.press(&format!("s{name}\ny"));
    assert_eq!(read(), "^^^^^\n^^^^^\n^^^X^\n^^^^X\n^^XXX\n");

    viewer.press(&format!("s{name}.png\n"));
    assert!(std::fs::read(format!("{name}.png")).unwrap().starts_with(b"\x89PNG"));
    viewer.press("s-\nsab").assert_shows("- is not a file");
    viewer.assert_shows(".rle]: ab");
    Viewer::open("--edges wrap", 200, 9)
        .press(&format!("s{name}\ny"))
        .assert_shows("cannot hold wrap edges");
}

#[test]
fn the_keys_are_listed_and_some_end_the_viewer() {
    let mut viewer = Viewer::open("", 80, 24);
    let before = viewer.lines();
    viewer.press("?");
    KEYS.iter().for_each(|(keys, purpose)| viewer.assert_shows(&format!("{keys:9}{purpose}")));
    assert_eq!(viewer.press("?").lines(), before);

    let control = |letter| KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL);
    assert_eq!(viewer.state.press(KeyCode::Char('q').into()), Some(Action::Quit));
    assert_eq!(viewer.press("s").state.press(control('c')), Some(Action::Interrupt));
    assert_eq!(viewer.state.press(control('z')), Some(Action::Suspend));
}

#[test]
fn a_step_that_fails_pauses_and_says_why() {
    let mut viewer = Viewer::open("--pattern glider --at 4611686018427387901,0", 200, 9);
    viewer.press("nnnnnnnn ").assert_shows("stopped at generation");
    viewer.assert_shows("paused");
}

#[test]
fn no_size_of_screen_or_of_board_causes_a_panic() {
    let far = "--pattern glider --at -4611686018427387904,4611686018427387000";
    for flags in ["", "--soup 1 --size 0x0", "--soup 1 --size 1x999", far] {
        for (width, height) in [(0, 0), (1, 1), (2, 3), (300, 2), (5000, 3), (3, 3000)] {
            let mut viewer = Viewer::open(flags, width, height);
            for keys in
                ["?", "t", &"o".repeat(70), &"←↓hj".repeat(40), "ft", &"i".repeat(70), "sabc"]
            {
                viewer.press(keys);
            }
            assert_eq!(viewer.lines().len(), usize::from(height));
        }
    }
}

#[test]
fn quitting_asks_until_the_edits_are_in_a_file_that_opens_again() {
    let folder = tempfile::tempdir().unwrap();
    let (mut viewer, name) = (Viewer::open("", 200, 9), folder.path().join("a"));
    let name = name.display();
    for keys in ["t".into(), format!("s{name}.png\n"), format!("s{name}/missing.rle\n")] {
        viewer.press(&keys).press("q").assert_shows("lose your unsaved edits?");
        assert!(!viewer.state.is_ready_to_quit());
        viewer.press("n");
    }
    assert!(viewer.press(&format!("s{name}.rle\nq")).state.is_ready_to_quit());

    let mut viewer = Viewer::open("", 200, 9);
    assert_eq!(viewer.press("tq").state.press(KeyCode::Char('y').into()), Some(Action::Quit));
}

#[test]
fn saving_over_the_input_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    let saved_over = |text: &str| {
        std::fs::write(&path, text).unwrap();
        let name = path.display().to_string();
        Viewer::open(&name, 200, 9).press(&format!("s{name}\ny"));
        std::fs::read_to_string(&path).unwrap()
    };
    let marked = "x = 2, y = 1, rule = LifeHistory\nAD!";
    assert_eq!(saved_over(marked), marked);
    assert!(saved_over("#C Mine\no!").ends_with("#C Mine\nx = 1, y = 1, rule = B3/S23\no!\n"));
}

/// Runs this test again in a pseudo-terminal, where a thread panics in full-screen mode.
#[cfg(target_os = "linux")]
#[test]
fn the_terminal_is_restored_before_a_panic_is_reported() {
    if std::env::var_os("PANIC").is_some() {
        let mut terminal = super::terminal::Terminal::new().unwrap();
        terminal.draw(|_| {}).unwrap();
        std::thread::spawn(|| panic!("planted")).join().unwrap_err();
        terminal.draw(|frame| frame.render_widget("too late", frame.area())).unwrap();
        std::process::exit(7);
    }
    let (tests, command) =
        (std::env::current_exe().unwrap(), "PANIC=1 \"$LIFE\" before_a_panic --nocapture");
    let mut terminal = life_testing::Terminal::run(&tests, ".".as_ref(), command);
    assert_eq!((terminal.finish(), terminal.is_restored()), (7, true));
    let screen = terminal.screen().contents();
    assert!(screen.contains("\nplanted") && !screen.contains("too late"), "{screen}");
}

#[test]
fn the_view_follows_a_ship_until_it_is_told_to_stop() {
    let mut viewer = Viewer::open("--pattern lwss --add glider@0,900", 70, 12);
    viewer.press("c").assert_shows("no ship to follow");

    let mut viewer = Viewer::open("--pattern lwss", 70, 12);
    let first = viewer.press("c").board();
    assert_eq!(viewer.press(&"n".repeat(400)).board(), first);
    viewer.assert_shows("following");
    let panned = viewer.press("←").board();
    assert_ne!(panned, first);
    assert_eq!(viewer.press("nnnnc").board(), panned);
    assert_ne!(viewer.press("nnnn").board(), panned);

    Viewer::open("", 70, 12).press("c").assert_shows("only a ship on the open plane");
}
