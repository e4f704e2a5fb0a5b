//! What `check` runs, and all that it concludes from the outcomes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::{Job, Outcome, Status, accept, disagreement};
use crate::base::error::{Error, Exit, Result};
use crate::base::puzzle::{Part, Puzzle};
use crate::build::BuiltDay;
use crate::store::{Input, InputChoice, PuzzleFiles, Source, Use};

pub struct Request {
    /// `Own` stands for every input: the examples, the user's own, and other people's.
    pub choice: InputChoice,
    pub part: Option<Part>,
    /// Whether `--variant` has left solvers out, so that a part without one is no fault.
    pub is_one_variant: bool,
    /// Whether to record the answers that are not known yet.
    pub accept: bool,
}

/// Why something was not checked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    NoExample,
    NoInput,
    NoAnswer,
    NoExampleAnswer,
    Guessed,
    Unsolved,
    Unreadable,
}

#[derive(Default)]
pub struct Findings {
    pub outcomes: Vec<Outcome>,
    pub errors: Vec<Error>,
    pub gaps: BTreeMap<Puzzle, BTreeSet<Gap>>,
    /// Each answer that `--accept` has recorded, with its file.
    pub recorded: Vec<(Part, String, PathBuf)>,
    /// An answers file whose answer `--accept` has left, although a solver differs from it.
    pub left_alone: Option<PathBuf>,
    /// The parts that have been reported for giving no answer.
    reported: BTreeSet<(Puzzle, Part)>,
}

