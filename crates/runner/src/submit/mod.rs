//! Sending an answer, unless it could only cost a penalty.
//!
//! An attempt is written into the history before it is sent, and its verdict replaces it there.
//! So however the command ends, the same answer is never sent twice by accident.

mod candidate;
mod refusal;
mod sent;

pub use self::candidate::{Candidate, ensure_own};
pub use self::refusal::Refusal;
pub use self::sent::Sent;
use crate::account::records;
use crate::error::{Error, Result};
use crate::puzzle::Part;
use crate::site::{self, Cause, Failure, Reply, Site};
use crate::store::PuzzleFiles;
use crate::store::answers::Answers;
use crate::store::history::{History, Submission, Verdict};
use crate::ui;

/// One submission sits out no more cool-downs than this, so that it cannot keep asking the site.
pub const MOST_WAITS: usize = 3;

/// The part that an answer would be for, which is part 2 once both are solved. If the site has
/// said nothing about the puzzle yet, its page is fetched.
pub fn open_part(site: &Site, puzzle_files: &PuzzleFiles) -> Result<Part> {
    let _turn = puzzle_files.lock()?;
    let mut history = records::load(puzzle_files)?;
    let is_known =
        history.stars() > 0 || !history.submissions.is_empty() || puzzle_files.page().exists();
    if !is_known {
        records::fetch_page(site, puzzle_files, &mut history).map_err(|failure| {
            failure
                .error
                .hint("-p names the part without asking the site")
        })?;
    }
    Ok(history.open_part().unwrap_or(Part::Two))
}

/// Sends the answer and records the verdict, unless something speaks against it. `overrules` says
/// which of the forcible refusals the user has chosen to ignore.
pub fn send(
    site: &Site,
    puzzle_files: &PuzzleFiles,
    candidate: &Candidate,
    overrules: impl Fn(&Refusal) -> bool,
) -> Result<Sent> {
    let _turn = puzzle_files.lock()?;
    if let Some(defect) = candidate.defect() {
        return Ok(Sent::Refused(defect));
    }
    // An answers file that cannot be read must stop us before the site accepts anything.
    Answers::load(&puzzle_files.answers())?;
    let mut exchange = Exchange {
        site,
        puzzle_files,
        candidate,
        history: records::load(puzzle_files)?,
    };
    let objection = |history: &History| {
        let mut objections = candidate.objections(history, site::now()).into_iter();
        objections.find(|objection| !(objection.is_forcible() && overrules(objection)))
    };
    let could_go = matches!(
        objection(&exchange.history),
        None | Some(Refusal::Unanswered { .. })
    );
    if could_go && exchange.page_may_know_more() {
        exchange.look_at_page();
    }
    if let Some(solved) = exchange.already_solved() {
        Ok(solved)
    } else if let Some(objection) = objection(&exchange.history) {
        Ok(Sent::Refused(objection))
    } else {
        exchange.send()
    }
}

/// One answer on its way to the site, while the puzzle's lock is held.
struct Exchange<'a> {
    site: &'a Site,
    puzzle_files: &'a PuzzleFiles<'a>,
    candidate: &'a Candidate<'a>,
    history: History,
}

impl Exchange<'_> {
    /// Whether the site may have accepted an answer that bears on this one without our seeing it.
    fn page_may_know_more(&self) -> bool {
        let (history, part) = (&self.history, self.candidate.part);
        let lacks = |part| history.accepted(part).is_none();
        lacks(part)
            && (lacks(Part::One) && part == Part::Two
                || history.stars() > part.index()
                || history.unanswered.contains(&self.candidate.attempt()))
    }

    /// Learns the accepted answers from the puzzle's page. If the page cannot be fetched, the
    /// submission goes on without it.
    fn look_at_page(&mut self) {
        if let Err(failure) = records::fetch_page(self.site, self.puzzle_files, &mut self.history) {
            let cause = failure.error.message;
            ui::note(format!("could not look at the puzzle's page: {cause}"));
        }
    }

    fn already_solved(&self) -> Option<Sent> {
        let accepted = self.history.accepted(self.candidate.part)?.into();
        Some(Sent::AlreadySolved { accepted })
    }

    fn send(mut self) -> Result<Sent> {
        let (puzzle, Candidate { part, answer, .. }) = (self.puzzle_files.puzzle, self.candidate);
        let mut noted = self.history.clone();
        if !noted.unanswered.contains(&self.candidate.attempt()) {
            noted.unanswered.push(self.candidate.attempt());
        }
        records::save(self.puzzle_files, &noted).map_err(|error| {
            error.hint("nothing was sent, because the attempt could not be noted first")
        })?;

        self.candidate.caveat().into_iter().for_each(ui::note);
        ui::say(format_args!("Sending {answer} for {puzzle} part {part}"));
        match self.site.submit(puzzle, *part, answer) {
            Ok(reply) => Ok(self.take(reply)),
            Err(Failure {
                cause: Cause::Other,
                error,
            }) => {
                self.history = noted;
                self.without_verdict(error)
            }
            Err(Failure { error, .. }) => {
                self.save();
                Err(error.hint("the answer was not judged, so it can be sent again"))
            }
        }
    }

    /// The answer may have been judged. If it was right, the puzzle's page says so.
    fn without_verdict(mut self, error: Error) -> Result<Sent> {
        self.look_at_page();
        match self.already_solved() {
            Some(Sent::AlreadySolved { accepted }) if accepted == self.candidate.answer => {
                Ok(Sent::Right)
            }
            Some(solved) => Ok(solved),
            None => Err(error
                .hint("the answer may have been judged, so it is only sent again with --force")),
        }
    }

    fn take(mut self, reply: Reply) -> Sent {
        let now = site::now();
        let judged = |verdict| Submission {
            part: self.candidate.part,
            answer: self.candidate.answer.clone(),
            verdict,
            time: Some(now),
        };
        let sent = match reply {
            Reply::Right => {
                self.history.add(judged(Verdict::Right));
                Sent::Right
            }
            Reply::Wrong(rejection) => {
                self.history.add(judged(rejection.verdict));
                self.history.wait_until = Some(now + rejection.wait);
                Sent::Wrong(rejection)
            }
            Reply::TooSoon { wait } => {
                self.history.wait_until = Some(now + wait);
                Sent::TooSoon { wait }
            }
            Reply::WrongLevel => {
                self.look_at_page();
                self.already_solved().unwrap_or(Sent::NotOpen)
            }
        };
        self.save();
        sent
    }

    /// Replaces the noted attempt with what came of it. A failure must not hide the site's reply,
    /// so it is only a warning; the attempt then stays noted, and a repeat mends the files.
    fn save(&self) {
        records::save(self.puzzle_files, &self.history)
            .and_then(|()| records::copy_accepted(self.puzzle_files, &self.history))
            .unwrap_or_else(|error| ui::warning(&error));
    }
}
