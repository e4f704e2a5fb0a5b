//! The reasons for not sending an answer.

use std::fmt;

use crate::base::error::{Error, Exit};
use crate::base::words;
use crate::run::Mismatch;
use crate::store::Source;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The answer would come from an example or from another input.
    OtherInput,
    /// The solver was given a parameter, so it did not solve the real puzzle.
    Parameters,
    EmptyInput,
    InputIsExample(Source),
    /// The input file no longer holds the text that was solved.
    InputChanged,
    /// A file has been saved since the solver ran.
    Outdated,
    NoAnswer,
    EmptyAnswer,
    /// The answer has several lines. `letters` are those that it draws, if all are known.
    Drawing {
        letters: Option<String>,
    },
    /// A year's last star needs all its others.
    StarsMissing,
    ExampleFails(Mismatch),
    /// This holds the variant's name.
    VariantFails(String),
    /// This holds the sentence that says which variant gave what.
    VariantsDisagree(String),
    /// This holds the sentence that says which verdict of the site rules the answer out.
    RuledOut(String),
    NotFinite(String),
    ExamplesAnswer(String),
    /// A typed answer such as `part2`, or the puzzle's own day.
    LooksLikeAnOption(String),
    PartOnesAnswer(String),
    /// The same answer was sent before, and no verdict came back.
    Unanswered(String),
    CoolDown {
        left: u64,
    },
}

impl Refusal {
    /// Whether the user could know better, and so may have the answer sent anyway.
    pub fn is_forcible(&self) -> bool {
        match self {
            Self::OtherInput
            | Self::Parameters
            | Self::EmptyInput
            | Self::InputIsExample(_)
            | Self::InputChanged
            | Self::Outdated
            | Self::NoAnswer
            | Self::EmptyAnswer
            | Self::Drawing { .. }
            | Self::StarsMissing => false,
            Self::ExampleFails(_)
            | Self::VariantFails(_)
            | Self::VariantsDisagree(_)
            | Self::RuledOut(_)
            | Self::NotFinite(_)
            | Self::ExamplesAnswer(_)
            | Self::LooksLikeAnOption(_)
            | Self::PartOnesAnswer(_)
            | Self::Unanswered(_)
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
            Self::EmptyInput | Self::InputIsExample(_) => {
                "`cargo aoc input --force` downloads your input"
            }
            Self::InputChanged => "repeat the command to solve the new input",
            Self::Drawing { letters } => {
                let letters = letters.as_deref().unwrap_or("LETTERS");
                return Some(format!(
                    "if it draws letters, type them: add {letters} to this command"
                ));
            }
            Self::CoolDown { .. } => "--wait sends it when the cool-down ends",
            _ if self.is_forcible() => "if you know better, --force sends it anyway",
            _ => return None,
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
            Self::InputIsExample(input) => write!(f, "{input} holds the example, not your input"),
            Self::InputChanged => f.write_str("your input has changed since the solver read it"),
            Self::Outdated => f.write_str("a save has outdated the answer"),
            Self::NoAnswer => f.write_str("the solver gave no answer"),
            Self::EmptyAnswer => f.write_str("the answer is empty"),
            Self::Drawing { .. } => f.write_str("the answer is more than one line of text"),
            Self::StarsMissing => {
                f.write_str("the last star needs all the other stars of its year")
            }
            Self::ExampleFails(mismatch) => {
                let Mismatch {
                    example,
                    gave,
                    wanted,
                    ..
                } = mismatch;
                if mismatch.is_guess {
                    write!(
                        f,
                        "{example} gives {gave}, but the answer guessed from the page is {wanted}"
                    )
                } else {
                    write!(
                        f,
                        "the example {example} fails: it gives {gave}, not {wanted}"
                    )
                }
            }
            Self::VariantFails(variant) => write!(f, "the variant {variant} fails"),
            Self::VariantsDisagree(sentence) | Self::RuledOut(sentence) => f.write_str(sentence),
            Self::NotFinite(answer) => write!(f, "{answer} is not a finite number"),
            Self::ExamplesAnswer(answer) => write!(f, "{answer} is the example's answer"),
            Self::LooksLikeAnOption(answer) => write!(
                f,
                "{answer} looks like a day or a part, which -d and -p name"
            ),
            Self::PartOnesAnswer(answer) => write!(f, "{answer} is the answer of part 1"),
            Self::Unanswered(answer) => write!(
                f,
                "{answer} was sent before and no verdict came back, so it may have been judged wrong"
            ),
            Self::CoolDown { left } => {
                write!(f, "the cool-down has {} left to wait", words::wait(*left))
            }
        }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let is_about_answer =
            refusal.is_forcible() || matches!(refusal, Refusal::NoAnswer | Refusal::StarsMissing);
        let exit = if is_about_answer {
            Exit::Failure
        } else {
            Exit::Setup
        };
        let error = Self::new(exit, format!("nothing was sent: {refusal}"));
        refusal.advice().into_iter().fold(error, Self::hint)
    }
}
