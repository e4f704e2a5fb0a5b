//! Reading single keys, and lines. The terminal's modes are changed only while a [`Keyboard`]
//! exists, so solvers find them as the shell left them.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use console::{Key, Term};

pub(super) use self::system::restore_modes;
use crate::base::error::{Error, Result};

/// Keys that follow each other more closely than this were pasted, not typed.
const PASTE_GAP: Duration = Duration::from_millis(5);

/// Whether a user sees what we print and can reply to it.
pub fn is_present() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && super::can_move_cursor(&Term::stderr())
}

pub struct Keyboard(());

impl Keyboard {
    /// Drops whatever was typed before. Returns `None` unless a user [`is_present`].
    pub fn listen() -> Option<Self> {
        is_present().then(|| {
            super::signals::restore_terminal_on_exit();
            // If the terminal is gone, the first call of `key` says so.
            let _ = system::typed();
            Self(())
        })
    }

    /// Shows `line`, and returns the key that was pressed since the last call, in lower case.
    /// Enter is `\n`. It fails if the terminal has been closed.
    pub fn key(&self, line: &str) -> Result<Option<char>> {
        let Some(mut typed) = system::typed().map_err(unreadable)? else {
            return Ok(None);
        };
        super::progress(line);
        let mut seen = 0;
        while typed.len() > seen {
            seen = typed.len();
            thread::sleep(PASTE_GAP);
            typed.extend(system::typed().map_err(unreadable)?);
        }
        Ok(typed.to_ascii_lowercase().parse().ok())
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        super::wipe_progress();
        restore_modes();
    }
}

/// Asks for a line of text. Returns `None` for an empty one, and after Escape or Ctrl-C. What the
/// user sees is what is returned, so the arrow keys do nothing.
pub fn ask(question: &str) -> Result<Option<String>> {
    super::wipe_progress();
    // The library restores the modes after each key, and a Ctrl-C just then would end the runner.
    let _modes = Keyboard::listen();
    let (terminal, mut line) = (Term::stderr(), String::new());
    let mut written = terminal.write_str(&format!("{question} "));
    loop {
        written = match written
            .and_then(|()| terminal.read_key_raw())
            .map_err(unreadable)?
        {
            Key::Char(typed) if !typed.is_control() => {
                line.push(typed);
                terminal.write_str(&typed.to_string())
            }
            Key::Backspace if line.pop().is_some() => terminal.clear_chars(1),
            end @ (Key::Enter | Key::Escape | Key::CtrlC) => {
                terminal.write_line("").map_err(unreadable)?;
                let line = line.trim();
                return Ok((end == Key::Enter && !line.is_empty()).then(|| line.into()));
            }
            _ => Ok(()),
        };
    }
}

fn unreadable(cause: io::Error) -> Error {
    Error::setup(format!("cannot read the keyboard: {cause}"))
}

#[cfg(unix)]
mod system {
    use std::sync::Mutex;
    use std::time::Duration;
    use std::{io, thread};

    use rustix::process::{self, Signal};
    use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

    /// The modes that the terminal had before we changed them.
    static SHELL_MODES: Mutex<Option<Termios>> = Mutex::new(None);

    /// A job in the background would be stopped for reading the terminal or changing its modes.
    fn is_in_background() -> bool {
        termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group != process::getpgrp())
    }

    /// Returns what has been typed, without waiting, or `None` in the background. The modes are
    /// checked on every call, since a shell puts its own back whenever it suspends or resumes us.
    pub fn typed() -> io::Result<Option<String>> {
        let mut modes = termios::tcgetattr(io::stdin())?;
        if is_in_background() {
            return Ok(None);
        }
        if modes.local_modes.contains(LocalModes::ICANON)
            || modes.special_codes[SpecialCodeIndex::VMIN] != 0
        {
            *SHELL_MODES.lock().expect("no holder panics") = Some(modes.clone());
            modes.local_modes -= LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG;
            (
                modes.special_codes[SpecialCodeIndex::VMIN],
                modes.special_codes[SpecialCodeIndex::VTIME],
            ) = (0, 0);
            termios::tcsetattr(io::stdin(), OptionalActions::Flush, &modes)?;
        }
        let mut buffer = [0; 1024];
        let length = rustix::io::read(io::stdin(), &mut buffer)?;
        let signal = match &buffer[..length] {
            keys if keys.contains(&b'\x03') => Signal::INT,
            keys if keys.contains(&b'\x1a') => Signal::TSTP,
            keys => return Ok(Some(String::from_utf8_lossy(keys).replace('\r', "\n"))),
        };
        // Ctrl-C and Ctrl-Z arrive as keys, so that we can restore the terminal before they act.
        super::super::restore();
        process::kill_current_process_group(signal)?;
        // Another thread may act on the signal, and our modes must not come back before it has.
        thread::sleep(Duration::from_millis(100));
        Ok(None)
    }

    pub fn restore_modes() {
        let modes = SHELL_MODES.lock().expect("no holder panics").take();
        if let Some(modes) = modes.filter(|_| !is_in_background()) {
            // It fails only if the terminal is gone.
            let _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &modes);
        }
    }
}

/// A Windows console hands over single keys without any change of mode.
#[cfg(windows)]
mod system {
    use std::io;
    use std::time::Duration;

    use crossterm::event::{self, KeyCode, KeyModifiers};

    pub fn typed() -> io::Result<Option<String>> {
        let mut typed = String::new();
        while event::poll(Duration::ZERO)? {
            let press = event::read()?.as_key_press_event();
            let plain = press.filter(|press| (press.modifiers - KeyModifiers::SHIFT).is_empty());
            typed.extend(plain.and_then(|press| match press.code {
                KeyCode::Enter => Some('\n'),
                KeyCode::Esc => Some('\x1b'),
                code => code.as_char(),
            }));
        }
        Ok(Some(typed))
    }

    pub fn restore_modes() {}
}
