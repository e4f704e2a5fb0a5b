//! `cargo aoc check`: compare every day with what is recorded, and record what is not.

use std::path::Path;

use clap::Args;

use super::options::{Every, Selection, Settings};
use super::{conclude, open};
use crate::cargo::Profile;
use crate::catalog::{BuiltDay, Catalog, Days};
use crate::error::{Error, Exit, Result};
use crate::project::Project;
use crate::puzzle::Part;
use crate::report::{self, Format, Gaps};
use crate::session::Inputs;
use crate::session::Runner;
use crate::solve::{self, Outcome, Status};
use crate::store::answers::{self, Answers};
use crate::store::{Input, PuzzleFiles, Source};
use crate::{files, ui};

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub every: Every,
    /// Record the present answers of real inputs, for parts that have none
    #[arg(long, conflicts_with_all = ["variant", "example", "params"])]
    pub accept: bool,
    /// Print one JSON object per solver and input
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub settings: Settings,
}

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
    let Days { built, errors } = Catalog::new(
        &project,
        selection.query(),
        settings.recipe(Profile::Release),
    )
    .days(all)?;

    let mut checker = Checker {
        project: &project,
        args,
        outcomes: Vec::new(),
        errors,
        gaps: Gaps::default(),
        has_recorded: false,
    };
    for day in &built {
        checker
            .day(day)
            .unwrap_or_else(|error| checker.errors.push(error));
    }
    Ok(checker.finish())
}

struct Checker<'a> {
    project: &'a Project,
    args: &'a Check,
    outcomes: Vec<Outcome>,
    errors: Vec<Error>,
    gaps: Gaps,
    has_recorded: bool,
}

impl Checker<'_> {
    /// The examples come first, so that `--accept` knows how they went.
    fn day(&mut self, day: &BuiltDay) -> Result<()> {
        let Check {
            selection,
            settings,
            ..
        } = self.args;
        let inputs = Inputs::new(self.project, day, settings.verbose);
        if let Some(path) = &selection.input {
            return self.input(day, &inputs.files, &inputs.load(Source::given(path)?)?);
        }
        let mut all = inputs.filled_examples()?;
        if all.is_empty() {
            self.gaps.add("no example", day.puzzle, "");
        }
        if !selection.example {
            match inputs.own_if_present()? {
                Some(own) => all.push(own),
                None => self.gaps.add("no input", day.puzzle, ""),
            }
            for path in inputs.files.other_inputs() {
                all.push(inputs.load(Source::File(path))?);
            }
        }
        all.iter()
            .try_for_each(|input| self.input(day, &inputs.files, input))
    }

    fn input(&mut self, day: &BuiltDay, puzzle_files: &PuzzleFiles, input: &Input) -> Result<()> {
        let Check {
            selection,
            settings,
            accept,
            json,
            ..
        } = self.args;
        let is_recorded = |part| input.answers.get(part).is_some();
        let is_wanted =
            |part| input.suits(part) && (input.is_example || *accept || is_recorded(part));
        let runner = Runner::new(
            self.project,
            settings.run_options(),
            Format::Failures.json_or(*json),
        );
        let outcomes = runner.parts(day, input, is_wanted)?;

        let mut gaps = [None; 2];
        for (part, gap) in Part::BOTH.into_iter().zip(&mut gaps) {
            let results = || {
                outcomes
                    .iter()
                    .filter(|outcome| outcome.solver.part == part)
            };
            let answer = results().find_map(|outcome| outcome.answer.as_deref());
            *gap = if day.parts().all(|solved| solved != part) {
                (is_recorded(part) && selection.part.is_none() && selection.variant.is_none())
                    .then_some("no solver")
            } else if !input.suits(part) || results().any(|outcome| outcome.status.is_verdict()) {
                None
            } else if let Some(quarrel) = solve::disagreement(&outcomes, part) {
                self.refuse(input, &quarrel)
            } else if answer.is_none() && is_wanted(part) {
                Some("unsolved")
            } else if is_recorded(part) {
                Some("letters that cannot be read")
            } else if let (Some(answer), Source::File(path)) = (answer, &input.source)
                && !answer.is_empty()
                && !input.is_example
            {
                self.accept(
                    puzzle_files,
                    input,
                    &answers::path_beside(path),
                    part,
                    answer,
                )?
            } else {
                Some("no recorded answer")
            };
        }
        let is_own = input.source == Source::File(puzzle_files.input.clone());
        let name = if is_own {
            String::new()
        } else {
            format!(" on {}", input.name)
        };
        for (part, gap) in Part::BOTH.into_iter().zip(gaps) {
            let part = if gaps[0] == gaps[1] {
                String::new()
            } else {
                format!(" part {part}")
            };
            gap.into_iter()
                .for_each(|reason| self.gaps.add(reason, day.puzzle, format!("{part}{name}")));
        }
        self.outcomes.extend(outcomes);
        Ok(())
    }

    /// Records an answer, or returns the gap that is left.
    fn accept(
        &mut self,
        puzzle_files: &PuzzleFiles,
        input: &Input,
        path: &Path,
        part: Part,
        answer: &str,
    ) -> Result<Option<&'static str>> {
        let puzzle = puzzle_files.puzzle;
        let is_failed_example = |outcome: &Outcome| {
            (outcome.puzzle(), outcome.solver.part) == (puzzle, part)
                && outcome.example
                && outcome.status.is_bad()
        };
        if self.outcomes.iter().any(is_failed_example) {
            return Ok(self.refuse(
                input,
                &format!("part {part} is in doubt while its example fails"),
            ));
        }
        // The site may have accepted an answer while the solver ran.
        let _turn = puzzle_files.lock()?;
        if !input.is_unchanged() {
            return Ok(self.refuse(input, "the file changed while the solver ran"));
        }
        if Answers::load(path)?.get(part).is_some() {
            return Ok(Some("recorded meanwhile"));
        }
        puzzle_files.make_private(path)?;
        answers::record(path, part, answer)?;
        ui::did(
            &format!("Recorded part {part} = {} in", report::short(answer)),
            path,
        );
        self.has_recorded = true;
        Ok(None)
    }

    /// An error stands in for a gap.
    fn refuse(&mut self, input: &Input, reason: &str) -> Option<&'static str> {
        let effect = if self.args.accept && !input.is_example {
            ", so nothing is recorded"
        } else {
            ""
        };
        self.errors.push(Error::new(
            Exit::Failure,
            format!("on {}, {reason}{effect}", input.name),
        ));
        None
    }

    fn finish(mut self) -> Exit {
        if !self.args.json {
            report::summary(&self.outcomes);
        }
        self.gaps.show();
        let mismatch = self
            .outcomes
            .iter()
            .find(|outcome| outcome.status == Status::Wrong && !outcome.example);
        if let Some(outcome) = mismatch.filter(|_| self.args.accept) {
            let file = files::show(&answers::path_beside(Path::new(&outcome.input)));
            ui::hint(format!(
                "--accept replaces nothing; if the old answer is wrong, delete it from {file}"
            ));
        }
        if !self.has_recorded
            && self.errors.is_empty()
            && !self
                .outcomes
                .iter()
                .any(|outcome| outcome.status.is_verdict())
        {
            let advice = if self.args.accept {
                "only a solved part's answer for a real input can be recorded"
            } else {
                "fill in an example's answers file, or record your input's answers with --accept"
            };
            self.errors
                .push(Error::setup("nothing was checked").hint(advice));
        }
        conclude(&self.outcomes, &self.errors)
    }
}
