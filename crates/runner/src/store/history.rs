//! `NAME.history.toml`: what the site has said about a puzzle's answers. It alone, and never the
//! answers file, says what was judged and what earned a star.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::error::{Error, FileContext, Result};
use crate::files;
use crate::puzzle::{Part, UnixTime};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct History {
    version: u32,
    /// The end of the latest cool-down.
    pub wait_until: Option<UnixTime>,
    #[serde(default, rename = "submission", skip_serializing_if = "Vec::is_empty")]
    pub submissions: Vec<Submission>,
}

#[derive(Serialize, Deserialize)]
pub struct Submission {
    pub part: Part,
    pub answer: String,
    pub verdict: Verdict,
    /// Absent for an answer that was read off the puzzle's page.
    pub time: Option<UnixTime>,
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
            submissions: Vec::new(),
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

    pub fn of(&self, part: Part) -> impl DoubleEndedIterator<Item = &Submission> {
        self.submissions
            .iter()
            .filter(move |submission| submission.part == part)
    }
}
