//! Comparing days with the answers that are known for their examples and inputs.

use std::collections::BTreeSet;

use super::{InputChoice, Inputs, Runner, accept};
use crate::catalog::BuiltDay;
use crate::error::{Error, Exit, Result};
use crate::puzzle::{Part, Puzzle};
use crate::report::{Gap, Gaps};
use crate::solve::{self, Job, Outcome, Status};
use crate::store::{Input, Source};

pub struct CheckRequest {
    /// `Own` stands for every input: the examples, the user's own, and other people's.
    pub choice: InputChoice,
    pub part: Option<Part>,
    /// Whether `--variant` has left solvers out, so that a part without one is no fault.
    pub is_one_variant: bool,
    /// Whether to record the answers that are not known yet.
    pub accept: bool,
}

#[derive(Default)]
pub struct Findings {
    pub outcomes: Vec<Outcome>,
    pub errors: Vec<Error>,
    pub gaps: Gaps,
    pub has_recorded: bool,
    /// The parts that have been reported for not giving a known answer.
    silent: BTreeSet<(Puzzle, Part)>,
}

/// A day, and the inputs to check it on.
struct Plan<'a> {
    day: &'a BuiltDay<'a>,
    inputs: Inputs<'a>,
    loaded: Vec<Input>,
}

/// What the outcomes of one part on one input come to.
enum Conclusion<'a> {
    /// There is nothing to report beyond the outcomes.
    Plain,
    Gap(Gap),
    /// The answer is known, and this is why the part did not give it.
    Silent(&'static str),
    Disagreement(String),
    Record(&'a str),
}

pub fn check(runner: &Runner, days: &[BuiltDay], request: &CheckRequest) -> Findings {
    let mut findings = Findings::default();
    let mut plans = Vec::new();
    for day in days {
        let inputs = Inputs::new(runner.project, day, runner.verbose);
        match request.load(&inputs, &mut findings.gaps) {
            Ok(loaded) => plans.push(Plan {
                day,
                inputs,
                loaded,
            }),
            Err(error) => findings.errors.push(error),
        }
    }
    let mut jobs: Vec<Vec<Job>> = Vec::new();
    for Plan { day, loaded, .. } in &plans {
        let all = loaded
            .iter()
            .flat_map(|input| Job::all(runner.project, day, input));
        jobs.push(
            all.filter(|job| request.runs(job.input, job.solver.part))
                .collect(),
        );
    }
    runner.days(&jobs, |index, outcomes| match outcomes {
        Ok(outcomes) => findings.add_day(&plans[index], outcomes, request),
        Err(error) => findings.errors.push(error),
    });
    findings
}

impl CheckRequest {
    /// A day's inputs, the examples first.
    fn load(&self, inputs: &Inputs, gaps: &mut Gaps) -> Result<Vec<Input>> {
        let puzzle = inputs.files.puzzle;
        if let InputChoice::Given { .. } = self.choice {
            let mut loaded = inputs.chosen(&self.choice)?;
            if self.accept && !loaded[0].is_example {
                // The examples have a say in whether an answer is recorded.
                loaded.splice(..0, inputs.filled_examples()?);
            }
            return Ok(loaded);
        }
        let mut loaded = inputs.filled_examples()?;
        let is_left_over = |&part: &Part| !loaded.iter().any(|example| example.suits(part));
        let left_over = self.part.filter(is_left_over);
        match loaded.first_mut() {
            Some(main) => main.extra_parts.extend(left_over),
            None => gaps.add(Gap::NoExample, puzzle, ""),
        }
        if self.choice == InputChoice::Own {
            match inputs.own_if_present()? {
                Some(own) => loaded.push(own),
                None => gaps.add(Gap::NoInput, puzzle, ""),
            }
            for path in inputs.files.other_inputs() {
                loaded.push(inputs.load(Source::File(path))?);
            }
        }
        Ok(loaded)
    }

    fn selects(&self, part: Part) -> bool {
        self.part.is_none_or(|selected| selected == part)
    }

    /// A real input may be slow, so a part runs on it only if that can settle something, or if
    /// the user named it.
    fn runs(&self, input: &Input, part: Part) -> bool {
        let is_written = input.answers.get(part).or(input.expected(part)).is_some();
        let is_named = input.extra_parts.contains(&part);
        let is_useful = input.is_example || self.accept || is_written || is_named;
        self.selects(part) && input.is_for(part) && is_useful
    }

    fn conclude<'a>(
        &self,
        day: &BuiltDay,
        input: &Input,
        part: Part,
        outcomes: &'a [Outcome],
    ) -> Conclusion<'a> {
        let expected = input.expected(part);
        if !self.selects(part) {
            return Conclusion::Plain;
        } else if day.parts().all(|solved| solved != part) {
            return match expected {
                Some(_) if day.puzzle.has(part) && !self.is_one_variant => {
                    Conclusion::Silent("has no solver")
                }
                _ => Conclusion::Plain,
            };
        } else if !self.runs(input, part) {
            return match input.answers.guess(part) {
                Some(_) => Conclusion::Gap(Gap::Guessed),
                None if input.is_for(part) => Conclusion::Gap(Gap::NoAnswer),
                None => Conclusion::Plain,
            };
        }

        let results = || {
            outcomes
                .iter()
                .filter(|outcome| outcome.solver.part == part)
        };
        let is_correct = results().any(|outcome| outcome.status == Status::Correct);
        if results().any(|outcome| outcome.status.is_bad()) {
            return Conclusion::Plain;
        } else if let Some(quarrel) = solve::disagreement(outcomes, part).filter(|_| !is_correct) {
            return Conclusion::Disagreement(quarrel);
        }
        let may_record = self.accept && !input.is_example && !input.has_given_params;
        match (
            results().find_map(|outcome| outcome.answer.as_deref()),
            expected,
        ) {
            (None, Some(_)) => Conclusion::Silent("reaches todo!()"),
            (None, None) => Conclusion::Gap(Gap::Unsolved),
            (Some(answer), None) if may_record && !answer.is_empty() => Conclusion::Record(answer),
            (Some(_), None) => Conclusion::Gap(Gap::NoAnswer),
            (Some(_), Some(_)) if !is_correct => Conclusion::Gap(Gap::Unreadable),
            // The site has accepted the answer, but the answers file does not hold it.
            (Some(answer), _) if may_record && input.answers.get(part) != expected => {
                Conclusion::Record(answer)
            }
            _ => Conclusion::Plain,
        }
    }
}

