//! An answer that could be sent, and everything that speaks against sending it.

use super::Refusal;
use crate::base::error::Result;
use crate::base::puzzle::{Day, Part, UnixTime};
use crate::run::{self, Mismatch, Outcome, Status};
use crate::store::history::{Attempt, History, LAST_STAR};
use crate::store::{Input, PuzzleFiles, answers};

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
        /// Whether any example has a known or guessed answer for the part.
        is_checked: bool,
    },
    LastStar,
}

impl<'a> Candidate<'a> {
    /// The claim of a year's last star, which has no puzzle.
    pub fn last_star() -> Self {
        Self {
            part: Part::Two,
            answer: LAST_STAR.into(),
            origin: Origin::LastStar,
            doubts: Vec::new(),
        }
    }

    pub fn typed(puzzle_files: &PuzzleFiles, part: Part, typed: &str) -> Result<Self> {
        let answer = answers::tidy(typed);
        let mut doubts = Vec::new();
        let is_meant_as_day =
            |day: Day| day == puzzle_files.puzzle.day || answer.starts_with("day");
        if answer.parse().is_ok_and(is_meant_as_day) || answer.parse::<Part>().is_ok() {
            doubts.push(Refusal::LooksLikeAnOption(answer.clone()));
        }
        let gives_it = |example: &Input| example.answers.known_or_guessed(part) == Some(&answer);
        if puzzle_files.load_examples()?.iter().any(gives_it) {
            doubts.push(Refusal::ExamplesAnswer(answer.clone()));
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
        let on_input = || of_part().filter(|outcome| outcome.input == input.source);
        let answer = on_input().find_map(|outcome| outcome.answer.clone());

        let mut doubts = Vec::from_iter(
            of_part()
                .filter_map(Outcome::mismatch)
                .map(Refusal::ExampleFails),
        );
        doubts.extend(
            run::disagreement(outcomes, &input.source, part).map(Refusal::VariantsDisagree),
        );
        // Being `wrong` on the input is no objection, since the answers file may hold a mistake.
        let crashed =
            on_input().filter(|outcome| matches!(outcome.status, Status::Failed | Status::Timeout));
        doubts
            .extend(crashed.map(|outcome| Refusal::VariantFails(outcome.solver.variant().into())));
        let is_checked =
            of_part().any(|outcome| outcome.example && outcome.is_as_wanted().is_some());
        Ok(Self {
            part,
            answer: answer.ok_or(Refusal::NoAnswer)?,
            origin: Origin::Solver { input, is_checked },
            doubts,
        })
    }

    pub fn is_last_star(&self) -> bool {
        matches!(self.origin, Origin::LastStar)
    }

    pub fn is_from_solver(&self) -> bool {
        matches!(self.origin, Origin::Solver { .. })
    }

    /// Whether it comes from a solver that no example has tested.
    pub fn is_unchecked(&self) -> bool {
        matches!(
            self.origin,
            Origin::Solver {
                is_checked: false,
                ..
            }
        )
    }

    /// The examples on which the answer's solver fails.
    pub fn mismatches(&self) -> impl Iterator<Item = &Mismatch> {
        self.doubts.iter().filter_map(|doubt| match doubt {
            Refusal::ExampleFails(mismatch) => Some(mismatch),
            _ => None,
        })
    }

    pub(super) fn attempt(&self) -> Attempt {
        Attempt {
            part: self.part,
            answer: self.answer.clone(),
        }
    }

    /// Why this could not be an answer at all, whatever the site has said so far.
    pub(super) fn defect(&self, puzzle_files: &PuzzleFiles) -> Option<Refusal> {
        match self.origin {
            Origin::Solver { input, .. } if !puzzle_files.still_holds(input) => {
                Some(Refusal::InputChanged)
            }
            _ if self.answer.is_empty() => Some(Refusal::EmptyAnswer),
            _ if self.answer.contains(char::is_control) => Some(Refusal::Drawing {
                letters: answers::letters(&self.answer).filter(|letters| !letters.contains('?')),
            }),
            _ => None,
        }
    }

    /// The reasons to expect a penalty, the surest first. The user may overrule each of them.
    pub(super) fn objections(&self, history: &History, now: UnixTime) -> Vec<Refusal> {
        let (part, answer) = (self.part, &self.answer);
        let ruled_out = history
            .rules_out(part, answer)
            .map(|by| Refusal::RuledOut(by.against(answer)));
        let mut objections = Vec::from_iter(ruled_out);
        if run::is_no_number(answer) {
            objections.push(Refusal::NotFinite(answer.clone()));
        }
        // Claiming the last star too early costs nothing, and its answer is always the same.
        if !self.is_last_star() {
            if part == Part::Two && history.accepted(Part::One) == Some(answer) {
                objections.push(Refusal::PartOnesAnswer(answer.clone()));
            }
            if history.unanswered.contains(&self.attempt()) {
                objections.push(Refusal::Unanswered(answer.clone()));
            }
        }
        objections.extend(self.doubts.iter().cloned());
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
    } else if !input.is_own {
        Err(Refusal::OtherInput)
    } else if input.text.trim().is_empty() {
        Err(Refusal::EmptyInput)
    } else if puzzle_files.input_is_an_example() {
        Err(Refusal::InputIsExample(input.source.clone()))
    } else {
        Ok(())
    }
}

#[test]
fn every_objection_is_one_that_the_user_may_overrule() {
    let history = "version = 1
        wait_until = 100
        unanswered = [{ part = 2, answer = '40' }]
        submission = [
            { part = 1, answer = '30', verdict = 'right' },
            { part = 2, answer = '90', verdict = 'too-high' },
        ]";
    let history: History = toml::from_str(history).unwrap();
    let table: [(&str, UnixTime, &[&str]); 7] = [
        ("50", 100, &[]),
        ("50", 98, &["the cool-down has 2s left"]),
        ("90", 100, &["90 was already judged"]),
        ("91", 99, &["91 cannot be right", "the cool-down"]),
        ("30", 100, &["30 is the answer of part 1"]),
        ("40", 100, &["40 was sent before"]),
        ("NaN", 100, &["NaN is not a finite number"]),
    ];
    for (answer, now, expected) in table {
        let candidate = Candidate {
            answer: answer.into(),
            origin: Origin::Typed,
            ..Candidate::last_star()
        };
        let objections = candidate.objections(&history, now);
        assert_eq!(objections.len(), expected.len(), "{objections:?}");
        for (objection, start) in objections.iter().zip(expected) {
            assert!(
                objection.is_forcible() && objection.to_string().starts_with(start),
                "{objection}"
            );
        }
    }
}
