//! An answer that could be sent, and everything that speaks against sending it.

use super::Refusal;
use crate::account::records;
use crate::error::Result;
use crate::puzzle::{Day, Part, UnixTime};
use crate::solve::{self, Outcome, Status};
use crate::store::answers::{self, Answers};
use crate::store::history::{Attempt, History};
use crate::store::{Input, PuzzleFiles, Source};

pub struct Candidate<'a> {
    pub part: Part,
    pub answer: String,
    origin: Origin<'a>,
    /// What the examples and the variants have against it.
    doubts: Vec<Refusal>,
}

enum Origin<'a> {
    Typed,
    Solver {
        input: &'a Input,
        /// Whether the solver gave an example's known or guessed answer.
        is_checked: bool,
    },
    LastStar,
}

impl<'a> Candidate<'a> {
    /// The claim of a year's last star, which has no puzzle.
    pub fn last_star() -> Self {
        Self {
            part: Part::Two,
            answer: records::LAST_STAR.into(),
            origin: Origin::LastStar,
            doubts: Vec::new(),
        }
    }

    pub fn typed(puzzle_files: &PuzzleFiles, part: Part, typed: &str) -> Result<Self> {
        let answer = answers::tidy(typed);
        let mut doubts = Vec::new();
        let names_day = answer
            .parse()
            .is_ok_and(|day: Day| day == puzzle_files.puzzle.day || answer.starts_with("day"));
        if names_day || answer.parse::<Part>().is_ok() {
            doubts.push(Refusal::LooksLikeAnOption {
                answer: answer.clone(),
            });
        }
        for example in puzzle_files.examples() {
            let known = Answers::load(&answers::path_beside(&example))?;
            if known.get(part).or(known.guess(part)) == Some(&answer) {
                let answer = answer.clone();
                doubts.push(Refusal::ExamplesAnswer { answer });
            }
        }
        Ok(Self {
            part,
            answer,
            origin: Origin::Typed,
            doubts,
        })
    }

    /// Takes the answer from a run that has been made. `outcomes` are those of `input` and of the
    /// examples, and may be of both parts.
    pub fn solved(
        puzzle_files: &PuzzleFiles,
        part: Part,
        input: &'a Input,
        outcomes: &[Outcome],
    ) -> Result<Self, Refusal> {
        ensure_own(puzzle_files, input)?;
        let of_part = || {
            outcomes
                .iter()
                .filter(|outcome| outcome.solver.part == part)
        };
        let on_input: Vec<Outcome> = of_part()
            .filter(|outcome| outcome.input == input.name)
            .cloned()
            .collect();
        let answer = on_input.iter().find_map(|outcome| outcome.answer.clone());
        let answer = answer.ok_or(Refusal::NoAnswer)?;

        let on_examples = || of_part().filter(|outcome| outcome.example);
        let is_checked = on_examples().any(|outcome| {
            outcome.status == Status::Correct || outcome.matches_guess() == Some(true)
        });
        let mut doubts: Vec<Refusal> = on_examples().filter_map(doubt_from).collect();
        doubts.extend(solve::disagreement(&on_input, part).map(Refusal::VariantsDisagree));
        // Being `wrong` on the input is no objection, since the answers file may hold a mistake.
        let crashed = on_input
            .iter()
            .filter(|outcome| matches!(outcome.status, Status::Failed | Status::Timeout));
        doubts.extend(crashed.map(|outcome| Refusal::VariantFails {
            variant: outcome.solver.variant().into(),
        }));
        Ok(Self {
            part,
            answer,
            origin: Origin::Solver { input, is_checked },
            doubts,
        })
    }

    /// What the user should know about an answer that nothing speaks against.
    pub fn caveat(&self) -> Option<String> {
        let is_unchecked = matches!(
            self.origin,
            Origin::Solver {
                is_checked: false,
                ..
            }
        );
        (is_unchecked && self.doubts.is_empty())
            .then(|| format!("no example checked part {}", self.part))
    }

    pub(super) fn attempt(&self) -> Attempt {
        Attempt {
            part: self.part,
            answer: self.answer.clone(),
        }
    }

    /// Why this could not be an answer at all, whatever the site has said so far.
    pub(super) fn defect(&self) -> Option<Refusal> {
        match self.origin {
            Origin::Solver { input, .. } if !input.is_unchanged() => Some(Refusal::InputChanged),
            _ if self.answer.is_empty() => Some(Refusal::EmptyAnswer),
            _ if self.answer.contains(char::is_control) => Some(Refusal::Drawing {
                letters: answers::letters(&self.answer).filter(|letters| !letters.contains('?')),
            }),
            _ => None,
        }
    }

    /// The reasons to expect a penalty, the weightiest first.
    pub(super) fn objections(&self, history: &History, now: UnixTime) -> Vec<Refusal> {
        let (part, answer) = (self.part, || self.answer.clone());
        let mut objections = self.doubts.clone();
        if let Some(by) = history.rules_out(part, &self.answer).cloned() {
            objections.push(Refusal::RuledOut {
                answer: answer(),
                by,
            });
        }
        // Claiming the last star too early costs nothing, and its answer is always the same.
        if !matches!(self.origin, Origin::LastStar) {
            if part == Part::Two && history.accepted(Part::One) == Some(&self.answer) {
                objections.push(Refusal::PartOnesAnswer { answer: answer() });
            }
            if history.unanswered.contains(&self.attempt()) {
                objections.push(Refusal::Unanswered { answer: answer() });
            }
        }
        // The user is asked about a guess, which is pointless while anything else objects.
        objections.sort_by_key(|objection| matches!(objection, Refusal::GuessMismatch { .. }));
        objections.extend(
            history
                .cool_down(now)
                .map(|left| Refusal::CoolDown { left }),
        );
        objections
    }
}

/// Refuses any input but the one that the site gave this account.
pub fn ensure_own(puzzle_files: &PuzzleFiles, input: &Input) -> Result<(), Refusal> {
    if !input.params.is_empty() {
        Err(Refusal::Parameters)
    } else if input.source != Source::File(puzzle_files.input.clone()) {
        Err(Refusal::OtherInput)
    } else if input.text.trim().is_empty() {
        Err(Refusal::EmptyInput)
    } else if puzzle_files.input_is_an_example() {
        let input = input.name.clone();
        Err(Refusal::InputIsExample { input })
    } else {
        Ok(())
    }
}

/// What an example's outcome has against the solver, if anything.
fn doubt_from(on_example: &Outcome) -> Option<Refusal> {
    let example = on_example.input.clone();
    if let Some(guess) = on_example
        .guess
        .clone()
        .filter(|_| on_example.status.is_bad())
    {
        // A block that was guessed wrongly usually makes the parser fail.
        let answer = "no answer".into();
        Some(Refusal::GuessMismatch {
            example,
            answer,
            guess,
        })
    } else if on_example.status.is_bad() || on_example.lacks_known_answer() {
        Some(Refusal::ExampleFails { example })
    } else if on_example.matches_guess() == Some(false) {
        Some(Refusal::GuessMismatch {
            example,
            answer: on_example.answer.clone()?,
            guess: on_example.guess.clone()?,
        })
    } else {
        None
    }
}
