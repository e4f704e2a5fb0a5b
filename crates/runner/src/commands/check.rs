//! `cargo aoc check`: compare every day with what is recorded, and record what is not.

use std::collections::BTreeMap;
use std::path::Path;

use super::inputs::Inputs;
use super::runner::Runner;
use super::{conclude, open};
use crate::build::Profile;
use crate::cli::Check;
use crate::data::answers::{self, Answers};
use crate::data::{Input, Source};
use crate::error::{Error, Exit, Result};
use crate::project::Project;
use crate::puzzle::Part;
use crate::report::{self, Format};
use crate::select::{BuiltDay, Days, Selector};
use crate::solve::{self, Outcome};
use crate::{files, ui};

pub fn check(args: &Check) -> Result<Exit> {
    let Check {
        selection,
        settings,
        ..
    } = args;
    if args.accept && selection.input.is_some() && selection.which.day.is_none() {
        return Err(Error::setup(
            "--accept with -i needs -d, or it could record another day's answers",
        ));
    }
    let project = open(&selection.which.scope)?;
    let all = selection.which.day.is_none() && selection.input.is_none();
    let Days { built, errors } =
        Selector::new(&project, selection, settings, Profile::Release).days(all)?;

    let mut checker = Checker {
        project: &project,
        args,
        outcomes: Vec::new(),
        errors,
        gaps: BTreeMap::new(),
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
    for (reason, what) in gaps {
        ui::note(format!("not checked ({reason}): {}", what.join(", ")));
    }
    let has_verdict = outcomes.iter().any(|outcome| outcome.status.is_verdict());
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
    /// What could not be checked, by reason.
    gaps: BTreeMap<&'static str, Vec<String>>,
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
        if all.is_empty() {
            self.gap("no example", day.puzzle);
        }
        if !selection.example {
            match inputs.own_if_present()? {
                Some(own) => all.push(own),
                None => self.gap("no input", day.puzzle),
            }
            for path in inputs.files.other_inputs() {
                all.push(inputs.load(Source::File(path))?);
            }
        }
        all.iter()
            .try_for_each(|input| self.input(day, &inputs, input))
    }

    fn input(&mut self, day: &BuiltDay, inputs: &Inputs, input: &Input) -> Result<()> {
        let may_accept = self.args.accept && !input.is_example;
        let is_wanted = |part| {
            input.suits(part)
                && (input.is_example || may_accept || input.answers.get(part).is_some())
        };
        let runner = Runner::new(
            self.project,
            &self.args.settings,
            Format::Failures.json_or(self.args.json),
        );
        let outcomes = runner.parts(day, input, is_wanted)?;

        for part in day.parts().filter(|&part| input.suits(part)) {
            let results = || {
                outcomes
                    .iter()
                    .filter(|outcome| outcome.solver.part == part)
            };
            let answer = results().find_map(|outcome| outcome.answer.as_deref());
            let gap = if results().any(|outcome| outcome.status.is_verdict()) {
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
            } else if answer.is_none() && is_wanted(part) {
                "unsolved"
            } else if input.answers.get(part).is_some() {
                "letters that cannot be read"
            } else if let (true, Some(answer), Source::File(path)) = (
                may_accept,
                answer.filter(|answer| !answer.is_empty()),
                &input.source,
            ) {
                self.accept(inputs, &answers::path_beside(path), part, answer)?;
                continue;
            } else {
                "no recorded answer"
            };
            self.gap(gap, format!("part {part} of {}", input.name));
        }
        let selection = &self.args.selection;
        let is_orphan = |&part: &Part| {
            input.answers.get(part).is_some() && day.parts().all(|solved| solved != part)
        };
        if let (Some(part), None, None) = (
            Part::BOTH.into_iter().find(is_orphan),
            selection.part,
            &selection.variant,
        ) {
            self.gap("no solver", format!("part {part} of {}", input.name));
        }
        self.outcomes.extend(outcomes);
        Ok(())
    }

    fn accept(&mut self, inputs: &Inputs, path: &Path, part: Part, answer: &str) -> Result<()> {
        // The site may have accepted an answer while the solver ran.
        let _turn = inputs.files.lock()?;
        if Answers::load(path)?.get(part).is_some() {
            self.gap(
                "recorded meanwhile",
                format!("part {part} in {}", files::show(path)),
            );
            return Ok(());
        }
        inputs.files.make_private(path)?;
        answers::record(path, part, answer)?;
        ui::say(format_args!(
            "Recorded part {part} = {} in {}",
            ui::brief(answer),
            files::show(path)
        ));
        self.recorded += 1;
        Ok(())
    }

    fn gap(&mut self, reason: &'static str, what: impl ToString) {
        self.gaps.entry(reason).or_default().push(what.to_string());
    }
}
