//! `cargo aoc bench`.

use super::{conclude, inputs, open};
use crate::bench::{self, Criterion, Effort};
use crate::build::{Profile, Recipe};
use crate::cli::Bench;
use crate::error::{Exit, Result};
use crate::select::{Days, Selector};
use crate::{files, process, report, ui};

pub fn bench(args: &Bench) -> Result<Exit> {
    let Bench {
        selection,
        settings,
        ..
    } = args;
    let project = open(&selection.which.scope)?;
    // Two benchmarks at once would spoil each other's figures.
    let _turn = files::lock(&project.work_dir.join("bench.lock"), "benchmark")?;
    let Days { built, mut errors } =
        Selector::new(&project, selection, settings, Profile::Bench).days(args.every.all)?;

    let criterion = Criterion::build(&project, settings.verbose)?;
    let effort = if args.long {
        Effort::LONG
    } else {
        Effort::QUICK
    };
    let recipe = files::digest(Recipe::new(settings, Profile::Bench));
    let mut entries = Vec::new();
    errors.extend(inputs::for_each_day(
        &project,
        &built,
        selection,
        settings.verbose,
        |day, inputs| {
            for input in inputs {
                entries.extend(bench::sample(
                    &project,
                    day,
                    input,
                    effort,
                    settings.timeout,
                    &recipe,
                )?);
            }
            Ok(())
        },
    )?);
    let report = bench::analyse(&mut entries, &criterion, &project)?;

    if args.json {
        entries.iter().for_each(report::bench::json);
    } else if !entries.is_empty() {
        entries
            .iter()
            .filter(|entry| entry.solver.is_none())
            .for_each(report::bench::untimed);
        if args.markdown {
            report::bench::markdown(&entries, &project.root, settings.debug)
        } else {
            report::bench::terminal(&entries)
        }
    }
    for entry in entries.iter().filter(|entry| entry.seems_to_remember()) {
        ui::note(format!(
            "{} was far slower on its first call. If it keeps work in a static, the figure leaves that out",
            entry.outcome.title()
        ));
    }
    match report {
        Some(page) if args.open => {
            ui::note(format!("the report is {}", files::show(&page)));
            process::open_in_browser(&page).unwrap_or_else(|error| ui::warning(&error));
        }
        None if args.open => {
            ui::note("there is no report: Criterion needs ten samples, and nothing here has them")
        }
        _ => {}
    }
    Ok(conclude(
        entries.iter().map(|entry| &entry.outcome),
        &errors,
    ))
}