impl Findings {
    fn add_day(&mut self, plan: &Plan, outcomes: Vec<Outcome>, request: &CheckRequest) {
        for input in &plan.loaded {
            self.add_input(plan, input, &outcomes, request);
        }
        self.outcomes.extend(outcomes);
    }

    fn add_input(
        &mut self,
        plan: &Plan,
        input: &Input,
        of_day: &[Outcome],
        request: &CheckRequest,
    ) {
        let (puzzle, name) = (plan.day.puzzle, &input.name);
        let of_input = of_day.iter().filter(|outcome| outcome.input == *name);
        let of_input: Vec<Outcome> = of_input.cloned().collect();
        let gaps = Part::BOTH.map(|part| {
            let failure = match request.conclude(plan.day, input, part, &of_input) {
                Conclusion::Gap(gap) => return Some(gap),
                Conclusion::Silent(cause) if self.silent.insert((puzzle, part)) => {
                    format!("{puzzle} part {part} {cause}, but has a known answer for {name}")
                }
                Conclusion::Plain | Conclusion::Silent(_) => return None,
                Conclusion::Disagreement(quarrel) if request.accept && !input.is_example => {
                    format!("on {name}, {quarrel}, so nothing is recorded")
                }
                Conclusion::Disagreement(quarrel) => format!("on {name}, {quarrel}"),
                Conclusion::Record(answer) => {
                    match accept::record(&plan.inputs, input, part, answer, of_day) {
                        Ok(()) => self.has_recorded = true,
                        Err(error) => self.errors.push(error),
                    }
                    return None;
                }
            };
            self.errors.push(Error::new(Exit::Failure, failure));
            None
        });
        for (part, gap) in Part::BOTH.into_iter().zip(gaps) {
            let Some(gap) = gap else { continue };
            let mut detail = String::new();
            if gaps[0] != gaps[1] {
                detail += &format!(" part {part}");
            }
            // An unsolved part is unsolved on every input, and is named once.
            if gap != Gap::Unsolved && !plan.inputs.is_own(&input.source) {
                detail += &format!(" on {name}");
            }
            self.gaps.add(gap, puzzle, detail);
        }
    }
}