/// What the outcomes of one part on one input come to.
enum Conclusion<'a> {
    /// There is nothing to report beyond the outcomes.
    Plain,
    Gap(Gap),
    /// Why a part with a known answer produced none.
    NoAnswer(&'static str),
    Disagreement(String),
    Record(&'a str),
    /// The answer differs from one in the answers file that the site has not judged.
    DiffersFromFile,
}

impl Request {
    /// A day's inputs, the examples first.
    pub fn inputs(&self, day: &BuiltDay) -> Result<Vec<Input>> {
        let puzzle_files = PuzzleFiles::of_day(day);
        if let InputChoice::Given(source, params) = &self.choice {
            let given = puzzle_files.load_given(source, params)?;
            // The examples have a say in whether an answer is recorded.
            let mut inputs = Vec::new();
            if self.accept && !given.is_example {
                inputs = puzzle_files.load_examples()?;
            }
            inputs.push(given);
            return Ok(inputs);
        }
        let mut inputs = puzzle_files.load_examples()?;
        inputs.retain(|example| !example.is_placeholder());
        if self.choice == InputChoice::Own {
            inputs.extend(puzzle_files.load_own()?);
            for path in puzzle_files.other_inputs() {
                inputs.push(puzzle_files.load(Source::File(path))?);
            }
        }
        Ok(inputs)
    }

    /// A part runs on an input only if that can settle something, or if the user named the input.
    pub fn runs(&self, input: &Input, part: Part) -> bool {
        let is_written = input.answers.get(part).or(input.expected(part)).is_some();
        let is_named =
            matches!(&self.choice, InputChoice::Given(source, _) if *source == input.source);
        self.selects(part) && (is_written || is_named || self.accept && !input.is_example)
    }

    pub fn jobs<'a>(&self, day: &'a BuiltDay<'a>, inputs: &'a [Input]) -> Vec<Job<'a>> {
        let mut jobs = Job::all(day, inputs);
        jobs.retain(|job| self.runs(job.input, job.solver.part));
        jobs
    }

    fn selects(&self, part: Part) -> bool {
        self.part.is_none_or(|selected| selected == part)
    }

    fn conclude<'a>(
        &self,
        day: &BuiltDay,
        input: &Input,
        part: Part,
        of_day: &'a [Outcome],
    ) -> Conclusion<'a> {
        let expected = input.expected(part);
        if !self.selects(part) || input.use_in(part) == Use::IsSkipped {
            return Conclusion::Plain;
        } else if !day.has(part) {
            let is_missed = expected.is_some() && day.puzzle.has(part) && !self.is_one_variant;
            return if is_missed {
                Conclusion::NoAnswer("has no solver")
            } else {
                Conclusion::Plain
            };
        } else if !self.runs(input, part) {
            return Conclusion::Gap(match input.answers.guess(part) {
                Some(_) => Gap::Guessed,
                None if input.is_example => Gap::NoExampleAnswer,
                None => Gap::NoAnswer,
            });
        }

        let results = || of_day.iter().filter(|it| it.is_of(&input.source, part));
        let is_correct = results().any(|outcome| outcome.status == Status::Correct);
        let differs =
            |outcome: &Outcome| outcome.status == Status::Wrong && outcome.error.is_none();
        if results().any(differs) && input.history.accepted(part).is_none() {
            return Conclusion::DiffersFromFile;
        } else if results().any(Outcome::is_failure) {
            return Conclusion::Plain;
        } else if let Some(claims) =
            disagreement(of_day, &input.source, part).filter(|_| !is_correct)
        {
            return Conclusion::Disagreement(claims);
        }
        let may_record = self.accept && !input.is_example && !input.has_given_params;
        match (
            results().find_map(|outcome| outcome.answer.as_deref()),
            expected,
        ) {
            (None, Some(_)) => Conclusion::NoAnswer("reaches todo!()"),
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
    pub fn add_day(
        &mut self,
        request: &Request,
        day: &BuiltDay,
        inputs: &[Input],
        outcomes: Vec<Outcome>,
    ) {
        if !matches!(request.choice, InputChoice::Given(..))
            && !inputs.iter().any(|input| input.is_example)
        {
            self.add_gap(Gap::NoExample, day.puzzle);
        }
        if request.choice == InputChoice::Own && !inputs.iter().any(|input| input.is_own) {
            self.add_gap(Gap::NoInput, day.puzzle);
        }
        for input in inputs {
            for part in Part::BOTH {
                self.add_part(request, day, input, part, &outcomes);
            }
        }
        self.outcomes.extend(outcomes);
    }

    fn add_gap(&mut self, gap: Gap, puzzle: Puzzle) {
        self.gaps.entry(puzzle).or_default().insert(gap);
    }

    /// Acts on what a part's outcomes on one input come to.
    fn add_part(
        &mut self,
        request: &Request,
        day: &BuiltDay,
        input: &Input,
        part: Part,
        of_day: &[Outcome],
    ) {
        let (puzzle, name) = (day.puzzle, &input.source);
        let would_record = request.accept && !input.is_example;
        let mut fail = |message: String| self.errors.push(Error::new(Exit::Failure, message));
        match request.conclude(day, input, part, of_day) {
            Conclusion::Gap(gap) => self.add_gap(gap, puzzle),
            Conclusion::NoAnswer(cause) if self.reported.insert((puzzle, part)) => {
                fail(format!(
                    "{puzzle} part {part} {cause}, but has a known answer for {name}"
                ));
            }
            Conclusion::Disagreement(claims) if would_record => {
                fail(format!("on {name}, {claims}, so nothing is recorded"));
            }
            Conclusion::Disagreement(claims) => fail(format!("on {name}, {claims}")),
            Conclusion::DiffersFromFile if would_record => self.left_alone = name.answers_file(),
            Conclusion::Record(answer) => {
                match accept::record(&PuzzleFiles::of_day(day), input, part, answer, of_day) {
                    Ok(file) => self.recorded.push((part, answer.into(), file)),
                    Err(error) => self.errors.push(error),
                }
            }
            Conclusion::Plain | Conclusion::NoAnswer(_) | Conclusion::DiffersFromFile => {}
        }
    }

    /// A check that has compared and recorded nothing must not pass.
    pub fn finish(&mut self, request: &Request) {
        // A fault of an input is found once for each part.
        self.errors.dedup_by(|a, b| a.message == b.message);
        let is_verdict =
            |outcome: &Outcome| outcome.status == Status::Correct || outcome.is_failure();
        if self.errors.is_empty()
            && self.recorded.is_empty()
            && !self.outcomes.iter().any(is_verdict)
        {
            let advice = match request.accept {
                true => "only a solved part's answer for a real input can be recorded",
                false => "fill in an example's answers, or record your input's with --accept",
            };
            self.errors
                .push(Error::setup("nothing was checked").hint(advice));
        }
    }
}
