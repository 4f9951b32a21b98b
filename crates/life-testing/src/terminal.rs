use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};

use crate::wait::eventually;

/// A pseudo-terminal with a program running in it. The program is killed on a drop.
pub struct Terminal {
    program: Child,
    keyboard: File,
    shown: Arc<Mutex<Shown>>,
    reader: Option<JoinHandle<()>>,
}

struct Shown {
    parser: vt100::Parser,
    bytes: Vec<u8>,
}

impl Terminal {
    /// Runs a shell command, in which `$LIFE` is the binary, on a screen of 80 by 24.
    pub fn run(life: &Path, folder: &Path, command: &str) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let keyboard = File::from(pty::openpt(flags).unwrap());
        pty::unlockpt(&keyboard).unwrap();
        set_size(&keyboard, 80, 24);
        let name = pty::ptsname(&keyboard, []).unwrap();
        let device = rustix::fs::open(name, OFlags::from(flags), Mode::empty()).unwrap();
        let program = Command::new("setsid")
            .args(["--ctty", "sh", "-c", &format!("exec env --default-signal {command}")])
            .env("LIFE", life)
            .env("TERM", "xterm-256color")
            .env_remove("NO_COLOR")
            .current_dir(folder)
            .stdin(device.try_clone().unwrap())
            .stdout(device.try_clone().unwrap())
            .stderr(device)
            .spawn()
            .unwrap();

        let parser = vt100::Parser::new(24, 80, 0);
        let shown = Arc::new(Mutex::new(Shown { parser, bytes: Vec::new() }));
        let (mut screen, shared) = (keyboard.try_clone().unwrap(), Arc::clone(&shown));
        let reader = std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            // `read` fails when the program closes the terminal.
            while let Ok(count @ 1..) = screen.read(&mut buffer) {
                let mut shown = shared.lock().unwrap();
                shown.parser.process(&buffer[..count]);
                shown.bytes.extend(&buffer[..count]);
            }
        });
        Self { program, keyboard, shown, reader: Some(reader) }
    }

    /// Types these characters.
    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Changes the size of the screen.
    pub fn resize(&self, columns: u16, rows: u16) {
        self.shown.lock().unwrap().parser.screen_mut().set_size(rows, columns);
        set_size(&self.keyboard, columns, rows);
    }

    /// Sends a signal to the program.
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.program), signal).unwrap();
    }

    /// What the screen shows now.
    pub fn screen(&self) -> vt100::Screen {
        self.shown.lock().unwrap().parser.screen().clone()
    }

    /// All that the program has written, escapes included.
    pub fn transcript(&self) -> String {
        String::from_utf8_lossy(&self.shown.lock().unwrap().bytes).into()
    }

    /// Waits until the screen shows this text.
    #[track_caller]
    pub fn wait_for(&self, words: &str) {
        let has_come = eventually(|| self.screen().contents().contains(words));
        assert!(has_come, "no {words:?} in\n{}", self.screen().contents());
    }

    /// Waits for the program and its output to end. Returns its exit status, or minus its signal.
    #[track_caller]
    pub fn finish(&mut self) -> i32 {
        let has_ended = eventually(|| self.program.try_wait().unwrap().is_some());
        assert!(has_ended, "still showing\n{}", self.screen().contents());
        self.reader.take().unwrap().join().unwrap();
        let status = self.program.wait().unwrap();
        status.code().or(status.signal().map(|signal| -signal)).unwrap()
    }

    /// Whether the terminal is back in the modes that a shell expects.
    pub fn is_restored(&self) -> bool {
        let (screen, modes) = (self.screen(), termios::tcgetattr(&self.keyboard).unwrap());
        modes.local_modes.contains(LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG)
            && !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.program.kill();
    }
}

fn set_size(terminal: &File, ws_col: u16, ws_row: u16) {
    termios::tcsetwinsize(terminal, Winsize { ws_row, ws_col, ws_xpixel: 0, ws_ypixel: 0 })
        .unwrap();
}
