//! What the keys do.

use console::style;

use super::key_line::{self, KeyLine};
use super::results::RoundResults;
use super::{Event, Session, examples};
use crate::base::error::{Error, Exit, Result};
use crate::base::puzzle::{Part, Puzzle, UnixTime};
use crate::base::terminal::keyboard;
use crate::base::{files, words};
use crate::commands::steps::fetching;
use crate::commands::steps::sending::{self, User, Wait};
use crate::report;
use crate::site::download::Want;
use crate::site::{self, Site, token};
use crate::store::PuzzleFiles;
use crate::submit::{self, Candidate, Refusal};

/// What should follow a key.
#[derive(PartialEq, Eq)]
enum Next {
    Wait,
    Round,
}

impl Session {
    /// Acts on keys until the next round is due.
    pub(super) fn handle_keys(
        &mut self,
        puzzle_files: Option<&PuzzleFiles>,
        mut results: RoundResults,
    ) -> Result<()> {
        if results.was_stopped {
            report::aside(
                "Stopped. Enter runs again, and e can clear an example's answer to skip it",
            );
        }
        loop {
            let key_line = KeyLine::new(
                puzzle_files,
                self.args.selection.part,
                self.runs_examples_alone,
            );
            let event = self.wait(self.locked.map(Puzzle::opens_at), || {
                results.update();
                key_line.text(&results)
            })?;
            let next = match (event, puzzle_files) {
                (Event::Quit, _) => Ok(Next::Round),
                (Event::Save(path), _) => Ok(heading(&format!("{} changed", files::show(&path)))),
                (Event::Key('\n'), _) => Ok(heading("running again")),
                (Event::Key('x'), _) => {
                    self.runs_examples_alone ^= true;
                    Ok(heading(if self.runs_examples_alone {
                        "the examples alone"
                    } else {
                        "the examples and your input"
                    }))
                }
                (Event::Deadline, Some(puzzle_files)) => {
                    self.open_puzzle(puzzle_files);
                    Ok(Next::Round)
                }
                (Event::Key('a' | 'r' | 's'), _) if self.locked.is_some() => {
                    Err(Error::setup("the puzzle is still locked"))
                }
                (Event::Key('s'), Some(puzzle_files)) => {
                    self.submit(puzzle_files, key_line.part, &results)
                }
                (Event::Key('a'), Some(puzzle_files)) => {
                    self.submit_typed(puzzle_files, key_line.part, &results)
                }
                (Event::Key('e'), Some(puzzle_files)) => {
                    examples::edit(puzzle_files, key_line.part).map(|()| Next::Wait)
                }
                (Event::Key('r'), Some(puzzle_files)) => self.read(puzzle_files),
                _ => Ok(Next::Wait),
            };
            if next
                .inspect_err(report::error)
                .is_ok_and(|next| next == Next::Round)
            {
                return Ok(());
            }
        }
    }

    /// Shows the puzzle, and makes up for whatever could not be fetched at the unlock.
    fn read(&mut self, puzzle_files: &PuzzleFiles) -> Result<Next> {
        let shown = if puzzle_files.page().exists() && puzzle_files.has_input() {
            fetching::show(&fetching::page(puzzle_files, Want::Kept)?, None)
        } else {
            fetching::whole_puzzle(puzzle_files)
        };
        self.saves.ignore_own_records();
        shown.map(|()| Next::Wait)
    }

    /// Sends the answer on the screen.
    fn submit(
        &mut self,
        puzzle_files: &PuzzleFiles,
        part: Part,
        results: &RoundResults,
    ) -> Result<Next> {
        let candidate = match results.input {
            _ if !puzzle_files.puzzle.has(part) => Ok(Candidate::last_star()),
            Some(input) => Candidate::solved(puzzle_files, part, input, &results.outcomes),
            None if self.runs_examples_alone => Err(Refusal::OtherInput),
            None if puzzle_files.has_input() => Err(Refusal::NoAnswer),
            None => Err(Refusal::EmptyInput),
        };
        match candidate {
            Ok(candidate) => self.send(puzzle_files, candidate, results),
            Err(refusal) => Err(self.not_sent(refusal)),
        }
    }

