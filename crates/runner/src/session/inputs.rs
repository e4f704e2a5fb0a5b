//! Deciding what a day runs on.

use super::InputChoice;
use crate::account::download;
use crate::catalog::BuiltDay;
use crate::error::{Error, Exit, Result};
use crate::project::Project;
use crate::puzzle::Part;
use crate::site;
use crate::store::history::History;
use crate::store::{Input, PuzzleFiles, Source};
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
    let mut may_download = true;
    for day in days {
        let inputs = Inputs {
            may_download,
            ..Inputs::new(project, day, verbose)
        };
        match inputs.chosen(choice) {
            Ok(chosen) => {
                if *choice == InputChoice::Own && !inputs.files.has_input() {
                    without_input.push(inputs);
                }
                work(day, &chosen)?;
            }
            Err(error) => {
                // The next day's download would fail in the same way.
                may_download &= error.exit != Exit::Site;
                errors.push(error);
            }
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
        if first.may_download {
            ui::hint(first.advice());
        }
    }
    Ok(errors)
}

pub struct Inputs<'a> {
    pub files: PuzzleFiles<'a>,
    day: &'a BuiltDay<'a>,
    verbose: bool,
    may_download: bool,
}

impl<'a> Inputs<'a> {
    pub fn new(project: &'a Project, day: &'a BuiltDay<'a>, verbose: bool) -> Self {
        Self {
            files: PuzzleFiles::of_crate(project, day.puzzle, Some(day.krate)),
            day,
            verbose,
            may_download: true,
        }
    }

    /// What `-i` or `-e` names; else the user's input, downloaded if need be; else the examples.
    pub fn chosen(&self, choice: &InputChoice) -> Result<Vec<Input>> {
        if let InputChoice::Given { path, params } = choice {
            let mut input = self.load(Source::given(path)?)?;
            input.override_params(params);
            input.extra_parts = Part::BOTH.into();
            return Ok(vec![input]);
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
        if self.may_download {
            download::fetch_if_possible(&self.files)?;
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
            Ok(()) if matches!(site::token::Token::find(), Ok(Some(_))) => {
                format!("save your input as {place}, or download it with `cargo aoc input`")
            }
            Ok(()) => format!("save your input as {place}, or log in with `cargo aoc credentials`"),
            Err(closed) => format!("{}; its input goes in {place}", closed.message),
        }
    }

    /// The examples to run every selected part on, if there are any. A part that none of them
    /// suits runs on the main one. The empty one that `new` leaves counts only when it is alone.
    pub fn examples(&self) -> Result<Option<Vec<Input>>> {
        let mut examples = self.all_examples()?;
        if !examples.iter().all(Input::is_placeholder) {
            examples.retain(|example| !example.is_placeholder());
        }
        let is_left_over = |&part: &Part| !examples.iter().any(|example| example.suits(part));
        let left_over = self.day.parts().filter(is_left_over).collect();
        let Some(main) = examples.first_mut() else {
            return Ok(None);
        };
        main.extra_parts = left_over;
        examples.retain(|example| self.day.parts().any(|part| example.suits(part)));
        Ok(Some(examples))
    }

    /// The examples that hold something, the main one first.
    pub fn filled_examples(&self) -> Result<Vec<Input>> {
        let mut examples = self.all_examples()?;
        examples.retain(|example| !example.is_placeholder());
        Ok(examples)
    }

    fn all_examples(&self) -> Result<Vec<Input>> {
        let paths = self.files.examples().into_iter();
        paths.map(|path| self.load(Source::File(path))).collect()
    }

    /// Whether `source` is the user's own input, however its path is spelled.
    pub fn is_own(&self, source: &Source) -> bool {
        let Source::File(path) = source else {
            return false;
        };
        let own = self.files.input.canonicalize();
        own.is_ok_and(|own| path.canonicalize().is_ok_and(|path| path == own))
    }

    pub fn load(&self, source: Source) -> Result<Input> {
        let mut input = Input::load(source, self.day.krate)?;
        if self.is_own(&input.source) {
            input.history = History::load(&self.files.history())?;
            // The year's last star is sent with a token value, which is no solver's answer.
            let is_puzzle = |part| self.day.puzzle.has(part);
            input
                .history
                .submissions
                .retain(|sent| is_puzzle(sent.part));
        }
        if self.verbose {
            report::preview(&input);
        }
        Ok(input)
    }

    fn no_example(&self, also: &str) -> Error {
        let place = files::show(&self.files.example(None));
        Error::setup(format!("{} has {also}no example", self.day.puzzle))
            .hint(format!("save an example as {place}"))
    }
}
