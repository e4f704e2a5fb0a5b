//! The one way to send an answer, for `submit` and for the keys of `watch`.

use super::{fetching, solving};
use crate::base::error::{Exit, Result};
use crate::base::puzzle::{Part, UnixTime};
use crate::report;
use crate::run::Mismatch;
use crate::site::{self, Site};
use crate::store::{PuzzleFiles, answers};
use crate::submit::{Candidate, Exchange, Refusal, Sent};

/// One submission waits for no more cool-downs than this, so that it cannot keep asking the site.
const MOST_WAITS: usize = 3;

/// The user, as the command line or the keys reach them.
pub trait User {
    /// Whether they have said beforehand to ignore this objection.
    fn has_overruled(&self, objection: &Refusal) -> bool;

    /// Whether they have saved a file since the solver ran.
    fn has_saved(&mut self) -> bool;

    /// States a `reason`, and asks a yes-or-no question. It is `None` if nobody is there to ask.
    fn agrees(&mut self, reason: &str, question: &str) -> Result<Option<bool>>;

    /// Waits for a cool-down to `end` before `answer` is sent, if they want that.
    fn wait_for_cool_down(&mut self, end: UnixTime, answer: &str) -> Result<Wait>;

    /// Shows that nothing was sent, with what they can do about it.
    fn explain(&self, refusal: Refusal) -> Exit;
}

#[derive(PartialEq, Eq)]
pub enum Wait {
    Over,
    /// The user wants the answer sent in spite of the cool-down.
    Overruled,
    Declined,
}

/// What has come of sending an answer.
pub struct Submitted {
    pub exit: Exit,
    /// The part has its star, which this answer may have earned.
    pub has_star: bool,
}

/// Sends an answer, shows what came of it, and goes on to part 2 if that has opened.
pub fn send(
    site: &Site,
    puzzle_files: &PuzzleFiles,
    mut candidate: Candidate,
    user: &mut dyn User,
) -> Result<Submitted> {
    let had_star = puzzle_files.load_history()?.has_star(candidate.part);
    let sent = ask_and_send(site, puzzle_files, &mut candidate, user)?;
    let exit = match &sent {
        Sent::Refused(refusal) => user.explain(refusal.clone()),
        sent => report::sent(sent, &candidate),
    };
    fetching::apply_history(puzzle_files);
    let has_star = matches!(sent, Sent::Right | Sent::AlreadySolved { .. });
    // The star is earned whether or not the rest works.
    let warn = |error| report::warning(&error);
    if matches!(sent, Sent::Right) {
        let mut failed =
            Vec::from_iter(candidate.mismatches().filter(|mismatch| !mismatch.is_guess));
        failed.dedup_by_key(|mismatch| &mismatch.example);
        for mismatch in failed {
            offer_to_drop(puzzle_files, mismatch, candidate.part, user).unwrap_or_else(warn);
        }
    }
    if has_star && !had_star && candidate.part == Part::One {
        let flags = puzzle_files.project.flags_for(puzzle_files.puzzle);
        let retry = format!("`cargo aoc read {flags} -p 2` shows part 2");
        fetching::part_two(puzzle_files).unwrap_or_else(|error| warn(error.hint(retry)));
    }
    Ok(Submitted { exit, has_star })
}

/// Tries again for as long as the user overrules what speaks against the answer, or waits for it.
fn ask_and_send(
    site: &Site,
    puzzle_files: &PuzzleFiles,
    candidate: &mut Candidate,
    user: &mut dyn User,
) -> Result<Sent> {
    let (mut overruled, mut ignores_cool_down, mut waits) = (Vec::new(), false, 0);
    let is_from_solver = candidate.is_from_solver();
    let is_outdated = |user: &mut dyn User| is_from_solver && user.has_saved();
    while !is_outdated(user) {
        let sent = attempt(site, puzzle_files, candidate, |objection| {
            let is_cool_down = matches!(objection, Refusal::CoolDown { .. });
            user.has_overruled(objection)
                || overruled.contains(objection)
                || is_cool_down && ignores_cool_down
        })?;
        let answer = answers::on_one_line(&candidate.answer);
        let goes_on = match &sent {
            Sent::TooSoon { wait: left } | Sent::Refused(Refusal::CoolDown { left }) => {
                waits += 1;
                // Both clocks count whole seconds, so the cool-down may end up to a second later.
                let end = site::now() + left + 1;
                let wait = if waits <= MOST_WAITS {
                    user.wait_for_cool_down(end, &answer)?
                } else {
                    Wait::Declined
                };
                ignores_cool_down = wait == Wait::Overruled;
                wait != Wait::Declined
            }
            Sent::Refused(Refusal::Drawing {
                letters: Some(letters),
            }) => {
                let drawing = std::mem::replace(&mut candidate.answer, letters.clone());
                let reason = format!("this reads as {letters}:\n{drawing}");
                user.agrees(&reason, &format!("Send {letters}?"))? == Some(true)
            }
            Sent::Refused(objection) if objection.is_forcible() => {
                overruled.push(objection.clone());
                user.agrees(&objection.to_string(), &format!("Send {answer} anyway?"))?
                    == Some(true)
            }
            _ => false,
        };
        if matches!(sent, Sent::Refused(_)) && is_outdated(user) {
            break;
        } else if !goes_on {
            return Ok(sent);
        }
    }
    Ok(Sent::Refused(Refusal::Outdated))
}

fn attempt(
    site: &Site,
    puzzle_files: &PuzzleFiles,
    candidate: &Candidate,
    is_overruled: impl Fn(&Refusal) -> bool,
) -> Result<Sent> {
    let (puzzle, Candidate { part, answer, .. }) = (puzzle_files.puzzle, candidate);
    let mut exchange = Exchange::begin(site, puzzle_files, candidate)?;
    let sent = exchange.obstacle(is_overruled).map(Ok).unwrap_or_else(|| {
        if candidate.is_unchecked() {
            report::note(format!("no example checked part {part}"));
        }
        report::say(match candidate.is_last_star() {
            true => format!("Claiming the last star of {}", puzzle.year),
            false => format!("Sending {answer} for {puzzle} part {part}"),
        });
        exchange.send()
    });
    exchange.warnings.iter().for_each(report::warning);
    sent
}

/// A solver may be right for the user's input alone. Its example would then fail for ever.
fn offer_to_drop(
    puzzle_files: &PuzzleFiles,
    mismatch: &Mismatch,
    part: Part,
    user: &mut dyn User,
) -> Result<()> {
    let Mismatch {
        example, wanted, ..
    } = mismatch;
    let reason = format!(
        "the site accepts a solver that fails on {example}, so `check` and `cargo test` will fail there"
    );
    match user.agrees(&reason, &format!("Drop the example's answer, {wanted}?"))? {
        Some(true) => solving::set_example_answer(puzzle_files, example, part, None)?,
        Some(false) => {}
        None => {
            report::note(reason);
            report::hint(format!("to end that, delete its answer for part {part}"));
        }
    }
    Ok(())
}
