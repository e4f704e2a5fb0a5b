//! One attempt to send an answer.
//!
//! The attempt is written into the history before it is sent, and its verdict replaces it there.
//! So however the command ends, the same answer is never sent twice by accident.

use std::fs::File;

use super::{Candidate, Refusal};
use crate::base::error::{Error, Result};
use crate::base::puzzle::Part;
use crate::site::{self, Cause, Page, Rejection, Reply, RequestError, Site, download};
use crate::store::PuzzleFiles;
use crate::store::answers::Answers;
use crate::store::history::{History, Submission, Verdict};

/// What came of submitting an answer. Waits are in seconds.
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

/// The part that an answer would be for, which is part 2 once both are solved. If the site has
/// said nothing about the puzzle yet, its page is fetched.
pub fn open_part(site: &Site, puzzle_files: &PuzzleFiles) -> Result<Part> {
    let _lock = puzzle_files.lock()?;
    let mut history = puzzle_files.load_history()?;
    let is_known =
        history.stars() > 0 || !history.submissions.is_empty() || puzzle_files.page().exists();
    if !is_known {
        download::fresh_page(site, puzzle_files, &mut history)?;
    }
    Ok(history.open_part().unwrap_or(Part::Two))
}

/// One answer on its way to the site. Other commands wait for it before they touch the history.
pub struct Exchange<'a> {
    site: &'a Site,
    puzzle_files: &'a PuzzleFiles<'a>,
    candidate: &'a Candidate<'a>,
    history: History,
    /// What went wrong without stopping the exchange.
    pub warnings: Vec<Error>,
    _lock: File,
}

impl<'a> Exchange<'a> {
    pub fn begin(
        site: &'a Site,
        puzzle_files: &'a PuzzleFiles,
        candidate: &'a Candidate,
    ) -> Result<Self> {
        let lock = puzzle_files.lock()?;
        // An answers file that cannot be read must stop us before the site accepts anything.
        Answers::load(&puzzle_files.answers())?;
        Ok(Self {
            site,
            puzzle_files,
            candidate,
            history: puzzle_files.load_history()?,
            warnings: Vec::new(),
            _lock: lock,
        })
    }

    /// Why the answer is not to be sent, if anything speaks against it. `is_overruled` says which
    /// of the forcible refusals the user has chosen to ignore.
    pub fn obstacle(&mut self, is_overruled: impl Fn(&Refusal) -> bool) -> Option<Sent> {
        if let Some(defect) = self.candidate.defect(self.puzzle_files) {
            return Some(Sent::Refused(defect));
        }
        let objection = |this: &Self| {
            let mut objections = this
                .candidate
                .objections(&this.history, site::now())
                .into_iter();
            objections.find(|objection| !is_overruled(objection))
        };
        let could_go = matches!(objection(self), None | Some(Refusal::Unanswered { .. }));
        if could_go && self.page_may_know_more() {
            self.look_at_page();
        }
        let too_early = self.page_lacks_stars().then_some(Refusal::StarsMissing);
        let refusal = too_early.or(objection(self));
        self.already_solved().or(refusal.map(Sent::Refused))
    }

    /// Whether the site may have accepted an answer that bears on this one without our seeing it.
    fn page_may_know_more(&self) -> bool {
        let (history, part) = (&self.history, self.candidate.part);
        let lacks = |part| history.accepted(part).is_none();
        lacks(part)
            && (lacks(Part::One) && part == Part::Two
                || history.has_star(part)
                || history.unanswered.contains(&self.candidate.attempt())
                || self.page_lacks_stars())
    }

    fn page_lacks_stars(&self) -> bool {
        let page = || download::kept_page(self.puzzle_files);
        self.candidate.is_last_star() && page().as_ref().is_some_and(Page::lacks_stars)
    }

    /// Learns the accepted answers from the puzzle's page. If the page cannot be fetched, the
    /// submission goes on without it.
    fn look_at_page(&mut self) {
        if let Err(failed) = download::fresh_page(self.site, self.puzzle_files, &mut self.history) {
            let message = format!(
                "could not look at the puzzle's page: {}",
                failed.error.message
            );
            self.warnings.push(Error::new(failed.error.exit, message));
        }
    }

    fn already_solved(&self) -> Option<Sent> {
        let accepted = self.history.accepted(self.candidate.part)?.into();
        Some(Sent::AlreadySolved { accepted })
    }

    /// Sends the answer, and records the verdict.
    pub fn send(&mut self) -> Result<Sent> {
        let Candidate { part, answer, .. } = self.candidate;
        let mut noted = self.history.clone();
        if !noted.unanswered.contains(&self.candidate.attempt()) {
            noted.unanswered.push(self.candidate.attempt());
        }
        self.puzzle_files.save_history(&noted).map_err(|error| {
            error.hint("nothing was sent, because the attempt could not be noted first")
        })?;

        let sent = match self.site.submit(self.puzzle_files.puzzle, *part, answer) {
            Ok(reply) => Ok(self.take(reply)),
            Err(RequestError {
                cause: Cause::Other,
                error,
            }) => {
                self.history = noted;
                self.without_verdict(error)
            }
            Err(failed) => Err(failed
                .error
                .hint("the answer was not judged, so it can be sent again")),
        };
        // A failure here must not hide the site's reply. The attempt then stays noted.
        self.warnings
            .extend(self.puzzle_files.save_history(&self.history).err());
        sent
    }

    /// The answer may have been judged. If it was right, the puzzle's page says so.
    fn without_verdict(&mut self, error: Error) -> Result<Sent> {
        self.look_at_page();
        match self.already_solved() {
            Some(Sent::AlreadySolved { accepted }) if accepted == self.candidate.answer => {
                Ok(Sent::Right)
            }
            Some(solved) => Ok(solved),
            None => Err(error
                .hint("the answer may have been judged, so it is only sent again if you insist")),
        }
    }

    fn take(&mut self, reply: Reply) -> Sent {
        let now = site::now();
        let judged = |verdict| Submission {
            part: self.candidate.part,
            answer: self.candidate.answer.clone(),
            verdict,
            time: Some(now),
        };
        match reply {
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
        }
    }
}
