//! `cargo aoc bench`.

use clap::Args;
use clap::builder::NonEmptyStringValueParser;

use super::options::{Every, Selection, Settings};
use super::{conclude, open};
use crate::bench::readme::Readme;
use crate::bench::{Baselines, Effort, Entry, Sampler, criterion, report};
use crate::cargo::Profile;
use crate::catalog::{Catalog, Days};
use crate::error::{Exit, Result};
use crate::project::Project;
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
    /// Compare with the run saved under this name, not with the last one
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    pub baseline: Option<String>,
    /// Save this run under a name, to compare with later
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    pub save_baseline: Option<String>,
    /// Open Criterion's report in a browser
    #[arg(short, long)]
    pub open: bool,
    /// Changes nothing: generators are always timed
    #[arg(short, long)]
    pub generator: bool,
    /// Print one JSON object per solver
    #[arg(long)]
    pub json: bool,
    /// Print the table as Markdown
    #[arg(long, conflicts_with = "json")]
    pub markdown: bool,
    /// Keep a table of the days' times in README.md
    #[arg(long, conflicts_with_all = ["part", "variant", "input", "example", "debug"])]
    pub readme: bool,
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
    let recipe = settings.recipe(Profile::Bench);
    let (baseline, save_as) = (args.baseline.as_deref(), args.save_baseline.as_deref());
    let mut sampler = Sampler {
        project: &project,
        effort: if args.long {
            Effort::LONG
        } else {
            Effort::QUICK
        },
        timeout: settings.timeout,
        baselines: Baselines::open(&project, &recipe, baseline, save_as)?,
    };
    if args.readme {
        // A README that cannot be updated is reported before the long wait.
        Readme::open(&project)?;
    }
    let Days { built, mut errors } =
        Catalog::new(&project, selection.query(), recipe).days(args.every.all)?;

    let mut entries = Vec::new();
    let choice = selection.input_choice();
    errors.extend(session::for_each_day(
        &project,
        &built,
        &choice,
        settings.verbose,
        |day, inputs| {
            for input in inputs {
                entries.extend(sampler.sample(day, input)?);
            }
            Ok(())
        },
    )?);
    show(&entries, &project, args);

    // The figures are out, so a failure from here on loses none of them.
    errors.extend(sampler.baselines.save().err());
    if args.readme {
        errors.extend(
            Readme::open(&project)
                .and_then(|readme| readme.update(&entries))
                .err(),
        );
    }
    if args.open {
        errors.extend(open_report(&entries, &project, settings.verbose).err());
    }
    Ok(conclude(
        entries.iter().map(|entry| &entry.outcome),
        &errors,
    ))
}

fn show(entries: &[Entry], project: &Project, args: &Bench) {
    if args.json {
        entries.iter().for_each(report::json);
    } else if !entries.is_empty() {
        entries
            .iter()
            .filter(|entry| !entry.is_timed())
            .for_each(report::untimed);
        if args.markdown {
            report::markdown(entries, project, args.settings.debug);
        } else {
            report::terminal(entries);
        }
    }
    report::notes(entries, args.baseline.as_deref());
}

fn open_report(entries: &[Entry], project: &Project, verbose: bool) -> Result<()> {
    match criterion::report(entries, project, verbose)? {
        Some(page) => {
            ui::note(format!("the report is {}", files::show(&page)));
            process::open_in_browser(&page).unwrap_or_else(|error| ui::warning(&error));
        }
        None => {
            ui::note("there is no report: Criterion needs ten samples, and nothing here has them")
        }
    }
    Ok(())
}
