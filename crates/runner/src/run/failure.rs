//! Saying plainly why a solver gave no answer.

use std::fs;
use std::path::{self, Path};
use std::process::ExitStatus;

use super::Status;
use super::message::{Message, Panic};
use crate::base::files;
use crate::base::process::Ending;
use crate::project::Project;

const STACK_OVERFLOW: &str = "has overflowed its stack";
const OUT_OF_MEMORY: &str = "memory allocation of";
const HOW_TO_WRAP: &str = "use a wider type; or, to wrap on purpose, use the `wrapping_*` methods \
    or set `overflow-checks = false` under `[profile.release]`";

pub struct Failure {
    pub status: Status,
    pub cause: String,
    pub(super) is_overflow_without_line: bool,
}

impl Failure {
    /// From how the launcher ended, and its message if it left one.
    pub(super) fn of(ending: Ending, message: Option<Message>, project: &Project) -> Self {
        let (status, cause) = match (ending, message) {
            (Ending::Cancelled, _) => (Status::Failed, "stopped".into()),
            (ending, Some(Message::Panic(panic)))
                if panic.is_on_other_thread || is_by_panic(&ending) =>
            {
                return explain(&panic, project);
            }
            (Ending::TimedOut(limit), _) => (
                Status::Timeout,
                format!("stopped after {} s", limit.as_secs_f64()),
            ),
            (_, Some(Message::Error(text))) => (Status::Failed, returned_error(&text)),
            (Ending::Exited(exit, stderr_tail), _) => {
                (Status::Failed, describe_exit(exit, &stderr_tail))
            }
        };
        Self {
            status,
            cause,
            is_overflow_without_line: false,
        }
    }
}

/// Whether a process ended as a panic ends it. A solver may also catch one, and end another way.
fn is_by_panic(ending: &Ending) -> bool {
    let Ending::Exited(exit, stderr_tail) = ending else {
        return false;
    };
    // An abort is a signal on Unix, and a negative code on Windows.
    matches!(exit.code(), None | Some(101 | ..0))
        && !stderr_tail.contains(STACK_OVERFLOW)
        && !stderr_tail.contains(OUT_OF_MEMORY)
}

fn returned_error(text: &str) -> String {
    // These are the macros' own words for `None`.
    let text = match text {
        "runner produce no value" => "the solver returned None",
        "generator produce no value" => "the generator returned None",
        other => other,
    };
    text.into()
}

fn explain(panic: &Panic, project: &Project) -> Failure {
    let Panic { message, .. } = panic;
    let is_in_std = !panic.backtrace.is_empty();
    let line = match users_frame(&panic.backtrace, project) {
        Some(line) => Some(line),
        None if is_in_std => None,
        // Cargo names a workspace's files from its root, and other files in full.
        None => Line::at(&panic.place, &project.root),
    };
    let place = match &line {
        Some(line) => format!(" at {}", line.place),
        None if is_in_std => " in the standard library".into(),
        None => String::new(),
    };
    if message.starts_with("not yet implemented") {
        return Failure {
            status: Status::Unsolved,
            cause: format!("todo!(){place}"),
            is_overflow_without_line: false,
        };
    }
    let subject = if panic.is_on_other_thread {
        "a thread "
    } else {
        ""
    };
    let mut cause = vec![format!("{subject}panicked{place}: {message}")];
    cause.extend(
        line.as_ref()
            .and_then(|line| Some(format!("| {}", line.text.as_ref()?))),
    );
    let lacks_line = is_in_std && line.is_none();
    if lacks_line {
        cause.push("run with --debug to see which line of yours called it".into());
    }
    if could_wrap(message) {
        cause.push(HOW_TO_WRAP.into());
    }
    Failure {
        status: Status::Failed,
        cause: cause.join("\n"),
        is_overflow_without_line: lacks_line && could_wrap(message),
    }
}

/// Whether a panic comes from an overflow check that a profile can turn off. A division's cannot.
fn could_wrap(message: &str) -> bool {
    let operation = message.strip_prefix("attempt to ");
    let operation = operation.and_then(|rest| rest.strip_suffix(" with overflow"));
    operation.is_some_and(|name| !["divide", "calculate the remainder"].contains(&name))
}

/// The innermost line of a backtrace that is in the user's own code.
fn users_frame(backtrace: &str, project: &Project) -> Option<Line> {
    let places = backtrace.lines();
    let mut places = places.filter_map(|line| line.trim_start().strip_prefix("at "));
    places.find_map(|place| {
        // A backtrace starts a path with `.` if it is inside the current folder.
        let base = if Path::new(place).starts_with(".") {
            path::absolute(".").ok()?
        } else {
            project.root.clone()
        };
        let path = base.join(place);
        let is_users = path.starts_with(&project.root) && !path.starts_with(&project.work_dir);
        Line::at(place, &base).filter(|line| is_users && line.text.is_some())
    })
}

/// A line of source.
struct Line {
    /// `FILE:LINE:COLUMN`, as seen from the user's folder.
    place: String,
    /// `None` if the file cannot be read.
    text: Option<String>,
}

impl Line {
    /// Finds `FILE:LINE:COLUMN` or `FILE:LINE`. A relative file starts from `base`.
    fn at(place: &str, base: &Path) -> Option<Self> {
        let file = place.trim_end_matches(|c: char| c == ':' || c.is_ascii_digit());
        let position = &place[file.len()..];
        let number: usize = position.split(':').nth(1)?.parse().ok()?;
        let path = path::absolute(base.join(file)).ok()?;
        let source = fs::read_to_string(&path).unwrap_or_default();
        let text = source.lines().nth(number.checked_sub(1)?);
        Some(Self {
            place: files::show(&path) + position,
            text: text.map(|text| text.trim().into()),
        })
    }
}

fn describe_exit(exit: ExitStatus, stderr_tail: &str) -> String {
    match exit.code() {
        _ if stderr_tail.contains(STACK_OVERFLOW) => {
            "stack overflow: the recursion is endless, or needs over 512 MiB".into()
        }
        _ if stderr_tail.contains(OUT_OF_MEMORY) => "aborted: out of memory".into(),
        Some(code @ 0..) => format!("exited with code {code} before it gave an answer"),
        _ => format!("aborted ({exit})"),
    }
}
