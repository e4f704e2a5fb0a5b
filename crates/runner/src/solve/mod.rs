//! Running one solver on one input, in a process of its own, so that whatever it does it fails
//! alone.

mod failure;
mod outcome;
mod report;

use std::env;
use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

pub use self::failure::Failure;
pub use self::outcome::{Outcome, Status, disagreement};
use self::report::Report;
use crate::cargo::{self, Recipe};
use crate::catalog::BuiltDay;
use crate::error::{Error, Result};
use crate::files;
use crate::macros::Solver;
use crate::process::{self, Ending, Prints, Scratch, Supervision};
use crate::project::Project;
use crate::store::{Input, answers};

/// The launcher's exit code when it cannot write its report.
const CANNOT_REPORT: i32 = 74;

/// One solver, aimed at one input.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub project: &'a Project,
    pub day: &'a BuiltDay<'a>,
    pub solver: &'a Solver,
    pub input: &'a Input,
}

impl<'a> Job<'a> {
    /// A job for each of the day's solvers.
    pub fn all(
        project: &'a Project,
        day: &'a BuiltDay<'a>,
        input: &'a Input,
    ) -> impl Iterator<Item = Self> {
        day.solvers.iter().map(move |solver| Self {
            project,
            day,
            solver,
            input,
        })
    }

    pub fn solve(self, supervision: Supervision) -> Result<Outcome> {
        let Self {
            day, solver, input, ..
        } = self;
        let mut outcome = Outcome {
            year: day.puzzle.year,
            solver: solver.clone(),
            input: input.name.clone(),
            example: input.is_example,
            status: Status::Solved,
            answer: None,
            expected: input.expected(solver.part).map(String::from),
            guess: input.answers.guess(solver.part).map(String::from),
            error: None,
            generator_ns: None,
            solver_ns: None,
            is_judged_by_site: false,
        };
        match self.launch(&[], supervision)? {
            (_, Some(Report::Answer(answer))) => {
                outcome.generator_ns = Some(answer.generator_ns);
                outcome.solver_ns = Some(answer.solver_ns);
                outcome.judge(answers::tidy(&answer.text), input);
            }
            (ending, report) => {
                let mut failure = Failure::of(ending, report, self.project);
                if failure.is_overflow_without_line {
                    failure = self.fail_with_debug_info(supervision).unwrap_or(failure);
                }
                let Failure { status, cause, .. } = failure;
                (outcome.status, outcome.error) = (status, Some(cause));
            }
        }
        Ok(outcome)
    }

    /// An overflow inside `sum()` happens on a line of the standard library. Only a build with
    /// debug info can tell which of the user's lines called it, and that build is slower to link,
    /// so it is made only now. Returns `None` unless the solver panics again.
    fn fail_with_debug_info(self, supervision: Supervision) -> Option<Failure> {
        let Self { project, day, .. } = self;
        let recipe = Recipe {
            debug_info: true,
            verbose: false,
            ..day.launcher.recipe.clone()
        };
        let mut launchers =
            cargo::launchers(&project.workspace, &[&day.krate.package], &recipe).ok()?;
        let day = &BuiltDay {
            launcher: launchers.pop()?.ok()?,
            solvers: day.solvers.clone(),
            ..*day
        };
        let silent = Supervision {
            prints: Prints::Nowhere,
            ..supervision
        };
        let (ending, report) = Job { day, ..self }.launch(&[], silent).ok()?;
        let has_panicked = matches!(report, Some(Report::Panic(_)));
        has_panicked.then(|| Failure::of(ending, report, project))
    }

    /// The command that prints this solver's answer for the text in `file`.
    fn command(self, file: &Path) -> Command {
        let mut command = self.day.launcher.command();
        command.arg(self.solver.function()).arg(file);
        // A parameter left in the shell, or in Cargo's `[env]`, must not change an answer.
        let from_cargo = command.get_envs().map(|(name, _)| name.to_owned());
        let names = env::vars_os().map(|(name, _)| name).chain(from_cargo);
        for stray in names.filter(|name| is_param(name)).collect::<Vec<_>>() {
            command.env_remove(stray);
        }
        command.envs(&self.input.params);
        command
    }

    /// A command that the user can type to run this job, for instance under a debugger.
    pub fn describe(self) -> Result<String> {
        let command = self.command(&self.input.lasting_file(self.project)?);
        let params = command.get_envs().filter(|(name, _)| is_param(name));
        Ok(process::describe_variables(params) + &process::describe(&command))
    }

    /// Times repeated calls. `plan` holds how many samples to take of the generator and of the
    /// solver, and the nanoseconds that each should last. Each sample is nanoseconds per call.
    pub fn sample(
        self,
        plan: [u64; 3],
        supervision: Supervision,
    ) -> Result<Result<[Vec<f64>; 2], Failure>> {
        Ok(match self.launch(&plan, supervision)? {
            (_, Some(Report::Samples(samples))) => Ok(samples),
            (ending, report) => Err(Failure::of(ending, report, self.project)),
        })
    }

    /// Runs the launcher on the text as it was loaded, whatever its file holds by now.
    fn launch(self, plan: &[u64], supervision: Supervision) -> Result<(Ending, Option<Report>)> {
        let Self { project, day, .. } = self;
        let (input, report) = (Scratch::new()?, Scratch::new()?);
        input.write(&self.input.text)?;

        let mut command = self.command(&input.path);
        command
            .arg(&report.path)
            .args(plan.iter().map(u64::to_string));
        if env::var_os("RUST_MIN_STACK").is_none() {
            command.env("RUST_MIN_STACK", (64 << 20).to_string());
        }
        if day.krate.is_classic && day.krate.classic_inputs().is_dir() {
            // Where cargo-aoc runs solvers: some read and write paths that start from there.
            let folder = project.work_dir.join("aoc-autobuild");
            files::create_folder(&folder)?;
            command.current_dir(folder);
        }
        // The launcher starts the solver once its report is not empty.
        let start = || report.write("started");
        let ending = process::supervise(&mut command, &self.solver.title(), supervision, start)?;

        let contents = report.read()?;
        match ending {
            Ending::Exited(exit, cause)
                if exit.code() == Some(CANNOT_REPORT) && contents.is_empty() =>
            {
                let folder = files::show(&env::temp_dir());
                let message = format!("cannot write the solver's result in {folder}");
                Err(Error::setup(format!(
                    "{message}: {}",
                    cause.lines().last().unwrap_or("the cause is shown above")
                )))
            }
            ending => Ok((ending, Report::decode(&contents))),
        }
    }
}

/// Letter case is ignored, as Windows ignores it.
fn is_param(variable: &OsStr) -> bool {
    let name = variable.to_string_lossy().to_ascii_uppercase();
    name.starts_with(answers::PARAM_PREFIX)
}
