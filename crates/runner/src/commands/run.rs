//! `cargo aoc`: run a day, or all of them.

use clap::Args;

use super::options::{Every, Selection, Settings};
use super::steps::choosing;
use super::{conclude, new, open};
use crate::base::error::{Exit, Result};
use crate::build::{Builder, Days, Profile};
use crate::report::{self, Format};
use crate::run::Job;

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

pub fn run(
    Run {
        mut selection,
        every,
        generate,
        json,
        settings,
    }: Run,
) -> Result<Exit> {
    let mut project = open(&selection.which.scope)?;
    if generate {
        let which = &mut selection.which;
        let is_first = project.days(project.year(which.scope.year)?).is_empty();
        let puzzle = if is_first {
            new::next_puzzle(&project, which)
        } else {
            super::puzzle(&project, which)
        }?;
        new::add_day(&project, puzzle)?;
        (which.scope.year, which.day) = (Some(puzzle.year), Some(puzzle.day));
        project = open(&which.scope)?;
    }
    let mut builder = Builder::new(&project, settings.build_options(Profile::Release));
    let Days { built, mut errors } = builder.days(&selection.query(), every.all)?;
    let format = Format::Lines.json_or(json);
    report::compiler_warnings(&built, format);

    let (mut outcomes, mut heading) = (Vec::new(), None);
    errors.extend(choosing::for_each_day(
        &built,
        &selection.input_choice()?,
        |day, inputs| {
            let year = day.puzzle.year;
            if every.all && !json && heading.replace(year) != Some(year) {
                report::out(console::style(format!("AOC {year}")).bold());
            }
            outcomes.extend(
                settings
                    .solving(format, inputs)
                    .run(&Job::all(day, inputs))?,
            );
            Ok(())
        },
    )?);
    if every.all && !json {
        report::out("");
        report::summary(&outcomes);
    }
    Ok(conclude(&outcomes, &errors))
}
