//! Deciding what a day runs on.

use super::download;
use crate::cli::Selection;
use crate::data::{Input, PuzzleFiles, Source};
use crate::error::{Error, Result};
use crate::project::Project;
use crate::select::BuiltDay;
use crate::site::{self, Site};
use crate::{files, report, ui};

pub struct Inputs<'a> {
    pub files: PuzzleFiles<'a>,
    day: &'a BuiltDay<'a>,
    verbose: bool,
}

impl<'a> Inputs<'a> {
    pub fn new(project: &'a Project, day: &'a BuiltDay<'a>, verbose: bool) -> Self {
        Self {
            files: PuzzleFiles::of_crate(project, day.puzzle, Some(day.krate)),
            day,
            verbose,
        }
    }

    /// What `-i` or `-e` names; else the user's input, downloaded if need be; else the examples.
    pub fn chosen(&self, selection: &Selection) -> Result<Vec<Input>> {
        if let Some(path) = &selection.input {
            return Ok(vec![self.load(Source::given(path)?)?]);
        }
        let puzzle = self.day.puzzle;
        if selection.example {
            return self.examples()?.ok_or_else(|| {
                Error::setup(format!("{puzzle} has no example{}", self.for_parts())).hint(format!(
                    "save one as {}; one with a single answer runs for that part only",
                    files::show(&self.files.example(None))
                ))
            });
        }
        if let Some(input) = self.own()? {
            return Ok(vec![input]);
        }
        self.check_for_misnamed()?;
        let advice = self.advice();
        let examples = self.examples()?.ok_or_else(|| {
            Error::setup(format!(
                "{puzzle} has no input and no example{}",
                self.for_parts()
            ))
            .hint(&advice)
        })?;
        ui::note(format!(
            "{puzzle} has no input yet, so this is its example: {advice}"
        ));
        Ok(examples)
    }

    /// The user's input, if it is here or can be downloaded.
    pub fn own(&self) -> Result<Option<Input>> {
        if !self.files.has_input()
            && site::ensure_open(self.day.puzzle).is_ok()
            && let Some(site) = Site::if_logged_in(self.files.project)?
        {
            download::fetch(&site, &self.files)?;
        }
        self.own_if_present()
    }

    pub fn own_if_present(&self) -> Result<Option<Input>> {
        self.files
            .has_input()
            .then(|| self.load(Source::File(self.files.input.clone())))
            .transpose()
    }

    pub fn check_for_misnamed(&self) -> Result<()> {
        let Some(found) = self.files.misnamed_input() else {
            return Ok(());
        };
        Err(Error::setup(format!(
            "{} has no input, but {} looks like it",
            self.day.puzzle,
            files::show(&found)
        ))
        .hint(format!("move it to {}", files::show(&self.files.input))))
    }

    /// How to come by the input.
    pub fn advice(&self) -> String {
        let place = files::show(&self.files.input);
        match site::ensure_open(self.day.puzzle) {
            Ok(()) => format!(
                "save your input as {place}, or run `cargo aoc credentials` to have it downloaded"
            ),
            Err(closed) => format!("{}; its input goes in {place}", closed.message),
        }
    }

    /// The examples that some selected solver runs on, if there are any. The empty one that
    /// `new` leaves counts only when it is alone.
    pub fn examples(&self) -> Result<Option<Vec<Input>>> {
        let mut examples = self
            .files
            .examples()
            .into_iter()
            .map(|path| self.load(Source::File(path)))
            .collect::<Result<Vec<_>>>()?;
        if !examples.iter().all(Input::is_placeholder) {
            examples.retain(|example| !example.is_placeholder());
        }
        examples.retain(|example| {
            self.day
                .solvers
                .iter()
                .any(|solver| example.suits(solver.part))
        });
        Ok(Some(examples).filter(|examples| !examples.is_empty()))
    }

    /// The examples that hold something.
    pub fn filled_examples(&self) -> Result<Vec<Input>> {
        Ok(self
            .examples()?
            .into_iter()
            .flatten()
            .filter(|example| !example.is_placeholder())
            .collect())
    }

    pub fn load(&self, source: Source) -> Result<Input> {
        let mut input = Input::load(source, self.files.project, self.day.krate)?;
        if self.verbose {
            report::preview(&input);
            input.keep_file();
        }
        Ok(input)
    }

    fn for_parts(&self) -> String {
        let first = self.day.solvers[0].part;
        let is_alone = self.day.solvers.iter().all(|solver| solver.part == first)
            && !self.files.examples().is_empty();
        if is_alone {
            format!(" for part {first}")
        } else {
            String::new()
        }
    }
}
