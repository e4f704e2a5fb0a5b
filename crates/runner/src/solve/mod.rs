//! Running one solver on one input, in a process of its own, so that whatever it does it fails
//! alone. `harness/launcher.rs` describes the report that the process leaves.

mod failure;

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use serde::Serialize;

pub use self::failure::Failure;
use crate::cargo::Solver;
use crate::catalog::BuiltDay;
use crate::error::{FileContext, Result};
use crate::process::{self, Ending, Supervision};
use crate::project::Project;
use crate::puzzle::{Part, Puzzle, Year};
use crate::store::{Input, answers};
use crate::{files, ui};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// There was nothing to compare the answer with.
    Solved,
    Correct,
    Wrong,
    Unsolved,
    Failed,
    Timeout,
}

impl Status {
    /// The solver was shown to be right, or not to be.
    pub fn is_verdict(self) -> bool {
        self == Self::Correct || self.is_bad()
    }

    pub fn is_bad(self) -> bool {
        matches!(self, Self::Wrong | Self::Failed | Self::Timeout)
    }
}

/// What became of a solver. As JSON, this is a line of `--json`.
#[derive(Clone, Debug, Serialize)]
pub struct Outcome {
    pub year: Year,
    #[serde(flatten)]
    pub solver: Solver,
    pub input: String,
    pub example: bool,
    pub status: Status,
    pub answer: Option<String>,
    pub expected: Option<String>,
    /// The example's guessed answer, which decides no status.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guess: Option<String>,
    /// Why there is no answer, or why the site's verdicts rule it out.
    pub error: Option<String>,
    /// Zero for a solver without a generator.
    pub generator_ns: Option<u64>,
    pub solver_ns: Option<u64>,
}

impl Outcome {
    pub fn puzzle(&self) -> Puzzle {
        Puzzle {
            year: self.year,
            day: self.solver.day,
        }
    }

    /// Whether the answer is the guessed one. `None` if either is missing.
    pub fn matches_guess(&self) -> Option<bool> {
        answers::matches(self.answer.as_deref()?, self.guess.as_deref()?)
    }

    /// Whether the part has a known answer, but the solver reached `todo!()`.
    pub fn lacks_known_answer(&self) -> bool {
        self.status == Status::Unsolved && self.expected.is_some()
    }

    /// Compares the answer with what is known about the input.
    fn judge(&mut self, answer: String, input: &Input) {
        let text = answers::letters(&answer).unwrap_or_else(|| answer.clone());
        let rejection = input.history.rules_out(self.solver.part, &text);
        let expected = self.expected.as_deref();
        self.status = match expected.and_then(|expected| answers::matches(&answer, expected)) {
            _ if rejection.is_some() => Status::Wrong,
            Some(true) => Status::Correct,
            Some(false) => Status::Wrong,
            None => Status::Solved,
        };
        self.error = rejection.map(|rejection| rejection.against(&text));
        self.answer = Some(answer);
    }

    /// Whether both come from one day on one input.
    pub fn shares_input_with(&self, other: &Self) -> bool {
        self.puzzle() == other.puzzle() && self.input == other.input
    }

    pub fn input_file_name(&self) -> &str {
        files::name(Path::new(&self.input))
    }

    /// Names the solver, so that an example's answer never passes for a real one.
    pub fn title(&self) -> String {
        self.solver.title() + if self.example { " (example)" } else { "" }
    }
}

