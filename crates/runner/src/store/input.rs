//! An input that is ready for a solver.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::{self, Path, PathBuf};

use tempfile::TempPath;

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
    /// Where a launcher can read the text: the source, or if that will not do, a copy.
    pub file: PathBuf,
    copy: Option<TempPath>,
    line_ends: LineEnds,
}

impl Input {
    pub fn load(source: Source, project: &Project, krate: &DayCrate) -> Result<Self> {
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
        let (file, copy) = match &source {
            Source::File(path) if is_verbatim => (path.clone(), None),
            _ => {
                write_copy(&text, &project.work_dir).map(|copy| (copy.to_path_buf(), Some(copy)))?
            }
        };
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
            file,
            copy,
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

    /// Leaves [`Self::file`] in place after we exit, for the user's debugger: once per text.
    pub fn keep_file(&mut self) -> Result<()> {
        if let Some(copy) = self.copy.take() {
            let kept = copy.with_file_name(format!("input-{}.txt", files::digest(&self.text)));
            copy.persist(&kept).cannot("write", &kept)?;
            self.file = kept;
        }
        Ok(())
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
        // A drawing whose letters cannot all be read is a stricter record than the letters.
        let drawing = written.filter(|drawing| answers::matches(drawing, accepted).is_none());
        drawing.or(Some(accepted))
    }

    /// Whether the input is meant for the part. An example that has only one part's answer is
    /// meant for that part only.
    pub fn is_for(&self, part: Part) -> bool {
        !self.is_example
            || self.answers.is_empty()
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

fn write_copy(text: &str, folder: &Path) -> Result<TempPath> {
    files::create_folder(folder)?;
    let mut copy = tempfile::Builder::new()
        .prefix("input-")
        .suffix(".txt")
        .tempfile_in(folder)
        .cannot("write in", folder)?;
    copy.write_all(text.as_bytes()).cannot("write in", folder)?;
    Ok(copy.into_temp_path())
}
