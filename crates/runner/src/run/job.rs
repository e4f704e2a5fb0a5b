//! One solver on one input, and the process that runs it.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use super::message::Message;
use super::{Failure, Outcome};
use crate::base::error::Result;
use crate::base::files;
use crate::base::process::{self, Ending, Scratch, Supervision};
use crate::build::{BuiltDay, Solver};
use crate::store::{Input, Use, answers};

/// An example that is only shown may be meant for the other part, so its solver may never end.
const TIME_FOR_SHOWING: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub day: &'a BuiltDay<'a>,
    pub solver: &'a Solver,
    pub input: &'a Input,
}

impl<'a> Job<'a> {
    /// A job for each solver on each input that its part uses. Those that count come first.
    pub fn all(day: &'a BuiltDay<'a>, inputs: &'a [Input]) -> Vec<Self> {
        let on = |input| {
            day.solvers
                .iter()
                .map(move |solver| Self { day, solver, input })
        };
        let mut jobs = Vec::from_iter(inputs.iter().flat_map(on));
        jobs.retain(|job| job.input.use_in(job.solver.part) != Use::IsSkipped);
        jobs.sort_by_key(|job| !job.counts());
        jobs
    }

    pub fn counts(self) -> bool {
        self.input.use_in(self.solver.part) == Use::Counts
    }

    pub fn solve(self, mut supervision: Supervision) -> Result<Outcome> {
        if !self.counts() {
            supervision.timeout.get_or_insert(TIME_FOR_SHOWING);
        }
        let result = match self.launch(&[], supervision)? {
            (_, Some(Message::Answer(answer))) => Ok(answer),
            (ending, message) => Err(Failure::of(ending, message, self.day.project)),
        };
        Ok(Outcome::of(self, result))
    }

    /// Times repeated calls. `plan` holds how many samples to take of the generator and of the
    /// solver, and the nanoseconds that each should last. Each sample is nanoseconds per call.
    pub fn sample(
        self,
        plan: [u64; 3],
        supervision: Supervision,
    ) -> Result<Result<[Vec<f64>; 2], Failure>> {
        Ok(match self.launch(&plan, supervision)? {
            (_, Some(Message::Samples(samples))) => Ok(samples),
            (ending, message) => Err(Failure::of(ending, message, self.day.project)),
        })
    }

    /// A command that the user can type to run this job, for instance under a debugger. It reads a
    /// copy of the text as solvers see it.
    pub fn describe(self) -> Result<String> {
        let name = format!("input-{}.txt", files::digest(&self.input.text));
        let copy = self.day.project.work_dir.join(name);
        files::replace(&copy, &self.input.text)?;
        let params = self.input.params.iter();
        let params = params.map(|(name, value)| process::describe_variable(name, value));
        Ok(String::from_iter(params) + &process::describe(&self.command(&copy)))
    }

    /// The command that prints this solver's answer for the text in `file`.
    fn command(self, file: &Path) -> Command {
        let launcher = &self.day.launcher;
        let mut command = Command::new(&launcher.executable);
        command.arg(self.solver.function()).arg(file);
        command.envs(&launcher.variables);
        // A parameter left in the shell, or in Cargo's `[env]`, must not change an answer.
        let from_cargo = launcher.variables.keys().map(Into::into);
        let names = env::vars_os().map(|(name, _)| name).chain(from_cargo);
        for stray in names.filter(|name| is_param(name)) {
            command.env_remove(stray);
        }
        command.envs(&self.input.params);
        command
    }

    /// Runs the launcher on the text as it was loaded, whatever its file holds by now.
    fn launch(self, plan: &[u64], supervision: Supervision) -> Result<(Ending, Option<Message>)> {
        let BuiltDay { project, krate, .. } = self.day;
        let (input, report) = (Scratch::new()?, Scratch::new()?);
        input.write(&self.input.text)?;

        let mut command = self.command(&input.path);
        command
            .arg(&report.path)
            .args(plan.iter().map(u64::to_string));
        if env::var_os("RUST_MIN_STACK").is_none() {
            command.env("RUST_MIN_STACK", (64 << 20).to_string());
        }
        if krate.is_classic && krate.classic_inputs().is_dir() {
            // Where cargo-aoc runs solvers: some read and write paths that start from there.
            let folder = project.work_dir.join("aoc-autobuild");
            files::create_folder(&folder)?;
            command.current_dir(folder);
        }
        // The launcher starts the solver once its report is not empty.
        let start = || report.write("started");
        let name = format!("{} on {}", self.solver.title(), self.input.source);
        let ending = process::supervise(&mut command, &name, supervision, start)?;

        Ok((ending, Message::decode(&report.read()?)))
    }
}

/// Letter case is ignored, as Windows ignores it.
fn is_param(variable: &OsStr) -> bool {
    let name = variable.to_string_lossy().to_ascii_uppercase();
    name.starts_with(answers::PARAM_PREFIX)
}

/// The input's parameters whose names no string in the day's source holds, as after a misspelling.
pub fn unread_params(day: &BuiltDay, input: &Input) -> Vec<String> {
    let mut unread = Vec::from_iter(input.params.keys());
    let sources = day.launcher.sources.iter();
    for path in sources.filter(|path| files::name(path).ends_with(".rs")) {
        if unread.is_empty() {
            break;
        }
        let source = fs::read_to_string(path).unwrap_or_default();
        for text in source.split('"') {
            unread.retain(|&variable| {
                *variable != text && *variable != answers::param_variable(text)
            });
        }
    }
    let name = |variable: &String| variable[answers::PARAM_PREFIX.len()..].to_lowercase();
    unread.into_iter().map(name).collect()
}
