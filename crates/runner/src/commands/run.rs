//! `cargo aoc`: run a day, or all of them.

use super::inputs::Inputs;
use super::{conclude, new, open};
use crate::build::Profile;
use crate::cli::{Run, Settings};
use crate::data::Input;
use crate::error::{Exit, Result};
use crate::process::{self, Supervision};
use crate::project::Project;
use crate::puzzle::Part;
use crate::report::{self, Format};
use crate::select::{self, BuiltDay, Days, Selector};
use crate::solve::{self, Job, Outcome};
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

    let run = Runner::new(&project, settings, Format::Lines.json_or(*json));
    let mut outcomes = Vec::new();
    for (index, day) in built.iter().enumerate() {
        if every.all && !json && (index == 0 || built[index - 1].puzzle.year != day.puzzle.year) {
            ui::out(console::style(format!("AOC {}", day.puzzle.year)).bold());
        }
        match Inputs::new(&project, day, settings.verbose).chosen(selection) {
            Ok(inputs) => outcomes.extend(run.each(day, &inputs)?),
            Err(error) => errors.push(error),
        }
    }
    if every.all && !json {
        ui::out("");
        report::summary(&outcomes);
    }
    Ok(conclude(&outcomes, &errors))
}

/// Runs solvers, showing each outcome as it comes.
pub struct Runner<'a> {
    project: &'a Project,
    format: Format,
    verbose: bool,
    pub supervision: Supervision<'a>,
}

impl<'a> Runner<'a> {
    pub fn new(project: &'a Project, settings: &Settings, format: Format) -> Self {
        let supervision = Supervision {
            prints: format.prints(),
            timeout: settings.timeout,
            cancel: None,
        };
        Self {
            project,
            format,
            verbose: settings.verbose,
            supervision,
        }
    }

    /// Runs a day on each of its inputs, with a word about anything that its lines do not show.
    pub fn each(&self, day: &BuiltDay, inputs: &[Input]) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        for input in inputs {
            if inputs.len() > 1 && self.format == Format::Lines {
                ui::say(
                    console::style(format!("{}:", input.name))
                        .for_stderr()
                        .dim(),
                );
            }
            if input.text.is_empty() {
                ui::note(format!("{} is empty", input.name));
            }
            let results = self.parts(day, input, |part| input.suits(part))?;
            let unjudged = Part::BOTH
                .into_iter()
                .filter(|&part| input.answers.get(part).is_none());
            unjudged
                .filter_map(|part| solve::disagreement(&results, part))
                .for_each(ui::note);
            outcomes.extend(results);
        }
        let is_left_out = |&part: &Part| {
            day.solvers.iter().any(|solver| solver.part == part)
                && inputs.iter().all(|input| !input.suits(part))
        };
        if let Some(part) = Part::BOTH
            .into_iter()
            .find(is_left_out)
            .filter(|_| !inputs.is_empty())
        {
            ui::note(format!(
                "part {part} did not run: no example has an answer for it"
            ));
        }
        Ok(outcomes)
    }

    /// Runs the solvers of the wanted parts on one input.
    pub fn parts(
        &self,
        day: &BuiltDay,
        input: &Input,
        is_wanted: impl Fn(Part) -> bool,
    ) -> Result<Vec<Outcome>> {
        let mut outcomes: Vec<Outcome> = Vec::new();
        for solver in day.solvers.iter().filter(|solver| is_wanted(solver.part)) {
            let job = Job {
                project: self.project,
                day,
                solver,
                input,
            };
            if self.verbose {
                ui::say(format_args!("$ {}", process::describe(&job.command())));
            }
            let outcome = job.solve(self.supervision)?;
            if self.supervision.is_cancelled() {
                break;
            }
            self.format.show(&outcome, outcomes.last());
            outcomes.push(outcome);
        }
        Ok(outcomes)
    }
}
