//! What became of a solver, and how its answer compares with what is known.

use std::path::Path;

use serde::Serialize;

use crate::macros::Solver;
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
    /// Whether the solver was shown to be right or wrong.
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
    /// Whether the status follows from the site's verdicts, rather than from an answers file.
    #[serde(skip)]
    pub is_judged_by_site: bool,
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
    pub(super) fn judge(&mut self, answer: String, input: &Input) {
        let text = answers::letters(&answer).unwrap_or_else(|| answer.clone());
        let rejection = input.history.rules_out(self.solver.part, &text);
        let expected = self.expected.as_deref();
        self.status = match expected.and_then(|expected| answers::matches(&answer, expected)) {
            _ if rejection.is_some() => Status::Wrong,
            Some(true) => Status::Correct,
            Some(false) => Status::Wrong,
            None => Status::Solved,
        };
        self.is_judged_by_site =
            rejection.is_some() || input.history.accepted(self.solver.part).is_some();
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
