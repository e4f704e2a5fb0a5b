//! Deciding what a day runs on.

use super::InputChoice;
use crate::account::download;
use crate::catalog::BuiltDay;
use crate::error::{Error, Exit, Result};
use crate::project::Project;
use crate::site;
use crate::store::{Input, PuzzleFiles, Source, answers};
use crate::{files, report, ui};

/// Does `work` on each day with its inputs. Returns the errors of days that have none.
pub fn for_each_day(
    project: &Project,
    days: &[BuiltDay],
    choice: &InputChoice,
    verbose: bool,
    mut work: impl FnMut(&BuiltDay, &[Input]) -> Result<()>,
) -> Result<Vec<Error>> {
    let (mut errors, mut without_input) = (Vec::new(), Vec::new());
    for day in days {
        let inputs = Inputs::new(project, day, verbose);
        match inputs.chosen(choice) {
            Ok(chosen) => {
                if *choice == InputChoice::Own && !inputs.files.has_input() {
                    without_input.push(inputs);
                }
                work(day, &chosen)?;
            }
            // The next day's download would fail in the same way.
            Err(error) if error.exit == Exit::Site => return Err(error),
            Err(error) => errors.push(error),
        }
    }
    if let Some(first) = without_input.first() {
        let others = Some(without_input.len() - 1).filter(|&others| others > 0);
        let others = others.map(|others| format!(" (likewise {})", ui::count(others, "other day")));
        ui::note(format!(
            "{} has no input yet, so it ran on its example{}",
            first.day.puzzle,
            others.unwrap_or_default()
        ));
        ui::hint(first.advice());
    }
    Ok(errors)
}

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
    pub fn chosen(&self, choice: &InputChoice) -> Result<Vec<Input>> {
        if let InputChoice::Given(path) = choice {
            return Ok(vec![self.load(Source::given(path)?)?]);
        }
        if *choice == InputChoice::Examples {
            return self.examples()?.ok_or_else(|| self.no_example(""));
        }
        if let Some(input) = self.own()? {
            return Ok(vec![input]);
        }
        self.check_for_misnamed()?;
        self.examples()?
            .ok_or_else(|| self.no_example("no input and ").hint(self.advice()))
    }

    /// The user's input, if it is here or can be downloaded.
    pub fn own(&self) -> Result<Option<Input>> {
        download::fetch_if_possible(&self.files)?;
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
            Ok(()) => format!("save your input as {place}, or log in with `cargo aoc credentials`"),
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
        examples.retain(|example| self.day.parts().any(|part| example.suits(part)));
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
            input.keep_file()?;
        }
        Ok(input)
    }

    fn no_example(&self, also: &str) -> Error {
        let lack = format!("{} has {also}no example", self.day.puzzle);
        match (self.files.examples().first(), self.day.parts().next()) {
            (Some(example), Some(part)) => {
                Error::setup(format!("{lack} for part {part}")).hint(format!(
                    "add part{part} to {}",
                    files::show(&answers::path_beside(example))
                ))
            }
            _ => Error::setup(lack).hint(format!(
                "save an example as {}",
                files::show(&self.files.example(None))
            )),
        }
    }
}
