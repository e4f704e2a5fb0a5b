//! Reading single keys. The terminal is in raw mode only while a [`Listening`] exists, so solvers
//! and everything that prints find it as the shell left it.

use std::io::{self, IsTerminal};
use std::time::Duration;

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal;

use crate::error::{Error, Result};
use crate::ui;

/// Keys that follow each other more closely than this were pasted, not typed.
const PASTE_GAP: Duration = Duration::from_millis(5);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    /// In lower case.
    Letter(char),
    Other,
}

pub struct Listening(());

impl Listening {
    /// Drops whatever was typed before. Returns `None` if we do not have a terminal to ourselves.
    pub fn start() -> Result<Option<Self>> {
        let is_interactive = io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && io::stderr().is_terminal()
            && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
        if !is_interactive || !system::is_in_foreground() {
            return Ok(None);
        }
        system::restore_on_signals().map_err(unreadable)?;
        terminal::enable_raw_mode().map_err(unreadable)?;
        let listening = Self(());
        presses(Duration::ZERO).map_err(unreadable)?;
        Ok(Some(listening))
    }

    /// Waits at most `patience` for a key.
    pub fn key(&self, patience: Duration) -> Result<Option<Key>> {
        let &[press] = presses(patience).map_err(unreadable)?.as_slice() else {
            return Ok(None);
        };
        let modifiers = press.modifiers - KeyModifiers::SHIFT;
        Ok(Some(match press.code {
            KeyCode::Char(letter) if modifiers.is_empty() => {
                Key::Letter(letter.to_ascii_lowercase())
            }
            KeyCode::Char(letter) if modifiers == KeyModifiers::CONTROL => {
                system::control_key(letter).map_err(unreadable)?
            }
            _ => Key::Other,
        }))
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    ui::wipe_progress();
    // It fails only if the terminal is gone.
    let _ = terminal::disable_raw_mode();
}

/// Waits at most `patience` for a key, and returns it with all that follow at once.
fn presses(mut patience: Duration) -> io::Result<Vec<KeyEvent>> {
    let mut presses = Vec::new();
    while event::poll(patience)? {
        presses.extend(event::read()?.as_key_press_event());
        patience = PASTE_GAP;
    }
    Ok(presses)
}

/// Asks for a line of text. Returns `None` for an empty one.
pub fn ask(question: &str) -> Result<Option<String>> {
    console::Term::stderr()
        .write_str(&format!("{question} "))
        .map_err(unreadable)?;
    let mut line = String::new();
    io::stdin().read_line(&mut line).map_err(unreadable)?;
    Ok(Some(ui::printable(line.trim())).filter(|line| !line.is_empty()))
}

fn unreadable(cause: io::Error) -> Error {
    Error::setup(format!("cannot read the keyboard: {cause}"))
}

#[cfg(unix)]
mod system {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    use std::time::Duration;
    use std::{io, thread};

    use rustix::process::{self, Signal};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;

    use super::{Key, restore};

    /// A job in the background would be stopped for changing the terminal's mode.
    pub fn is_in_foreground() -> bool {
        rustix::termios::tcgetpgrp(io::stdin()) == Ok(process::getpgrp())
    }

    pub fn restore_on_signals() -> io::Result<()> {
        static IS_SET_UP: AtomicBool = AtomicBool::new(false);
        if !IS_SET_UP.swap(true, Relaxed) {
            let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
            thread::spawn(move || {
                for signal in &mut signals {
                    restore();
                    let _ = signal_hook::low_level::emulate_default_handler(signal);
                }
            });
        }
        Ok(())
    }

    /// Does what the terminal would do for Ctrl-C and Ctrl-Z outside raw mode.
    pub fn control_key(letter: char) -> io::Result<Key> {
        let signal = match letter {
            'c' => Signal::INT,
            'z' => Signal::TSTP,
            _ => return Ok(Key::Other),
        };
        restore();
        process::kill_current_process_group(signal)?;
        // Another thread acts on the signal, and raw mode must not come back before it has.
        thread::sleep(Duration::from_millis(100));
        Ok(Key::Other)
    }
}

#[cfg(not(unix))]
mod system {
    use std::io;

    use super::Key;

    pub fn is_in_foreground() -> bool {
        true
    }

    pub fn restore_on_signals() -> io::Result<()> {
        Ok(())
    }

    /// In raw mode, Ctrl-C arrives as a key.
    pub fn control_key(letter: char) -> io::Result<Key> {
        Ok(if letter == 'c' {
            Key::Letter('q')
        } else {
            Key::Other
        })
    }
}
