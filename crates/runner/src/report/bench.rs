//! Showing benchmarks: as a table, as Markdown or as JSON.

use console::style;
use serde_json::json;

use super::outcome::{explain, paint, status_in_words};
use crate::base::puzzle::{Part, Puzzle};
use crate::base::table::{Column, Table};
use crate::base::words;
use crate::bench::{Change, DayTimes, Entry, Estimate, Significance, Times, Timing, machine};
use crate::project::Project;

/// The length of the slowest day's bar.
const BAR: f64 = 30.0;

pub fn terminal(entries: &[Entry]) {
    super::out(table(entries, true).for_terminal());
    let days = day_totals(entries);
    if days.len() < 2 {
        return;
    }
    let total: f64 = days.iter().map(|day| day.1).sum();
    let longest = days.iter().map(|day| day.1).fold(0.0, f64::max);
    let mut bars = Table::new([
        Column::left("Day"),
        Column::right("Time"),
        Column::right("Share"),
        Column::left("").optional(),
    ]);
    for (day, time) in days {
        let bar = "█".repeat((BAR * time / longest).round() as usize);
        bars.row([
            day,
            words::nanoseconds(time),
            format!("{:.0}%", 100.0 * time / total),
            style(bar).cyan().to_string(),
        ]);
    }
    bars.row([
        total_name(entries),
        words::nanoseconds(total),
        String::new(),
        String::new(),
    ]);
    super::out(format_args!("\n{}", bars.for_terminal()));
}

pub fn markdown(entries: &[Entry], project: &Project, is_debug: bool) {
    super::out(table(entries, false).for_markdown());
    let days = day_totals(entries);
    if days.len() > 1 {
        let total = words::nanoseconds(days.iter().map(|day| day.1).sum());
        super::out(format_args!("\n{}: {total}", total_name(entries)));
    }
    super::out(format_args!(
        "\nMeasured on {} with {}{}.",
        machine::description(),
        machine::compiler(project),
        if is_debug { ", in a debug build" } else { "" }
    ));
}

/// Says why a solver has no figures.
pub fn untimed(entry: &Entry) {
    let outcome = &entry.outcome;
    let brief = |answer: &Option<String>| words::brief(answer.as_deref().unwrap_or_default());
    let mismatch = || {
        format!(
            "it gives {}, expected {}",
            brief(&outcome.answer),
            brief(&outcome.expected)
        )
    };
    explain(outcome, &outcome.error.clone().unwrap_or_else(mismatch));
}

pub fn json(entry: &Entry) {
    let mut object = json!(entry.outcome);
    object["input_bytes"] = entry.input_bytes.into();
    for (function, timing) in entry.named_timings() {
        let estimate = timing.map(|timing| timing.estimate);
        // A solver that was timed and has no generator spends nothing in one.
        let absent = entry.medians().map(|_| 0.0);
        let change = timing.and_then(|timing| timing.change);
        let real = change.filter(|change| change.significance == Significance::Real);
        for (key, value) in [
            ("ns", json!(estimate.map(|estimate| estimate.ns).or(absent))),
            (
                "range_ns",
                json!(estimate.map(|estimate| [estimate.low, estimate.high])),
            ),
            ("change", json!(real.map(|change| change.by))),
            ("difference", json!(change.map(|change| change.by))),
        ] {
            object[format!("{function}_{key}")] = value;
        }
    }
    super::json(&object);
}

fn table(entries: &[Entry], with_change: bool) -> Table<9> {
    let mut table = Table::new([
        Column::left("Day"),
        Column::left("Part"),
        Column::left("Variant"),
        Column::right("Generator"),
        Column::left("Change"),
        Column::right("Solver"),
        Column::left("Change"),
        Column::right("vs best").optional(),
        Column::right("Throughput").optional(),
    ]);
    let change =
        |timing: Option<&Timing>| timing?.change.filter(|_| with_change).map(change_in_words);
    for day in entries.chunk_by(same_input) {
        let has_variants = day.iter().any(|entry| entry.outcome.solver.name.is_some());
        for entry in day {
            let outcome = &entry.outcome;
            let variants = || totals(day, outcome.solver.part);
            let best = variants()
                .reduce(f64::min)
                .filter(|_| variants().count() > 1);
            let untimed = || paint(outcome.status, status_in_words(outcome.status)).to_string();
            let generator = entry.generator_timing.as_ref();
            let solver = entry.solver_timing.as_ref();
            let total = entry.medians().map(Times::total);
            let cells = [
                Some(day_name(entry, entries)),
                Some(outcome.solver.part.to_string()),
                has_variants.then(|| outcome.solver.variant().into()),
                generator.map(figure),
                change(generator),
                Some(solver.map_or_else(untimed, figure)),
                change(solver),
                total
                    .zip(best)
                    .map(|(time, best)| words::three_digits(time / best) + "×"),
                total.map(|time| throughput(entry.input_bytes, time)),
            ];
            table.row(cells.map(Option::unwrap_or_default));
        }
    }
    table
}

