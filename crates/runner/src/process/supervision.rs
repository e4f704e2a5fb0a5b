//! Watching over a solver's process: its printing, its time limit and its end.

use std::io::{self, IsTerminal, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{failed, spawn};
use crate::error::Result;
use crate::ui;

/// Where a solver's own printing goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prints {
    Through,
    /// Keeps stdout clean for a table or JSON.
    ToStderr,
    Nowhere,
}

/// How a solver's process is watched over.
#[derive(Clone, Copy)]
pub struct Supervision<'a> {
    pub prints: Prints,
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

/// Runs a solver's process. It stays in our process group, so Ctrl-C reaches it, and it keeps
/// our stdin and terminal, since some puzzles are played by hand.
pub fn supervise(command: &mut Command, name: &str, supervision: Supervision) -> Result<Ending> {
    let Supervision {
        prints, timeout, ..
    } = supervision;
    let direct = |terminal: bool, stream: Stdio| if terminal { stream } else { Stdio::piped() };
    let stderr = || direct(io::stderr().is_terminal(), io::stderr().into());
    match prints {
        Prints::Through => command
            .stdout(direct(io::stdout().is_terminal(), Stdio::inherit()))
            .stderr(stderr()),
        Prints::ToStderr => command.stdout(stderr()).stderr(stderr()),
        Prints::Nowhere => command.stdout(Stdio::null()).stderr(Stdio::piped()),
    };
    if prints != Prints::Nowhere {
        ui::wipe_progress();
    }
    let mut child = spawn(command)?;
    let stdout = child.stdout.take().map(|pipe| match prints {
        Prints::Through => Relay::start(pipe, io::stdout()),
        _ => Relay::start(pipe, io::stderr()),
    });
    let stderr = child.stderr.take().map(|pipe| match prints {
        Prints::Nowhere => Relay::start(pipe, io::sink()),
        _ => Relay::start(pipe, io::stderr()),
    });

    let started = Instant::now();
    // Not a progress line: the solver has the terminal too.
    let mut reminder =
        (prints != Prints::Nowhere && io::stderr().is_terminal()).then_some(Duration::from_secs(3));
    let ending = loop {
        let elapsed = started.elapsed();
        if reminder.take_if(|due| elapsed > *due).is_some() {
            ui::say(
                console::style(format!("{name} is still running"))
                    .for_stderr()
                    .dim(),
            );
        }
        if let Some(status) = child.try_wait().map_err(|cause| failed(command, &cause))? {
            break Ok(status);
        } else if let Some(limit) = timeout.filter(|&limit| elapsed > limit) {
            break Err(Ending::TimedOut(limit));
        } else if supervision.is_cancelled() {
            break Err(Ending::Cancelled);
        }
        thread::sleep((elapsed / 32).clamp(MOMENT, Duration::from_millis(10)));
    };
    if ending.is_err() {
        child
            .kill()
            .and_then(|()| child.wait())
            .map_err(|cause| failed(command, &cause))?;
    }
    stdout.map(Relay::finish);
    let last_words = stderr.map(Relay::finish).unwrap_or_default();
    Ok(ending.map_or_else(
        |stopped| stopped,
        |status| Ending::Exited(status, last_words),
    ))
}

const MOMENT: Duration = Duration::from_micros(20);

/// Copies a pipe to one of our streams as it fills, and ends a last line that was left open,
/// so that what we print next starts on a line of its own.
struct Relay {
    thread: JoinHandle<()>,
    /// The latest bytes. Locked while they are being written.
    tail: Arc<Mutex<Vec<u8>>>,
}

impl Relay {
    fn start(mut pipe: impl Read + Send + 'static, mut sink: impl Write + Send + 'static) -> Self {
        let tail = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&tail);
        let thread = thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                let mut tail = shared.lock().expect("no holder panics");
                if sink
                    .write_all(&buffer[..length])
                    .and_then(|()| sink.flush())
                    .is_err()
                {
                    // Our reader has gone. Closing the pipe tells the solver so.
                    return;
                }
                tail.extend_from_slice(&buffer[..length]);
                let old = tail.len().saturating_sub(1024);
                tail.drain(..old);
            }
            if shared
                .lock()
                .expect("no holder panics")
                .last()
                .is_some_and(|&end| end != b'\n')
            {
                let _ = sink.write_all(b"\n");
            }
        });
        Self { thread, tail }
    }

    fn finish(self) -> String {
        // A process that the solver started may hold the pipe open for ever, so the wait is
        // bounded. Time spent on a slow reader of ours does not count: it holds the lock.
        for _ in 0..2000 {
            if self.thread.is_finished() {
                break;
            }
            drop(self.tail.lock());
            thread::sleep(MOMENT);
        }
        String::from_utf8_lossy(&self.tail.lock().expect("no holder panics")).into_owned()
    }
}
