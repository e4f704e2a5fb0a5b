//! Showing benchmarks: as a table, as Markdown or as JSON.

use std::path::Path;
use std::process::Command;

use console::style;
use serde_json::{Value, json};

use crate::bench::{Change, Entry, Estimate, Timing};
use crate::puzzle::{Part, Puzzle};
use crate::report::table::{Column, Table};
use crate::report::{paint, status_in_words};
use crate::{process, ui};

const BAR: f64 = 30.0;

pub fn terminal(entries: &[Entry]) {
    ui::out(table(entries, true).for_terminal());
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
            ui::nanoseconds(time),
            format!("{:.0}%", 100.0 * time / total),
            style(bar).cyan().to_string(),
        ]);
    }
    bars.row([
        total_name(entries),
        ui::nanoseconds(total),
        String::new(),
        String::new(),
    ]);
    ui::out(format_args!("\n{}", bars.for_terminal()));
}

pub fn markdown(entries: &[Entry], project_dir: &Path, is_debug: bool) {
    ui::out(table(entries, false).for_markdown());
    let days = day_totals(entries);
    if days.len() > 1 {
        ui::out(format_args!(
            "\n{}: {}",
            total_name(entries),
            ui::nanoseconds(days.iter().map(|day| day.1).sum())
        ));
    }
    let rustc = std::env::var_os("RUSTC").unwrap_or("rustc".into());
    let rust = first_line(
        Command::new(rustc)
            .arg("--version")
            .current_dir(project_dir),
    );
    ui::out(format_args!(
        "\nMeasured on {} with {}{}.",
        cpu().unwrap_or(std::env::consts::ARCH.into()),
        rust.unwrap_or("an unknown rustc".into()),
        if is_debug { ", in a debug build" } else { "" }
    ));
}

/// Says why a solver has no figures.
pub fn untimed(entry: &Entry) {
    let outcome = &entry.outcome;
    let brief = |answer: &Option<String>| ui::brief(answer.as_deref().unwrap_or_default());
    let mismatch = || {
        format!(
            "it gives {}, expected {}",
            brief(&outcome.answer),
            brief(&outcome.expected)
        )
    };
    crate::report::explain(outcome, &outcome.error.clone().unwrap_or_else(mismatch));
}

pub fn json(entry: &Entry) {
    let mut object = json!(entry.outcome);
    object["input_bytes"] = entry.input_bytes.into();
    for (phase, timing) in [("generator", &entry.generator), ("solver", &entry.solver)] {
        let estimate = timing.as_ref().map(|timing| timing.estimate);
        // A solver that was timed and has no generator spends nothing in one.
        let absent = entry.solver.as_ref().map(|_| 0.0);
        object[format!("{phase}_ns")] = json!(estimate.map(|estimate| estimate.ns).or(absent));
        object[format!("{phase}_range_ns")] =
            json!(estimate.map(|estimate| [estimate.low, estimate.high]));
        object[format!("{phase}_change")] = timing
            .as_ref()
            .map_or(Value::Null, |timing| json!(timing.change));
    }
    crate::report::json(&object);
}

fn table(entries: &[Entry], with_change: bool) -> Table<8> {
    let mut table = Table::new([
        Column::left("Day"),
        Column::left("Part"),
        Column::left("Variant"),
        Column::right("Generator"),
        Column::right("Solver"),
        Column::right("vs best").optional(),
        Column::right("Throughput").optional(),
        Column::left("Change"),
    ]);
    for day in entries.chunk_by(same_input) {
        for entry in day {
            let outcome = &entry.outcome;
            let rivals = || totals(day, outcome.solver.part);
            let best = rivals().reduce(f64::min).filter(|_| rivals().count() > 1);
            let has_variants = day.iter().any(|other| other.outcome.solver.name.is_some());
            let untimed = || paint(outcome.status, status_in_words(outcome.status)).to_string();
            table.row([
                day_name(entry, entries),
                outcome.solver.part.to_string(),
                if has_variants {
                    outcome.solver.variant().into()
                } else {
                    String::new()
                },
                entry.generator.as_ref().map(figure).unwrap_or_default(),
                entry.solver.as_ref().map_or_else(untimed, figure),
                entry
                    .total_ns()
                    .zip(best)
                    .map(|(time, best)| ui::three_digits(time / best) + "×")
                    .unwrap_or_default(),
                entry
                    .total_ns()
                    .map(|time| throughput(entry.input_bytes, time))
                    .unwrap_or_default(),
                if with_change {
                    changes(entry)
                } else {
                    String::new()
                },
            ]);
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
        name += &format!(" {}", entry.outcome.input_file_name());
    }
    name + if entry.outcome.example {
        " (example)"
    } else {
        ""
    }
}

fn totals(day: &[Entry], part: Part) -> impl Iterator<Item = f64> {
    day.iter()
        .filter(move |entry| entry.outcome.solver.part == part)
        .filter_map(Entry::total_ns)
}

/// Each day's time on its first input: of both parts, the quickest variant with its generator.
fn day_totals(entries: &[Entry]) -> Vec<(String, f64)> {
    let total = |day: &[Entry]| {
        Part::BOTH
            .into_iter()
            .filter_map(|part| totals(day, part).reduce(f64::min))
            .reduce(|a, b| a + b)
    };
    let days = entries
        .chunk_by(|a, b| a.outcome.puzzle() == b.outcome.puzzle())
        .filter_map(|day| day.chunk_by(same_input).next());
    days.filter_map(|day| Some((day_name(&day[0], entries), total(day)?)))
        .collect()
}

/// Owns up to what a total holds or lacks.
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
    match ui::commas(caveats.into_iter().flatten()) {
        caveats if caveats.is_empty() => "Total".into(),
        caveats => format!("Total ({caveats})"),
    }
}

fn figure(timing: &Timing) -> String {
    let Estimate { ns, low, high } = timing.estimate;
    let spread = if timing.is_direct() {
        format!("({:.2} to {:.2})", low / 1e9, high / 1e9)
    } else {
        format!("±{:.1}%", 50.0 * (high - low) / ns)
    };
    format!("{} {}", ui::nanoseconds(ns), style(spread).dim())
}

fn throughput(bytes: usize, ns: f64) -> String {
    ui::scaled(bytes as f64 / ns * 1e9, &["B/s", "kB/s", "MB/s", "GB/s"])
}

fn changes(entry: &Entry) -> String {
    let moved = entry
        .timings()
        .filter_map(|(phase, timing)| match timing.change? {
            Change::By(ratio) if ratio > 0.0 => {
                Some(style(format!("{phase} {:.0}% slower", 100.0 * ratio)).red())
            }
            Change::By(ratio) => {
                Some(style(format!("{phase} {:.0}% faster", -100.0 * ratio)).green())
            }
            Change::WithinNoise => None,
        });
    match ui::commas(moved) {
        none if none.is_empty() && entry.timings().any(|(_, timing)| timing.change.is_some()) => {
            style("none").dim().to_string()
        }
        moved => moved,
    }
}

fn cpu() -> Option<String> {
    match std::env::consts::OS {
        "macos" => first_line(Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"])),
        "windows" => std::env::var("PROCESSOR_IDENTIFIER").ok(),
        _ => {
            let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
            Some(
                info.lines()
                    .find(|line| line.starts_with("model name"))?
                    .split_once(':')?
                    .1
                    .trim()
                    .into(),
            )
        }
    }
}

fn first_line(command: &mut Command) -> Option<String> {
    String::from_utf8(process::output(command).ok()?.stdout)
        .ok()?
        .lines()
        .next()
        .map(String::from)
}
