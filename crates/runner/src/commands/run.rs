//! `cargo aoc`: run a day, or all of them.

use clap::Args;

use super::options::{Every, Selection, Settings};
use super::{conclude, new, open};
use crate::cargo::Profile;
use crate::catalog::{self, Catalog, Days};
use crate::error::{Exit, Result};
use crate::report::{self, Format};
use crate::session::Runner;
use crate::solve::Status;
use crate::{scaffold, session, ui};

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub every: Every,
    /// Create the day first, if it is missing
    #[arg(short, long, conflicts_with = "all")]
    pub generate: bool,
    /// Print one JSON object per solver and input
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub settings: Settings,
}

pub fn run(mut args: Run) -> Result<Exit> {
    let mut project = open(&args.selection.which.scope)?;
    if args.generate {
        let which = &mut args.selection.which;
        let puzzle = match which.day {
            None if project.days(project.year(which.scope.year)?).is_empty() => {
                new::next_puzzle(&project, which)?
            }
            _ => catalog::puzzle(&project, which.scope.year, which.day)?,
        };
        scaffold::add_day(&project, puzzle)?;
        which.day = Some(puzzle.day);
        project = open(&which.scope)?;
    }
    let Run {
        selection,
        every,
        json,
        settings,
        ..
    } = &args;
    let Days { built, mut errors } = Catalog::new(
        &project,
        selection.query(),
        settings.recipe(Profile::Release),
    )
    .days(every.all)?;

    let runner = Runner::new(
        &project,
        settings.run_options(),
        Format::Lines.json_or(*json),
    );
    let mut outcomes = Vec::new();
    let mut heading = None;
    errors.extend(session::for_each_day(
        &project,
        &built,
        &selection.input_choice(),
        settings.verbose,
        |day, inputs| {
            let year = day.puzzle.year;
            if every.all && !json && heading.replace(year) != Some(year) {
                ui::out(console::style(format!("AOC {year}")).bold());
            }
            outcomes.extend(runner.each(day, inputs)?);
            Ok(())
        },
    )?);
    if every.all && !json {
        ui::out("");
        report::summary(&outcomes);
    }
    let is_guess = selection.input.is_some() && selection.which.day.is_none();
    if is_guess
        && outcomes
            .iter()
            .all(|outcome| outcome.status == Status::Failed)
        && let Some(first) = outcomes.first()
    {
        ui::hint(format!(
            "day {} ran because it is the highest; -d picks another",
            first.solver.day
        ));
    }
    Ok(conclude(&outcomes, &errors))
}
