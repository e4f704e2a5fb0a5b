//! `NAME.history.toml`: what was sent to the site for a puzzle, and what the site said.
//!
//! Only this file says what was judged and what earned a star. The answers file never does.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, FileContext, Result};
use crate::base::files;
use crate::base::puzzle::{Part, UnixTime};

const VERSION: u32 = 1;
/// What the site's own button sends for a year's last star.
pub const LAST_STAR: &str = "0";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct History {
    version: u32,
    /// The end of the latest cool-down.
    pub wait_until: Option<UnixTime>,
    /// The stars that the year's calendar showed, which says nothing of their answers.
    pub calendar_stars: Option<usize>,
    #[serde(default, rename = "submission", skip_serializing_if = "Vec::is_empty")]
    pub submissions: Vec<Submission>,
    /// Answers that may have reached the site, but whose verdicts we never saw.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unanswered: Vec<Attempt>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    pub part: Part,
    pub answer: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Submission {
    pub part: Part,
    pub answer: String,
    pub verdict: Verdict,
    /// Absent for an answer that was read off the puzzle's page.
    pub time: Option<UnixTime>,
}

impl Submission {
    /// Whether `answer` is a number at or beyond this one's "too high" or "too low".
    fn bounds(&self, answer: &str) -> bool {
        match (self.verdict, answer.parse::<i128>(), self.answer.parse()) {
            (Verdict::TooHigh, Ok(answer), Ok(bound)) => answer >= bound,
            (Verdict::TooLow, Ok(answer), Ok(bound)) => answer <= bound,
            _ => false,
        }
    }

    /// Says why this verdict [rules out](History::rules_out) `answer`.
    pub fn against(&self, answer: &str) -> String {
        let verdict = self.verdict.in_words();
        if self.answer == answer {
            format!("{answer} was already judged: {verdict}")
        } else {
            format!(
                "{answer} cannot be right, since {} was {verdict}",
                self.answer
            )
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Right,
    Wrong,
    TooHigh,
    TooLow,
}

impl Verdict {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::TooHigh => "too high",
            Self::TooLow => "too low",
        }
    }
}

impl Default for History {
    fn default() -> Self {
        Self {
            version: VERSION,
            wait_until: None,
            calendar_stars: None,
            submissions: Vec::new(),
            unanswered: Vec::new(),
        }
    }
}

impl History {
    pub fn load(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let table = files::read_toml(path)?;
        if table.get("version").and_then(toml::Value::as_integer) > Some(VERSION.into()) {
            return Err(Error::setup(format!(
                "{} was written by a newer cargo-aoc",
                files::show(path)
            ))
            .hint("update this one"));
        }
        table.try_into().cannot("understand", path)
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a history is plain data")
    }

    /// The answer that earned the part's star.
    pub fn accepted(&self, part: Part) -> Option<&str> {
        self.of(part)
            .rfind(|submission| submission.verdict == Verdict::Right)
            .map(|right| right.answer.as_str())
    }

    /// The puzzle's stars: 0, 1 or 2.
    pub fn stars(&self) -> usize {
        let last_accepted = Part::BOTH
            .iter()
            .rposition(|&part| self.accepted(part).is_some());
        let by_answers = last_accepted.map_or(0, |index| index + 1);
        by_answers.max(self.calendar_stars.unwrap_or(0).min(Part::BOTH.len()))
    }

    pub fn has_star(&self, part: Part) -> bool {
        self.stars() > part.index()
    }

    /// The first part that has no star, as far as we know.
    pub fn open_part(&self) -> Option<Part> {
        Part::BOTH.get(self.stars()).copied()
    }

    /// The seconds that are left of a running cool-down.
    pub fn cool_down(&self, now: UnixTime) -> Option<u64> {
        self.wait_until?.checked_sub(now).filter(|&left| left > 0)
    }

    /// Adds a verdict, which settles the attempts that were waiting for it.
    pub fn add(&mut self, judged: Submission) {
        let is_right = judged.verdict == Verdict::Right;
        self.unanswered.retain(|attempt| {
            attempt.part != judged.part || !(is_right || attempt.answer == judged.answer)
        });
        self.submissions.push(judged);
    }

    /// The verdict that shows `answer` to be wrong: its own, or a "too high" or "too low" that it
    /// lies beyond. Nothing rules out the accepted answer.
    pub fn rules_out(&self, part: Part, answer: &str) -> Option<&Submission> {
        if self.accepted(part) == Some(answer) {
            return None;
        }
        let judged = self
            .of(part)
            .find(|earlier| earlier.answer == answer && earlier.verdict != Verdict::Right);
        judged.or_else(|| self.of(part).find(|earlier| earlier.bounds(answer)))
    }

    fn of(&self, part: Part) -> impl DoubleEndedIterator<Item = &Submission> {
        self.submissions
            .iter()
            .filter(move |submission| submission.part == part)
    }
}
