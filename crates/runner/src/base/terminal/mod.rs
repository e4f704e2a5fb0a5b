//! The terminal's state: its width, the line of progress, the keyboard, and what a solver leaves.

pub mod keyboard;
pub mod signals;

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use console::{Term, style};

/// The width of stdout, if it is a terminal.
pub fn width() -> Option<usize> {
    io::stdout()
        .is_terminal()
        .then(|| Term::stdout().size().1.into())
}

fn can_move_cursor(terminal: &Term) -> bool {
    terminal.is_term() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// The line of progress that is on the screen. It is empty if there is none.
fn shown_progress() -> MutexGuard<'static, String> {
    static LINE: Mutex<String> = Mutex::new(String::new());
    LINE.lock().expect("no holder panics")
}

/// Says what is going on, on a terminal only, until something else is printed.
pub fn progress(text: impl Display) {
    let (terminal, text, mut shown) = (Term::stderr(), text.to_string(), shown_progress());
    if *shown != text && can_move_cursor(&terminal) {
        let room = usize::from(terminal.size().1).saturating_sub(1);
        let line = style(console::truncate_str(&text, room, "…"));
        let line = line.for_stderr().dim().to_string();
        let _ = terminal.clear_line().and(terminal.write_str(&line));
        *shown = text;
    }
}

pub fn wipe_progress() {
    if !std::mem::take(&mut *shown_progress()).is_empty() {
        let _ = Term::stderr().clear_line();
    }
}

/// Whether a solver that prints straight to the terminal may have left the screen changed.
static IS_SHARED: AtomicBool = AtomicBool::new(false);

/// The terminal, while a solver prints straight to it.
pub struct SharedScreen(Term);

impl SharedScreen {
    /// Returns `None` for a terminal that a solver cannot leave in a bad state.
    pub fn of(terminal: Term) -> Option<Self> {
        can_move_cursor(&terminal).then(|| {
            signals::restore_terminal_on_exit();
            IS_SHARED.store(true, Relaxed);
            Self(terminal)
        })
    }

    /// Gets ready for our next line. A solver that did not finish had no chance to tidy up.
    pub fn take_back(self, has_finished: bool) {
        let Self(terminal) = self;
        if IS_SHARED.swap(false, Relaxed) && !has_finished {
            leave_alternate_screen(&terminal);
        }
        // This ends a line that the solver left unfinished, as zsh does before its prompt: a
        // terminal's width of spaces wraps only if it does not start in the first column.
        let spaces = " ".repeat(terminal.size().1.into());
        let _ = terminal.write_str(&spaces).and(terminal.clear_line());
    }
}

/// Goes to the main screen, and shows the cursor. Leaving the alternate screen moves the cursor to
/// where it was on entering, so we enter first, in case the solver never did.
fn leave_alternate_screen(terminal: &Term) {
    // A Windows console that shows no colours would print these codes as text.
    if cfg!(unix) || terminal.features().colors_supported() {
        let _ = terminal.write_str("\x1b[?1049h\x1b[?1049l\x1b[?25h");
    }
}

/// Leaves the terminal as the shell expects it.
fn restore() {
    wipe_progress();
    keyboard::restore_modes();
    if IS_SHARED.swap(false, Relaxed) {
        let terminals = [Term::stdout(), Term::stderr()];
        let terminal = terminals.iter().find(|terminal| terminal.is_term());
        terminal.into_iter().for_each(leave_alternate_screen);
    }
}
