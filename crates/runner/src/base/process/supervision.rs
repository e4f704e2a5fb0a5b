//! Supervising a solver's process: its output, its time limit and its end.

use std::io::{self, IsTerminal, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use console::Term;

use super::failed;
use super::group::ProcessGroup;
use super::relay::{HeldPrints, Relay};
use crate::base::error::Result;
use crate::base::terminal::{self, SharedScreen, signals};

/// Where a solver's own printing goes.
#[derive(Clone, Copy)]
pub enum Prints<'a> {
    Through,
    /// Keeps stdout clean for a table or JSON.
    ToStderr,
    /// To stderr, once they are released.
    Held(&'a HeldPrints),
    Nowhere,
}

impl Prints<'_> {
    /// A terminal is inherited rather than piped, so that the solver can tell that it is one.
    fn stdio(self) -> Stdio {
        match self {
            Self::Through if io::stdout().is_terminal() => io::stdout().into(),
            Self::ToStderr if io::stderr().is_terminal() => io::stderr().into(),
            _ => Stdio::piped(),
        }
    }

    /// Where a piped stream is copied to.
    fn sink(self) -> Box<dyn Write + Send> {
        match self {
            Self::Through => Box::new(io::stdout()),
            Self::ToStderr => Box::new(io::stderr()),
            Self::Held(held) => Box::new(held.clone()),
            Self::Nowhere => Box::new(io::sink()),
        }
    }

    fn are_held_back(self) -> bool {
        matches!(self, Self::Held(held) if !held.is_released())
    }
}

/// How a solver's process is supervised.
#[derive(Clone, Copy)]
pub struct Supervision<'a> {
    pub prints: Prints<'a>,
    pub timeout: Option<Duration>,
    /// Another thread sets this to stop the process.
    pub cancel: Option<&'a AtomicBool>,
    /// Whether it gets our standard input. Some puzzles are played by hand.
    pub has_keyboard: bool,
    /// Is called once, with the process's name, if that runs for a while.
    pub on_slow: fn(&str),
}

impl Supervision<'_> {
    /// For a process that the user neither sees nor types to.
    pub const SILENT: Self = Self {
        prints: Prints::Nowhere,
        timeout: None,
        cancel: None,
        has_keyboard: false,
        on_slow: |_| (),
    };

    pub fn is_cancelled(&self) -> bool {
        signals::was_interrupted() || self.cancel.is_some_and(|cancel| cancel.load(Relaxed))
    }
}

pub enum Ending {
    /// With the end of what it printed on stderr, unless that went straight to a terminal.
    Exited(ExitStatus, String),
    TimedOut(Duration),
    Cancelled,
}

/// Runs a solver's process, and ends whatever that has started. `on_start` is called once the
/// process is sure to end with the runner.
pub fn supervise(
    command: &mut Command,
    name: &str,
    supervision: Supervision,
    on_start: impl FnOnce() -> Result<()>,
) -> Result<Ending> {
    let prints = supervision.prints;
    let errors = match prints {
        Prints::Through => Prints::ToStderr,
        other => other,
    };
    command.stdout(prints.stdio()).stderr(errors.stdio());
    if matches!(prints, Prints::Nowhere) {
        // A pipe would slow a benchmark that prints. Only stderr is needed, to explain a crash.
        command.stdout(Stdio::null());
    }
    if !supervision.has_keyboard {
        command.stdin(Stdio::null());
    }
    if matches!(prints, Prints::Through | Prints::ToStderr) {
        terminal::wipe_progress();
    }
    let screen = match prints {
        Prints::Through => {
            SharedScreen::of(Term::stdout()).or_else(|| SharedScreen::of(Term::stderr()))
        }
        Prints::ToStderr => SharedScreen::of(Term::stderr()),
        Prints::Held(_) | Prints::Nowhere => None,
    };
    let mut group = ProcessGroup::start(command)?;
    on_start()?;
    let (stdout, stderr) = (group.solver.stdout.take(), group.solver.stderr.take());
    let stdout = stdout.map(|pipe| Relay::start(pipe, prints.sink()));
    let stderr = stderr.map(|pipe| Relay::start(pipe, errors.sink()));

    let ending = wait(&mut group, name, supervision).map_err(|cause| failed(command, &cause))?;
    drop(group);
    stdout.map(Relay::finish);
    let stderr_tail = stderr.map(Relay::finish).unwrap_or_default();
    if let Some(screen) = screen {
        screen.take_back(matches!(&ending, Ending::Exited(status, _) if status.success()));
    }
    Ok(match ending {
        Ending::Exited(status, _) => Ending::Exited(status, stderr_tail),
        stopped => stopped,
    })
}

fn wait(group: &mut ProcessGroup, name: &str, supervision: Supervision) -> io::Result<Ending> {
    const REMINDER: Duration = Duration::from_secs(3);
    const SHORTEST_SLEEP: Duration = Duration::from_micros(20);
    const LONGEST_SLEEP: Duration = Duration::from_millis(10);

    let prints = supervision.prints;
    let mut may_remind = true;
    let started = Instant::now();
    loop {
        let elapsed = started.elapsed();
        let is_shown = !prints.are_held_back();
        if let Some(status) = group.poll(is_shown)? {
            return Ok(Ending::Exited(status, String::new()));
        } else if let Some(limit) = supervision.timeout.filter(|&limit| elapsed > limit) {
            return Ok(Ending::TimedOut(limit));
        } else if supervision.is_cancelled() {
            return Ok(Ending::Cancelled);
        }
        if may_remind && elapsed > REMINDER && is_shown && !group.has_terminal() {
            may_remind = false;
            (supervision.on_slow)(name);
        }
        thread::sleep((elapsed / 32).clamp(SHORTEST_SLEEP, LONGEST_SLEEP));
    }
}