fn same_input(a: &Entry, b: &Entry) -> bool {
    a.outcome.shares_input_with(&b.outcome)
}

/// The day, with whatever else tells it from the table's other rows.
fn day_name(entry: &Entry, entries: &[Entry]) -> String {
    let Puzzle { year, day } = entry.outcome.puzzle();
    let mut name = if entries.iter().all(|other| other.outcome.year == year) {
        day.to_string()
    } else {
        entry.outcome.puzzle().to_string()
    };
    if entries
        .iter()
        .any(|other| other.outcome.puzzle() == entry.outcome.puzzle() && !same_input(other, entry))
    {
        name += &format!(" {}", entry.outcome.input.short_name());
    }
    name + if entry.outcome.example {
        " (example)"
    } else {
        ""
    }
}

/// The time of each variant of a part, with its generator.
fn totals(day: &[Entry], part: Part) -> impl Iterator<Item = f64> {
    day.iter()
        .filter(move |entry| entry.outcome.solver.part == part)
        .filter_map(Entry::medians)
        .map(Times::total)
}

/// Each day's time on its first input.
fn day_totals(entries: &[Entry]) -> Vec<(String, f64)> {
    let days = entries
        .chunk_by(|a, b| a.outcome.puzzle() == b.outcome.puzzle())
        .filter_map(|day| day.chunk_by(same_input).next());
    days.filter_map(|day| Some((day_name(&day[0], entries), DayTimes::best(day).total()?)))
        .collect()
}

/// The word "Total", with a warning if it includes examples or lacks a part.
fn total_name(entries: &[Entry]) -> String {
    let has_examples = entries.iter().any(|entry| entry.outcome.example);
    let has_gaps = entries.chunk_by(same_input).any(|day| {
        day.iter()
            .any(|entry| totals(day, entry.outcome.solver.part).next().is_none())
    });
    let caveats = [
        has_examples.then_some("with examples"),
        has_gaps.then_some("incomplete"),
    ];
    match words::commas(caveats.into_iter().flatten()) {
        caveats if caveats.is_empty() => "Total".into(),
        caveats => format!("Total ({caveats})"),
    }
}

fn figure(timing: &Timing) -> String {
    let Estimate {
        ns,
        low,
        high,
        is_range,
    } = timing.estimate;
    let spread = if is_range {
        format!(
            "({} to {})",
            words::nanoseconds(low),
            words::nanoseconds(high)
        )
    } else {
        format!("±{:.1}%", 50.0 * (high - low) / ns)
    };
    format!("{} {}", words::nanoseconds(ns), style(spread).dim())
}

fn throughput(bytes: usize, ns: f64) -> String {
    words::scaled(bytes as f64 / ns * 1e9, &["B/s", "kB/s", "MB/s", "GB/s"])
}

fn change_in_words(Change { by, significance }: Change) -> String {
    let percent = 100.0 * by;
    match significance {
        Significance::Real if by > 0.0 => style(format!("{percent:.0}% slower")).red(),
        // Rounding would call a large gain 100%.
        Significance::Real if by < -0.9 => {
            style(format!("{:.0}× faster", 1.0 / (1.0 + by))).green()
        }
        Significance::Real => style(format!("{:.0}% faster", -percent)).green(),
        Significance::Noise => style(format!("{:+}% (noise)", percent.round() as i64)).dim(),
        Significance::Unsettled => {
            style(format!("{:+}% (noise?)", percent.round() as i64)).yellow()
        }
    }
    .to_string()
}

pub fn note_unsettled_changes(entries: &[Entry]) {
    let timings = entries.iter().flat_map(Entry::named_timings);
    let mut changes = timings.filter_map(|(_, timing)| timing?.change);
    if changes.any(|change| change.significance == Significance::Unsettled) {
        super::note("the times vary too much to tell every change from noise");
        super::hint("stop other programs, or measure for longer with --long");
    }
}

/// Explains a change that is missing although the user has asked for the baseline `name`.
pub fn note_gaps_in_baseline(entries: &[Entry], name: &str) {
    let timings = entries.iter().flat_map(|entry| &entry.solver_timing);
    let missing = timings.filter(|timing| timing.change.is_none()).count();
    if missing > 0 {
        let solvers = words::count(missing, "solver");
        super::note(format!(
            "the baseline {name:?} has no figure for {solvers} on this input"
        ));
    }
}
