//! What came of submitting an answer.

use console::style;

use super::{error, note, out};
use crate::base::error::{Error, Exit};
use crate::base::words;
use crate::site::Rejection;
use crate::submit::{Candidate, Refusal, Sent};

/// Prints the result, and returns the exit code that goes with it.
pub fn sent(sent: &Sent, candidate: &Candidate) -> Exit {
    let Candidate { part, answer, .. } = candidate;
    let failed = |failure: Error| {
        error(&failure);
        failure.exit
    };
    match sent {
        Sent::Right => {
            let line = match candidate.is_last_star() {
                true => "The last star is yours *".into(),
                false => format!("{answer} is the right answer *"),
            };
            out(style(line).green().bold());
            Exit::Success
        }
        Sent::Wrong(Rejection {
            verdict,
            wait,
            is_someone_elses,
        }) => {
            let (verdict, wait) = (verdict.in_words(), words::wait(*wait));
            let line = format!("{answer} is {verdict}. Wait {wait} before the next try");
            out(style(line).red().bold());
            if *is_someone_elses {
                note(
                    "it is right for someone else's input; `cargo aoc input --force` checks that yours is this account's",
                );
            }
            Exit::Failure
        }
        Sent::TooSoon { wait } => {
            let cool_down = Refusal::CoolDown { left: *wait };
            out(format_args!("{answer} was not judged: {cool_down}"));
            Exit::Failure
        }
        Sent::AlreadySolved { .. } if candidate.is_last_star() => {
            out("The last star is already yours");
            Exit::Success
        }
        Sent::AlreadySolved { accepted } => {
            let line = format!("Part {part} is already solved: the site accepted {accepted}");
            if accepted == answer {
                out(line);
                Exit::Success
            } else {
                out(format_args!("{line}, not {answer}"));
                Exit::Failure
            }
        }
        Sent::NotOpen => {
            let message =
                format!("{answer} was not judged: part {part} is solved already, or not open yet");
            failed(Error::new(Exit::Failure, message))
        }
        Sent::Refused(refusal) => failed(refusal.clone().into()),
    }
}
