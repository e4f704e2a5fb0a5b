//! The table that closes `--all` and `check`: a row per day and input.

use super::outcome::{paint, status_in_words};
use crate::base::puzzle::Part;
use crate::base::table::{Column, Table};
use crate::base::words;
use crate::run::{self, Outcome, Status};
use crate::store::answers::on_one_line;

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
    let mut rows: Vec<Vec<Outcome>> = Vec::new();
    for outcome in outcomes {
        match rows
            .iter_mut()
            .rfind(|row| row[0].shares_input_with(outcome))
        {
            Some(row) => row.push(outcome.clone()),
            None => rows.push(vec![outcome.clone()]),
        }
    }
    for row in &rows {
        let first = &row[0];
        let name = first.input.short_name();
        let quickest = |part| variants(row, part).filter_map(time).min();
        let time = Part::BOTH
            .into_iter()
            .filter_map(quickest)
            .reduce(|a, b| a + b);
        table.row([
            first.puzzle().to_string(),
            if first.example {
                format!("{name} (example)")
            } else {
                name
            },
            cell(row, Part::One),
            cell(row, Part::Two),
            time.map(|time| words::nanoseconds(time as f64))
                .unwrap_or_default(),
        ]);
    }
    super::out(table.for_terminal());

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
    super::out(format_args!(
        "\n{}: {}",
        words::count(outcomes.len(), "run"),
        words::commas(counts)
    ));
}

fn time(outcome: &Outcome) -> Option<u64> {
    Some(outcome.generator_ns? + outcome.solver_ns?)
}

fn variants(row: &[Outcome], part: Part) -> impl Iterator<Item = &Outcome> {
    row.iter()
        .filter(move |outcome| outcome.solver.part == part)
}

/// Sums up a part's variants: it shows the first that went wrong, or else their common answer.
fn cell(row: &[Outcome], part: Part) -> String {
    let variants = || variants(row, part);
    let answered = variants().find(|outcome| outcome.answer.is_some());
    let bad = variants().find(|outcome| outcome.status.is_bad());
    let Some(outcome) = bad.or(answered).or(variants().next()) else {
        return String::new();
    };
    let answer = outcome
        .answer
        .as_deref()
        .map(on_one_line)
        .unwrap_or_default();
    let text = match outcome.status {
        Status::Solved if run::disagreement(row, &outcome.input, part).is_some() => {
            return paint(Status::Wrong, "variants disagree").to_string();
        }
        Status::Solved => answer,
        Status::Correct => format!("{answer} correct"),
        Status::Wrong => match &outcome.expected {
            Some(expected) => format!("{answer} wrong, expected {}", on_one_line(expected)),
            None if run::is_no_number(&answer) => format!("{answer} wrong"),
            None => format!("{answer} wrong, says the site"),
        },
        other => status_in_words(other).into(),
    };
    let bad_variant = bad
        .filter(|_| variants().count() > 1)
        .map(|bad| format!(" ({})", bad.solver.variant()));
    paint(outcome.status, text + &bad_variant.unwrap_or_default()).to_string()
}
