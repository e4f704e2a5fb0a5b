//! `cargo aoc`: run a day, or all of them.

use super::runner::Runner;
use super::{conclude, inputs, new, open};
use crate::build::Profile;
use crate::cli::Run;
use crate::error::{Exit, Result};
use crate::report::{self, Format};
use crate::select::{self, Days, Selector};
use crate::solve::Status;
use crate::{scaffold, ui};

pub fn run(mut args: Run) -> Result<Exit> {
    let mut project = open(&args.selection.which.scope)?;
    if args.generate {
        let which = &mut args.selection.which;
        let puzzle = match which.day {
            None if project.days(project.year(which.scope.year)?).is_empty() => {
                new::next_puzzle(&project, which)?
            }
            _ => select::puzzle(&project, which)?,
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
    let Days { built, mut errors } =
        Selector::new(&project, selection, settings, Profile::Release).days(every.all)?;

    let runner = Runner::new(&project, settings, Format::Lines.json_or(*json));
    let mut outcomes = Vec::new();
    let mut heading = None;
    errors.extend(inputs::for_each_day(
        &project,
        &built,
        selection,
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
