//! What became of a solver, and the one verdict on it.

use serde::Serialize;

use super::message::Answer;
use super::{Failure, Job};
use crate::base::error::{Error, Exit};
use crate::base::puzzle::{Part, Puzzle, Year};
use crate::base::words;
use crate::build::Solver;
use crate::store::{Input, Source, answers};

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
    pub input: Source,
    pub example: bool,
    pub status: Status,
    pub answer: Option<String>,
    pub expected: Option<String>,
    /// The example's guessed answer, which decides no status.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guess: Option<String>,
    /// Why there is no answer, or why it cannot be right.
    pub error: Option<String>,
    /// Zero for a solver without a generator.
    pub generator_ns: Option<u64>,
    pub solver_ns: Option<u64>,
    /// It is false on an example that is only shown.
    #[serde(skip)]
    pub counts: bool,
    /// The solver overflowed inside the standard library, and the error lacks the user's line.
    #[serde(skip)]
    pub is_overflow_without_line: bool,
}

/// An example on which a solver did not give the known or the guessed answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub example: Source,
    /// The solver's answer on one line, or words that say that it gave none.
    pub gave: String,
    pub wanted: String,
    pub is_guess: bool,
}

impl Outcome {
    pub(super) fn of(job: Job, result: Result<Answer, Failure>) -> Self {
        let Job { day, solver, input } = job;
        let answer = result.as_ref().ok();
        let text = answer.map(|answer| answers::tidy(&answer.text));
        let (status, error) = match &result {
            Ok(_) => judge(text.as_deref().unwrap_or_default(), input, solver.part),
            Err(failure) => (failure.status, Some(failure.cause.clone())),
        };
        Self {
            year: day.puzzle.year,
            solver: solver.clone(),
            input: input.source.clone(),
            example: input.is_example,
            status,
            answer: text,
            expected: input.expected(solver.part).map(String::from),
            guess: input.answers.guess(solver.part).map(String::from),
            error,
            generator_ns: answer.map(|answer| answer.generator_ns),
            solver_ns: answer.map(|answer| answer.solver_ns),
            counts: job.counts(),
            is_overflow_without_line: result.is_err_and(|failure| failure.is_overflow_without_line),
        }
    }

    pub fn puzzle(&self) -> Puzzle {
        Puzzle {
            year: self.year,
            day: self.solver.day,
        }
    }

    /// Whether this is a fault, which a command's exit code must show.
    pub fn is_failure(&self) -> bool {
        self.counts && self.status.is_bad()
    }

    /// Whether the answer is the known one, or else the guessed one. It is `None` if there is
    /// neither, or if that depends on a letter that cannot be read.
    pub fn is_as_wanted(&self) -> Option<bool> {
        let wanted = self.expected.as_ref().or(self.guess.as_ref())?;
        self.answer
            .as_ref()
            .map_or(Some(false), |answer| answers::matches(answer, wanted))
    }

    pub fn mismatch(&self) -> Option<Mismatch> {
        let wanted = self.expected.as_ref().or(self.guess.as_ref())?;
        (self.example && self.is_as_wanted() == Some(false)).then(|| Mismatch {
            example: self.input.clone(),
            gave: self
                .answer
                .as_deref()
                .map_or("no answer".into(), answers::on_one_line),
            wanted: answers::on_one_line(wanted),
            is_guess: self.expected.is_none(),
        })
    }

    pub fn is_of(&self, input: &Source, part: Part) -> bool {
        self.input == *input && self.solver.part == part
    }

    /// Whether both are of one part on one input, so that they should give one answer.
    pub fn is_variant_of(&self, other: &Self) -> bool {
        self.is_of(&other.input, other.solver.part)
    }

    /// Whether both come from one day on one input.
    pub fn shares_input_with(&self, other: &Self) -> bool {
        self.puzzle() == other.puzzle() && self.input == other.input
    }

    /// Names the solver, so that an example's answer never passes for a real one.
    pub fn title(&self) -> String {
        self.solver.title() + if self.example { " (example)" } else { "" }
    }
}

