//! `cargo aoc check`: compare every day with what is recorded, and record what is not.

use super::inputs::Inputs;
use super::run::Runner;
use super::{conclude, open};
use crate::build::Profile;
use crate::cli::Check;
use crate::data::{Input, Source, answers};
use crate::error::{Error, Exit, Result};
use crate::project::Project;
use crate::puzzle::Part;
use crate::report::{self, Format};
use crate::select::{BuiltDay, Days, Selector};
use crate::solve::{self, Outcome, Status};
use crate::{files, ui};

pub fn check(args: &Check) -> Result<Exit> {
    let Check {
        selection,
        settings,
        ..
    } = args;
    let project = open(&selection.which.scope)?;
    let all = selection.which.day.is_none() && selection.input.is_none();
    let Days { built, errors } =
        Selector::new(&project, selection, settings, Profile::Release).days(all)?;

    let mut checker = Checker {
        project: &project,
        args,
        outcomes: Vec::new(),
        errors,
        gaps: Vec::new(),
        recorded: 0,
    };
    for day in &built {
        if let Err(error) = checker.day(day) {
            checker.errors.push(error);
        }
    }
    let Checker {
        outcomes,
        mut errors,
        gaps,
        recorded,
        ..
    } = checker;
    if !args.json {
        report::summary(&outcomes);
    }
    gaps.iter()
        .for_each(|gap| ui::note(format!("not checked: {gap}")));
    let has_verdict = outcomes
        .iter()
        .any(|outcome| outcome.status == Status::Correct || outcome.status.is_bad());
    if !has_verdict && recorded == 0 && errors.is_empty() {
        errors.push(Error::setup("nothing was checked").hint("fill in an example's answers file, or record your input's answers with `cargo aoc check --accept`"));
    }
    Ok(conclude(&outcomes, &errors))
}

struct Checker<'a> {
    project: &'a Project,
    args: &'a Check,
    outcomes: Vec<Outcome>,
    errors: Vec<Error>,
    /// What could not be checked, and why.
    gaps: Vec<String>,
    recorded: usize,
}

impl Checker<'_> {
    fn day(&mut self, day: &BuiltDay) -> Result<()> {
        let Check {
            selection,
            settings,
            ..
        } = self.args;
        let inputs = Inputs::new(self.project, day, settings.verbose);
        if let Some(path) = &selection.input {
            return self.input(day, &inputs, &inputs.load(Source::given(path)?)?);
        }
        let mut all = inputs.filled_examples()?;
        let mut missing = Vec::from_iter(all.is_empty().then_some("no example"));
        if !selection.example {
            missing.extend((!inputs.files.has_input()).then_some("no input"));
            all.extend(inputs.own_if_present()?);
            for path in inputs.files.other_inputs() {
                all.push(inputs.load(Source::File(path))?);
            }
        }
        if !missing.is_empty() {
            self.gaps
                .push(format!("{} has {}", day.puzzle, missing.join(" and ")));
        }
        all.iter()
            .try_for_each(|input| self.input(day, &inputs, input))
    }

    fn input(&mut self, day: &BuiltDay, inputs: &Inputs, input: &Input) -> Result<()> {
        let may_accept = self.args.accept && !input.is_example;
        let is_wanted = |part| {
            if input.is_example {
                input.suits(part)
            } else {
                may_accept || input.answers.get(part).is_some()
            }
        };
        let runner = Runner::new(
            self.project,
            &self.args.settings,
            Format::Failures.json_or(self.args.json),
        );
        let outcomes = runner.parts(day, input, is_wanted)?;

        for part in Part::BOTH
            .into_iter()
            .filter(|&part| day.solvers.iter().any(|solver| solver.part == part))
        {
            let results: Vec<&Outcome> = outcomes
                .iter()
                .filter(|outcome| outcome.solver.part == part)
                .collect();
            let is_recorded = input.answers.get(part).is_some();
            let gap = if !input.suits(part)
                || results
                    .iter()
                    .any(|outcome| outcome.status == Status::Correct || outcome.status.is_bad())
            {
                continue;
            } else if let Some(quarrel) = solve::disagreement(&outcomes, part) {
                let refusal = if may_accept {
                    ", so nothing is recorded"
                } else {
                    ""
                };
                self.errors.push(Error::new(
                    Exit::Failure,
                    format!("on {}, {quarrel}{refusal}", input.name),
                ));
                continue;
            } else if let Some(answer) =
                results.iter().find_map(|outcome| outcome.answer.as_deref())
            {
                match &input.source {
                    _ if is_recorded => "draws letters that cannot be read",
                    Source::File(path) if may_accept && !answer.is_empty() => {
                        let path = answers::path_beside(path);
                        inputs.files.make_private(&path)?;
                        answers::record(&path, part, answer)?;
                        ui::say(format_args!(
                            "Recorded part {part} = {} in {}",
                            ui::brief(answer),
                            files::show(&path)
                        ));
                        self.recorded += 1;
                        continue;
                    }
                    _ => "has no recorded answer",
                }
            } else if results.is_empty() {
                "has no recorded answer"
            } else {
                "is unsolved"
            };
            self.gaps
                .push(format!("part {part} of {} {gap}", input.name));
        }
        self.outcomes.extend(outcomes);
        Ok(())
    }
}
