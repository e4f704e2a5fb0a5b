//! The table that closes `--all` and `check`: a row per day and input.

use std::path::Path;

use super::table::{Column, Table};
use super::{paint, short, status_in_words};
use crate::puzzle::Part;
use crate::solve::{Outcome, Status};
use crate::{files, ui};

pub fn summary(outcomes: &[Outcome]) {
    if outcomes.is_empty() {
        return;
    }
    let mut table = Table::new([
        Column::left("Day"),
        Column::left("Input"),
        Column::left("Part 1"),
        Column::left("Part 2"),
        Column::right("Time").optional(),
    ]);
    for row in outcomes
        .chunk_by(|a, b| (a.year, a.solver.day, &a.input) == (b.year, b.solver.day, &b.input))
    {
        let first = &row[0];
        let name = files::name(Path::new(&first.input));
        let [one, two] = Part::BOTH.map(|part| {
            row.iter()
                .filter(|outcome| outcome.solver.part == part)
                .collect::<Vec<_>>()
        });
        let time = [&one, &two]
            .into_iter()
            .filter_map(|part| part.iter().filter_map(|outcome| time(outcome)).min())
            .reduce(|a, b| a + b);
        table.row([
            format!("{} day {}", first.year, first.solver.day),
            if first.example {
                format!("{name} (example)")
            } else {
                name.into()
            },
            cell(&one),
            cell(&two),
            time.map(|time| ui::nanoseconds(time as f64))
                .unwrap_or_default(),
        ]);
    }
    ui::out(table.for_terminal());

    use Status::*;
    let counts = [Correct, Solved, Unsolved, Wrong, Failed, Timeout]
        .into_iter()
        .filter_map(|status| {
            let count = outcomes
                .iter()
                .filter(|outcome| outcome.status == status)
                .count();
            (count > 0).then(|| paint(status, format!("{count} {}", status_in_words(status))))
        });
    ui::out(format_args!(
        "\n{}: {}",
        ui::count(outcomes.len(), "run"),
        ui::commas(counts)
    ));
}

fn time(outcome: &Outcome) -> Option<u64> {
    Some(outcome.generator_ns? + outcome.solver_ns?)
}

/// The variants of one part: the first that went wrong, or else their common answer.
fn cell(variants: &[&Outcome]) -> String {
    let answered = || variants.iter().filter(|outcome| outcome.answer.is_some());
    let bad = variants.iter().find(|outcome| outcome.status.is_bad());
    let Some(outcome) = bad.or(answered().next()).or(variants.first()) else {
        return String::new();
    };
    let answer = outcome.answer.as_deref().map(short).unwrap_or_default();
    let text = match outcome.status {
        Status::Solved if answered().any(|other| other.answer != outcome.answer) => {
            return paint(Status::Wrong, "variants disagree").to_string();
        }
        Status::Solved => answer,
        Status::Correct => format!("{answer} correct"),
        Status::Wrong => format!(
            "{answer} wrong, expected {}",
            short(outcome.expected.as_deref().unwrap_or_default())
        ),
        other => status_in_words(other).into(),
    };
    let culprit = bad
        .filter(|_| variants.len() > 1)
        .map(|bad| format!(" ({})", bad.solver.variant()));
    paint(outcome.status, text + &culprit.unwrap_or_default()).to_string()
}
