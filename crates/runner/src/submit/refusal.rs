//! The reasons for not sending an answer.

use std::fmt;

use crate::error::{Error, Exit};
use crate::store::history::Submission;
use crate::ui;

#[derive(Clone, Debug)]
pub enum Refusal {
    /// The answer would come from an example or from another input.
    OtherInput,
    /// The solver was given a parameter, so it did not solve the real puzzle.
    Parameters,
    EmptyInput,
    InputIsExample {
        input: String,
    },
    /// The input file no longer holds the text that was solved.
    InputChanged,
    NoAnswer,
    EmptyAnswer,
    /// The answer has several lines. `letters` are those that it draws, if all are known.
    Drawing {
        letters: Option<String>,
    },
    ExampleFails {
        example: String,
    },
    VariantFails {
        variant: String,
    },
    /// This holds the sentence that says which variant gave what.
    VariantsDisagree(String),
    ExamplesAnswer {
        answer: String,
    },
    /// A typed answer such as `part2`, or the puzzle's own day.
    LooksLikeAnOption {
        answer: String,
    },
    PartOnesAnswer {
        answer: String,
    },
    RuledOut {
        answer: String,
        by: Submission,
    },
    /// The same answer was sent before, and no verdict came back.
    Unanswered {
        answer: String,
    },
    /// An example gave something other than the answer that was guessed from the page.
    GuessMismatch {
        example: String,
        answer: String,
        guess: String,
    },
    CoolDown {
        left: u64,
    },
}

impl Refusal {
    /// Whether the user could know better, so that `--force` sends the answer anyway.
    pub fn is_forcible(&self) -> bool {
        match self {
            Self::OtherInput
            | Self::Parameters
            | Self::EmptyInput
            | Self::InputIsExample { .. }
            | Self::InputChanged
            | Self::NoAnswer
            | Self::EmptyAnswer
            | Self::Drawing { .. } => false,
            Self::ExampleFails { .. }
            | Self::VariantFails { .. }
            | Self::VariantsDisagree(_)
            | Self::ExamplesAnswer { .. }
            | Self::LooksLikeAnOption { .. }
            | Self::PartOnesAnswer { .. }
            | Self::RuledOut { .. }
            | Self::Unanswered { .. }
            | Self::GuessMismatch { .. }
            | Self::CoolDown { .. } => true,
        }
    }

    /// What a user at the command line can do about it.
    fn advice(&self) -> Option<String> {
        let advice = match self {
            Self::OtherInput => "leave out -e and -i to solve your own input",
            Self::Parameters => {
                "leave out --param, and keep [params] in the example's answers file only"
            }
            Self::EmptyInput | Self::InputIsExample { .. } => {
                "`cargo aoc input --force` downloads your input"
            }
            Self::InputChanged => "repeat the command to solve the new input",
            Self::NoAnswer | Self::EmptyAnswer => return None,
            Self::Drawing { letters } => {
                let letters = letters.as_deref().unwrap_or("LETTERS");
                return Some(format!(
                    "if it draws letters, type them: add {letters} to this command"
                ));
            }
            Self::CoolDown { .. } => "--wait sends it when the cool-down ends",
            _ => "if you know better, --force sends it anyway",
        };
        Some(advice.into())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::OtherInput => {
                f.write_str("an answer from an example or another input would be wrong")
            }
            Self::Parameters => {
                f.write_str("an answer got with --param or [params] is not the real one")
            }
            Self::EmptyInput => f.write_str("your input is missing or empty"),
            Self::InputIsExample { input } => {
                write!(f, "{input} holds the example, not your input")
            }
            Self::InputChanged => f.write_str("your input has changed since the solver read it"),
            Self::NoAnswer => f.write_str("the solver gave no answer"),
            Self::EmptyAnswer => f.write_str("the answer is empty"),
            Self::Drawing { .. } => f.write_str("the answer is more than one line of text"),
            Self::ExampleFails { example } => write!(f, "the example {example} fails"),
            Self::VariantFails { variant } => write!(f, "the variant {variant} fails"),
            Self::VariantsDisagree(claims) => f.write_str(claims),
            Self::ExamplesAnswer { answer } => write!(f, "{answer} is the example's answer"),
            Self::LooksLikeAnOption { answer } => write!(
                f,
                "{answer} looks like a day or a part, which -d and -p name"
            ),
            Self::PartOnesAnswer { answer } => write!(f, "{answer} is the answer of part 1"),
            Self::RuledOut { answer, by } => f.write_str(&by.against(answer)),
            Self::Unanswered { answer } => write!(
                f,
                "{answer} was sent before and no verdict came back, so it may have been judged wrong"
            ),
            Self::GuessMismatch {
                example,
                answer,
                guess,
            } => write!(
                f,
                "{example} gives {}, but the answer guessed from the page is {guess}",
                ui::brief(answer)
            ),
            Self::CoolDown { left } => {
                write!(f, "the cool-down has {} left to wait", ui::wait(*left))
            }
        }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let exit = if refusal.is_forcible() || matches!(refusal, Refusal::NoAnswer) {
            Exit::Failure
        } else {
            Exit::Setup
        };
        let error = Self::new(exit, format!("nothing was sent: {refusal}"));
        refusal.advice().into_iter().fold(error, Self::hint)
    }
}
