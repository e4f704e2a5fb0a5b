//! The one place that starts processes.

use std::env;
use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitCode, ExitStatus, Output, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::site::token;
use crate::ui;

/// Cargo, as run from `folder`: that is where it looks for its configuration.
pub fn cargo(folder: &Path) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(folder);
    // Under the alias, these describe the runner's package. Build scripts watch some of them.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    if let Some(Ok(target)) = env::var_os("CARGO_TARGET_DIR").map(std::path::absolute) {
        command.env("CARGO_TARGET_DIR", target);
    }
    command
}

fn spawn(command: &mut Command) -> Result<Child> {
    command
        .env_remove(token::VARIABLE)
        .spawn()
        .map_err(|cause| failed(command, &cause))
}

fn failed(command: &Command, cause: &io::Error) -> Error {
    Error::setup(format!(
        "cannot run {}: {cause}",
        command.get_program().display()
    ))
}

/// Runs a command to its end and keeps what it prints.
pub fn output(command: &mut Command) -> Result<Output> {
    let child = spawn(
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped()),
    )?;
    child
        .wait_with_output()
        .map_err(|cause| failed(command, &cause))
}

/// Runs a command, handing over each line of its stdout as it comes. Its stderr is returned, or
/// with `show_stderr` goes straight to the user.
pub fn stream(
    command: &mut Command,
    show_stderr: bool,
    mut on_line: impl FnMut(&[u8]),
) -> Result<(ExitStatus, String)> {
    let stderr = if show_stderr {
        Stdio::inherit()
    } else {
        Stdio::piped()
    };
    let mut child = spawn(
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(stderr),
    )?;
    let stdout = child.stdout.take().expect("stdout is piped");
    let output = thread::scope(|scope| {
        let rest = scope.spawn(|| child.wait_with_output());
        BufReader::new(stdout)
            .split(b'\n')
            .map_while(Result::ok)
            .for_each(|line| on_line(&line));
        rest.join().expect("waiting does not panic")
    });
    let output = output.map_err(|cause| failed(command, &cause))?;
    Ok((
        output.status,
        String::from_utf8_lossy(&output.stderr).into_owned(),
    ))
}

/// Runs a command in our place.
pub fn hand_over(command: &mut Command) -> Result<ExitCode> {
    #[cfg(unix)]
    let result: io::Result<ExitStatus> = Err(std::os::unix::process::CommandExt::exec(command));
    #[cfg(not(unix))]
    let result = command.status();
    let status = result.map_err(|cause| failed(command, &cause))?;
    Ok(if status.success() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

/// Shows a file in the user's browser, without waiting for that to close.
pub fn open_in_browser(path: &Path) -> Result<()> {
    let chosen = env::var("BROWSER")
        .ok()
        .filter(|browser| !browser.is_empty());
    let mut commands = chosen.map_or_else(
        || open::commands(path),
        |browser| vec![open::with_command(path, browser)],
    );
    let started = commands.iter_mut().any(|command| {
        spawn(
            command
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .stderr(Stdio::null()),
        )
        .is_ok()
    });
    started
        .then_some(())
        .ok_or_else(|| Error::setup("found no browser to open the report in"))
}

/// A command as the user would type it.
pub fn describe(command: &Command) -> String {
    let quote = |word: &OsStr| {
        let word = word.to_string_lossy();
        if word
            .chars()
            .all(|c| c.is_alphanumeric() || "/._-=:".contains(c))
        {
            word.into_owned()
        } else if cfg!(windows) {
            format!("\"{word}\"")
        } else {
            format!("'{}'", word.replace('\'', r"'\''"))
        }
    };
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    words.map(quote).collect::<Vec<_>>().join(" ")
}

/// Where a solver's own printing goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Prints {
    #[default]
    Through,
    /// Keeps stdout clean for a table or JSON.
    ToStderr,
    Nowhere,
}

/// How a solver's process is watched over.
#[derive(Clone, Copy, Default)]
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
