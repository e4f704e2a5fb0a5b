//! Showing a solver's outcome as it ends.

use std::io::{self, IsTerminal};
use std::time::Duration;

use console::{StyledObject, style};

use super::{aside, json, out, say};
use crate::base::process::{Prints, Supervision};
use crate::base::{terminal, words};
use crate::run::{Outcome, Status};
use crate::store::answers;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Lines,
    /// As lines, but without the times of examples.
    Watch,
    Json,
    /// Only failures, since a table follows.
    Failures,
}

impl Format {
    pub fn json_or(self, json: bool) -> Self {
        if json { Self::Json } else { self }
    }

    /// How solvers are run whose outcomes are shown this way.
    pub fn supervision(self, timeout: Option<Duration>) -> Supervision<'static> {
        Supervision {
            prints: if matches!(self, Self::Lines | Self::Watch) {
                Prints::Through
            } else {
                Prints::ToStderr
            },
            timeout,
            cancel: None,
            has_keyboard: true,
            on_slow: still_running,
        }
    }

    /// Shows an outcome. `previous` is the one that was shown before it. An example is named if
    /// it is one of several.
    pub fn show(self, outcome: &Outcome, previous: Option<&Outcome>, has_several_examples: bool) {
        let name = (outcome.example && has_several_examples)
            .then(|| format!("on {}", outcome.input.short_name()));
        let has_times = !(self == Self::Watch && outcome.example);
        match (self, &outcome.answer) {
            (Self::Json, _) => json(outcome),
            (Self::Failures, None) if outcome.is_failure() => no_answer(outcome, previous, name),
            (Self::Failures, _) => {}
            (_, None) => no_answer(outcome, previous, name),
            (_, Some(answer)) => {
                let verdict =
                    verdict(outcome).map(|verdict| paint(outcome.status, verdict).to_string());
                let remarks = [reading(answer), verdict, name]
                    .into_iter()
                    .flatten()
                    .collect();
                match terminal::width() {
                    Some(width) => terminal_line(outcome, answer, remarks, has_times, width),
                    None => plain_lines(outcome, answer, remarks, has_times),
                }
            }
        }
    }
}

/// This is a whole line, since the solver could print over a line of progress.
pub fn still_running(job: &str) {
    if io::stderr().is_terminal() {
        aside(format_args!("{job} is still running; Ctrl-C stops it"));
    }
}

/// Prints an answer as cargo-aoc does. Scripts match that, so nothing follows it on its line.
fn plain_lines(outcome: &Outcome, answer: &str, remarks: Vec<String>, has_times: bool) {
    let mut text = format!("{} : {}\n", outcome.title(), block(answer));
    for remark in remarks {
        text += &format!("\t{}\n", remark.replace('\n', "\n\t"));
    }
    if has_times {
        let [generator, solver] = [outcome.generator_ns, outcome.solver_ns]
            .map(|ns| Duration::from_nanos(ns.unwrap_or(0)));
        text += &format!("\tgenerator: {generator:?},\n\trunner: {solver:?}\n");
    }
    out(text);
}

fn terminal_line(
    outcome: &Outcome,
    answer: &str,
    mut remarks: Vec<String>,
    has_times: bool,
    width: usize,
) {
    let time = |(label, ns): (&str, Option<u64>)| {
        let ns = ns.filter(|&ns| ns > 0)?;
        Some(format!("{label} {}", words::nanoseconds(ns as f64)))
    };
    let times = [
        ("generator", outcome.generator_ns),
        ("solver", outcome.solver_ns),
    ];
    let times = style(words::commas(times.into_iter().filter_map(time))).dim();
    remarks.extend(has_times.then(|| times.to_string()));
    let remarks = String::from_iter(remarks.iter().flat_map(|remark| ["  ", remark]));

    let line = format!("{} : {}", outcome.title(), style(block(answer)).bold());
    let fits =
        !answer.contains('\n') && console::measure_text_width(&format!("{line}{remarks}")) <= width;
    let gap = if fits || remarks.is_empty() { "" } else { "\n" };
    out(format_args!("{line}{gap}{remarks}"));
}

/// An answer of several lines starts on a line of its own.
fn block(answer: &str) -> String {
    if answer.contains('\n') {
        format!("\n{answer}")
    } else {
        answer.into()
    }
}

fn reading(answer: &str) -> Option<String> {
    answers::letters(answer).map(|letters| format!("reads as {letters}"))
}

fn verdict(outcome: &Outcome) -> Option<String> {
    let expected = outcome.expected.as_deref().map(block);
    Some(match (outcome.status, expected) {
        (Status::Correct, _) => "correct".into(),
        (Status::Wrong, Some(expected)) => format!("wrong: expected {expected}"),
        (Status::Wrong, None) => format!("wrong: {}", outcome.error.as_deref()?),
        (_, Some(expected)) => format!("compare it by eye with {expected}"),
        (_, None) if outcome.is_as_wanted()? => "matches the guessed answer".into(),
        (_, None) => format!(
            "differs from the guessed answer, {}",
            block(outcome.guess.as_deref()?)
        ),
    })
}

fn no_answer(outcome: &Outcome, previous: Option<&Outcome>, name: Option<String>) {
    let mut cause = outcome.error.clone().unwrap_or_default();
    // A generator that fails does so for every solver, so only its first line is repeated.
    if previous.is_some_and(|previous| {
        previous.shares_input_with(outcome) && previous.error == outcome.error
    }) {
        cause.truncate(cause.find('\n').unwrap_or(cause.len()));
    }
    if outcome.status.is_bad() && !outcome.counts {
        let part = outcome.solver.part;
        cause += &format!("\nthis does not count, since the example has no answer for part {part}");
    }
    cause.extend(name.map(|name| format!("\n{name}")));
    explain(outcome, &cause);
}

pub(super) fn explain(outcome: &Outcome, cause: &str) {
    let status = paint(outcome.status, status_in_words(outcome.status)).for_stderr();
    let cause = words::printable(cause).replace('\n', "\n    ");
    say(format_args!("{} {status}: {cause}", outcome.title()));
}

pub(super) fn status_in_words(status: Status) -> &'static str {
    match status {
        Status::Solved => "solved",
        Status::Correct => "correct",
        Status::Wrong => "wrong",
        Status::Unsolved => "unsolved",
        Status::Failed => "failed",
        Status::Timeout => "timed out",
    }
}

pub(super) fn paint<T>(status: Status, text: T) -> StyledObject<T> {
    match status {
        Status::Correct => style(text).green(),
        Status::Solved => style(text),
        Status::Unsolved => style(text).yellow(),
        Status::Wrong | Status::Failed | Status::Timeout => style(text).red().bold(),
    }
}