/// Compares an answer with what is known about the input, and says why if it cannot be right.
fn judge(answer: &str, input: &Input, part: Part) -> (Status, Option<String>) {
    let text = answers::letters(answer).unwrap_or_else(|| answer.into());
    if let Some(rejection) = input.history.rules_out(part, &text) {
        return (Status::Wrong, Some(rejection.against(&text)));
    }
    let accepted = input.history.accepted(part);
    if text.contains('\n') && accepted.is_some() && accepted == input.expected(part) {
        // The user has read this picture by eye, which we cannot do.
        return (Status::Solved, None);
    }
    match input
        .expected(part)
        .and_then(|expected| answers::matches(answer, expected))
    {
        Some(true) => (Status::Correct, None),
        Some(false) => (Status::Wrong, None),
        None if is_no_number(answer) => (
            Status::Wrong,
            Some(format!("{answer} is not a finite number")),
        ),
        None => (Status::Solved, None),
    }
}

/// Whether this is how Rust shows a floating-point number that has gone wrong.
pub fn is_no_number(answer: &str) -> bool {
    ["NaN", "inf", "-inf"].contains(&answer)
}

/// The worst of a command's outcomes and errors.
pub fn exit_code<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>, errors: &[Error]) -> Exit {
    let failure = outcomes
        .into_iter()
        .any(Outcome::is_failure)
        .then_some(Exit::Failure);
    let codes = errors.iter().map(|error| error.exit).chain(failure);
    codes.max().unwrap_or_default()
}

/// The outcomes that show a guess to be right, one for each guess: every variant gave that value.
/// A guess never changes to suit a solver.
pub fn agreed_guesses(outcomes: &[Outcome]) -> Vec<&Outcome> {
    let agrees =
        |outcome: &Outcome| outcome.guess.is_some() && outcome.is_as_wanted() == Some(true);
    let agreed = outcomes
        .chunk_by(Outcome::is_variant_of)
        .filter(|variants| variants.iter().all(agrees));
    agreed.map(|variants| &variants[0]).collect()
}

/// If the variants of a part gave different answers on an input, says which gave what.
pub fn disagreement(outcomes: &[Outcome], input: &Source, part: Part) -> Option<String> {
    let answers: Vec<(&str, &str)> = outcomes
        .iter()
        .filter(|outcome| outcome.is_of(input, part))
        .filter_map(|outcome| Some((outcome.solver.variant(), outcome.answer.as_deref()?)))
        .collect();
    let differ = answers.iter().any(|(_, answer)| *answer != answers[0].1);
    let claim =
        |(variant, answer): &(&str, &str)| format!("{variant} gives {}", words::brief(answer));
    let claims = words::commas(answers.iter().map(claim));
    differ.then(|| format!("the variants of part {part} disagree: {claims}"))
}

#[test]
fn a_guess_is_settled_only_if_every_variant_gives_it() {
    let outcome = |answer: &Option<&str>| Outcome {
        year: "2022".parse().unwrap(),
        solver: serde_json::from_str(r#"{"day": 2, "part": 1}"#).unwrap(),
        input: Source::File("examples/day02.txt".into()),
        example: true,
        status: answer.map_or(Status::Failed, |_| Status::Solved),
        answer: answer.map(String::from),
        expected: None,
        guess: Some("15".into()),
        error: None,
        generator_ns: None,
        solver_ns: None,
        counts: true,
        is_overflow_without_line: false,
    };
    let table: [(&[Option<&str>], usize); 6] = [
        (&[Some("15")], 1),
        (&[Some("15"), Some("15")], 1),
        (&[Some("8")], 0),
        (&[None], 0),
        (&[Some("15"), Some("8")], 0),
        (&[Some("15"), None], 0),
    ];
    for (answers, agreed) in table {
        let outcomes = Vec::from_iter(answers.iter().map(outcome));
        assert_eq!(agreed_guesses(&outcomes).len(), agreed, "{answers:?}");
        let mismatches = outcomes.iter().filter_map(Outcome::mismatch);
        assert_eq!(mismatches.count(), 1 - agreed, "{answers:?}");
    }
}