/// If the variants of a part gave different answers, says which gave what.
pub fn disagreement(outcomes: &[Outcome], part: Part) -> Option<String> {
    let of_part = outcomes
        .iter()
        .filter(|outcome| outcome.solver.part == part);
    let answers: Vec<(&str, &str)> = of_part
        .filter_map(|outcome| Some((outcome.solver.variant(), outcome.answer.as_deref()?)))
        .collect();
    let claims = answers
        .iter()
        .map(|(variant, answer)| format!("{variant} gives {}", ui::brief(answer)));
    answers
        .iter()
        .any(|(_, answer)| *answer != answers[0].1)
        .then(|| {
            format!(
                "the variants of part {part} disagree: {}",
                ui::commas(claims)
            )
        })
}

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
        };
        match self.launch(&[], supervision)? {
            Ok((words, text)) => {
                let mut times = words.split(' ').skip(1).map(|time| time.parse().ok());
                (outcome.generator_ns, outcome.solver_ns) =
                    (times.next().flatten(), times.next().flatten());
                outcome.judge(answers::tidy(&text), input);
            }
            Err(Failure { status, cause }) => {
                (outcome.status, outcome.error) = (status, Some(cause))
            }
        }
        Ok(outcome)
    }

    /// The command that prints this solver's answer.
    pub fn command(self) -> Command {
        let mut command = self.day.launcher.command();
        command.arg(self.solver.function()).arg(&self.input.file);
        // A parameter left in the shell, or in Cargo's `[env]`, must not change an answer.
        let from_cargo = command.get_envs().map(|(name, _)| name.to_owned());
        let names = env::vars_os().map(|(name, _)| name).chain(from_cargo);
        for stray in names.filter(|name| is_param(name)).collect::<Vec<_>>() {
            command.env_remove(stray);
        }
        command.envs(&self.input.params);
        command
    }

    /// [`Self::command`] as the user would type it, with its parameters.
    pub fn describe(self) -> String {
        let command = self.command();
        let params = command.get_envs().filter(|(name, _)| is_param(name));
        process::describe_variables(params) + &process::describe(&command)
    }

    /// Times repeated calls. `plan` holds how many samples to take of the generator and of the
    /// solver, and the nanoseconds that each should last. Each sample is nanoseconds per call.
    pub fn sample(
        self,
        plan: [u64; 3],
        supervision: Supervision,
    ) -> Result<Result<[Vec<f64>; 2], Failure>> {
        let numbers = |line: &str| line.split_whitespace().flat_map(str::parse).collect();
        Ok(self.launch(&plan, supervision)?.map(|(_, text)| {
            let (generator, solver) = text.split_once('\n').unwrap_or_default();
            [generator, solver].map(numbers)
        }))
    }

    /// Runs the launcher, and returns its report's words and text.
    fn launch(
        self,
        plan: &[u64],
        supervision: Supervision,
    ) -> Result<Result<(String, String), Failure>> {
        let Self { project, day, .. } = self;
        // The launcher creates the file as it ends, so Ctrl-C leaves none behind.
        let report = project
            .work_dir
            .join(format!("report-{}", std::process::id()));
        let _ = fs::remove_file(&report);

        let mut command = self.command();
        command.arg(&report).args(plan.iter().map(u64::to_string));
        if env::var_os("RUST_MIN_STACK").is_none() {
            command.env("RUST_MIN_STACK", (64 << 20).to_string());
        }
        if project.declared_year.is_none() && day.krate.classic_inputs().is_dir() {
            // Where cargo-aoc runs solvers: some read and write paths that start from there.
            let folder = project.work_dir.join("aoc-autobuild");
            files::create_folder(&folder)?;
            command.current_dir(folder);
        }
        let ending = process::supervise(&mut command, &self.solver.title(), supervision)?;

        let text = fs::read_to_string(&report).unwrap_or_default();
        if report.exists() {
            fs::remove_file(&report).cannot("remove", &report)?;
        }
        let (words, text) = text.split_once('\n').unwrap_or_default();
        Ok(match ending {
            Ending::Exited(..) if words.starts_with("answer") || words == "samples" => {
                Ok((words.into(), text.into()))
            }
            _ => Err(Failure::of(ending, words, text, project)),
        })
    }
}

/// Letter case is ignored, as Windows ignores it.
fn is_param(variable: &OsStr) -> bool {
    let name = variable.to_string_lossy().to_ascii_uppercase();
    name.starts_with(answers::PARAM_PREFIX)
}