    fn submit_typed(
        &mut self,
        puzzle_files: &PuzzleFiles,
        part: Part,
        results: &RoundResults,
    ) -> Result<Next> {
        if !puzzle_files.puzzle.has(part) {
            return Err(Error::setup("the last star needs no answer"));
        }
        match ask(&format!(
            "Your answer for part {part} (Enter sends it, Esc cancels):"
        ))? {
            Some(typed) => self.send(
                puzzle_files,
                Candidate::typed(puzzle_files, part, &typed)?,
                results,
            ),
            None => Ok(Next::Wait),
        }
    }

    fn send(
        &mut self,
        puzzle_files: &PuzzleFiles,
        candidate: Candidate,
        results: &RoundResults,
    ) -> Result<Next> {
        let (site, part) = (Site::new(puzzle_files.project)?, candidate.part);
        self.saves.check();
        let has_star = if part < submit::open_part(&site, puzzle_files)? {
            report::note("nothing was sent: part 1 is already solved");
            fetching::part_two(puzzle_files).map(|()| true)
        } else {
            sending::send(&site, puzzle_files, candidate, self).map(|submitted| submitted.has_star)
        };
        self.saves.ignore_own_records();
        // A solver that part 2 has already is tried on the example that was just saved.
        let has_news = has_star? && part == Part::One && results.answer(Part::Two).is_some();
        Ok(if has_news { Next::Round } else { Next::Wait })
    }

    /// The advice for the command line names options, where here it must name keys.
    fn not_sent(&self, refusal: Refusal) -> Error {
        let advice = match refusal {
            Refusal::Drawing { .. } => Some("if you can read it, a lets you type the answer"),
            Refusal::OtherInput if self.runs_examples_alone => Some("x goes back to your input"),
            Refusal::InputChanged => Some("Enter runs it again"),
            _ if refusal.is_forcible() => None,
            _ => return refusal.into(),
        };
        Error {
            hints: Vec::from_iter(advice.map(String::from)),
            ..refusal.into()
        }
    }
}

impl User for Session {
    fn has_overruled(&self, _objection: &Refusal) -> bool {
        false
    }

    fn has_saved(&mut self) -> bool {
        self.saves.check().is_some()
    }

    fn agrees(&mut self, reason: &str, question: &str) -> Result<Option<bool>> {
        report::note(reason);
        self.saves.ignore_own_records();
        let event = self.wait(None, || key_line::fit(question, &["y yes", "n no"]))?;
        Ok(Some(event == Event::Key('y')))
    }

    fn wait_for_cool_down(&mut self, end: UnixTime, answer: &str) -> Result<Wait> {
        self.saves.ignore_own_records();
        let line = || {
            let left = words::wait(end.saturating_sub(site::now()));
            key_line::fit(
                &format!("Sending {answer} in {left}, after the cool-down"),
                &["y send it now", "n cancel"],
            )
        };
        Ok(match self.wait(Some(end), line)? {
            Event::Deadline => Wait::Over,
            Event::Key('y') => Wait::Overruled,
            _ => Wait::Declined,
        })
    }

    fn explain(&self, refusal: Refusal) -> Exit {
        // The user has just been told of a forcible refusal, and has replied.
        match refusal.is_forcible() {
            true => report::note("nothing was sent"),
            false => report::error(&self.not_sent(refusal)),
        }
        Exit::Failure
    }
}

/// Announces a round.
fn heading(reason: &str) -> Next {
    report::say(style(format!("\n── {reason}")).for_stderr().cyan().bold());
    Next::Round
}

/// Asks for a line. A token that is pasted by mistake must be neither sent nor recorded.
pub(super) fn ask(question: &str) -> Result<Option<String>> {
    match keyboard::ask(question)? {
        Some(reply) if token::looks_like_one(&reply) => Err(Error::setup(
            "that looks like the site's token, so it was not used",
        )),
        reply => Ok(reply),
    }
}
