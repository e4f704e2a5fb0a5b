//! A command that runs in a pseudo-terminal, with a user at the keyboard.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Windows' console asks where the cursor is, and waits for the reply.
const CURSOR_QUESTION: &str = "\x1b[6n";

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    #[cfg_attr(not(unix), allow(dead_code))]
    terminal: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    printed: Vec<u8>,
    /// How much of [`Self::text`] the calls of [`Self::until`] have passed.
    passed: usize,
}

impl Terminal {
    /// This is only there so that a failing test ends.
    const PATIENCE: Duration = Duration::from_secs(300);

    /// Whether a test must be skipped, because this system's pseudo-console shows nothing of what
    /// a program prints. That is so under Wine.
    pub fn is_lacking() -> bool {
        static IS_LACKING: LazyLock<bool> = LazyLock::new(|| {
            let mut echo = Command::new("cmd");
            echo.args(["/c", "echo ready"]).current_dir(".");
            cfg!(windows) && !Terminal::start(echo).shows("ready", Duration::from_secs(10))
        });
        if *IS_LACKING {
            super::surroundings::skip("this system has no working pseudo-console");
        }
        *IS_LACKING
    }

    pub fn start(command: Command) -> Self {
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(command.get_current_dir().unwrap());
        builder.env("TERM", "xterm");
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => builder.env(name, value),
                None => builder.env_remove(name),
            }
        }
        let size = PtySize {
            rows: 200,
            cols: 160,
            ..PtySize::default()
        };
        let pair = native_pty_system().openpty(size).unwrap();
        let mut screen = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = screen.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        Self {
            child: pair.slave.spawn_command(builder).unwrap(),
            keyboard: pair.master.take_writer().unwrap(),
            terminal: pair.master,
            output,
            printed: Vec::new(),
            passed: 0,
        }
    }

    /// Everything that was printed, without colours and cursor movements.
    pub fn text(&self) -> String {
        let printed = String::from_utf8_lossy(&self.printed);
        console::strip_ansi_codes(&printed).replace('\\', "/")
    }

    #[cfg(unix)]
    pub fn with_codes(&self) -> String {
        String::from_utf8_lossy(&self.printed).into_owned()
    }

    /// Waits for the next appearance of `expected`.
    #[track_caller]
    pub fn until(&mut self, expected: &str) -> &mut Self {
        let has_come = self.shows(expected, Self::PATIENCE);
        assert!(
            has_come,
            "{expected:?} never came after:\n{}",
            self.text().replace('\r', "\n")
        );
        self
    }

    fn shows(&mut self, expected: &str, patience: Duration) -> bool {
        loop {
            let text = self.text();
            if let Some(offset) = text.get(self.passed..).and_then(|rest| rest.find(expected)) {
                self.passed += offset + expected.len();
                return true;
            }
            let Ok(bytes) = self.output.recv_timeout(patience) else {
                return false;
            };
            if String::from_utf8_lossy(&bytes).contains(CURSOR_QUESTION) {
                self.press("\x1b[1;1R");
            }
            self.printed.extend(bytes);
        }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.keyboard.flush().unwrap();
        self
    }

    /// The terminal's modes, in a form to compare.
    #[cfg(unix)]
    pub fn modes(&self) -> String {
        format!("{:?}", self.terminal.get_termios().unwrap().local_flags)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}
