//! An input that is ready for a solver.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::{fmt, fs, io};

use serde::{Serialize, Serializer};

use super::answers::{self, Answers};
use super::examples::Use;
use super::history::History;
use super::text::{self, LineEnds};
use super::{EXAMPLES, PuzzleFiles};
use crate::base::error::{Error, FileContext, Result};
use crate::base::puzzle::Part;
use crate::base::{files, words};

/// What the user asks a day to run on.
#[derive(Clone, PartialEq, Eq)]
pub enum InputChoice {
    /// The user's own input.
    Own,
    Examples,
    /// What `-i` names, with the name and value of each `--param`.
    Given(Source, Vec<(String, String)>),
}

/// Where an input is from. Two inputs are the same one if their sources are equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    File(PathBuf),
    /// The file of small examples, and the text of one of them.
    Small(PathBuf, String),
    Stdin,
}

impl Source {
    /// What `-i` names.
    pub fn given(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            Ok(Self::Stdin)
        } else {
            Ok(Self::File(path::absolute(path).cannot("find", path)?))
        }
    }

    /// The file that holds the input's answers.
    pub fn answers_file(&self) -> Option<PathBuf> {
        match self {
            Self::File(path) => Some(answers::path_beside(path)),
            Self::Small(path, _) => Some(path.clone()),
            Self::Stdin => None,
        }
    }

    /// A name without the folder.
    pub fn short_name(&self) -> String {
        match self {
            Self::File(path) => files::name(path).into(),
            Self::Small(_, text) => words::brief(&format!("{text:?}")),
            Self::Stdin => "-".into(),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(path) => f.write_str(&files::show(path)),
            Self::Small(path, _) => write!(f, "{} {}", files::show(path), self.short_name()),
            Self::Stdin => f.write_str("-"),
        }
    }
}

impl Serialize for Source {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

pub struct Input {
    pub source: Source,
    pub text: String,
    pub is_example: bool,
    /// Whether this is the input that the site gave the user, however its path is spelled.
    pub is_own: bool,
    pub answers: Answers,
    /// What the site has said. It is empty unless this is the user's own input.
    pub history: History,
    /// The parameters that solvers get: each value under the name of its environment variable.
    pub params: BTreeMap<String, String>,
    /// Whether `--param` changed them. An answer got that way is never judged, recorded or sent.
    pub has_given_params: bool,
    /// What each part does with this input.
    pub(super) uses: [Use; 2],
}

impl PuzzleFiles<'_> {
    pub fn load(&self, source: Source) -> Result<Input> {
        let text = self.read_text(&source)?;
        if text::is_from_site_but_no_input(text.as_bytes()) {
            return Err(Error::setup(format!(
                "{source} is a web page or a message from the site, not an input: line 1 is {:?}",
                words::brief(&text)
            ))
            .hint("log in, and save the input itself as plain text"));
        }
        let Source::File(path) = &source else {
            return Ok(Input::new(source, text, Answers::default()));
        };
        let own = self.input.canonicalize().ok();
        let is_own = own.is_some() && own == path.canonicalize().ok();
        let mut history = History::default();
        if is_own {
            history = self.load_history()?;
            // The year's last star is sent with a fixed value, which is no solver's answer.
            history
                .submissions
                .retain(|sent| self.puzzle.has(sent.part));
        }
        let answers = Answers::load(&answers::path_beside(path))?;
        Ok(Input {
            is_own,
            history,
            ..Input::new(source, text, answers)
        })
    }

    /// The user's own input, if it is here.
    pub fn load_own(&self) -> Result<Option<Input>> {
        let load = || self.load(Source::File(self.input.clone()));
        self.has_input().then(load).transpose()
    }

    /// Applies `--param` too. What is known about the input does not hold for other parameters.
    pub fn load_given(&self, source: &Source, params: &[(String, String)]) -> Result<Input> {
        let mut input = self.load(source.clone())?;
        let before = input.params.clone();
        input.params.extend(variables(params));
        if input.params != before {
            input.has_given_params = true;
            (input.answers, input.history) = Default::default();
        }
        Ok(input)
    }

    /// Whether the file still holds the text that was loaded. An answer belongs to the file only
    /// while it does. A pipe cannot be read twice, so it counts as changed.
    pub fn still_holds(&self, input: &Input) -> bool {
        matches!(&input.source, Source::File(path) if path.is_file())
            && self
                .read_text(&input.source)
                .is_ok_and(|now| now == input.text)
    }

    pub(super) fn read_text(&self, source: &Source) -> Result<String> {
        let (line_ends, stdin) = (self.line_ends(source), Path::new("standard input"));
        match source {
            Source::File(path) => text::from_file(path, line_ends),
            Source::Small(path, text) => text::from_stream(text.as_bytes(), path, line_ends),
            Source::Stdin => text::from_stream(io::stdin(), stdin, line_ends),
        }
    }

    /// cargo-aoc leaves CRLF in its inputs, and a crate that mentions `\r` may rely on that. Its
    /// examples then keep CRLF too, or get it if the input has it, so that they test the same parsing.
    fn line_ends(&self, source: &Source) -> LineEnds {
        let keeps_crs = |path: &Path| {
            self.krate.is_some_and(|krate| {
                krate.scan.mentions_carriage_return && path.starts_with(krate.classic_inputs())
            })
        };
        if is_example(source) && keeps_crs(&self.input) {
            match files::line_end_of(&fs::read(&self.input).unwrap_or_default()) {
                "\r\n" => LineEnds::CrLf,
                _ => LineEnds::AsSaved,
            }
        } else if matches!(source, Source::File(path) if keeps_crs(path)) {
            LineEnds::AsSaved
        } else {
            LineEnds::Lf
        }
    }
}

impl Input {
    pub(super) fn new(source: Source, text: String, answers: Answers) -> Self {
        Self {
            is_example: is_example(&source),
            is_own: false,
            params: variables(answers.params()).collect(),
            has_given_params: false,
            history: History::default(),
            uses: [Use::Counts; 2],
            source,
            text,
            answers,
        }
    }

    pub fn use_in(&self, part: Part) -> Use {
        self.uses[part.index()]
    }

    /// The part's right answer, if it is known. The site's verdicts outrank the answers file.
    pub fn expected(&self, part: Part) -> Option<&str> {
        let written = self.answers.get(part);
        let Some(accepted) = self.history.accepted(part) else {
            return written.filter(|answer| self.history.rules_out(part, answer).is_none());
        };
        // If we cannot read all the letters of the recorded drawing, compare with the drawing,
        // since the accepted letters could not be checked.
        let drawing = written.filter(|drawing| answers::matches(drawing, accepted).is_none());
        drawing.or(Some(accepted))
    }

    /// An example as `new` leaves it, before the user has pasted anything.
    pub fn is_placeholder(&self) -> bool {
        self.is_example && self.text.is_empty() && self.answers.is_empty()
    }
}

fn is_example(source: &Source) -> bool {
    match source {
        Source::File(path) => path
            .parent()
            .is_some_and(|folder| folder.ends_with(EXAMPLES)),
        Source::Small(..) => true,
        Source::Stdin => false,
    }
}

fn variables(params: &[(String, String)]) -> impl Iterator<Item = (String, String)> {
    params
        .iter()
        .map(|(name, value)| (answers::param_variable(name), value.clone()))
}
