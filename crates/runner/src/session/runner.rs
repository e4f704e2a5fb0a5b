//! Running a day's solvers, and showing each outcome as it comes.

use super::RunOptions;
use crate::catalog::BuiltDay;
use crate::error::Result;
use crate::process::{self, Supervision};
use crate::project::Project;
use crate::puzzle::Part;
use crate::report::Format;
use crate::solve::{self, Job, Outcome};
use crate::store::Input;
use crate::ui;

pub struct Runner<'a> {
    project: &'a Project,
    format: Format,
    verbose: bool,
    pub supervision: Supervision<'a>,
}

impl<'a> Runner<'a> {
    pub fn new(project: &'a Project, options: RunOptions, format: Format) -> Self {
        let supervision = Supervision {
            prints: format.prints(),
            timeout: options.timeout,
            cancel: None,
        };
        Self {
            project,
            format,
            verbose: options.verbose,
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
        let is_left_out =
            |&part: &Part| !inputs.is_empty() && inputs.iter().all(|input| !input.suits(part));
        if let Some(part) = day.parts().find(is_left_out) {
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
