//! Saying plainly why a solver gave no answer.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitStatus;

use super::Status;
use crate::files;
use crate::process::Ending;
use crate::project::Project;

const OVERFLOW: &str = "has overflowed its stack";

pub struct Failure {
    pub status: Status,
    pub cause: String,
}

impl Failure {
    /// From how the launcher ended, and the words and text of its report, if it left one.
    pub fn of(ending: Ending, words: &str, text: &str, project: &Project) -> Self {
        let (status, cause) = match (ending, words.strip_prefix("panic ")) {
            (Ending::TimedOut(limit), _) => (
                Status::Timeout,
                format!("stopped after {} s", limit.as_secs_f64()),
            ),
            (Ending::Cancelled, _) => (Status::Failed, "stopped".into()),
            (Ending::Exited(..), _) if words == "error" => (Status::Failed, returned_error(text)),
            // The solver may have caught a panic, and ended some other way later.
            (Ending::Exited(exit, last_words), Some(place))
                if matches!(exit.code(), None | Some(101 | ..0))
                    && !last_words.contains(OVERFLOW) =>
            {
                return panic(place, text, project);
            }
            (Ending::Exited(exit, last_words), _) => {
                (Status::Failed, sudden_end(exit, &last_words))
            }
        };
        Self { status, cause }
    }
}

fn returned_error(text: &str) -> String {
    // The macros' own words for `None`.
    let text = match text {
        "runner produce no value" => "the solver returned None",
        "generator produce no value" => "the generator returned None",
        other => other,
    };
    text.into()
}

fn panic(place: &str, text: &str, project: &Project) -> Failure {
    let (message, backtrace) = text.split_once('\0').unwrap_or((text, ""));
    let mut callers = backtrace
        .lines()
        .filter_map(|line| line.trim_start().strip_prefix("at "));
    let is_users = |place: &&str| {
        let path = Path::new(place);
        let is_local = path.starts_with(".") || path.starts_with(&project.root);
        is_local && place.contains(".rs:") && !path.starts_with(&project.work_dir)
    };
    let caller = callers.find(is_users);
    let (shown, line) = locate(caller.unwrap_or(place));
    if message.starts_with("not yet implemented") {
        return Failure {
            status: Status::Unsolved,
            cause: format!("todo!() at {shown}"),
        };
    }
    let cause = match line {
        _ if caller.is_none() && !backtrace.is_empty() => {
            format!(
                "panicked in the standard library: {message}\nrun with --debug to see which line of yours called it"
            )
        }
        Some(line) => format!("panicked at {shown}: {message}\n| {line}"),
        None => format!("panicked at {shown}: {message}"),
    };
    Failure {
        status: Status::Failed,
        cause,
    }
}

/// `FILE:LINE:COLUMN` as seen from the user's folder, and that line's text.
fn locate(place: &str) -> (String, Option<String>) {
    let line = place.rsplit_once(':').and_then(|(place, _column)| {
        let (file, number) = place.rsplit_once(':')?;
        let index = number.parse::<usize>().ok()?.checked_sub(1)?;
        Some(
            fs::read_to_string(file)
                .ok()?
                .lines()
                .nth(index)?
                .trim()
                .to_string(),
        )
    });
    (
        files::show(&std::path::absolute(place).unwrap_or(place.into())),
        line,
    )
}

fn sudden_end(exit: ExitStatus, last_words: &str) -> String {
    match exit.code() {
        _ if last_words.contains(OVERFLOW) => {
            "stack overflow: the recursion is endless, or needs over 512 MiB".into()
        }
        _ if last_words.contains("memory allocation of") => "aborted: out of memory".into(),
        Some(code @ 0..) => format!("exited with code {code} before it gave an answer"),
        // On a terminal, Rust's own words about a stack overflow go straight to the user.
        _ if io::stderr().is_terminal() => format!("aborted ({exit}); any cause is shown above"),
        _ => format!("aborted ({exit})"),
    }
}
