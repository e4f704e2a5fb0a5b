//! Watching over a solver's process: its printing, its time limit and its end.

use std::io::{self, IsTerminal, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{env, thread};

use console::Term;

use super::failed;
use super::family::Family;
use super::relay::{Held, Relay};
use crate::error::Result;
use crate::ui;

/// Where a solver's own printing goes.
#[derive(Clone, Copy)]
pub enum Prints<'a> {
    Through,
    /// Keeps stdout clean for a table or JSON.
    ToStderr,
    /// To stderr, once it is this solver's turn.
    InTurn(&'a Held),
    Nowhere,
}

/// One of the two streams that a process prints on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stream {
    Out,
    Err,
}

impl Prints<'_> {
    /// The terminal that a stream goes straight to, so that the solver can tell that it is one.
    fn terminal(self, stream: Stream) -> Option<Stream> {
        match (self, stream) {
            (Self::Through, Stream::Out) => io::stdout().is_terminal().then_some(Stream::Out),
            (Self::Through | Self::ToStderr, _) => {
                io::stderr().is_terminal().then_some(Stream::Err)
            }
            _ => None,
        }
    }

    fn stdio(self, stream: Stream) -> Stdio {
        match (self.terminal(stream), self, stream) {
            (Some(Stream::Out), ..) => io::stdout().into(),
            (Some(Stream::Err), ..) => io::stderr().into(),
            (None, Self::Nowhere, Stream::Out) => Stdio::null(),
            (None, ..) => Stdio::piped(),
        }
    }

    /// Where a piped stream is passed on to.
    fn sink(self, stream: Stream) -> Box<dyn Write + Send> {
        match self {
            Self::Through if stream == Stream::Out => Box::new(io::stdout()),
            Self::Through | Self::ToStderr => Box::new(io::stderr()),
            Self::InTurn(held) => Box::new(held.clone()),
            Self::Nowhere => Box::new(io::sink()),
        }
    }

    fn is_waiting_for_turn(self) -> bool {
        matches!(self, Self::InTurn(held) if !held.is_released())
    }
}

/// How a solver's process is watched over.
#[derive(Clone, Copy)]
pub struct Supervision<'a> {
    pub prints: Prints<'a>,
    pub timeout: Option<Duration>,
    /// Another thread sets this to stop the process.
    pub cancel: Option<&'a AtomicBool>,
}

impl Supervision<'_> {
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_some_and(|cancel| cancel.load(Relaxed))
    }
}

pub enum Ending {
    /// With the end of what it printed on stderr, unless that went straight to a terminal.
    Exited(ExitStatus, String),
    TimedOut(Duration),
    Cancelled,
}

/// Runs a solver's process, and ends whatever that has started. `on_start` is called once the
/// process is sure to end with the runner. It keeps our stdin, since some puzzles are played by hand.
pub fn supervise(
    command: &mut Command,
    name: &str,
    supervision: Supervision,
    on_start: impl FnOnce() -> Result<()>,
) -> Result<Ending> {
    let prints = supervision.prints;
    command.stdout(prints.stdio(Stream::Out));
    command.stderr(prints.stdio(Stream::Err));
    if !matches!(prints, Prints::Nowhere) {
        ui::wipe_progress();
    }
    let mut family = Family::start(command)?;
    on_start()?;
    let (stdout, stderr) = (family.head.stdout.take(), family.head.stderr.take());
    let stdout = stdout.map(|pipe| Relay::start(pipe, prints.sink(Stream::Out)));
    let stderr = stderr.map(|pipe| Relay::start(pipe, prints.sink(Stream::Err)));

    let ending = wait(&mut family, name, supervision).map_err(|cause| failed(command, &cause))?;
    drop(family);
    stdout.map(Relay::finish);
    let last_words = stderr.map(Relay::finish).unwrap_or_default();
    match prints
        .terminal(Stream::Out)
        .or(prints.terminal(Stream::Err))
    {
        Some(Stream::Out) => start_fresh_line(&Term::stdout()),
        Some(Stream::Err) => start_fresh_line(&Term::stderr()),
        None => {}
    }
    Ok(match ending {
        Ending::Exited(status, _) => Ending::Exited(status, last_words),
        stopped => stopped,
    })
}

fn wait(family: &mut Family, name: &str, supervision: Supervision) -> io::Result<Ending> {
    const REMINDER: Duration = Duration::from_secs(3);
    const SHORTEST_NAP: Duration = Duration::from_micros(20);
    const LONGEST_NAP: Duration = Duration::from_millis(10);

    let prints = supervision.prints;
    let mut may_remind = !matches!(prints, Prints::Nowhere) && io::stderr().is_terminal();
    let started = Instant::now();
    loop {
        let elapsed = started.elapsed();
        let has_turn = !prints.is_waiting_for_turn();
        if let Some(status) = family.poll(has_turn)? {
            return Ok(Ending::Exited(status, String::new()));
        } else if let Some(limit) = supervision.timeout.filter(|&limit| elapsed > limit) {
            return Ok(Ending::TimedOut(limit));
        } else if supervision.is_cancelled() {
            return Ok(Ending::Cancelled);
        }
        if may_remind && elapsed > REMINDER && has_turn && !family.has_terminal() {
            may_remind = false;
            // A progress line would not do, since the solver may print over it.
            let reminder = console::style(format!("{name} is still running; Ctrl-C stops it"));
            ui::say(reminder.for_stderr().dim());
        }
        thread::sleep((elapsed / 32).clamp(SHORTEST_NAP, LONGEST_NAP));
    }
}

/// Moves to the next line if the solver left one unfinished, as zsh does before its prompt: a
/// terminal's width of spaces wraps only if it does not start in the first column.
fn start_fresh_line(terminal: &Term) {
    let is_capable = env::var_os("TERM").is_none_or(|name| name != "dumb");
    if let Some((_, width)) = terminal.size_checked().filter(|_| is_capable) {
        let spaces = " ".repeat(width.into());
        let _ = terminal
            .write_str(&spaces)
            .and_then(|()| terminal.clear_line());
    }
}
