//! The key `s`.

use super::keyboard::Key;
use super::status::fit;
use super::{Event, Next, Night, Screen};
use crate::account::reading;
use crate::error::{Error, Result};
use crate::puzzle::Part;
use crate::session::InputChoice;
use crate::site::{self, Site};
use crate::store::PuzzleFiles;
use crate::submit::{self, Candidate, Refusal, Sent};
use crate::{report, ui};

impl Night {
    /// Sends the answer on the screen for `part`, which the status line named.
    pub(super) fn submit(
        &mut self,
        puzzle_files: &PuzzleFiles,
        part: Part,
        screen: &mut Screen,
    ) -> Result<Next> {
        site::ensure_open(puzzle_files.puzzle)?;
        let site = Site::new(puzzle_files.project)?;
        let mut candidate = candidate(puzzle_files, part, screen, &self.plan.input)
            .map_err(|refusal| not_sent(refusal, puzzle_files, part))?;
        let open_part = self
            .saves
            .while_recording(|| submit::open_part(&site, puzzle_files))?;
        if part < open_part {
            ui::note("nothing was sent: part 1 is already solved");
            return self.show_part_two(puzzle_files, screen);
        }
        let sent = match self.send(&site, puzzle_files, &mut candidate)? {
            None => return Ok(Next::Wait),
            Some(Sent::Refused(refusal)) => return Err(not_sent(refusal, puzzle_files, part)),
            Some(sent) => sent,
        };
        sent.show(&candidate);
        if !matches!(sent, Sent::Right | Sent::AlreadySolved { .. }) {
            return Ok(Next::Wait);
        }
        self.settle_guesses(puzzle_files, screen);
        match part {
            Part::One => self.show_part_two(puzzle_files, screen),
            Part::Two => Ok(Next::Wait),
        }
    }

    /// Asks what needs asking, and sits out a cool-down. Returns `None` if the user backs out.
    fn send(
        &mut self,
        site: &Site,
        puzzle_files: &PuzzleFiles,
        candidate: &mut Candidate,
    ) -> Result<Option<Sent>> {
        let mut waits = 0;
        while self.saves.check().is_none() {
            let is_ignored = |refusal: &Refusal| self.ignored_mismatch == Some(refusal.to_string());
            let send = || submit::send(site, puzzle_files, candidate, is_ignored);
            let sent = self.saves.while_recording(send)?;
            let answer = report::short(&candidate.answer);
            match (&sent, sent.cool_down()) {
                (
                    Sent::Refused(Refusal::Drawing {
                        letters: Some(letters),
                    }),
                    _,
                ) => {
                    ui::say(format_args!(
                        "{}\nThis reads as {letters}",
                        candidate.answer
                    ));
                    if !self.confirm(&format!("Send {letters}?"))? {
                        break;
                    }
                    candidate.answer = letters.clone();
                }
                (Sent::Refused(mismatch @ Refusal::GuessMismatch { .. }), _) => {
                    ui::note(mismatch);
                    if !self.confirm(&format!("Send {answer} anyway?"))? {
                        break;
                    }
                    self.ignored_mismatch = Some(mismatch.to_string());
                }
                (_, Some(seconds)) if waits < submit::MOST_WAITS => {
                    waits += 1;
                    if !self.sit_out(seconds, &answer)? {
                        break;
                    }
                }
                _ => return Ok(Some(sent)),
            }
        }
        ui::note(match self.saves.check() {
            Some(_) => "nothing was sent, because a save has outdated the answer",
            None => "nothing was sent",
        });
        Ok(None)
    }

    fn confirm(&mut self, question: &str) -> Result<bool> {
        let event = self.wait(None, || fit(question, &["y yes", "n no"]))?;
        Ok(event == Event::Key(Key::Letter('y')))
    }

    /// Returns whether the time ran out undisturbed.
    fn sit_out(&mut self, seconds: u64, answer: &str) -> Result<bool> {
        let end = site::now() + seconds;
        let line = || {
            let left = ui::wait(end.saturating_sub(site::now()));
            format!("Sending {answer} in {left} · any key cancels")
        };
        Ok(self.wait(Some(end), line)? == Event::Deadline)
    }

    fn show_part_two(&mut self, puzzle_files: &PuzzleFiles, screen: &Screen) -> Result<Next> {
        let begin = || reading::begin_part_two(puzzle_files, "r tries again");
        self.saves.while_recording(begin)?;
        // If part 2 has a solver already, run again, so that it is tried on the example that was
        // just saved.
        Ok(match screen.answer(Part::Two) {
            Some(_) => Next::Round,
            None => Next::Wait,
        })
    }
}

fn candidate<'a>(
    puzzle_files: &PuzzleFiles,
    part: Part,
    screen: &'a Screen,
    choice: &InputChoice,
) -> Result<Candidate<'a>, Refusal> {
    match &screen.input {
        _ if !puzzle_files.puzzle.has(part) => Ok(Candidate::last_star()),
        Some(input) => Candidate::solved(puzzle_files, part, input, &screen.outcomes),
        None if *choice == InputChoice::Examples => Err(Refusal::OtherInput),
        None if puzzle_files.has_input() => Err(Refusal::NoAnswer),
        None => Err(Refusal::EmptyInput),
    }
}

/// No key overrules a refusal, so the advice names the command that can.
fn not_sent(refusal: Refusal, puzzle_files: &PuzzleFiles, part: Part) -> Error {
    let flags = puzzle_files.project.flags_for(puzzle_files.puzzle);
    let command = format!("cargo aoc submit {flags} -p {part}");
    let advice = match refusal {
        Refusal::Drawing { .. } => {
            format!("if it draws letters, send them with `{command} LETTERS`")
        }
        _ if refusal.is_forcible() => format!("if you know better, `{command} --force` sends it"),
        _ => return refusal.into(),
    };
    Error {
        hints: vec![advice],
        ..refusal.into()
    }
}
