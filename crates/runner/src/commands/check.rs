//! `cargo aoc check`: compare every day with what is recorded, and record what is not.

use clap::Args;

use super::options::{Every, Selection, Settings};
use super::steps::solving::Solving;
use super::{conclude, open};
use crate::base::error::{Error, Exit, Result};
use crate::build::{Builder, Days, Profile};
use crate::report::{self, Format};
use crate::run::check::{Findings, Request};
use crate::run::{self, Outcome, Pending};

#[derive(Args)]
#[command(mut_arg("day", |arg| arg.help("Only this day")))]
pub struct Check {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub every: Every,
    /// Record the present answers of real inputs, for parts that have none
    #[arg(long, conflicts_with_all = ["variant", "example", "params"])]
    pub accept: bool,
    /// Print one JSON object per solver and input
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub settings: Settings,
}

pub fn check(args: &Check) -> Result<Exit> {
    let Check {
        selection,
        settings,
        ..
    } = args;
    if args.accept && selection.input.is_some() && selection.which.day.is_none() {
        return Err(Error::setup(
            "--accept with -i needs -d, or it could record another day's answers",
        ));
    }
    let project = open(&selection.which.scope)?;
    let all = selection.which.day.is_none() && selection.input.is_none();
    let mut query = selection.query();
    if all && query.variant.is_none() {
        // A day that has lost the selected part's solver must not drop out of the check.
        query.part = None;
    }
    let mut builder = Builder::new(&project, settings.build_options(Profile::Release));
    let Days { built, errors } = builder.days(&query, all)?;
    let solving = settings.solving(Format::Failures.json_or(args.json), &[]);
    report::compiler_warnings(&built, solving.format);
    let request = Request {
        choice: selection.input_choice()?,
        part: selection.part,
        is_one_variant: selection.variant.is_some(),
        accept: args.accept,
    };

    let mut findings = Findings::default();
    findings.errors = errors;
    let mut days = Vec::new();
    for day in &built {
        match request.inputs(day) {
            Ok(inputs) => days.push((day, inputs)),
            Err(error) => findings.errors.push(error),
        }
    }
    days.iter()
        .for_each(|(day, inputs)| report::inputs::loaded(day, inputs));
    let jobs = Vec::from_iter(days.iter().map(|(day, inputs)| request.jobs(day, inputs)));
    run::in_parallel(&jobs, solving.supervision, |pending| {
        for ((day, inputs), jobs) in days.iter().zip(pending) {
            match show_in_order(solving, jobs) {
                Ok(outcomes) => findings.add_day(&request, day, inputs, outcomes),
                Err(error) => findings.errors.push(error),
            }
        }
    });
    findings.finish(&request);

    if !args.json {
        report::summary(&findings.outcomes);
    }
    report::check::findings(&findings);
    Ok(conclude(&findings.outcomes, &findings.errors))
}

fn show_in_order(solving: Solving, jobs: Vec<Pending>) -> Result<Vec<Outcome>> {
    let mut outcomes = Vec::new();
    for pending in jobs {
        let job = pending.job;
        solving.announce(job)?;
        let outcome = solving.with_overflow_line(job, pending.wait()?);
        solving.show(&outcome, outcomes.last());
        outcomes.push(outcome);
    }
    Ok(outcomes)
}
