//! An input that is ready for a solver.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::path::{self, Path, PathBuf};

use super::EXAMPLES;
use super::answers::{self, Answers};
use super::history::History;
use super::text::{self, LineEnds, Text};
use crate::error::{Error, FileContext, Result};
use crate::project::{DayCrate, Project};
use crate::puzzle::Part;
use crate::{files, ui};

#[derive(Clone, PartialEq, Eq)]
pub enum Source {
    File(PathBuf),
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
}

pub struct Input {
    pub source: Source,
    /// The path to show, or `-`.
    pub name: String,
    pub is_example: bool,
    pub answers: Answers,
    /// What the site has said. It is empty unless this is the user's own input.
    pub history: History,
    /// The parameters that solvers get: each value under the name of its environment variable.
    pub params: BTreeMap<String, String>,
    /// Whether `--param` changed them. An answer got that way is never judged, recorded or sent.
    pub has_given_params: bool,
    /// Parts that run on this example although its answers file does not name them.
    pub extra_parts: Vec<Part>,
    pub text: String,
    /// The source is a file that a launcher would read as exactly this text.
    is_verbatim: bool,
    line_ends: LineEnds,
}

impl Input {
    pub fn load(source: Source, krate: &DayCrate) -> Result<Self> {
        let line_ends = match &source {
            Source::File(path) if path.starts_with(krate.classic_inputs()) => LineEnds::Keep,
            _ => LineEnds::Unify,
        };
        let (name, Text { text, is_verbatim }, answers, is_example) = match &source {
            Source::File(path) => {
                let text = text::from_file(path, line_ends)?;
                let is_example = path
                    .parent()
                    .is_some_and(|folder| folder.ends_with(EXAMPLES));
                (
                    files::show(path),
                    text,
                    Answers::load(&answers::path_beside(path))?,
                    is_example,
                )
            }
            Source::Stdin => {
                if io::stdin().is_terminal() {
                    ui::note(format!(
                        "paste the input, then press {}",
                        if cfg!(windows) {
                            "Ctrl-Z, Enter"
                        } else {
                            "Ctrl-D"
                        }
                    ));
                }
                let text =
                    text::from_stream(io::stdin(), Path::new("standard input"), LineEnds::Unify)?;
                ("-".into(), text, Answers::default(), false)
            }
        };
        if text::is_from_site_but_no_input(text.as_bytes()) {
            return Err(Error::setup(format!(
                "{name} is a web page or a message from the site, not an input: line 1 is {:?}",
                ui::brief(&text)
            ))
            .hint("log in, and save the input itself as plain text"));
        }
        Ok(Self {
            source,
            name,
            is_example,
            params: variables(answers.params()).collect(),
            has_given_params: false,
            extra_parts: Vec::new(),
            history: History::default(),
            answers,
            text,
            is_verbatim,
            line_ends,
        })
    }

    /// Whether the file still holds the text that was loaded. An answer belongs to the file only
    /// while it does. A pipe cannot be read twice, so it counts as changed.
    pub fn is_unchanged(&self) -> bool {
        let Source::File(path) = &self.source else {
            return false;
        };
        path.is_file()
            && text::from_file(path, self.line_ends).is_ok_and(|now| now.text == self.text)
    }

    /// A file with this text that outlasts the runner, for the user's debugger. It is the source
    /// if that will do, and otherwise a copy in the target folder.
    pub fn lasting_file(&self, project: &Project) -> Result<PathBuf> {
        if let (Source::File(path), true) = (&self.source, self.is_verbatim) {
            return Ok(path.clone());
        }
        let name = format!("input-{}.txt", files::digest(&self.text));
        let copy = project.work_dir.join(name);
        files::replace(&copy, &self.text)?;
        Ok(copy)
    }

    /// Applies `--param`. What is known about the input does not hold for other parameters.
    pub fn override_params(&mut self, given: &[(String, String)]) {
        let before = self.params.clone();
        self.params.extend(variables(given));
        if self.params != before {
            self.has_given_params = true;
            self.answers = Answers::default();
            self.history = History::default();
        }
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

    /// Whether the input is meant for the part. An example that has an answer or a guess is meant
    /// only for the parts whose answers it has.
    pub fn is_for(&self, part: Part) -> bool {
        let is_named = |part| {
            self.answers
                .get(part)
                .or(self.answers.guess(part))
                .is_some()
        };
        !self.is_example
            || !Part::BOTH.into_iter().any(is_named)
            || self.answers.get(part).is_some()
            || self.extra_parts.contains(&part)
    }

    /// Whether a run tries the part on this input: it is meant for the part, or guessed to be.
    pub fn suits(&self, part: Part) -> bool {
        self.is_for(part) || self.answers.guess(part).is_some()
    }

    /// An example as `new` leaves it, before the user has pasted anything.
    pub fn is_placeholder(&self) -> bool {
        self.is_example && self.text.is_empty() && self.answers.is_empty()
    }
}

fn variables(params: &[(String, String)]) -> impl Iterator<Item = (String, String)> {
    params
        .iter()
        .map(|(name, value)| (answers::param_variable(name), value.clone()))
}
