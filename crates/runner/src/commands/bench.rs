//! `cargo aoc bench`.

use clap::Args;

use super::options::{Every, Selection, Settings};
use super::{conclude, open};
use crate::bench::{self, Criterion, Effort};
use crate::cargo::{Profile, Recipe};
use crate::catalog::{Catalog, Days};
use crate::error::{Exit, Result};
use crate::{files, process, session, ui};

#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub every: Every,
    /// Measure for twenty times as long, for more exact figures
    #[arg(long)]
    pub long: bool,
    /// Open Criterion's report in a browser
    #[arg(short, long)]
    pub open: bool,
    /// Changes nothing: generators are always timed
    #[arg(short, long)]
    pub generator: bool,
    /// Print one JSON object per solver
    #[arg(long)]
    pub json: bool,
    /// Print a table for a README
    #[arg(long, conflicts_with = "json")]
    pub markdown: bool,
    #[command(flatten)]
    pub settings: Settings,
}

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
        Catalog::new(&project, selection.query(), settings.recipe(Profile::Bench))
            .days(args.every.all)?;

    let criterion = Criterion::build(&project, settings.verbose)?;
    let effort = if args.long {
        Effort::LONG
    } else {
        Effort::QUICK
    };
    let recipe = files::digest(Recipe {
        verbose: false,
        ..settings.recipe(Profile::Bench)
    });
    let mut entries = Vec::new();
    errors.extend(session::for_each_day(
        &project,
        &built,
        &selection.input_choice(),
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
        entries.iter().for_each(bench::report::json);
    } else if !entries.is_empty() {
        entries
            .iter()
            .filter(|entry| entry.solver.is_none())
            .for_each(bench::report::untimed);
        if args.markdown {
            bench::report::markdown(&entries, &project.root, settings.debug)
        } else {
            bench::report::terminal(&entries)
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
