//! Showing outcomes: a line per solver as it ends, and a table of many.

mod gaps;
pub mod leaderboard;
mod summary;
pub mod table;

use console::{StyledObject, style};

pub use self::gaps::{Gap, Gaps};
pub use self::summary::summary;
use crate::process::Prints;
use crate::solve::{Outcome, Status};
use crate::store::{Input, answers};
use crate::ui;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Lines,
    Json,
    /// Only failures, since a table follows.
    Failures,
}

impl Format {
    pub fn json_or(self, json: bool) -> Self {
        if json { Self::Json } else { self }
    }

    pub fn prints(self) -> Prints<'static> {
        if self == Self::Lines {
            Prints::Through
        } else {
            Prints::ToStderr
        }
    }

    /// Shows an outcome. `previous` is the one that was shown before it.
    pub fn show(self, outcome: &Outcome, previous: Option<&Outcome>) {
        match (self, &outcome.answer) {
            (Self::Json, _) => json(outcome),
            (Self::Lines, Some(answer)) if ui::width().is_some() => terminal_line(outcome, answer),
            (Self::Lines, Some(answer)) => plain_lines(outcome, answer),
            (Self::Lines, None) => no_answer(outcome, previous),
            (Self::Failures, None) if outcome.status.is_bad() => no_answer(outcome, previous),
            (Self::Failures, _) => {}
        }
    }
}

pub fn json(value: &impl serde::Serialize) {
    ui::out(serde_json::to_string(value).expect("outcomes are plain data"));
}

/// Prints an answer as cargo-aoc does. Scripts match that, so nothing follows it on its line.
fn plain_lines(outcome: &Outcome, answer: &str) {
    let mut text = format!("{} : {}\n", outcome.title(), block(answer));
    for remark in [reading(answer), verdict(outcome)].into_iter().flatten() {
        text += &format!("\t{}\n", remark.replace('\n', "\n\t"));
    }
    let [generator, solver] = [outcome.generator_ns, outcome.solver_ns]
        .map(|ns| std::time::Duration::from_nanos(ns.unwrap_or(0)));
    ui::out(format_args!(
        "{text}\tgenerator: {generator:?},\n\trunner: {solver:?}\n"
    ));
}

fn terminal_line(outcome: &Outcome, answer: &str) {
    let time = |label, ns: Option<u64>| {
        ns.filter(|&ns| ns > 0)
            .map(|ns| format!("{label} {}", ui::nanoseconds(ns as f64)))
    };
    let times = ui::commas(
        [
            time("generator", outcome.generator_ns),
            time("solver", outcome.solver_ns),
        ]
        .into_iter()
        .flatten(),
    );
    let verdict = verdict(outcome).map(|verdict| paint(outcome.status, verdict).to_string());
    let remarks = [
        reading(answer),
        verdict,
        Some(style(times).dim().to_string()),
    ]
    .into_iter()
    .flatten();
    let remarks = remarks.collect::<Vec<_>>().join("  ");
    let line = format!("{} : {}", outcome.title(), style(block(answer)).bold());
    let fits =
        console::measure_text_width(&format!("{line}  {remarks}")) <= ui::width().unwrap_or(0);
    ui::out(format_args!(
        "{line}{}{remarks}",
        if fits && !answer.contains('\n') {
            "  "
        } else {
            "\n  "
        }
    ));
}

/// An answer of several lines starts on a line of its own.
fn block(answer: &str) -> String {
    if answer.contains('\n') {
        format!("\n{answer}")
    } else {
        answer.into()
    }
}

/// An answer on one line.
pub fn short(answer: &str) -> String {
    answers::letters(answer).unwrap_or_else(|| ui::brief(answer))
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
        (_, None) if outcome.matches_guess()? => "matches the guessed answer".into(),
        (_, None) => format!(
            "differs from the guessed answer, {}",
            block(outcome.guess.as_deref()?)
        ),
    })
}

fn no_answer(outcome: &Outcome, previous: Option<&Outcome>) {
    let cause = outcome.error.as_deref().unwrap_or_default();
    // A generator that fails does so for every solver, so only its first line is repeated.
    let is_repeat = previous.is_some_and(|previous| {
        previous.shares_input_with(outcome) && previous.error == outcome.error
    });
    explain(
        outcome,
        cause.lines().next().filter(|_| is_repeat).unwrap_or(cause),
    );
}

pub fn explain(outcome: &Outcome, cause: &str) {
    let status = paint(outcome.status, status_in_words(outcome.status)).for_stderr();
    ui::say(format_args!(
        "{} {status}: {}",
        outcome.title(),
        ui::printable(cause).replace('\n', "\n    ")
    ));
}

pub fn status_in_words(status: Status) -> &'static str {
    match status {
        Status::Solved => "solved",
        Status::Correct => "correct",
        Status::Wrong => "wrong",
        Status::Unsolved => "unsolved",
        Status::Failed => "failed",
        Status::Timeout => "timed out",
    }
}

pub fn paint<T>(status: Status, text: T) -> StyledObject<T> {
    match status {
        Status::Correct => style(text).green(),
        Status::Solved => style(text),
        Status::Unsolved => style(text).yellow(),
        Status::Wrong | Status::Failed | Status::Timeout => style(text).red().bold(),
    }
}

/// For `-v`: enough of an input to tell whether it is the right one, and whole.
pub fn preview(input: &Input) {
    let count = input.text.lines().count();
    ui::say(format_args!(
        "{}: {}, {}",
        input.name,
        ui::count(input.text.len(), "byte"),
        ui::count(count, "line")
    ));
    let show =
        |index: usize, line: &str| ui::say(format_args!("{:>8} | {}", index + 1, ui::brief(line)));
    input
        .text
        .lines()
        .take(3)
        .enumerate()
        .for_each(|(index, line)| show(index, line));
    if count > 5 {
        ui::say("       …");
    }
    let last: Vec<_> = (3..count)
        .rev()
        .zip(input.text.lines().rev())
        .take(2)
        .collect();
    last.into_iter()
        .rev()
        .for_each(|(index, line)| show(index, line));
}
