//! `cargo aoc bench`.

use clap::Args;
use clap::builder::NonEmptyStringValueParser;

use super::options::{Every, Selection, Settings};
use super::steps::choosing;
use super::{conclude, open};
use crate::base::error::{Exit, Result};
use crate::base::files;
use crate::base::process::{self, Supervision};
use crate::bench::readme::Readme;
use crate::bench::{Baselines, Effort, Entry, Sampler, criterion};
use crate::build::{Builder, Days, Profile};
use crate::project::Project;
use crate::report::{self, Format};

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
    let _lock = files::lock(&project.work_dir.join("bench.lock"), "benchmark")?;
    let options = settings.build_options(Profile::Bench);
    let (baseline, save_as) = (args.baseline.as_deref(), args.save_baseline.as_deref());
    let mut sampler = Sampler {
        effort: if args.long {
            Effort::LONG
        } else {
            Effort::QUICK
        },
        supervision: Supervision {
            timeout: settings.timeout,
            on_slow: report::still_running,
            ..Supervision::SILENT
        },
        baselines: Baselines::open(&project, &options, baseline, save_as)?,
    };
    if args.readme {
        // A README that cannot be updated is reported before the long wait.
        Readme::open(&project)?;
    }
    let days = |options| Builder::new(&project, options).days(&selection.query(), args.every.all);
    let Days {
        mut built,
        mut errors,
    } = days(options)?;
    report::compiler_warnings(&built, Format::Lines);
    // The bench profile may let an overflow wrap, so the answers are checked as a run builds them.
    let mut as_in_a_run = Vec::new();
    if !settings.debug {
        let strict = days(settings.build_options(Profile::Release))?;
        as_in_a_run = strict.built;
        built.retain(|day| as_in_a_run.iter().any(|other| other.puzzle == day.puzzle));
        if errors.is_empty() {
            errors = strict.errors;
        }
    }

    let mut entries = Vec::new();
    errors.extend(choosing::for_each_day(
        &built,
        &selection.input_choice()?,
        |day, inputs| {
            let strict = as_in_a_run.iter().find(|other| other.puzzle == day.puzzle);
            for input in inputs {
                entries.extend(sampler.sample(day, strict, input)?);
            }
            Ok(())
        },
    )?);
    show(&entries, &project, args);

    // The figures are out, so a failure from here on loses none of them.
    errors.extend(sampler.baselines.save().err());
    if args.readme && !entries.is_empty() {
        errors.extend(update_readme(&entries, &project).err());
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
        entries.iter().for_each(report::bench::json);
    } else if !entries.is_empty() {
        entries
            .iter()
            .filter(|entry| entry.solver_timing.is_none())
            .for_each(report::bench::untimed);
        if args.markdown {
            report::bench::markdown(entries, project, args.settings.debug);
        } else {
            report::bench::terminal(entries);
        }
    }
    report::bench::note_unsettled_changes(entries);
    if let Some(name) = &args.baseline {
        report::bench::note_gaps_in_baseline(entries, name);
    }
}

fn update_readme(entries: &[Entry], project: &Project) -> Result<()> {
    let readme = Readme::open(project)?;
    let path = readme.path.clone();
    readme.update(entries)?;
    report::did("Updated", &path);
    Ok(())
}

fn open_report(entries: &[Entry], project: &Project, verbose: bool) -> Result<()> {
    match criterion::report(entries, project, verbose)? {
        Some(page) => {
            report::note(format!("the report is {}", files::show(&page)));
            process::open_in_browser(&page).unwrap_or_else(|error| report::warning(&error));
        }
        None => report::note(
            "there is no report: Criterion needs ten samples, and nothing here has them",
        ),
    }
    Ok(())
}
