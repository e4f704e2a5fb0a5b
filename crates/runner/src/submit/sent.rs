//! What came of submitting an answer, and how that is shown.

use console::style;

use super::{Candidate, Refusal};
use crate::error::{Error, Exit};
use crate::site::Rejection;
use crate::ui;

/// Waits are in seconds.
pub enum Sent {
    Right,
    Wrong(Rejection),
    /// The site did not judge it, because a cool-down is running.
    TooSoon {
        wait: u64,
    },
    AlreadySolved {
        accepted: String,
    },
    /// The site did not judge it, because another part is the open one.
    NotOpen,
    /// It was not sent.
    Refused(Refusal),
}

impl Sent {
    /// If only a cool-down kept the answer from being judged, the seconds until it can be.
    pub fn cool_down(&self) -> Option<u64> {
        match *self {
            // Both clocks count whole seconds, so the cool-down may end up to a second later.
            Self::TooSoon { wait: left } | Self::Refused(Refusal::CoolDown { left }) => {
                Some(left + 1)
            }
            _ => None,
        }
    }

    /// Prints the result, and returns the exit code that goes with it.
    pub fn show(&self, candidate: &Candidate) -> Exit {
        let Candidate { part, answer, .. } = candidate;
        let failed = |error: Error| {
            ui::error(&error);
            error.exit
        };
        match self {
            Self::Right => {
                ui::out(
                    style(format!("{answer} is the right answer *"))
                        .green()
                        .bold(),
                );
                Exit::Success
            }
            Self::Wrong(Rejection {
                verdict,
                wait,
                is_someone_elses,
            }) => {
                let (verdict, wait) = (verdict.in_words(), ui::wait(*wait));
                let line = format!("{answer} is {verdict}. Wait {wait} before the next try");
                ui::out(style(line).red().bold());
                if *is_someone_elses {
                    ui::note(
                        "it is right for someone else's input; `cargo aoc input --force` checks that yours is this account's",
                    );
                }
                Exit::Failure
            }
            Self::TooSoon { wait } => {
                let cool_down = Refusal::CoolDown { left: *wait };
                ui::out(format_args!("{answer} was not judged: {cool_down}"));
                Exit::Failure
            }
            Self::AlreadySolved { accepted } => {
                let line = format!("Part {part} is already solved: the site accepted {accepted}");
                if accepted == answer {
                    ui::out(line);
                    Exit::Success
                } else {
                    ui::out(format_args!("{line}, not {answer}"));
                    Exit::Failure
                }
            }
            Self::NotOpen => failed(Error::new(
                Exit::Failure,
                format!("{answer} was not judged: part {part} is solved already, or not open yet"),
            )),
            Self::Refused(refusal) => failed(refusal.clone().into()),
        }
    }
}
