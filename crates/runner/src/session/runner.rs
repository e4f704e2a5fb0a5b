//! Running a day's solvers, and showing each outcome as it comes.

use std::time::Duration;

use super::RunOptions;
use crate::catalog::BuiltDay;
use crate::error::Result;
use crate::process::Supervision;
use crate::project::Project;
use crate::puzzle::Part;
use crate::report::Format;
use crate::solve::{self, Job, Outcome, Status};
use crate::store::Input;
use crate::ui;

pub struct Runner<'a> {
    pub(super) project: &'a Project,
    pub(super) format: Format,
    pub(super) verbose: bool,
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

    /// Runs a day on each input that suits it, and notes where unjudged variants disagree.
    pub fn each(&self, day: &BuiltDay, inputs: &[Input]) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        for input in inputs {
            if !day.parts().any(|part| input.suits(part)) {
                continue;
            }
            self.introduce(input, inputs.len() > 1);
            let jobs = Job::all(self.project, day, input);
            let results = self.jobs(jobs.filter(|job| input.suits(job.solver.part)))?;
            let unjudged = Part::BOTH
                .into_iter()
                .filter(|&part| input.expected(part).is_none());
            unjudged
                .filter_map(|part| solve::disagreement(&results, part))
                .for_each(ui::note);
            outcomes.extend(results);
        }
        Ok(outcomes)
    }

    /// Runs jobs one after another.
    pub(super) fn jobs<'j>(&self, jobs: impl Iterator<Item = Job<'j>>) -> Result<Vec<Outcome>> {
        let mut outcomes: Vec<Outcome> = Vec::new();
        for job in jobs {
            let outcome = self.run(job, None, outcomes.last())?;
            outcomes.extend(outcome);
        }
        Ok(outcomes)
    }

    /// Names an input that is one of several, and points out an empty one.
    pub(super) fn introduce(&self, input: &Input, is_one_of_several: bool) {
        if self.supervision.is_cancelled() {
            return;
        }
        if is_one_of_several && self.format == Format::Lines {
            let heading = console::style(format!("{}:", input.name));
            ui::say(heading.for_stderr().dim());
        }
        if input.text.is_empty() {
            ui::note(format!("{} is empty", input.name));
        }
    }

    /// Under `-v`, shows the command of a job that is about to run.
    pub(super) fn announce(&self, job: Job) -> Result<()> {
        if self.verbose {
            ui::say(format_args!("$ {}", job.describe()?));
        }
        Ok(())
    }

    /// Runs one solver and shows its outcome, unless it is cancelled or outlasts `patience`.
    /// `previous` is the outcome that was shown before it.
    pub(super) fn run(
        &self,
        job: Job,
        patience: Option<Duration>,
        previous: Option<&Outcome>,
    ) -> Result<Option<Outcome>> {
        if self.supervision.is_cancelled() {
            return Ok(None);
        }
        self.announce(job)?;
        let timeout = self.supervision.timeout.into_iter().chain(patience).min();
        let outcome = job.solve(Supervision {
            timeout,
            ..self.supervision
        })?;
        let is_out_of_patience =
            outcome.status == Status::Timeout && timeout != self.supervision.timeout;
        if is_out_of_patience || self.supervision.is_cancelled() {
            return Ok(None);
        }
        self.format.show(&outcome, previous);
        Ok(Some(outcome))
    }
}
